//! The search itself. Easy moves are tried everywhere before harder ones, so that each place is first
//! reached by the easiest way. Nodes are expanded in parallel, in batches of a fixed size whose
//! results are merged in order, so the map does not depend on the number of threads.

use std::{
    collections::{BTreeMap, HashSet, VecDeque},
    sync::Mutex,
};

use footwork_controller::movement::Button;
use glam::{DVec3, Vec3Swizzles};
use rayon::prelude::*;

use super::{
    Move, Options, Progress,
    graph::{Arrival, Graph, NodeId, Place},
    maneuver::{Gait, Maneuver},
    near_misses::Miss,
    probe::{Limits, Probe, Results, Surroundings},
    runner::{Runner, Simulator},
    targets::Style,
    traps,
};

/// What to try from a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    Walk,
    Crouch,
    RunOff,
    Platforms,
    Modes,
    Jump,
    SprintJump,
    WallRun,
    Abilities,
    Escape,
    Measure,
}

impl Stage {
    /// The move that it tries. The last two come after every move.
    fn tries(self) -> Move {
        match self {
            Self::Walk => Move::Walk,
            Self::Crouch => Move::Crouch,
            Self::RunOff => Move::Sprint,
            Self::Platforms => Move::Platform,
            Self::Modes => Move::Mode,
            Self::Jump => Move::Jump,
            Self::SprintJump => Move::SprintJump,
            Self::WallRun => Move::WallRun,
            Self::Abilities | Self::Escape | Self::Measure => Move::Ability,
        }
    }

    /// Leaps go in small batches, since one that lands saves all the others at the same floor.
    fn batch_size(self) -> usize {
        match self {
            Self::Walk | Self::Crouch | Self::Measure => 1024,
            _ => 64,
        }
    }
}

#[derive(Clone, Copy)]
struct Task {
    node: NodeId,
    surroundings: Surroundings,
}

/// A maneuver that falls out of the world.
pub(super) struct Fall {
    pub from: NodeId,
    pub maneuver: Maneuver,
    pub at: DVec3,
    pub easiest: Move,
}

pub(super) struct Search {
    pub graph: Graph,
    pub limits: Limits,
    pub falls: Vec<Fall>,
    pub misses: Vec<Miss>,
    /// Nodes from which the body left the part of the level that is being searched.
    pub exits: Vec<NodeId>,
    /// One for each thread.
    pub simulators: Vec<Mutex<Simulator>>,
    tasks: BTreeMap<(Move, Stage), VecDeque<Task>>,
    /// Results that needed a harder move than the one being tried. They wait for its turn.
    deferred: BTreeMap<Move, Vec<Arrival>>,
    within: f64,
}

impl Search {
    pub fn new(
        graph: Graph,
        limits: Limits,
        simulator: impl Fn() -> Simulator,
        options: &Options,
    ) -> Self {
        Self {
            graph,
            limits,
            falls: Vec::new(),
            misses: Vec::new(),
            exits: Vec::new(),
            simulators: (0..rayon::current_num_threads()).map(|_| simulator().into()).collect(),
            tasks: BTreeMap::new(),
            deferred: BTreeMap::new(),
            within: options.within.unwrap_or(f64::INFINITY),
        }
    }

