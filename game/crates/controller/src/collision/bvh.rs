//! A bounding volume hierarchy for a mesh's triangles, with four children to a node.
//!
//! Parry's tree is binary and in `f64`: with a leaf for each triangle it alone takes 128 bytes a
//! triangle. This one takes about 14, and tests four boxes at once with vector instructions.

use std::ops::Range;

use arrayvec::ArrayVec;
use glam::{Vec3, Vec3A, Vec4};

/// The most items in a leaf.
const LEAF_SIZE: usize = 4;

/// Groups up to this size are split in the middle, which fills the leaves. So are all groups below
/// `MAX_SAH_DEPTH`, which bounds the depth. The rest are split by the surface area heuristic.
const SMALL_GROUP: usize = 16;
const MAX_SAH_DEPTH: usize = 24;

/// The heuristic sorts up to this many of a group's items into this many bins.
const SAMPLES: usize = 256;
const BINS: usize = 12;

/// Each level leaves at most three nodes waiting, and halving `u32::MAX` items takes 32 levels.
const STACK_SIZE: usize = 3 * (MAX_SAH_DEPTH + 32) + 1;

/// Where a node's unused boxes are put: far beyond any solid.
const NOWHERE: f32 = 1e8;

/// A bounding box, and the index of what it bounds.
#[derive(Clone, Copy)]
pub(super) struct Item {
    pub min: Vec3,
    pub max: Vec3,
    pub index: u32,
}

