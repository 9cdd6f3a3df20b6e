//! Looking down swings an arm up. Under a ceiling the shot first gives way, and then the look stops.

use glam::{DVec2, DVec3};

use super::{
    CameraRig,
    probes::{Prober, Purpose, distance},
};
use crate::{
    collision::Bounds,
    math::{Follower, cos, sin},
};

/// How fast the frame shift and the limit follow the room, per second. They move as one.
const RATE: f64 = 14.0;

/// The camera keeps this much more than its probe from a ceiling, in metres.
const MARGIN: f64 = 0.06;

/// The room is measured no further up than this, in metres.
const MOST_REACH: f64 = 3.0;

/// Straight down, where the limit rests when nothing is overhead.
const NO_LIMIT: f64 = -90.0;

#[derive(Clone, Debug)]
pub(super) struct Headroom {
    /// How far the frame shift lowers the camera, in metres.
    pub drop: Follower,
    /// The lowest pitch that there is room for.
    pub lowest: Follower,
    /// The height of the lowest thing over the arm in the last frame.
    ceiling: Option<f64>,
}

impl Default for Headroom {
    fn default() -> Self {
        Self { drop: Follower::at(0.0), lowest: Follower::at(NO_LIMIT), ceiling: None }
    }
}

impl Headroom {
    /// How far above the pivot a rig needs the room measured.
    pub fn reach(rig: &CameraRig) -> f64 {
        if rig.most_drop(1.0) > 0.0 { Self::needed(rig, -60.0).clamp(0.0, MOST_REACH) } else { 0.0 }
    }

    /// The room above the pivot that it needs at `pitch`.
    fn needed(rig: &CameraRig, pitch: f64) -> f64 {
        rig.authored_slide(1.0).y * cos(pitch) - rig.length() * sin(pitch)
            + rig.collision.probe_radius
            + MARGIN
    }

    /// The height of whatever is over the last frame's camera. This frame's would be circular.
    pub fn ceiling(rig: &CameraRig, camera: DVec3, prober: &mut Prober) -> Option<f64> {
        let reach =
            Some(rig.length() + 1.0).filter(|_| rig.pitch.room_limit && rig.length() > 0.0)?;
        let room = distance(
            &prober.near(Bounds::between(camera, camera + DVec3::Y * reach)),
            camera,
            DVec3::Y,
            reach,
        )?;
        prober.vote(Purpose::Ceiling, camera, camera + DVec3::Y * room);
        Some(camera.y + room)
    }

    /// `along` is the height of the lowest thing over the whole arm, and `over_camera` of that at its
    /// end. With no `dt`, it is where it would settle.
    pub fn advance(
        &mut self,
        rig: &CameraRig,
        [pivot, pitch]: [f64; 2],
        [along, over_camera]: [Option<f64>; 2],
        dt: Option<f64>,
    ) {
        let most_drop = rig.most_drop(1.0);
        let drop = |ceiling: Option<f64>| {
            let lacking =
                ceiling.map_or(0.0, |ceiling| Self::needed(rig, pitch) - (ceiling - pivot));
            (lacking / cos(pitch).max(0.3)).clamp(0.0, most_drop)
        };
        // Only a change of ceiling is eased. A look down or a jump under one is answered at once.
        if self.ceiling.is_some() {
            self.drop.carry_to(drop(self.ceiling));
        }
        self.drop.follow_or_start(drop(along), RATE, dt);
        self.ceiling = along;

        let lowest = over_camera.map(|ceiling| ceiling - pivot).map_or(NO_LIMIT, |room| {
            let arm = DVec2::new(rig.length(), rig.authored_slide(1.0).y - most_drop);
            let height = (room - rig.collision.probe_radius - MARGIN) / arm.length();
            let down = libm::asin(height.clamp(0.0, 1.0)) - libm::atan2(arm.y, arm.x);
            if height >= 1.0 { NO_LIMIT } else { -down.to_degrees().clamp(0.0, 90.0) }
        });
        self.lowest.follow_or_start(lowest, RATE, dt);
    }
}
