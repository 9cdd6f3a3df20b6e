//! What a camera sees in one frame.

use footwork_controller::{
    collision::{Capsule, CastHit, World},
    look::{HasViewpoint, Viewpoint},
    math::{lerp, rotation, tan, wrap_degrees},
};
use glam::{DMat3, DVec2, DVec3};

/// The distance to the near plane, in metres.
pub const NEAR_PLANE: f64 = 0.05;

/// A camera's position, rotation and lens, after collision and smoothing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shot {
    /// In the world.
    pub position: DVec3,
    /// What the arm orbits. In first person it is the position.
    pub pivot: DVec3,
    /// Degrees, in (-180, 180].
    pub yaw: f64,
    /// Degrees; positive looks up.
    pub pitch: f64,
    /// Degrees.
    pub roll: f64,
    /// Degrees across a 16:9 window.
    pub fov: f64,
    /// From 1 down to 0 as an arm comes too close to the body to see past it.
    pub body_opacity: f64,
    /// `None` leaves the renderer's exposure as it is.
    pub exposure: Option<Exposure>,
}

/// How much the renderer may brighten the scene by.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Exposure {
    /// The minimum gain.
    pub least: f64,
    /// The maximum gain. If the two are the same, nothing adapts.
    pub most: f64,
    /// How fast it adapts between them, per second.
    pub speed: f64,
}

impl Shot {
    pub(crate) fn along(view: DVec2) -> Self {
        Self {
            position: DVec3::ZERO,
            pivot: DVec3::ZERO,
            yaw: view.x,
            pitch: view.y,
            roll: 0.0,
            fov: 90.0,
            body_opacity: 1.0,
            exposure: None,
        }
    }

    /// Interpolates from this shot to `other`.
    pub(crate) fn lerp(&self, other: &Self, fraction: f64) -> Self {
        Self {
            position: self.position.lerp(other.position, fraction),
            yaw: wrap_degrees(self.yaw + wrap_degrees(other.yaw - self.yaw) * fraction),
            pitch: lerp(self.pitch, other.pitch, fraction),
            roll: lerp(self.roll, other.roll, fraction),
            fov: lerp(self.fov, other.fov, fraction),
            body_opacity: lerp(self.body_opacity, other.body_opacity, fraction),
            ..*other
        }
    }

    /// The camera's axes: it looks along Z, with Y up and X to the left.
    pub fn axes(&self) -> DMat3 {
        rotation(self.yaw, -self.pitch, self.roll)
    }

    /// The ray through the middle of the view, as its origin and its direction. It starts level with the
    /// character, so that nothing between the camera and the character is aimed at.
    pub fn crosshair_ray(&self) -> [DVec3; 2] {
        let forward = self.axes().z_axis;
        [self.position + forward * (self.pivot - self.position).dot(forward).max(0.0), forward]
    }

    /// The solid under the crosshair, within `range` metres.
    pub fn crosshair(&self, world: &World, range: f64) -> Option<CastHit> {
        let [origin, direction] = self.crosshair_ray();
        world.cast_ray(origin, direction * range)
    }

    /// The vertical field of view in degrees, which holds for any shape of window.
    pub fn vertical_fov(&self) -> f64 {
        2.0 * libm::atan(half_view(self.fov).y).to_degrees()
    }

    /// How far a point is outside a 16:9 view, in metres; negative inside it.
    #[doc(hidden)]
    pub fn outside(&self, point: DVec3) -> f64 {
        let local = self.axes().transpose() * (point - self.position);
        let corner = near_corner(self.fov, 16.0 / 9.0) / NEAR_PLANE;
        let past = |side: f64, half: f64| (side.abs() - local.z * half) / libm::hypot(1.0, half);
        past(local.x, corner.x).max(past(local.y, corner.y)).max(NEAR_PLANE - local.z)
    }

    /// How far a capsule reaches from the middle of a 16:9 frame, where the frame's edges are at 1.
    /// It is infinite if part of the capsule is level with the camera or behind it.
    #[doc(hidden)]
    pub fn screen_extent(&self, capsule: &Capsule) -> f64 {
        let half = half_view(self.fov);
        let extents = [capsule.base, capsule.top()].into_iter().flat_map(|centre| {
            let local = self.axes().transpose() * (centre - self.position);
            [(local.x, half.x), (local.y, half.y)].map(|(across, half)| {
                let to_centre = libm::atan2(across.abs(), local.z);
                let to_edge = libm::asin((capsule.radius / libm::hypot(across, local.z)).min(1.0));
                let angle = (to_centre + to_edge).to_degrees();
                if angle < 90.0 { tan(angle) / half } else { f64::INFINITY }
            })
        });
        extents.fold(0.0, f64::max)
    }

    #[doc(hidden)]
    pub fn near_corners(&self, aspect: f64) -> [DVec3; 4] {
        let corner = near_corner(self.fov, aspect);
        [[1.0, 1.0], [1.0, -1.0], [-1.0, -1.0], [-1.0, 1.0]]
            .map(|[x, y]| self.position + self.axes() * (corner * DVec3::new(x, y, 1.0)))
    }
}

impl HasViewpoint for Shot {
    fn viewpoint(&self) -> Viewpoint {
        Viewpoint { position: self.position, pivot: self.pivot, body_opacity: self.body_opacity }
    }
}

/// Half the width and the height of a 16:9 view at a distance of 1.
pub(crate) fn half_view(fov: f64) -> DVec2 {
    DVec2::new(1.0, 9.0 / 16.0) * tan(fov / 2.0)
}

/// The radius of a sphere that contains the near plane, with a little to spare.
pub(crate) fn near_plane_radius(fov: f64, aspect: f64) -> f64 {
    1.2 * near_corner(fov, aspect).length()
}

/// A corner of the near plane, in the camera's axes.
fn near_corner(fov: f64, aspect: f64) -> DVec3 {
    let height = half_view(fov).y;
    DVec3::new(height * aspect, height, 1.0) * NEAR_PLANE
}
