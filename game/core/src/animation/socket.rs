//! The head socket: where the animated eyes are, and the steady part of that which a camera takes.
//!
//! Both are offsets from the capsule's own eyes. A spring on the eyes' place in the world would
//! trail a sprint and show the neck; an offset cannot trail at any speed.

use glam::DVec3;

use super::{Rig, drive::Drive, rig::STANDARD_HEIGHT};
use crate::character::Socket;
use crate::math::{Follower, flat, heading, lerp, level, smoothstep, yaw_turn};

/// How fast the mean follows the head, per second. It passes a tenth of a stride's sway.
const MEAN_RATE: f64 = 4.0;

/// How far the steady eyes may be behind the animated ones, looking level and looking down, in
/// metres. Any further and the neck comes into view.
const LEVEL_SLACK: f64 = 0.24;
const DOWN_SLACK: f64 = 0.02;

/// A look this far down, in degrees, takes all of the body's lean.
const LOOKING_DOWN: f64 = 55.0;

/// Looking down, eyes that are above the head go forwards by this share of the gap, at this rate, so
/// as not to see the shoulders from above.
const OVER_SHARE: f64 = 0.55;
const OVER_RATE: f64 = 16.0;

/// The optional bob is near its full size once the head is this far from its mean, in metres.
const FULL_BOB: f64 = 0.01;

/// The head's mean offset, in the axes of the look.
#[derive(Clone, Debug, Default)]
pub(super) struct Stabiliser {
    mean: Option<[Follower; 3]>,
    walking: Follower,
    lowered: Follower,
}

impl Stabiliser {
    /// `eyes` are from the feet, `nod` is the part of that which the pitch made, and `stoop` is
    /// from 0 when upright to 1 when crouched. On a flight the body is `lowered` under the eyes, which
    /// do not follow it: they must rise and fall evenly.
    pub fn follow(
        &mut self,
        rig: &Rig,
        drive: &Drive,
        eyes: DVec3,
        nod: DVec3,
        [stoop, lowered]: [f64; 2],
    ) -> Socket {
        let (gaze, ahead) = (&drive.gaze, level(heading(drive.gaze.view_yaw)));
        let animated =
            eyes - ahead * rig.eyes.z - DVec3::Y * (drive.height - STANDARD_HEIGHT + rig.eyes.y);
        let lean = yaw_turn(-gaze.view_yaw) * (animated - nod);
        let followers = self.mean.get_or_insert(lean.to_array().map(Follower::at));
        let mean = DVec3::from(std::array::from_fn(|axis| {
            followers[axis].follow(lean[axis], MEAN_RATE, drive.dt)
        }));

        // A level view does not surge with each start and stop: it has no neck to avoid.
        let share = smoothstep(-gaze.pitch / LOOKING_DOWN).max(stoop);
        let steady = nod + yaw_turn(gaze.view_yaw) * flat(mean) * share;
        let behind = (animated - steady).dot(ahead) - lerp(LEVEL_SLACK, DOWN_SLACK, share);

        let over = self.lowered.follow(lowered.max(0.0), OVER_RATE, drive.dt) * OVER_SHARE * share;
        let on_foot = drive.body.is_grounded() || drive.body.wall_query().active;
        let walking =
            self.walking.follow(f64::from(on_foot) * smoothstep(drive.speed()), 12.0, drive.dt);
        Socket {
            animated: animated * drive.scale,
            steady: (steady + ahead * (behind.max(0.0) + over)) * drive.scale,
            wave: libm::tanh((lean.y - mean.y) / FULL_BOB) * walking,
        }
    }
}
