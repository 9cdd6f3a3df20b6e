//! The script that gives the player's character a camera.

use footwork_core::camera::CameraModes;
use fyrox::{
    asset::Resource,
    core::{
        pool::Handle, reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    scene::camera::Camera,
    script::ScriptTrait,
};

use crate::{CameraModeAsset, resources::value_of};

/// Drives a camera for the character on the same node, while the player controls it.
#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "a90c64f2-3b7e-45d1-8e29-c4d1f6b0735a")]
#[visit(optional)]
#[non_exhaustive]
pub struct CameraMode {
    /// The camera that it places.
    pub camera: InheritableVariable<Handle<Camera>>,
    /// The view through the character's eyes.
    pub first_person: InheritableVariable<Option<Resource<CameraModeAsset>>>,
    /// The view over its shoulder.
    pub third_person: InheritableVariable<Option<Resource<CameraModeAsset>>>,
    /// Which of the two play starts in.
    pub start_in_third_person: InheritableVariable<bool>,
}

impl CameraMode {
    /// The pair to switch between. Where only one is set, it serves as both.
    pub(crate) fn modes(&self) -> Option<CameraModes> {
        let (first, third) = (value_of(&self.first_person), value_of(&self.third_person));
        Some(CameraModes {
            first_person: first.clone().or(third.clone())?,
            third_person: third.or(first)?,
        })
    }
}

impl ScriptTrait for CameraMode {}
