//! Ground probes for foot IK: the slope under the body, and footholds.

use footwork_controller::{
    collision::{Bounds, Nearby, RayHit, SolidId, World},
    math::{flat, yaw_turn},
    movement::{Context, Mode},
};
use glam::{DQuat, DVec3};

use super::gaps;
use crate::{Sole, input::AnimInput};

/// A foot looks this far above and below where it expects the ground, in metres.
const REACH: f64 = 0.62;

/// How far the skeleton may be raised above the smoothed feet, in metres. Any further, and a
/// first-person camera would sink into its shoulders.
pub(super) fn max_raise(input: &AnimInput) -> f64 {
    if input.gaze.is_first_person { 0.1 } else { 2.0 * REACH }
}

/// The smallest Y of a surface normal that a foot can rest on: 53 degrees.
const MIN_NORMAL_Y: f64 = 0.6;

/// The slope is fitted to this many probes in front of the body and as many behind.
const PROBES: i32 = 3;

/// To find a foothold, a foot is shifted up to this many times by this many metres.
const TRIES: u32 = 7;
const SHIFT: f64 = 0.04;

/// Costs that differ by less than this are equal.
const TIE: f64 = 1e-9;

/// A heel or a tip this near the plane of the sole is on it, in metres.
const FLUSH: f64 = 0.006;

/// A sole spans a gap up to this wide, whose sides are up to this far above the body's ground, in
/// metres. Ground that is less than `MIN_GAP_DEPTH` lower is not in a gap.
const MAX_GAP: f64 = 0.2;
const MAX_GAP_RISE: f64 = 0.15;
const MIN_GAP_DEPTH: f64 = 0.03;

/// The usual depth of a stair's tread, in metres.
const TREAD_LENGTH: f64 = 0.3;

/// Ground that moves by more than this against the body's own is avoided, in m/s, by a body that is
/// slower than `WALKING_SPEED`. The cost is that of a foot with its ball and its side over an edge.
const SLIDING_SPEED: f64 = 1e-3;
const SLIDING_COST: f64 = 0.2;
const WALKING_SPEED: f64 = 0.5;

/// A position and a tilt at which a foot stands flat.
#[derive(Clone, Copy, Debug)]
pub(super) struct FootPlant {
    pub pos: DVec3,
    pub tilt: DQuat,
    /// It is on something that moves against the ground that the body stands on.
    pub is_sliding: bool,
}

/// What a ray finds under a point.
#[derive(Clone, Copy)]
struct Floor {
    height: f64,
    normal: DVec3,
    solid: SolidId,
}

/// The colliders near the body in one frame.
pub(crate) struct FootProbe<'w> {
    near: Nearby<'w>,
    world: &'w World,
    tick_length: f64,
    /// The solid that the body stands on.
    support: Option<SolidId>,
    is_walking: bool,
    scale: f64,
    /// From the world's solids to where they are drawn.
    lag: DVec3,
    feet: DVec3,
    along: DVec3,
    /// The slope of the ground along the body's travel, averaged over any steps.
    pub grade: f64,
    /// From the capsule's feet down to the mean of the ground. A capsule rides above slopes and steps.
    pub offset: f64,
}

impl<'w> FootProbe<'w> {
    pub fn around(input: &AnimInput, context: &Context<'w>) -> Self {
        let (feet, scale, world, lag) =
            (input.feet, input.scale, context.world, input.platform_lag);
        let ahead = input.ahead(0.6).place - flat(feet);
        let bounds = Bounds::around(feet * scale - lag, DVec3::new(1.0, 2.6, 1.0) * scale);
        let mut near = world.near(bounds.swept(ahead.clamp_length_max(4.0) * scale));
        near.retain(|collider| Some(collider.solid) != input.body.carrying());
        let along = input.velocity.normalize_or_zero();
        let mut ground = Self {
            near,
            world,
            tick_length: context.rate.dt(),
            support: if let Mode::Ground(support) = input.body.mode {
                Some(support.solid)
            } else {
                None
            },
            is_walking: input.speed() > WALKING_SPEED,
            scale,
            lag,
            feet,
            along,
            grade: 0.0,
            offset: 0.0,
        };
        if input.body.is_grounded() {
            ground.fit_slope(input.capsule_bottom, (0.04 + 0.05 * input.speed()).min(0.25));
            ground.offset = ground.offset.min(max_raise(input));
        }
        ground
    }

