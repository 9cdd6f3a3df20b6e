//! Small worlds and helpers that the tests of Footwork's crates share.

#![expect(missing_docs, reason = "only tests use this crate")]

pub mod characters;
// The controller's own tests use these too, and must build with no other crate.
#[path = "../../controller/src/testing.rs"]
mod worlds;

use std::sync::{Arc, LazyLock};

use footwork_animation as animation;
use footwork_camera::CameraSetup;
use footwork_controller::{clock, collision, files, math, movement};
pub use worlds::*;

pub fn mannequin() -> Arc<animation::Rig> {
    static RIG: LazyLock<Arc<animation::Rig>> =
        LazyLock::new(|| Arc::new(animation::Rig::load(&data("mannequin/mannequin.rig")).unwrap()));
    RIG.clone()
}

pub fn cameras() -> CameraSetup {
    static SETUP: LazyLock<CameraSetup> =
        LazyLock::new(|| CameraSetup::load(&data("cameras")).unwrap());
    SETUP.clone()
}
