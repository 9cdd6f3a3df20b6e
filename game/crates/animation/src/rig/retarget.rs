//! Retargeting: from a file's own bones, axes and units to the 22 bones, at the standard height.

use footwork_controller::math::{flat, wrap_degrees, yaw_of, yaw_turn};
use glam::{DAffine3, DQuat, DVec3, Vec3Swizzles};

use super::source::{GltfFile, SourceClip};
use crate::{
    Bone, PerBone,
    clip::{FRAME_RATE, Root},
    skeleton::Posture,
};

/// Without a root bone, the root is the hips' mean over this many frames to either side.
const ROOT_SMOOTHING: isize = 20;

/// A file's nodes for each bone, and then for the root.
pub(super) struct BoneBinding<'a> {
    pub source: &'a GltfFile,
    nodes: Vec<usize>,
    has_root: bool,
}

/// The model's rest pose.
pub(super) struct RestPose {
    /// From the model's units to metres at the standard height.
    pub scale: f64,
    pub positions: PerBone<DVec3>,
    pub rotations: PerBone<DQuat>,
    root_rotation: DQuat,
}

impl<'a> BoneBinding<'a> {
    /// A bone that the map leaves out uses its parent's node.
    pub fn new(source: &'a GltfFile, found: &PerBone<Option<usize>>, root: Option<usize>) -> Self {
        let nearest = |bone| {
            std::iter::successors(Some(bone), |bone: &Bone| bone.parent())
                .find_map(|bone| found[bone])
        };
        let mut nodes: Vec<_> = Bone::ALL.into_iter().filter_map(nearest).collect();
        nodes.push(root.unwrap_or(nodes[0]));
        Self { source, nodes, has_root: root.is_some() }
    }

    pub fn rest(&self, scale: f64) -> RestPose {
        let globals = self.source.sampler(&self.nodes)(None);
        RestPose {
            scale,
            positions: PerBone::from_fn(|bone| globals[bone as usize].translation * scale),
            rotations: PerBone::from_fn(|bone| rotation_of(&globals[bone as usize])),
            root_rotation: rotation_of(&globals[Bone::ALL.len()]),
        }
    }

    /// A clip's frames, each as a root and a pose relative to it; `None` if a number is not finite.
    pub fn poses(
        &self,
        clip: &SourceClip,
        rest: &RestPose,
        is_looped: bool,
    ) -> Option<Vec<(Root, Posture)>> {
        let length = (clip.seconds * FRAME_RATE).round().max(1.0);
        let mut sample = self.source.sampler(&self.nodes);
        let (mut roots, mut postures) = (Vec::<Root>::new(), Vec::new());
        for frame in 0..=length as usize {
            let globals = sample(Some((clip, clip.start + clip.seconds * frame as f64 / length)));
            let root = &globals[Bone::ALL.len()];
            let yaw = yaw_of((rotation_of(root) * rest.root_rotation.inverse() * DVec3::Z).xz());
            let before = roots.last().map_or(yaw, |root| root.yaw);
            let yaw = before + wrap_degrees(yaw - before);
            roots.push(Root { place: flat(root.translation) * rest.scale, yaw });
            let global = PerBone::from_fn(|bone| {
                rotation_of(&globals[bone as usize]) * rest.rotations[bone].inverse()
            });
            let turns = PerBone::from_fn(|bone| {
                bone.parent().map_or(global[bone], |parent| global[parent].inverse() * global[bone])
            });
            postures.push(Posture { hips: globals[0].translation * rest.scale, turns });
        }
        if !self.has_root {
            roots = smoothed_root(&roots, is_looped);
        }
        let to_root_space = |(root, mut posture): (Root, Posture)| {
            posture.hips = yaw_turn(-root.yaw) * (posture.hips - root.place);
            posture.turns[Bone::Hips] = yaw_turn(-root.yaw) * posture.turns[Bone::Hips];
            let is_valid = posture.hips.length() < 1e3
                && root.place.length() < 1e6
                && Bone::ALL.iter().all(|&bone| posture.turns[bone].is_finite());
            is_valid.then_some((root, posture))
        };
        roots.into_iter().zip(postures).map(to_root_space).collect()
    }
}

fn rotation_of(transform: &DAffine3) -> DQuat {
    transform.to_scale_rotation_translation().1.normalize()
}

/// The hips' path without their sway. A loop goes in a straight line, facing the model's front.
fn smoothed_root(hips: &[Root], is_looped: bool) -> Vec<Root> {
    let last = hips.len() as isize - 1;
    let straight = |i: isize| {
        let place = hips[0].place.lerp(hips[last as usize].place, i as f64 / last as f64);
        Root { place, yaw: 0.0 }
    };
    let mean = |i: isize| {
        let reach = ROOT_SMOOTHING.min(i).min(last - i);
        let around = &hips[(i - reach) as usize..=(i + reach) as usize];
        let count = around.len() as f64;
        Root {
            place: around.iter().map(|root| root.place).sum::<DVec3>() / count,
            yaw: around.iter().map(|root| root.yaw).sum::<f64>() / count,
        }
    };
    (0..=last).map(|i| if is_looped { straight(i) } else { mean(i) }).collect()
}
