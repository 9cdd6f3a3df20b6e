//! The ray cast that games make of a world.

use glam::DVec3;

use super::{Bounds, SolidId, World};

/// Where a ray or a swept capsule first meets something.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CastHit {
    /// The fraction of the cast that is free.
    pub fraction: f64,
    /// The point that is touched.
    pub point: DVec3,
    /// The direction out of the surface there. It is zero if a ray starts inside a solid.
    pub normal: DVec3,
    /// What was hit; `None` for a character.
    pub solid: Option<SolidId>,
}

impl World {
    /// The first solid on the way from `origin` to `origin + along`.
    pub fn cast_ray(&self, origin: DVec3, along: DVec3) -> Option<CastHit> {
        let end = Some(origin + along).filter(|it| it.is_finite())?;
        let hit = self.near(Bounds::between(origin, end)).ray(origin, along)?;
        let (fraction, point) = (hit.fraction, origin + along * hit.fraction);
        Some(CastHit { fraction, point, normal: hit.normal, solid: Some(hit.solid) })
    }
}
