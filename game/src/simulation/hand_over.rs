//! A skeleton that has been released to a ragdoll or an animation player, and its return.

use footwork_animation::{Bone, Joints, PerBone, Rig, SkeletonPose};
use footwork_controller::glam::{DAffine3, DVec3};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{animation::AnimationPlayer, graph::Graph, node::Node, transform::Transform},
};

use super::model::BoneNodes;
use crate::convert::{set_world_pose, world_transform};

/// Who poses a character's bones.
#[derive(Default)]
pub(super) enum SkeletonControl {
    #[default]
    Animated,
    Released(Box<Released>),
    /// It blends from a pose, which is relative to the character's feet.
    Returning {
        from: Box<Joints>,
        seconds: f64,
        elapsed: f64,
    },
}

pub(super) struct Released {
    /// The bones' world transforms, when they were last read.
    pub bones: PerBone<Option<DAffine3>>,
    /// Where the model's root was at its release.
    root: DAffine3,
    /// Every node's transform at that time. Animation does not pose fingers, and so cannot put them back.
    nodes: Vec<(Handle<Node>, Transform)>,
}

impl SkeletonControl {
    pub fn is_released(&self) -> bool {
        matches!(self, Self::Released(_))
    }

    /// Releases the bones if they have not been, and reads them.
    pub fn release(&mut self, graph: &mut Graph, bones: &BoneNodes) {
        if let Self::Released(released) = self {
            released.bones = bones.read(graph);
            return;
        }
        let Ok(root) = graph.try_get_node(bones.root).map(world_transform) else { return };
        let nodes =
            graph.traverse_iter(bones.root).map(|(it, node)| (it, node.local_transform().clone()));
        *self = Self::Released(Box::new(Released {
            bones: bones.read(graph),
            root,
            nodes: nodes.collect(),
        }));
        apply_players(graph, bones.root, true);
    }

    /// `pose` is how the bones lie now, and `feet` is where the character is.
    pub fn reclaim(
        &mut self,
        graph: &mut Graph,
        bones: &BoneNodes,
        pose: &SkeletonPose,
        feet: DVec3,
        seconds: f64,
    ) {
        let Self::Released(released) = self else { return };
        let is_posed =
            |node| node == bones.root || Bone::ALL.iter().any(|&it| bones.nodes[it] == Some(node));
        for (handle, transform) in released.nodes.iter().filter(|it| !is_posed(it.0)) {
            if let Ok(node) = graph.try_get_node_mut(*handle) {
                let (position, rotation) = (**transform.position(), **transform.rotation());
                node.local_transform_mut().set_position(position).set_rotation(rotation);
            }
        }
        apply_players(graph, bones.root, false);
        *self =
            Self::Returning { from: Box::new(moved(&pose.joints, -feet)), seconds, elapsed: 0.0 };
    }

    /// Keeps the model where it was while the capsule moves. A ragdoll poses its bones only on the
    /// engine's updates, and relative to where the model was then.
    pub fn pin(&self, graph: &mut Graph, bones: &BoneNodes) {
        if let (Self::Released(released), true) = (self, graph.is_valid_handle(bones.root)) {
            set_world_pose(graph, bones.root, released.root);
        }
    }

    /// Changes an animated pose, `dt` seconds after the last, to the one that is drawn.
    pub fn apply(&mut self, rig: &Rig, pose: &mut SkeletonPose, feet: DVec3, dt: f64) {
        match self {
            Self::Animated => {}
            Self::Released(released) => {
                pose.read_bones(rig, |bone| released.bones[bone]);
                pose.footsteps.clear();
            }
            Self::Returning { from, seconds, elapsed } if *elapsed + dt < *seconds => {
                *elapsed += dt;
                pose.blend_from(rig, &moved(from, feet), *elapsed / *seconds);
            }
            Self::Returning { .. } => *self = Self::Animated,
        }
    }
}

fn moved(joints: &Joints, by: DVec3) -> Joints {
    Joints { places: PerBone::from_fn(|bone| joints.places[bone] + by), ..*joints }
}

/// Lets the animation players in a model move its nodes, or stops them.
pub(super) fn apply_players(graph: &mut Graph, root: Handle<Node>, is_applied: bool) {
    let nodes: Vec<_> = graph.traverse_handle_iter(root).collect();
    for node in nodes {
        graph[node]
            .cast_mut::<AnimationPlayer>()
            .into_iter()
            .for_each(|it| it.set_auto_apply(is_applied));
    }
}
