//! All the solids of a level as they stand in one tick, indexed for quick look-up.

use glam::{DAffine3, DVec3};
use parry3d_f64::partitioning::{Bvh, BvhBuildStrategy};
use serde::{Deserialize, Serialize};

use super::{
    Bounds, Capsule, Collider, Groups, Motion, Nearby, Solid, Traits, Zone, solid::BodyType,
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
    /// Its index in the world's list of colliders, unless it is empty or has been removed.
    slot: Option<u32>,
    kind: BodyType,
    traits: Traits,
    /// Its collider as it was added. Kept from when it first moves.
    original: Option<Box<Collider>>,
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
    colliders: Vec<Collider>,
    free_slots: Vec<u32>,
    /// Each zone as it was added, and where it is now, in the order of their ids.
    zones: Vec<[Zone; 2]>,
    /// The entries that may move in the next tick, or did in this one.
    active: Vec<SolidId>,
    /// The entries that are dynamic bodies, in order.
    dynamic: Vec<SolidId>,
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
        (entry.original, entry.shift) = (None, None);
        if let Some(slot) = entry.slot.take() {
            self.colliders[slot as usize].release();
            self.tree.remove(slot);
            self.free_slots.push(slot);
        }
        self.active.retain(|&other| other != id);
        self.zones.retain(|[zone, _]| zone.solid != id);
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
        self.put_moving(id, pose, pose);
    }

    /// The same, as if it had come from `before` in this tick.
    #[doc(hidden)]
    pub fn put_moving(&mut self, id: SolidId, before: DAffine3, pose: DAffine3) {
        self.place(id, pose);
        if let Some(entry) = self.entries.get_mut(id.0 as usize) {
            entry.pose = if before.is_finite() { before } else { entry.next };
        }
        self.advance(0, TickRate::default(), |other, kind| {
            other == id && !matches!(kind, BodyType::Platform(_))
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

    /// The same for some of the platforms.
    #[doc(hidden)]
    pub fn pose_only(&mut self, ids: &[SolidId], tick: u64, rate: TickRate) {
        let all = std::mem::take(&mut self.active);
        self.active.extend(ids);
        self.pose_platforms(tick, rate);
        self.active = all;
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
            entry.pose = now;
            entry.shift = (before != now).then(|| now * before.inverse());
            let is_platform = matches!(entry.kind, BodyType::Platform(_));
            if let Some(slot) = entry.slot {
                let collider = &mut self.colliders[slot as usize];
                let original = entry.original.get_or_insert_with(|| collider.clone().into());
                *collider = original.moved(&now);
                if entry.shift.is_some() {
                    // A fast, thin wall may have passed right over a body that it must push.
                    collider.bounds = collider.bounds.union(original.moved(&before).bounds);
                    collider.is_moving = true;
                    let middle = original.bounds.center();
                    collider.shift = now.transform_point3(middle) - before.transform_point3(middle);
                }
                // A platform's whole path is in the tree already.
                if !is_platform {
                    self.tree.insert(collider.bounds.into(), slot);
                }
            }
            if let Ok(index) = self.zones.binary_search_by_key(&id, |[zone, _]| zone.solid) {
                self.zones[index][1] = self.zones[index][0].moved(&now);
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

    /// Every zone, where it is now.
    pub fn zones(&self) -> impl Iterator<Item = &Zone> {
        self.zones.iter().map(|[_, now]| now)
    }

    /// Whether any solid may have moved in this tick.
    pub(crate) fn has_moving_solids(&self) -> bool {
        !self.active.is_empty()
    }

    /// Whether a solid is a platform that moves back and forth.
    pub(crate) fn is_shuttle(&self, id: SolidId) -> bool {
        let is_shuttle = |entry: &SolidEntry| {
            matches!(entry.kind, BodyType::Platform(Motion::Shuttle { .. })) && entry.slot.is_some()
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
        self.dynamic.iter().map(|&id| (id, self.pose(id)))
    }

    /// Where a dynamic body's middle was when it was added; `None` for any other solid.
    #[doc(hidden)]
    pub fn first_middle(&self, id: SolidId) -> Option<DVec3> {
        let entry =
            self.entries.get(id.0 as usize).filter(|it| matches!(it.kind, BodyType::Dynamic))?;
        Some(
            entry
                .original
                .as_deref()
                .unwrap_or(&self.colliders[entry.slot? as usize])
                .bounds
                .center(),
        )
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
        Some(self.colliders[self.entries.get(id.0 as usize)?.slot? as usize].bounds)
    }

    /// The transform that a solid moved by in this tick, if it moved.
    pub(crate) fn shift(&self, id: SolidId) -> Option<&DAffine3> {
        self.entries.get(id.0 as usize)?.shift.as_ref()
    }

    /// How far the part of a solid that is now at `point` moved in this tick.
    #[doc(hidden)]
    pub fn shift_at(&self, id: SolidId, point: DVec3) -> DVec3 {
        self.shift(id).map_or(DVec3::ZERO, |shift| point - shift.inverse().transform_point3(point))
    }

    /// Every collider as it was added, and how it moves if it is a platform's.
    #[doc(hidden)]
    pub fn colliders(&self) -> impl Iterator<Item = (&Collider, Option<Motion>)> {
        self.ids().zip(&self.entries).filter_map(|(id, entry)| {
            let motion = self.motion(id);
            let original = entry.original.as_deref().filter(|_| motion.is_some());
            Some((original.unwrap_or(&self.colliders[entry.slot? as usize]), motion))
        })
    }

    /// The box round every solid, and round the whole path of every moving platform.
    #[doc(hidden)]
    pub fn bounds(&self) -> Option<Bounds> {
        let whole = (!self.tree.is_empty()).then(|| self.tree.root_aabb())?;
        Some(Bounds { min: whole.mins, max: whole.maxs })
    }

    /// The free space around a capsule, up to `limit`; negative when it overlaps something.
    #[doc(hidden)]
    pub fn clearance(&self, capsule: &Capsule, limit: f64) -> f64 {
        let near = self.near(capsule.bounds().grown(DVec3::splat(limit)));
        near.nearest(capsule, limit, |_| true).map_or(limit, |contact| contact.gap)
    }

    /// The height of the lowest point that a static solid was added at, or that a platform reaches.
    pub(crate) fn lowest(&self) -> Option<f64> {
        self.lowest
    }

    /// Gathers the colliders that reach into `bounds`.
    #[doc(hidden)]
    #[inline]
    pub fn near(&self, bounds: Bounds) -> Nearby<'_> {
        let aabb = bounds.into();
        let slots = self.tree.intersect_aabb(&aabb).filter(|&slot| {
            let collider = &self.colliders[slot as usize];
            collider.bounds.intersects(&bounds) && collider.groups.collides_with(self.query_groups)
        });
        Nearby::new(&self.colliders, slots)
    }

    /// Stores a solid, and tells `index` its collider's slot and all the space that it reaches.
    fn store(&mut self, solid: Solid, index: impl FnOnce(u32, Bounds)) -> SolidId {
        let id = SolidId(self.entries.len() as u32);
        let slot = solid.collider.map(|mut collider| {
            (collider.solid, collider.is_dynamic) = (id, solid.kind == BodyType::Dynamic);
            let reach = match solid.kind {
                BodyType::Platform(motion) => motion.envelope(collider.bounds),
                BodyType::Fixed | BodyType::Dynamic => collider.bounds,
            };
            collider.groups = solid.traits.groups;
            if !collider.is_dynamic {
                self.lowest = Some(self.lowest.map_or(reach.min.y, |it| it.min(reach.min.y)));
            }
            let slot = self.free_slots.pop().unwrap_or(self.colliders.len() as u32);
            match self.colliders.get_mut(slot as usize) {
                Some(free) => *free = collider,
                None => self.colliders.push(collider),
            }
            index(slot, reach);
            slot
        });
        if let Some(zone) = solid.zone {
            self.zones.push([Zone { solid: id, ..zone }; 2]);
            self.lowest = Some(self.lowest.map_or(zone.bottom(), |it| it.min(zone.bottom())));
        }
        self.dynamic.extend((solid.kind == BodyType::Dynamic).then_some(id));
        if matches!(solid.kind, BodyType::Platform(_)) {
            self.active.push(id);
        }
        let (pose, next) = (DAffine3::IDENTITY, DAffine3::IDENTITY);
        self.entries.push(SolidEntry {
            slot,
            kind: solid.kind,
            traits: solid.traits,
            original: None,
            pose,
            next,
            shift: None,
        });
        id
    }
}
