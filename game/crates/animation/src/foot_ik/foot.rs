//! Foot locking: a foot is held still while it is down, and steered to its next foothold in a swing.

use footwork_controller::math::{flat, smoothing_fraction, smoothstep, wrap_degrees};
use glam::{DAffine3, DQuat, DVec3};

use super::{
    FootProbe,
    ground::FootPlant,
    targets::{FootMode, FootTarget},
};
use crate::{Print, Sole, clip::Footing};

/// An idle foot this far from its animated pose takes a corrective step: metres and degrees.
const IDLE_LIMIT: (f64, f64) = (0.09, 25.0);

/// Any planted foot this far from it takes one, even while moving.
const HARD_LIMIT: (f64, f64) = (0.5, 75.0);

/// A corrective step lasts this long, in seconds.
const STEP_SECONDS: f64 = 0.26;

/// A foot is this far off the ground whenever it travels, in metres, and leaves and meets the ground
/// at this slope. Without it, a foot scuffs at both ends of its swing.
const CLEARANCE: f64 = 0.045;
const TAKE_OFF_SLOPE: f64 = 3.6;

/// A foot is planted as soon as its clip has it down. It drops the rest of the way at this many m/s,
/// plus this many times its height a second.
const DROP_SPEED: f64 = 2.5;
const DROP_RATE: f64 = 25.0;

/// A foot that is hardly moving forwards rises for a step at this many m/s.
const RISE_SPEED: f64 = 1.6;

/// A foothold is chosen with this margin at heel and tip, in metres.
const MARGIN: f64 = 0.025;

/// From this many seconds before it lands, a foot keeps a foothold that is this near, in metres.
const COMMITTED: (f64, f64) = (0.25, 0.42);

/// How fast a foot returns to its clip in the air, per second.
const RELEASE_RATE: f64 = 18.0;

#[derive(Clone, Copy, Debug, PartialEq)]
enum FootPhase {
    Planted,
    Swinging,
    /// A corrective step that is not in the clip, with this many seconds to go.
    Stepping(f64),
}

/// What both feet share in a frame.
pub(super) struct FootContext<'a, 'w> {
    pub ground: &'a FootProbe<'w>,
    pub mode: FootMode,
    pub locks: bool,
    /// It has just left a wall, so a foot that is high must come down before it is planted.
    pub is_leaving_wall: bool,
    /// The height of the clip's floor, and how far that rose in this frame.
    pub base: f64,
    pub rise: f64,
    pub leg_scale: f64,
    pub dt: f64,
}

#[derive(Clone, Debug)]
pub(super) struct FootLock {
    phase: FootPhase,
    /// The footprint's position and yaw. Its height is that of the ground that it is passing over.
    pos: DVec3,
    yaw: f64,
    /// Its height above that.
    lift: f64,
    pub tilt: DQuat,
    /// Where it left the ground.
    from: DVec3,
    /// The clip's footprint in the last frame.
    target: Print,
    /// The minimum distance from any part of it to the ground.
    pub clearance: f64,
    /// While it swings, where it will come down and in how many seconds.
    pub landing: Option<(DVec3, f64)>,
    /// From 0 to 1 as it comes to bear weight.
    pub load: f64,
    /// The leg cannot hold it any longer.
    pub is_out_of_reach: bool,
}

impl FootLock {
    pub fn new(sole: &Sole, target: &FootTarget, ctx: &FootContext) -> Self {
        let pos = target.print.place.with_y(ctx.base);
        let mut foot = Self {
            phase: FootPhase::Swinging,
            pos,
            yaw: target.print.yaw,
            lift: target.print.place.y,
            tilt: DQuat::IDENTITY,
            from: pos,
            target: target.print,
            clearance: 0.0,
            landing: None,
            load: 0.0,
            is_out_of_reach: false,
        };
        if target.footing == Footing::Down && ctx.is_on_ground() {
            foot.plant(ctx.ground.foothold(sole, pos, foot.yaw, MARGIN));
        }
        foot
    }

    pub fn is_planted(&self) -> bool {
        self.phase == FootPhase::Planted
    }

    /// The height of the ground that it is on, or about to land on.
    pub fn ground_height(&self) -> f64 {
        self.landing.map_or(self.pos.y, |(pos, _)| pos.y)
    }

    /// How much of its lift is more than it needs to clear the ground.
    pub fn excess_lift(&self) -> f64 {
        (self.lift - CLEARANCE).max(0.0)
    }

    pub fn print(&self) -> Print {
        Print { place: self.pos + DVec3::Y * self.lift, yaw: self.yaw, rock: self.target.rock }
    }

