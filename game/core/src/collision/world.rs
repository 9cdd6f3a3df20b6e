//! All the solids of a level, indexed for quick look-up.

use glam::DVec3;
use parry3d_f64::partitioning::{Bvh, BvhBuildStrategy};

use super::{Bounds, Capsule, Nearby, Solid, piece::Piece};

/// The solids that bodies and cameras collide with.
#[derive(Clone, Debug, Default)]
pub struct World {
    pieces: Vec<Piece>,
    tree: Bvh,
    lowest: Option<f64>,
}

impl World {
    /// Indexes `solids`.
    pub fn new(solids: impl IntoIterator<Item = Solid>) -> Self {
        let pieces: Vec<_> = solids.into_iter().flat_map(|solid| solid.pieces).collect();
        let leaves = pieces.iter().map(|piece| piece.bounds.into()).enumerate();
        Self {
            tree: Bvh::from_iter(BvhBuildStrategy::Binned, leaves),
            lowest: pieces.iter().map(|piece| piece.bounds.min.y).reduce(f64::min),
            pieces,
        }
    }

    /// The height of the first surface straight below `from`, within `depth`.
    pub fn floor_below(&self, from: DVec3, depth: f64) -> Option<f64> {
        let down = DVec3::NEG_Y * depth;
        let hit = self.near(Bounds::between(from, from + down)).ray(from, down)?;
        Some(from.y - depth * hit.share)
    }

    /// The topmost surface at each point of a coarse grid over the whole world, from the middle out.
    pub(crate) fn floor_spots(&self) -> impl Iterator<Item = DVec3> {
        const REACH: i32 = 12;
        let whole = self.tree.root_aabb();
        let mut cells: Vec<_> =
            (-REACH..=REACH).flat_map(|x| (-REACH..=REACH).map(move |z| (x, z))).collect();
        cells.sort_by_key(|(x, z)| x * x + z * z);
        cells.into_iter().filter(|_| !self.pieces.is_empty()).filter_map(move |(x, z)| {
            let share = DVec3::new(x.into(), 0.0, z.into()) / f64::from(REACH + 1);
            let above = (whole.center() + whole.half_extents() * share).with_y(whole.maxs.y + 1.0);
            Some(above.with_y(self.floor_below(above, whole.extents().y + 2.0)?))
        })
    }

    /// The space round a capsule, up to `limit`; negative when it overlaps something.
    pub(crate) fn clearance(&self, capsule: &Capsule, limit: f64) -> f64 {
        let near = self.near(capsule.bounds().grown(DVec3::splat(limit)));
        near.contacts(capsule, limit).map(|contact| contact.gap).fold(limit, f64::min)
    }

    /// The height of the lowest point of any solid.
    pub(crate) fn lowest(&self) -> Option<f64> {
        self.lowest
    }

    /// Gathers the pieces that may lie within `bounds`.
    pub(crate) fn near(&self, bounds: Bounds) -> Nearby<'_> {
        let aabb = bounds.into();
        self.tree.intersect_aabb(&aabb).map(|index| &self.pieces[index as usize]).collect()
    }
}
