//! The solid world, and the queries that movement and cameras make of it.
//!
//! Every solid is cut into convex pieces. Each query measures the exact distance from the capsule's
//! upright core segment to one piece, in f64, and sweeps advance conservatively on that distance.

mod bounds;
mod convex;
mod cuboid;
mod motion;
mod nearby;
mod piece;
mod pillar;
mod planes;
mod solid;
mod triangle;
mod world;

#[cfg(test)]
mod tests;

pub(crate) use bounds::Bounds;
pub use motion::Motion;
pub(crate) use nearby::Nearby;
pub(crate) use piece::{Capsule, Contact, Piece, RayHit};
pub(crate) use pillar::Pillar;
pub(crate) use planes::Planes;
pub use solid::{MAX_EXTENT, Pad, Shape, Solid, SolidError, Surface, Traits};
pub use world::{SolidId, World};

/// Overlap that does not count, in metres. It lets a body slide across the join between two flush
/// pieces without meeting the edge of the second.
pub(crate) const GRAZE: f64 = 1e-5;
