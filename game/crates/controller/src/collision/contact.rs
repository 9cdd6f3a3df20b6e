//! The capsule that queries are made with, and what they find.

use glam::DVec3;

use super::{Bounds, SolidId, Surface};

/// An upright capsule. A `length` of zero makes it a ball.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct Capsule {
    /// The lower end of the core segment.
    pub base: DVec3,
    /// The length of the core segment.
    pub length: f64,
    pub radius: f64,
}

impl Capsule {
    #[inline]
    pub fn ball(center: DVec3, radius: f64) -> Self {
        Self { base: center, length: 0.0, radius }
    }

    #[inline]
    pub fn moved(self, by: DVec3) -> Self {
        Self { base: self.base + by, ..self }
    }

    #[inline]
    pub fn top(&self) -> DVec3 {
        self.base + DVec3::Y * self.length
    }

    #[inline]
    pub fn bounds(&self) -> Bounds {
        Bounds { min: self.base, max: self.top() }.grown(DVec3::splat(self.radius))
    }
}

/// Where a convex shape, or one triangle of a mesh, is nearest to a capsule.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct Contact {
    /// The space between the two; negative when they overlap.
    pub gap: f64,
    /// From the shape towards the capsule.
    pub normal: DVec3,
    /// On the shape.
    pub point: DVec3,
    /// The point lies inside a flat face, so `normal` is also the surface's.
    pub on_face: bool,
    pub surface: Surface,
    pub solid: SolidId,
    pub is_dynamic: bool,
    /// The triangle's index in its mesh, as the mesh was given.
    pub triangle: u32,
}

impl Contact {
    pub fn is_character(&self) -> bool {
        self.solid == SolidId::NONE
    }

    /// Whether it wins a tie with a contact that was found earlier. Solids are searched in order,
    /// and a mesh's first triangle wins, so no result depends on the shape of a tree.
    pub(crate) fn wins_tie(&self, earlier: &Self) -> bool {
        self.solid == earlier.solid && self.triangle < earlier.triangle
    }
}

/// Where a sweep stops.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct Hit {
    /// The fraction of the motion that is free.
    pub fraction: f64,
    pub contact: Contact,
}

/// Where a ray first meets a solid.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct RayHit {
    pub fraction: f64,
    pub normal: DVec3,
    pub solid: SolidId,
}

/// The part of a vertical line that lies in a convex solid, or that crosses one triangle of a mesh.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct Span {
    pub top: f64,
    pub bottom: f64,
    /// The normal at the top. It points up.
    pub normal: DVec3,
    /// It is a triangle whose front, by its winding, is its upper side.
    pub faces_up: bool,
}

/// Where a shape is nearest to a capsule's core.
#[derive(Clone, Copy, Debug)]
pub(super) struct ClosestPoint {
    /// Negative when the core itself is inside the shape.
    pub distance: f64,
    pub normal: DVec3,
    pub point: DVec3,
    pub on_face: bool,
}

/// Where a ray first meets a shape.
#[derive(Clone, Copy, Debug)]
pub(super) struct ShapeHit {
    /// The fraction of the ray that is free.
    pub fraction: f64,
    /// Faces the ray's origin; zero when the ray starts inside.
    pub normal: DVec3,
}
