//! The collider that a Solid Model script stands for.

use fyrox::{
    core::pool::Handle,
    scene::{
        collider::{ColliderBuilder, ColliderShape, GeometrySource},
        graph::Graph,
        node::Node,
        rigidbody::{RigidBodyBuilder, RigidBodyType},
    },
};

use crate::{
    Character, SolidModel,
    helper_nodes::{helper_node, is_helper},
};

/// The shape of a node that has the script. Characters and other solid models under it are left out.
pub(super) fn shape(graph: &Graph, node: &Node) -> Option<ColliderShape> {
    node.try_get_script::<SolidModel>()?;
    let is_part = |it: &&Node| {
        it.is_enabled()
            && !is_helper(it)
            && !it.has_script::<Character>()
            && !it.has_script::<SolidModel>()
    };
    let (mut stack, mut sources) = (vec![node], Vec::new());
    while let Some(node) = stack.pop() {
        sources.extend(node.is_mesh().then(|| GeometrySource(node.handle())));
        stack.extend(node.children().iter().map(|&it| &graph[it]).filter(is_part));
    }
    (!sources.is_empty()).then(|| ColliderShape::trimesh(sources))
}

/// Gives a solid model a static body in Fyrox's physics too, for dynamic bodies and ray casts.
pub(super) fn add_to_physics(graph: &mut Graph, model: Handle<Node>) {
    let Some(shape) = shape(graph, &graph[model]) else { return };
    let body = helper_node(graph, model, "Solid model", |base| {
        RigidBodyBuilder::new(base).with_body_type(RigidBodyType::Static).build_node()
    });
    helper_node(graph, body, "Collider", |base| {
        ColliderBuilder::new(base).with_shape(shape).build_node()
    });
}
