//! The gameplay. Each is an ordinary Fyrox script.

mod fighter;
mod guard;
mod mechanisms;
mod triggers;

pub use fighter::{Fighter, Player};
use footwork::prelude::*;
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{collider::Collider, graph::Graph, node::Node},
    script::{constructor::ScriptConstructorContainer, ScriptContext},
};
pub use guard::Guard;
pub use mechanisms::{Lift, PressurePlate, Slider};
pub use triggers::{Exit, Hint, Pickup};

pub(crate) fn register(scripts: &ScriptConstructorContainer) {
    scripts
        .add::<Player>("Player")
        .add::<Fighter>("Fighter")
        .add::<Guard>("Guard")
        .add::<Slider>("Slider")
        .add::<Lift>("Lift")
        .add::<PressurePlate>("Pressure Plate")
        .add::<Pickup>("Pickup")
        .add::<Hint>("Hint")
        .add::<Exit>("Exit");
}

fn is_paused(context: &ScriptContext) -> bool {
    context.plugins.get::<crate::Game>().footwork.is_paused()
}

/// The colliders that are inside the sensor on this node.
fn sensed_by(graph: &Graph, sensor: Handle<Node>) -> Vec<Handle<Node>> {
    let Ok(collider) = graph.try_get_of_type::<Collider>(sensor) else { return Vec::new() };
    let pairs = collider.intersects(&graph.physics).filter(|pair| pair.has_any_active_contact);
    let both = pairs.flat_map(|pair| [pair.collider1.to_base(), pair.collider2.to_base()]);
    both.filter(|&other| other != sensor).collect()
}

/// The player's node, if they are inside the sensor on this node.
fn player_in(graph: &Graph, sensor: Handle<Node>) -> Option<Handle<Node>> {
    let mut characters =
        sensed_by(graph, sensor).into_iter().filter_map(|it| Character::owning(graph, it));
    characters.find(|&it| graph[it].has_script::<Player>())
}

fn find_player(graph: &Graph) -> Option<&Node> {
    graph.linear_iter().find(|node| node.has_script::<Player>())
}
