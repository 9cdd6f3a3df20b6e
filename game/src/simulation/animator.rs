//! One character's animator, and the model that it poses.

use std::sync::Arc;

use footwork_animation::{
    Animator, Footstep, Gaze, HandIk, HandTarget, Rig, SkeletonPose, Visible,
};
use footwork_camera::Shot;
use footwork_controller::{character::Character, files::FileError, movement::Context};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};

use super::{hand_over::SkeletonControl, model::Model};
use crate::{Animation, convert::world_transform, resources::value_of, scripts::ClipReport};

pub(super) struct CharacterAnimator {
    pub(super) animator: Animator,
    /// The node that the script names, and what was made of it.
    node: Handle<Node>,
    pub(super) model: Result<Option<Model>, FileError>,
    /// The last two poses.
    pub(super) poses: [SkeletonPose; 2],
    /// The footsteps that scripts have not been told of.
    footsteps: Vec<Footstep>,
    pub(super) control: SkeletonControl,
    /// Whether a released model stays where it is while the capsule moves.
    pub(super) is_pinned: bool,
    /// The script's, so that it can be removed with a character that has gone.
    pub(super) ragdoll: Handle<Node>,
    hand_ik: HandIk,
    /// The character's age at the latest pose, and the seconds since a pose was last shown.
    age: f64,
    unshown: f64,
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
            control: SkeletonControl::default(),
            is_pinned: false,
            ragdoll: Handle::NONE,
            hand_ik: HandIk::default(),
            age: 0.0,
            unshown: 0.0,
        }
    }

    /// Leaves its model as it was found.
    pub fn release(mut self, graph: &mut Graph, character: Handle<Node>) {
        self.animator.stop_all();
        let script = graph
            .try_get_node_mut(character)
            .ok()
            .and_then(|it| it.try_get_script_mut::<Animation>());
        if let Some(script) = script {
            self.collect_clips(&mut script.clips);
            (script.is_released, script.ragdoll) = (false, Handle::NONE);
        }
        if graph.is_valid_handle(self.ragdoll) {
            graph.remove_node(self.ragdoll);
        }
        if !graph.is_valid_handle(character) {
            return;
        }
        self.model.into_iter().flatten().for_each(|model| model.release(graph));
    }

    pub fn rig(&self) -> &Arc<Rig> {
        self.animator.rig()
    }

    /// Why its model is not posed, or why a clip on it does not show. `nodes` include the scene's animation players.
    pub fn problem<'a>(&self, nodes: impl Iterator<Item = &'a Node>) -> Option<FileError> {
        let model = match &self.model {
            Err(error) => return Some(error.clone()),
            Ok(model) => model.as_ref().filter(|_| !self.control.is_released())?,
        };
        if model.has_an_empty_mesh() {
            let cause = "has a mesh that Fyrox's importer left empty, as it does one with no material. In the editor, \
                         choose Footwork, Put a Model on the Player";
            return Some(FileError::new(self.rig().model(), cause));
        }
        let (player, clip) = model.bones.rival(nodes)?;
        let cause = format!(
            "has bones that the animation player `{player}` moves in its clip `{clip}`, and Footwork overwrites them. \
             Play the clip with `Animation::play`, or call `Animation::release_skeleton` first"
        );
        Some(FileError::new(self.rig().model(), cause))
    }

    /// Adds what its clips have done since the last call.
    pub fn collect_clips(&mut self, report: &mut ClipReport) {
        report.playing = self.animator.clips().cloned().collect();
        report.unreported.extend(self.animator.take_clip_events());
    }

    /// Whether [`show`](Self::show) would pose its model.
    pub fn poses_a_model(&self, graph: &Graph) -> bool {
        matches!(&self.model, Ok(Some(model)) if graph.is_valid_handle(model.bones.root))
            && !self.control.is_released()
    }

    /// Call it after the character's node has moved.
    pub fn keep_pinned(&self, graph: &mut Graph) {
        if let (Ok(Some(model)), true) = (&self.model, self.is_pinned && self.control.is_released())
        {
            self.control.pin(graph, &model.bones);
            graph.update_hierarchical_data_for_descendants(model.bones.root);
        }
    }

    /// `None` until it has been animated since it was made or restarted.
    pub fn latest_pose(&self) -> Option<&SkeletonPose> {
        Some(&self.poses[1]).filter(|pose| pose.scale > 0.0)
    }

    /// Forgets what the character was doing, as when it has been replaced.
    pub fn restart(&mut self) {
        self.animator.restart();
        self.poses = Default::default();
    }

    pub fn animate(&mut self, character: &Character, blend: f64, gaze: Gaze, context: &Context) {
        let (mut pose, now) =
            (self.animator.animate(character, blend, gaze, context), character.pose(blend));
        let dt = (now.age - std::mem::replace(&mut self.age, now.age)).max(0.0);
        self.unshown += dt;
        self.control.apply(self.animator.rig(), &mut pose, now.feet, dt);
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
        character: Handle<Node>,
        pose: &mut SkeletonPose,
        shot: Option<&Shot>,
        opacity: f64,
        split_index: Option<usize>,
    ) {
        if let Ok(Some(model)) = &mut self.model {
            let (rig, dt) = (self.animator.rig(), std::mem::take(&mut self.unshown));
            if self.control.is_released() {
                model.fit_bounds(graph, pose);
            } else {
                model.pose(graph, rig, pose);
                // A target may hang from the other hand, so it is read once that has been posed.
                self.hand_ik.apply(rig, pose, hand_targets(graph, character), dt);
                if self.hand_ik.is_active() {
                    model.pose(graph, rig, pose);
                }
            }
            model.show(
                graph,
                shot.map_or(Visible::Whole, |shot| pose.visible_in(shot)),
                shot.map_or(opacity, |shot| shot.body_opacity),
                split_index,
            );
        }
    }
}

fn hand_targets(graph: &Graph, character: Handle<Node>) -> [Option<HandTarget>; 2] {
    let Some(script) = graph[character].try_get_script::<Animation>() else { return [None; 2] };
    [*script.left_hand_target, *script.right_hand_target].map(|node| {
        let node = graph.try_get_node(node).ok().filter(|it| it.is_globally_enabled())?;
        let (_, rotation, position) = world_transform(node).to_scale_rotation_translation();
        let mut target = HandTarget::at(position);
        target.rotation = script.hands_take_rotation.then(|| rotation.normalize());
        Some(target)
    })
}
