//! A file's tree of nodes, and its rest pose.

use std::{collections::HashSet, ops::Deref};

use glam::{DAffine3, DQuat, DVec3};

/// The deepest that nodes may nest.
pub(crate) const MAX_DEPTH: usize = 256;

/// A node's translation, rotation and scale, relative to its parent.
#[derive(Clone, Copy, Debug)]
pub struct LocalTransform {
    pub translation: DVec3,
    pub rotation: DQuat,
    pub scale: DVec3,
}

impl LocalTransform {
    pub(crate) fn affine(&self) -> DAffine3 {
        DAffine3::from_scale_rotation_translation(self.scale, self.rotation, self.translation)
    }
}

#[derive(Clone, Debug)]
pub struct Node {
    /// No other node of the file has it.
    pub name: String,
    pub parent: Option<usize>,
    pub children: Vec<usize>,
    /// Where it is while no clip moves it.
    pub local: LocalTransform,
    /// In model space. A joint is in the pose that its mesh was bound in, whatever pose was saved.
    pub rest: DAffine3,
    /// Whether a skin lists it, or the file calls it a bone.
    pub is_joint: bool,
}

impl Node {
    pub(crate) fn new(name: &str, parent: Option<usize>, local: LocalTransform) -> Self {
        let (name, rest) = (name.to_owned(), DAffine3::IDENTITY);
        Self { name, parent, children: Vec::new(), local, rest, is_joint: false }
    }
}

#[derive(Clone, Debug)]
pub struct Nodes {
    nodes: Vec<Node>,
    parents_first: Vec<usize>,
}

impl Deref for Nodes {
    type Target = [Node];

    fn deref(&self) -> &[Node] {
        &self.nodes
    }
}

impl Nodes {
    /// Links nodes that have only their parents, and gives each a name of its own.
    pub(crate) fn new(mut nodes: Vec<Node>) -> Result<Self, String> {
        let depth = |node| {
            std::iter::successors(Some(node), |&it: &usize| nodes[it].parent).take(MAX_DEPTH + 1)
        };
        let depths: Vec<_> = (0..nodes.len()).map(|node| depth(node).count()).collect();
        if let Some(node) = depths.iter().position(|&it| it > MAX_DEPTH) {
            let name = &nodes[node].name;
            return Err(format!(
                "`{name}` is its own ancestor, or is nested over {MAX_DEPTH} deep"
            ));
        }
        let mut parents_first: Vec<_> = (0..nodes.len()).collect();
        parents_first.sort_by_key(|&node| depths[node]);
        for node in 0..nodes.len() {
            nodes[node].parent.into_iter().for_each(|parent| nodes[parent].children.push(node));
        }
        make_names_unique(&mut nodes);
        let mut nodes = Self { nodes, parents_first };
        nodes.set_rest_pose(|_| None);
        Ok(nodes)
    }

    /// Puts each node where `bound` says, or else where it is relative to its parent.
    pub(crate) fn set_rest_pose(&mut self, bound: impl Fn(usize) -> Option<DAffine3>) {
        for &index in &self.parents_first {
            let node = &self.nodes[index];
            let parent = node.parent.map_or(DAffine3::IDENTITY, |it| self.nodes[it].rest);
            self.nodes[index].rest =
                bound(index).filter(DAffine3::is_finite).unwrap_or(parent * node.local.affine());
        }
    }

    pub fn parents_first(&self) -> &[usize] {
        &self.parents_first
    }

    pub fn named(&self, name: &str) -> Option<usize> {
        self.iter().position(|node| node.name == name)
    }

    /// A node and then its ancestors.
    pub fn ancestry(&self, node: usize) -> impl Iterator<Item = usize> + Clone {
        std::iter::successors(Some(node), |&node| self[node].parent)
    }

    /// Whether `node` is `ancestor`, or hangs from it.
    pub fn is_under(&self, node: usize, ancestor: usize) -> bool {
        self.ancestry(node).any(|it| it == ancestor)
    }

    /// The lowest node that both are under.
    pub fn common_ancestor(&self, a: usize, b: usize) -> Option<usize> {
        self.ancestry(a).find(|&it| self.is_under(b, it))
    }
}

/// Of nodes that share a name, a joint keeps it, and the others get their index after it.
fn make_names_unique(nodes: &mut [Node]) {
    let mut order: Vec<_> = (0..nodes.len()).collect();
    order.sort_by_key(|&node| !nodes[node].is_joint);
    let mut taken = HashSet::from([String::new()]);
    for index in order {
        let name = &mut nodes[index].name;
        while !taken.insert(name.clone()) {
            *name = format!("{name}#{index}");
        }
    }
}
