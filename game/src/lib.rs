//! A character controller, cameras and animation for Fyrox games.
//!
//! Add the [`Footwork`] plugin to a game. Each node that has the [`Character`] and [`Movement`]
//! scripts then walks, jumps and collides with the scene's colliders.
//!
//! ```no_run
//! use fyrox::{engine::executor::Executor, event_loop::EventLoop};
//!
//! let mut executor = Executor::new(EventLoop::new().ok());
//! executor.add_plugin(footwork::Footwork::playing("data/level.rgs"));
//! executor.run();
//! ```
//!
//! A game's own scripts control a character through those scripts. The [`prelude`] has the names
//! that they need.
//!
//! ```
//! use footwork::prelude::*;
//!
//! let mut guard = Character::default();
//! guard.command = Some(Command::default().toward(DVec2::X).with(Button::Jump));
//! assert!(guard.command.is_some_and(|command| command.buttons.has(Button::Jump)));
//! ```
//!
//! The scripts only hold settings and results. The [`Simulation`] reads them on every update,
//! steps the [`controller`], and moves the nodes on every drawn frame.
//!
//! # Features
//!
//! | Feature | Adds |
//! |---|---|
//! | `menu` | The `menu` module: the pause menu, its settings pages and the HUD |
//! | `net` | The `net` module: a server, and play on one |
//! | `gym` (default) | Both of those, the movement gym as a program, and the `tools` module that measures levels |

#[cfg(feature = "menu")]
mod canvas;
mod character_prefab;
pub mod convert;
mod devices;
#[cfg(feature = "gym")]
mod gym;
mod helper_nodes;
mod ladder_mesh;
mod level;
mod navigation;
#[cfg(feature = "net")]
pub mod net;
mod obstacles;
mod panics;
mod plugin;
mod resources;
mod scripts;
mod sign;
mod simulation;
#[cfg(feature = "menu")]
mod split_screen;
mod surfaces;

pub use character_prefab::CharacterPrefab;
pub use controller::{
    feedback::Feedback,
    glam::{DVec2, DVec3},
    movement::{Body, Button, Command, Effect, Event, Placement, RootMotion, Stat, Tuning},
};
pub use devices::{pad_event, window_events};
pub use footwork_animation as animation;
pub use footwork_camera as camera;
pub use footwork_controller as controller;
pub use footwork_input as input;
pub use footwork_modes as modes;
pub use footwork_player as player;
#[cfg(feature = "gym")]
pub use footwork_tools as tools;
use fyrox::{
    asset::manager::ResourceManager, core::TypeUuidProvider, engine::SerializationContext,
    plugin::PluginRegistrationContext,
};
#[cfg(feature = "gym")]
#[doc(hidden)]
pub use gym::GhostOptions as Haunt;
#[cfg(feature = "gym")]
#[doc(hidden)]
pub use gym::ReachPaint;
#[cfg(feature = "gym")]
pub use gym::{
    Blueprint, Captions, Cast, Flight, GhostOptions, Input, Joining, Launch, Picture, Project,
    Runtime, fly, open_display, play,
};
pub(crate) use ladder_mesh::fit_ladders;
#[doc(hidden)]
pub use level::text_io::install as read_text_files_as_saved;
pub use level::{LiveLevel, SceneReader, Stage};
pub use navigation::PathFollower;
#[cfg(feature = "net")]
#[doc(hidden)]
pub use net::Served;
#[doc(hidden)]
pub use obstacles::rebuild_obstacles;
pub use player::settings::Quality;
pub use plugin::Footwork;
pub use resources::{
    AbilitiesAsset, CameraModeAsset, CameraSettingsAsset, ClimbAsset, RigAsset, SequenceAsset,
    ShakeAsset, SurfaceAsset, SwimAsset, TuningAsset, WallTuningAsset,
};
#[doc(hidden)]
pub use resources::{FormField, sync_forms};
#[doc(hidden)]
pub use scripts::inherit_scripts;
pub use scripts::{
    Abilities, Animation, Attention, CameraMode, CameraVolume, Carryable, Character,
    CharacterMessage, ClipMessage, Controller, Crosshair, DoorwayShape, FootstepMessage, GapClaim,
    GapShape, Ladder, LadderShape, Marker, MarkerClaim, Movement, Pad, PadKind, Platform,
    PlatformKind, RampShape, Respawn, SolidModel, Sounds, StairsShape, Station, StationKind,
    SurfaceKind, SurfacePatch, VolumeKind, WallRun, Water, Zone, register_mode_script,
};
pub use sign::Sign;
pub use simulation::{LocalPlayer, RemoteCharacter, SceneCharacter, Simulation};

/// What a gameplay script usually names: `use footwork::prelude::*;`.
pub mod prelude {
    pub use crate::{
        Animation, Body, Button, CameraMode, Character, CharacterMessage, ClipMessage, Command,
        Controller, DVec2, DVec3, Effect, Event, Feedback, FootstepMessage, Footwork, Movement,
        PathFollower, RootMotion, Stat,
        animation::{ClipEventKind, ClipRequest, Layer},
        camera::{Request, View},
        convert::{to_core, to_engine},
        input::{Action, Bindings, Control, Key, PadButton},
    };
}

/// The pause menu and the HUD, and a canvas that draws them in a Fyrox window.
#[cfg(feature = "menu")]
pub mod menu {
    pub use footwork_menu::*;

    pub use crate::canvas::{Backdrop, Canvas, screen};
}

/// Makes Footwork's scripts, its Sign node and its resource types known to an engine. Call it from a
/// game's own `Plugin::register`, so that its editor and its exporter know them too. A second call
/// does nothing.
pub fn register(context: &PluginRegistrationContext) {
    register_with(context.serialization_context, context.resource_manager);
}

fn register_with(context: &SerializationContext, resources: &ResourceManager) {
    if !context.script_constructors.map().contains_key(&Character::type_uuid()) {
        scripts::register(&context.script_constructors);
        context.node_constructors.add::<Sign>();
        resources::register(resources);
        modes::register();
    }
}
