//! A rig's model, made ready to draw.

use footwork_controller::{files::FileError, math::flat};
use footwork_model::{Meshes, ModelFile, Nodes};
use glam::{DAffine3, DQuat, DVec3};

use super::Rig;
use crate::{
    Bone, SkeletonPose,
    humanoid::{BoneNodes, Survey},
    skeleton::SIDES,
};

/// Each joint of a straight finger is curled by this many degrees. One that is bent by over half as
/// much is left as it was made.
const FINGER_CURL: f64 = 24.0;

/// A model's nodes and meshes. Each node has its index in the file.
#[derive(Debug)]
#[doc(hidden)]
pub struct CharacterModel {
    pub nodes: Vec<ModelNode>,
    pub meshes: Meshes,
}

#[derive(Debug)]
#[doc(hidden)]
pub struct ModelNode {
    pub name: String,
    pub parent: Option<usize>,
    /// In model space: where the meshes were bound to it, and where it is until it is posed.
    pub bound: DAffine3,
    pub relaxed: DAffine3,
    pub is_hidden: bool,
    bone: Option<Bone>,
}

impl CharacterModel {
    /// Reads the rig's model again, this time with its meshes.
    pub fn load(rig: &Rig) -> Result<Self, FileError> {
        let file = ModelFile::load(&rig.model)?;
        let (meshes, nodes) = (file.meshes()?, &file.nodes);
        let bones = BoneNodes::from_fn(|bone| nodes.named(rig.bone_name(bone)?));
        let node = |(index, node): (usize, &footwork_model::Node)| {
            // The meshes are in model space, so a node needs no mirror or stretch.
            let (scale, rotation, position) = node.rest.to_scale_rotation_translation();
            let bound = DAffine3::from_scale_rotation_translation(
                DVec3::splat(scale.x.abs()),
                rotation,
                position,
            );
            let bound = if bound.inverse().is_finite() { bound } else { DAffine3::IDENTITY };
            ModelNode {
                name: node.name.clone(),
                parent: node.parent,
                bound,
                relaxed: bound,
                is_hidden: rig.hidden.iter().any(|&it| nodes.is_under(index, it)),
                bone: Bone::ALL.into_iter().find(|&it| bones[it] == Some(index)),
            }
        };
        let survey = Survey::new(nodes, meshes.parts.iter().filter(|it| it.influences.is_some()));
        let mut model =
            Self { nodes: nodes.iter().enumerate().map(node).collect(), meshes: Meshes::default() };
        model.attach_strays(rig, &survey, &bones);
        for (side, sign) in SIDES.into_iter().zip([1.0, -1.0]) {
            bones[Bone::arm(side)[3]]
                .into_iter()
                .for_each(|hand| model.curl_fingers(&survey, hand, sign));
        }
        Ok(Self { meshes, ..model })
    }

