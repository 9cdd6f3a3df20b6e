//! Convex shapes other than boxes and triangles, queried through parry.

use glam::{DAffine3, DQuat, DVec3};
use parry3d_f64::{
    math::Pose,
    query::{self, Ray},
    shape::{Segment, SharedShape},
};

use super::{
    Bounds, Capsule,
    contact::{ClosestPoint, ShapeHit},
};

/// Parry needs a segment to have some length.
const MIN_SEGMENT_LENGTH: f64 = 1e-7;

#[derive(Clone, Debug)]
pub(super) struct Convex {
    pub shape: SharedShape,
    pub pose: Pose,
    /// The shape is grown by this much all round, which keeps balls and capsules exact.
    pub rounding: f64,
}

impl Convex {
    pub fn bounds(&self) -> Bounds {
        let aabb = self.shape.compute_aabb(&self.pose);
        Bounds { min: aabb.mins, max: aabb.maxs }.grown(DVec3::splat(self.rounding))
    }

    pub fn moved(&self, by: &DAffine3) -> Self {
        let by = Pose::from_parts(by.translation, DQuat::from_mat3(&by.matrix3));
        Self { pose: by * self.pose, ..self.clone() }
    }

    /// Whether the capsule's core is inside it. [`Self::nearest`] then has to allocate.
    pub fn contains_core(&self, capsule: &Capsule) -> bool {
        let (at, core) = core_of(capsule);
        query::intersection_test(&self.pose, &*self.shape, &at, &core) == Ok(true)
    }

    pub fn nearest(&self, capsule: &Capsule) -> ClosestPoint {
        let (at, core) = core_of(capsule);
        match query::contact(&self.pose, &*self.shape, &at, &core, f64::MAX) {
            Ok(Some(contact)) => ClosestPoint {
                distance: contact.dist - self.rounding,
                normal: contact.normal1,
                point: contact.point1 + contact.normal1 * self.rounding,
                on_face: false,
            },
            // Parry gives no answer only when the core lies exactly on the shape.
            _ => ClosestPoint {
                distance: -self.rounding,
                normal: (capsule.base - self.pose.translation).normalize_or(DVec3::Y),
                point: capsule.base,
                on_face: false,
            },
        }
    }

    pub fn ray(&self, origin: DVec3, along: DVec3) -> Option<ShapeHit> {
        let ray = Ray::new(origin, along);
        let hit = match self.shape.as_segment() {
            Some(core) => query::RayCast::cast_ray_and_get_normal(
                &parry3d_f64::shape::Capsule::new(core.a, core.b, self.rounding),
                &self.pose,
                &ray,
                1.0,
                true,
            ),
            None => self.shape.cast_ray_and_get_normal(&self.pose, &ray, 1.0, true),
        }?;
        let normal = if hit.time_of_impact > 0.0 { hit.normal } else { DVec3::ZERO };
        Some(ShapeHit { fraction: hit.time_of_impact, normal })
    }
}

fn core_of(capsule: &Capsule) -> (Pose, Segment) {
    let top = DVec3::Y * capsule.length.max(MIN_SEGMENT_LENGTH);
    (Pose::from_translation(capsule.base), Segment::new(DVec3::ZERO, top))
}