impl Item {
    fn aabb(&self) -> Aabb {
        Aabb { min: self.min.into(), max: self.max.into() }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Aabb {
    pub min: Vec3A,
    pub max: Vec3A,
}

impl Aabb {
    const EMPTY: Self = Self { min: Vec3A::MAX, max: Vec3A::MIN };
    pub const UNUSED: Self = Self { min: Vec3A::splat(NOWHERE), max: Vec3A::splat(NOWHERE) };

    fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    fn half_area(&self) -> f32 {
        let size = (self.max - self.min).max(Vec3A::ZERO);
        size.x * size.y + size.y * size.z + size.z * size.x
    }
}

/// Four boxes, with one vector for each coordinate.
#[derive(Clone, Copy)]
pub(super) struct Boxes {
    pub min: [Vec4; 3],
    pub max: [Vec4; 3],
}

impl From<[Aabb; 4]> for Boxes {
    #[inline]
    fn from([a, b, c, d]: [Aabb; 4]) -> Self {
        let transposed = |[a, b, c, d]: [Vec3A; 4]| {
            [
                Vec4::new(a.x, b.x, c.x, d.x),
                Vec4::new(a.y, b.y, c.y, d.y),
                Vec4::new(a.z, b.z, c.z, d.z),
            ]
        };
        Self {
            min: transposed([a.min, b.min, c.min, d.min]),
            max: transposed([a.max, b.max, c.max, d.max]),
        }
    }
}

/// A node's index, or a leaf's first item and its count.
#[derive(Clone, Copy)]
struct Child(u32);

impl Child {
    const LEAF: u32 = 1 << 31;

    fn leaf(items: Range<usize>) -> Self {
        Self(Self::LEAF | (items.start << 3 | items.len()) as u32)
    }

    fn items(self) -> Option<Range<usize>> {
        let start = ((self.0 & !Self::LEAF) >> 3) as usize;
        (self.0 & Self::LEAF != 0).then(|| start..start + (self.0 & 7) as usize)
    }
}

struct Node {
    boxes: Boxes,
    children: [Child; 4],
}

pub(super) struct Bvh {
    nodes: Vec<Node>,
    root: Child,
}

/// Some neighbouring items, and the box round them.
struct Group {
    range: Range<usize>,
    aabb: Aabb,
}

impl Bvh {
    /// Builds a tree, and sorts `items` into the order of its leaves.
    pub fn new(items: &mut [Item]) -> Self {
        let mut tree = Self { nodes: Vec::with_capacity(items.len() / 7), root: Child::leaf(0..0) };
        tree.root = tree.build(items, Group::of(items, 0..items.len()), 0);
        tree.nodes.shrink_to_fit();
        tree
    }

    fn build(&mut self, items: &mut [Item], whole: Group, depth: usize) -> Child {
        if whole.range.len() <= LEAF_SIZE {
            return Child::leaf(whole.range);
        }
        let mut groups = ArrayVec::<Group, 4>::from_iter([whole]);
        while !groups.is_full() {
            let too_big = (0..groups.len()).filter(|&i| groups[i].range.len() > LEAF_SIZE);
            let Some(largest) = too_big.max_by_key(|&i| groups[i].range.len()) else { break };
            let halves = groups.swap_remove(largest).split(items, depth);
            groups.extend(halves);
        }
        let index = self.nodes.len();
        let boxes = [0, 1, 2, 3].map(|i| groups.get(i).map_or(Aabb::UNUSED, |group| group.aabb));
        self.nodes.push(Node { boxes: boxes.into(), children: [Child::leaf(0..0); 4] });
        for (lane, group) in groups.into_iter().enumerate() {
            self.nodes[index].children[lane] = self.build(items, group, depth + 1);
        }
        Child(index as u32)
    }

    /// Visits leaves, nearest first. `distances` gives a lower bound for each of four boxes, and
    /// boxes beyond `limit` are skipped. `visit` is given a leaf's items, and may lower the limit.
    #[inline]
    pub fn search(
        &self,
        distances: impl Fn(&Boxes) -> Vec4,
        mut limit: f32,
        mut visit: impl FnMut(Range<usize>, &mut f32),
    ) {
        let mut waiting = ArrayVec::<(f32, Child), STACK_SIZE>::new();
        let mut next = self.root;
        loop {
            if let Some(items) = next.items() {
                visit(items, &mut limit);
            } else {
                let node = &self.nodes[next.0 as usize];
                let distances = distances(&node.boxes);
                let mut lanes = distances.cmple(Vec4::splat(limit)).bitmask();
                if lanes.is_power_of_two() {
                    next = node.children[lanes.trailing_zeros() as usize & 3];
                    continue;
                }
                let first = waiting.len();
                while lanes != 0 {
                    let lane = lanes.trailing_zeros() as usize & 3;
                    lanes &= lanes - 1;
                    // An insertion sort, which leaves the nearest on top.
                    waiting.push((distances[lane], node.children[lane]));
                    let mut at = waiting.len() - 1;
                    while at > first && waiting[at - 1].0 < waiting[at].0 {
                        waiting.swap(at - 1, at);
                        at -= 1;
                    }
                }
            }
            next = loop {
                match waiting.pop() {
                    Some((distance, child)) if distance <= limit => break child,
                    Some(_) => {}
                    None => return,
                }
            };
        }
    }
}

impl Group {
    fn of(items: &[Item], range: Range<usize>) -> Self {
        let aabb = items[range.clone()].iter().map(Item::aabb).fold(Aabb::EMPTY, Aabb::union);
        Self { range, aabb }
    }

    /// Splits it across the axis that its items are most spread along.
    fn split(self, all: &mut [Item], depth: usize) -> [Self; 2] {
        let Range { start, end } = self.range;
        let items = &mut all[start..end];
        let middles = items.iter().map(|item| Vec3A::from(item.min) + Vec3A::from(item.max));
        let spread = middles.fold(Aabb::EMPTY, |all, at| all.union(Aabb { min: at, max: at }));
        let axis = (spread.max - spread.min).max_position();
        let (low, high) = (spread.min[axis], spread.max[axis]);
        let along = |item: &Item| item.min[axis] + item.max[axis];

        let is_by_area = items.len() > SMALL_GROUP && depth < MAX_SAH_DEPTH && high > low;
        let by_area = is_by_area.then(|| partition_by_area(items, low..high, along));
        let middle = by_area.flatten().unwrap_or_else(|| {
            let middle = (items.len() / 2).next_multiple_of(LEAF_SIZE);
            items.select_nth_unstable_by(middle, |a, b| along(a).total_cmp(&along(b)));
            middle
        });
        [start..start + middle, start + middle..end].map(|range| Self::of(all, range))
    }
}

/// Partitions `items` where the halves have the least area for their count, and returns the size of
/// the first half. `along` gives an item's position within `range`.
fn partition_by_area(
    items: &mut [Item],
    range: Range<f32>,
    along: impl Fn(&Item) -> f32,
) -> Option<usize> {
    let width = (range.end - range.start) / BINS as f32;
    type Bin = (Aabb, u32);
    let merge = |a: Bin, b: &Bin| (a.0.union(b.0), a.1 + b.1);
    let mut bins = [(Aabb::EMPTY, 0); BINS];
    for item in items.iter().step_by(items.len().div_ceil(SAMPLES)) {
        let bin = &mut bins[(((along(item) - range.start) / width) as usize).min(BINS - 1)];
        *bin = merge(*bin, &(item.aabb(), 1));
    }
    let mut after = bins;
    (0..BINS - 1).rev().for_each(|i| after[i] = merge(after[i], &after[i + 1]));
    (1..BINS).for_each(|i| bins[i] = merge(bins[i], &bins[i - 1]));
    let cost = |(aabb, count): Bin| aabb.half_area() * count as f32;
    let splits = (1..BINS).filter(|&i| bins[i - 1].1 > 0 && after[i].1 > 0);
    let costs = splits.map(|i| (i, cost(bins[i - 1]) + cost(after[i])));
    let (split, _) = costs.min_by(|a, b| a.1.total_cmp(&b.1))?;

    let (boundary, mut first_half) = (range.start + width * split as f32, 0);
    for i in 0..items.len() {
        let is_first = along(&items[i]) < boundary;
        items.swap(i, first_half);
        first_half += usize::from(is_first);
    }
    (1..items.len()).contains(&first_half).then_some(first_half)
}
