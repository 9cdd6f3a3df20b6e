//! A character's complete movement settings.

use serde::{Deserialize, Serialize};

use super::{Abilities, Context, Modes, MovementMode, Tuning, WallTuning};
use crate::{
    collision::World,
    files::{InvalidValue, RonFile},
};

/// A character's tuning, and the optional ways of moving that it has.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Loadout {
    /// How it walks and jumps.
    pub tuning: Tuning,
    /// How it runs on walls, if it can.
    pub wall_run: Option<WallTuning>,
    /// Its dodge, blink, charge and carry, if it has them.
    pub abilities: Option<Abilities>,
    /// Its other ways of moving, such as climbing and swimming.
    #[serde(default)]
    pub modes: Modes,
}

impl Loadout {
    /// A loadout from its parts.
    pub fn new(tuning: Tuning, wall_run: Option<WallTuning>, abilities: Option<Abilities>) -> Self {
        Self { tuning, wall_run, abilities, modes: Modes::NONE }
    }

    /// The same loadout with one more movement mode, which replaces any of its kind.
    #[must_use]
    pub fn with_mode(self, mode: impl MovementMode) -> Self {
        Self { modes: self.modes.with(mode), ..self }
    }

    /// The same loadout with another tuning.
    #[must_use]
    pub fn with_tuning(&self, tuning: Tuning) -> Self {
        Self { tuning, ..self.clone() }
    }

    #[doc(hidden)]
    pub fn of(context: &Context) -> Self {
        let (wall_run, abilities) = (context.wall_run.cloned(), context.abilities.cloned());
        Self { tuning: context.tuning.clone(), wall_run, abilities, modes: context.modes.clone() }
    }

    #[doc(hidden)]
    pub fn validate(&self) -> Result<(), InvalidValue> {
        self.tuning.validate()?;
        self.modes.validate()?;
        self.wall_run.iter().try_for_each(RonFile::validate)?;
        self.abilities.iter().try_for_each(RonFile::validate)
    }

    /// A context at 60 Hz for a character with this loadout.
    pub fn context<'a>(&'a self, world: &'a World) -> Context<'a> {
        let (wall_run, abilities) = (self.wall_run.as_ref(), self.abilities.as_ref());
        Context { wall_run, abilities, modes: &self.modes, ..Context::new(&self.tuning, world) }
    }
}
