//! A character's complete movement settings.

use serde::{Deserialize, Serialize};

use super::{Abilities, Context, Tuning, WallTuning};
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
}

impl Loadout {
    /// A loadout from its parts.
    pub fn new(tuning: Tuning, wall_run: Option<WallTuning>, abilities: Option<Abilities>) -> Self {
        Self { tuning, wall_run, abilities }
    }

    /// The same loadout with another tuning.
    #[must_use]
    pub fn with_tuning(&self, tuning: Tuning) -> Self {
        Self { tuning, ..self.clone() }
    }

    #[doc(hidden)]
    pub fn of(context: &Context) -> Self {
        Self::new(context.tuning.clone(), context.wall_run.cloned(), context.abilities.cloned())
    }

    #[doc(hidden)]
    pub fn validate(&self) -> Result<(), InvalidValue> {
        self.tuning.validate()?;
        self.wall_run.iter().try_for_each(RonFile::validate)?;
        self.abilities.iter().try_for_each(RonFile::validate)
    }

    /// A context at 60 Hz for a character with this loadout.
    pub fn context<'a>(&'a self, world: &'a World) -> Context<'a> {
        let (wall_run, abilities) = (self.wall_run.as_ref(), self.abilities.as_ref());
        Context { wall_run, abilities, ..Context::new(&self.tuning, world) }
    }
}
