//! Completes what Footwork's scripts inherit from a prefab.
//!
//! When Fyrox loads a scene, a node's scripts inherit from its prefab only if the two have the same
//! number of scripts. So a game that adds its own script to an instance of the player would find the
//! player's tuning, camera and model empty.

use std::any::TypeId;

use fyrox::{
    asset::untyped::UntypedResource,
    core::{
        log::Log,
        pool::Handle,
        variable::{InheritableVariable, try_inherit_properties},
    },
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
    script::Script,
};

use super::{Animation, CameraMode, is_ours};

/// Does it for every node of a scene. It changes nothing that is saved.
pub fn inherit_scripts(graph: &mut Graph) {
    let scripted = graph.pair_iter().filter(|(_, node)| node.scripts().any(is_ours));
    for node in scripted.map(|(handle, _)| handle).collect::<Vec<_>>() {
        inherit_scripts_of(graph, node);
    }
}

pub(crate) fn inherit_scripts_of(graph: &mut Graph, node: Handle<Node>) {
    let mut completed = completed_scripts(graph, &graph[node]).into_iter();
    for script in graph[node].scripts_mut().filter(|script| is_ours(script)) {
        completed.next().into_iter().for_each(|it| inherit(script, &it));
    }
}

fn inherit(script: &mut Script, parent: &Script) {
    Log::verify(try_inherit_properties(
        &mut **script,
        &**parent,
        &[TypeId::of::<UntypedResource>()],
    ));
}

/// Copies of a node's Footwork scripts, with all that they inherit through any number of prefabs.
fn completed_scripts(graph: &Graph, node: &Node) -> Vec<Script> {
    let mut scripts: Vec<_> = node.scripts().filter(|it| is_ours(it)).cloned().collect();
    let Some(prefab) = node.resource() else { return scripts };
    let parents = prefab.state().data().and_then(|model| {
        let graph = &model.get_scene().graph;
        Some(completed_scripts(graph, graph.try_get_node(node.original_handle_in_resource()).ok()?))
    });
    let in_instance = |original: Handle<Node>| {
        let is_it = |it: &Node| {
            it.original_handle_in_resource() == original && it.resource().as_ref() == Some(&prefab)
        };
        graph
            .traverse_iter(node.handle())
            .find(|(_, it)| is_it(it))
            .map(|(handle, _)| handle)
            .unwrap_or_default()
    };
    for mut parent in parents.into_iter().flatten() {
        // A prefab's handles are to its own nodes.
        if let Some(script) = parent.cast_mut::<CameraMode>() {
            script.camera = InheritableVariable::new_modified(
                in_instance(script.camera.to_base()).to_variant(),
            );
        }
        if let Some(script) = parent.cast_mut::<Animation>() {
            script.model = InheritableVariable::new_modified(in_instance(*script.model));
        }
        scripts.iter_mut().filter(|it| it.id() == parent.id()).for_each(|it| inherit(it, &parent));
    }
    scripts
}
