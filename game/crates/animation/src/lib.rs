//! Animation: from a character's movement and look direction to the pose that is drawn.
//!
//! A [`Rig`] is a skeleton and its clips. Each character has an [`Animator`], which gives a
//! [`SkeletonPose`] on every drawn frame. It only reads the character, so it cannot move the capsule.
//!
//! ```
//! use footwork_animation::{Animator, Bone, Gaze, Rig};
//! use footwork_controller::{
//!     character::Character,
//!     collision::World,
//!     movement::{Body, Context, Placement, Tuning},
//! };
//!
//! let rig = Rig::load("../../../data/mannequin/mannequin.rig".as_ref())?;
//! let mut animator = Animator::new(rig.into());
//!
//! let (tuning, world) = (Tuning::default(), World::default());
//! let context = Context::new(&tuning, &world);
//! let character = Character::new(Body::at(Placement::default(), &context), &context);
//!
//! let pose = animator.animate(&character, 1.0, Gaze::along(0.0), &context);
//! assert!(animator.rig().bone_pose(&pose, Bone::Head).translation.y > 1.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod animator;
mod blend_space;
mod clip;
mod foot_ik;
mod grips;
mod hand_ik;
mod hand_over;
mod humanoid;
mod inertialization;
mod input;
mod locomotion;
mod matching;
mod ragdoll;
mod rig;
mod script_clips;
mod skeleton;
mod skeleton_pose;
mod socket;
mod sole;
pub mod sound_cues;
mod state_machine;
mod upper_body;

pub use animator::{Animator, Gaze, Options};
pub use hand_ik::{HandIk, HandTarget};
pub use matching::{Database, Features, Index, Nearest};
pub use ragdoll::{JointLimits, RagdollJoint, RagdollLimb};
pub use rig::{CharacterModel, DraftRequest, ModelNode, Rig, RigDraft, RigMap};
pub use script_clips::{ClipEvent, ClipEventKind, ClipRequest, Layer, UnknownClip};
#[doc(hidden)]
pub use script_clips::{LAYERS, PackedClip};
pub use skeleton::{Bone, Joints, PerBone};
pub use skeleton_pose::{Choice, Footstep, Playing, SkeletonPose, Underfoot, Visible, Waypoint};
pub use sole::{Print, Sole};
