//! One character of a scene: its state, and the nodes that show it.

use std::sync::Arc;

use footwork_animation::{Gaze, Rig, SkeletonPose};
use footwork_camera::{Frame, Shot};
use footwork_controller::{
    character::{self, Pose},
    clock::TickRate,
    collision::{Groups, SolidId, World},
    glam::{DAffine3, DVec3, Vec3Swizzles},
    math::{rotation, yaw_of},
    movement::{Body, Command, Event, Events, KillPlane, Loadout, Placement},
};
use footwork_player::ScriptController;
use fyrox::{
    core::{
        algebra::{Vector2, Vector3},
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{graph::Graph, node::Node, rigidbody::RigidBodyType},
};

use super::{LocalPlayer, animator::CharacterAnimator, camera::CameraNode, sounds::SoundNodes};
use crate::{
    Animation, CameraMode, Character, LiveLevel, Movement,
    convert::{parent_transform, set_world_pose, to_core, to_groups},
    helper_nodes::find_helper,
    level::{capsule_node, fit_capsule},
    scripts,
};

/// The name of the rigid body that holds a character's collider.
const BODY: &str = "Body";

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
    /// Where it looks, if a server moves it and the simulation only draws it.
    pub(crate) remote_gaze: Option<Gaze>,
    pub(super) tick_events: Events,
    /// The events that its scripts have not been told of.
    pub(super) unreported_events: Vec<Event>,
    pub(super) script_controller: ScriptController,
    pub(super) groups: CharacterGroups,
    pub(super) kill_plane: KillPlane,
    pub(super) animator: Option<CharacterAnimator>,
    /// Its opacity in any camera but its own.
    pub(super) opacity: f64,
    pub(super) sounds: SoundNodes,
    camera: CameraNode,
    /// The command of a saved game, until it has been given back to the script.
    saved_command: Option<Command>,
    /// Where its node was last put. If the node is anywhere else, someone has teleported it.
    pub(super) node_position: Vector3<f32>,
}

/// The collision groups of each part of a character that queries the level.
#[derive(Clone, Copy)]
pub(super) struct CharacterGroups {
    pub body: Groups,
    pub camera: Groups,
    pub feet: Groups,
}

