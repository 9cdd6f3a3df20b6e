//! The script that gives the player's character a camera.

use footwork_camera::{CameraSetup, Request};
use fyrox::{
    asset::Resource,
    core::{
        pool::Handle, reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    scene::{camera::Camera, collider::InteractionGroups},
    script::ScriptTrait,
};

use crate::{CameraModeAsset, CameraSettingsAsset, SequenceAsset, resources::value_of};

/// Drives a camera for the character on the same node, while the player controls it.
#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "a90c64f2-3b7e-45d1-8e29-c4d1f6b0735a")]
#[visit(optional)]
#[non_exhaustive]
pub struct CameraMode {
    /// The camera that it places.
    pub camera: InheritableVariable<Handle<Camera>>,
    /// The preset or rig for the view through the character's eyes.
    pub first_person: InheritableVariable<Option<Resource<CameraModeAsset>>>,
    /// The one for the view over its shoulder.
    pub third_person: InheritableVariable<Option<Resource<CameraModeAsset>>>,
    /// Which of the two play starts in.
    pub start_in_third_person: InheritableVariable<bool>,
    /// The fallback, the motion scale and the shakes that answer landings and dashes.
    pub settings: InheritableVariable<Option<Resource<CameraSettingsAsset>>>,
    /// The sequence that the Tour action plays.
    pub tour: InheritableVariable<Option<Resource<SequenceAsset>>>,
    /// What the camera collides with.
    pub collision_groups: InheritableVariable<InteractionGroups>,
    #[visit(skip)]
    #[reflect(hidden)]
    pub(crate) requests: Vec<Request>,
}

impl CameraMode {
    /// Asks something of the camera, before the next frame is drawn.
    pub fn ask(&mut self, request: Request) {
        self.requests.push(request);
    }

    /// Where only one mode is set, it serves as both. With neither, the fallback does.
    pub(crate) fn update(&self, setup: &mut CameraSetup) {
        let [first, third] =
            [&self.first_person, &self.third_person].map(|mode| value_of(mode).flatten());
        setup.settings = value_of(&self.settings)
            .flatten()
            .map(|settings| (*settings).clone())
            .unwrap_or_default();
        let fallback = || setup.settings.fallback.clone();
        if let Some(presets) =
            first.clone().or(third.clone()).or_else(fallback).zip(third.or(first).or_else(fallback))
        {
            (setup.first_person, setup.third_person) = presets;
        }
    }
}

impl ScriptTrait for CameraMode {}