    pub fn rebase(&mut self, shift: &DAffine3, yaw_change: f64) {
        let height = self.target.place.y;
        let landing = self.landing.as_mut().map(|(pos, _)| pos);
        for pos in
            [&mut self.pos, &mut self.from, &mut self.target.place].into_iter().chain(landing)
        {
            *pos = shift.transform_point3(*pos);
        }
        self.target.place.y = height;
        self.yaw += yaw_change;
        self.target.yaw += yaw_change;
    }

    /// Advances by a frame, and returns whether that was a footstep. It takes an idle corrective step
    /// only if `may_step`.
    pub fn advance(
        &mut self,
        sole: &Sole,
        target: &FootTarget,
        ctx: &FootContext,
        may_step: bool,
    ) -> bool {
        let (was_planted, is_down) = (self.is_planted(), target.footing == Footing::Down);
        let holds = ctx.is_on_ground() && is_down;
        self.phase = match self.phase {
            FootPhase::Planted
                if holds && ctx.locks && self.must_step(sole, target, ctx, may_step) =>
            {
                FootPhase::Stepping(STEP_SECONDS)
            }
            FootPhase::Stepping(left) if holds && left > ctx.dt => {
                FootPhase::Stepping(left - ctx.dt)
            }
            FootPhase::Planted if holds => FootPhase::Planted,
            _ => FootPhase::Swinging,
        };
        self.clearance = 0.0;
        let aimed = self.landing.take().map(|(pos, _)| pos);
        if self.is_planted() {
            self.from = self.pos;
            self.settle(ctx.dt);
            if !ctx.locks {
                self.slide(sole, target, ctx);
            }
        } else if ctx.is_on_ground() {
            self.swing(sole, target, ctx, aimed);
        } else {
            self.follow(target, DVec3::ZERO, smoothing_fraction(RELEASE_RATE, ctx.dt));
            self.pos.y += ctx.rise;
            self.pos.y += (ctx.base - self.pos.y) * smoothing_fraction(RELEASE_RATE, ctx.dt);
            self.tilt = self.tilt.lerp(DQuat::IDENTITY, smoothing_fraction(RELEASE_RATE, ctx.dt));
            (self.lift, self.load) = (target.print.place.y, 0.0);
        }
        self.target = target.print;
        !was_planted && self.is_planted() && self.from.distance(self.pos) > CLEARANCE
    }

    /// Moves a planted foot by `shortfall`, which the leg could not reach, if it fits there.
    pub fn slide_short(&mut self, sole: &Sole, shortfall: DVec3, ground: &FootProbe) {
        if let Some(hold) = ground.valid_foothold(sole, self.pos + shortfall, self.yaw) {
            (self.pos, self.tilt) = (hold.pos, hold.tilt);
        }
    }

    fn must_step(
        &self,
        sole: &Sole,
        target: &FootTarget,
        ctx: &FootContext,
        may_step: bool,
    ) -> bool {
        let (ground, print) = (ctx.ground, &target.print);
        let twist = wrap_degrees(print.yaw - self.yaw).abs();
        let is_past = |pos: DVec3, limit: (f64, f64)| {
            flat(pos - self.pos).length() > limit.0 * ctx.leg_scale || twist > limit.1
        };
        let is_displaced = || {
            // Its floor may have moved, too.
            let better = ground.foothold(sole, ground.expected(print.place), print.yaw, MARGIN);
            let here = ground.fit(sole, self.pos, self.yaw, 0.0).map_or(better, |(hold, _)| hold);
            is_past(print.place, IDLE_LIMIT) && is_past(better.pos, IDLE_LIMIT)
                || (here.pos.y - self.pos.y).abs() > CLEARANCE
                || here.is_sliding && !better.is_sliding
        };
        self.is_out_of_reach
            || is_past(print.place, HARD_LIMIT)
            || may_step && ctx.mode == FootMode::Standing && is_displaced()
    }

    /// Moves with the clip, and blends its offset from the clip towards `offset` by `fraction`.
    fn follow(&mut self, target: &FootTarget, offset: DVec3, fraction: f64) {
        let now = flat(self.pos - self.target.place).lerp(offset, fraction);
        self.pos = (target.print.place + now).with_y(self.pos.y);
        self.yaw = target.print.yaw + wrap_degrees(self.yaw - self.target.yaw) * (1.0 - fraction);
    }

    fn slide(&mut self, sole: &Sole, target: &FootTarget, ctx: &FootContext) {
        self.follow(target, DVec3::ZERO, 1.0);
        if let Some((hold, _)) = ctx.ground.fit(sole, self.pos, self.yaw, 0.0) {
            (self.pos, self.tilt) = (hold.pos, hold.tilt);
        }
        self.lift = target.print.place.y.max(0.0);
    }

