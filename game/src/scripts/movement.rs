//! The script that lets a character move.

use footwork_animation::Footstep;
use footwork_controller::{
    collision::SolidId,
    look::Look,
    movement::{Body, Command, Event, KillPlane, Mode},
};
use fyrox::{
    asset::Resource,
    core::{
        pool::Handle, reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    plugin::error::GameResult,
    scene::node::Node,
    script::{ScriptContext, ScriptMessagePayload, ScriptTrait},
};
use serde::{Deserialize, Serialize};

use super::Saved;
use crate::{ClimbAsset, SwimAsset, TuningAsset};

choice! {
    /// When a falling character returns to its last checkpoint.
    #[type_uuid(id = "b7e0a4c9-2d63-4f18-9a5b-83c1f6d7e042")]
    #[non_exhaustive]
    pub enum Respawn {
        /// 30 m below the lowest collider that is not a dynamic body's.
        #[default]
        BelowTheLevel,
        /// Below `respawn_height`.
        BelowHeight,
        /// Never. The game handles the fall itself.
        Never,
    }
}

/// Runs the controller for the character on the same node.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "7e42b9d5-1c3f-4a08-bd6e-92f05a8c4e17")]
#[visit(optional)]
pub struct Movement {
    /// Its speeds, jump, steps and size. Without one it does not move.
    pub tuning: InheritableVariable<Option<Resource<TuningAsset>>>,
    /// How it climbs ladders. Without one it cannot.
    pub climb: InheritableVariable<Option<Resource<ClimbAsset>>>,
    /// How it swims. Without one, water does nothing to it.
    pub swim: InheritableVariable<Option<Resource<SwimAsset>>>,
    /// When a fall returns it to its last checkpoint.
    pub respawn: InheritableVariable<Respawn>,
    /// The height in the world for `BelowHeight`, in metres.
    pub respawn_height: InheritableVariable<f32>,
    #[reflect(hidden)]
    pub(crate) state: Saved<CharacterState>,
    #[visit(skip)]
    #[reflect(hidden)]
    pub(crate) events: Vec<Event>,
    /// The same events, and the footsteps, until they have been sent.
    #[visit(skip)]
    #[reflect(hidden)]
    pub(crate) outbox: (Vec<CharacterMessage>, Vec<FootstepMessage>),
    /// The node that each event is about.
    #[visit(skip)]
    #[reflect(hidden)]
    pub(crate) event_nodes: Vec<Option<Handle<Node>>>,
    #[visit(skip)]
    #[reflect(hidden)]
    pub(crate) is_changed: bool,
}

impl Default for Movement {
    fn default() -> Self {
        Self {
            tuning: Default::default(),
            // An instance that was saved without these fields must inherit them from its prefab.
            climb: InheritableVariable::new_non_modified(None),
            swim: InheritableVariable::new_non_modified(None),
            respawn: Default::default(),
            respawn_height: Default::default(),
            state: Default::default(),
            events: Vec::new(),
            outbox: Default::default(),
            event_nodes: Vec::new(),
            is_changed: false,
        }
    }
}

/// All that a character needs to carry on after its scene is saved and loaded.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct CharacterState {
    pub body: Body,
    /// The collider of each solid that the body refers to. Solids are numbered afresh on loading.
    pub colliders: Vec<(SolidId, Handle<Node>)>,
    pub world_tick: u64,
    /// Where Footwork last put the node, relative to its parent.
    pub node_position: [f32; 3],
    pub command: Option<Command>,
    /// A stored command does not say whether it was given a facing.
    pub faces_travel: bool,
    pub player: Option<PlayerState>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct PlayerState {
    pub look: Look,
    pub is_third_person: bool,
}

/// Something that happened to a character. It is sent to every script that subscribes to it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CharacterMessage {
    /// The character's node.
    pub character: Handle<Node>,
    /// What happened.
    pub event: Event,
    /// What it happened with, as [`Movement::node_of`] gives it.
    pub other: Option<Handle<Node>>,
}

impl ScriptMessagePayload for CharacterMessage {}

/// A character's foot came down. It is sent to every script that subscribes to it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct FootstepMessage {
    /// The character's node.
    pub character: Handle<Node>,
    /// Which foot, and where.
    pub footstep: Footstep,
}

impl ScriptMessagePayload for FootstepMessage {}

impl Movement {
    /// The body after the latest tick; `None` before the first update.
    pub fn body(&self) -> Option<&Body> {
        Some(&self.state.0.as_ref()?.body)
    }

    /// The same, for its hooks: effects, root motion, launches and being downed. The next tick
    /// starts from whatever is left here.
    pub fn body_mut(&mut self) -> Option<&mut Body> {
        self.is_changed = true;
        Some(&mut self.state.0.as_mut()?.body)
    }

    /// What has happened since the last update. Each event is here for exactly one update.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// The node that one of those events is about: the collider that the character landed on, pushed,
    /// hit, picked up, dropped or threw, or the other character that it hit.
    pub fn node_of(&self, event: &Event) -> Option<Handle<Node>> {
        self.event_nodes[self.events.iter().position(|it| it == event)?]
    }

    /// The collider that it stands on.
    pub fn ground(&self) -> Option<Handle<Node>> {
        let Mode::Ground(support) = self.body()?.mode else { return None };
        self.collider_of(support.solid)
    }

    /// The collider that it carries.
    pub fn load(&self) -> Option<Handle<Node>> {
        self.collider_of(self.body()?.carrying()?)
    }

    fn collider_of(&self, solid: SolidId) -> Option<Handle<Node>> {
        self.state.0.as_ref()?.colliders.iter().find(|it| it.0 == solid).map(|it| it.1)
    }

    pub(crate) fn kill_plane(&self) -> KillPlane {
        match *self.respawn {
            Respawn::BelowTheLevel => KillPlane::BelowTheLevel,
            Respawn::BelowHeight => KillPlane::At((*self.respawn_height).into()),
            Respawn::Never => KillPlane::None,
        }
    }
}

impl ScriptTrait for Movement {
    fn on_start(&mut self, context: &mut ScriptContext) -> GameResult {
        // Fyrox logs a warning for every message that has no subscriber.
        context.message_dispatcher.subscribe_to::<CharacterMessage>(context.handle);
        context.message_dispatcher.subscribe_to::<FootstepMessage>(context.handle);
        Ok(())
    }

    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        let (events, footsteps) = &mut self.outbox;
        events.drain(..).for_each(|message| context.message_sender.send_global(message));
        footsteps.drain(..).for_each(|message| context.message_sender.send_global(message));
        Ok(())
    }
}
