//! What changed between two maps: of two tunings, or of two versions of a level.

use std::fmt;

use glam::{DVec3, Vec3Swizzles};
use serde::Serialize;

use super::{
    Cover, Finding, Kind, Move, Reach, Section,
    coverage::{nodes_of_cells, pieces},
    findings::MIN_AREA,
    route::Destination,
};

/// Traps or leaks this close together in the two maps are the same one, in metres.
const SAME_PLACE: f64 = 2.0;

#[derive(Clone, Debug, Serialize)]
pub struct Comparison {
    /// These have their routes in the earlier map. All the others have theirs in the later one.
    pub lost: Vec<Finding>,
    pub opened: Vec<Finding>,
    /// Floor that both maps reach, by different moves.
    pub changed: Vec<Finding>,
    pub new_traps: Vec<Finding>,
    pub new_leaks: Vec<Finding>,
}

impl Comparison {
    pub fn between(before: &Reach, after: &Reach) -> Self {
        let lost = |was, now: Option<Move>| now.is_none().then_some(Change::Lost(was));
        let opened = |now, was: Option<Move>| was.is_none().then_some(Change::Opened(now));
        let changed =
            |now, was: Option<Move>| was.filter(|&it| it != now).map(|was| Change::Moved(was, now));
        Self {
            lost: before.differences(after, lost),
            opened: after.differences(before, opened),
            changed: after.differences(before, changed),
            new_traps: only_in(&after.report.traps, &before.report.traps),
            new_leaks: only_in(&after.report.leaks, &before.report.leaks),
        }
    }

    pub fn sections(&self) -> [Section<'_>; 5] {
        let section = |title, file_stem, findings| Section { title, file_stem, findings };
        [
            section("Lost", "lost", &self.lost[..]),
            section("Opened", "opened", &self.opened),
            section("Reached by another move", "changed", &self.changed),
            section("New traps", "new_trap", &self.new_traps),
            section("New leaks", "new_leak", &self.new_leaks),
        ]
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Compared with before")?;
        self.sections().iter().try_for_each(|section| write!(f, "\n\n{section}"))
    }
}

#[derive(Clone, Copy)]
enum Change {
    Lost(Move),
    Opened(Move),
    Moved(Move, Move),
}

fn only_in(findings: &[Finding], others: &[Finding]) -> Vec<Finding> {
    let is_same = |a: &Finding, b: &Finding| {
        let slack = match b.kind {
            Kind::Leak { extent_m, .. } if matches!(a.kind, Kind::Leak { extent_m: it, .. } if (it - extent_m).abs() < SAME_PLACE) => {
                extent_m
            }
            _ => 0.0,
        };
        a.at.distance(b.at) < SAME_PLACE + slack
    };
    findings.iter().filter(|a| !others.iter().any(|b| is_same(a, b))).cloned().collect()
}

impl Reach {
    /// The pieces of this map's reached floor that `change` picks, given the move in each map. Each is
    /// reported where it is first entered.
    fn differences(
        &self,
        other: &Self,
        change: impl Fn(Move, Option<Move>) -> Option<Change>,
    ) -> Vec<Finding> {
        let (graph, floor) = (&self.search.graph, &self.search.graph.floor);
        let (nodes, other_nodes) = (nodes_of_cells(graph), nodes_of_cells(&other.search.graph));
        // Grids of two sizes disagree along every edge, so then a neighbouring column will do.
        let slack =
            if floor.grid.cell == other.report.resolution_m { 0.0 } else { floor.grid.cell };
        let move_in_other = |point: DVec3, own: Move| {
            let (graph, floor) = (&other.search.graph, &other.search.graph.floor);
            let columns = floor.grid.around(point, slack).map(|it| floor.grid.center(it));
            let cells =
                columns.filter_map(|it| floor.cell_near(it, point.y, it.distance(point.xz())));
            let moves = cells.filter_map(|it| Some(graph.node(other_nodes[it]?).easiest));
            moves.min_by_key(|&it| it != own)
        };
        let change_at = |cell: usize| {
            let own = graph.node(nodes[cell]?).easiest;
            change(own, move_in_other(floor.cells[cell].point, own))
        };
        let is_changed: Vec<_> = (0..nodes.len())
            .map(|it| self.covers[it] != Some(Cover::NotReached) && change_at(it).is_some())
            .collect();
        let finding = |piece: &Vec<usize>| {
            let area_m2 =
                Some(piece.iter().map(|&it| floor.area(it)).sum()).filter(|&it| it >= MIN_AREA)?;
            let first =
                piece.iter().copied().min_by_key(|&it| (graph.on_cell(it).is_none(), nodes[it]))?;
            let kind = match change_at(first)? {
                Change::Lost(was) => Kind::Lost { area_m2, was },
                Change::Opened(now) => Kind::Opened { area_m2, now },
                Change::Moved(was, now) => Kind::Changed { area_m2, was, now },
            };
            let node = nodes[first]?;
            Some(Finding { at: graph.node(node).feet, kind, destination: Destination::Node(node) })
        };
        pieces(floor, |it| is_changed[it]).iter().filter_map(finding).collect()
    }
}
