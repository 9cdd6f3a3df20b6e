//! All the solids of a level as they stand in one tick, indexed for quick look-up.

use glam::{DAffine3, DVec3};
use parry3d_f64::partitioning::{Bvh, BvhBuildStrategy};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{
    Bounds, Capsule, Groups, Motion, Nearby, Solid, Traits, nearby::INLINE_PIECES, piece::Piece,
    solid::BodyType,
};
use crate::clock::TickRate;

/// Names a solid of a [`World`]. Solids are numbered in the order that they were added.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct SolidId(u32);

impl SolidId {
    /// No solid has this id.
    #[doc(hidden)]
    pub const NONE: Self = Self(u32::MAX);
}

#[derive(Clone, Debug)]
struct SolidEntry {
    /// Its indices in the world's list of pieces.
    slots: Vec<u32>,
    kind: BodyType,
    traits: Traits,
    /// Its pieces as they were added. Kept from when it first moves.
    original: Vec<Piece>,
    /// The transform from there to its pose now, and to its pose in the next tick.
    pose: DAffine3,
    next: DAffine3,
    /// The transform that it moved by in this tick, if any.
    shift: Option<DAffine3>,
}

/// The solids that bodies and cameras collide with.
#[derive(Clone, Debug, Default)]
pub struct World {
    entries: Vec<SolidEntry>,
    pieces: Vec<Piece>,
    free_slots: Vec<u32>,
    /// The entries that may move in the next tick, or did in this one.
    active: Vec<SolidId>,
    tree: Bvh,
    lowest: Option<f64>,
    query_groups: Groups,
}

impl World {
    /// Indexes `solids`, with every platform at its start.
    pub fn new(solids: impl IntoIterator<Item = Solid>) -> Self {
        let mut world = Self::default();
        let mut leaves = Vec::new();
        for solid in solids {
            world.store(solid, |slot, bounds| leaves.push((slot as usize, bounds.into())));
        }
        world.tree = Bvh::from_iter(BvhBuildStrategy::Binned, leaves);
        world
    }

    /// The ids of the solids that it was made with, and then of those added, in order.
    pub fn ids(&self) -> impl Iterator<Item = SolidId> + use<> {
        (0..self.entries.len() as u32).map(SolidId)
    }

    /// Sets the collision groups of whatever queries it from now on: a body, a camera or feet. Solids
    /// that do not collide with these groups are left out of every query.
    pub fn set_query_groups(&mut self, groups: Groups) {
        self.query_groups = groups;
    }

    /// Adds a solid.
    pub fn insert(&mut self, solid: Solid) -> SolidId {
        let mut tree = std::mem::take(&mut self.tree);
        let id = self.store(solid, |slot, bounds| tree.insert(bounds.into(), slot));
        self.tree = tree;
        id
    }

    /// Takes a solid away. Its id is never used again.
    pub fn remove(&mut self, id: SolidId) {
        let Some(entry) = self.entries.get_mut(id.0 as usize) else { return };
        (entry.original, entry.shift) = (Vec::new(), None);
        for slot in std::mem::take(&mut entry.slots) {
            self.tree.remove(slot);
            self.free_slots.push(slot);
        }
        self.active.retain(|&other| other != id);
    }

    /// Moves a solid to `pose` in the next tick, carrying and pushing bodies on the way. The pose
    /// is a rigid transform from where it was added. Platforms ignore it.
    pub fn place(&mut self, id: SolidId, pose: DAffine3) {
        let Some(entry) = self.entries.get_mut(id.0 as usize).filter(|_| pose.is_finite()) else {
            return;
        };
        entry.next = pose;
        if !self.active.contains(&id) {
            self.active.push(id);
        }
    }

    /// Teleports a solid to `pose` now, without pushing anything on the way.
    #[doc(hidden)]
    pub fn put(&mut self, id: SolidId, pose: DAffine3) {
        self.place(id, pose);
        if let Some(entry) = self.entries.get_mut(id.0 as usize) {
            entry.pose = entry.next;
        }
        self.advance(0, TickRate::default(), |other, kind| {
            other == id && kind == BodyType::Dynamic
        });
    }

    /// Moves every solid to its pose in `tick`, counted from 1. Any tick may follow any other.
    pub fn advance_to(&mut self, tick: u64, rate: TickRate) {
        self.advance(tick, rate, |_, _| true);
    }

