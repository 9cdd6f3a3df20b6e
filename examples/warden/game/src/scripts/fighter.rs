//! Health, attacks and the player.

use crate::Game;
use footwork::{
    controller::{
        math::heading,
        movement::{Lasting, Window},
    },
    prelude::*,
};
use fyrox::{
    core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    plugin::error::GameResult,
    scene::node::Node,
    script::{ScriptContext, ScriptMessageContext, ScriptMessagePayload, ScriptTrait},
};

const FULL_HEALTH: f32 = 100.0;
const BLOW: f32 = 35.0;
const FALL_DAMAGE: f32 = 25.0;

/// A character that can attack and be hurt.
#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "32ae4fc4-db1d-4eb4-ab24-8f5cc58ac103")]
#[visit(optional)]
pub struct Fighter {
    /// It is knocked down at 0.
    pub health: f32,
}

impl Default for Fighter {
    fn default() -> Self {
        Self { health: FULL_HEALTH }
    }
}

impl Fighter {
    /// Lunges straight ahead. Footwork reports whatever the lunge meets as an `Event::Hit`.
    pub fn attack(character: &mut Node) {
        let body = character.try_get_script_mut::<Movement>().and_then(Movement::body_mut);
        if let Some(body) = body.filter(|it| it.root_motion().is_none() && !it.is_downed()) {
            let lunge = RootMotion::force(heading(body.facing) * 6.0, 0.25);
            body.start_root_motion(lunge.hitting(Window { from: 0.0, to: 0.25 }));
        }
    }

    pub fn heal(&mut self) {
        self.health = FULL_HEALTH;
    }
}

impl ScriptTrait for Fighter {
    fn on_start(&mut self, context: &mut ScriptContext) -> GameResult {
        context.message_dispatcher.subscribe_to::<CharacterMessage>(context.handle);
        Ok(())
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        context: &mut ScriptMessageContext,
    ) -> GameResult {
        let Some(&CharacterMessage { character, event, other, .. }) = message.downcast_ref() else {
            return Ok(());
        };
        let node = &mut context.scene.graph[context.handle];
        let Some(body) = node.try_get_script_mut::<Movement>().and_then(Movement::body_mut) else {
            return Ok(());
        };
        match event {
            Event::Hit { velocity, .. }
                if other == Some(context.handle) && !body.is_invulnerable() =>
            {
                self.health -= BLOW;
                body.launch(velocity.normalize_or_zero() * 3.0 + DVec3::Y * 2.5);
            }
            Event::FallDamage { .. } if character == context.handle => self.health -= FALL_DAMAGE,
            _ => return Ok(()),
        }
        if self.health <= 0.0 {
            body.set_downed(Some(Lasting::Held));
        }
        Ok(())
    }
}

/// Attacks when the player presses Attack, and gets up again at the checkpoint after being knocked down.
#[derive(Visit, Reflect, Default, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "645fdf1c-d481-4dcc-be41-6f1ff6367a24")]
#[visit(optional)]
pub struct Player {
    #[reflect(hidden)]
    seconds_down: f32,
}

impl ScriptTrait for Player {
    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        let (game, node) =
            (context.plugins.get_mut::<Game>(), &mut context.scene.graph[context.handle]);
        if game.footwork.is_paused() {
            return Ok(());
        }
        if game.footwork.was_pressed(Action::Attack) {
            Fighter::attack(node);
        }
        let Some(fighter) = node.try_get_script_mut::<Fighter>() else { return Ok(()) };
        game.hud.health = fighter.health / FULL_HEALTH;
        self.seconds_down = if fighter.health > 0.0 { 0.0 } else { self.seconds_down + context.dt };
        if self.seconds_down > 2.0 {
            fighter.heal();
            if let Some(body) = node.try_get_script_mut::<Movement>().and_then(Movement::body_mut) {
                body.set_downed(None);
                let checkpoint = to_engine(body.checkpoint.feet);
                // Moving a character's node teleports it.
                node.set_position(checkpoint);
            }
        }
        Ok(())
    }
}
