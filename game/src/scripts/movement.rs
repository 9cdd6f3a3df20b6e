//! The script that lets a character move.

use footwork_controller::movement::{Body, Event};
use fyrox::{
    asset::Resource,
    core::{
        reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    script::ScriptTrait,
};

use crate::TuningAsset;

/// Runs the controller for the character on the same node.
#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "7e42b9d5-1c3f-4a08-bd6e-92f05a8c4e17")]
#[visit(optional)]
pub struct Movement {
    /// Its speeds, jump, steps and size. Without one it does not move.
    pub tuning: InheritableVariable<Option<Resource<TuningAsset>>>,
    #[visit(skip)]
    #[reflect(hidden)]
    pub(crate) body: Option<Body>,
    #[visit(skip)]
    #[reflect(hidden)]
    pub(crate) events: Vec<Event>,
    #[visit(skip)]
    #[reflect(hidden)]
    pub(crate) is_changed: bool,
}

impl Movement {
    /// The body after the latest tick; `None` before the first frame.
    pub fn body(&self) -> Option<&Body> {
        self.body.as_ref()
    }

    /// The same, for its hooks: effects, root motion, launches and being downed. The next tick
    /// starts from whatever is left here.
    pub fn body_mut(&mut self) -> Option<&mut Body> {
        self.is_changed = true;
        self.body.as_mut()
    }

    /// What happened in the ticks of the latest frame.
    pub fn events(&self) -> &[Event] {
        &self.events
    }
}

impl ScriptTrait for Movement {}
