//! The script that makes a box of the level act on the camera.

use footwork_camera::{Subject, Tenure, Volume};
use fyrox::{
    asset::Resource,
    core::{
        reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    scene::{graph::Graph, node::Node},
    script::ScriptTrait,
};

use crate::{
    CameraModeAsset, SequenceAsset, ShakeAsset,
    convert::{to_core, world_transform},
    resources::value_of,
};

choice! {
    /// How long a camera volume's claim lasts.
    #[type_uuid(id = "2e7b90c4-6a15-4f38-9d02-b81c5f4e7a63")]
    #[non_exhaustive]
    pub enum VolumeKind {
        /// While the body is inside.
        #[default]
        Hold,
        /// Until another such volume, a change of view mode or a teleport.
        Preset,
        /// For `seconds` from each entry.
        Trigger,
    }
}

choice! {
    /// What a camera volume has the follows do about its point.
    #[type_uuid(id = "b5d3148f-92c7-4e06-a1b9-6f20c8d7e354")]
    #[non_exhaustive]
    pub enum Attention {
        /// Nothing.
        #[default]
        None,
        /// Look straight at it.
        Centre,
        /// Keep it in the frame with the body.
        Frame,
    }
}

/// Acts on the camera of a player in its node's box, which is a 1 m cube until the node is scaled.
/// Its point is its node's first child, or else its own middle.
#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "7c04e9a1-d83b-4b72-85f6-39a1e0c2d4b8")]
#[visit(optional)]
#[non_exhaustive]
pub struct CameraVolume {
    /// How long its claim lasts.
    pub kind: InheritableVariable<VolumeKind>,
    /// How long a trigger's does.
    #[reflect(min_value = 0.0, max_value = 3600.0, step = 0.1)]
    pub seconds: InheritableVariable<f32>,
    /// Where volumes overlap the highest wins, and of equals the one entered last.
    pub priority: InheritableVariable<i32>,
    /// The preset or rig that it claims the camera for.
    pub preset: InheritableVariable<Option<Resource<CameraModeAsset>>>,
    /// Whether that also takes a camera that is in first person.
    pub in_first_person: InheritableVariable<bool>,
    /// What the follows do about its point.
    pub attention: InheritableVariable<Attention>,
    /// A shake that each entry sets off from its point.
    pub shake: InheritableVariable<Option<Resource<ShakeAsset>>>,
    /// A sequence that each entry starts.
    pub sequence: InheritableVariable<Option<Resource<SequenceAsset>>>,
}

impl CameraVolume {
    pub(crate) fn in_world(&self, graph: &Graph, node: &Node) -> Volume {
        let point =
            to_core(node.children().first().map_or(node, |&child| &graph[child]).global_position());
        let id = u64::from(node.handle().generation()) << 32 | u64::from(node.handle().index());
        let mut volume = Volume::new(id, world_transform(node));
        volume.tenure = match *self.kind {
            VolumeKind::Hold => Tenure::WhileInside,
            VolumeKind::Preset => Tenure::UntilReplaced,
            VolumeKind::Trigger => Tenure::Seconds((*self.seconds).into()),
        };
        volume.subject = match *self.attention {
            Attention::None => None,
            Attention::Centre => Some(Subject::Centre(point)),
            Attention::Frame => Some(Subject::Frame(point)),
        };
        (volume.priority, volume.in_first_person) = (*self.priority, *self.in_first_person);
        volume.preset = value_of(&self.preset).flatten();
        volume.shake = value_of(&self.shake).flatten().map(|shake| (shake, point));
        volume.sequence = value_of(&self.sequence).flatten();
        volume
    }
}

impl ScriptTrait for CameraVolume {}
