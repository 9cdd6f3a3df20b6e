//! One character's animator, and the model that it poses.

use std::sync::Arc;

use footwork_animation::{Animator, Footstep, Gaze, Rig, SkeletonPose, Visible};
use footwork_camera::Shot;
use footwork_controller::{character::Character, files::FileError, movement::Context};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};

use super::model::Model;
use crate::{Animation, resources::value_of};

pub(super) struct CharacterAnimator {
    animator: Animator,
    /// The node that the script names, and what was made of it.
    node: Handle<Node>,
    model: Result<Option<Model>, FileError>,
    /// The last two poses.
    poses: [SkeletonPose; 2],
    /// The footsteps that scripts have not been told of.
    footsteps: Vec<Footstep>,
}

impl CharacterAnimator {
    /// Makes `slot` what the character's script asks for now.
    pub fn follow(slot: &mut Option<Self>, graph: &mut Graph, character: Handle<Node>) {
        let script = graph[character].try_get_script::<Animation>();
        let switches = script.map(|script| (*script.motion_matching, *script.foot_locking));
        let wanted = script.and_then(|script| Some((value_of(&script.rig)??, *script.model)));
        let is_stale = |slot: &mut Self| {
            wanted.as_ref().is_none_or(|(rig, node)| {
                !Arc::ptr_eq(rig, slot.animator.rig()) || *node != slot.node
            })
        };
        slot.take_if(is_stale).into_iter().for_each(|old| old.release(graph, character));
        if let Some(((rig, node), switches)) = wanted.zip(switches) {
            let options = &mut slot
                .get_or_insert_with(|| Self::new(graph, character, rig, node))
                .animator
                .options;
            (options.motion_matching, options.foot_locking) = switches;
        }
    }

    fn new(graph: &mut Graph, character: Handle<Node>, rig: Arc<Rig>, node: Handle<Node>) -> Self {
        let model = graph
            .is_valid_handle(node)
            .then(|| Model::bind(graph, character, node, &rig))
            .transpose();
        Self {
            animator: Animator::new(rig),
            node,
            model,
            poses: Default::default(),
            footsteps: Vec::new(),
        }
    }

    /// Leaves its model as it was found.
    pub fn release(self, graph: &mut Graph, character: Handle<Node>) {
        self.model.into_iter().flatten().for_each(|model| model.release(graph, character));
    }

    pub fn rig(&self) -> &Arc<Rig> {
        self.animator.rig()
    }

    /// Why its model is not posed, if it has one that is not.
    pub fn problem(&self) -> Option<&FileError> {
        self.model.as_ref().err()
    }

    /// `None` until it has been animated since it was made or restarted.
    pub fn latest_pose(&self) -> Option<&SkeletonPose> {
        Some(&self.poses[1]).filter(|pose| pose.scale > 0.0)
    }

    /// Forgets what the character was doing, as when it has been replaced.
    pub fn restart(&mut self) {
        let options = self.animator.options;
        self.animator = Animator::new(self.animator.rig().clone());
        self.animator.options = options;
        self.poses = Default::default();
    }

    pub fn animate(&mut self, character: &Character, blend: f64, gaze: Gaze, context: &Context) {
        let pose = self.animator.animate(character, blend, gaze, context);
        self.footsteps.extend(&pose.footsteps);
        let [earlier, latest] = &mut self.poses;
        *earlier = std::mem::replace(latest, pose);
    }

    /// The pose to draw, `fraction` of the way between the last two.
    pub fn pose_between(&self, fraction: f64) -> SkeletonPose {
        self.poses[1].since(&self.poses[0], fraction)
    }

    /// The footsteps since the last call.
    pub fn take_footsteps(&mut self) -> Vec<Footstep> {
        std::mem::take(&mut self.footsteps)
    }

    /// Poses the model, for its own player's camera at `shot` if it has one.
    pub fn show(
        &mut self,
        graph: &mut Graph,
        pose: &SkeletonPose,
        shot: Option<&Shot>,
        opacity: f64,
    ) {
        if let Ok(Some(model)) = &mut self.model {
            model.pose(graph, self.animator.rig(), pose);
            model.show(
                graph,
                shot.map_or(Visible::Whole, |shot| pose.visible_in(shot)),
                shot.map_or(opacity, |shot| shot.body_opacity),
            );
        }
    }
}
