//! Finds a clip by its name in a rig's files or the mannequin's, and fits it to the rig's skeleton.

use std::{collections::HashSet, slice};

use footwork_controller::files::FileError;
use glam::DVec3;

use super::{
    ClipId,
    clip_names::ClipInFile,
    loader::MapFile,
    mannequin::Mannequin,
    map::RigMap,
    rest_pose::RestPose,
    retarget::Retarget,
    source::{RootPath, Source},
    timing::{self, ContactLimits},
};
use crate::{
    Bone,
    clip::{Clip, Keyframe},
};

/// The most that a rig's clips may last in all, in seconds.
const MAX_SECONDS: f64 = 3600.0;

/// A cycle travels at least this fast, in m/s.
const MIN_CYCLE_SPEED: f64 = 0.1;

/// Whose clip it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Owner {
    Rig,
    Mannequin,
}

/// What a clip is played as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Idle,
    Cycle,
    /// A start, a stop or a turn.
    Move,
    Fall,
    Jump,
    /// Any other that the character's state selects.
    Action,
    WallCycle,
    /// Meeting or leaving the wall of the last `WallCycle` that was read.
    WallTransition,
    Script,
}

impl Role {
    fn is_looped(self) -> bool {
        matches!(self, Self::Idle | Self::Cycle | Self::Fall | Self::WallCycle)
    }

    fn root_path(self) -> RootPath {
        match self {
            Self::Script => RootPath::Unturned,
            _ if self.is_looped() => RootPath::Straight,
            _ => RootPath::Turning,
        }
    }
}

/// A clip on the rig's skeleton, which has not been added to the rig yet.
pub(super) struct FittedClip {
    pub name: String,
    pub role: Role,
    pub frames: Vec<Keyframe>,
}

pub(super) struct ClipReader<'a> {
    pub file: MapFile<'a>,
    map: &'a RigMap,
    /// The model, and then each file of clips.
    sources: &'a [Source],
    mannequin: Option<&'a Mannequin>,
    pub clips: Vec<Clip>,
    pub notices: Vec<FileError>,
    seconds: f64,
    /// The names that several clips have, and that have been used for one.
    ambiguous: HashSet<String>,
    /// Where the feet of the last wall cycle tread.
    wall: DVec3,
}

/// A clip, and the skeleton of its file.
#[derive(Clone, Copy)]
struct Found<'a> {
    source: &'a Source,
    clip: ClipInFile<'a>,
}

impl<'a> ClipReader<'a> {
    pub fn new(
        file: MapFile<'a>,
        map: &'a RigMap,
        sources: &'a [Source],
        mannequin: Option<&'a Mannequin>,
    ) -> Self {
        let (clips, notices, seconds, ambiguous, wall) = Default::default();
        Self { file, map, sources, mannequin, clips, notices, seconds, ambiguous, wall }
    }

