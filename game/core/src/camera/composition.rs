//! Where each rig would put the camera, from signals that all rigs share.
//!
//! Filters here act on the body's movement, and never on a rig's own numbers. Each rig's result is
//! clamped by its own limits, and only then blended. So a blend is between two things that the rigs
//! would really do, and nothing is left to settle when it ends.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::{CameraRig, Mount, blend::Blend};
use crate::{
    character::Pose,
    math::{Follower, eased, heading, level, smoothstep},
};

/// How fast the look-ahead takes up a new velocity, per second.
const AHEAD_RATE: f64 = 5.0;

/// The overshoot's spring: radians a second, a damping that lets it swing back once, and the most
/// that it adds, in degrees.
const OVERSHOOT_RATE: f64 = 14.0;
const OVERSHOOT_DAMPING: f64 = 0.55;
const MOST_OVERSHOOT: f64 = 8.0;

/// Loops with no closed form are stepped at least this finely, in seconds.
const FINEST_STEP: f64 = 1.0 / 240.0;

/// Cuts a frame into equal steps no longer than [`FINEST_STEP`].
fn steps(dt: f64) -> impl Iterator<Item = f64> {
    let count = (dt.min(1.0) / FINEST_STEP).ceil();
    std::iter::repeat_n(dt.min(1.0) / count, count as usize)
}

/// Shrinks `offset` smoothly so that it is never longer than `limit`, and keeps its direction.
pub(super) fn softly_within(offset: DVec3, limit: f64) -> DVec3 {
    let length = offset.length();
    if length > 0.0 && limit > 0.0 {
        offset * (limit * libm::tanh(length / limit) / length)
    } else {
        DVec3::ZERO
    }
}

/// What the room round the body asks of the arm.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Asks {
    /// 1 over the authored shoulder, and -1 over the other.
    pub side: f64,
    /// The share of the shoulder that a solid beside it takes away.
    pub tucked: f64,
    /// Metres to the right, to the middle of a gap.
    pub shift: f64,
    /// Metres down, to pass under something.
    pub drop: f64,
}

#[derive(Clone, Debug)]
pub(super) struct Composer {
    /// The body's velocity along X and Z, as the lag and the look-ahead have taken it up.
    lagging: [Follower; 2],
    ahead: [Follower; 2],
    /// The view's turn in degrees a second as the overshoot has taken it up, and how that changes.
    swing: [DVec2; 2],
    /// Right and up, in metres.
    trim: DVec2,
}

impl Composer {
    pub fn at(pose: &Pose) -> Self {
        let velocity = pose.velocity.xz().to_array().map(Follower::at);
        Self { lagging: velocity, ahead: velocity, swing: [DVec2::ZERO; 2], trim: DVec2::ZERO }
    }

    /// `turning` is the player's own degrees a second, and `axes` the view's right and up.
    pub fn advance(
        &mut self,
        blend: &Blend,
        pose: &Pose,
        turning: DVec2,
        axes: [DVec3; 2],
        dt: f64,
    ) {
        let lag_rate = 2.0 / blend.of(|rig| rig.lag.seconds).max(0.01);
        for (axis, speed) in pose.velocity.xz().to_array().into_iter().enumerate() {
            self.lagging[axis].follow(speed, lag_rate, dt);
            self.ahead[axis].follow(speed, AHEAD_RATE, dt);
        }
        let [swing, change] = &mut self.swing;
        for step in steps(dt) {
            *change += ((turning - *swing) * OVERSHOOT_RATE - *change * (2.0 * OVERSHOOT_DAMPING))
                * (OVERSHOOT_RATE * step);
            *swing += *change * step;
        }
        if turning == DVec2::ZERO && swing.length() + change.length() < 1e-6 {
            self.swing = [DVec2::ZERO; 2];
        }
        self.advance_trim(blend, axes, dt);
    }

