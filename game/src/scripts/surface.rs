//! The script that says what colliders are made of.

use footwork_controller::collision::Surface;
use fyrox::{
    asset::Resource,
    core::{
        reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    scene::sound::SoundBufferResource,
    script::ScriptTrait,
};

use crate::SurfaceAsset;

choice! {
    /// What a collider is made of.
    #[type_uuid(id = "e3d81f47-6a09-4c52-97b3-1f8a2c6d05be")]
    #[non_exhaustive]
    pub enum SurfaceKind {
        /// Ordinary ground.
        #[default]
        Default,
        /// Mud.
        Mud,
        /// Ice.
        Ice,
    }
}

/// Sets the surface of every collider at or below its node.
#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "2d6b8e90-f514-47ac-83d2-b7e04c19a6f8")]
#[visit(optional)]
#[non_exhaustive]
pub struct SurfacePatch {
    /// What they are made of.
    pub surface: InheritableVariable<SurfaceKind>,
    /// What standing on them does. It replaces the effects of `surface`.
    pub effects: InheritableVariable<Option<Resource<SurfaceAsset>>>,
    /// A footstep on them. It replaces the one that a character's Sounds script has for `surface`.
    pub footstep: InheritableVariable<Option<SoundBufferResource>>,
    /// Whether their sides can be run on.
    pub wall_run: InheritableVariable<bool>,
}

impl From<SurfaceKind> for Surface {
    fn from(kind: SurfaceKind) -> Self {
        match kind {
            SurfaceKind::Default => Self::Default,
            SurfaceKind::Mud => Self::Mud,
            SurfaceKind::Ice => Self::Ice,
        }
    }
}

impl ScriptTrait for SurfacePatch {}
