//! Axis-aligned boxes, for culling.

use glam::{DAffine3, DVec3};
use parry3d_f64::bounding_volume::Aabb;

#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(hidden)]
pub struct Bounds {
    pub min: DVec3,
    pub max: DVec3,
}

impl Bounds {
    #[inline]
    pub fn around(center: DVec3, half: DVec3) -> Self {
        Self { min: center - half, max: center + half }
    }

    #[inline]
    pub fn between(a: DVec3, b: DVec3) -> Self {
        Self { min: a.min(b), max: a.max(b) }
    }

    #[inline]
    pub(super) fn of_triangle([a, b, c]: [DVec3; 3]) -> Self {
        Self { min: a.min(b).min(c), max: a.max(b).max(c) }
    }

    /// The box round this one after a transform.
    pub(super) fn transformed(self, by: &DAffine3) -> Self {
        let half = (self.max - self.min) / 2.0;
        Self::around(by.transform_point3(self.center()), by.matrix3.abs() * half)
    }

    /// The part of it that is between two heights.
    #[inline]
    pub(crate) fn between_heights(self, low: f64, high: f64) -> Self {
        Self { min: self.min.with_y(low), max: self.max.with_y(high) }
    }

    #[inline]
    pub fn grown(self, by: DVec3) -> Self {
        Self { min: self.min - by, max: self.max + by }
    }

    #[inline]
    pub(super) fn moved(self, by: DVec3) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    /// The space covered while moving by `motion`.
    #[inline]
    pub fn swept(self, motion: DVec3) -> Self {
        Self { min: self.min + motion.min(DVec3::ZERO), max: self.max + motion.max(DVec3::ZERO) }
    }

    #[inline]
    pub fn center(self) -> DVec3 {
        self.min.midpoint(self.max)
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    #[inline]
    pub fn intersects(&self, other: &Self) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }
}

impl From<Bounds> for Aabb {
    fn from(bounds: Bounds) -> Self {
        Aabb::new(bounds.min, bounds.max)
    }
}