    /// The trim takes up what the base cannot know: how far the lead has carried the pivot from the
    /// body. It always leaks, so one error has one answer, whatever came before.
    fn advance_trim(&mut self, blend: &Blend, axes: [DVec3; 2], dt: f64) {
        let composed = blend.shares().filter_map(|(rig, _)| Some((rig, rig.composed()?)));
        let Some((rig, composition)) = composed.last() else {
            self.trim = DVec2::ZERO;
            return;
        };
        let lead = blend.of(|rig| self.lead(rig));
        let (astray, half_frame) =
            (DVec2::from(axes.map(|axis| -lead.dot(axis))), rig.half_frame(1.0));
        for step in steps(dt) {
            let error = (astray - self.trim) / half_frame;
            let past = (error.length() - composition.dead_zone).max(0.0);
            let ask = error.normalize_or_zero()
                * past
                * smoothstep(past / composition.soft_zone)
                * half_frame;
            self.trim += (ask - self.trim / 4.0) * eased(composition.trim_rate, step);
        }
        self.trim = if self.trim.length() < 1e-9 { DVec2::ZERO } else { self.trim };
    }

    /// How far a rig's pivot is from the body.
    fn lead(&self, rig: &CameraRig) -> DVec3 {
        let [lagging, ahead] =
            [self.lagging, self.ahead].map(|axes| level(axes.map(|axis| axis.value()).into()));
        let lead = ahead * rig.lag.look_ahead - lagging * rig.lag.seconds;
        if rig.length() > 0.0 { softly_within(lead, rig.lag.max_offset) } else { DVec3::ZERO }
    }

    /// A rig's pivot from the top of the head.
    pub fn pivot(&self, rig: &CameraRig, pose: &Pose, yaw: f64, motion_scale: f64) -> DVec3 {
        match rig.mount {
            Mount::Eyes { below_top, forward, stabilisation, bob } => {
                let head = pose
                    .socket
                    .unwrap_or_default()
                    .offset(1.0 - (1.0 - stabilisation) * motion_scale, bob * motion_scale);
                head + level(heading(yaw)) * forward - DVec3::Y * below_top
            }
            Mount::Arm { below_top, .. } => self.lead(rig) - DVec3::Y * below_top,
        }
    }

    /// How far right and up of its arm's line a rig's camera is.
    pub fn slide(&self, rig: &CameraRig, asks: &Asks, motion_scale: f64) -> DVec2 {
        if rig.length() == 0.0 {
            return DVec2::ZERO;
        }
        let (authored, asks) =
            (rig.authored_slide(motion_scale), asks.heeded_by(rig, motion_scale));
        let slide = DVec2::new(
            authored.x * asks.side * (1.0 - asks.tucked) + asks.shift,
            authored.y - asks.drop,
        );
        rig.composed().map_or(slide, |composition| {
            (slide + self.trim).clamp_length_max(composition.max_slide)
        })
    }

    /// Degrees of yaw and pitch that a rig's view runs ahead of the look.
    pub fn overshoot(&self, rig: &CameraRig) -> DVec2 {
        softly_within((self.swing[0] * rig.lag.overshoot).extend(0.0), MOST_OVERSHOOT).truncate()
    }
}

impl Asks {
    /// The part that a rig has switched on. The side is a decision, and holds for every rig.
    fn heeded_by(&self, rig: &CameraRig, motion_scale: f64) -> Self {
        let sideways = &rig.sideways;
        let is_assisted = sideways.shoulder != super::Shoulder::Fixed || sideways.gap_reach > 0.0;
        let most_shift = if sideways.gap_reach > 0.0 { sideways.max_shift } else { 0.0 };
        Self {
            side: self.side,
            tucked: if is_assisted { self.tucked } else { 0.0 },
            shift: self.shift.clamp(-most_shift, most_shift),
            drop: self.drop.min(rig.most_drop(motion_scale)),
        }
    }
}

impl CameraRig {
    /// How far its frame shift may lower the camera.
    pub(super) fn most_drop(&self, motion_scale: f64) -> f64 {
        self.composed().map_or(0.0, |_| self.pitch.frame_shift * self.half_frame(motion_scale).y)
    }
}
