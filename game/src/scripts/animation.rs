//! The script that animates a character's model.

use footwork_animation::SkeletonPose;
use fyrox::{
    asset::Resource,
    core::{
        pool::Handle, reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    scene::{
        collider::InteractionGroups,
        mesh::{Mesh, surface::Surface},
        node::Node,
    },
    script::ScriptTrait,
};

use crate::RigAsset;

/// Poses a skinned model as the character on the same node moves and looks.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "a4c81e52-3f97-4d60-b2e8-7c05d9f1634b")]
#[visit(optional)]
#[non_exhaustive]
pub struct Animation {
    /// The map of the model's bones and clips. Without one nothing is animated.
    pub rig: InheritableVariable<Option<Resource<RigAsset>>>,
    /// A child that is an instance of the rig's model. It is scaled to fit the capsule.
    pub model: InheritableVariable<Handle<Node>>,
    /// Without it, ground movement is a plain blend of cycles.
    pub motion_matching: InheritableVariable<bool>,
    /// Without it, feet still meet the ground's height, but slide as the clips do.
    pub foot_locking: InheritableVariable<bool>,
    /// What the feet are placed on.
    pub collision_groups: InheritableVariable<InteractionGroups>,
    /// The model's own surfaces, where the scene overrides them and so saves those that are drawn.
    #[reflect(hidden)]
    pub(crate) own_surfaces: Vec<OwnSurfaces>,
    #[visit(skip)]
    #[reflect(hidden)]
    pub(crate) pose: Option<SkeletonPose>,
}

#[derive(Clone, Debug, Default, Visit)]
pub(crate) struct OwnSurfaces {
    pub mesh: Handle<Mesh>,
    pub surfaces: Vec<Surface>,
}

impl Default for Animation {
    fn default() -> Self {
        Self {
            rig: Default::default(),
            model: Default::default(),
            motion_matching: true.into(),
            foot_locking: true.into(),
            collision_groups: Default::default(),
            own_surfaces: Vec::new(),
            pose: None,
        }
    }
}

impl Animation {
    /// The pose in the last drawn frame, with the footsteps since the last update.
    pub fn pose(&self) -> Option<&SkeletonPose> {
        self.pose.as_ref()
    }

    /// The first release's name for [`Self::pose`].
    #[doc(hidden)]
    pub fn figure(&self) -> Option<&SkeletonPose> {
        self.pose()
    }
}

impl ScriptTrait for Animation {}
