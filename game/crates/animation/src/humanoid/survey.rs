//! What is known of a model's nodes before any is matched to a bone.

use footwork_model::{Nodes, Part};
use glam::DVec3;

use super::BoneNodes;
use crate::Bone;

/// The most bones that are searched.
const MAX_BONES: usize = 4000;

pub(crate) struct Survey<'a> {
    pub nodes: &'a Nodes,
    /// For each node, the vertices that it moves more than any other node does.
    vertices: Vec<Vec<DVec3>>,
    deforms: Vec<bool>,
    is_useful: Vec<bool>,
    has_joints: bool,
}

impl<'a> Survey<'a> {
    pub fn new<'p>(nodes: &'a Nodes, parts: impl IntoIterator<Item = &'p Part>) -> Self {
        let has_joints = nodes.iter().any(|it| it.is_joint);
        let (mut vertices, mut deforms) = (vec![Vec::new(); nodes.len()], vec![false; nodes.len()]);
        // A rigid mesh, such as a helmet, belongs to the bone that it hangs from.
        let owner = |node| nodes.ancestry(node).find(|&it| nodes[it].is_joint || !has_joints);
        for part in parts {
            // Parts can share one list of vertices, and each use only some of it.
            let mut is_used = vec![false; part.positions.len()];
            part.triangles.iter().flatten().for_each(|&it| is_used[it as usize] = true);
            for index in
                (0..is_used.len()).filter(|&it| is_used[it] && part.positions[it].is_finite())
            {
                let owners = part.influences_on(index).map(|it| owner(it.node));
                owners[0].into_iter().for_each(|it| vertices[it].push(part.positions[index]));
                owners.into_iter().flatten().for_each(|it| deforms[it] = true);
            }
        }
        let mut survey = Self { nodes, vertices, is_useful: Vec::new(), deforms, has_joints };
        let mut is_useful = vec![!survey.has_mesh(); nodes.len()];
        let deforming = (0..nodes.len()).filter(|&it| survey.deforms[it]);
        deforming.flat_map(|it| nodes.ancestry(it)).for_each(|it| is_useful[it] = true);
        let is_sound = |it: usize| survey.is_bone(it) && nodes[it].rest.is_finite();
        survey.is_useful = (0..nodes.len()).map(|it| is_useful[it] && is_sound(it)).collect();
        survey
    }

    pub fn check_size(&self) -> Result<(), String> {
        match self.bones().count() {
            0..10 => Err("it has no skeleton, or one of under 10 bones. Rig it, and export it with its armature".to_owned()),
            10..=MAX_BONES => Ok(()),
            _ => Err(format!("it has over {MAX_BONES} bones")),
        }
    }

    /// In a model with no skin, any node may be a bone.
    pub fn is_bone(&self, node: usize) -> bool {
        self.nodes[node].is_joint || !self.has_joints
    }

    pub fn has_mesh(&self) -> bool {
        self.deforms.contains(&true)
    }

    /// Whether any vertex follows it.
    pub fn deforms(&self, node: usize) -> bool {
        self.deforms[node]
    }

    /// The bones that move the mesh or have one below them that does. That leaves out controls and
    /// end markers.
    pub fn bones(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.nodes.len()).filter(|&it| self.is_useful[it])
    }

    /// Those of them that hang directly from `node`.
    pub fn children(&self, node: usize) -> impl Iterator<Item = usize> {
        self.nodes[node].children.iter().copied().filter(|&it| self.is_useful[it])
    }

    pub fn position(&self, node: usize) -> DVec3 {
        self.nodes[node].rest.translation
    }

    /// Where a bone is, or else the nearest above it that the model has.
    pub fn joint(&self, bones: &BoneNodes, bone: Bone) -> DVec3 {
        bone.lineage().find_map(|it| bones[it]).map_or(DVec3::ZERO, |it| self.position(it))
    }

    pub fn vertices(&self, node: usize) -> &[DVec3] {
        &self.vertices[node]
    }
}
