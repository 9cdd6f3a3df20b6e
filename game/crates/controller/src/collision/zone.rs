//! Zones: boxes of the level that block nothing, and that movement modes look for.

use glam::{DAffine3, DVec3};

use super::{Bounds, SolidId};
use crate::math::flat;

/// What a [`Zone`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ZoneKind(u64);

impl ZoneKind {
    /// A ladder. Its rungs run along the zone's X axis, through its middle.
    pub const LADDER: Self = Self::named("ladder");
    /// Water. Its surface is the zone's top.
    pub const WATER: Self = Self::named("water");

    /// A game's own kind.
    pub const fn named(name: &str) -> Self {
        // FNV-1a, which is the same in every build.
        let (mut hash, mut index) = (0xCBF2_9CE4_8422_2325_u64, 0);
        while index < name.len() {
            hash = (hash ^ name.as_bytes()[index] as u64).wrapping_mul(0x100_0000_01B3);
            index += 1;
        }
        Self(hash)
    }
}

/// An upright box that blocks nothing. See [`Solid::zone`](super::Solid::zone).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Zone {
    /// Names it in its world. A zone moves as any solid does.
    pub solid: SolidId,
    /// What it is.
    pub kind: ZoneKind,
    /// Its middle.
    pub center: DVec3,
    /// Its Z axis, which is level.
    pub forward: DVec3,
    /// Half of its size along its own axes.
    pub half: DVec3,
}

impl Zone {
    /// Its X axis.
    pub fn left(&self) -> DVec3 {
        DVec3::Y.cross(self.forward)
    }

    /// The height of its top.
    pub fn top(&self) -> f64 {
        self.center.y + self.half.y
    }

    /// The height of its bottom.
    pub fn bottom(&self) -> f64 {
        self.center.y - self.half.y
    }

    /// Whether `point` is inside it, or straight above or below it.
    pub fn covers(&self, point: DVec3) -> bool {
        let offset = point - self.center;
        offset.dot(self.left()).abs() <= self.half.x
            && offset.dot(self.forward).abs() <= self.half.z
    }

    #[doc(hidden)]
    pub fn bounds(&self) -> Bounds {
        let reach = self.left().abs() * self.half.x + self.forward.abs() * self.half.z;
        Bounds::around(self.center, reach.with_y(self.half.y))
    }

    pub(super) fn moved(&self, by: &DAffine3) -> Self {
        Self {
            center: by.transform_point3(self.center),
            forward: flat(by.transform_vector3(self.forward)).normalize_or(DVec3::Z),
            ..*self
        }
    }
}
