//! From a Fyrox scene to the core's level, and keeping the two in step.

mod colliders;
mod handling;
mod live;
mod physics;
mod platforms;
mod reader;
mod terrain;

pub use live::LiveLevel;
pub use reader::SceneReader;

use footwork_core::{camera::Volume, glam::Vec3Swizzles, level, math::yaw_of, movement::Placement};
use fyrox::{
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};

use crate::{CameraVolume, Sign, Station, convert::to_core};

/// The enabled nodes, in the order of the editor's tree.
fn in_order(graph: &Graph) -> impl Iterator<Item = &Node> {
    let mut stack = vec![graph.get_root()];
    std::iter::from_fn(move || {
        let node = &graph[stack.pop()?];
        stack.extend(node.children().iter().rev().filter(|&&child| graph[child].is_enabled()));
        Some(node)
    })
}

/// A node, its parent, and so on up to the root.
pub(crate) fn lineage<'a>(graph: &'a Graph, node: &'a Node) -> impl Iterator<Item = &'a Node> {
    std::iter::successors(Some(node), |node| graph.try_get_node(node.parent()).ok())
}

fn full_name(graph: &Graph, node: &Node) -> String {
    let mut names: Vec<_> = lineage(graph, node).map(|node| node.name()).collect();
    names.pop();
    names.reverse();
    names.join("/")
}

fn volumes(graph: &Graph) -> impl Iterator<Item = Volume> {
    in_order(graph)
        .filter_map(|node| Some(node.try_get_script::<CameraVolume>()?.in_world(graph, node)))
}

/// In the order of the level's list.
pub(crate) fn station_nodes(graph: &Graph) -> impl Iterator<Item = &Node> {
    in_order(graph).filter(|node| node.has_script::<Station>())
}

fn stations(graph: &Graph) -> Vec<level::Station> {
    let station = |node: &Node| {
        let script = node.try_get_script::<Station>()?;
        let points = node
            .children()
            .iter()
            .map(|&point| &graph[point])
            .filter(|it| it.cast::<Sign>().is_none());
        let route = points.map(|point| to_core(point.global_position()));
        let name = if script.label.is_empty() { node.name() } else { &script.label };
        let placement = Placement {
            feet: to_core(node.global_position()),
            yaw: yaw_of(to_core(node.look_vector()).xz()),
        };
        Some(level::Station::new(
            name.to_owned(),
            placement,
            route.collect(),
            (*script.kind).into(),
        ))
    };
    station_nodes(graph).filter_map(station).collect()
}
