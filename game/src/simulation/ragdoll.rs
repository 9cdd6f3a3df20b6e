//! Builds one of Fyrox's own ragdolls for a character's model.

use std::ops::Range;

use footwork_animation::{Bone, JointLimits, RagdollLimb};
use footwork_controller::glam::{DAffine3, DVec3};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{
        base::BaseBuilder,
        collider::{ColliderBuilder, ColliderShape},
        graph::Graph,
        joint::{BallJoint, JointBuilder, JointParams, RevoluteJoint},
        node::Node,
        ragdoll::{Limb, RagdollBuilder},
        rigidbody::{RigidBody, RigidBodyBuilder},
        transform::TransformBuilder,
    },
};

use crate::convert::{to_engine, to_engine_rotation};

/// Without these, limbs would roll and twitch for a long time.
const ANGULAR_DAMPING: f32 = 2.5;
const FRICTION: f32 = 0.9;

fn placed(name: String, transform: DAffine3) -> BaseBuilder {
    let (_, rotation, position) = transform.to_scale_rotation_translation();
    let transform = TransformBuilder::new().with_local_position(to_engine(position));
    BaseBuilder::new()
        .with_name(name)
        .with_local_transform(transform.with_local_rotation(to_engine_rotation(rotation)).build())
}

/// Adds an active ragdoll to the scene's root. `velocity` gives each limb's.
pub(super) fn build(
    graph: &mut Graph,
    limbs: &[RagdollLimb],
    node_of: impl Fn(Bone) -> Handle<Node>,
    velocity: impl Fn(&RagdollLimb) -> DVec3,
) -> Handle<Node> {
    let body = |limb: &RagdollLimb| {
        let ([from, to], radius) = (limb.ends.map(to_engine), limb.radius as f32);
        let volume = std::f32::consts::PI
            * radius
            * radius
            * (from.metric_distance(&to) + radius * 4.0 / 3.0);
        let collider = ColliderBuilder::new(BaseBuilder::new())
            .with_shape(ColliderShape::capsule(from, to, radius))
            .with_density(Some(limb.mass as f32 / volume))
            .with_friction(FRICTION)
            .build(graph);
        RigidBodyBuilder::new(
            placed(format!("{:?} Body", limb.bone), limb.transform).with_child(collider),
        )
        .with_mass(0.0)
        .with_lin_vel(to_engine(velocity(limb)))
        .with_ang_damping(ANGULAR_DAMPING)
        .with_ccd_enabled(true)
        .build(graph)
    };
    let bodies: Vec<_> = limbs.iter().map(body).collect();
    let mut base = BaseBuilder::new().with_name("Ragdoll");
    for (limb, &body) in limbs.iter().zip(&bodies) {
        base = base.with_child(body);
        let Some(joint) = &limb.joint else { continue };
        let transform =
            DAffine3::from_rotation_translation(joint.rotation, limb.transform.translation);
        let joint = JointBuilder::new(placed(format!("{:?} Joint", limb.bone), transform))
            .with_params(parameters(&joint.limits))
            .with_body1(bodies[joint.parent])
            .with_body2(body)
            .with_contacts_enabled(false)
            .with_auto_rebinding_enabled(false);
        base = base.with_child(joint.build(graph));
    }
    let ragdoll =
        RagdollBuilder::new(base).with_root_limb(tree(0, limbs, &bodies, &node_of)).build(graph);
    graph.update_hierarchical_data_for_descendants(ragdoll);
    ragdoll.to_base()
}

/// Moves every limb by as much as takes the hips to `position`, and stops it.
pub(super) fn move_to(graph: &mut Graph, ragdoll: Handle<Node>, position: DVec3) {
    let Ok(parts) = graph.try_get_node(ragdoll).map(|it| it.children().to_vec()) else { return };
    let Some(by) = parts.first().map(|&hips| to_engine(position) - graph[hips].global_position())
    else {
        return;
    };
    for part in parts {
        if let Some(body) = graph[part].cast_mut::<RigidBody>() {
            body.local_transform_mut().offset(by);
            body.set_lin_vel(Default::default());
        }
    }
    graph.update_hierarchical_data_for_descendants(ragdoll);
}

fn tree(
    index: usize,
    limbs: &[RagdollLimb],
    bodies: &[Handle<RigidBody>],
    node_of: &impl Fn(Bone) -> Handle<Node>,
) -> Limb {
    let is_child =
        |&it: &usize| limbs[it].joint.as_ref().is_some_and(|joint| joint.parent == index);
    let children = (0..limbs.len()).filter(is_child).map(|it| tree(it, limbs, bodies, node_of));
    Limb {
        bone: node_of(limbs[index].bone),
        physical_bone: bodies[index],
        children: children.collect(),
    }
}

fn parameters(limits: &JointLimits) -> JointParams {
    let narrow = |range: &Range<f64>| range.start as f32..range.end as f32;
    match limits {
        JointLimits::Hinge(range) => JointParams::RevoluteJoint(RevoluteJoint {
            limits_enabled: true,
            limits: narrow(range),
        }),
        JointLimits::Ball([x, y, z]) => JointParams::BallJoint(BallJoint {
            x_limits_enabled: true,
            x_limits_angles: narrow(x),
            y_limits_enabled: true,
            y_limits_angles: narrow(y),
            z_limits_enabled: true,
            z_limits_angles: narrow(z),
        }),
    }
}
