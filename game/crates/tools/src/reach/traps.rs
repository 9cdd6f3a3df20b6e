//! Places that can be entered and not left.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    graph::{NodeId, Place},
    search::Search,
};

/// The nodes of each trap, in the order that they were reached.
///
/// A trap is a region with no way on. The spawn's region is none. Nor is one with three quarters of all
/// the places, since that is the level itself. One with a fall out of the world is left by respawning.
pub(super) fn find(search: &Search) -> Vec<Vec<NodeId>> {
    let (graph, regions) = (&search.graph, search.graph.regions());
    let region = |node: NodeId| regions.get(&graph.area(node)).copied().unwrap_or(0);
    let onwards =
        graph.links.iter().filter(|it| region(it.from) != region(it.to)).map(|it| it.from);
    let ways_out =
        onwards.chain(search.falls.iter().map(|it| it.from)).chain(search.exits.iter().copied());
    let mut is_free: BTreeSet<_> = ways_out.chain([0]).map(region).collect();

    let on_the_floor =
        || (0..graph.nodes.len() as NodeId).filter(|&it| graph.node(it).place == Place::Floor);
    let mut sizes = BTreeMap::<NodeId, usize>::new();
    on_the_floor().for_each(|node| *sizes.entry(region(node)).or_default() += 1);
    let all: usize = sizes.values().sum();
    is_free.extend(sizes.iter().filter(|it| 4 * it.1 > 3 * all).map(|it| *it.0));

    // A pool with no way out has no floor that is stood on.
    let can_stay = |&it: &NodeId| matches!(graph.node(it).place, Place::Floor | Place::Mode(..));
    let mut traps = BTreeMap::<NodeId, Vec<NodeId>>::new();
    for node in (0..graph.nodes.len() as NodeId)
        .filter(can_stay)
        .filter(|&it| !is_free.contains(&region(it)))
    {
        traps.entry(region(node)).or_default().push(node);
    }
    traps.into_values().collect()
}
