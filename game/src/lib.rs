//! Footwork on Fyrox. The scripts hold settings, the [`Runtime`] carries input to
//! [`footwork_core`] and its results to the nodes, and the core decides everything.

mod app;
mod blueprint;
mod captions;
mod convert;
mod devices;
mod level;
mod panics;
mod project;
mod resources;
mod runtime;
mod scripts;
mod serving;
mod sign;

pub use app::{Flight, Footwork, Haunt, Joining, Launch, Picture, fly, open_display, play};
pub use blueprint::{Blueprint, Cast};
pub use captions::Captions;
pub use devices::pad_event;
pub use footwork_core::settings::Quality;
pub use level::{LiveLevel, SceneReader};
pub use project::{Project, Stage};
pub use resources::{
    AbilitiesAsset, CameraModeAsset, CameraSettingsAsset, FormField, RigAsset, SequenceAsset,
    ShakeAsset, TuningAsset, WallTuningAsset, sync_forms,
};
pub use runtime::{Input, Runtime};
pub use scripts::{
    Abilities, Animation, Attention, CameraMode, CameraVolume, Carryable, Character, Controller,
    GapClaim, Marker, Movement, Pad, PadKind, Platform, PlatformKind, Sounds, Station, StationKind,
    SurfaceKind, SurfacePatch, VolumeKind, WallRun,
};
pub use serving::Served;
pub use sign::Sign;

use fyrox::{asset::manager::ResourceManager, engine::SerializationContext};

/// Makes the scripts, the sign node and the resource types known to an engine.
fn register(context: &SerializationContext, resources: &ResourceManager) {
    scripts::register(&context.script_constructors);
    context.node_constructors.add::<Sign>();
    resources::register(resources);
    level::text_io::install(resources);
}