    /// Fits a line to the ground, probing outwards from under the capsule, whose height is given.
    fn fit_slope(&mut self, capsule: f64, spacing: f64) {
        let middle = self.probe(self.feet.with_y(capsule)).map_or(capsule, |it| it.height);
        let (mut sum, mut moment) = (middle, 0.0);
        for direction in [1.0, -1.0] {
            let mut height = middle;
            for distance in (1..=PROBES).map(|i| direction * spacing * f64::from(i)) {
                let pos = (self.feet + self.along * distance).with_y(height);
                height = self.probe(pos).map_or(height, |it| it.height);
                (sum, moment) = (sum + height, moment + height * distance);
            }
        }
        let squares: f64 = (1..=PROBES).map(|i| 2.0 * (spacing * f64::from(i)).powi(2)).sum();
        self.grade = (moment / squares).clamp(-1.0, 1.0);
        let offset = sum / f64::from(2 * PROBES + 1) - self.feet.y;
        self.offset = offset.clamp(-2.0 * REACH, 2.0 * REACH);
    }

    /// `pos` at the height that the fitted slope predicts, or nearer level if no floor is there.
    pub(super) fn expected(&self, pos: DVec3) -> DVec3 {
        let rise = self.grade * (pos - self.feet).dot(self.along);
        let guesses =
            [1.0, 0.5, 0.0].map(|fraction| pos.with_y(self.feet.y + self.offset + rise * fraction));
        guesses
            .into_iter()
            .find(|&guess| rise.abs() < 0.1 || self.probe(guess).is_some())
            .unwrap_or(guesses[0])
    }

    /// The first surface from above `pos` to below it, or the plane across a narrow gap. From inside a
    /// solid it is at the top of that range, with no normal.
    fn ray(&self, pos: DVec3) -> Option<Floor> {
        let in_world = |height: f64| pos.with_y(height) * self.scale - self.lag;
        let floor = |hit: RayHit, top: f64, depth: f64| Floor {
            height: top - depth * hit.fraction,
            normal: hit.normal,
            solid: hit.solid,
        };
        let (top, depth) = (pos.y + REACH, 2.0 * REACH);
        let hit = self.near.ray(in_world(top), DVec3::NEG_Y * (depth * self.scale));
        let under = hit.map(|hit| floor(hit, top, depth));

        let level = self.feet.y + self.offset + self.grade * (pos - self.feet).dot(self.along);
        let bottom = under.map_or(pos.y - REACH, |it| it.height + MIN_GAP_DEPTH);
        // Each tread of a staircase dips below the fitted slope.
        if bottom >= pos.y.min(level - TREAD_LENGTH * self.grade.abs()) {
            return under;
        }
        let top = top.min(level + MAX_GAP_RISE);
        let depth = top - bottom;
        let bridge =
            gaps::bridge(&self.near, in_world(top), depth * self.scale, MAX_GAP * self.scale);
        bridge.map(|hit| floor(hit, top, depth)).or(under)
    }

    /// The floor near `pos`, if a foot can rest on it.
    fn probe(&self, pos: DVec3) -> Option<Floor> {
        self.ray(pos).filter(|floor| floor.normal.y > MIN_NORMAL_Y)
    }

    /// Whether `floor` moves at `pos` against the ground that the body stands on.
    fn is_sliding(&self, floor: &Floor, pos: DVec3) -> bool {
        let shift = |solid| self.world.shift_at(solid, pos * self.scale);
        self.support.is_some_and(|support| {
            support != floor.solid
                && shift(support).distance(shift(floor.solid)) > SLIDING_SPEED * self.tick_length
        })
    }

    /// How far a point would have to rise to be out of the floor.
    pub(super) fn depth(&self, point: DVec3) -> f64 {
        self.probe(point).map_or(0.0, |floor| (floor.height - point.y).max(0.0))
    }

