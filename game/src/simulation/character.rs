//! One character of a scene: its state, and the nodes that show it.

use std::sync::Arc;

use footwork_animation::{Gaze, Rig, SkeletonPose, sound_cues::SoundCue};
use footwork_camera::{Frame, Shot};
use footwork_controller::{
    character::{self, Pose},
    collision::World,
    glam::{DAffine3, Vec3Swizzles},
    math::{rotation, yaw_of},
    movement::{Body, Command, Context, Event, Events, Loadout, Placement},
};
use fyrox::{
    core::{
        algebra::{Vector2, Vector3},
        pool::Handle,
    },
    scene::{graph::Graph, node::Node},
};

use super::{LocalPlayer, animator::CharacterAnimator, camera::CameraNode, sounds::SoundNodes};
use crate::{
    Animation, CameraMode, Character, Movement,
    convert::{parent_transform, set_world_pose, to_core},
    scripts,
};

/// A node with the `Character` script, as the [`Simulation`](crate::Simulation) runs it.
pub struct SceneCharacter {
    /// Its body, now and one tick ago.
    pub character: character::Character,
    /// What it moves by. This is read from its scripts again on every frame.
    pub loadout: Loadout,
    /// Who controls it, unless scripts do.
    pub player: Option<LocalPlayer>,
    pub(super) node: Handle<Node>,
    pub(super) moves: bool,
    pub(super) tick_events: Events,
    pub(super) frame_events: Vec<Event>,
    pub(super) animator: Option<CharacterAnimator>,
    /// Its opacity in any camera but its own.
    pub(super) opacity: f64,
    sounds: SoundNodes,
    camera: CameraNode,
    /// Where its node was last put. If the node is anywhere else, someone has teleported it.
    node_position: Vector3<f32>,
}

impl SceneCharacter {
    pub(super) fn new(graph: &Graph, node: &Node, world: &World) -> Self {
        let loadout = Loadout::new(scripts::loadout(node).unwrap_or_default().tuning, None, None);
        let context = loadout.context(world);
        Self {
            character: character::Character::new(
                Body::at(placement(graph, node), &context),
                &context,
            ),
            loadout,
            player: None,
            node: node.handle(),
            moves: false,
            tick_events: Events::default(),
            frame_events: Vec::new(),
            animator: None,
            opacity: 1.0,
            sounds: SoundNodes::default(),
            camera: CameraNode::default(),
            node_position: **node.local_transform().position(),
        }
    }

    /// Its node.
    pub fn node(&self) -> Handle<Node> {
        self.node
    }

    /// Whether it has a `Movement` script with a tuning. Without one it is never stepped.
    pub fn moves(&self) -> bool {
        self.moves
    }

    /// What happened in its last tick.
    pub fn events(&self) -> &Events {
        &self.tick_events
    }

    /// The rig that animates it, if any does.
    pub fn rig(&self) -> Option<&Arc<Rig>> {
        self.animator.as_ref().map(CharacterAnimator::rig)
    }

    /// Its latest animated pose.
    pub fn skeleton_pose(&self) -> Option<&SkeletonPose> {
        self.animator.as_ref()?.latest_pose()
    }

    /// Gives it another state, and starts its animation afresh.
    pub fn replace(&mut self, character: character::Character) {
        self.character = character;
        self.animator.iter_mut().for_each(CharacterAnimator::restart);
    }

    /// Moves it at once. Its player's camera cuts to the new position.
    pub(super) fn teleport(&mut self, to: Placement, world: &World) {
        let context = self.loadout.context(world);
        let body = self.character.body().sent_to(to, &context);
        self.replace(character::Character::new(body, &context));
        self.player.iter_mut().for_each(|player| player.controller.cut_to(to.yaw));
    }

