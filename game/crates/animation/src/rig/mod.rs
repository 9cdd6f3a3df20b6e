//! A character's skeleton and clips, read from glTF through a map of names.

mod loader;
mod map;
mod retarget;
mod source;

use std::path::{Path, PathBuf};

use footwork_controller::{
    files,
    files::{FileError, RonFile},
    movement::Stance,
};
use glam::{DAffine3, DQuat, DVec3};
pub use map::RigMap;

use super::{
    Bone, PerBone, SkeletonPose, Sole, blend_space::BlendSpace, clip::Clip, matching::Database,
};

/// Every rig is brought to this height, in metres, so that animation's own lengths suit them all.
pub(super) const STANDARD_HEIGHT: f64 = 1.92;

/// The index of a clip in a rig.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct ClipId(usize);

impl ClipId {
    pub fn mirrored(self) -> Self {
        Self(self.0 ^ 1)
    }

    pub fn of(self, clips: &[Clip]) -> &Clip {
        &clips[self.0]
    }
}

/// The clips for moving on the ground in one stance.
#[derive(Debug)]
pub(super) struct LocomotionSet {
    pub idle: ClipId,
    pub database: Database,
    pub blend_space: BlendSpace,
}

impl LocomotionSet {
    fn new(
        clips: &[Clip],
        idle: ClipId,
        cycles: &[ClipId],
        moves: &[ClipId],
        rest: &PerBone<DVec3>,
    ) -> Self {
        let with_mirrors =
            |ids: &[ClipId]| -> Vec<_> { ids.iter().flat_map(|&id| [id, id.mirrored()]).collect() };
        let searched = [vec![idle], with_mirrors(cycles), with_mirrors(moves)].concat();
        Self {
            idle,
            database: Database::new(clips, &searched, rest),
            blend_space: BlendSpace::new(clips, &with_mirrors(cycles)),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct WallClips {
    pub enter: Option<ClipId>,
    pub cycle: ClipId,
    pub peel: Option<ClipId>,
}

impl WallClips {
    fn mirrored(self) -> Self {
        let mirror = ClipId::mirrored;
        Self {
            enter: self.enter.map(mirror),
            cycle: mirror(self.cycle),
            peel: self.peel.map(mirror),
        }
    }
}

/// The clips that are chosen by rule, not by search.
#[derive(Debug)]
pub(super) struct Actions {
    pub fall: ClipId,
    pub jump: Option<ClipId>,
    pub leap: Option<ClipId>,
    pub soft_landing: Option<ClipId>,
    pub hard_landing: Option<ClipId>,
    pub dodge_forward: Option<ClipId>,
    pub dodge_back: Option<ClipId>,
    pub dodge_left: Option<ClipId>,
    pub carry: Option<ClipId>,
    pub downed: Option<ClipId>,
    pub walls: [Option<WallClips>; 2],
    pub dash: Option<ClipId>,
}

/// A character's skeleton, clips and search index. Any number of characters can share one.
#[derive(Debug)]
pub struct Rig {
    model: PathBuf,
    names: PerBone<Option<String>>,
    /// From the model's units to those of everything below.
    model_scale: f64,
    rest_rotations: PerBone<DQuat>,
    #[doc(hidden)]
    pub rest: PerBone<DVec3>,
    pub(super) eyes: DVec3,
    pub(super) soles: [Sole; 2],
    #[doc(hidden)]
    pub clips: Vec<Clip>,
    standing: LocomotionSet,
    crouched: Option<LocomotionSet>,
    pub(super) actions: Actions,
}

impl Rig {
    /// The extension of a rig map, without the dot.
    pub const EXTENSION: &'static str = "rig";

    /// Reads a rig map and the glTF files that it names.
    pub fn load(path: &Path) -> Result<Self, FileError> {
        Self::from_text(&files::read_ron_text(path)?, path)
    }

    #[doc(hidden)]
    pub fn from_text(text: &str, path: &Path) -> Result<Self, FileError> {
        loader::load(path, text, &RigMap::from_bytes(text.as_bytes(), path)?)
    }

    /// The glTF file that holds the mesh.
    pub fn model(&self) -> &Path {
        &self.model
    }

    /// The model's name for a bone, if it has that bone.
    pub fn bone_name(&self, bone: Bone) -> Option<&str> {
        self.names[bone].as_deref()
    }

    /// The scale at which the model is as large as `pose`.
    pub fn scale_for(&self, pose: &SkeletonPose) -> f64 {
        self.model_scale * pose.scale
    }

    /// The world position and rotation of the model's own bone, in its own axes.
    pub fn bone_pose(&self, pose: &SkeletonPose, bone: Bone) -> DAffine3 {
        let rotation = pose.joints.turns[bone] * self.rest_rotations[bone];
        DAffine3::from_rotation_translation(rotation, pose.joints.places[bone])
    }

    /// What motion matching searches in a stance.
    pub fn database(&self, stance: Stance) -> &Database {
        &self.gaits(stance).database
    }

    pub(super) fn gaits(&self, stance: Stance) -> &LocomotionSet {
        self.crouched.as_ref().filter(|_| stance == Stance::Crouched).unwrap_or(&self.standing)
    }

    pub(super) fn clip(&self, id: ClipId) -> &Clip {
        id.of(&self.clips)
    }

    /// The eyes in a pose.
    pub(super) fn eyes_in(&self, joints: &super::Joints) -> DVec3 {
        joints.places[Bone::Head] + joints.turns[Bone::Head] * (self.eyes - self.rest[Bone::Head])
    }
}
