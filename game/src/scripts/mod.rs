//! The scripts that a designer attaches to nodes.
//!
//! Every field but a marker's is inheritable, so that an edit to a prefab or a section reaches the scenes that
//! place it, and every script is `#[visit(optional)]`, so that a new field does not drop it.

/// Declares an enum that a scene stores and the Inspector shows as a drop-down list.
macro_rules! choice {
    ($($item:tt)*) => {
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Visit, Reflect, TypeUuidProvider)]
        #[derive(strum_macros::AsRefStr, strum_macros::EnumString, strum_macros::VariantNames)]
        $($item)*
    };
}

mod animation;
mod camera_mode;
mod camera_volume;
mod character;
mod inheritance;
mod mode_scripts;
mod movement;
mod moves;
mod platform;
mod props;
mod saved;
mod shapes;
mod solid_model;
mod sounds;
mod station;
mod surface;
mod zones;

use std::collections::HashSet;

pub use animation::{Animation, ClipMessage};
pub(crate) use animation::{AnimationCommand, ClipReport, OwnSurfaces};
pub use camera_mode::{CameraMode, Crosshair};
pub use camera_volume::{Attention, CameraVolume, VolumeKind};
pub use character::{Character, Controller};
use footwork_controller::{files::FileError, movement::Loadout};
use fyrox::{
    scene::node::Node,
    script::{Script, constructor::ScriptConstructorContainer},
};
use fyrox_ui::inspector::editors::PropertyEditorDefinitionContainer;
pub use inheritance::inherit_scripts;
pub(crate) use inheritance::inherit_scripts_of;
pub use mode_scripts::register_mode_script;
pub use movement::{CharacterMessage, FootstepMessage, Movement, Respawn};
pub(crate) use movement::{CharacterState, PlayerState};
pub use moves::{Abilities, WallRun};
pub use platform::{Platform, PlatformKind};
pub use props::{Carryable, Pad, PadKind};
pub(crate) use saved::Saved;
pub use shapes::{DoorwayShape, GapShape, LadderShape, RampShape, StairsShape};
pub(crate) use shapes::{built_mut, obstacle_of};
pub use solid_model::SolidModel;
pub use sounds::Sounds;
pub use station::{GapClaim, Marker, MarkerClaim, Station, StationKind};
pub use surface::{SurfaceKind, SurfacePatch};
pub(crate) use zones::zone_kind;
pub use zones::{Ladder, Water, Zone};

use crate::resources::value_of;

macro_rules! scripts {
    ($($script:ty: $name:literal,)*) => {
        pub(crate) fn register(scripts: &ScriptConstructorContainer) {
            $(scripts.add::<$script>($name);)*
        }

        fn is_ours(script: &Script) -> bool {
            $(script.cast::<$script>().is_some())||*
        }
    };
}

scripts! {
    Character: "Character",
    Movement: "Movement",
    CameraMode: "Camera Mode",
    WallRun: "Wall Run",
    Abilities: "Abilities",
    Animation: "Animation",
    Sounds: "Sounds",
    CameraVolume: "Camera Volume",
    Pad: "Pad",
    Carryable: "Carryable",
    Platform: "Platform",
    Station: "Station",
    Marker: "Marker",
    SurfacePatch: "Surface Patch",
    SolidModel: "Solid Model",
    Ladder: "Ladder",
    Water: "Water",
    Zone: "Zone",
    StairsShape: "Stairs Shape",
    RampShape: "Ramp Shape",
    GapShape: "Gap Shape",
    DoorwayShape: "Doorway Shape",
    LadderShape: "Ladder Shape",
}

pub(crate) fn register_editors(editors: &PropertyEditorDefinitionContainer) {
    // Fyrox panics if a type is registered twice.
    if editors.definitions().contains_key(&std::any::TypeId::of::<Attention>()) {
        return;
    }
    editors.register_inheritable_enum::<Attention, _>();
    editors.register_inheritable_enum::<Respawn, _>();
    editors.register_inheritable_enum::<Controller, _>();
    editors.register_inheritable_enum::<VolumeKind, _>();
    editors.register_inheritable_enum::<GapClaim, _>();
    editors.register_inheritable_enum::<MarkerClaim, _>();
    editors.register_inheritable_enum::<PadKind, _>();
    editors.register_inheritable_enum::<PlatformKind, _>();
    editors.register_inheritable_enum::<StationKind, _>();
    editors.register_inheritable_enum::<SurfaceKind, _>();
}

/// What a node's scripts have it move by; `None` without a tuning.
pub(crate) fn loadout(node: &Node) -> Option<Loadout> {
    let movement = node.try_get_script::<Movement>()?;
    let mut loadout = Loadout::new(
        value_of(&movement.tuning)?,
        node.try_get_script::<WallRun>().and_then(|script| value_of(&script.tuning)),
        node.try_get_script::<Abilities>().and_then(|script| value_of(&script.tuning)),
    );
    loadout = value_of(&movement.climb).into_iter().fold(loadout, Loadout::with_mode);
    loadout = value_of(&movement.swim).into_iter().fold(loadout, Loadout::with_mode);
    Some(mode_scripts::add_modes(loadout, node))
}

/// Follows the files that the scripts of `nodes` use, and gives the faults of any that are refused.
pub(crate) fn refresh_files<'a>(nodes: impl IntoIterator<Item = &'a Node>) -> Vec<FileError> {
    // Characters share their files, and each look at one is a system call.
    let (mut faults, mut seen) = (Vec::new(), HashSet::new());
    macro_rules! follow {
        ($node:ident, $script:ty: $($field:ident),*) => {
            if let Some(script) = $node.try_get_script::<$script>() {
                $(
                    let unseen = script.$field.as_ref().filter(|it| seen.insert(it.key()));
                    faults.extend(unseen.and_then(crate::resources::refresh));
                )*
            }
        };
    }
    for node in nodes {
        follow!(node, CameraMode: first_person, third_person, settings, tour);
        follow!(node, Movement: tuning, climb, swim);
        follow!(node, WallRun: tuning);
        follow!(node, Abilities: tuning);
        follow!(node, Animation: rig);
        follow!(node, SurfacePatch: effects);
        follow!(node, CameraVolume: preset, shake, sequence);
    }
    faults
}
