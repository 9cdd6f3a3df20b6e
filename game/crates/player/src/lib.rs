//! One local player: their input becomes the character's commands, and the character's pose becomes
//! their camera. This crate also has their [`settings`], the folder that those are kept in
//! ([`home`]), and the [`level`] that they play.
//!
//! Start at [`PlayerController`].
//!
//! ```
//! use footwork_camera::{CameraSetup, View};
//! use footwork_controller::{
//!     character::Character,
//!     collision::World,
//!     glam::DVec2,
//!     movement::{Body, Context, Placement, Tuning},
//! };
//! use footwork_player::{PlayerController, Steer, TickInput};
//!
//! let (tuning, world, cameras) = (Tuning::default(), World::default(), CameraSetup::default());
//! let context = Context::new(&tuning, &world);
//! let mut character = Character::new(Body::at(Placement::default(), &context), &context);
//!
//! // The player faces +Z, and pushes the stick forwards.
//! let mut player = PlayerController::new(View::FirstPerson, 0.0, 0.0);
//! let input = TickInput::default().with_steer(Steer::Stick(DVec2::Y));
//! player.play(&input, &mut character, &cameras, &context);
//! assert!(character.body().velocity.z > 0.0);
//! ```

#[doc(hidden)]
pub mod floor;
pub mod home;
pub mod level;
#[doc(hidden)]
pub mod navmesh;
#[doc(hidden)]
pub mod obstacle;
mod player_controller;
mod script_controller;
pub mod settings;

pub use player_controller::{Cinematic, HeadlessPlayer, PlayerController, Steer, TickInput};
pub use script_controller::ScriptController;
