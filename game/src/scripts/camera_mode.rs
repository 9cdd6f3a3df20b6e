//! The script that gives the player's character a camera.

use footwork_camera::{CameraSetup, Request};
use footwork_controller::glam::DVec3;
use fyrox::{
    asset::Resource,
    core::{
        pool::Handle, reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    graph::SceneGraph,
    scene::{
        camera::Camera,
        collider::InteractionGroups,
        graph::{Graph, physics::RayCastOptions},
        node::Node,
    },
    script::ScriptTrait,
};

use crate::{
    CameraModeAsset, CameraSettingsAsset, Character, SequenceAsset,
    convert::{to_core, to_engine},
    helper_nodes::is_helper,
    resources::value_of,
};

/// A character's capsule is within this many metres of its node, which is drawn between two ticks.
const OWN_CAPSULE_RANGE: f32 = 0.5;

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
    /// Whether the body always faces the view in third person, and strafes, as in a shooter.
    pub face_view: InheritableVariable<bool>,
    /// The fallback, the motion scale and the shakes that answer landings and dashes.
    pub settings: InheritableVariable<Option<Resource<CameraSettingsAsset>>>,
    /// The sequence that the Tour action plays.
    pub tour: InheritableVariable<Option<Resource<SequenceAsset>>>,
    /// What the camera collides with.
    pub collision_groups: InheritableVariable<InteractionGroups>,
    #[visit(skip)]
    #[reflect(hidden)]
    pub(crate) requests: Vec<Request>,
    /// The origin and the direction of the ray through the middle of the last frame.
    #[visit(skip)]
    #[reflect(hidden)]
    pub(crate) crosshair_ray: Option<[DVec3; 2]>,
}

/// What is under the middle of a player's view.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Crosshair {
    /// The point that is aimed at. With nothing in range, it is at the end of the range.
    pub point: DVec3,
    /// The collider there. [`Character::owning`] gives the character that it belongs to.
    pub collider: Option<Handle<Node>>,
    /// The direction out of that collider; zero without one.
    pub normal: DVec3,
}

impl CameraMode {
    /// What the player of `character` is aiming at, within `range` metres. The ray passes through sensors,
    /// the character itself, and whatever is between it and the camera. `None` until a frame has been
    /// drawn through its camera.
    pub fn crosshair(graph: &Graph, character: Handle<Node>, range: f64) -> Option<Crosshair> {
        let script = graph.try_get_node(character).ok()?.try_get_script::<Self>()?;
        let ([origin, direction], mut hits) = (script.crosshair_ray?, Vec::new());
        let ray = RayCastOptions {
            ray_origin: to_engine(origin).into(),
            ray_direction: to_engine(direction),
            max_len: range as f32,
            groups: Default::default(),
            sort_results: true,
        };
        graph.physics.cast_ray(ray, &mut hits);
        let is_own = |collider: &Node| match Character::owning(graph, collider.handle()) {
            Some(owner) => owner == character,
            // Where physics is locked to the ticks, a character's capsule is not below its node.
            None => {
                let offset = collider.global_position() - graph[character].global_position();
                is_helper(collider) && offset.norm() < OWN_CAPSULE_RANGE
            }
        };
        let hit = hits.into_iter().find(|hit| {
            graph.try_get(hit.collider).is_ok_and(|it| !it.is_sensor())
                && !is_own(&graph[hit.collider.to_base()])
        });
        let miss =
            Crosshair { point: origin + direction * range, collider: None, normal: DVec3::ZERO };
        Some(hit.map_or(miss, |hit| Crosshair {
            point: to_core(hit.position.coords),
            collider: Some(hit.collider.to_base()),
            normal: to_core(hit.normal),
        }))
    }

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
