//! The script that makes a node a character.

use footwork_controller::{feedback::Feedback, movement::Command};
use fyrox::{
    core::{
        reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    script::ScriptTrait,
};

choice! {
    /// Who tells a character what to do.
    #[type_uuid(id = "5f6f0c1e-7d52-4b86-8a55-0d7c3e1b92a4")]
    #[non_exhaustive]
    pub enum Controller {
        /// The player's devices. Of several such characters the first has them, and the rest are
        /// controlled as by `Script`.
        #[default]
        Player,
        /// Whatever sets [`Character::command`].
        Script,
    }
}

/// Makes its node a character. The node's origin is the feet; move the node to teleport it.
#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "c1a7d3b8-94e0-4f6a-a2c7-58be10f47d33")]
#[visit(optional)]
#[non_exhaustive]
pub struct Character {
    /// Who tells it what to do.
    pub controller: InheritableVariable<Controller>,
    /// What it does on every tick unless the player controls it. Presses last for one tick.
    #[visit(skip)]
    #[reflect(hidden)]
    pub command: Option<Command>,
    #[visit(skip)]
    #[reflect(hidden)]
    pub(crate) feedback: Vec<Feedback>,
}

impl Character {
    /// Has whoever plays it feel something. For a character that nobody plays, it does nothing.
    pub fn feel(&mut self, feedback: Feedback) {
        self.feedback.push(feedback);
    }
}

impl ScriptTrait for Character {}
