//! Ray casts for wall running: beside the body, and along the path ahead.

use arrayvec::ArrayVec;
use glam::DVec3;

use super::{Reason, Side, WallTuning};
use crate::{
    collision::{Bounds, Nearby, RayHit, SolidId, World},
    math::{cos, flat},
    movement::{SKIN, tick::TickState},
};

/// The most samples that a tuning may ask for.
pub(super) const MAX_SAMPLES: usize = 8;

/// A face whose normal's Y is beyond this (15 degrees) is not a wall.
pub(super) const MAX_LEAN: f64 = 0.26;

/// A run only starts where the wall lasts for this long, in seconds.
pub(super) const MIN_RUN_TIME: f64 = 0.25;

/// A step in the wall deeper than this is a lip, in metres.
const LIP: f64 = 0.06;

/// A crack between two pieces of a wall may be this wide, in metres.
const SEAM: f64 = 0.05;

/// One ray that was cast.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Probe {
    /// Where it started.
    pub from: DVec3,
    /// Where it met something, or else its end.
    pub to: DVec3,
    /// Whether it found what a run needs.
    pub passed: bool,
}

/// The latest rays of one tick, in order. It reads as a slice.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Probes(ArrayVec<Probe, { MAX_SAMPLES + 2 }>);

impl std::ops::Deref for Probes {
    type Target = [Probe];

    fn deref(&self) -> &[Probe] {
        &self.0
    }
}

/// A wall's face beside a point.
#[derive(Clone, Copy, Debug)]
pub(super) struct WallFace {
    pub normal: DVec3,
    /// From the point to the face, along its normal.
    pub distance: f64,
    /// How far it leans back in each metre of height. It is negative for an overhang.
    pub lean: f64,
    pub solid: SolidId,
}

fn lean(normal: DVec3) -> f64 {
    if normal.y == 0.0 { 0.0 } else { normal.y / flat(normal).length() }
}

pub(super) struct WallProber<'a> {
    world: &'a World,
    near: Nearby<'a>,
    wall: &'a WallTuning,
    /// How far the body's axis is from a wall that it touches.
    pub wall_offset: f64,
    /// Half the length of that axis.
    half_axis: f64,
    /// The middle of the body.
    pub origin: DVec3,
    pub probes: Probes,
}

impl<'a> WallProber<'a> {
    /// A prober whose samples go up to `range` from the body.
    pub fn new(tick: &TickState<'a>, wall: &'a WallTuning, range: f64) -> Self {
        let capsule = tick.capsule();
        let (world, origin) = (tick.context.world, capsule.base.midpoint(capsule.top()));
        let across = range + 2.0 * (capsule.radius + wall.reach) + SEAM;
        let half_rise = wall.rise(MIN_RUN_TIME) / 2.0;
        let half = DVec3::new(across, half_rise + SKIN, across);
        let near = world.near(Bounds::around(origin + DVec3::Y * half_rise, half));
        let (wall_offset, half_axis) = (capsule.radius, capsule.length / 2.0);
        Self { world, near, wall, wall_offset, half_axis, origin, probes: Probes::default() }
    }

    fn cast(&mut self, from: DVec3, along: DVec3) -> Option<RayHit> {
        let hit = self.near.ray(from, along);
        if self.probes.0.is_full() {
            self.probes.0.remove(0);
        }
        self.probes.0.push(Probe {
            from,
            to: from + along * hit.map_or(1.0, |hit| hit.fraction),
            passed: true,
        });
        hit
    }

    /// Marks the last ray as the one that decided against the run.
    pub fn fail(&mut self, reason: Reason) -> Reason {
        if let Some(last) = self.probes.0.last_mut() {
            last.passed = false;
        }
        reason
    }

