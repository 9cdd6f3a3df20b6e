//! Looking down swings the arm up. A ceiling first lowers the camera, and then limits the pitch.

use footwork_controller::{
    collision::Bounds,
    math::{SmoothDamp, cos, sin},
};
use glam::{DVec2, DVec3};

use super::{
    CameraRig,
    probes::{ArmProber, Purpose, distance},
};

/// How fast the frame shift and the pitch limit follow the ceiling, per second.
const RATE: f64 = 14.0;

/// The camera keeps its probe radius plus this from a ceiling, in metres.
const MARGIN: f64 = 0.06;

/// Ceilings are looked for no further up than this, in metres.
const MAX_REACH: f64 = 3.0;

/// Straight down, where the limit rests when nothing is overhead.
const NO_LIMIT: f64 = -90.0;

#[derive(Clone, Debug)]
pub(super) struct Headroom {
    /// How far the frame shift lowers the camera, in metres.
    pub drop: SmoothDamp,
    /// The lowest pitch that there is room for.
    pub min_pitch: SmoothDamp,
    /// The height of the lowest thing over the arm in the last frame.
    ceiling: Option<f64>,
}

impl Default for Headroom {
    fn default() -> Self {
        Self { drop: SmoothDamp::at(0.0), min_pitch: SmoothDamp::at(NO_LIMIT), ceiling: None }
    }
}

impl Headroom {
    /// How far above the pivot a rig needs clearance measured.
    pub fn reach(rig: &CameraRig) -> f64 {
        if rig.max_drop(1.0) > 0.0 { Self::needed(rig, -60.0).clamp(0.0, MAX_REACH) } else { 0.0 }
    }

    /// The clearance above the pivot that a rig needs at `pitch`.
    fn needed(rig: &CameraRig, pitch: f64) -> f64 {
        rig.base_offset(1.0).y * cos(pitch) - rig.length() * sin(pitch)
            + rig.collision.probe_radius
            + MARGIN
    }

    /// Follows a moving platform that has risen by `rise` since the last frame.
    pub fn raise(&mut self, rise: f64) {
        self.ceiling = self.ceiling.map(|ceiling| ceiling + rise);
    }

    /// The height of the ceiling over the last frame's camera. This frame's position depends on it.
    pub fn ceiling(rig: &CameraRig, camera: DVec3, prober: &mut ArmProber) -> Option<f64> {
        let reach =
            Some(rig.length() + 1.0).filter(|_| rig.pitch.room_limit && rig.length() > 0.0)?;
        let clearance = distance(
            &prober.near(Bounds::between(camera, camera + DVec3::Y * reach)),
            camera,
            DVec3::Y,
            reach,
        )?;
        prober.record(Purpose::Ceiling, camera, camera + DVec3::Y * clearance);
        Some(camera.y + clearance)
    }

    /// `along` is the lowest ceiling over the whole arm, and `over_camera` the one at its end. With
    /// no `dt`, it snaps to the settled values.
    pub fn advance(
        &mut self,
        rig: &CameraRig,
        [pivot, pitch]: [f64; 2],
        [along, over_camera]: [Option<f64>; 2],
        dt: Option<f64>,
    ) {
        let max_drop = rig.max_drop(1.0);
        let drop = |ceiling: Option<f64>| {
            let shortfall =
                ceiling.map_or(0.0, |ceiling| Self::needed(rig, pitch) - (ceiling - pivot));
            (shortfall / cos(pitch).max(0.3)).clamp(0.0, max_drop)
        };
        // Only a change of ceiling is smoothed. A look down or a jump under one acts at once.
        if self.ceiling.is_some() {
            self.drop.carry_to(drop(self.ceiling));
        }
        self.drop.follow_or_start(drop(along), RATE, dt);
        self.ceiling = along;

        let min_pitch = over_camera.map(|ceiling| ceiling - pivot).map_or(NO_LIMIT, |clearance| {
            let arm = DVec2::new(rig.length(), rig.base_offset(1.0).y - max_drop);
            let height = (clearance - rig.collision.probe_radius - MARGIN) / arm.length();
            let down = libm::asin(height.clamp(0.0, 1.0)) - libm::atan2(arm.y, arm.x);
            if height >= 1.0 { NO_LIMIT } else { -down.to_degrees().clamp(0.0, 90.0) }
        });
        self.min_pitch.follow_or_start(min_pitch, RATE, dt);
    }
}
