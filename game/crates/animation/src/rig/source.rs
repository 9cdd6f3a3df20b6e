//! A file of clips together with its skeleton, and sampling of those clips on the 22 bones.

use footwork_controller::math::{flat, wrap_degrees, yaw_of, yaw_turn};
use footwork_model::{ModelFile, Sampler, SourceClip};
use glam::{DVec3, Vec3Swizzles};

use super::rest_pose::{RestPose, rotation_of};
use crate::{
    Bone, PerBone,
    clip::{FRAME_RATE, Keyframe, Root},
    humanoid::BoneNodes,
    skeleton::Posture,
};

/// Where the root is taken from the hips, it is their mean over this many frames to either side.
const ROOT_SMOOTHING: isize = 20;

/// Hips that end this far from where they began have travelled, in metres.
const TRAVEL: f64 = 0.25;

/// A root that ends this near has not.
const STILL: f64 = 1e-3;

/// How a clip's root moves if no bone carries it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum RootPath {
    /// In a straight line, facing the model's front.
    Straight,
    /// With the hips, and turning as they do.
    Turning,
    /// With the hips if they travel, facing the model's front.
    Unturned,
}

pub(super) struct Source {
    pub file: ModelFile,
    pub bones: BoneNodes,
    pub root: Option<usize>,
    pub rest: RestPose,
}

impl Source {
    /// A clip's frames, with no contacts marked; `None` if a number is out of all bounds.
    pub fn sample(&self, clip: &SourceClip, path: RootPath) -> Option<Vec<Keyframe>> {
        let (nodes, rest) = (&self.file.nodes, &self.rest);
        let node_of =
            PerBone::from_fn(|bone| bone.lineage().find_map(|it| self.bones[it]).unwrap_or(0));
        let wanted: Vec<_> = Bone::ALL.iter().map(|&it| node_of[it]).chain(self.root).collect();
        let (mut sampler, upright) =
            (Sampler::new(nodes, clip, &wanted), rotation_of(&rest.to_upright));
        let root_at_rest =
            self.root.map(|it| (it, (upright * rotation_of(&nodes[it].rest)).inverse()));

        let length = (clip.seconds * FRAME_RATE).round().max(1.0);
        let (mut roots, mut hips, mut postures) = (Vec::new(), Vec::new(), Vec::new());
        for frame in 0..=length as usize {
            let globals = sampler.at(clip.seconds * frame as f64 / length);
            let position =
                |node: usize| rest.to_upright.transform_point3(globals[node].translation);
            let rotation = |node: usize| upright * rotation_of(&globals[node]);
            let global =
                PerBone::from_fn(|bone| rotation(node_of[bone]) * rest.rotations[bone].inverse());
            let posture = Posture::from_global(position(node_of[Bone::Hips]), &global);
            extend(&mut hips, posture.hips, global[Bone::Hips] * DVec3::Z);
            if let Some((root, from_rest)) = root_at_rest {
                extend(&mut roots, position(root), rotation(root) * from_rest * DVec3::Z);
            }
            postures.push(posture);
        }
        let roots = root_path(roots, &hips, path);
        let to_root_space = |(root, mut posture): (Root, Posture)| {
            posture.hips = yaw_turn(-root.yaw) * (posture.hips - root.place);
            posture.turns[Bone::Hips] = yaw_turn(-root.yaw) * posture.turns[Bone::Hips];
            let is_valid = posture.hips.length() < 1e3
                && root.place.length() < 1e6
                && Bone::ALL.iter().all(|&bone| posture.turns[bone].is_finite());
            is_valid.then_some(Keyframe { root, posture, is_down: [false; 2] })
        };
        roots.into_iter().zip(postures).map(to_root_space).collect()
    }
}

/// Adds a point to a path, counting whole turns.
fn extend(path: &mut Vec<Root>, position: DVec3, ahead: DVec3) {
    let yaw = yaw_of(ahead.xz());
    let before = path.last().map_or(yaw, |root| root.yaw);
    path.push(Root { place: flat(position), yaw: before + wrap_degrees(yaw - before) });
}

/// The root bone's path, unless there is no such bone, or the hips travel and leave it behind.
fn root_path(roots: Vec<Root>, hips: &[Root], path: RootPath) -> Vec<Root> {
    let travel = |path: &[Root]| path[0].place.distance(path[path.len() - 1].place);
    let last = hips.len() as isize - 1;
    let is_left_behind =
        || path != RootPath::Unturned && travel(&roots) < STILL && travel(hips) > TRAVEL;
    if !roots.is_empty() && !is_left_behind() {
        // A script's clip or a loop in place turns the skeleton, and never the character.
        let is_unturned =
            path == RootPath::Unturned || path == RootPath::Straight && travel(&roots) < STILL;
        let unturned = |root: Root| Root { yaw: 0.0, ..root };
        return if is_unturned { roots.into_iter().map(unturned).collect() } else { roots };
    }
    let mean = |i: isize| {
        let reach = ROOT_SMOOTHING.min(i).min(last - i);
        let around = &hips[(i - reach) as usize..=(i + reach) as usize];
        let count = around.len() as f64;
        Root {
            place: around.iter().map(|root| root.place).sum::<DVec3>() / count,
            yaw: around.iter().map(|root| root.yaw).sum::<f64>() / count,
        }
    };
    let at = |i: isize| match path {
        RootPath::Straight => Root {
            place: hips[0].place.lerp(hips[last as usize].place, i as f64 / last as f64),
            yaw: 0.0,
        },
        RootPath::Turning => mean(i),
        RootPath::Unturned if travel(hips) > TRAVEL => {
            Root { place: mean(i).place - hips[0].place, yaw: 0.0 }
        }
        RootPath::Unturned => Root::default(),
    };
    (0..=last).map(at).collect()
}
