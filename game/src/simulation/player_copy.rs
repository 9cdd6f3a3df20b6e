//! Characters for the other players, in split screen and online. Each is a copy of the first player's.

use std::any::TypeId;

use footwork_animation::Visible;
use footwork_controller::{glam::DAffine3, math::rotation, movement::Placement};
use fyrox::{
    asset::untyped::UntypedResource,
    core::pool::Handle,
    graph::{NodeHandleMap, SceneGraph},
    scene::{graph::Graph, node::Node},
};

use super::{SceneCharacter, Simulation};
use crate::{
    Animation, CameraMode, Character, Controller, Movement, convert::set_world_pose, helper_nodes,
};

impl Simulation {
    /// Adds a copy of the player's node, with its scripts, and without its listener. It is controlled by
    /// the local player with the index `local_player`, or else by nobody.
    pub(crate) fn copy_player(
        &mut self,
        graph: &mut Graph,
        name: &str,
        at: Placement,
        local_player: Option<usize>,
    ) -> Option<Handle<Node>> {
        let player = self.player_mut()?;
        // Its model must be copied whole, and not as its own camera sees it.
        if let Some(Ok(Some(model))) = player.animator.as_mut().map(|it| &mut it.model) {
            model.show(graph, Visible::Whole, 1.0, None);
        }
        let (original, copy) = (player.node, copy_tree(graph, player.node)?);
        let camera = |graph: &Graph, node: Handle<Node>| {
            Some(*graph[node].try_get_script::<CameraMode>()?.camera)
        };
        // The player's camera need not be below its node.
        let shared = camera(graph, copy)
            .filter(|&it| Some(it) == camera(graph, original) && graph.is_valid_handle(it));
        if let Some(own) = shared.and_then(|it| copy_tree(graph, it.to_base())) {
            graph.link_nodes(own, copy);
            *graph[copy].try_get_script_mut::<CameraMode>()?.camera = own.to_variant();
        }
        let node = &mut graph[copy];
        node.set_name(name);
        helper_nodes::mark(node);
        let script = node.try_get_script_mut::<Character>()?;
        (*script.controller, script.local_player) = (Controller::Script, local_player);
        if let Some(it) = node.try_get_script_mut::<Animation>() {
            (it.is_released, it.has_downed, it.ragdoll, it.commands, it.clips) = Default::default();
        }
        let script = node.try_get_script_mut::<Movement>()?;
        (script.state.0, script.outbox) = Default::default();
        set_world_pose(
            graph,
            copy,
            DAffine3::from_mat3_translation(rotation(at.yaw, 0.0, 0.0), at.feet),
        );
        graph.update_hierarchical_data_for_descendants(copy);
        self.follow_scene(graph);
        Some(copy)
    }

    pub(crate) fn characters_mut(&mut self) -> impl Iterator<Item = &mut SceneCharacter> {
        self.characters.iter_mut()
    }
}

/// Fyrox's own `copy_node_inplace` copies each descendant twice.
fn copy_tree(graph: &mut Graph, root: Handle<Node>) -> Option<Handle<Node>> {
    let mut nodes = Vec::new();
    graph.copy_node(
        root,
        &mut Graph::new(),
        false,
        &mut |_, node| !node.is_listener(),
        &mut |original, unlinked| nodes.push((original, unlinked.clone_box())),
        &mut |_, _, _| {},
    );
    let (mut map, mut copies) = (NodeHandleMap::default(), Vec::new());
    for (original, node) in nodes {
        let (copy, mut parent) = (graph.add_node(node), graph[original].parent());
        map.insert(original, copy);
        map.try_map(&mut parent);
        graph.link_nodes(copy, parent);
        copies.push(copy);
    }
    for &copy in &copies {
        map.remap_handles(&mut graph[copy], &[TypeId::of::<UntypedResource>()]);
    }
    copies.first().copied()
}