impl CharacterGroups {
    fn of(node: &Node) -> Self {
        let [body, camera, feet] = [
            node.try_get_script::<Character>().map(|it| *it.collision_groups),
            node.try_get_script::<CameraMode>().map(|it| *it.collision_groups),
            node.try_get_script::<Animation>().map(|it| *it.collision_groups),
        ]
        .map(|groups| groups.map(to_groups).unwrap_or_default());
        Self { body, camera, feet }
    }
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
            remote_gaze: None,
            tick_events: Events::default(),
            unreported_events: Vec::new(),
            script_controller: ScriptController::default(),
            groups: CharacterGroups::of(node),
            kill_plane: KillPlane::default(),
            animator: None,
            opacity: 1.0,
            sounds: SoundNodes::default(),
            camera: CameraNode::default(),
            saved_command: None,
            node_position: **node.local_transform().position(),
        }
    }

    /// Carries on from the state that its script has, if it has run before or was saved in play.
    /// Returns the tick that the state is from.
    pub(super) fn restore(&mut self, node: &Node, live: &LiveLevel) -> Option<u64> {
        let state = node.try_get_script::<Movement>()?.state.0.as_ref()?;
        let mut body = state.body;
        for solid in body.solids_mut() {
            let collider = state.colliders.iter().find(|it| it.0 == *solid);
            *solid = collider.and_then(|it| live.solid_of(it.1)).unwrap_or(SolidId::NONE);
        }
        self.character = character::Character::new(body, &self.loadout.context(&live.level.world));
        self.node_position = state.node_position.into();
        self.saved_command =
            state.command.map(|it| if state.faces_travel { it.without_facing() } else { it });
        Some(state.world_tick)
    }

    /// Leaves its nodes, if they still exist, ready to be a character again.
    pub(super) fn release(self, graph: &mut Graph) {
        self.animator.into_iter().for_each(|animator| animator.release(graph, self.node));
        let Ok(node) = graph.try_get_node_mut(self.node) else { return };
        node.try_get_script_mut::<Movement>().into_iter().for_each(|script| script.events.clear());
        if let Some(script) = node.try_get_script_mut::<Animation>() {
            script.pose = None;
            script.clips.close();
        }
        find_helper(graph, self.node, BODY).into_iter().for_each(|body| graph.remove_node(body));
    }

    /// Its node.
    pub fn node(&self) -> Handle<Node> {
        self.node
    }

    /// Whether the local player with this index controls it.
    pub(crate) fn is_played_by(&self, index: usize) -> bool {
        self.player.as_ref().is_some_and(|it| it.index == index)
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

    /// Whether it is downed, with its skeleton released. Its capsule must not push its own limbs then.
    pub(super) fn is_ragdoll(&self) -> bool {
        self.character.body().is_downed()
            && self.animator.as_ref().is_some_and(|it| it.control.is_released())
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
    pub(super) fn follow_node(&mut self, graph: &mut Graph, world: &mut World) {
        if let Some(script) = graph[self.node].try_get_script_mut::<Movement>() {
            let is_changed = std::mem::take(&mut script.is_changed);
            script.body().filter(|_| is_changed).inspect(|it| *self.character.body_mut() = **it);
            self.kill_plane = script.kill_plane();
        }
        if let Some(script) = graph[self.node].try_get_script_mut::<Character>() {
            let command = script.command.or(self.saved_command.take());
            script.command = command.map(Command::without_presses);
            self.script_controller
                .set(command.filter(|_| self.player.is_none()).unwrap_or_default());
        }
        CharacterAnimator::follow(&mut self.animator, graph, self.node);
        self.sounds.follow(graph, self.node);
        let node = &graph[self.node];
        self.groups = CharacterGroups::of(node);
        world.set_query_groups(self.groups.body);
        let loadout = scripts::loadout(node);
        self.moves = loadout.is_some();
        loadout.into_iter().for_each(|loadout| self.loadout = loadout);
        let position = **node.local_transform().position();
        if std::mem::replace(&mut self.node_position, position) != position {
            self.teleport(placement(graph, node), world);
        }
        if let Some(animator) = &mut self.animator {
            animator.obey(graph, self.node, self.character.body_mut(), &self.loadout.tuning);
        }
        // The ragdoll may also have gone with its rig or its model.
        if let Some(script) = graph[self.node]
            .try_get_script_mut::<Animation>()
            .filter(|it| it.has_downed && !it.is_released)
        {
            script.has_downed = false;
            self.character.body_mut().set_downed(None);
        }
        let is_released = self.animator.as_ref().is_some_and(|it| it.control.is_released());
        self.player.iter_mut().for_each(|it| it.controller.set_ragdoll(is_released));
        match &mut self.player {
            Some(player) => player.follow_node(&mut graph[self.node]),
            None => drop_player_requests(&mut graph[self.node]),
        }
    }

    /// Animates it to `blend` of the way through its last tick.
    pub(super) fn animate(&mut self, blend: f64, world: &mut World, rate: TickRate) {
        let Some(animator) = &mut self.animator else { return };
        let ahead = || {
            let mut gaze = Gaze::along(self.character.pose(blend).facing);
            gaze.facing_goal = self.script_controller.facing_goal().unwrap_or(gaze.facing_goal);
            gaze
        };
        let gaze =
            self.player.as_ref().map(LocalPlayer::gaze).or(self.remote_gaze).unwrap_or_else(ahead);
        world.set_query_groups(self.groups.feet);
        animator.animate(
            &self.character,
            blend,
            gaze,
            &self.loadout.context(world).with_rate(rate),
        );
        world.set_query_groups(Groups::default());
    }

    /// Puts its node where its body is now, with a collider of the body's size for the engine's physics.
    pub(super) fn place_collider(&mut self, graph: &mut Graph) {
        let body = *self.character.body();
        // A static sensor senses only a dynamic body.
        let capsule = capsule_node(graph, self.node, BODY, RigidBodyType::Dynamic);
        fit_capsule(&mut graph[capsule], (&body, &self.loadout.tuning), 1.0);
        let groups = graph[self.node].try_get_script::<Character>().map(|it| *it.collision_groups);
        if let Some(groups) = groups.filter(|&it| it != graph[capsule].collision_groups()) {
            graph[capsule].set_collision_groups(groups);
        }
        if graph[capsule].is_sensor() != self.is_ragdoll() {
            graph[capsule].set_is_sensor(self.is_ragdoll());
        }
        let holder = graph[capsule].parent();
        graph[holder]
            .local_transform_mut()
            .set_position(Vector3::zeros())
            .set_rotation(Default::default());
        self.place_node(graph, body.feet, body.facing);
        self.update_descendants(graph);
    }

    /// Sets its node's local transform alone.
    fn place_node(&mut self, graph: &mut Graph, feet: DVec3, facing: f64) {
        set_world_pose(
            graph,
            self.node,
            DAffine3::from_mat3_translation(rotation(facing, 0.0, 0.0), feet),
        );
        self.node_position = **graph[self.node].local_transform().position();
    }

    fn update_descendants(&self, graph: &mut Graph) {
        graph.update_hierarchical_data_for_descendants(self.node);
        self.animator.iter().for_each(|it| it.keep_pinned(graph));
    }

    /// Places its player's camera for the end of the last tick.
    pub(super) fn shoot(&mut self, world: &World, frame: Frame) -> Option<Shot> {
        let skeleton = self.animator.as_ref().and_then(CharacterAnimator::latest_pose);
        Some(self.player.as_mut()?.shoot(self.character.pose(1.0), skeleton, world, frame))
    }

    /// Moves its nodes for the frame that is about to be drawn.
    pub(super) fn move_nodes(
        &mut self,
        graph: &mut Graph,
        pose: &Pose,
        mut skeleton: Option<SkeletonPose>,
        shot: Option<&Shot>,
        window: Vector2<f32>,
    ) {
        // A player's body turns on every frame, and not only on ticks.
        let turned = |player: &LocalPlayer| player.controller.look().body_yaw - pose.turn_lag;
        let facing = self.player.as_ref().map_or(pose.facing, turned);
        // A script may have teleported it since the last update, which will take that in.
        if **graph[self.node].local_transform().position() != self.node_position {
            return;
        }
        self.place_node(graph, pose.feet, facing);
        // Posing a model updates them too, and once is costly enough.
        if !self.animator.as_ref().is_some_and(|it| it.poses_a_model(graph)) {
            self.update_descendants(graph);
        }
        if let Some((animator, skeleton)) = self.animator.as_mut().zip(skeleton.as_mut()) {
            let split_index = self.player.as_ref().and_then(LocalPlayer::split_index);
            animator.show(graph, self.node, skeleton, shot, self.opacity, split_index);
        }
        self.camera.show(graph, self.node, shot, self.player.as_ref(), window);
        if let Some(script) = graph[self.node].try_get_script_mut::<Animation>() {
            // The footsteps are the last update's, and not this frame's.
            let footsteps = script.pose.take().map(|it| it.footsteps).unwrap_or_default();
            script.pose = skeleton;
            script.pose.iter_mut().for_each(|pose| pose.footsteps = footsteps.clone());
        }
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
