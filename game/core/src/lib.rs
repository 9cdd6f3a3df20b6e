//! Footwork without an engine: the character controller, animation, the cameras, input mapping,
//! menus, multiplayer, scenarios and the checklist.
//!
//! Units are metres, seconds and degrees, with Y up. Start at [`movement::step`].
//!
//! ```
//! use footwork_core::{
//!     collision::{Shape, Solid, Surface, World},
//!     glam::{DAffine3, DVec2, DVec3},
//!     movement::{Body, Command, Context, Placement, Tuning, step},
//! };
//!
//! let floor = Shape::Box { size: DVec3::new(40.0, 1.0, 40.0) };
//! let below = DAffine3::from_translation(DVec3::Y * -0.5);
//! let world = World::new([Solid::new(&floor, below, Surface::Default)?]);
//! let tuning = Tuning::default();
//! let context = Context::new(&tuning, &world);
//!
//! let mut body = Body::at(Placement::default(), &context);
//! for _ in 0..60 {
//!     body = step(&body, &Command::default().toward(DVec2::Y), &context).body;
//! }
//! assert!(body.feet.z > 4.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod animation;
pub mod bench;
pub mod camera;
pub mod character;
pub mod check;
pub mod clock;
pub mod collision;
pub mod course;
pub mod feedback;
mod feel;
pub mod files;
pub mod form;
pub mod home;
pub mod input;
pub mod install;
pub mod level;
pub mod look;
pub mod math;
pub mod metrics;
pub mod movement;
pub mod net;
pub mod noise;
pub mod obj;
pub mod pilot;
pub mod scenario;
mod schema;
pub mod settings;
pub mod soak;
pub mod telemetry;
pub mod tune;
pub mod ui;
pub mod workbench;

#[cfg(test)]
mod testing;

pub use glam;
