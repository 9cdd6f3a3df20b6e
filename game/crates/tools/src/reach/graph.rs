//! The places that the body has been, and which of them lead to which.
//!
//! Each node keeps the real body that first got there, and the maneuver that brought it, so there is
//! an exact route to every node. Nodes that are joined by walking form an area. Anything else, such
//! as a jump or a drop, is a one-way link between two areas.

use std::collections::{BTreeMap, HashMap, HashSet};

use footwork_controller::{
    collision::{Capsule, SolidId, World},
    movement::{Body, Mode, Tuning},
};
use footwork_player::floor::{DisjointSets, FloorMap};
use glam::{DVec3, IVec3, Vec3Swizzles};

use super::{Move, maneuver::Maneuver, runner::Runner};

pub(super) type NodeId = u32;

/// Ends a column's list of nodes.
const NONE: NodeId = NodeId::MAX;

/// Wall runs that start in one box of this size, in the same direction, count as one.
const WALL_BOX: DVec3 = DVec3::new(1.5, 0.75, 1.5);

/// Positions in a movement mode count as one within a cube of this size, in metres.
pub(super) const MODE_BOX: f64 = 1.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Place {
    /// At rest on, or caught in, the fixed part of the level.
    Floor,
    Platform(SolidId),
    /// At the start of a wall run: its box, and its rounded direction.
    Wall(IVec3, IVec3),
    /// In a movement mode: its name, what carries the body, and the body's cube on that.
    Mode(&'static str, Option<SolidId>, IVec3),
}

impl Place {
    pub fn of(body: &Body, world: &World) -> Self {
        match body.mode {
            Mode::Ground(on) if world.motion(on.solid).is_some() => Self::Platform(on.solid),
            Mode::WallRun(run) => Self::Wall(
                (body.feet / WALL_BOX).floor().as_ivec3(),
                run.tangent().round().as_ivec3(),
            ),
            Mode::Custom(active) => {
                let moving = active.platform().filter(|&it| world.motion(it).is_some());
                let pose = moving.map(|it| world.pose(it)).unwrap_or_default();
                let cube = (pose.inverse().transform_point3(body.feet) / MODE_BOX).floor();
                Self::Mode(active.name(), active.platform(), cube.as_ivec3())
            }
            _ => Self::Floor,
        }
    }
}

pub(super) struct Node {
    pub feet: DVec3,
    pub place: Place,
    /// The hardest move on the way here.
    pub easiest: Move,
    /// The node before it, and how it came from there. The spawn has none.
    pub came_by: Option<(NodeId, Maneuver)>,
    tick: u32,
    /// The body, packed. A square kilometre has four million nodes.
    body: Box<[u8]>,
    next_in_column: NodeId,
}

impl Node {
    pub fn runner(&self) -> Runner {
        let body = postcard::from_bytes(&self.body).expect("it was packed from a body");
        Runner { place: self.place, ..Runner::new(body, self.tick) }
    }
}

/// The end of one maneuver.
pub(super) struct Arrival {
    pub from: NodeId,
    pub maneuver: Maneuver,
    pub runner: Runner,
}

/// One way from one area to another.
#[derive(Clone, Copy, Debug)]
pub(super) struct Link {
    pub from: NodeId,
    pub to: NodeId,
    pub maneuver: Maneuver,
    pub hardest: Move,
    pub left_ground_at: Option<DVec3>,
}

pub(super) struct Graph {
    pub floor: FloorMap,
    pub nodes: Vec<Node>,
    pub links: Vec<Link>,
    areas: DisjointSets,
    /// The areas of `links`, as they were named at some time. An old name only costs a retry.
    linked: HashSet<(NodeId, NodeId)>,
    first_in_column: Vec<NodeId>,
    on_cell: Vec<NodeId>,
    off_the_floor: HashMap<Place, NodeId>,
}

impl Graph {
    pub fn new(floor: FloorMap) -> Self {
        Self {
            first_in_column: vec![NONE; floor.grid.columns()],
            on_cell: vec![NONE; floor.cells.len()],
            floor,
            nodes: Vec::new(),
            links: Vec::new(),
            areas: DisjointSets::default(),
            linked: HashSet::new(),
            off_the_floor: HashMap::new(),
        }
    }

    pub fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id as usize]
    }

    pub fn area(&self, id: NodeId) -> NodeId {
        self.areas.find(id)
    }

    /// The first node that stood on a floor cell.
    pub fn on_cell(&self, cell: usize) -> Option<NodeId> {
        Some(self.on_cell[cell]).filter(|&it| it != NONE)
    }

    pub fn at_place(&self, place: Place) -> Option<NodeId> {
        self.off_the_floor.get(&place).copied()
    }

    pub fn in_column(&self, column: usize) -> impl Iterator<Item = NodeId> {
        let listed = |id: NodeId| Some(id).filter(|&it| it != NONE);
        let next = move |&id: &NodeId| listed(self.node(id).next_in_column);
        std::iter::successors(listed(self.first_in_column[column]), next)
    }

    /// Whether a way from one node's area to another's is known.
    pub fn leads(&self, from: NodeId, to: NodeId) -> bool {
        let (from, to) = (self.area(from), self.area(to));
        from == to || self.linked.contains(&(from, to))
    }

    /// The floor cell that a body stands on.
    pub fn cell_under(&self, body: &Body) -> Option<usize> {
        let Mode::Ground(support) = body.mode else { return None };
        self.floor.cell_near(body.feet.xz(), support.height, self.floor.grid.cell / 2.0)
    }

    /// The node that stands for the same place as a runner, which came from the node `from`.
    pub fn find(
        &self,
        &Runner { ref body, place, .. }: &Runner,
        from: NodeId,
        world: &World,
        tuning: &Tuning,
    ) -> Option<NodeId> {
        if place != Place::Floor {
            return self.at_place(place);
        }
        let slope = match body.mode {
            Mode::Ground(on) => on.normal.xz().length() / on.normal.y,
            _ => 1.0,
        };
        let tolerance = 0.05 + tuning.step_height / 2.0 + slope.min(2.0) * self.floor.grid.cell;
        let column = self.floor.grid.column_at(body.feet.xz())?;
        self.in_column(column).find(|&id| {
            let feet = self.node(id).feet;
            (feet.y - body.feet.y).abs() <= tolerance
                && (self.area(id) == self.area(from) || is_clear(feet, body.feet, world, tuning))
        })
    }

    pub fn add(
        &mut self,
        runner: &Runner,
        easiest: Move,
        came_by: Option<(NodeId, Maneuver)>,
    ) -> NodeId {
        let place = runner.place;
        let (id, feet, mut next_in_column) = (self.nodes.len() as NodeId, runner.body.feet, NONE);
        if place != Place::Floor {
            self.off_the_floor.insert(place, id);
        } else if let Some(column) = self.floor.grid.column_at(feet.xz()) {
            next_in_column = std::mem::replace(&mut self.first_in_column[column], id);
            self.mark_cell(&runner.body, id);
        }
        let body = postcard::to_stdvec(&runner.body).expect("a body can be packed");
        let (tick, body) = (runner.tick, body.as_slice().into());
        self.nodes.push(Node { feet, place, easiest, came_by, tick, body, next_in_column });
        self.areas.push();
        id
    }

    fn mark_cell(&mut self, body: &Body, id: NodeId) {
        if let Some(cell) = self.cell_under(body).filter(|&it| self.on_cell[it] == NONE) {
            self.on_cell[cell] = id;
        }
    }

    /// Records that `arrival` leads to the node `to`.
    pub fn connect(&mut self, arrival: &Arrival, to: NodeId) {
        let Arrival { from, maneuver, runner } = *arrival;
        let is_on_the_floor = [from, to].iter().all(|&it| self.node(it).place == Place::Floor);
        if is_on_the_floor {
            self.mark_cell(&runner.body, to);
        }
        if is_on_the_floor && runner.left_ground_at.is_none() && runner.hardest < Move::Platform {
            self.areas.join(from, to);
        } else if !self.leads(from, to) {
            self.linked.insert((self.area(from), self.area(to)));
            let (hardest, left_ground_at) = (runner.hardest, runner.left_ground_at);
            self.links.push(Link { from, to, maneuver, hardest, left_ground_at });
        }
    }

    /// Brings the names of linked areas up to date.
    pub fn refresh(&mut self) {
        self.areas.flatten();
        self.linked = self.links.iter().map(|it| (self.area(it.from), self.area(it.to))).collect();
    }

    /// Groups the areas that can all be reached from each other (strongly connected components), and
    /// names each area's group. Areas with no links are left out.
    pub fn regions(&self) -> BTreeMap<NodeId, NodeId> {
        let [mut onwards, mut back] = [(); 2].map(|()| BTreeMap::<NodeId, Vec<NodeId>>::new());
        for link in &self.links {
            let (from, to) = (self.area(link.from), self.area(link.to));
            onwards.entry(from).or_default().push(to);
            back.entry(to).or_default().push(from);
        }
        // Kosaraju's algorithm. Every area can be reached from the spawn's.
        let (mut stack, mut seen, mut finished) = (vec![0], HashSet::from([0]), Vec::new());
        while let Some(&area) = stack.last() {
            match onwards.get_mut(&area).and_then(Vec::pop) {
                Some(next) if seen.insert(next) => stack.push(next),
                Some(_) => {}
                None => finished.extend(stack.pop()),
            }
        }
        let mut regions = BTreeMap::new();
        for &name in finished.iter().rev() {
            stack.push(name);
            while let Some(area) = stack.pop() {
                regions.entry(area).or_insert_with(|| {
                    stack.extend(back.remove(&area).unwrap_or_default());
                    name
                });
            }
        }
        regions
    }
}

/// Whether a body fits all the way between two nearby positions. Two bodies that lean into a door
/// that is too narrow, from opposite sides, can be in one column.
fn is_clear(a: DVec3, b: DVec3, world: &World, tuning: &Tuning) -> bool {
    let (radius, top) = (tuning.capsule_radius, a.y.max(b.y));
    [0.25, 0.5, 0.75].into_iter().all(|fraction| {
        let base = a.lerp(b, fraction).with_y(top + tuning.crouched_height - radius);
        world.clearance(&Capsule { base, length: 0.0, radius }, 0.01) >= 0.0
    })
}
