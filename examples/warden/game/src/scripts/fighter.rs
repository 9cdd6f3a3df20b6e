//! Health, attacks and the player.

use crate::Game;
use footwork::prelude::*;
use fyrox::{
    core::{pool::Handle, reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    graph::SceneGraph,
    plugin::error::GameResult,
    scene::{graph::Graph, node::Node},
    script::{ScriptContext, ScriptMessageContext, ScriptMessagePayload, ScriptTrait},
};

const FULL_HEALTH: f32 = 100.0;
const BLOW: f32 = 35.0;
const FALL_DAMAGE: f32 = 25.0;

/// A blow lands on whoever is in front, and within this many metres.
const REACH: f32 = 1.7;
const SECONDS_DOWN: f32 = 3.0;

/// A character that can attack and be hurt.
#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "32ae4fc4-db1d-4eb4-ab24-8f5cc58ac103")]
#[visit(optional)]
pub struct Fighter {
    /// At 0 it falls as a ragdoll, and then gets up with full health.
    pub health: f32,
    #[reflect(hidden)]
    seconds_down: f32,
}

impl Default for Fighter {
    fn default() -> Self {
        Self { health: FULL_HEALTH, seconds_down: 0.0 }
    }
}

impl Fighter {
    /// Plays an attack, unless the character is busy. The blow lands at the clip's `hit` event.
    pub fn attack(character: &mut Node, clip: ClipRequest) -> GameResult {
        let is_free = |it: &&mut Animation| {
            let layers = [Layer::UpperBody, Layer::WholeBody];
            !it.is_released() && layers.into_iter().all(|layer| it.clip_on(layer).is_none())
        };
        character
            .try_get_script_mut::<Animation>()
            .filter(is_free)
            .map_or(Ok(()), |it| it.play(clip))
    }

    pub fn heal(&mut self) {
        self.health = FULL_HEALTH;
    }

    fn hurt(&mut self, character: &mut Node, damage: f32, push: DVec3) {
        let body = character.try_get_script_mut::<Movement>().and_then(Movement::body_mut);
        let Some(body) = body.filter(|it| !it.is_invulnerable() && self.health > 0.0) else {
            return;
        };
        self.health -= damage;
        if self.health > 0.0 {
            if push != DVec3::ZERO {
                body.launch(push + DVec3::Y * 2.5);
            }
        } else if let Some(animation) = character.try_get_script_mut::<Animation>() {
            animation.start_ragdoll(push * 1.5);
        }
    }
}

/// The direction of a blow from `attacker`, if it reaches `target`.
fn blow(graph: &Graph, attacker: Handle<Node>, target: Handle<Node>) -> Option<DVec3> {
    let attacker = graph.try_get_node(attacker).ok()?;
    let offset = graph[target].global_position() - attacker.global_position();
    let direction = offset.try_normalize(1e-3)?;
    (offset.norm() < REACH && direction.dot(&attacker.look_vector()) > 0.5)
        .then(|| to_core(direction))
}

impl ScriptTrait for Fighter {
    fn on_start(&mut self, context: &mut ScriptContext) -> GameResult {
        context.message_dispatcher.subscribe_to::<CharacterMessage>(context.handle);
        context.message_dispatcher.subscribe_to::<ClipMessage>(context.handle);
        Ok(())
    }

    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        // Health is the server's, and clients read it from here.
        let has_authority = context.plugins.get::<Game>().footwork.has_authority();
        if let Some(character) =
            context.scene.graph[context.handle].try_get_script_mut::<Character>()
        {
            match has_authority {
                true => character.replicated = self.health as u32,
                false => self.health = character.replicated as f32,
            }
        }
        if self.health > 0.0 || !super::is_in_charge(context) {
            return Ok(());
        }
        self.seconds_down += context.dt;
        if self.seconds_down > SECONDS_DOWN {
            *self = Self::default();
            if let Some(animation) =
                context.scene.graph[context.handle].try_get_script_mut::<Animation>()
            {
                animation.get_up();
            }
        }
        Ok(())
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        context: &mut ScriptMessageContext,
    ) -> GameResult {
        if !context.plugins.get::<Game>().footwork.has_authority() {
            return Ok(());
        }
        let (graph, own) = (&mut context.scene.graph, context.handle);
        if let Some(ClipMessage { character, event, .. }) = message.downcast_ref() {
            if let Some(direction) = blow(graph, *character, own).filter(|_| event.is_named("hit"))
            {
                self.hurt(&mut graph[own], BLOW, direction * 3.0);
            }
        }
        if let Some(&CharacterMessage { character, event: Event::FallDamage { .. }, .. }) =
            message.downcast_ref()
        {
            if character == own {
                self.hurt(&mut graph[own], FALL_DAMAGE, DVec3::ZERO);
            }
        }
        Ok(())
    }
}

/// Swings when its player presses Attack. The legs keep running. Online, this runs both on the player's own
/// computer, so that they see the swing at once, and on the server, where the blow lands.
#[derive(Visit, Reflect, Default, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "645fdf1c-d481-4dcc-be41-6f1ff6367a24")]
#[visit(optional)]
pub struct Player {}

impl ScriptTrait for Player {
    fn on_start(&mut self, context: &mut ScriptContext) -> GameResult {
        // A player who joins is a copy of the first, who may be hurt.
        let node = &mut context.scene.graph[context.handle];
        if node.try_get_script::<Character>().is_some_and(|it| *it.controller != Controller::Player)
        {
            node.try_get_script_mut().into_iter().for_each(|it| *it = Fighter::default());
        }
        Ok(())
    }

    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        let (game, node) =
            (context.plugins.get_mut::<Game>(), &mut context.scene.graph[context.handle]);
        if game.footwork.was_pressed_by(context.handle, Action::Attack) {
            Fighter::attack(node, ClipRequest::upper_body("Attack"))?;
        }
        if let Some((fighter, index)) =
            node.try_get_script::<Fighter>().zip(super::local_player(node))
        {
            game.hud.health[index] = fighter.health.max(0.0) / FULL_HEALTH;
        }
        Ok(())
    }
}
