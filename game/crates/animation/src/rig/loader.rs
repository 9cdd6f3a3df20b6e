//! Resolves a rig map's names in its glTF files. An error for a missing name lists those that exist.

use std::path::Path;

use footwork_controller::{files, files::FileError, math::flat};
use glam::DVec3;

use super::{
    Actions, ClipId, LocomotionSet, Rig, STANDARD_HEIGHT, WallClips,
    map::{ClipNames, GaitNames, RigMap, WallNames, glob_match},
    retarget::{BoneBinding, RestPose},
    source::GltfFile,
};
use crate::{Bone, PerBone, Sole, clip::Clip, skeleton::SIDES};

/// The most that a rig's clips may last in all, in seconds.
const MAX_SECONDS: f64 = 3600.0;

/// An error lists at most this many names.
const MAX_LISTED: usize = 400;

/// A cycle travels at least this fast, in m/s.
const MIN_CYCLE_SPEED: f64 = 0.1;

/// The map's file, for errors.
#[derive(Clone, Copy)]
struct MapFile<'a> {
    path: &'a Path,
    text: &'a str,
}

impl MapFile<'_> {
    /// An error at the line that gives `name`.
    fn error(self, name: &str, cause: impl std::fmt::Display) -> FileError {
        FileError::at_name(self.path, self.text, name, cause)
    }

    fn missing(self, kind: &str, name: &str, files: &str, mut known: Vec<&str>) -> FileError {
        known.retain(|name| !name.is_empty());
        let hint = files::nearest(name, &known)
            .map_or(String::new(), |near| format!(" Did you mean `{near}`?"));
        let list = match known.len() {
            0 => "none".to_owned(),
            1..=MAX_LISTED => known.join(", "),
            count => {
                format!("{} and {} more", known[..MAX_LISTED].join(", "), count - MAX_LISTED)
            }
        };
        self.error(
            name,
            format_args!(
                "there is no {kind} `{name}` in {files}.{hint} The {kind}s there are: {list}"
            ),
        )
    }

    fn bind<'s>(self, map: &RigMap, source: &'s GltfFile) -> Result<BoneBinding<'s>, FileError> {
        let find = |name: &str| {
            let known = || source.nodes.iter().map(|node| node.name.as_str()).collect();
            source.node(name).ok_or_else(|| self.missing("bone", name, &file_name(source), known()))
        };
        let (names, mut found) = (map.bones.per_bone(), PerBone::<Option<usize>>::default());
        for (bone, name) in Bone::ALL.into_iter().filter_map(|bone| Some((bone, names[bone]?))) {
            let node = find(name)?;
            let parent = std::iter::successors(bone.parent(), |bone| bone.parent())
                .find_map(|bone| found[bone]);
            if let Some(parent) =
                parent.filter(|&parent| source.ancestry(node).skip(1).all(|above| above != parent))
            {
                let parent = &source.nodes[parent].name;
                return Err(self.error(
                    name,
                    format_args!("the bone `{name}` must hang from `{parent}`, and does not"),
                ));
            }
            found[bone] = Some(node);
        }
        Ok(BoneBinding::new(source, &found, map.bones.root.as_deref().map(find).transpose()?))
    }
}

fn file_name(source: &GltfFile) -> String {
    source.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

pub(super) fn load(path: &Path, text: &str, map: &RigMap) -> Result<Rig, FileError> {
    let file = MapFile { path, text };
    let open = |name: &String| {
        GltfFile::load(&path.with_file_name(name.replace('\\', "/")))
            .map_err(|cause| file.error(name, cause))
    };
    let sources = std::iter::once(&map.model)
        .chain(&map.clip_files)
        .map(open)
        .collect::<Result<Vec<_>, _>>()?;
    let bindings =
        sources.iter().map(|source| file.bind(map, source)).collect::<Result<Vec<_>, _>>()?;
    let rest = bindings[0].rest(STANDARD_HEIGHT / map.height);
    check_rest_pose(&rest.positions).map_err(|cause| file.error(&map.model, cause))?;

    let soles = SIDES.map(|side| {
        let [.., ankle, toe] = Bone::leg(side).map(|bone| rest.positions[bone]);
        let ball = toe - flat(ankle);
        let ahead = flat(ball).normalize_or(DVec3::Z) * rest.scale;
        Sole {
            ankle: ankle - flat(ankle),
            heel: -ahead * map.heel,
            ball,
            tip: flat(ball) + ahead * map.toes,
        }
    });
    let mut reader = ClipReader {
        file,
        bindings: &bindings,
        rest: &rest,
        soles,
        clips: Vec::new(),
        seconds: 0.0,
    };
    let standing = reader.gaits(&map.clips.standing)?;
    let crouched = map.clips.crouched.as_ref().map(|names| reader.gaits(names)).transpose()?;
    let actions = reader.actions(&map.clips)?;
    let names = map.bones.per_bone();
    Ok(Rig {
        model: sources[0].path.clone(),
        names: PerBone::from_fn(|bone| names[bone].map(str::to_owned)),
        model_scale: rest.scale,
        rest: rest.positions,
        rest_rotations: rest.rotations,
        eyes: map.eyes * rest.scale,
        soles,
        clips: reader.clips,
        standing,
        crouched,
        actions,
    })
}

/// Refuses a rest pose that the rest of animation could make no sense of.
fn check_rest_pose(rest: &PerBone<DVec3>) -> Result<(), String> {
    let head = rest[Bone::Head].y / STANDARD_HEIGHT;
    if !(0.5..=1.0).contains(&head) {
        return Err(format!(
            "the head joint is at {:.0}% of `height`. The model must stand on its origin with Y up, and `height` must be in its units",
            100.0 * head
        ));
    }
    let [left, right] = SIDES.map(|side| Bone::leg(side).map(|bone| rest[bone]));
    let stands =
        |leg: &[DVec3; 4]| leg[0].y > leg[1].y && leg[1].y > leg[2].y && leg[3].z > leg[2].z;
    if !(stands(&left) && stands(&right) && left[0].x > right[0].x) {
        return Err("the model must stand facing +Z, with its left leg towards +X".to_owned());
    }
    Ok(())
}

/// The clips that have been read so far.
struct ClipReader<'a> {
    file: MapFile<'a>,
    bindings: &'a [BoneBinding<'a>],
    rest: &'a RestPose,
    soles: [Sole; 2],
    clips: Vec<Clip>,
    seconds: f64,
}