    /// `aimed` is the foothold that it was heading for in the last frame.
    fn swing(&mut self, sole: &Sole, target: &FootTarget, ctx: &FootContext, aimed: Option<DVec3>) {
        let (ground, dt, print) = (ctx.ground, ctx.dt, &target.print);
        let (seconds, at, yaw) = match (target.footing, self.phase) {
            (Footing::Landing { seconds, at }, _) => (seconds, at.place, at.yaw),
            (_, FootPhase::Stepping(left)) => (left, flat(print.place), print.yaw),
            _ => (0.0, flat(print.place), print.yaw),
        };
        let hold = ground.foothold(sole, ground.expected(at), yaw, MARGIN);
        // Late in a swing it keeps to the tread that it chose, though another now fits better.
        let is_committed = |aimed: &DVec3| {
            seconds < COMMITTED.0
                && flat(*aimed - at).length() < COMMITTED.1
                && (aimed.y - hold.pos.y).abs() > CLEARANCE
        };
        let hold = aimed
            .filter(is_committed)
            .map_or(hold, |aimed| ground.foothold(sole, aimed, yaw, MARGIN));

        // The correction is spread in proportion to the swing's travel, so that it adds no speed at
        // either end. Where the clip's foot does not travel, it is spread over time instead.
        let (moved, to_go) =
            (flat(print.place - self.target.place).length(), flat(at - print.place).length());
        let fraction = match self.phase {
            FootPhase::Stepping(left) => {
                let [before, now] = [left + dt, left].map(|left| smoothstep(left / STEP_SECONDS));
                1.0 - now / before.max(1e-9)
            }
            _ if target.footing == Footing::Down => smoothing_fraction(2.0 * RELEASE_RATE, dt),
            _ => (moved / (moved + to_go + 1e-3))
                .max(smoothing_fraction(0.04 / (seconds * seconds + 1e-3), dt)),
        };
        match ctx.locks {
            true => self.follow(target, flat(hold.pos - at), fraction),
            false => self.follow(target, DVec3::ZERO, 1.0),
        }
        self.pos.y += (hold.pos.y - self.pos.y) * fraction;
        self.tilt = self.tilt.lerp(hold.tilt, fraction);
        self.landing = Some((hold.pos, seconds));
        self.load = smoothstep(1.0 - seconds / 0.14);

        let clear = flat(self.pos - self.from).length().min(flat(self.pos - hold.pos).length());
        let obstacle =
            1.3 * ground.obstacle_height(self.from, hold.pos, self.pos) * smoothstep(clear / 0.15);
        let min_lift = CLEARANCE * libm::tanh(TAKE_OFF_SLOPE * clear / CLEARANCE);
        let (min_lift, before) = (if ctx.locks { min_lift } else { 0.0 }, self.lift);
        (self.lift, self.clearance) = (
            print.place.y.max((min_lift + obstacle).min(before + RISE_SPEED * dt + 0.4 * moved)),
            0.7 * min_lift.max(print.place.y.min(CLEARANCE)),
        );

        if target.footing == Footing::Down && self.phase == FootPhase::Swinging {
            if ctx.is_leaving_wall {
                self.lift = self.lift.min(before) - DROP_SPEED * dt;
            }
            if !ctx.is_leaving_wall || self.lift < CLEARANCE {
                self.plant(self.touch_down(sole, hold, ground));
                self.settle(dt);
            }
        }
    }

    /// Where it lands: where it is, if that is its foothold or as good, or else the best nearby.
    fn touch_down(&self, sole: &Sole, aimed: FootPlant, ground: &FootProbe) -> FootPlant {
        let (here, normal) = (self.pos.with_y(aimed.pos.y), aimed.tilt * DVec3::Y);
        if here.distance(aimed.pos) < 0.8 * MARGIN {
            return FootPlant {
                pos: here - DVec3::Y * (normal.dot(here - aimed.pos) / normal.y),
                ..aimed
            };
        }
        ground
            .valid_foothold(sole, here, self.yaw)
            .unwrap_or_else(|| ground.foothold(sole, here, self.yaw, 0.4 * MARGIN))
    }

    fn settle(&mut self, dt: f64) {
        self.lift =
            (self.lift * (1.0 - smoothing_fraction(DROP_RATE, dt)) - DROP_SPEED * dt).max(0.0);
    }

    fn plant(&mut self, hold: FootPlant) {
        self.lift = (self.pos.y + self.lift - hold.pos.y).max(0.0);
        (self.phase, self.pos, self.tilt) = (FootPhase::Planted, hold.pos, hold.tilt);
        (self.load, self.clearance, self.is_out_of_reach) = (1.0, 0.0, false);
    }
}

impl FootContext<'_, '_> {
    pub fn is_on_ground(&self) -> bool {
        matches!(self.mode, FootMode::Walking | FootMode::Standing)
    }
}
