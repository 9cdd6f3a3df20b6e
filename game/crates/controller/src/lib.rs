//! The character controller: a capsule that walks, jumps, climbs steps and runs on walls, and the
//! collision world that it moves in. It needs no engine.
//!
//! Start at [`movement::step`], a pure function from a body and a command to the next body. Units are
//! metres, seconds and degrees, with Y up.
//!
//! ```
//! use footwork_controller::{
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

pub mod character;
pub mod clock;
pub mod collision;
pub mod feedback;
pub mod files;
pub mod look;
pub mod math;
pub mod movement;
#[doc(hidden)]
pub mod schema;

#[cfg(test)]
#[expect(dead_code, reason = "the other crates' tests use the rest")]
mod testing;

pub use glam;
