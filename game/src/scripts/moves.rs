//! The scripts that give a character further ways of moving.

use fyrox::{
    asset::Resource,
    core::{
        reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    script::ScriptTrait,
};

use crate::{AbilitiesAsset, WallTuningAsset};

/// Lets the character on the same node run on walls that are marked as runnable.
#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "0b9e47c3-5a1d-4f72-b8c6-e3417d2a9f05")]
#[visit(optional)]
#[non_exhaustive]
pub struct WallRun {
    /// Its reach, timing, lookahead and dash. Without one it cannot.
    pub tuning: InheritableVariable<Option<Resource<WallTuningAsset>>>,
}

impl ScriptTrait for WallRun {}

/// Lets the character on the same node dodge, blink, charge and carry.
#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "6e2a81d9-c40f-4b5e-93a7-5d18f0c7b642")]
#[visit(optional)]
#[non_exhaustive]
pub struct Abilities {
    /// Their distances and timing. Without one it cannot.
    pub tuning: InheritableVariable<Option<Resource<AbilitiesAsset>>>,
}

impl ScriptTrait for Abilities {}
