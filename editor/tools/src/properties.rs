//! What the Inspector needs to show Footwork's resources, and the script fields that hold them.

use footwork::{
    AbilitiesAsset, CameraModeAsset, CameraSettingsAsset, ClimbAsset, RigAsset, SequenceAsset,
    ShakeAsset, SurfaceAsset, SwimAsset, TuningAsset, WallTuningAsset,
};
use fyrox::{
    asset::{Resource, TypedResourceData},
    gui::inspector::editors::{
        PropertyEditorDefinitionContainer, inherit::InheritablePropertyEditorDefinition,
    },
};
use fyroxed_base::{
    message::MessageSender,
    plugins::inspector::editors::resource::ResourceFieldPropertyEditorDefinition,
};

use crate::form::FormDefinition;

pub fn register(editors: &PropertyEditorDefinitionContainer, sender: &MessageSender) {
    editors.insert(FormDefinition);
    for add in [
        add_field::<TuningAsset>,
        add_field::<CameraModeAsset>,
        add_field::<WallTuningAsset>,
        add_field::<AbilitiesAsset>,
        add_field::<ClimbAsset>,
        add_field::<SwimAsset>,
        add_field::<RigAsset>,
        add_field::<CameraSettingsAsset>,
        add_field::<ShakeAsset>,
        add_field::<SequenceAsset>,
        add_field::<SurfaceAsset>,
    ] {
        add(editors, sender);
    }
}

fn add_field<T: TypedResourceData>(
    editors: &PropertyEditorDefinitionContainer,
    sender: &MessageSender,
) {
    editors.insert(ResourceFieldPropertyEditorDefinition::<T>::new(sender.clone()));
    editors.insert(InheritablePropertyEditorDefinition::<Option<Resource<T>>>::new());
}
