//! The capsule that stands for a character in Fyrox's physics.

use footwork_controller::movement::{Body, Tuning};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    scene::{
        collider::{Collider, ColliderBuilder, ColliderShape},
        graph::Graph,
        node::Node,
        rigidbody::{RigidBodyBuilder, RigidBodyType},
    },
};

use crate::helper_nodes::helper_node;

/// Finds or makes a rigid body called `name` under `parent`, and returns its collider. Physics never
/// moves the body, whatever its type.
pub(crate) fn capsule_node(
    graph: &mut Graph,
    parent: Handle<Node>,
    name: &str,
    body_type: RigidBodyType,
) -> Handle<Collider> {
    let holder = helper_node(graph, parent, name, |base| {
        RigidBodyBuilder::new(base)
            .with_body_type(body_type)
            .with_translation_locked(true)
            .with_locked_rotations(true)
            .with_gravity_scale(0.0)
            .with_can_sleep(false)
            .build_node()
    });
    let build = |base| ColliderBuilder::new(base).with_friction(0.0).build_node();
    helper_node(graph, holder, "Capsule", build).to_variant()
}

/// Makes a collider a capsule that is `width` times as wide as the character.
pub(crate) fn fit_capsule(collider: &mut Collider, (body, tuning): (&Body, &Tuning), width: f64) {
    let radius = (tuning.capsule_radius * width) as f32;
    let top = body.stance.height(tuning) as f32 - radius;
    let shape = ColliderShape::capsule(Vector3::y() * radius, Vector3::y() * top, radius);
    if *collider.shape() != shape {
        collider.set_shape(shape);
    }
}