    /// The same for the platforms alone, to run a body in another tick than the present one.
    #[doc(hidden)]
    pub fn pose_platforms(&mut self, tick: u64, rate: TickRate) {
        self.advance(tick, rate, |_, kind| matches!(kind, BodyType::Platform(_)));
    }

    fn advance(&mut self, tick: u64, rate: TickRate, moves: impl Fn(SolidId, BodyType) -> bool) {
        let time = |tick: u64| tick as f64 * rate.dt();
        self.active.retain(|&id| {
            let entry = &mut self.entries[id.0 as usize];
            if !moves(id, entry.kind) {
                return true;
            }
            let (before, now) = match entry.kind {
                BodyType::Platform(motion) => {
                    (motion.at(time(tick.saturating_sub(1))), motion.at(time(tick)))
                }
                BodyType::Fixed | BodyType::Dynamic => (entry.pose, entry.next),
            };
            if entry.original.is_empty() {
                entry.original =
                    entry.slots.iter().map(|&slot| self.pieces[slot as usize].clone()).collect();
            }
            entry.pose = now;
            entry.shift = (before != now).then(|| now * before.inverse());
            let is_platform = matches!(entry.kind, BodyType::Platform(_));
            for (&slot, original) in entry.slots.iter().zip(&entry.original) {
                let piece = &mut self.pieces[slot as usize];
                *piece = original.moved(&now);
                if entry.shift.is_some() {
                    // A fast, thin wall may have passed right over a body that it must push.
                    piece.bounds = piece.bounds.union(original.moved(&before).bounds);
                    piece.is_moving = true;
                }
                // A platform's whole path is in the tree already.
                if !is_platform {
                    self.tree.insert(piece.bounds.into(), slot);
                }
            }
            is_platform || entry.shift.is_some()
        });
    }

    /// The height of the first surface straight below `from`, within `depth`.
    pub fn floor_below(&self, from: DVec3, depth: f64) -> Option<f64> {
        let down = DVec3::NEG_Y * depth;
        let hit = self.near(Bounds::between(from, from + down)).ray(from, down)?;
        Some(from.y - depth * hit.fraction)
    }

    /// Whether a solid is a platform that moves back and forth.
    pub(crate) fn is_shuttle(&self, id: SolidId) -> bool {
        let is_shuttle = |entry: &SolidEntry| {
            matches!(entry.kind, BodyType::Platform(Motion::Shuttle { .. }))
                && !entry.slots.is_empty()
        };
        self.entries.get(id.0 as usize).is_some_and(is_shuttle)
    }

    /// How a solid moves, if it is a platform.
    #[doc(hidden)]
    pub fn motion(&self, id: SolidId) -> Option<Motion> {
        let BodyType::Platform(motion) = self.entries.get(id.0 as usize)?.kind else {
            return None;
        };
        Some(motion)
    }

    /// Each dynamic body, and its transform from where it was added.
    #[doc(hidden)]
    pub fn dynamic_poses(&self) -> impl Iterator<Item = (SolidId, DAffine3)> {
        let entries = (0..).map(SolidId).zip(&self.entries);
        entries
            .filter(|(_, entry)| entry.kind == BodyType::Dynamic)
            .map(|(id, entry)| (id, entry.pose))
    }

    /// A solid's transform from where it was added.
    #[doc(hidden)]
    pub fn pose(&self, id: SolidId) -> DAffine3 {
        self.entries.get(id.0 as usize).map_or(DAffine3::IDENTITY, |entry| entry.pose)
    }

    #[doc(hidden)]
    pub fn traits(&self, id: SolidId) -> Traits {
        self.entries.get(id.0 as usize).map(|entry| entry.traits).unwrap_or_default()
    }

    /// A solid's bounding box; `None` if it has been removed.
    #[doc(hidden)]
    pub fn bounds_of(&self, id: SolidId) -> Option<Bounds> {
        let slots = &self.entries.get(id.0 as usize)?.slots;
        slots.iter().map(|&slot| self.pieces[slot as usize].bounds).reduce(Bounds::union)
    }

    /// The transform that a solid moved by in this tick, if it moved.
    pub(crate) fn shift(&self, id: SolidId) -> Option<&DAffine3> {
        self.entries.get(id.0 as usize)?.shift.as_ref()
    }