    pub fn simulator(&self) -> std::sync::MutexGuard<'_, Simulator> {
        let index = rayon::current_thread_index().unwrap_or(0) % self.simulators.len();
        self.simulators[index].lock().expect("no thread has panicked")
    }

    /// Whether a point is outside the part of the level that was asked for.
    pub fn is_out_of_range(&self, point: DVec3) -> bool {
        point.xz().distance(self.graph.node(0).feet.xz()) > self.within
    }

    pub fn run(&mut self, start: &Runner, progress: &mut dyn FnMut(Progress)) {
        self.add(start, Move::Walk, None);
        let mut has_tried_to_escape = HashSet::new();
        while !self.tasks.is_empty() {
            self.drain(progress);
            self.graph.refresh();
            for node in traps::find(self).into_iter().flatten() {
                if has_tried_to_escape.insert(node) {
                    self.schedule(Stage::Escape, node, Surroundings::default());
                }
            }
        }
    }

    fn drain(&mut self, progress: &mut dyn FnMut(Progress)) {
        let mut refreshed_at = 0;
        loop {
            let next = self.tasks.keys().next().copied();
            let is_due = |easiest: &Move| next.is_none_or(|it| *easiest <= it.0);
            if let Some(due) = self.deferred.first_entry().filter(|it| is_due(it.key())) {
                let (easiest, arrivals) = due.remove_entry();
                arrivals.into_iter().for_each(|arrival| self.arrive(arrival, easiest));
                continue;
            }
            let Some((easiest, stage)) = next else { return };
            if self.graph.nodes.len() > refreshed_at + refreshed_at / 8 {
                self.graph.refresh();
                refreshed_at = self.graph.nodes.len();
            }
            self.run_batch(easiest, stage);
            let (places, cells) = (self.graph.nodes.len(), self.graph.floor.cells.len());
            progress(Progress::Exploring {
                trying: (stage < Stage::Escape).then(|| stage.tries()),
                places,
                cells,
            });
        }
    }

    fn run_batch(&mut self, easiest: Move, stage: Stage) {
        let mut queue = self.tasks.remove(&(easiest, stage)).unwrap_or_default();
        let batch: Vec<_> = queue.drain(..stage.batch_size().min(queue.len())).collect();
        if !queue.is_empty() {
            self.tasks.insert((easiest, stage), queue);
        }
        let results: Vec<_> =
            batch.par_iter().map(|&task| self.expand(stage, task, batch[0].node)).collect();
        for (task, results) in batch.into_iter().zip(results) {
            results.arrivals.into_iter().for_each(|arrival| self.arrive(arrival, easiest));
            self.misses.extend(results.misses);
            if stage == Stage::Walk {
                self.schedule_harder_moves(task.node, results.surroundings);
            }
        }
    }

    fn expand(&self, stage: Stage, task: Task, frontier: NodeId) -> Results {
        let (graph, limits, sim) = (&self.graph, &self.limits, &mut *self.simulator());
        let (from, Surroundings { blocked, obstructed, closed }) = (task.node, task.surroundings);
        let start = graph.node(from).runner();
        sim.pose_platforms(start.body.feet, start.tick);
        let mut probe =
            Probe { graph, limits, sim, from, start, frontier, results: Results::default() };
        let style = |gait, button| Style { gait, button };
        let jump = |gait| style(gait, Some(Button::Jump));
        match (stage, probe.node().place) {
            (_, Place::Wall(..)) => probe.leave_wall(),
            (_, Place::Mode(..)) => probe.move_in_mode(),
            (Stage::Platforms, Place::Platform(on)) => {
                probe.leave_platform(on, style(Gait::Walk, None))
            }
            (Stage::Jump, Place::Platform(on)) => probe.leave_platform(on, jump(Gait::Walk)),
            (_, Place::Platform(on)) => probe.leave_platform(on, jump(Gait::Sprint)),
            (Stage::Walk, _) => probe.walk_around(),
            (Stage::Crouch, _) => probe.crouch_around(obstructed),
            (Stage::RunOff, _) => probe.leap_around(style(Gait::Sprint, None), closed),
            (Stage::Platforms, _) => probe.board_platforms(style(Gait::Walk, None)),
            (Stage::Modes, _) => probe.enter_modes(closed),
            (Stage::Jump, _) => {
                probe.leap_around(jump(Gait::Walk), closed);
                probe.jump_over_rails(blocked);
                probe.board_platforms(jump(Gait::Walk));
            }
            (Stage::SprintJump, _) => {
                probe.leap_around(jump(Gait::Sprint), closed);
                probe.board_platforms(jump(Gait::Sprint));
            }
            (Stage::WallRun, _) => probe.jump_at_walls(),
            (Stage::Abilities, _) => {
                for button in [Button::Dodge, Button::Ability1, Button::Ability2] {
                    probe.leap_around(style(Gait::Sprint, Some(button)), closed);
                }
            }
            (Stage::Escape, _) => {
                probe.try_to_escape();
                probe.wait_to_escape();
            }
            (Stage::Measure, _) => probe.measure_obstacles(obstructed),
        }
        probe.results
    }

    fn arrive(&mut self, arrival: Arrival, trying: Move) {
        let Arrival { from, maneuver, ref runner } = arrival;
        let easiest = self.graph.node(from).easiest.max(runner.hardest);
        if runner.has_fallen_out {
            let at = runner.over_nothing_at.unwrap_or(runner.body.feet);
            return self.falls.push(Fall { from, maneuver, at, easiest: easiest.max(Move::Drop) });
        }
        if easiest > trying {
            return self.deferred.entry(easiest).or_default().push(arrival);
        }
        if self.is_out_of_range(runner.body.feet) {
            return self.exits.push(from);
        }
        let found = {
            let sim = self.simulator();
            self.graph.find(runner, from, &sim.world, sim.tuning())
        };
        let to = found.unwrap_or_else(|| self.add(runner, easiest, Some((from, maneuver))));
        self.graph.connect(&arrival, to);
    }

    fn add(
        &mut self,
        runner: &Runner,
        easiest: Move,
        came_by: Option<(NodeId, Maneuver)>,
    ) -> NodeId {
        let node = self.graph.add(runner, easiest, came_by);
        let stages: &[_] = match runner.place {
            Place::Floor => &[Stage::Walk],
            Place::Platform(_) => &[Stage::Platforms, Stage::Jump, Stage::SprintJump],
            Place::Wall(..) => &[Stage::WallRun],
            Place::Mode(..) => &[Stage::Modes],
        };
        stages.iter().for_each(|&stage| self.schedule(stage, node, Surroundings::default()));
        node
    }

    fn schedule_harder_moves(&mut self, node: NodeId, surroundings: Surroundings) {
        let (feet, sim) = (self.graph.node(node).feet, self.simulator());
        let (is_obstructed, is_closed) =
            (!surroundings.obstructed.is_empty(), !surroundings.closed.is_empty());
        let range = if is_closed { 8.0 } else { 2.0 } * self.graph.floor.grid.cell;
        let is_by_platform = sim.platforms.iter().any(|it| it.is_near(feet, range));
        let is_by_zone = sim.zones_near(feet).next().is_some();
        let stages = [
            (Stage::Crouch, is_obstructed),
            (Stage::RunOff, surroundings.closed != surroundings.blocked),
            (Stage::Platforms, is_by_platform),
            (Stage::Modes, is_by_zone || is_closed && sim.loadout.modes.buttons().next().is_some()),
            (Stage::Jump, is_closed || is_by_platform),
            (Stage::SprintJump, is_closed),
            (Stage::WallRun, is_closed && sim.loadout.wall_run.is_some()),
            (Stage::Abilities, is_closed && sim.loadout.abilities.is_some()),
            (Stage::Measure, is_obstructed),
        ];
        drop(sim);
        for (stage, _) in stages.into_iter().filter(|it| it.1) {
            self.schedule(stage, node, surroundings);
        }
    }

    fn schedule(&mut self, stage: Stage, node: NodeId, surroundings: Surroundings) {
        let easiest = self.graph.node(node).easiest.max(stage.tries());
        self.tasks.entry((easiest, stage)).or_default().push_back(Task { node, surroundings });
    }
}
