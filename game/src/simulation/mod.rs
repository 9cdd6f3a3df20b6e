//! Runs every character of a scene.
//!
//! Fyrox calls scripts only on its own update, in no set order, and never per frame.
//! So the scripts hold the settings, and this reads them, steps the controller and moves the nodes.

mod active_nodes;
mod animation_commands;
mod animator;
mod camera;
mod character;
mod hand_over;
mod model;
#[cfg(feature = "net")]
mod online;
mod player;
#[cfg(any(feature = "menu", feature = "net"))]
mod player_copy;
mod ragdoll;
mod remote;
mod report;
mod sounds;
mod view_mask;

use active_nodes::ActiveNodes;
use animator::CharacterAnimator;
pub use character::SceneCharacter;
use footwork_camera::{Frame, Request, Shot};
use footwork_controller::{
    character::Character as CharacterState,
    clock::Clock,
    collision::Groups,
    files::FileError,
    movement::{Buttons, Context, Crowd, Events, Placement},
};
use footwork_input::{Action, InputMapper};
use footwork_player::home::log;
use fyrox::{
    core::{algebra::Vector2, pool::Handle},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
pub use player::LocalPlayer;
pub use remote::RemoteCharacter;

use crate::{Character, Controller, LiveLevel, scripts};

/// How often the files in use are checked for changes, in seconds.
const RELOAD_INTERVAL: f64 = 0.1;

/// The characters of one scene, and the level that they move in.
///
/// The [`Footwork`](crate::Footwork) plugin calls [`update`](Self::update) on each of the engine's
/// updates, and [`show`](Self::show) before each frame is drawn. [`frame`](Self::frame) does both,
/// with physics locked to the ticks. These are only lists of the public stages below, so a game that
/// replays, rewinds or plays online can call the stages itself.
pub struct Simulation {
    /// The scene's colliders, as the controller sees them.
    pub live: LiveLevel,
    /// Turns the time of frames into fixed ticks.
    pub clock: Clock,
    /// The number of the last tick. It decides where the moving platforms are.
    pub world_tick: u64,
    /// Where a character that falls out of the level can respawn.
    pub checkpoints: Vec<Placement>,
    /// Whether [`show`](Self::show) blends between poses that [`animate`](Self::animate) made on
    /// every tick, in place of animating at the frame's own time. Animation then does not depend on
    /// the frame rate, as an exact replay needs.
    pub is_animated_by_tick: bool,
    characters: Vec<SceneCharacter>,
    active_nodes: ActiveNodes,
    crowd: Crowd,
    /// Whether the last tick has been animated, or shown.
    is_animated: bool,
    /// The dynamic bodies that the characters acted on in the last tick.
    touched_bodies: Vec<Handle<Node>>,
    since_reload: f64,
    problems: Vec<FileError>,
}

impl Simulation {
    /// A simulation of the scene that `live` was read from.
    pub fn new(live: LiveLevel) -> Self {
        Self {
            checkpoints: live.level.checkpoints(),
            live,
            clock: Clock::default(),
            world_tick: 0,
            is_animated_by_tick: false,
            characters: Vec::new(),
            active_nodes: ActiveNodes::default(),
            crowd: Crowd::default(),
            is_animated: true,
            touched_bodies: Vec::new(),
            since_reload: 0.0,
            problems: Vec::new(),
        }
    }

    /// Runs the ticks of an engine update of `dt` seconds, and leaves physics for the engine to step.
    /// `buttons` gives the player's for each tick.
    pub fn update(&mut self, graph: &mut Graph, dt: f64, buttons: impl FnMut() -> Buttons) {
        self.update_with(graph, dt, buttons, |_, _| {});
    }

    /// The same, with a last stage for each tick.
    pub(crate) fn update_with(
        &mut self,
        graph: &mut Graph,
        dt: f64,
        mut buttons: impl FnMut() -> Buttons,
        mut end_tick: impl FnMut(&mut Self, &mut Graph),
    ) {
        // A plugin may have added or moved nodes since the scene's last update.
        graph.update_hierarchical_data();
        self.reload_files(graph, dt);
        self.follow_scene(graph);
        let (first_tick, tick_dt) = (self.world_tick, self.clock.rate().dt());
        for count in 1..=self.clock.advance(dt) {
            if !self.is_animated {
                self.animate();
            }
            self.begin_tick();
            self.live.predict_kinematic_bodies(graph, f64::from(count) * tick_dt);
            self.move_platforms();
            let buttons = buttons();
            self.step_characters(|player, it, context| player.step(it, buttons, context));
            self.apply_camera_volumes();
            end_tick(self, graph);
        }
        self.live
            .drive_platforms(graph, [first_tick, self.world_tick].map(|it| it as f64 * tick_dt));
        for it in &mut self.characters {
            let character = (it.character.body(), &it.loadout.tuning);
            self.live.act_over(graph, character, &it.unreported_events, dt.max(tick_dt));
            it.place_collider(graph);
        }
        self.report(graph);
    }

    /// Runs a frame that lasted `dt` seconds, and returns the actions that were pressed in it.
    pub fn frame(
        &mut self,
        graph: &mut Graph,
        devices: &mut InputMapper,
        dt: f64,
        window: Vector2<f32>,
    ) -> Vec<Action> {
        self.reload_files(graph, dt);
        self.follow_scene(graph);
        self.live.lock_physics_to_ticks(graph);
        self.player().into_iter().for_each(|it| devices.follow_body(it.character.body()));
        let input = devices.frame(dt);
        if let Some(player) = self.player_mut().and_then(|it| it.player.as_mut()) {
            player.controller.use_device(devices.last_device());
            player.look(&input, dt);
        }
        for ticks_to_come in (0..self.clock.advance(dt)).rev() {
            self.tick(graph, devices.take_tick_buttons());
            // The last tick is animated by `show`, at the frame's own time.
            if ticks_to_come > 0 || self.is_animated_by_tick {
                self.animate();
            }
        }
        self.show(graph, dt, self.clock.blend(), window);
        self.report(graph);
        input.pressed
    }

    /// Runs one tick, in which the player holds `buttons`.
    pub fn tick(&mut self, graph: &mut Graph, buttons: Buttons) {
        self.begin_tick();
        self.run_physics(graph);
        self.move_platforms();
        self.step_characters(|player, it, context| player.step(it, buttons, context));
        self.apply_camera_volumes();
        self.push_dynamic_bodies(graph);
    }

    /// The character that the player controls. Its `player` field is set.
    pub fn player(&self) -> Option<&SceneCharacter> {
        self.local_player(0)
    }

    /// The same, to change.
    pub fn player_mut(&mut self) -> Option<&mut SceneCharacter> {
        self.local_player_mut(0)
    }

    /// The character of the local player with this index, which is 0 except in split screen.
    pub(crate) fn local_player(&self, index: usize) -> Option<&SceneCharacter> {
        self.characters.iter().find(|it| it.is_played_by(index))
    }

    pub(crate) fn local_player_mut(&mut self, index: usize) -> Option<&mut SceneCharacter> {
        self.characters.iter_mut().find(|it| it.is_played_by(index))
    }

    /// Ends any camera sequence, and moves the player at once. `None` if there is no player.
    pub fn teleport_player(&mut self, to: Placement) -> Option<()> {
        self.teleport_local_player(0, to)
    }

    pub(crate) fn teleport_local_player(&mut self, index: usize, to: Placement) -> Option<()> {
        let character = self.characters.iter_mut().find(|it| it.is_played_by(index))?;
        character.player.as_mut()?.controller.ask(Request::Stop);
        character.teleport(to, &self.live.level.world);
        Some(())
    }

    /// Moves the player's camera on by `frame` to the end of the last tick, without moving any node.
    /// A replay calls it on every tick, so that its camera does not depend on the frame rate.
    pub fn shoot_player(&mut self, frame: Frame) -> Option<Shot> {
        let character = self.characters.iter_mut().find(|it| it.is_played_by(0))?;
        let world = &mut self.live.level.world;
        world.set_query_groups(character.groups.camera);
        let shot = character.shoot(world, frame);
        world.set_query_groups(Groups::default());
        shot
    }

    /// The files and colliders that were refused. A file's last good values stay in use.
    pub fn problems(&self) -> &[FileError] {
        &self.problems
    }
}

/// The stages of a frame and of a tick, in the order in which they run.
impl Simulation {
    /// Reads any tuning, camera or rig file that has changed. `dt` is the frame's length in seconds.
    pub fn reload_files(&mut self, graph: &Graph, dt: f64) {
        self.since_reload += dt;
        if self.since_reload < RELOAD_INTERVAL {
            return;
        }
        self.since_reload = 0.0;
        let known = std::mem::take(&mut self.problems);
        self.problems.extend(self.live.problems().cloned());
        self.active_nodes.list(graph);
        let nodes = || self.active_nodes.iter(graph);
        let models = self.characters.iter().filter_map(|it| it.animator.as_ref()?.problem(nodes()));
        for problem in scripts::refresh_files(nodes()).into_iter().chain(models) {
            if !self.problems.contains(&problem) {
                self.problems.push(problem);
            }
        }
        self.problems.iter().filter(|problem| !known.contains(problem)).for_each(log::note);
    }

    /// Takes in colliders and characters that were added, removed, moved or given other settings.
    pub fn follow_scene(&mut self, graph: &mut Graph) {
        self.live.follow(graph);
        self.drop_lost_characters(graph);
        if !self.live.is_settled() || self.active_nodes.is_stale(graph) {
            self.active_nodes.list(graph);
        }
        let is_new = |&node: &Handle<Node>| {
            self.characters.iter().all(|it| it.node != node) && is_character(&graph[node])
        };
        for handle in Vec::from_iter(self.active_nodes.characters().filter(is_new)) {
            scripts::inherit_scripts_of(graph, handle);
            let mut character = SceneCharacter::new(graph, &graph[handle], &self.live.level.world);
            // The platforms of a saved game carry on from where they were.
            let saved_tick = character.restore(&graph[handle], &self.live);
            if self.world_tick == 0 {
                self.world_tick = saved_tick.unwrap_or(0);
            }
            self.characters.push(character);
        }

        let wants_player = |it: &SceneCharacter| {
            let script = graph[it.node].try_get_script::<Character>();
            script.is_some_and(|script| *script.controller == Controller::Player)
        };
        let chosen = self.characters.iter().position(wants_player);
        for (index, it) in self.characters.iter_mut().enumerate() {
            let Some(script) = graph[it.node].try_get_script_mut::<Character>() else { continue };
            let guest = script.local_player.filter(|&it| it > 0);
            let local_player = (chosen == Some(index)).then_some(0).or(guest);
            script.local_player = local_player;
            if it.player.as_ref().map(|it| it.index) != local_player {
                let facing = it.character.body().facing;
                it.player =
                    local_player.map(|index| LocalPlayer::new(&graph[it.node], index, facing));
            }
            it.follow_node(graph, &mut self.live.level.world);
        }
        self.live.level.world.set_query_groups(Groups::default());
    }

    /// A script may have removed or disabled a character at any time.
    pub(crate) fn drop_lost_characters(&mut self, graph: &mut Graph) {
        let is_lost =
            |it: &mut SceneCharacter| !graph.try_get_node(it.node).is_ok_and(is_character);
        let lost: Vec<_> = self.characters.extract_if(.., is_lost).collect();
        lost.into_iter().for_each(|it| it.release(graph));
    }

    /// Counts the tick, and notes where the characters are, so that they collide with each other.
    pub fn begin_tick(&mut self) {
        self.world_tick += 1;
        self.crowd.fill(self.characters.iter().map(|it| (it.character.body(), &it.loadout.tuning)));
        self.crowd.set_groups(self.characters.iter().map(|it| it.groups.body));
        self.is_animated = false;
    }

    /// Locks Fyrox's physics to the ticks and steps it, with the characters as obstacles to its dynamic bodies.
    pub fn run_physics(&mut self, graph: &mut Graph) {
        let solid = self.characters.iter().filter(|it| !it.is_ragdoll());
        let bodies = solid.map(|it| (it.character.body(), &it.loadout.tuning));
        let touched = std::mem::take(&mut self.touched_bodies);
        let time = (self.world_tick, self.clock.rate());
        self.live.step_physics(graph, time, bodies, |body| !touched.contains(&body));
    }

    /// Moves the moving platforms to where they are in this tick.
    pub fn move_platforms(&mut self) {
        self.live.level.world.advance_to(self.world_tick, self.clock.rate());
    }

    /// Steps each character. `step_player` steps the player's, and the rest obey their scripts.
    pub fn step_characters(
        &mut self,
        mut step_player: impl FnMut(&mut LocalPlayer, &mut CharacterState, &Context) -> Events,
    ) {
        let is_stepped = |it: &SceneCharacter| it.moves && it.remote_gaze.is_none();
        for (index, it) in self.characters.iter_mut().enumerate().filter(|(_, it)| is_stepped(it)) {
            self.live.level.world.set_query_groups(it.groups.body);
            let context = it.loadout.context(&self.live.level.world).with_rate(self.clock.rate());
            let mut context = context.with_checkpoints(&self.checkpoints);
            (context.others, context.kill_plane) = (Some(self.crowd.seen_by(index)), it.kill_plane);
            it.tick_events = match &mut it.player {
                Some(player) if player.index > 0 => {
                    player.step_with_own_buttons(&mut it.character, &context)
                }
                Some(player) => step_player(player, &mut it.character, &context),
                None => it.script_controller.step(&mut it.character, &context),
            };
            it.unreported_events.extend(it.tick_events.iter());
        }
        self.live.level.world.set_query_groups(Groups::default());
    }

    /// Animates each character to the end of the tick.
    pub fn animate(&mut self) {
        for it in self.characters.iter_mut().filter(|it| it.moves) {
            it.animate(1.0, &mut self.live.level.world, self.clock.rate());
        }
        self.is_animated = true;
    }

    /// Lets the camera volumes that the player is in act on their camera.
    pub fn apply_camera_volumes(&mut self) {
        let moving = self.characters.iter_mut().filter(|it| it.moves);
        for player in moving.filter_map(|it| it.player.as_mut()) {
            player.controller.visit(&self.live.level.volumes, self.clock.rate().dt());
        }
    }

    /// Passes the tick's pushes, hits and throws on to Fyrox's dynamic bodies, and holds carried ones.
    pub fn push_dynamic_bodies(&mut self, graph: &mut Graph) {
        for it in self.characters.iter().filter(|it| it.moves) {
            let body = (it.character.body(), &it.loadout.tuning);
            let touched = self.live.act_over(graph, body, &it.tick_events, self.clock.rate().dt());
            self.touched_bodies.extend(touched);
        }
    }

    /// Moves the nodes of platforms, characters and the camera to `blend` of the way through the last
    /// tick. The camera moves on by `dt` seconds.
    pub fn show(&mut self, graph: &mut Graph, dt: f64, blend: f64, window: Vector2<f32>) {
        self.drop_lost_characters(graph);
        let ticks = (self.world_tick as f64 + blend - 1.0).max(0.0);
        self.live.show(graph, ticks * self.clock.rate().dt());
        let frame = |size: Vector2<f32>| Frame { dt, aspect: f64::from(size.x / size.y.max(1.0)) };
        let world = &mut self.live.level.world;
        let blend_of = |it: &SceneCharacter| if it.moves { blend } else { 1.0 };
        // All are animated before any is posed, so that the code of each job stays in the cache.
        for it in &mut self.characters {
            if !self.is_animated_by_tick || it.skeleton_pose().is_none() {
                it.animate(blend_of(it), world, self.clock.rate());
            }
        }
        for it in &mut self.characters {
            world.set_query_groups(it.groups.camera);
            let blend = blend_of(it);
            let between_poses = if self.is_animated_by_tick { blend } else { 1.0 };
            let between = |animator: &CharacterAnimator| animator.pose_between(between_poses);
            let (pose, skeleton) = (it.character.pose(blend), it.animator.as_ref().map(between));
            let shot = it
                .player
                .as_mut()
                .map(|it| it.shoot(pose, skeleton.as_ref(), world, frame(it.view_size(window))));
            it.move_nodes(graph, &pose, skeleton, shot.as_ref(), window);
        }
        world.set_query_groups(Groups::default());
        self.is_animated = true;
    }
}

fn is_character(node: &Node) -> bool {
    node.has_script::<Character>() && node.is_globally_enabled()
}
