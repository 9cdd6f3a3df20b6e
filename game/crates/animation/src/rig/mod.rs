//! A character's skeleton and clips, read from its model through a map of names.

mod character_model;
mod clip_guess;
mod clip_names;
mod clip_reader;
mod clip_sets;
mod cycle_ladder;
mod draft;
mod loader;
mod mannequin;
mod map;
mod rest_pose;
mod retarget;
mod source;
mod timing;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

pub use character_model::{CharacterModel, ModelNode};
pub use draft::{DraftRequest, RigDraft};
use footwork_controller::{
    files,
    files::{FileError, RonFile},
    movement::Stance,
};
use footwork_model::ModelFile;
use glam::{DAffine3, DQuat, DVec3};
pub use map::RigMap;

use super::{
    Bone, PerBone, SkeletonPose, Sole, UnknownClip, blend_space::BlendSpace, clip::Clip,
    matching::Database, skeleton::SIDES,
};

/// Every rig is brought to this height, in metres, so that animation's own lengths suit them all.
pub(super) const STANDARD_HEIGHT: f64 = 1.92;

/// The length of the mannequin's leg from hip to ankle, in metres.
const MANNEQUIN_LEG: f64 = 0.89;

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

/// A clip that a script can play.
#[derive(Debug)]
pub(super) struct ScriptClip {
    pub name: Arc<str>,
    pub clip: ClipId,
    /// Each event's time and name, in order.
    pub events: Vec<(f64, Arc<str>)>,
}

/// A character's skeleton, clips and search index. Any number of characters can share one.
#[derive(Debug)]
pub struct Rig {
    model: PathBuf,
    names: PerBone<Option<String>>,
    /// The model's nodes that are not drawn.
    hidden: Vec<usize>,
    /// From the model's units and axes to those of everything below.
    to_upright: DAffine3,
    rest_rotations: PerBone<DQuat>,
    #[doc(hidden)]
    pub rest: PerBone<DVec3>,
    /// Its legs' length over the mannequin's. Foot IK's limits scale with it.
    pub(super) leg_scale: f64,
    pub(super) eyes: DVec3,
    pub(super) soles: [Sole; 2],
    #[doc(hidden)]
    pub clips: Vec<Clip>,
    standing: LocomotionSet,
    crouched: Option<LocomotionSet>,
    pub(super) actions: Actions,
    pub(super) script_clips: Vec<ScriptClip>,
    notices: Vec<FileError>,
}

impl Rig {
    /// The extension of a rig map, without the dot.
    pub const EXTENSION: &'static str = "rig";

    /// Reads a rig map and the files that it names. Given a glTF, GLB, VRM or FBX model in place of a
    /// map, it finds the bones itself, and borrows the mannequin's clips.
    pub fn load(path: &Path) -> Result<Self, FileError> {
        if !ModelFile::is_named(path) {
            return Self::from_text(&files::read_ron_text(path)?, path);
        }
        let request =
            DraftRequest { model: path, clip_files: &[], use_own_clips: false, output: path };
        // The map's lines would mean nothing to someone who has no map.
        RigDraft::new(request)?.rig(path).map_err(|error| FileError::new(path, error.cause()))
    }

    #[doc(hidden)]
    pub fn from_text(text: &str, path: &Path) -> Result<Self, FileError> {
        loader::load(loader::MapFile { path, text }, &RigMap::from_bytes(text.as_bytes(), path)?)
    }

    /// What looks wrong in its files, though it could be used.
    pub fn notices(&self) -> &[FileError] {
        &self.notices
    }

    /// The file that holds the mesh.
    pub fn model(&self) -> &Path {
        &self.model
    }

    /// The model's name for a bone, if it has that bone.
    pub fn bone_name(&self, bone: Bone) -> Option<&str> {
        self.names[bone].as_deref()
    }

    /// The scale at which the model is as large as `pose`.
    pub fn scale_for(&self, pose: &SkeletonPose) -> f64 {
        self.to_upright.matrix3.x_axis.length() * pose.scale
    }

    /// The world position and rotation of the model's own bone, in its own axes.
    pub fn bone_pose(&self, pose: &SkeletonPose, bone: Bone) -> DAffine3 {
        let rotation = pose.joints.turns[self.leader(bone)] * self.rest_rotations[bone];
        DAffine3::from_rotation_translation(rotation, pose.joints.places[bone])
    }

    /// The rotation from rest of a bone whose own axes have this `rotation`.
    pub(super) fn turn_of(&self, bone: Bone, rotation: DQuat) -> DQuat {
        rotation * self.rest_rotations[bone].inverse()
    }

    /// From the model's own axes and origin to upright ones, at the size that it has in `pose`.
    #[doc(hidden)]
    pub fn model_transform(&self, pose: &SkeletonPose) -> DAffine3 {
        DAffine3::from_scale(DVec3::splat(pose.scale)) * self.to_upright
    }

    /// The names of the clips that scripts can play.
    pub fn script_clip_names(&self) -> impl Iterator<Item = &str> {
        self.script_clips.iter().map(|it| &*it.name)
    }

    /// The index of a script's clip.
    #[doc(hidden)]
    pub fn script_clip(&self, name: &str) -> Result<usize, UnknownClip> {
        self.script_clip_names().position(|it| it == name).ok_or_else(|| {
            let known: Vec<_> = self.script_clip_names().collect();
            UnknownClip(loader::no_such("clip", name, "the rig's `scripts`", &known))
        })
    }

    /// The underside of each heel, ball and tip, times `scale`.
    pub(super) fn sole_points(&self, joints: &super::Joints, scale: f64) -> [[DVec3; 3]; 2] {
        SIDES.map(|side| {
            let ([.., foot, toe], sole) = (Bone::leg(side), &self.soles[side as usize]);
            sole.points(joints.places[foot], joints.turns[foot], joints.turns[toe])
                .map(|it| it * scale)
        })
    }

    /// The bone whose rotation `bone` is drawn with. The top of a short spine moves as the arms do.
    fn leader(&self, bone: Bone) -> Bone {
        let top = Bone::UpperChest.lineage().find(|&it| self.names[it].is_some());
        if top == Some(bone) { Bone::UpperChest } else { bone }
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