    fn ancestry(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(node), |&it| self.nodes[it].parent)
    }

    /// Rigify hangs many deforming bones from controls, which nothing moves here. Each of those goes
    /// to the nearest bone that is posed.
    fn attach_strays(&mut self, rig: &Rig, survey: &Survey, bones: &BoneNodes) {
        let nodes: &Nodes = survey.nodes;
        let end_of = |bone: Bone| match Bone::ALL
            .get(bone as usize + 1)
            .filter(|it| it.parent() == Some(bone))
        {
            Some(&next) => survey.joint(bones, next),
            None => survey.joint(bones, bone),
        };
        for &node in nodes.parents_first().iter().filter(|&&it| survey.deforms(it)) {
            let is_posed = self.ancestry(node).any(|it| self.nodes[it].bone.is_some());
            let is_above_a_bone =
                Bone::ALL.iter().any(|&it| bones[it].is_some_and(|it| nodes.is_under(it, node)));
            if is_posed || is_above_a_bone {
                continue;
            }
            let point = survey.position(node);
            let distance = |&bone: &Bone| {
                let (from, along) =
                    (survey.joint(bones, bone), end_of(bone) - survey.joint(bones, bone));
                let t =
                    ((point - from).dot(along) / along.length_squared().max(1e-12)).clamp(0.0, 0.9);
                point.distance(from + along * t)
            };
            let height = |point: DVec3| rig.to_upright.transform_point3(point).y;
            let is_in_head = height(point) > height(survey.joint(bones, Bone::Head)) - 0.05
                && flat(rig.to_upright.transform_point3(point)).length() < 0.25;
            let present = Bone::ALL.into_iter().filter(|&it| bones[it].is_some());
            let nearest = present.min_by(|a, b| distance(a).total_cmp(&distance(b)));
            self.nodes[node].parent =
                nearest.and_then(|it| bones[if is_in_head { Bone::Head } else { it }]);
        }
    }

    /// Models are made with flat hands, which look stiff. `sign` is 1 for the left.
    fn curl_fingers(&mut self, survey: &Survey, hand: usize, sign: f64) {
        let is_finger = |&it: &usize| it != hand && self.ancestry(it).any(|it| it == hand);
        let joints: Vec<_> = survey.bones().filter(is_finger).collect();
        let tips = joints
            .iter()
            .filter(|&&tip| joints.iter().all(|&it| self.nodes[it].parent != Some(tip)));
        // Each finger's last three joints, from the knuckle. Any before them are in the palm.
        let finger = |&tip: &usize| {
            let mut chain: Vec<_> =
                self.ancestry(tip).take_while(|&it| it != hand).take(3).collect();
            chain.reverse();
            (chain.len() > 1).then_some(chain)
        };
        let mut fingers: Vec<_> = tips.filter_map(finger).collect();
        let from_wrist = |node: usize| survey.position(node) - survey.position(hand);
        fingers.sort_by(|a, b| from_wrist(a[0]).length().total_cmp(&from_wrist(b[0]).length()));
        let [thumb, fingers @ ..] = &fingers[..] else { return };
        let along: DVec3 = fingers.iter().map(|it| from_wrist(it[0])).sum();
        let by_thumb = from_wrist(thumb[thumb.len() - 1]).reject_from(along);
        // A thumb lies partly under the palm, so the knuckles give the better line.
        let knuckles = fingers.iter().map(|it| from_wrist(it[0]).reject_from(along));
        let across: DVec3 = knuckles.map(|it| it * it.dot(by_thumb).signum()).sum();
        let Some(hinge) = across.try_normalize().filter(|_| fingers.len() > 1) else { return };
        let curl =
            DAffine3::from_quat(DQuat::from_axis_angle(hinge, -sign * FINGER_CURL.to_radians()));
        for chain in fingers {
            let points: Vec<_> = chain.iter().map(|&it| survey.position(it)).collect();
            let is_bent = points.windows(3).any(|it| {
                (it[1] - it[0]).angle_between(it[2] - it[1]).to_degrees() > FINGER_CURL / 2.0
            });
            for &joint in chain.iter().filter(|_| !is_bent) {
                let pivot = DAffine3::from_translation(self.nodes[joint].relaxed.translation);
                let below: Vec<_> = (0..self.nodes.len())
                    .filter(|&it| self.ancestry(it).any(|it| it == joint))
                    .collect();
                for node in below {
                    self.nodes[node].relaxed =
                        pivot * curl * pivot.inverse() * self.nodes[node].relaxed;
                }
            }
        }
    }

    /// For each node, the transform that takes its vertices to where they are in `pose`.
    pub fn skinning(&self, rig: &Rig, pose: &SkeletonPose) -> Vec<DAffine3> {
        let scale = DAffine3::from_scale(DVec3::splat(rig.scale_for(pose)));
        let of_node = |node: usize| {
            let posed =
                self.ancestry(node).find_map(|it| Some((self.nodes[it].bone?, &self.nodes[it])));
            let moved = posed.map_or(DAffine3::ZERO, |(bone, node)| {
                let (_, rotation, position) = node.bound.to_scale_rotation_translation();
                rig.bone_pose(pose, bone)
                    * scale
                    * DAffine3::from_rotation_translation(rotation, position).inverse()
            });
            moved * self.nodes[node].relaxed * self.nodes[node].bound.inverse()
        };
        (0..self.nodes.len()).map(of_node).collect()
    }
}