    /// Reads its scripts, and teleports it if its node was moved.
    pub(super) fn follow_node(&mut self, graph: &mut Graph, world: &World) {
        if let Some(script) = graph[self.node].try_get_script_mut::<Movement>()
            && let Some(changed) = script.body.filter(|_| std::mem::take(&mut script.is_changed))
        {
            *self.character.body_mut() = changed;
        }
        CharacterAnimator::follow(&mut self.animator, graph, self.node);
        let node = &graph[self.node];
        let loadout = scripts::loadout(node);
        self.moves = loadout.is_some();
        loadout.into_iter().for_each(|loadout| self.loadout = loadout);
        if **node.local_transform().position() != self.node_position {
            self.teleport(placement(graph, node), world);
        }
        match &mut self.player {
            Some(player) => player.follow_node(&mut graph[self.node]),
            None => drop_player_requests(&mut graph[self.node]),
        }
    }

    /// Runs one tick on the command that its `Character` script holds.
    pub(super) fn step_by_script(&mut self, node: &mut Node, context: &Context) -> Events {
        let held =
            node.try_get_script_mut::<Character>().and_then(|script| script.command.as_mut());
        let command = match held {
            Some(held) => std::mem::replace(held, held.without_presses()),
            None => Command::default().with_facing(self.character.body().facing),
        };
        self.character.tick(&command, context)
    }

    /// Animates it to `blend` of the way through its last tick.
    pub(super) fn animate(&mut self, blend: f64, context: &Context) {
        let ahead = || Gaze::along(self.character.pose(blend).facing);
        let gaze = self.player.as_ref().map_or_else(ahead, LocalPlayer::gaze);
        if let Some(animator) = &mut self.animator {
            animator.animate(&self.character, blend, gaze, context);
        }
    }

    /// Places its player's camera for the end of the last tick.
    pub(super) fn shoot(&mut self, world: &World, frame: Frame) -> Option<Shot> {
        let skeleton = self.animator.as_ref().and_then(CharacterAnimator::latest_pose);
        Some(self.player.as_mut()?.shoot(self.character.pose(1.0), skeleton, world, frame))
    }

    /// Moves its nodes for the frame that is about to be drawn, and tells its scripts what happened.
    pub(super) fn move_nodes(
        &mut self,
        graph: &mut Graph,
        pose: &Pose,
        skeleton: Option<SkeletonPose>,
        shot: Option<&Shot>,
        window: Vector2<f32>,
    ) {
        // A player's body turns on every frame, and not only on ticks.
        let turned = |player: &LocalPlayer| player.controller.look().body_yaw - pose.turn_lag;
        let facing = self.player.as_ref().map_or(pose.facing, turned);
        let transform = DAffine3::from_mat3_translation(rotation(facing, 0.0, 0.0), pose.feet);
        set_world_pose(graph, self.node, transform);
        self.node_position = **graph[self.node].local_transform().position();
        graph.update_hierarchical_data_for_descendants(self.node);
        if let Some((animator, skeleton)) = self.animator.as_mut().zip(skeleton.as_ref()) {
            animator.show(graph, skeleton, shot, self.opacity);
        }
        let steps = skeleton.iter().flat_map(|it| &it.footsteps).map(SoundCue::of_step);
        for cue in steps.chain(self.frame_events.iter().filter_map(SoundCue::of_event)) {
            self.sounds.play(graph, self.node, cue);
        }
        self.camera.show(graph, self.node, shot, window);
        if let Some(script) = graph[self.node].try_get_script_mut::<Animation>() {
            script.pose = skeleton;
        }
        if let Some(script) = graph[self.node].try_get_script_mut::<Movement>() {
            script.body = Some(*self.character.body());
            std::mem::swap(&mut script.events, &mut self.frame_events);
        }
        self.frame_events.clear();
    }
}

/// What scripts ask of a character's player must not pile up while it has none.
fn drop_player_requests(node: &mut Node) {
    node.try_get_script_mut::<Character>().into_iter().for_each(|script| script.feedback.clear());
    node.try_get_script_mut::<CameraMode>().into_iter().for_each(|script| script.requests.clear());
}

/// Where a node is now. Its global transform may still be that of the last update.
fn placement(graph: &Graph, node: &Node) -> Placement {
    let (parent, local) = (parent_transform(graph, node), node.local_transform());
    let forward = parent.transform_vector3(to_core(**local.rotation() * Vector3::z()));
    Placement {
        feet: parent.transform_point3(to_core(**local.position())),
        yaw: yaw_of(forward.xz()),
    }
}
