//! From a file's own bones, axes and units to the 22 bones, at the size of the default capsule.

use glam::{DAffine3, DQuat, DVec3, Vec3Swizzles};

use super::source::{Source, Take};
use crate::{
    animation::{
        Bone, PerBone,
        clip::{FRAME_RATE, Root},
        skeleton::Posture,
    },
    math::{flat, wrap_degrees, yaw_of, yaw_turn},
};

/// Without a root bone, the root is the hips' mean over this many frames to either side.
const ROOT_SMOOTHING: isize = 20;

/// A file's nodes for each bone, and then for the root.
pub(super) struct Binding<'a> {
    pub source: &'a Source,
    nodes: Vec<usize>,
    has_root: bool,
}

/// The model's rest pose.
pub(super) struct Rest {
    /// From the model's units to metres of a standard figure.
    pub scale: f64,
    pub places: PerBone<DVec3>,
    pub turns: PerBone<DQuat>,
    root_turn: DQuat,
}

impl<'a> Binding<'a> {
    /// A bone that the map leaves out is one with its parent.
    pub fn new(source: &'a Source, found: &PerBone<Option<usize>>, root: Option<usize>) -> Self {
        let nearest = |bone| {
            std::iter::successors(Some(bone), |bone: &Bone| bone.parent())
                .find_map(|bone| found[bone])
        };
        let mut nodes: Vec<_> = Bone::ALL.into_iter().filter_map(nearest).collect();
        nodes.push(root.unwrap_or(nodes[0]));
        Self { source, nodes, has_root: root.is_some() }
    }

    pub fn rest(&self, scale: f64) -> Rest {
        let placed = self.source.placer(&self.nodes)(None);
        Rest {
            scale,
            places: PerBone::from_fn(|bone| placed[bone as usize].translation * scale),
            turns: PerBone::from_fn(|bone| turn_of(&placed[bone as usize])),
            root_turn: turn_of(&placed[Bone::ALL.len()]),
        }
    }

    /// A clip's frames, each as a root and a posture about it; `None` if a number is not finite.
    pub fn poses(&self, take: &Take, rest: &Rest, is_looped: bool) -> Option<Vec<(Root, Posture)>> {
        let length = (take.seconds * FRAME_RATE).round().max(1.0);
        let mut place = self.source.placer(&self.nodes);
        let (mut roots, mut postures) = (Vec::<Root>::new(), Vec::new());
        for frame in 0..=length as usize {
            let placed = place(Some((take, take.start + take.seconds * frame as f64 / length)));
            let root = &placed[Bone::ALL.len()];
            let yaw = yaw_of((turn_of(root) * rest.root_turn.inverse() * DVec3::Z).xz());
            let before = roots.last().map_or(yaw, |root| root.yaw);
            let yaw = before + wrap_degrees(yaw - before);
            roots.push(Root { place: flat(root.translation) * rest.scale, yaw });
            let whole = PerBone::from_fn(|bone| {
                turn_of(&placed[bone as usize]) * rest.turns[bone].inverse()
            });
            let turns = PerBone::from_fn(|bone| {
                bone.parent().map_or(whole[bone], |parent| whole[parent].inverse() * whole[bone])
            });
            postures.push(Posture { hips: placed[0].translation * rest.scale, turns });
        }
        if !self.has_root {
            roots = steadied(&roots, is_looped);
        }
        let about_root = |(root, mut posture): (Root, Posture)| {
            posture.hips = yaw_turn(-root.yaw) * (posture.hips - root.place);
            posture.turns[Bone::Hips] = yaw_turn(-root.yaw) * posture.turns[Bone::Hips];
            let is_sound = posture.hips.length() < 1e3
                && root.place.length() < 1e6
                && Bone::ALL.iter().all(|&bone| posture.turns[bone].is_finite());
            is_sound.then_some((root, posture))
        };
        roots.into_iter().zip(postures).map(about_root).collect()
    }
}

fn turn_of(transform: &DAffine3) -> DQuat {
    transform.to_scale_rotation_translation().1.normalize()
}

/// The hips' path without their sway. A loop goes in a straight line, facing the model's front.
fn steadied(hips: &[Root], is_looped: bool) -> Vec<Root> {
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
