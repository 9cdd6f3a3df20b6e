//! One foot's final pose: on its toes if the leg cannot reach, and out of the ground.

use footwork_controller::{
    math::{smoothing_fraction, smoothstep, yaw_turn},
    movement::{Mode, Side},
};
use glam::{DQuat, DVec3};

use super::{
    FootProbe,
    foot::{FootContext, FootLock},
    targets::{FootMode, FootTarget},
};
use crate::{Footstep, Sole, Underfoot, clip::Footing, input::AnimInput};

/// Ground this far below a sole is past an edge, in metres.
const EDGE: f64 = 0.06;

/// A heel rises this far for a leg that is too short, in degrees.
const MAX_HEEL_RAISE: f64 = 62.0;

/// How fast a raised heel, or a foot that was raised over an edge, comes back, per second.
const RELAX_RATE: f64 = 20.0;

/// A foot that is off a wall for less than this, in seconds, has only rolled on it.
const MIN_SWING: f64 = 0.1;

/// A foot is raised over an edge at this many m/s. Meanwhile it is held back, by up to this many
/// steps of this many metres.
const MAX_RISE_SPEED: f64 = 2.2;
const MAX_HOLD_BACKS: u32 = 12;
const HOLD_BACK_STEP: f64 = 0.025;

#[derive(Clone, Debug)]
pub(super) struct LegIk {
    pub foot: FootLock,
    /// Degrees that the heel is raised by, and metres that the foot is, beyond the clip's.
    heel: f64,
    pub raised: f64,
    /// The ankle relative to the capsule's feet in the last frame.
    pub ankle: Option<DVec3>,
    is_on_wall: bool,
}

/// The ankle's position, and the rotations of the foot and the toes.
#[derive(Clone, Copy)]
pub(super) struct FootPose {
    pub ankle: DVec3,
    pub foot: DQuat,
    pub toes: DQuat,
}

impl FootPose {
    /// Pitches a foot that points down so that its tip is `height` higher. A very short leg cannot
    /// fold far enough to lift a long foot clear.
    pub fn tip_up(&mut self, sole: &Sole, height: f64) {
        let to_tip = sole.points(self.ankle, self.foot, self.toes)[2] - self.ankle;
        if height < 1e-3 || to_tip.y > -height {
            return;
        }
        let (left, length) = (self.foot * DVec3::X, to_tip.length());
        let now = libm::atan2(-to_tip.y, to_tip.dot(left.cross(DVec3::Y)));
        let turn = DQuat::from_axis_angle(left, libm::asin((-to_tip.y - height) / length) - now);
        (self.foot, self.toes) = (turn * self.foot, turn * self.toes);
    }
}

impl LegIk {
    pub fn new(foot: FootLock) -> Self {
        Self { foot, heel: 0.0, raised: 0.0, ankle: None, is_on_wall: false }
    }

    pub fn step(
        &mut self,
        side: Side,
        sole: &Sole,
        target: &FootTarget,
        ctx: &FootContext,
        may_step: bool,
        input: &AnimInput,
    ) -> Option<Footstep> {
        let met_wall = ctx.mode == FootMode::Wall { is_on: true }
            && target.footing == Footing::Down
            && !self.is_on_wall;
        let has_left =
            matches!(target.footing, Footing::Landing { seconds, .. } if seconds > MIN_SWING);
        self.is_on_wall = met_wall || self.is_on_wall && !has_left;
        let on = match (self.foot.advance(sole, target, ctx, may_step), input.body.mode) {
            (true, Mode::Ground(support)) => Underfoot::Floor(support.surface),
            _ if met_wall => Underfoot::Wall,
            _ => return None,
        };
        Some(Footstep {
            side,
            place: self.foot.print().place * input.scale,
            on,
            speed: input.speed() * input.scale,
        })
    }

    /// The foot's pose. One that is left behind goes up on its toes before the pelvis has to drop.
    pub fn pose(
        &mut self,
        sole: &Sole,
        target: &FootTarget,
        hip: DVec3,
        length: f64,
        ctx: &FootContext,
    ) -> FootPose {
        let (mut print, tilt) = (self.foot.print(), self.foot.tilt);
        let flat = tilt * yaw_turn(print.yaw);
        let pitch = |rock: DQuat| -libm::asin((rock * DVec3::Z).y.clamp(-1.0, 1.0)).to_degrees();
        self.heel *= 1.0 - smoothing_fraction(RELAX_RATE, ctx.dt);
        if self.foot.is_planted() {
            let leg = hip - sole.ankle(&print, tilt).0;
            let behind =
                smoothstep(leg.dot(yaw_turn(print.yaw) * DVec3::Z) / (0.25 * ctx.leg_scale));
            let wanted = ((leg.length() - length) / sole.ball.length()).to_degrees() * behind;
            // A heel that is over an edge cannot strike first.
            let has_no_floor =
                || ctx.ground.depth(print.place + flat * sole.heel - DVec3::Y * EDGE) == 0.0;
            let wanted =
                if pitch(print.rock) < 0.0 && has_no_floor() { -pitch(print.rock) } else { wanted };
            self.heel = self.heel.max(wanted).min(MAX_HEEL_RAISE - pitch(print.rock)).max(0.0);
        }
        print.rock = DQuat::from_rotation_x(self.heel.to_radians()) * print.rock;
        let (ankle, foot) = sole.ankle(&print, tilt);
        let toes = match self.foot.is_planted() {
            true if pitch(print.rock) > 0.0 => flat,
            true => foot,
            false => flat * target.toes,
        };
        FootPose { ankle, foot, toes }
    }

    /// The offset that takes every part of a foot out of the ground. A swinging foot that meets a
    /// riser waits behind it while it rises, so that it does not hop.
    pub fn depenetrate(
        &mut self,
        sole: &Sole,
        pose: &FootPose,
        ground: &FootProbe,
        input: &AnimInput,
    ) -> DVec3 {
        let [heel, ball, tip] = sole.points(pose.ankle, pose.foot, pose.toes);
        let points = [heel, ball, tip, pose.ankle - sole.ankle * 0.8];
        let depth = |back: DVec3| {
            let depths = points
                .into_iter()
                .map(|point| ground.depth(point + back - DVec3::Y * self.foot.clearance));
            depths.fold(0.0, f64::max)
        };
        let (here, highest) =
            (depth(DVec3::ZERO), self.raised + MAX_RISE_SPEED.max(1.5 * input.speed()) * input.dt);
        let direction = if self.foot.is_planted() || here <= highest {
            DVec3::ZERO
        } else {
            -input.velocity.normalize_or_zero()
        };
        let mut tries = (1..=MAX_HOLD_BACKS)
            .map(|i| direction * HOLD_BACK_STEP * f64::from(i))
            .filter(|&back| back != DVec3::ZERO);
        let (back, needed) = tries
            .find(|&back| depth(back) <= highest)
            .map_or((DVec3::ZERO, here), |back| (back, highest));
        let rate = if self.foot.is_planted() { 4.0 * RELAX_RATE } else { RELAX_RATE };
        self.raised = needed.max(self.raised * (1.0 - smoothing_fraction(rate, input.dt)));
        back + DVec3::Y * self.raised
    }
}
