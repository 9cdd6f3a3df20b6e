//! Things that happen when the player walks into a sensor. Each script goes on the sensor's node.

use super::{is_in_charge, local_player, players_in, Fighter};
use crate::Game;
use footwork::prelude::*;
use fyrox::{
    core::{
        algebra::UnitQuaternion, reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*,
    },
    graph::SceneGraph,
    plugin::error::GameResult,
    script::{ScriptContext, ScriptTrait},
};

/// Heals the player, and then removes the sensor's rigid body.
#[derive(Visit, Reflect, Default, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5682a5b5-9375-4c47-a288-0dec9ea14791")]
#[visit(optional)]
pub struct Pickup {}

impl ScriptTrait for Pickup {
    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        let graph = &mut context.scene.graph;
        let body = graph[context.handle].parent();
        graph[body].set_rotation(UnitQuaternion::from_euler_angles(0.6, context.elapsed_time, 0.6));
        // A client does this too, to see it go. The server's health then replaces the client's.
        let player = players_in(graph, context.handle).next().map(|it| it.handle());
        if let Some(player) = player {
            graph[player].try_get_script_mut().into_iter().for_each(Fighter::heal);
            if local_player(&graph[player]).is_some() {
                context.plugins.get_mut::<Game>().hud.announce("Health restored");
            }
            graph.remove_node(body);
        }
        Ok(())
    }
}

/// Shows a line while the player is inside. `{attack}` and `{pick_up}` become their controls.
#[derive(Visit, Reflect, Default, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "742393c8-ba18-47f0-9e49-59a2b0b67ee8")]
#[visit(optional)]
pub struct Hint {
    pub text: String,
}

impl ScriptTrait for Hint {
    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        if players_in(&context.scene.graph, context.handle).any(|it| local_player(it).is_some()) {
            let game = context.plugins.get_mut::<Game>();
            let control = |action| game.footwork.prompt(action).unwrap_or_default();
            let text = self.text.replace("{attack}", &control(Action::Attack));
            game.hud.prompt = text.replace("{pick_up}", &control(Action::Interact));
        }
        Ok(())
    }
}

/// Loads another level.
#[derive(Visit, Reflect, Default, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "88ab5347-5e43-4a51-82f8-2e096f44e416")]
#[visit(optional)]
pub struct Exit {
    pub level: String,
    /// What the player reads on arriving.
    pub news: String,
    #[visit(skip)]
    #[reflect(hidden)]
    is_taken: bool,
}

impl ScriptTrait for Exit {
    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        let is_entered = players_in(&context.scene.graph, context.handle).next().is_some();
        if is_entered && !self.is_taken && is_in_charge(context) {
            self.is_taken = true;
            let game = context.plugins.get_mut::<Game>();
            game.next_level = Some(self.level.clone().into());
            game.hud.announce(&self.news);
        }
        Ok(())
    }
}