impl ClipReader<'_> {
    /// Reads each clip that matches `pattern`, and puts its mirror image after it.
    fn read(&mut self, pattern: &str, is_looped: bool) -> Result<Vec<ClipId>, FileError> {
        let mut read = Vec::new();
        for binding in self.bindings {
            for (index, name) in binding
                .source
                .clip_names()
                .enumerate()
                .filter(|(_, name)| glob_match(pattern, name))
            {
                let refuse = |cause: &str| {
                    let file = file_name(binding.source);
                    self.file.error(
                        pattern,
                        format_args!("the clip `{name}` in {file} cannot be used: {cause}"),
                    )
                };
                let raw = binding.source.clip(index).map_err(refuse)?;
                self.seconds += raw.seconds;
                if self.seconds > MAX_SECONDS {
                    return Err(refuse(&format!(
                        "with it the clips last over {MAX_SECONDS} s in all"
                    )));
                }
                let poses = binding
                    .poses(&raw, self.rest, is_looped)
                    .ok_or_else(|| refuse("it puts a bone out of all bounds"))?;
                let clip = Clip::new(name, is_looped, &poses, &self.rest.positions, &self.soles);
                read.push(ClipId(self.clips.len()));
                self.clips.extend([clip.clone(), clip.mirrored()]);
            }
        }
        if read.is_empty() {
            let sources = || self.bindings.iter().map(|binding| binding.source);
            let files = sources().map(file_name).collect::<Vec<_>>().join(" or ");
            return Err(self.file.missing(
                "clip",
                pattern,
                &files,
                sources().flat_map(GltfFile::clip_names).collect(),
            ));
        }
        Ok(read)
    }

    fn looped(&mut self, name: &str) -> Result<ClipId, FileError> {
        Ok(self.read(name, true)?[0])
    }

    fn once(&mut self, name: &Option<String>) -> Result<Option<ClipId>, FileError> {
        name.as_ref().map(|name| Ok(self.read(name, false)?[0])).transpose()
    }

    /// Cycles, which must travel and put their feet down.
    fn cycles(&mut self, pattern: &str) -> Result<Vec<ClipId>, FileError> {
        let cycles = self.read(pattern, true)?;
        for clip in cycles.iter().map(|id| &self.clips[id.0]) {
            if clip.pace().length() < MIN_CYCLE_SPEED {
                let cause = format!(
                    "the cycle `{}` stays on the spot. Export it with its root motion",
                    clip.name
                );
                return Err(self.file.error(pattern, cause));
            }
        }
        Ok(cycles)
    }

    fn gaits(&mut self, names: &GaitNames) -> Result<LocomotionSet, FileError> {
        let idle = self.looped(&names.idle)?;
        let (mut cycles, mut moves) = (Vec::new(), Vec::new());
        for pattern in &names.cycles {
            cycles.extend(self.cycles(pattern)?);
        }
        for pattern in &names.moves {
            moves.extend(self.read(pattern, false)?);
        }
        if cycles.is_empty() {
            return Err(FileError::at_field(
                self.file.path,
                self.file.text,
                "cycles",
                "`cycles` needs at least one clip",
            ));
        }
        Ok(LocomotionSet::new(&self.clips, idle, &cycles, &moves, &self.rest.positions))
    }

    fn wall(&mut self, names: &Option<WallNames>) -> Result<Option<WallClips>, FileError> {
        let Some(WallNames { enter, cycle, peel }) = names else { return Ok(None) };
        Ok(Some(WallClips {
            enter: self.once(enter)?,
            cycle: self.cycles(cycle)?[0],
            peel: self.once(peel)?,
        }))
    }

    fn actions(&mut self, names: &ClipNames) -> Result<Actions, FileError> {
        let (left, right) = (self.wall(&names.wall_left)?, self.wall(&names.wall_right)?);
        let jump = self.once(&names.jump)?;
        Ok(Actions {
            fall: self.looped(&names.fall)?,
            jump,
            leap: self.once(&names.leap)?.or(jump),
            soft_landing: self.once(&names.soft_landing)?,
            hard_landing: self.once(&names.hard_landing)?,
            dodge_forward: self.once(&names.dodge_forward)?,
            dodge_back: self.once(&names.dodge_back)?,
            dodge_left: self.once(&names.dodge_left)?,
            carry: self.once(&names.carry)?,
            downed: self.once(&names.downed)?,
            walls: [
                left.or(right.map(WallClips::mirrored)),
                right.or(left.map(WallClips::mirrored)),
            ],
            dash: self.once(&names.dash)?,
        })
    }
}
