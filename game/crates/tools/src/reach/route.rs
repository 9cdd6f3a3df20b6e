//! The commands that take the body from the spawn to a place on the map.

use footwork_camera::View;
use footwork_controller::{
    clock::TickRate,
    movement::{Body, Command},
};
use glam::{DVec3, Vec3Swizzles};

use super::{
    Finding, Move, Reach,
    graph::{NodeId, Place},
    maneuver::{Action, Gait, Maneuver},
    runner::{Runner, Simulator},
};
use crate::{
    import::LevelReference,
    scenario::{Played, Recording},
};

/// A shortcut joins up to this many walks.
const LONGEST_SHORTCUT: usize = 32;

/// A maneuver that ends this close to where it did in the search has done the same, in metres.
const SAME_PLACE: f64 = 0.3;

/// Where a route ends.
#[derive(Clone, Copy, Debug)]
pub(super) enum Destination {
    Node(NodeId),
    /// After one more maneuver from a node.
    After(NodeId, Maneuver),
    /// At the node that is nearest to a point.
    NearestTo(DVec3),
}

/// A run from the spawn.
pub struct Route {
    /// The hardest move in it.
    pub hardest: Move,
    pub end: Body,
    pub(crate) recording: Recording,
}

impl Route {
    pub fn seconds(&self) -> f64 {
        self.recording.seconds()
    }

    /// The text of a scenario that replays it, and expects to end exactly where it did.
    pub fn to_scenario(&self, title: &str, level: &LevelReference) -> String {
        self.recording.to_scenario(title, level)
    }
}

/// One maneuver of a route, and where it ended in the search.
#[derive(Clone, Copy)]
struct Leg {
    maneuver: Maneuver,
    end: DVec3,
    is_walk: bool,
}

impl Reach {
    /// The route that shows a finding. For floor that was not reached, it comes as close as it can.
    pub fn route_to_finding(&self, finding: &Finding) -> Route {
        self.route(finding.destination)
    }

    /// A route to where the body stands with `point` inside its capsule, or just under its feet.
    pub fn route_to(&self, point: DVec3) -> Option<Route> {
        self.destination_at(point).map(|it| self.route(it.0))
    }

    /// A route to the reached position that is nearest to `point`.
    pub(crate) fn route_towards(&self, point: DVec3) -> Route {
        self.route(Destination::NearestTo(point))
    }

    /// The easiest move that gets the body to `point`, as [`Self::route_to`] does.
    pub fn easiest_move_to(&self, point: DVec3) -> Option<Move> {
        self.destination_at(point).map(|it| it.1)
    }

    /// The reached position that is nearest to `point`.
    pub fn nearest_to(&self, point: DVec3) -> DVec3 {
        self.search.graph.node(self.nearest_node(point)).feet
    }

    fn nearest_node(&self, point: DVec3) -> NodeId {
        let nodes = self.search.graph.nodes.iter().zip(0..).filter(|it| it.0.place == Place::Floor);
        let distances = nodes.map(|(node, id)| (node.feet.distance_squared(point), id));
        distances.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(0, |it| it.1)
    }

    fn destination_at(&self, point: DVec3) -> Option<(Destination, Move)> {
        let (graph, sim) = (&self.search.graph, &mut *self.search.simulator());
        let tuning = sim.tuning().clone();
        let columns = graph.floor.grid.around(point, 2.0 * graph.floor.grid.cell);
        let mut best = None::<((bool, Move, f64), Destination)>;
        for from in columns.flat_map(|it| graph.in_column(it)) {
            for gait in [Gait::Walk, Gait::Crouch] {
                let (node, maneuver) =
                    (graph.node(from), Action::Walk { to: point.xz(), gait }.into());
                let mut runner = node.runner();
                runner.perform(sim, maneuver);
                let (offset, height) =
                    (point - runner.body.feet, runner.body.stance.height(&tuning));
                let distance = offset.xz().length();
                let is_there = runner.body.is_grounded()
                    && distance <= tuning.capsule_radius + 0.01
                    && (-tuning.capsule_radius..=height).contains(&offset.y);
                // Standing on the spot comes before touching it from the floor below.
                let is_beside = distance > 0.1 || offset.y.abs() > tuning.capsule_radius;
                let rank = (is_beside, node.easiest.max(runner.hardest), distance);
                if is_there && best.is_none_or(|it| rank < it.0) {
                    best = Some((rank, Destination::After(from, maneuver)));
                }
            }
        }
        best.map(|(rank, destination)| (destination, rank.1))
    }

