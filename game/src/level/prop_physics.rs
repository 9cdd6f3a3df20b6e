//! Reads what a client needs to predict a push on a dynamic body.

use footwork_controller::{
    collision::{Capsule, SolidId},
    glam::DVec3,
};
use footwork_player::level::PropPhysics;
use fyrox::{
    graph::SceneGraph,
    scene::{
        collider::{Collider, ColliderShape},
        graph::Graph,
        joint::Joint,
        rigidbody::RigidBody,
    },
};

use super::LiveLevel;

pub(super) fn of(
    solid: SolidId,
    live: &LiveLevel,
    graph: &Graph,
    joints: &[&Joint],
) -> Option<PropPhysics> {
    let collider = |solid| graph.try_get_of_type::<Collider>(live.collider_of(solid)?).ok();
    let (own, world) = (collider(solid)?, &live.level.world);
    let (body, bounds) =
        (graph.try_get_of_type::<RigidBody>(own.parent()).ok()?, world.bounds_of(solid)?);
    let mut below = world.near(bounds.swept(DVec3::NEG_Y));
    below.retain(|it| it.solid != solid);
    let floor = below.sweep(
        &Capsule::ball(bounds.center(), 0.01),
        DVec3::Y * (bounds.min.y - bounds.center().y - 1.0),
    );
    let floor = floor.and_then(|hit| collider(hit.contact.solid)).unwrap_or(own);
    // A collider with no density of its own weighs a kilogram a cubic metre.
    let volume = (bounds.max - bounds.min).element_product();
    let mass = f64::from(body.mass()) + own.density().map_or(1.0, f64::from) * volume;
    // The model knows nothing of joints, so it leaves such a body to the server.
    let holds_it = |joint: &Joint| {
        [joint.body1(), joint.body2()].iter().any(|it| it.to_base() == own.parent())
    };
    let is_held = body.is_translation_locked() || joints.iter().copied().any(holds_it);
    Some(PropPhysics {
        is_free: !is_held,
        mass: mass.max(1e-3),
        friction: own.friction().midpoint(floor.friction()).into(),
        linear_damping: body.lin_damping().into(),
        angular_damping: body.ang_damping().into(),
        is_ball: matches!(own.shape(), ColliderShape::Ball(_)),
    })
}