    /// How far the part of a solid that is now at `point` moved in this tick.
    pub(crate) fn shift_at(&self, id: SolidId, point: DVec3) -> DVec3 {
        self.shift(id).map_or(DVec3::ZERO, |shift| point - shift.inverse().transform_point3(point))
    }

    /// Every piece as it was added, and how it moves if it is a platform's.
    #[doc(hidden)]
    pub fn pieces(&self) -> impl Iterator<Item = (&Piece, Option<Motion>)> {
        self.entries.iter().flat_map(move |entry| {
            let motion =
                if let BodyType::Platform(motion) = entry.kind { Some(motion) } else { None };
            entry.slots.iter().enumerate().map(move |(i, &slot)| {
                let original = entry.original.get(i).filter(|_| motion.is_some());
                (original.unwrap_or(&self.pieces[slot as usize]), motion)
            })
        })
    }

    /// The topmost surface at each point of a coarse grid over the whole world, from the middle out.
    #[doc(hidden)]
    pub fn floor_spots(&self) -> impl Iterator<Item = DVec3> {
        const REACH: i32 = 12;
        let whole = self.tree.root_aabb();
        let mut cells: Vec<_> =
            (-REACH..=REACH).flat_map(|x| (-REACH..=REACH).map(move |z| (x, z))).collect();
        cells.sort_by_key(|(x, z)| x * x + z * z);
        cells.into_iter().filter(|_| !self.tree.is_empty()).filter_map(move |(x, z)| {
            let fraction = DVec3::new(x.into(), 0.0, z.into()) / f64::from(REACH + 1);
            let above =
                (whole.center() + whole.half_extents() * fraction).with_y(whole.maxs.y + 1.0);
            Some(above.with_y(self.floor_below(above, whole.extents().y + 2.0)?))
        })
    }

    /// The free space around a capsule, up to `limit`; negative when it overlaps something.
    #[doc(hidden)]
    pub fn clearance(&self, capsule: &Capsule, limit: f64) -> f64 {
        let near = self.near(capsule.bounds().grown(DVec3::splat(limit)));
        near.contacts(capsule, limit).map(|contact| contact.gap).fold(limit, f64::min)
    }

    /// The height of the lowest point that a static solid was added at, or that a platform reaches.
    pub(crate) fn lowest(&self) -> Option<f64> {
        self.lowest
    }

    /// Gathers the pieces within `bounds`. Their order decides ties, so it must not depend on how
    /// the tree happens to have grown.
    #[doc(hidden)]
    pub fn near(&self, bounds: Bounds) -> Nearby<'_> {
        let aabb = bounds.into();
        let mut slots: SmallVec<[u32; INLINE_PIECES]> = self.tree.intersect_aabb(&aabb).collect();
        slots.sort_unstable();
        slots
            .iter()
            .map(|&slot| &self.pieces[slot as usize])
            .filter(|piece| {
                piece.bounds.intersects(&bounds) && piece.groups.collides_with(self.query_groups)
            })
            .collect()
    }

    /// Stores a solid, and tells `index` the slot of each piece and all the space that it reaches.
    fn store(&mut self, solid: Solid, mut index: impl FnMut(u32, Bounds)) -> SolidId {
        let id = SolidId(self.entries.len() as u32);
        let mut slots = Vec::with_capacity(solid.pieces.len());
        for mut piece in solid.pieces {
            (piece.solid, piece.is_dynamic) = (id, solid.kind == BodyType::Dynamic);
            let reach = match solid.kind {
                BodyType::Platform(motion) => motion.envelope(piece.bounds),
                BodyType::Fixed | BodyType::Dynamic => piece.bounds,
            };
            piece.groups = solid.traits.groups;
            if !piece.is_dynamic {
                self.lowest = Some(self.lowest.map_or(reach.min.y, |it| it.min(reach.min.y)));
            }
            let slot = self.free_slots.pop().unwrap_or(self.pieces.len() as u32);
            match self.pieces.get_mut(slot as usize) {
                Some(free) => *free = piece,
                None => self.pieces.push(piece),
            }
            index(slot, reach);
            slots.push(slot);
        }
        if matches!(solid.kind, BodyType::Platform(_)) {
            self.active.push(id);
        }
        let (pose, next) = (DAffine3::IDENTITY, DAffine3::IDENTITY);
        self.entries.push(SolidEntry {
            slots,
            kind: solid.kind,
            traits: solid.traits,
            original: Vec::new(),
            pose,
            next,
            shift: None,
        });
        id
    }
}
