//! Where each rig would put the camera, from signals that all rigs share.
//!
//! The filters here smooth the body's movement, never a rig's own settings. Each rig's result is
//! clamped by its own limits, and only then blended. So a blend is between two real camera positions,
//! and nothing is left to settle when it ends.

use footwork_controller::{
    character::Pose,
    math::{SmoothDamp, heading, level, smoothing_fraction, smoothstep},
};
use glam::{DVec2, DVec3, Vec3Swizzles};

use super::{CameraRig, Mount, blend::RigBlend};

/// How fast the look-ahead follows a new velocity, per second.
const AHEAD_RATE: f64 = 5.0;

/// The overshoot's spring: radians a second, a damping that lets it swing back once, and the most
/// that it adds, in degrees.
const OVERSHOOT_RATE: f64 = 14.0;
const OVERSHOOT_DAMPING: f64 = 0.55;
const MAX_OVERSHOOT: f64 = 8.0;

/// Filters with no closed form take substeps no longer than this, in seconds.
const MAX_SUBSTEP: f64 = 1.0 / 240.0;

/// Cuts a frame into equal steps no longer than [`MAX_SUBSTEP`].
fn substeps(dt: f64) -> impl Iterator<Item = f64> {
    let count = (dt.min(1.0) / MAX_SUBSTEP).ceil();
    std::iter::repeat_n(dt.min(1.0) / count, count as usize)
}

/// Shrinks `offset` smoothly so that it is never longer than `limit`, and keeps its direction.
pub(super) fn soft_clamp(offset: DVec3, limit: f64) -> DVec3 {
    let length = offset.length();
    if length > 0.0 && limit > 0.0 {
        offset * (limit * libm::tanh(length / limit) / length)
    } else {
        DVec3::ZERO
    }
}

/// Adjustments to the arm's offset for nearby walls and ceilings.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct ArmAdjustment {
    /// 1 over the authored shoulder, and -1 over the other.
    pub side: f64,
    /// The fraction of the shoulder offset that is removed for a solid beside it.
    pub retracted: f64,
    /// Metres to the right, to the middle of a gap.
    pub shift: f64,
    /// Metres down, to pass under something.
    pub drop: f64,
}

#[derive(Clone, Debug)]
pub(super) struct Composer {
    /// The body's velocity along X and Z, smoothed for the lag and for the look-ahead.
    lagging: [SmoothDamp; 2],
    ahead: [SmoothDamp; 2],
    /// The overshoot spring's turn rate in degrees a second, and its derivative.
    spring: [DVec2; 2],
    /// The dead zone's correction: right and up, in metres.
    trim: DVec2,
}

impl Composer {
    pub fn at(pose: &Pose) -> Self {
        let velocity = pose.velocity.xz().to_array().map(SmoothDamp::at);
        Self { lagging: velocity, ahead: velocity, spring: [DVec2::ZERO; 2], trim: DVec2::ZERO }
    }

    /// `turning` is the look input in degrees a second, and `axes` the view's right and up.
    pub fn advance(
        &mut self,
        blend: &RigBlend,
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
        let [spring, change] = &mut self.spring;
        for step in substeps(dt) {
            *change += ((turning - *spring) * OVERSHOOT_RATE - *change * (2.0 * OVERSHOOT_DAMPING))
                * (OVERSHOOT_RATE * step);
            *spring += *change * step;
        }
        if turning == DVec2::ZERO && spring.length() + change.length() < 1e-6 {
            self.spring = [DVec2::ZERO; 2];
        }
        self.advance_trim(blend, axes, dt);
    }

    /// Corrects the framing when lag or look-ahead moves the body out of the dead zone. The
    /// correction always decays, so a given error settles to the same result whatever came before.
    fn advance_trim(&mut self, blend: &RigBlend, axes: [DVec3; 2], dt: f64) {
        let composed =
            blend.weights().filter_map(|(rig, _)| Some((rig, rig.active_composition()?)));
        let Some((rig, composition)) = composed.last() else {
            self.trim = DVec2::ZERO;
            return;
        };
        let lead = blend.of(|rig| self.lead(rig));
        let (drift, half_frame) =
            (DVec2::from(axes.map(|axis| -lead.dot(axis))), rig.half_frame(1.0));
        for step in substeps(dt) {
            let error = (drift - self.trim) / half_frame;
            let past = (error.length() - composition.dead_zone).max(0.0);
            let target = error.normalize_or_zero()
                * past
                * smoothstep(past / composition.soft_zone)
                * half_frame;
            self.trim +=
                (target - self.trim / 4.0) * smoothing_fraction(composition.trim_rate, step);
        }
        self.trim = if self.trim.length() < 1e-9 { DVec2::ZERO } else { self.trim };
    }

    /// A rig's pivot offset from the body, due to lag and look-ahead.
    fn lead(&self, rig: &CameraRig) -> DVec3 {
        let [lagging, ahead] =
            [self.lagging, self.ahead].map(|axes| level(axes.map(|axis| axis.value()).into()));
        let lead = ahead * rig.lag.look_ahead - lagging * rig.lag.seconds;
        if rig.length() > 0.0 { soft_clamp(lead, rig.lag.max_offset) } else { DVec3::ZERO }
    }

    /// A rig's pivot, relative to the top of the head.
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

    /// A rig's camera offset from its arm's axis: right and up.
    pub fn slide(&self, rig: &CameraRig, adjust: &ArmAdjustment, motion_scale: f64) -> DVec2 {
        if rig.length() == 0.0 {
            return DVec2::ZERO;
        }
        let (authored, adjust) =
            (rig.base_offset(motion_scale), adjust.enabled_in(rig, motion_scale));
        let slide = DVec2::new(
            authored.x * adjust.side * (1.0 - adjust.retracted) + adjust.shift,
            authored.y - adjust.drop,
        );
        rig.active_composition().map_or(slide, |composition| {
            (slide + self.trim).clamp_length_max(composition.max_slide)
        })
    }

    /// Degrees of yaw and pitch that a rig's view runs ahead of the look.
    pub fn overshoot(&self, rig: &CameraRig) -> DVec2 {
        soft_clamp((self.spring[0] * rig.lag.overshoot).extend(0.0), MAX_OVERSHOOT).truncate()
    }
}

impl ArmAdjustment {
    /// The adjustments that `rig` has switched on. The choice of shoulder applies to every rig.
    fn enabled_in(&self, rig: &CameraRig, motion_scale: f64) -> Self {
        let sideways = &rig.sideways;
        let is_assisted = sideways.shoulder != super::Shoulder::Fixed || sideways.gap_reach > 0.0;
        let max_shift = if sideways.gap_reach > 0.0 { sideways.max_shift } else { 0.0 };
        Self {
            side: self.side,
            retracted: if is_assisted { self.retracted } else { 0.0 },
            shift: self.shift.clamp(-max_shift, max_shift),
            drop: self.drop.min(rig.max_drop(motion_scale)),
        }
    }
}

impl CameraRig {
    /// How far its frame shift may lower the camera.
    pub(super) fn max_drop(&self, motion_scale: f64) -> f64 {
        self.active_composition()
            .map_or(0.0, |_| self.pitch.frame_shift * self.half_frame(motion_scale).y)
    }
}
