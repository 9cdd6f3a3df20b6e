//! Which of the level's floor the body covered.

use footwork_player::floor::{DisjointSets, FloorMap};
use glam::DVec3;
use serde::Serialize;

use super::{
    Move,
    graph::{Graph, NodeId},
};

/// What the map says of one piece of floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub enum Cover {
    /// By this move and easier ones.
    Reached(Move),
    Trap,
    NotReached,
}

impl Cover {
    /// Its sRGB colour on every map.
    pub fn color(self) -> [u8; 3] {
        self.paint().1
    }

    pub fn color_name(self) -> &'static str {
        self.paint().0
    }

    /// Cool colours need no jump, and warm ones do.
    fn paint(self) -> (&'static str, [u8; 3]) {
        match self {
            Self::Reached(Move::Walk) => ("green", [116, 196, 160]),
            Self::Reached(Move::Crouch) => ("dark green", [24, 132, 120]),
            Self::Reached(Move::Drop) => ("light blue", [130, 200, 240]),
            Self::Reached(Move::Sprint) => ("blue", [56, 140, 220]),
            Self::Reached(Move::Platform) => ("dark blue", [90, 104, 220]),
            Self::Reached(Move::Mode) => ("turquoise", [40, 224, 216]),
            Self::Reached(Move::Jump) => ("yellow", [246, 222, 96]),
            Self::Reached(Move::SprintJump) => ("orange", [240, 160, 40]),
            Self::Reached(Move::WallRun) => ("pink", [214, 130, 196]),
            Self::Reached(Move::Ability) => ("purple", [136, 70, 160]),
            Self::Trap => ("red", [214, 40, 30]),
            Self::NotReached => ("grey", [150, 154, 162]),
        }
    }

    pub fn label(self) -> String {
        match self {
            Self::Reached(easiest) => format!("By {}", easiest.label()),
            Self::Trap => "In a trap".to_owned(),
            Self::NotReached => "Not reached".to_owned(),
        }
    }
}

/// For each floor cell, the node that covers it. The strip along a wall, where the capsule's middle
/// cannot go, is covered by the floor beside it.
pub(super) fn nodes_of_cells(graph: &Graph) -> Vec<Option<NodeId>> {
    let floor = &graph.floor;
    let mut nodes: Vec<_> = (0..floor.cells.len()).map(|it| graph.on_cell(it)).collect();
    for _ in 0..2 {
        let beside = |cell: usize| {
            // A trap behind a narrow door keeps its own floor.
            let is_same_area =
                |node| nodes[cell].is_none_or(|own| graph.area(own) == graph.area(node));
            let joined = floor.neighbours(cell).filter(|&it| floor.patch(it) == floor.patch(cell));
            Some((
                cell,
                joined
                    .filter_map(|it| nodes[it])
                    .filter(|&it| is_same_area(it))
                    .chain(nodes[cell])
                    .min()?,
            ))
        };
        let is_strip = |&it: &usize| {
            floor.cells[it].room.is_none() || nodes[it].is_none() && !floor.cells[it].is_open
        };
        let strips = (0..nodes.len()).filter(is_strip);
        let covered: Vec<_> = strips.filter_map(beside).collect();
        covered.into_iter().for_each(|(cell, node)| nodes[cell] = Some(node));
    }
    nodes
}

/// Groups the cells that `is_member` picks into connected pieces.
pub(super) fn pieces(floor: &FloorMap, is_member: impl Fn(usize) -> bool) -> Vec<Vec<usize>> {
    let mut sets = DisjointSets::new(floor.cells.len());
    let mut members: Vec<_> = (0..floor.cells.len()).filter(|&it| is_member(it)).collect();
    for &cell in &members {
        let is_joined = |&it: &usize| is_member(it) && floor.patch(it) == floor.patch(cell);
        floor.neighbours(cell).filter(is_joined).for_each(|it| sets.join(cell as u32, it as u32));
    }
    sets.flatten();
    members.sort_by_key(|&it| sets.find(it as u32));
    let is_same = |&a: &usize, &b: &usize| sets.find(a as u32) == sets.find(b as u32);
    members.chunk_by(is_same).map(<[_]>::to_vec).collect()
}

/// The item that is nearest to the middle of them all.
pub(super) fn most_central<T: Copy>(items: &[T], position: impl Fn(T) -> DVec3) -> T {
    let middle = items.iter().map(|&it| position(it)).sum::<DVec3>() / items.len() as f64;
    let distance = |&it: &T| position(it).distance_squared(middle);
    items
        .iter()
        .copied()
        .min_by(|a, b| distance(a).total_cmp(&distance(b)))
        .expect("there are items")
}