    pub(super) fn route(&self, destination: Destination) -> Route {
        let sim = &mut *self.search.simulator();
        let legs = self.legs(destination, sim);
        // The search stops in every column. Shortcuts change the state that later legs start from,
        // so where one of those then fails, everything up to it is played exactly as it was found.
        let mut exact = 0;
        let (end, commands) = loop {
            match self.play(&legs, exact, sim) {
                Ok(played) => break played,
                Err(failed) => exact = failed + 1,
            }
        };
        let played =
            commands.into_iter().map(|command| Played { command, view: View::ThirdPerson });
        let recording = Recording {
            device: Default::default(),
            loadout: sim.loadout.clone(),
            rate: TickRate::default(),
            ticks_before: 0,
            start: self.start,
            played: played.collect(),
            cuts: Vec::new(),
            moves: Vec::new(),
            end: Some(end.body),
        };
        Route { hardest: end.hardest, end: end.body, recording }
    }

    fn legs(&self, destination: Destination, sim: &mut Simulator) -> Vec<Leg> {
        let (graph, mut legs) = (&self.search.graph, Vec::new());
        let mut node = match destination {
            Destination::Node(node) => node,
            Destination::NearestTo(point) => self.nearest_node(point),
            Destination::After(node, maneuver) => {
                let mut runner = graph.node(node).runner();
                runner.perform(sim, maneuver);
                legs.push(Leg { maneuver, end: runner.body.feet, is_walk: false });
                node
            }
        };
        while let Some((from, maneuver)) = graph.node(node).came_by {
            let is_walk = graph.area(from) == graph.area(node)
                && matches!(maneuver.action, Action::Walk { .. } | Action::Push { .. });
            legs.push(Leg { maneuver, end: graph.node(node).feet, is_walk });
            node = from;
        }
        legs.reverse();
        legs
    }

    /// Plays the legs, with shortcuts after the first `exact`. Fails with the leg that goes astray.
    fn play(
        &self,
        legs: &[Leg],
        exact: usize,
        sim: &mut Simulator,
    ) -> Result<(Runner, Vec<Command>), usize> {
        let (mut runner, mut commands, mut index) = (Runner::new(self.start, 0), Vec::new(), 0);
        let mut record = |runner: &mut Runner, sim: &mut Simulator, maneuver: Option<Maneuver>| {
            sim.commands = Some(Vec::new());
            // Each maneuver of the search began with a fresh runner.
            let mut fresh = Runner::new(runner.body, runner.tick);
            match maneuver {
                Some(maneuver) => fresh.perform(sim, maneuver),
                None => fresh.settle(sim),
            }
            *runner = Runner { hardest: runner.hardest.max(fresh.hardest), ..fresh };
            commands.extend(sim.commands.take().unwrap_or_default());
        };
        record(&mut runner, sim, None);
        runner.hardest = Move::Walk;
        while index < legs.len() {
            let shortcut =
                (index >= exact).then(|| shortcut(&runner, &legs[index..], sim)).flatten();
            let (count, maneuver) = shortcut.unwrap_or((1, legs[index].maneuver));
            record(&mut runner, sim, Some(maneuver));
            index += count;
            if index > exact && runner.body.feet.distance(legs[index - 1].end) > SAME_PLACE {
                return Err(index - 1);
            }
        }
        Ok((runner, commands))
    }
}

/// One straight walk that does the work of the first few legs, and how many those are.
fn shortcut(runner: &Runner, legs: &[Leg], sim: &mut Simulator) -> Option<(usize, Maneuver)> {
    let walks = legs.iter().take(LONGEST_SHORTCUT).take_while(|it| it.is_walk).count();
    let counts = std::iter::successors(Some(walks), |it| Some(it * 2 / 3));
    counts.take_while(|&it| it > 1).find_map(|count| {
        let end = legs[count - 1].end;
        let maneuver = Action::Walk { to: end.xz(), gait: Gait::Walk }.into();
        let mut walker = Runner::new(runner.body, runner.tick);
        walker.perform(sim, maneuver);
        (walker.hardest <= Move::Crouch && walker.body.feet.distance(end) < 0.1)
            .then_some((count, maneuver))
    })
}