    /// A foot put down exactly at `pos`, and the cost of how badly it fits there.
    pub(super) fn fit(
        &self,
        sole: &Sole,
        pos: DVec3,
        yaw: f64,
        margin: f64,
    ) -> Option<(FootPlant, f64)> {
        let facing = yaw_turn(yaw);
        let middle = pos + facing * flat(sole.ball) / 2.0;
        let floor @ Floor { height, normal, .. } = self.probe(middle)?;
        let mut is_sliding = self.is_sliding(&floor, middle);
        let tilt = DQuat::from_rotation_arc(DVec3::Y, normal);
        let pos = pos.with_y(height + flat(normal).dot(middle - pos) / normal.y);
        let (mut buried, mut misfit) = (0.0_f64, 0.0);
        let (spare, side) = (DVec3::Z * margin, |x: f64| flat(sole.ball) / 2.0 + DVec3::X * x);
        // Each point, and the cost of its being over an edge. The ball bears the push-off.
        let points = [
            (sole.heel - spare, 0.04),
            (flat(sole.ball) + spare, 0.12),
            (sole.tip + spare, 0.01),
            (side(0.03), 0.06),
            (side(-0.03), 0.06),
        ];
        for (point, overhang) in points {
            let point = pos + tilt * facing * point;
            let floor = self.ray(point);
            let above = floor.map_or(-REACH, |floor| floor.height - point.y);
            is_sliding |= above > -FLUSH && floor.is_some_and(|it| self.is_sliding(&it, point));
            // An overhang is untidy, but a toe in a riser is wrong.
            misfit += if above > FLUSH {
                3.0 * above
            } else {
                (-above - FLUSH).clamp(0.0, 0.03) / 0.03 * overhang
            };
            buried = buried.max(if above < 0.1 { above } else { 0.0 });
        }
        misfit += if is_sliding && !self.is_walking { SLIDING_COST } else { 0.0 };
        Some((FootPlant { pos: pos + DVec3::Y * buried, tilt, is_sliding }, misfit))
    }

    /// A foot put down exactly at `pos`, unless more than its heel or its tip would overhang.
    pub(super) fn valid_foothold(&self, sole: &Sole, pos: DVec3, yaw: f64) -> Option<FootPlant> {
        self.fit(sole, pos, yaw, 0.0).filter(|&(_, misfit)| misfit < 0.055).map(|(hold, _)| hold)
    }

    /// The best foothold near `pos`: clear of risers, and not over an edge.
    pub(super) fn foothold(&self, sole: &Sole, pos: DVec3, yaw: f64, margin: f64) -> FootPlant {
        // Going down, a tread that is below the fitted slope is likely to be out of reach.
        let fit = |at: DVec3| {
            let (hold, misfit) = self.fit(sole, at, yaw, margin)?;
            Some((hold, misfit + (pos.y - hold.pos.y - 0.03).max(0.0) * -self.grade.min(0.0)))
        };
        let mut best = fit(pos);
        let facing = yaw_turn(yaw);
        for distance in (1..=TRIES).map(|i| SHIFT * f64::from(i)) {
            let penalty = 0.18 * distance;
            if best.is_some_and(|(_, cost)| cost <= penalty + TIE) {
                break;
            }
            for direction in [DVec3::NEG_Z, DVec3::Z, DVec3::X, DVec3::NEG_X] {
                let tried = fit(pos + facing * direction * distance);
                let penalised = tried.map(|(hold, misfit)| (hold, misfit + penalty));
                // Of two that fit equally well the first is kept, whatever the rounding.
                let is_better = |new: &(FootPlant, f64)| best.is_none_or(|it| new.1 < it.1 - TIE);
                best = penalised.filter(is_better).or(best);
            }
        }
        best.map_or(FootPlant { pos, tilt: DQuat::IDENTITY, is_sliding: false }, |(hold, _)| hold)
    }

    /// How far the ground near `pos` stands above the straight line of a step.
    pub(super) fn obstacle_height(&self, from: DVec3, to: DVec3, pos: DVec3) -> f64 {
        const SPACING: f64 = 0.12;
        let length = flat(from - to).length();
        let here = flat(pos - to).length();
        // The probes are counted from the landing, so that they stay put while the foot passes.
        let nearest = (here / SPACING).round() as i32;
        let distances = (nearest - 4..=nearest + 4).map(|i| SPACING * f64::from(i));
        let bump = |distance: f64| {
            let point = to.lerp(from, distance / length);
            self.depth(point) * ((0.45 - (distance - here).abs()) / 0.22).clamp(0.0, 1.0)
        };
        distances
            .filter(|&distance| distance > 0.0 && distance < length)
            .map(bump)
            .fold(0.0, f64::max)
    }
}
