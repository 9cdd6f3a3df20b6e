//! Resolves a rig map's names in its files. An error for a missing name lists those that exist.

use std::{fmt::Display, path::Path};

use footwork_controller::{files, files::FileError};
use footwork_model::{ModelFile, Nodes};

use super::{
    MANNEQUIN_LEG, Rig, clip_reader::ClipReader, clip_sets, mannequin::Mannequin, map::RigMap,
    rest_pose::RestPose, source::Source,
};
use crate::{
    Bone, PerBone,
    humanoid::{BoneNodes, Evidence, Humanoid, Measurements, Survey},
};

/// An error lists at most this many names.
const MAX_LISTED: usize = 400;

/// The map's file, for errors.
#[derive(Clone, Copy)]
pub(super) struct MapFile<'a> {
    pub path: &'a Path,
    pub text: &'a str,
}

pub(super) fn load(file: MapFile, map: &RigMap) -> Result<Rig, FileError> {
    let open = |name: &String| {
        ModelFile::load(&file.path.with_file_name(name.replace('\\', "/")))
            .map_err(|cause| file.error(name, cause))
    };
    let mut model = file.bind(map, open(&map.model)?)?;
    model.rest.check().map_err(|cause| file.error(&map.model, cause))?;
    let hidden = map.hide.iter().map(|name| file.node("node", name, &model.file));
    let hidden = hidden.collect::<Result<_, _>>()?;
    let mannequin = map.borrows().then(Mannequin::load).transpose()?;
    if let Some(mannequin) = &mannequin {
        model.rest = model.rest.posed_like(&mannequin.source.rest);
    }

    let (mut sources, mut notices) = (vec![model], Vec::new());
    for name in &map.clip_files {
        let source =
            bind_clip_file(map, open(name)?, &sources[0]).map_err(|it| file.error(name, it))?;
        if !source.has_rest_pose {
            let cause = format!(
                "{name} has another skeleton and no rest pose, so its clips may lean or twist. Export it with its skin"
            );
            notices.push(file.error(name, cause));
        }
        sources.push(source.source);
    }
    let mut reader = ClipReader::new(file, map, &sources, mannequin.as_ref());
    let sets =
        clip_sets::read(&mut reader, &map.clips, mannequin.as_ref().map(|it| &it.map.clips))?;
    let Source { file: model, bones, rest, .. } = &sources[0];
    notices.append(&mut reader.notices);
    Ok(Rig {
        model: model.path.clone(),
        names: PerBone::from_fn(|bone| bones[bone].map(|it| model.nodes[it].name.clone())),
        hidden,
        to_upright: rest.to_upright,
        rest: rest.positions,
        rest_rotations: rest.rotations,
        leg_scale: rest.leg_length() / MANNEQUIN_LEG,
        eyes: rest.eyes,
        soles: rest.soles(),
        clips: reader.clips,
        standing: sets.standing,
        crouched: sets.crouched,
        actions: sets.actions,
        script_clips: sets.script_clips,
        notices,
    })
}

impl MapFile<'_> {
    /// An error at the line that gives `name`.
    pub fn error(self, name: &str, cause: impl Display) -> FileError {
        FileError::at_name(self.path, self.text, name, cause)
    }

    pub fn missing(self, kind: &str, name: &str, files: &str, known: &[&str]) -> FileError {
        self.error(name, no_such(kind, name, files, known))
    }

    fn node(self, kind: &str, name: &str, file: &ModelFile) -> Result<usize, FileError> {
        let known = || file.nodes.iter().map(|node| node.name.as_str()).collect::<Vec<_>>();
        file.nodes.named(name).ok_or_else(|| self.missing(kind, name, &file.name(), &known()))
    }

    /// Finds the map's bones in `file`, which is as the map measures it.
    pub fn bind(self, map: &RigMap, file: ModelFile) -> Result<Source, FileError> {
        let (names, mut bones) = (map.bones.per_bone(), BoneNodes::default());
        for bone in Bone::ALL {
            bones[bone] = names[bone].map(|name| self.node("bone", name, &file)).transpose()?;
        }
        if let Some((node, cause)) = misplaced(&file.nodes, &bones) {
            let name = &file.nodes[node].name;
            return Err(self.error(name, format_args!("the bone `{name}` {cause}")));
        }
        let root =
            map.bones.root.as_deref().map(|name| self.node("bone", name, &file)).transpose()?;
        let rest = RestPose::new(&file.nodes, &bones, map.axes(), &map.measurements());
        Ok(Source { file, bones, root, rest })
    }
}

