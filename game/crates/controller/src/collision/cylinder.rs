//! Another character, as a body meets it: a round wall with no top to stand on.

use glam::DVec3;

use super::{Bounds, Capsule, contact::ClosestPoint};
use crate::math::flat;

#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct CharacterCylinder {
    pub feet: DVec3,
    pub radius: f64,
    pub height: f64,
}

impl CharacterCylinder {
    pub fn bounds(&self) -> Bounds {
        Bounds::between(self.feet, self.feet + DVec3::Y * self.height)
            .grown(flat(DVec3::splat(self.radius)))
    }

    pub(super) fn nearest(&self, capsule: &Capsule) -> ClosestPoint {
        let apart = flat(capsule.base - self.feet);
        let normal = apart.normalize_or(DVec3::X);
        let point = self.feet.with_y(capsule.base.y) + normal * self.radius;
        ClosestPoint { distance: apart.length() - self.radius, normal, point, on_face: true }
    }
}
