//! The hips, spine, neck and head, found from the limbs. Their names are too varied to go by alone.

use glam::DVec3;

use super::{BoneNodes, Survey};
use crate::Bone;

/// The head is at least this fraction of the box round it and the neck.
const HEAD_FRACTION: f64 = 0.5;

/// Keeps any head, neck and hips that were found by name, if they are where those belong.
pub(super) fn find(survey: &Survey, bones: &mut BoneNodes, up: DVec3) -> Result<(), String> {
    let (nodes, level) = (survey.nodes, |node| survey.position(node).dot(up));
    let [knee, hip, shoulder] = [Bone::LeftShin, Bone::LeftThigh, Bone::LeftUpperArm]
        .map(|bone| survey.joint(bones, bone).dot(up));
    // Rigify's `head` is a control.
    let is_drawn = |node| survey.deforms(node) || !survey.has_mesh();
    let head = bones[Bone::Head].filter(|&it| level(it) > hip && is_drawn(it));
    let head = head.or_else(|| head_by_shape(survey, bones, up));
    let head = head.ok_or("it has no head bone above its shoulders")?;

    let is_above_knees = |&it: &usize| survey.is_bone(it) && level(it) > knee;
    let mut chain: Vec<_> = nodes.ancestry(head).skip(1).take_while(is_above_knees).collect();
    chain.reverse();
    let fork = bones[Bone::LeftThigh].and_then(|thigh| nodes.common_ancestor(thigh, head));
    // Auto-Rig Pro's spine does not hang from its hips.
    let thighs = bones[Bone::LeftThigh].zip(bones[Bone::RightThigh]);
    let pelvis = thighs.and_then(|(left, right)| nodes.common_ancestor(left, right));
    let is_apart = !fork.is_some_and(|it| chain.contains(&it));
    if let Some(pelvis) = pelvis.filter(|&it| is_apart && is_above_knees(&it) && survey.deforms(it))
    {
        chain.insert(0, pelvis);
    }
    let index_of = |node: Option<usize>| chain.iter().position(|&it| Some(it) == node);
    let first_deforming = chain.iter().position(|&it| survey.deforms(it));
    let hips = index_of(bones[Bone::Hips]).or(index_of(fork)).or(first_deforming).unwrap_or(0);
    let is_neck = |&it: &usize| {
        level(it) > shoulder && bones[Bone::LeftUpperArm].is_none_or(|arm| !nodes.is_under(arm, it))
    };
    let neck = index_of(bones[Bone::Neck]).or(chain.iter().position(is_neck));
    let spine = chain.get(hips + 1..neck.unwrap_or(chain.len())).unwrap_or_default();
    if spine.is_empty() {
        return Err("it has no spine bone between its hips and its head".to_owned());
    }
    let inner = |index: usize| spine.get(index).copied().filter(|_| index > 0);
    bones[Bone::Hips] = Some(chain[hips]);
    bones[Bone::Spine] = Some(spine[0]);
    bones[Bone::Chest] = inner(spine.len() / 2).filter(|_| spine.len() > 2);
    bones[Bone::UpperChest] = inner(spine.len() - 1);
    (bones[Bone::Neck], bones[Bone::Head]) = (neck.map(|it| chain[it]), Some(head));
    Ok(())
}

/// The highest bone of the back is the upper chest, since that is the one that the arms move with.
pub(super) fn spread_spine(bones: &mut BoneNodes) {
    if bones[Bone::UpperChest].is_none() {
        bones[Bone::UpperChest] = bones[Bone::Chest].take();
    }
}

/// Of the bones between and above the shoulders, the last that moves most of the mesh that any of them
/// does. With no mesh it is the second of them, since the first is a neck.
fn head_by_shape(survey: &Survey, bones: &BoneNodes, up: DVec3) -> Option<usize> {
    let arms = [Bone::LeftUpperArm, Bone::RightUpperArm];
    let [left, right] = arms.map(|bone| survey.joint(bones, bone));
    let (middle, width) = (left.midpoint(right), left.distance(right));
    let is_candidate = |&it: &usize| {
        let offset = survey.position(it) - middle;
        (survey.deforms(it) || !survey.has_mesh())
            && offset.dot(up) > 0.0
            && offset.dot(left - right).abs() < 0.04 * width * width
            && bones[arms[0]].is_none_or(|arm| !survey.nodes.is_under(arm, it))
    };
    let mut candidates: Vec<_> = survey.bones().filter(is_candidate).collect();
    candidates.sort_by_key(|&it| survey.nodes.ancestry(it).count());
    let volume = |&top: &usize| {
        let below = survey.bones().filter(|&it| survey.nodes.is_under(it, top));
        let vertices = below.flat_map(|it| survey.vertices(it).iter().copied());
        let corner = |pick: fn(_, _) -> _| vertices.clone().reduce(pick).unwrap_or_default();
        (corner(DVec3::max) - corner(DVec3::min)).element_product()
    };
    let largest = candidates.iter().map(volume).fold(0.0, f64::max);
    let head = candidates.iter().rfind(|it| volume(it) > HEAD_FRACTION * largest);
    head.or(candidates.iter().take(2).next_back()).copied()
}
