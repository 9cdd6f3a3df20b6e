//! What a character's hands do to a dynamic body.

use footwork_controller::{
    glam::{DQuat, DVec3},
    movement::hands,
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node, rigidbody::RigidBody},
};

use crate::convert::{to_core, to_engine, world_transform};

pub(super) enum BodyAction {
    Push { point: DVec3, velocity: DVec3 },
    Hit(DVec3),
    Throw(DVec3),
    Hold { grip: DVec3, velocity: DVec3, yaw: f64 },
}

impl BodyAction {
    /// A load stays dynamic and is steered by its velocity, so walls still stop it.
    pub fn apply(self, graph: &mut Graph, node: Handle<Node>, dt: f64) {
        let Ok((_, rotation, position)) = graph
            .try_get_node(node)
            .map(|node| world_transform(node).to_scale_rotation_translation())
        else {
            return;
        };
        let Ok(body) = graph.try_get_mut_of_type::<RigidBody>(node) else { return };
        let mass = f64::from(body.mass());
        body.wake_up();
        let velocity = match self {
            Self::Push { point, velocity } => {
                let impulse = hands::push_impulse(velocity, to_core(body.lin_vel()), mass, dt);
                // Level with its middle, so that a crate turns when pushed off centre but does not tip.
                return body.apply_impulse_at_point(
                    to_engine(impulse),
                    to_engine(point.with_y(position.y)),
                );
            }
            Self::Hit(velocity) => hands::hit_velocity(velocity, mass),
            Self::Throw(velocity) => velocity,
            Self::Hold { grip, velocity, yaw } => {
                let rate = hands::grip_rate(dt);
                let to_upright = DQuat::from_rotation_y(yaw.to_radians()) * rotation.inverse();
                let shortest = if to_upright.w < 0.0 { -to_upright } else { to_upright };
                body.set_ang_vel(to_engine(shortest.to_scaled_axis() * rate / 2.0));
                velocity + hands::grip_velocity(grip - position, dt)
            }
        };
        body.set_lin_vel(to_engine(velocity));
    }
}
