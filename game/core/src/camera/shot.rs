//! What a camera sees in one frame.

use glam::{DMat3, DVec3};

use crate::math::{rotation, tan};

/// The distance to the near plane, in metres.
pub const NEAR_PLANE: f64 = 0.05;

/// A camera's place and lens, after collision and smoothing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shot {
    /// In the world.
    pub position: DVec3,
    /// What the arm swings about. In first person it is the position.
    pub pivot: DVec3,
    /// Degrees, in (-180, 180].
    pub yaw: f64,
    /// Degrees; positive looks up.
    pub pitch: f64,
    /// Degrees.
    pub roll: f64,
    /// Degrees across a 16:9 window.
    pub fov: f64,
}

impl Shot {
    /// The camera's axes: it looks along Z, with Y up and X to the left.
    pub fn axes(&self) -> DMat3 {
        rotation(self.yaw, -self.pitch, self.roll)
    }

    /// The vertical field of view in degrees, which holds for any shape of window.
    pub fn vertical_fov(&self) -> f64 {
        2.0 * libm::atan(half_height(self.fov)).to_degrees()
    }

    /// How far a point is outside a 16:9 view, in metres; negative inside it.
    pub(crate) fn outside(&self, point: DVec3) -> f64 {
        let seen = self.axes().transpose() * (point - self.position);
        let corner = near_corner(self.fov, 16.0 / 9.0) / NEAR_PLANE;
        let past = |across: f64, half: f64| (across.abs() - seen.z * half) / libm::hypot(1.0, half);
        past(seen.x, corner.x).max(past(seen.y, corner.y)).max(NEAR_PLANE - seen.z)
    }

    pub(crate) fn near_corners(&self, aspect: f64) -> [DVec3; 4] {
        let corner = near_corner(self.fov, aspect);
        [[1.0, 1.0], [1.0, -1.0], [-1.0, -1.0], [-1.0, 1.0]]
            .map(|[x, y]| self.position + self.axes() * (corner * DVec3::new(x, y, 1.0)))
    }
}

/// Half the view's height at a distance of 1.
fn half_height(fov: f64) -> f64 {
    tan(fov / 2.0) * 9.0 / 16.0
}

/// A corner of the near plane, in the camera's axes.
pub(super) fn near_corner(fov: f64, aspect: f64) -> DVec3 {
    DVec3::new(half_height(fov) * aspect, half_height(fov), 1.0) * NEAR_PLANE
}