    pub fn rest(&self) -> &'a RestPose {
        &self.sources[0].rest
    }

    fn all(&self, owner: Owner) -> impl Iterator<Item = Found<'a>> + use<'a> {
        let lent = self.mannequin.filter(|_| owner == Owner::Mannequin);
        let sources = lent.map_or(self.sources, |it| slice::from_ref(&it.source));
        sources.iter().flat_map(|source| {
            ClipInFile::all_of(&source.file).map(move |clip| Found { source, clip })
        })
    }

    fn is_shared(&self, owner: Owner, found: &Found) -> bool {
        owner == Owner::Rig
            && self.all(owner).filter(|it| it.clip.short_name() == found.clip.short_name()).count()
                > 1
    }

    fn find(&self, owner: Owner, pattern: &str) -> Result<Vec<Found<'a>>, FileError> {
        let found: Vec<_> = self.all(owner).filter(|it| it.clip.matches(pattern)).collect();
        if !found.is_empty() {
            return Ok(found);
        }
        let files: Vec<_> = self.sources.iter().map(|it| it.file.name()).collect();
        let listed = |it: Found| {
            if self.is_shared(owner, &it) {
                it.clip.full_name()
            } else {
                it.clip.short_name().to_owned()
            }
        };
        let known: Vec<_> = self.all(owner).map(listed).collect();
        Err(self.file.missing(
            "clip",
            pattern,
            &(files.join(" or ")
                + if pattern.contains('#') { " (a file must be in `clip_files`)" } else { "" }),
            &Vec::from_iter(known.iter().map(String::as_str)),
        ))
    }

    /// Each clip that matches `pattern`.
    pub fn read_all(
        &mut self,
        owner: Owner,
        pattern: &str,
        role: Role,
    ) -> Result<Vec<FittedClip>, FileError> {
        let mut clips = Vec::new();
        for found in self.find(owner, pattern)? {
            match self.fit(owner, found, pattern, role) {
                Ok(clip) => clips.push(clip),
                // A model may have clips of its face alone, and nobody asked for those by name.
                Err(error) if role == Role::Script && pattern.contains('*') => {
                    self.notices.push(error)
                }
                Err(error) => return Err(error),
            }
        }
        Ok(clips)
    }

    /// The first clip that matches. It is an error to use one name of several clips for two things,
    /// except in a map that borrows nothing, as the first release's did not.
    pub fn read_one(
        &mut self,
        owner: Owner,
        name: &str,
        role: Role,
    ) -> Result<FittedClip, FileError> {
        let found = self.find(owner, name)?;
        if found.len() > 1 {
            let names: Vec<_> =
                found.iter().map(|it| format!("`{}`", it.clip.full_name())).collect();
            let cause = format!(
                "{} clips match `{name}`. Name one of them by its file: {}",
                found.len(),
                names.join(", ")
            );
            if !self.ambiguous.insert(name.to_owned()) && self.map.borrows() {
                return Err(self.file.error(name, cause));
            }
            self.notices.push(self.file.error(name, format_args!("{cause}. The first is used")));
        }
        self.fit(owner, found[0], name, role)
    }

    /// Adds a clip to the rig, with its mirror image after it.
    pub fn add(&mut self, clip: &FittedClip) -> ClipId {
        let rest = self.rest();
        let clip = Clip::new(
            &clip.name,
            clip.role.is_looped(),
            &clip.frames,
            &rest.positions,
            &rest.soles(),
        );
        self.clips.extend([clip.clone(), clip.mirrored()]);
        ClipId(self.clips.len() - 2)
    }

    fn fit(
        &mut self,
        owner: Owner,
        found: Found,
        pattern: &str,
        role: Role,
    ) -> Result<FittedClip, FileError> {
        let (Found { source, clip }, file) = (found, self.file);
        let refuse = |cause: &str| {
            let (name, place) = (clip.name(), source.file.name());
            file.error(
                pattern,
                format_args!("the clip `{name}` in {place} cannot be used: {cause}"),
            )
        };
        let raw = source.file.clip(clip.index).map_err(|cause| refuse(&cause))?;
        let seconds = self.seconds + if owner == Owner::Rig { raw.seconds } else { 0.0 };
        if seconds > MAX_SECONDS {
            return Err(refuse(&format!("with it the clips last over {MAX_SECONDS} s in all")));
        }
        self.seconds = seconds;
        let mut frames = source
            .sample(&raw, role.root_path())
            .ok_or_else(|| refuse("it puts a bone out of all bounds"))?;
        prepare(&mut frames, &source.rest, role).map_err(refuse)?;
        let frames = self.retarget(frames, owner, &source.rest, role);
        let name = clip.title(self.is_shared(owner, &found));
        Ok(FittedClip { name, role, frames })
    }

    fn retarget(
        &mut self,
        mut frames: Vec<Keyframe>,
        owner: Owner,
        from: &RestPose,
        role: Role,
    ) -> Vec<Keyframe> {
        let mut retarget = Retarget::new(from, self.rest());
        retarget.is_balanced = matches!(role, Role::Idle | Role::Cycle | Role::Move);
        if role == Role::WallCycle {
            self.wall = mean_contact(&frames, from);
        }
        if matches!(role, Role::WallCycle | Role::WallTransition) {
            retarget.anchor = self.wall;
        }
        // The model's own clips were made for its body.
        if !std::ptr::eq(from, self.rest())
            && (owner == Owner::Mannequin || from.positions != self.rest().positions)
        {
            retarget.arm_spread = self.map.arm_spread;
        }
        retarget.apply(&mut frames);
        if owner == Owner::Rig && self.map.borrows() && matches!(role, Role::Jump | Role::Fall) {
            // The capsule does the rising.
            let standing = self.rest().positions[Bone::Hips].y;
            frames.iter_mut().for_each(|it| it.posture.hips.y = it.posture.hips.y.min(standing));
        }
        // Legs swing as pendulums do, so time scales with the root of their length.
        let tempo = retarget.ratio.sqrt();
        match (owner, role) {
            (Owner::Mannequin, Role::Cycle | Role::Move) => timing::stretched(&frames, tempo),
            (Owner::Mannequin, Role::WallCycle) => {
                timing::at_speed(&timing::stretched(&frames, tempo), 1.0 / tempo)
            }
            _ => frames,
        }
    }
}

/// Closes a loop, gives a cycle its speed, and marks the contacts.
fn prepare(frames: &mut [Keyframe], rest: &RestPose, role: Role) -> Result<(), &'static str> {
    if role.is_looped() {
        timing::close_loop(frames);
    }
    let is_slow = |frames: &[Keyframe]| timing::pace(frames).length() < MIN_CYCLE_SPEED;
    let is_in_place = matches!(role, Role::Cycle | Role::WallCycle) && is_slow(frames);
    if is_in_place {
        timing::add_root_motion(frames, rest);
        if is_slow(frames) {
            return Err("it stays on the spot, and its feet take no steps to give it a speed");
        }
    }
    let limits = if is_in_place { ContactLimits::LOOSE } else { ContactLimits::STRICT };
    timing::mark_contacts(frames, rest, role.is_looped(), limits);
    Ok(())
}

/// How far to the side and how high the feet are while they are down.
fn mean_contact(frames: &[Keyframe], rest: &RestPose) -> DVec3 {
    let prints = timing::footprints(frames, rest);
    let of_foot =
        |foot: usize| frames.iter().zip(&prints[foot]).filter(move |it| it.0.is_down[foot]);
    let contacts: Vec<_> =
        (0..2).flat_map(of_foot).map(|(frame, print)| *print - frame.root.place).collect();
    contacts.iter().sum::<DVec3>().with_z(0.0) / contacts.len().max(1) as f64
}
