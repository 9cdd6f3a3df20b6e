//! The gameplay. Each is an ordinary Fyrox script.

mod fighter;
mod guard;
mod mechanisms;
mod slide;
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
pub use slide::Slide;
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
        .add::<Exit>("Exit")
        .add::<Slide>("Slide");
    footwork::register_mode_script::<Slide>();
}

/// Whether the game's rules run here and now. They do not in a pause, or on someone else's server.
fn is_in_charge(context: &ScriptContext) -> bool {
    let footwork = &context.plugins.get::<crate::Game>().footwork;
    footwork.has_authority() && !footwork.is_paused()
}

/// The colliders that are inside the sensor on this node.
fn sensed_by(graph: &Graph, sensor: Handle<Node>) -> Vec<Handle<Node>> {
    let Ok(collider) = graph.try_get_of_type::<Collider>(sensor) else { return Vec::new() };
    let pairs = collider.intersects(&graph.physics).filter(|pair| pair.has_any_active_contact);
    let both = pairs.flat_map(|pair| [pair.collider1.to_base(), pair.collider2.to_base()]);
    both.filter(|&other| other != sensor).collect()
}

/// The players who are inside the sensor on this node.
fn players_in(graph: &Graph, sensor: Handle<Node>) -> impl Iterator<Item = &Node> {
    let characters =
        sensed_by(graph, sensor).into_iter().filter_map(|it| Character::owning(graph, it));
    characters.map(|it| &graph[it]).filter(|it| it.has_script::<Player>())
}

/// Every player's character, local or not.
fn players(graph: &Graph) -> impl Iterator<Item = &Node> {
    graph.linear_iter().filter(|node| node.has_script::<Player>())
}

/// The index of the player at this computer who controls a character, if one does.
fn local_player(character: &Node) -> Option<usize> {
    character.try_get_script::<Character>()?.local_player()
}
