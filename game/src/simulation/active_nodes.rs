//! The few nodes of a scene that have a script or play animations. Looking through all of a large
//! scene takes as long as running its characters does.

use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{animation::AnimationPlayer, graph::Graph, node::Node},
};

use crate::Character;

#[derive(Default)]
pub(super) struct ActiveNodes {
    handles: Vec<Handle<Node>>,
    /// Those of them that had the `Character` script.
    characters: Vec<Handle<Node>>,
    /// How many nodes the scene had when they were listed.
    node_count: u32,
}

impl ActiveNodes {
    pub fn list(&mut self, graph: &Graph) {
        let is_active =
            |node: &&Node| node.has_scripts_assigned() || node.cast::<AnimationPlayer>().is_some();
        self.handles.clear();
        self.handles.extend(graph.linear_iter().filter(is_active).map(|node| node.handle()));
        self.characters.clear();
        self.characters
            .extend(self.handles.iter().filter(|&&it| graph[it].has_script::<Character>()));
        self.node_count = graph.node_count();
    }

    /// Whether nodes have been added or removed since they were listed.
    pub fn is_stale(&self, graph: &Graph) -> bool {
        self.node_count != graph.node_count()
            || self.handles.iter().any(|&handle| !graph.is_valid_handle(handle))
    }

    pub fn characters(&self) -> impl Iterator<Item = Handle<Node>> {
        self.characters.iter().copied()
    }

    pub fn iter<'a>(&'a self, graph: &'a Graph) -> impl Iterator<Item = &'a Node> {
        self.handles.iter().filter_map(|&handle| graph.try_get_node(handle).ok())
    }
}
