//! The script that makes a model solid, with no rigid body or collider of its own.

use fyrox::{
    core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    script::ScriptTrait,
};

/// Makes every mesh at or below its node solid, triangle for triangle, as one static collider.
#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "7c0f5a3e-91d4-4b68-a2e7-5d83c6f1094b")]
#[visit(optional)]
#[non_exhaustive]
pub struct SolidModel {}

impl ScriptTrait for SolidModel {}
