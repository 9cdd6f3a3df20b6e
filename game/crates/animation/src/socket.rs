//! The head socket: the animated eyes' position, and a stabilised one for the first-person camera.
//!
//! Both are offsets from the capsule's own eyes. A spring on the eyes' world position would trail a
//! sprint and show the neck; an offset cannot trail at any speed.

use footwork_controller::{
    character::HeadOffset,
    math::{SmoothDamp, flat, heading, lerp, level, smoothstep, yaw_turn},
};
use glam::DVec3;

use super::{Bone, Rig, input::AnimInput, rig::STANDARD_HEIGHT};

/// How fast the mean follows the head, per second. It passes a tenth of a stride's sway.
const MEAN_RATE: f64 = 4.0;

/// How far the steady eyes may be behind the animated ones, looking level and looking down, in
/// metres. Any further and the neck comes into view.
const LEVEL_SLACK: f64 = 0.24;
const DOWN_SLACK: f64 = 0.02;

/// A look this far down, in degrees, takes all of the body's lean.
const LOOKING_DOWN: f64 = 55.0;

/// Looking down, eyes that are above the head go forwards by this fraction of the gap, at this rate,
/// so as not to see the shoulders from above.
const OVER_FRACTION: f64 = 0.55;
const OVER_RATE: f64 = 16.0;

/// A neck that is lower than this at rest, in metres, is that much further below the camera.
/// No more than the second of these counts, or the feet would be out of view.
const USUAL_NECK: f64 = 1.55;
const MAX_NECK_GAP: f64 = 0.22;

/// The optional bob is near its full size once the head is this far from its mean, in metres.
const FULL_BOB: f64 = 0.01;

/// The head's mean offset, in the axes of the look.
#[derive(Clone, Debug, Default)]
pub(super) struct HeadStabiliser {
    mean: Option<[SmoothDamp; 3]>,
    walking: SmoothDamp,
    lowered: SmoothDamp,
}

impl HeadStabiliser {
    /// `eyes` is relative to the feet, `nod` is the part of that due to the pitch, and `stoop` is
    /// from 0 when upright to 1 when crouched. On stairs foot IK has `lowered` the body, but the eyes
    /// do not follow it: they must rise and fall evenly.
    pub fn follow(
        &mut self,
        rig: &Rig,
        input: &AnimInput,
        eyes: DVec3,
        nod: DVec3,
        [stoop, lowered]: [f64; 2],
    ) -> HeadOffset {
        let (gaze, ahead) = (&input.gaze, level(heading(input.gaze.view_yaw)));
        let animated =
            eyes - ahead * rig.eyes.z - DVec3::Y * (input.height - STANDARD_HEIGHT + rig.eyes.y);
        let lean = yaw_turn(-gaze.view_yaw) * (animated - nod);
        let followers = self.mean.get_or_insert(lean.to_array().map(SmoothDamp::at));
        let mean = DVec3::from(std::array::from_fn(|axis| {
            followers[axis].follow(lean[axis], MEAN_RATE, input.dt)
        }));

        // A level view does not surge with each start and stop: it has no neck to avoid.
        let weight = smoothstep(-gaze.pitch / LOOKING_DOWN).max(stoop);
        let steady = nod + yaw_turn(gaze.view_yaw) * flat(mean) * weight;
        let behind = (animated - steady).dot(ahead) - lerp(LEVEL_SLACK, DOWN_SLACK, weight);

        let above = self.lowered.follow(lowered.max(0.0), OVER_RATE, input.dt)
            + (USUAL_NECK - rig.rest[Bone::Neck].y).clamp(0.0, MAX_NECK_GAP);
        let over = above * OVER_FRACTION * weight;
        let on_foot = input.body.is_grounded() || input.body.wall_query().active;
        let walking =
            self.walking.follow(f64::from(on_foot) * smoothstep(input.speed()), 12.0, input.dt);
        HeadOffset {
            animated: animated * input.scale,
            steady: (steady + ahead * (behind.max(0.0) + over)) * input.scale,
            wave: libm::tanh((lean.y - mean.y) / FULL_BOB) * walking,
        }
    }
}
