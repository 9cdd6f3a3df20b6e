//! Changing a scene at run time so that it can still be saved and loaded.

use fyrox::{
    core::{pool::Handle, reflect::Reflect, variable::VariableFlags},
    graph::SceneGraph,
    scene::{base::BaseBuilder, graph::Graph, node::Node},
};

/// The tag of every node that Footwork adds to a scene.
const TAG: &str = "footwork";

pub(crate) fn is_helper(node: &Node) -> bool {
    node.tag() == TAG
}

/// Marks a node as one that Footwork has added.
#[cfg(any(feature = "menu", feature = "net"))]
pub(crate) fn mark(node: &mut Node) {
    node.set_tag(TAG.to_owned());
}

pub(crate) fn find_helper(graph: &Graph, parent: Handle<Node>, name: &str) -> Option<Handle<Node>> {
    let is_it = |&child: &Handle<Node>| is_helper(&graph[child]) && graph[child].name() == name;
    graph[parent].children().iter().copied().find(is_it)
}

/// The helper with this name under `parent`. A scene that was saved in play has it already, and
/// otherwise `build` makes it.
pub(crate) fn helper_node(
    graph: &mut Graph,
    parent: Handle<Node>,
    name: &str,
    build: impl FnOnce(BaseBuilder) -> Node,
) -> Handle<Node> {
    find_helper(graph, parent, name).unwrap_or_else(|| {
        let node =
            graph.add_node(build(BaseBuilder::new().with_name(name).with_tag(TAG.to_owned())));
        graph.link_nodes(node, parent);
        node
    })
}

/// Whether an inheritable field overrides its prefab's value, and so is saved with the scene.
pub(crate) fn is_overridden(object: &mut dyn Reflect, field: &str) -> bool {
    let mut is_modified = false;
    change_flags(object, field, |flags| is_modified = flags.contains(VariableFlags::MODIFIED));
    is_modified
}

/// Runs `edit`, which sets an inheritable field, without marking the field as overridden or as due
/// to be sent to the physics engine.
pub(crate) fn edit_quietly<T: Reflect>(object: &mut T, field: &str, edit: impl FnOnce(&mut T)) {
    let mut before = VariableFlags::empty();
    change_flags(object, field, |flags| before = *flags);
    edit(object);
    change_flags(object, field, |flags| *flags = before);
}

/// Has an inheritable field sent to the physics engine again.
pub(crate) fn resync(object: &mut dyn Reflect, field: &str) {
    change_flags(object, field, |flags| flags.insert(VariableFlags::NEED_SYNC));
}

fn change_flags(object: &mut dyn Reflect, field: &str, mut change: impl FnMut(&mut VariableFlags)) {
    object.field_mut(field, &mut |field| {
        field.into_iter().for_each(|field| {
            field.as_inheritable_variable_mut(&mut |variable| {
                if let Some(variable) = variable {
                    let mut flags = variable.flags();
                    change(&mut flags);
                    variable.set_flags(flags);
                }
            })
        })
    });
}
