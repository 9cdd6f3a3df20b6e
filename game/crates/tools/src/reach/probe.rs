//! What every kind of attempt from one node shares: the map so far, and a list of results.

use footwork_controller::movement::{Loadout, Tuning};
use glam::{DVec2, DVec3};

use super::{
    graph::{Arrival, Graph, Node, NodeId},
    maneuver::Maneuver,
    near_misses::Miss,
    runner::{Runner, Simulator},
};
use crate::metrics::{Metric, Metrics};

const DIAGONAL: f64 = std::f64::consts::FRAC_1_SQRT_2;

/// The eight compass directions. The even ones lie along the axes.
pub(super) const DIRECTIONS: [DVec2; 8] = [
    DVec2::X,
    DVec2::new(DIAGONAL, DIAGONAL),
    DVec2::Y,
    DVec2::new(-DIAGONAL, DIAGONAL),
    DVec2::NEG_X,
    DVec2::new(-DIAGONAL, -DIAGONAL),
    DVec2::NEG_Y,
    DVec2::new(DIAGONAL, -DIAGONAL),
];

/// A set of [`DIRECTIONS`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Directions(u8);

impl Directions {
    pub const ALL: Self = Self(u8::MAX);

    pub fn insert(&mut self, index: usize) {
        self.0 |= 1 << index;
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn iter(self) -> impl Iterator<Item = DVec2> {
        (0..8).filter(move |index| self.0 >> index & 1 == 1).map(|index| DIRECTIONS[index])
    }

    /// Whether one of them is within 26 degrees of the unit vector `direction`.
    pub fn covers(self, direction: DVec2) -> bool {
        self.iter().any(|it| it.dot(direction) > 0.9)
    }
}

/// Where walking from a node ends.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Surroundings {
    /// Something is in the way.
    pub blocked: Directions,
    /// Something is in the way that is not a plain wall, so a smaller body might pass.
    pub obstructed: Directions,
    /// Something is in the way, or the floor ends.
    pub closed: Directions,
}

/// What the character can do, to rule out attempts that have no chance.
pub(super) struct Limits {
    pub metrics: Metrics,
    /// The highest ledge that is worth a jump, in metres.
    pub rise: f64,
}

impl Limits {
    pub fn of(loadout: &Loadout) -> Self {
        let metrics = Metrics::of(loadout);
        let ledge = metrics.get(Metric::MaxLedge).unwrap_or(loadout.tuning.step_height);
        Self {
            metrics,
            rise: ledge + f64::from(loadout.tuning.air_jumps) * loadout.tuning.apex() + 0.2,
        }
    }
}

#[derive(Default)]
pub(super) struct Results {
    pub arrivals: Vec<Arrival>,
    pub misses: Vec<Miss>,
    pub surroundings: Surroundings,
}

/// Tries maneuvers from one node. Many run at once, so none changes the graph.
pub(super) struct Probe<'a> {
    pub graph: &'a Graph,
    pub limits: &'a Limits,
    pub sim: &'a mut Simulator,
    pub from: NodeId,
    pub start: Runner,
    /// The first node of this batch. Walks have not been tried from it or from any later one.
    pub frontier: NodeId,
    pub results: Results,
}

impl<'a> Probe<'a> {
    pub fn node(&self) -> &'a Node {
        self.graph.node(self.from)
    }

    pub fn feet(&self) -> DVec3 {
        self.start.body.feet
    }

    pub fn tuning(&self) -> &Tuning {
        self.sim.tuning()
    }

    /// Performs a maneuver from the node, and keeps the result.
    pub fn attempt(&mut self, maneuver: impl Into<Maneuver>) -> Runner {
        let (mut runner, maneuver) = (self.start, maneuver.into());
        runner.perform(self.sim, maneuver);
        self.keep(maneuver, &runner);
        runner
    }

    /// Keeps a result, unless it adds nothing to the map.
    pub fn keep(&mut self, maneuver: Maneuver, runner: &Runner) {
        let (graph, from, body) = (self.graph, self.from, &runner.body);
        let is_known = |to: NodeId| {
            let could_join = runner.left_ground_at.is_none() && graph.area(to) != graph.area(from);
            let is_marked = graph.cell_under(body).is_none_or(|it| graph.on_cell(it).is_some());
            graph.leads(from, to) && !could_join && is_marked
        };
        let found = graph.find(runner, from, &self.sim.world, self.tuning());
        if runner.has_fallen_out || !found.is_some_and(is_known) {
            self.results.arrivals.push(Arrival { from, maneuver, runner: *runner });
        }
    }
}
