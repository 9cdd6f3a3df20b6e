//! What a character's hands do to a dynamic body.

use footwork_controller::glam::{DQuat, DVec3};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node, rigidbody::RigidBody},
};

use crate::convert::{to_core, to_engine, world_transform};

/// The hardest that a character pushes, in newtons.
const PUSH_FORCE: f64 = 500.0;

/// A hit shares out the momentum of a character this heavy, in kilograms, and lifts by this fraction.
const HITTER_MASS: f64 = 80.0;
const HIT_LIFT: f64 = 0.3;

/// 1 would be a dead thud, and 2 a perfect bounce.
const HIT_BOUNCE: f64 = 1.5;

/// A load closes on the hands at this rate a second, and at no more than this speed in m/s.
const GRIP_RATE: f64 = 20.0;
const FASTEST_GRIP: f64 = 8.0;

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
                let direction = velocity.normalize_or_zero();
                let lacking = velocity.length() - to_core(body.lin_vel()).dot(direction);
                let impulse = direction * (lacking * mass).clamp(0.0, PUSH_FORCE * dt);
                // Level with its middle, so that a crate turns when pushed off centre but does not tip.
                return body.apply_impulse_at_point(
                    to_engine(impulse),
                    to_engine(point.with_y(position.y)),
                );
            }
            Self::Hit(velocity) => {
                velocity.with_y(velocity.length() * HIT_LIFT) * HIT_BOUNCE * HITTER_MASS
                    / (HITTER_MASS + mass)
            }
            Self::Throw(velocity) => velocity,
            Self::Hold { grip, velocity, yaw } => {
                // A long step must not carry the load past the hands.
                let rate = GRIP_RATE.min(1.0 / dt);
                let to_upright = DQuat::from_rotation_y(yaw.to_radians()) * rotation.inverse();
                let shortest = if to_upright.w < 0.0 { -to_upright } else { to_upright };
                body.set_ang_vel(to_engine(shortest.to_scaled_axis() * rate / 2.0));
                velocity + ((grip - position) * rate).clamp_length_max(FASTEST_GRIP)
            }
        };
        body.set_lin_vel(to_engine(velocity));
    }
}