    /// The runnable face within `length` of `from`, against `normal`.
    pub fn face(&mut self, from: DVec3, normal: DVec3, length: f64) -> Result<WallFace, Reason> {
        let along = -normal * length;
        let beside = from + DVec3::Y.cross(normal) * SEAM;
        let hit = self.cast(from, along);
        // A ray down a crack finds nothing, or the crack's own side.
        let hit = hit
            .filter(|hit| hit.normal.dot(normal) > 0.5)
            .or_else(|| self.near.ray(beside, along))
            .or(hit);
        match hit {
            None => Err(self.fail(Reason::WallEnd)),
            Some(hit) if hit.normal == DVec3::ZERO || hit.normal.y.abs() > MAX_LEAN => {
                Err(self.fail(Reason::Lip))
            }
            Some(hit) if !self.world.traits(hit.solid).runnable => {
                Err(self.fail(Reason::NotRunnable))
            }
            Some(hit) => {
                let found = flat(hit.normal).normalize();
                let distance = length * hit.fraction * found.dot(normal);
                Ok(WallFace { normal: found, distance, lean: lean(hit.normal), solid: hit.solid })
            }
        }
    }

    /// The face that a body at `from` is on or can reach.
    pub fn contact(&mut self, from: DVec3, normal: DVec3) -> Result<WallFace, Reason> {
        let spare = self.wall.reach + SKIN;
        let furthest = self.touching_distance(lean(DVec3::new(1.0, MAX_LEAN, 0.0))) + spare;
        let hit =
            self.near.ray(from, -normal * furthest).filter(|it| it.normal.y.abs() <= MAX_LEAN);
        let touching = self.touching_distance(hit.map_or(0.0, |hit| lean(hit.normal)));
        self.face(from, normal, touching + self.wall.reach + SKIN)
    }

    /// How far the middle of the body is from a face with this lean that it touches.
    pub fn touching_distance(&self, lean: f64) -> f64 {
        self.wall_offset * (1.0 + lean * lean).sqrt() + self.half_axis * lean.abs()
    }

    /// Checks that `face`, beside the body, reaches as high as the lift will soon take it.
    pub fn look_up(&mut self, face: WallFace) -> Result<(), Reason> {
        let touching = self.origin - face.normal * (face.distance - self.wall_offset);
        self.contact(touching + DVec3::Y * self.wall.rise(MIN_RUN_TIME), face.normal).map(drop)
    }

    pub fn turn_allowed(&self, a: DVec3, b: DVec3) -> bool {
        a.dot(b) >= cos(self.wall.turn_gate) - 1e-9
    }

    /// Follows the wall from `face`, beside `from`, for at least `distance`.
    pub fn look_ahead(
        &mut self,
        from: DVec3,
        mut face: WallFace,
        side: Side,
        distance: f64,
    ) -> Result<(), Reason> {
        let spacing = self.wall.lookahead / f64::from(self.wall.samples);
        let mut at = from;
        for _ in 0..(distance / spacing - 1e-9).ceil() as u32 {
            at -= face.normal * (face.distance - self.wall_offset);
            let step = side.tangent(face.normal) * spacing;
            // What juts from the wall is met close to it, long before it reaches the body's axis.
            let near_wall = at - face.normal * (self.wall_offset - LIP);
            let across = |hit: &RayHit| {
                !self.turn_allowed(flat(hit.normal).normalize_or_zero(), face.normal)
            };
            if self.near.ray(near_wall, step).filter(across).is_some() {
                self.cast(near_wall, step);
                let is_corner =
                    self.near.ray(at, step * (1.0 + 2.0 * self.wall_offset / spacing)).is_some();
                return Err(self.fail(if is_corner { Reason::Corner } else { Reason::Lip }));
            }
            at += step;
            let next = self.contact(at, face.normal)?;
            if !self.turn_allowed(next.normal, face.normal) {
                return Err(self.fail(Reason::Corner));
            }
            let by_curve = next.normal.distance(face.normal) * spacing
                + (1.0 - next.normal.dot(face.normal)) * self.wall_offset;
            if (next.distance - self.wall_offset).abs() > LIP + by_curve {
                return Err(self.fail(Reason::Lip));
            }
            face = next;
        }
        Ok(())
    }
}
