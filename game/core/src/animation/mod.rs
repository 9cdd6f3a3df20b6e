//! Animation: from a character's movement and look to the pose that is drawn.
//!
//! A [`Rig`] is a skeleton and its clips. Each character has an [`Animator`], which gives a
//! [`Figure`] on every drawn frame. It only reads the character, so it cannot move the capsule.

mod animator;
mod clip;
mod cycles;
mod director;
mod drive;
mod figure;
mod inertia;
mod legs;
mod locomotion;
mod matching;
mod rig;
mod skeleton;
mod socket;
mod sole;
mod upper;

#[cfg(test)]
mod tests;

pub use animator::{Animator, Gaze, Options};
pub use figure::{Choice, Figure, Footstep, Playing, Underfoot, Visible, Waypoint};
pub use matching::{Database, Features, Index, Nearest};
pub use rig::Rig;
pub(crate) use rig::RigMap;
pub use skeleton::{Bone, Joints, PerBone};
pub use sole::{Print, Sole};
