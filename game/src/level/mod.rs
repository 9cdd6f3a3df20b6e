//! From a Fyrox scene to the core's level.

mod colliders;
mod reader;
mod terrain;

pub use reader::SceneReader;

use std::path::Path;

use footwork_core::{
    collision::{Solid, World},
    files::FileError,
    glam::Vec3Swizzles,
    level::{self, Level},
    math::yaw_of,
    movement::Placement,
};
use fyrox::{
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};

use crate::{Station, convert::to_core};

/// The solids and stations of a scene that was read from `path`, with `extra` solids added.
pub fn read_level(graph: &Graph, path: &Path, extra: Vec<Solid>) -> Result<Level, FileError> {
    let mut solids = extra;
    let mut stations = Vec::new();
    for node in in_order(graph) {
        let solid = colliders::solid(graph, node).map_err(|cause| {
            FileError::new(path, format_args!("collider `{}`: {cause}", full_name(graph, node)))
        })?;
        solids.extend(solid);
        stations.extend(node.try_get_script().map(|script| station(graph, node, script)));
    }
    Ok(Level::new(World::new(solids), stations))
}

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
fn lineage<'a>(graph: &'a Graph, node: &'a Node) -> impl Iterator<Item = &'a Node> {
    std::iter::successors(Some(node), |node| graph.try_get_node(node.parent()).ok())
}

fn full_name(graph: &Graph, node: &Node) -> String {
    let mut names: Vec<_> = lineage(graph, node).map(|node| node.name()).collect();
    names.pop();
    names.reverse();
    names.join("/")
}

/// Where a node stands, and the way that its +Z faces.
fn placement(node: &Node) -> Placement {
    Placement {
        feet: to_core(node.global_position()),
        yaw: yaw_of(to_core(node.look_vector()).xz()),
    }
}

fn station(graph: &Graph, node: &Node, script: &Station) -> level::Station {
    let route = node.children().iter().map(|&point| to_core(graph[point].global_position()));
    let name = if script.label.is_empty() { node.name() } else { &script.label };
    level::Station::new(name.to_owned(), placement(node), route.collect(), (*script.kind).into())
}
