//! The collision world, and the queries that movement and cameras make of it.
//!
//! Every solid is cut into convex pieces. Each query measures the exact distance, in f64, from the
//! capsule's upright core segment to one piece. Sweeps use conservative advancement.

mod bounds;
mod convex;
mod cuboid;
mod cylinder;
mod groups;
mod motion;
mod nearby;
mod piece;
mod planes;
mod solid;
mod surface;
mod triangle;
mod world;

#[cfg(test)]
mod tests;

pub use bounds::Bounds;
pub(crate) use cylinder::CharacterCylinder;
pub use groups::Groups;
pub use motion::Motion;
pub use nearby::Nearby;
pub use piece::{Capsule, Contact, Piece, RayHit};
pub(crate) use planes::Planes;
pub use solid::{MAX_EXTENT, Pad, Shape, Solid, SolidError, Traits};
pub use surface::{Surface, SurfaceEffects};
pub use world::{SolidId, World};

/// Overlap that is ignored, in metres. It lets a body slide across the seam between two flush
/// pieces without catching on the edge of the second.
pub(crate) const SLOP: f64 = 1e-5;
