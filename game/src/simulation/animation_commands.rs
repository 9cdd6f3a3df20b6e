//! Carries out what scripts have asked of a character's Animation script.

use footwork_animation::{Bone, ClipRequest, RagdollLimb};
use footwork_controller::{
    glam::{DVec2, DVec3, Vec3Swizzles},
    math::flat,
    movement::{Body, Lasting, RootMotion, Tuning},
};
use fyrox::{
    core::{log::Log, pool::Handle},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};

use super::{animator::CharacterAnimator, ragdoll};
use crate::{Animation, scripts::AnimationCommand};

/// A downed capsule closes on its released hips at this rate, per second, unless it is this near, in metres.
const DRAG_RATE: f64 = 10.0;
const DRAG_SLACK: f64 = 0.03;

/// A ragdoll this far from its capsule, in metres, as after a teleport or a respawn, is put back on it.
const MAX_SEPARATION: f64 = 4.0;

/// A ragdoll blends into the clip that gets it up in this many seconds.
const GET_UP_BLEND: f64 = 0.45;

impl CharacterAnimator {
    /// `body` is the state that the next tick starts from.
    pub fn obey(
        &mut self,
        graph: &mut Graph,
        character: Handle<Node>,
        body: &mut Body,
        tuning: &Tuning,
    ) {
        let Some(script) = graph[character].try_get_script_mut::<Animation>() else { return };
        // A ragdoll starts from a pose, so a character that has none yet waits for its first.
        let commands = if self.latest_pose().is_some() {
            std::mem::take(&mut script.commands)
        } else {
            Vec::new()
        };
        script.has_downed |=
            commands.iter().any(|it| matches!(it, AnimationCommand::Ragdoll { .. }));
        let (mut is_released, mut doll) = (script.is_released, script.ragdoll);
        for command in commands {
            match command {
                AnimationCommand::Play(request) => Log::verify(self.animator.play(&request)),
                AnimationCommand::Stop(layer) => self.animator.stop(layer),
                AnimationCommand::Release => is_released = true,
                AnimationCommand::Ragdoll { push } if doll.is_none() => {
                    (is_released, doll) = (true, self.start_ragdoll(graph, body, push));
                }
                AnimationCommand::Ragdoll { .. } => {}
                AnimationCommand::Reclaim { seconds } => {
                    self.reclaim(graph, body, &mut doll, seconds);
                    is_released = false;
                }
                AnimationCommand::GetUp => {
                    self.get_up(graph, body, &mut doll);
                    is_released = false;
                }
            }
        }
        if let Some(script) = graph[character].try_get_script_mut::<Animation>() {
            (script.is_released, script.ragdoll) = (is_released, doll);
        }
        self.ragdoll = doll;
        self.animator
            .take_root_motion(body, tuning)
            .into_iter()
            .for_each(|it| body.start_root_motion(it));
        if is_released {
            self.follow_released_bones(graph, body);
        }
    }

    /// Puts the bones in the latest pose, which nothing has done if no frame has been drawn.
    fn pose_model(&self, graph: &mut Graph) {
        if let (Ok(Some(model)), Some(pose), false) =
            (&self.model, self.latest_pose(), self.control.is_released())
        {
            model.pose(graph, self.rig(), pose);
        }
    }

    fn follow_released_bones(&mut self, graph: &mut Graph, body: &mut Body) {
        self.pose_model(graph);
        let Ok(Some(model)) = &self.model else { return };
        self.control.release(graph, &model.bones);
        self.is_pinned = body.is_downed();
        let hips = model.bones.read(graph)[Bone::Hips].map_or(body.feet, |it| it.translation);
        let offset = flat(hips - body.feet);
        if hips.distance(body.feet) > MAX_SEPARATION {
            ragdoll::move_to(graph, self.ragdoll, body.feet + DVec3::Y);
        } else if body.is_downed() && offset.length() > DRAG_SLACK {
            body.start_root_motion(RootMotion::drag(offset.xz() * DRAG_RATE, 1.0 / DRAG_RATE));
        }
    }

    fn start_ragdoll(&mut self, graph: &mut Graph, body: &mut Body, push: DVec3) -> Handle<Node> {
        self.pose_model(graph);
        body.set_downed(Some(Lasting::Held));
        let (Ok(Some(model)), Some(pose)) = (&self.model, self.latest_pose()) else {
            return Handle::NONE;
        };
        // The push grows with height, so that the body topples.
        let height = (pose.joints.places[Bone::Head].y - body.feet.y).max(0.1);
        let velocity = |it: &RagdollLimb| {
            body.velocity + push * (it.transform.translation.y - body.feet.y) / height
        };
        let node_of = |bone| model.bones.nodes[bone].unwrap_or_default();
        ragdoll::build(graph, &self.rig().ragdoll(pose), node_of, velocity)
    }

    fn reclaim(
        &mut self,
        graph: &mut Graph,
        body: &mut Body,
        doll: &mut Handle<Node>,
        seconds: f64,
    ) {
        if graph.is_valid_handle(*doll) {
            graph.remove_node(*doll);
        }
        if body.root_motion().is_some_and(RootMotion::is_a_drag) {
            body.start_root_motion(RootMotion::force(DVec2::ZERO, 0.0));
        }
        *doll = Handle::NONE;
        if let Ok(Some(model)) = &self.model {
            self.control.reclaim(graph, &model.bones, &self.poses[1], body.feet, seconds);
        }
        self.pose_model(graph);
    }

    fn get_up(&mut self, graph: &mut Graph, body: &mut Body, doll: &mut Handle<Node>) {
        if self.control.is_released() {
            // A rig without those clips blends straight to standing.
            self.animator.play(&ClipRequest::getting_up(&self.poses[1].joints, body.facing)).ok();
        }
        self.reclaim(graph, body, doll, GET_UP_BLEND);
        body.set_downed(None);
    }
}