/// Says that there is no such name, and lists those that there are.
pub(super) fn no_such(kind: &str, name: &str, place: &str, known: &[&str]) -> String {
    let hint = files::nearest(name, known)
        .map_or(String::new(), |near| format!(" Did you mean `{near}`?"));
    let list = match known.len() {
        0 => "none".to_owned(),
        1..=MAX_LISTED => known.join(", "),
        count => format!("{} and {} more", known[..MAX_LISTED].join(", "), count - MAX_LISTED),
    };
    format!("there is no {kind} `{name}` in {place}.{hint} The {kind}s there are: {list}")
}

/// A node that is in the wrong limb, and what is wrong with it. It may hang from no bone
/// at all, or from any of the spine, as in Rigify's and Biped's skeletons.
fn misplaced(nodes: &Nodes, bones: &BoneNodes) -> Option<(usize, String)> {
    let wrong_limb = Bone::ALL.into_iter().find_map(|bone| {
        let (node, parent) = (bones[bone]?, bone.lineage().skip(1).find_map(|it| bones[it])?);
        let is_wrong = |other: Bone| {
            let is_allowed =
                bone.lineage().any(|it| it == other) || other.is_spine() && !bone.is_spine();
            !is_allowed && bones[other].is_some_and(|it| nodes.is_under(node, it))
        };
        let is_astray = !nodes.is_under(node, parent) && Bone::ALL.into_iter().any(is_wrong);
        is_astray.then(|| (node, format!("must hang from `{}`, and does not", nodes[parent].name)))
    });
    let used = || Bone::ALL.into_iter().filter_map(|it| bones[it]);
    let twice = used().find(|&node| used().filter(|&it| it == node).count() > 1);
    wrong_limb.or(twice.map(|node| (node, "is given twice".to_owned())))
}

struct ClipFile {
    source: Source,
    has_rest_pose: bool,
}

/// Finds the skeleton of a file of clips, which need not be the model's, and sizes it to the model's legs.
fn bind_clip_file(map: &RigMap, file: ModelFile, model: &Source) -> Result<ClipFile, String> {
    let names = map.bones.per_bone();
    let bones = PerBone::from_fn(|bone| file.nodes.named(names[bone]?));
    let has_the_names = Bone::ALL.iter().all(|&it| bones[it].is_some() == names[it].is_some());
    let root = map.bones.root.as_deref().and_then(|name| file.nodes.named(name));
    let is_in_place = |bone: Bone| {
        let pair = bones[bone].zip(model.bones[bone]);
        pair.is_none_or(|(own, it)| {
            file.nodes[own].rest.abs_diff_eq(model.file.nodes[it].rest, 1e-5)
        })
    };
    if has_the_names && Bone::ALL.into_iter().all(is_in_place) {
        return Ok(ClipFile {
            source: Source { file, bones, root, rest: model.rest.clone() },
            has_rest_pose: true,
        });
    }

    let meshes = file.meshes().unwrap_or_default();
    let survey = Survey::new(&file.nodes, meshes.parts.iter().filter(|it| it.influences.is_some()));
    let humanoid = match has_the_names {
        true => Humanoid::of_bones(&survey, bones, Evidence::Names),
        false => Humanoid::find(&file, &survey),
    };
    let own = humanoid.map(|it| {
        let rest = RestPose::new(&file.nodes, &it.bones, it.axes, &Measurements::of(&it, &survey));
        (it, rest)
    });
    let has_rest_pose = own.as_ref().is_ok_and(|it| !meshes.parts.is_empty() || it.1.is_neutral());
    if has_the_names && !has_rest_pose {
        // The file was saved in a frame of its clip. Only its units can differ from the model's.
        let thigh = |nodes: &Nodes, bones: &BoneNodes| {
            let [hip, knee] =
                [Bone::LeftThigh, Bone::LeftShin].map(|it| nodes[bones[it].unwrap_or(0)].rest);
            hip.translation.distance(knee.translation)
        };
        let mut rest = model.rest.clone();
        rest.to_upright.matrix3 *=
            thigh(&model.file.nodes, &model.bones) / thigh(&file.nodes, &bones);
        return Ok(ClipFile { source: Source { file, bones, root, rest }, has_rest_pose: true });
    }
    let (humanoid, rest) =
        own.map_err(|cause| format!("{} has no humanoid: {cause}", file.name()))?;
    let ratio = model.rest.leg_length() / rest.leg_length();
    let rest = rest.scaled(ratio).posed_like(&model.rest);
    Ok(ClipFile {
        source: Source { file, bones: humanoid.bones, root: humanoid.root, rest },
        has_rest_pose,
    })
}
