//! The collision world, and the queries that movement and cameras make of it.
//!
//! Each query measures the exact distance, in f64, from the capsule's upright core segment to a
//! convex shape or to one triangle of a mesh. Sweeps use conservative advancement.

mod bounds;
mod bvh;
mod cast;
mod collider;
mod contact;
mod convex;
mod cuboid;
mod culling;
mod cylinder;
mod groups;
mod mesh;
mod motion;
mod nearby;
mod planes;
mod solid;
mod surface;
mod triangle;
mod world;
mod zone;

#[cfg(test)]
mod tests;

pub use bounds::Bounds;
pub use cast::CastHit;
pub use collider::{Collider, ParryShape};
pub use contact::{Capsule, Contact, Hit, RayHit, Span};
#[doc(hidden)]
pub use cylinder::CharacterCylinder;
pub use groups::Groups;
pub use motion::Motion;
pub use nearby::Nearby;
pub(crate) use planes::Planes;
pub use solid::{MAX_EXTENT, MAX_TRIANGLES, Pad, Shape, Solid, SolidError, Traits};
pub use surface::{Surface, SurfaceEffects};
pub use world::{SolidId, World};
pub use zone::{Zone, ZoneKind};

/// Overlap that is ignored, in metres. It lets a body slide across the seam between two flush
/// surfaces without catching on the edge of the second.
pub(crate) const SLOP: f64 = 1e-5;
