//! The gate, the pressure plate that opens it, and the lift.

use super::{is_in_charge, local_player, players, sensed_by};
use crate::{Game, USE};
use footwork::prelude::*;
use fyrox::{
    core::{
        algebra::Vector3, pool::Handle, reflect::prelude::*, type_traits::prelude::*,
        visitor::prelude::*,
    },
    graph::SceneGraph,
    plugin::error::GameResult,
    scene::{node::Node, rigidbody::RigidBody},
    script::{ScriptContext, ScriptTrait},
};

/// A slider eases to a stop: its speed is at most this many times the distance left, in m/s.
const EASING: f32 = 4.0;

/// Moves a velocity-based kinematic body to one of two positions.
#[derive(Visit, Reflect, Default, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "e9f19406-c28a-4b70-898f-2bb3e345d572")]
#[visit(optional)]
pub struct Slider {
    pub start: Vector3<f32>,
    pub end: Vector3<f32>,
    /// In metres a second.
    pub speed: f32,
    pub is_going_to_the_end: bool,
}

impl ScriptTrait for Slider {
    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        if !is_in_charge(context) {
            return Ok(());
        }
        let body = context.scene.graph.try_get_mut_of_type::<RigidBody>(context.handle)?;
        let goal = if self.is_going_to_the_end { self.end } else { self.start };
        let offset = goal - **body.local_transform().position();
        body.set_lin_vel((offset * EASING.min(1.0 / context.dt)).cap_magnitude(self.speed));
        Ok(())
    }
}

/// Put it on a sensor. The door is open while a character or a crate is in that.
#[derive(Visit, Reflect, Default, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "adfdd38c-42c8-472e-a122-c87856e73d15")]
#[visit(optional)]
pub struct PressurePlate {
    /// A node with a `Slider`.
    pub door: Handle<Node>,
}

impl ScriptTrait for PressurePlate {
    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        let graph = &mut context.scene.graph;
        let is_pressed = !sensed_by(graph, context.handle).is_empty();
        if let Some(door) = graph.try_get_mut(self.door)?.try_get_script_mut::<Slider>() {
            door.is_going_to_the_end = is_pressed;
        }
        Ok(())
    }
}

/// Put it beside a `Slider`. A player who stands on it can send it up or down. It returns when it is
/// at the top and every player is below.
#[derive(Visit, Reflect, Default, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "395c6bab-c45a-4977-bc92-a1afccf1329c")]
#[visit(optional)]
pub struct Lift {}

impl ScriptTrait for Lift {
    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        let (game, graph) = (context.plugins.get_mut::<Game>(), &mut context.scene.graph);
        let lift = &graph[context.handle];
        let is_riding = |player: &&Node| {
            let ground = player.try_get_script::<Movement>().and_then(Movement::ground);
            ground.is_some_and(|it| lift.children().contains(&it))
        };
        let is_used = players(graph)
            .filter(is_riding)
            .any(|it| game.footwork.was_pressed_by(it.handle(), USE));
        if players(graph).filter(is_riding).any(|it| local_player(it).is_some()) {
            game.hud.prompt =
                format!("{}: use the lift", game.footwork.prompt(USE).unwrap_or_default());
        }
        let is_below =
            players(graph).all(|it| it.global_position().y < lift.global_position().y - 1.0);
        let Some(slider) = graph[context.handle].try_get_script_mut::<Slider>() else {
            return Ok(());
        };
        slider.is_going_to_the_end ^= is_used;
        slider.is_going_to_the_end &= !is_below;
        Ok(())
    }
}
