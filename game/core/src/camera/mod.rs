//! The camera. It reads a pose and a look, and never moves the body.
//!
//! The two modes are blended first and the result is then swept through the world, so no frame,
//! in a blend or out of one, has the near plane in a solid.

mod mode;
mod shot;

#[cfg(test)]
mod tests;

pub use mode::{CameraMode, CameraModes, Mount, View};
pub use shot::{NEAR_PLANE, Shot};

use glam::DVec3;

use crate::{
    character::Pose,
    collision::{Capsule, World},
    look::Look,
    math::{heading, lerp, level, rotation, smoothstep, wrap_degrees},
};
use mode::Framing;

/// How fast a shortened arm grows back, per second.
const ARM_RECOVERY_RATE: f64 = 5.0;

/// The least space kept between the camera and a solid, in metres. Wide views need more.
const LEAST_PROBE_RADIUS: f64 = 0.15;

/// One drawn frame.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    /// Seconds since the last one.
    pub dt: f64,
    /// The window's width over its height.
    pub aspect: f64,
}

impl Frame {
    /// A 16:9 frame.
    pub fn wide(dt: f64) -> Self {
        Self { dt, aspect: 16.0 / 9.0 }
    }
}

/// One player's camera.
#[derive(Clone, Debug)]
pub(crate) struct Camera {
    view: View,
    /// 0 in first person and 1 in third, moving evenly in a blend.
    progress: f64,
    /// The share of the arm's length that is in use.
    reach: f64,
}

impl Camera {
    pub fn new(view: View) -> Self {
        Self { view, progress: view.progress(), reach: 1.0 }
    }

    pub fn view(&self) -> View {
        self.view
    }

    /// Starts a blend to the other mode, from wherever the present one has got to.
    pub fn toggle(&mut self) {
        self.view = self.view.other();
    }

    /// Forgets the last place's walls, after a teleport.
    pub fn cut(&mut self) {
        self.reach = 1.0;
    }

    pub fn shoot(
        &mut self,
        pose: &Pose,
        look: &Look,
        modes: &CameraModes,
        world: &World,
        frame: Frame,
    ) -> Shot {
        let framing = self.blend(pose, modes, frame.dt);
        let (yaw, pitch) = (wrap_degrees(look.view_yaw() - pose.turn_lag), look.pitch);
        let probe =
            LEAST_PROBE_RADIUS.max(1.2 * shot::near_corner(framing.fov, frame.aspect).length());

        let head =
            pose.feet + framing.head + DVec3::Y * (pose.step_lag + pose.height - framing.below_top);
        let to_pivot = head + level(heading(yaw)) * framing.forward - pose.clear_point;
        let pivot = pose.clear_point
            + to_pivot * free_share(world, pose, pose.clear_point, to_pivot, probe);

        // In at once, so that it never clips; out gently, so that it never pops.
        let arm = rotation(yaw, -pitch, 0.0) * framing.arm;
        let free = free_share(world, pose, pivot, arm, probe);
        self.reach = lerp(free, self.reach.min(free), libm::exp(-ARM_RECOVERY_RATE * frame.dt));

        let position = pivot + arm * self.reach;
        Shot { position, pivot, yaw, pitch, roll: 0.0, fov: framing.fov }
    }

    fn blend(&mut self, pose: &Pose, modes: &CameraModes, dt: f64) -> Framing {
        let left = self.view.progress() - self.progress;
        let seconds = modes.get(self.view).blend_seconds;
        let allowance = if seconds > 0.0 { dt / seconds } else { 1.0 };
        self.progress += left.clamp(-allowance, allowance);
        let eased = smoothstep(self.progress);
        modes.first_person.framing(pose).blend(&modes.third_person.framing(pose), eased)
    }
}

/// The share of `motion` that a ball can travel.
fn free_share(world: &World, pose: &Pose, from: DVec3, motion: DVec3, radius: f64) -> f64 {
    let ball = Capsule::ball(from, radius);
    let mut near = world.near(ball.bounds().swept(motion));
    near.retain(|piece| Some(piece.solid) != pose.load);
    near.sweep(&ball, motion).map_or(1.0, |hit| hit.share)
}
