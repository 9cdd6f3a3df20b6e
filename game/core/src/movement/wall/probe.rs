//! Feeling for a wall with rays: beside the body, and along the way ahead.

use arrayvec::ArrayVec;
use glam::DVec3;

use super::{Reason, Side, WallTuning};
use crate::{
    collision::{Bounds, Nearby, RayHit, World},
    math::{cos, flat},
    movement::{SKIN, tick::Tick},
};

/// The most samples that a tuning may ask for.
pub(super) const MOST_SAMPLES: usize = 8;

/// A face whose normal's Y is beyond this (15 degrees) is not a wall.
pub(super) const MOST_LEAN: f64 = 0.26;

/// A run only starts where the wall lasts for this long, in seconds.
pub(super) const SHORTEST_RUN: f64 = 0.25;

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
pub struct Probes(ArrayVec<Probe, { MOST_SAMPLES + 2 }>);

impl std::ops::Deref for Probes {
    type Target = [Probe];

    fn deref(&self) -> &[Probe] {
        &self.0
    }
}

/// A wall's face beside a point.
#[derive(Clone, Copy, Debug)]
pub(super) struct Face {
    pub normal: DVec3,
    /// From the point to the face, square on.
    pub distance: f64,
}

pub(super) struct Prober<'a> {
    world: &'a World,
    near: Nearby<'a>,
    wall: &'a WallTuning,
    /// How far the body's axis is from a wall that it touches.
    pub stand_off: f64,
    /// The middle of the body.
    pub origin: DVec3,
    pub probes: Probes,
}

impl<'a> Prober<'a> {
    /// A prober whose samples go up to `range` from the body.
    pub fn new(tick: &Tick<'a>, wall: &'a WallTuning, range: f64) -> Self {
        let capsule = tick.capsule();
        let (world, origin) = (tick.context.world, capsule.base.midpoint(capsule.top()));
        let across = range + 2.0 * (capsule.radius + wall.reach) + SEAM;
        let half_rise = wall.rise(SHORTEST_RUN) / 2.0;
        let half = DVec3::new(across, half_rise + SKIN, across);
        let near = world.near(Bounds::around(origin + DVec3::Y * half_rise, half));
        Self { world, near, wall, stand_off: capsule.radius, origin, probes: Probes::default() }
    }

    fn cast(&mut self, from: DVec3, along: DVec3) -> Option<RayHit> {
        let hit = self.near.ray(from, along);
        if self.probes.0.is_full() {
            self.probes.0.remove(0);
        }
        self.probes.0.push(Probe {
            from,
            to: from + along * hit.map_or(1.0, |hit| hit.share),
            passed: true,
        });
        hit
    }

    /// Marks the last ray as the one that decided against the run.
    pub fn blame(&mut self, reason: Reason) -> Reason {
        if let Some(last) = self.probes.0.last_mut() {
            last.passed = false;
        }
        reason
    }

    /// The runnable face within `length` of `from`, against `normal`.
    pub fn face(&mut self, from: DVec3, normal: DVec3, length: f64) -> Result<Face, Reason> {
        let along = -normal * length;
        let beside = from + DVec3::Y.cross(normal) * SEAM;
        let hit = self.cast(from, along);
        // A ray down a crack finds nothing, or the crack's own side.
        let hit = hit
            .filter(|hit| hit.normal.dot(normal) > 0.5)
            .or_else(|| self.near.ray(beside, along))
            .or(hit);
        match hit {
            None => Err(self.blame(Reason::WallEnd)),
            Some(hit) if hit.normal == DVec3::ZERO || hit.normal.y.abs() > MOST_LEAN => {
                Err(self.blame(Reason::Lip))
            }
            Some(hit) if !self.world.traits(hit.solid).runnable => {
                Err(self.blame(Reason::NotRunnable))
            }
            Some(hit) => {
                let found = flat(hit.normal).normalize();
                Ok(Face { normal: found, distance: length * hit.share * found.dot(normal) })
            }
        }
    }

    /// The face that a body at `from` is on or can reach.
    pub fn contact(&mut self, from: DVec3, normal: DVec3) -> Result<Face, Reason> {
        self.face(from, normal, self.stand_off + self.wall.reach + SKIN)
    }

    /// Checks that `face`, beside the body, reaches as high as the lift will soon take it.
    pub fn look_up(&mut self, face: Face) -> Result<(), Reason> {
        let touching = self.origin - face.normal * (face.distance - self.stand_off);
        self.contact(touching + DVec3::Y * self.wall.rise(SHORTEST_RUN), face.normal).map(drop)
    }

    pub fn within_gate(&self, a: DVec3, b: DVec3) -> bool {
        a.dot(b) >= cos(self.wall.turn_gate) - 1e-9
    }

    /// Follows the wall from `face`, beside `from`, for at least `distance`.
    pub fn look_ahead(
        &mut self,
        from: DVec3,
        mut face: Face,
        side: Side,
        distance: f64,
    ) -> Result<(), Reason> {
        let spacing = self.wall.lookahead / f64::from(self.wall.samples);
        let mut at = from;
        for _ in 0..(distance / spacing - 1e-9).ceil() as u32 {
            at -= face.normal * (face.distance - self.stand_off);
            let step = side.tangent(face.normal) * spacing;
            // What juts from the wall is met close to it, long before it reaches the body's axis.
            let by_the_wall = at - face.normal * (self.stand_off - LIP);
            let across =
                |hit: &RayHit| !self.within_gate(flat(hit.normal).normalize_or_zero(), face.normal);
            if self.near.ray(by_the_wall, step).filter(across).is_some() {
                self.cast(by_the_wall, step);
                let is_corner =
                    self.near.ray(at, step * (1.0 + 2.0 * self.stand_off / spacing)).is_some();
                return Err(self.blame(if is_corner { Reason::Corner } else { Reason::Lip }));
            }
            at += step;
            let next = self.contact(at, face.normal)?;
            if !self.within_gate(next.normal, face.normal) {
                return Err(self.blame(Reason::Corner));
            }
            let by_curve = next.normal.distance(face.normal) * spacing
                + (1.0 - next.normal.dot(face.normal)) * self.stand_off;
            if (next.distance - self.stand_off).abs() > LIP + by_curve {
                return Err(self.blame(Reason::Lip));
            }
            face = next;
        }
        Ok(())
    }
}
