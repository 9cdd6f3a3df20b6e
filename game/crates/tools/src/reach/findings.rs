//! Turns a finished search into a short list of places that a designer should look at.

use std::collections::{BTreeMap, HashMap, HashSet};

use footwork_controller::math::level;
use footwork_player::floor::DisjointSets;
use glam::{DVec3, IVec3, Vec3Swizzles};
use serde::Serialize;

use super::{
    Move,
    coverage::{self, Cover, most_central},
    graph::{MODE_BOX, NodeId, Place},
    near_misses::Miss,
    report::{centimetres, millimetres, point},
    route::Destination,
    search::{Fall, Search},
};
use crate::metrics::Metric;

/// Falls or misses this close together are one place, in metres.
const ONE_PLACE: f64 = 1.5;

/// Smaller pieces of floor are not listed, in square metres.
pub(super) const MIN_AREA: f64 = 1.0;

/// What stops the body at a near miss.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Obstacle {
    Step,
    Door,
    Ceiling,
    /// A ceiling that stops a crouched body.
    Crawlspace,
    Gap,
    Ledge,
}

/// One place that a designer should look at.
#[derive(Clone, Debug, Serialize)]
pub struct Finding {
    #[serde(serialize_with = "point")]
    pub at: DVec3,
    #[serde(flatten)]
    pub kind: Kind,
    #[serde(skip)]
    pub(super) destination: Destination,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Kind {
    Trap {
        #[serde(serialize_with = "centimetres")]
        area_m2: f64,
        entered_by: Move,
    },
    Leak {
        /// The diagonal of the box round all the points where the body falls out.
        #[serde(serialize_with = "centimetres")]
        extent_m: f64,
        entered_by: Move,
    },
    OneWayDrop {
        #[serde(serialize_with = "centimetres")]
        height_m: f64,
    },
    NearMiss {
        obstacle: Obstacle,
        #[serde(serialize_with = "millimetres")]
        short_by_m: f64,
        /// The step's or ceiling's height, or the door's width. A jump has no one size.
        size_m: Option<f64>,
    },
    NotReached {
        #[serde(serialize_with = "centimetres")]
        area_m2: f64,
    },
    Lost {
        #[serde(serialize_with = "centimetres")]
        area_m2: f64,
        was: Move,
    },
    Opened {
        #[serde(serialize_with = "centimetres")]
        area_m2: f64,
        now: Move,
    },
    Changed {
        #[serde(serialize_with = "centimetres")]
        area_m2: f64,
        was: Move,
        now: Move,
    },
}

/// Groups items that are linked by steps of [`ONE_PLACE`] or so, where `can_join` allows.
fn places<T>(
    items: &[T],
    position: impl Fn(&T) -> DVec3,
    can_join: impl Fn(&T, &T) -> bool,
) -> Vec<Vec<&T>> {
    let (mut sets, mut boxes) = (DisjointSets::new(items.len()), HashMap::<IVec3, u32>::new());
    for (item, index) in items.iter().zip(0..) {
        let own = (position(item) / (ONE_PLACE / 2.0)).floor().as_ivec3();
        let around = (0..125).map(|it| own + IVec3::new(it % 5, it / 5 % 5, it / 25) - 2);
        if let Some(&first) = boxes.get(&own) {
            sets.join(index, first);
        } else {
            around
                .filter_map(|it| boxes.get(&it))
                .filter(|&&other| can_join(item, &items[other as usize]))
                .for_each(|&other| sets.join(index, other));
            boxes.insert(own, index);
        }
    }
    let mut groups = BTreeMap::<u32, Vec<&T>>::new();
    items
        .iter()
        .zip(0..)
        .for_each(|(item, index)| groups.entry(sets.find(index)).or_default().push(item));
    groups.into_values().collect()
}

/// `nodes` has the node that covers each floor cell.
pub(super) fn traps(
    search: &Search,
    traps: &[Vec<NodeId>],
    nodes: &[Option<NodeId>],
) -> Vec<Finding> {
    let graph = &search.graph;
    let mut areas: HashMap<NodeId, f64> = traps.iter().flatten().map(|&it| (it, 0.0)).collect();
    for (cell, node) in nodes.iter().enumerate() {
        if let Some(area) = node.and_then(|it| areas.get_mut(&it)) {
            *area += graph.floor.area(cell);
        }
    }
    let finding = |trap: &Vec<NodeId>| {
        let middle = most_central(trap, |it| graph.node(it).feet);
        let column = |&it: &NodeId| match graph.node(it).place {
            Place::Mode(.., cube) => Some(cube.with_y(0)),
            _ => None,
        };
        let in_modes = trap.iter().filter_map(column).collect::<HashSet<_>>().len() as f64;
        let area_m2 =
            trap.iter().map(|it| areas[it]).sum::<f64>().max(in_modes * MODE_BOX * MODE_BOX);
        let entered_by = graph.node(trap[0]).easiest;
        let destination = Destination::Node(middle);
        Finding {
            at: graph.node(middle).feet,
            kind: Kind::Trap { area_m2, entered_by },
            destination,
        }
    };
    traps.iter().map(finding).collect()
}

pub(super) fn leaks(search: &Search) -> Vec<Finding> {
    let sim = search.simulator();
    // Two holes with floor between them are two leaks.
    let is_one_hole = |a: &Fall, b: &Fall| {
        let middle = a.at.midpoint(b.at).with_y(a.at.y.min(b.at.y));
        // One of the other two points is outside a corner that the two lie either side of.
        let aside = level((b.at - a.at).xz().perp()) / 2.0;
        [middle, middle + aside, middle - aside].into_iter().any(|it| !sim.has_floor_below(it))
    };
    let leaks =
        places(&search.falls, |it| it.at.with_y(0.0), is_one_hole).into_iter().map(|mut falls| {
            let [low, high] = [DVec3::min, DVec3::max]
                .map(|pick| falls.iter().map(|it| it.at).fold(falls[0].at, pick));
            let entered_by = falls.iter().map(|it| it.easiest).min().unwrap_or(Move::Drop);
            falls.retain(|it| it.easiest == entered_by);
            let fall = most_central(&falls, |it| it.at);
            let kind = Kind::Leak { extent_m: (high - low).xz().length(), entered_by };
            Finding { at: fall.at, kind, destination: Destination::After(fall.from, fall.maneuver) }
        });
    leaks.collect()
}

/// One for each pair of regions that a drop leads between, with no way back.
pub(super) fn one_way_drops(search: &Search) -> Vec<Finding> {
    let (graph, regions) = (&search.graph, search.graph.regions());
    let mut drops = BTreeMap::new();
    for link in graph.links.iter().filter(|it| it.hardest == Move::Drop) {
        let [from, to] = [link.from, link.to].map(|it| regions.get(&graph.area(it)));
        let Some(at) = link.left_ground_at.filter(|_| from != to) else { continue };
        let kind = Kind::OneWayDrop {
            height_m: graph.node(link.from).feet.y - graph.node(link.to).feet.y,
        };
        let destination = Destination::After(link.from, link.maneuver);
        drops.entry((from, to)).or_insert(Finding { at, kind, destination });
    }
    drops.into_values().collect()
}

pub(super) fn near_misses(search: &Search) -> Vec<Finding> {
    let (graph, mut by_obstacle) = (&search.graph, BTreeMap::<Obstacle, Vec<&Miss>>::new());
    for miss in &search.misses {
        let beyond =
            miss.beyond.and_then(|it| graph.on_cell(graph.floor.cell_near(it.xz(), it.y, 0.0)?));
        if !beyond.is_some_and(|it| graph.leads(miss.from, it)) {
            by_obstacle.entry(miss.obstacle).or_default().push(miss);
        }
    }
    let finding = |mut misses: Vec<&&Miss>| {
        let short_by_m = misses.iter().map(|it| it.short_by).fold(f64::INFINITY, f64::min);
        misses.retain(|it| it.short_by < short_by_m + 0.003);
        let Miss { obstacle, at, from, maneuver, .. } = **most_central(&misses, |it| it.at);
        let size = |metric, sign: f64| Some(search.limits.metrics.get(metric)? + sign * short_by_m);
        let size_m = match obstacle {
            Obstacle::Step => size(Metric::MaxStep, 1.0),
            Obstacle::Door => size(Metric::MinDoor, -1.0),
            Obstacle::Ceiling => size(Metric::MinCeiling, -1.0),
            Obstacle::Crawlspace => size(Metric::MinCeilingCrouched, -1.0),
            Obstacle::Gap | Obstacle::Ledge => None,
        };
        let kind = Kind::NearMiss {
            obstacle,
            short_by_m,
            size_m: size_m.map(|it| (it * 1e3).round() / 1e3),
        };
        Finding { at, kind, destination: Destination::After(from, maneuver) }
    };
    by_obstacle
        .values()
        .flat_map(|misses| places(misses, |it| it.at, |_, _| true))
        .map(finding)
        .collect()
}

/// The pieces of floor that were not reached, largest first.
pub(super) fn not_reached(search: &Search, covers: &[Option<Cover>]) -> Vec<Finding> {
    let floor = &search.graph.floor;
    let pieces = coverage::pieces(floor, |it| covers[it] == Some(Cover::NotReached));
    let area = |piece: &[usize]| piece.iter().map(|&it| floor.area(it)).sum::<f64>();
    let mut pieces: Vec<_> =
        pieces.iter().map(|it| (area(it), it)).filter(|it| it.0 >= MIN_AREA).collect();
    pieces.sort_by(|a, b| b.0.total_cmp(&a.0));
    let finding = |(area_m2, piece): (f64, &Vec<usize>)| {
        let at = floor.cells[most_central(piece, |it| floor.cells[it].point)].point;
        Finding { at, kind: Kind::NotReached { area_m2 }, destination: Destination::NearestTo(at) }
    };
    pieces.into_iter().map(finding).collect()
}
