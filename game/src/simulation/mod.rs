//! Runs every character of a scene.
//!
//! Fyrox calls scripts only on its own update, whose `dt` is not always fixed, and never per frame.
//! So the scripts hold the settings, and this reads them, steps the controller and moves the nodes.

mod animator;
mod camera;
mod character;
mod model;
mod player;
mod remote;
mod sounds;

use animator::CharacterAnimator;
pub use character::SceneCharacter;
use footwork_camera::{Frame, Request, Shot};
use footwork_controller::{
    character::Character as CharacterState,
    clock::Clock,
    files::FileError,
    movement::{Buttons, Context, Crowd, Events, Placement},
};
use footwork_input::{Action, InputMapper};
use footwork_player::home::log;
use fyrox::{
    core::algebra::Vector2,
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
/// The [`Footwork`](crate::Footwork) plugin calls [`frame`](Self::frame) before each frame is drawn.
/// That and [`tick`](Self::tick) are only lists of the public stages below, so a game that replays,
/// rewinds or plays online can call the stages itself.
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
    crowd: Crowd,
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
            crowd: Crowd::default(),
            since_reload: 0.0,
            problems: Vec::new(),
        }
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
        let input = devices.frame(dt);
        if let Some(player) = self.player_mut().and_then(|it| it.player.as_mut()) {
            player.controller.use_device(devices.last_device());
            player.look(&input, dt);
        }
        for ticks_to_come in (0..self.clock.advance(dt)).rev() {
            self.tick(graph, devices.take_buttons());
            // The last tick is animated by `show`, at the frame's own time.
            if ticks_to_come > 0 || self.is_animated_by_tick {
                self.animate();
            }
        }
        self.show(graph, dt, self.clock.blend(), window);
        input.pressed
    }

    /// Runs one tick, in which the player holds `buttons`.
    pub fn tick(&mut self, graph: &mut Graph, buttons: Buttons) {
        self.begin_tick();
        self.run_physics(graph);
        self.move_platforms();
        self.step_characters(graph, |player, it, context| player.step(it, buttons, context));
        self.apply_camera_volumes();
        self.push_dynamic_bodies(graph);
    }

    /// The character that the player controls. Its `player` field is set.
    pub fn player(&self) -> Option<&SceneCharacter> {
        self.characters.iter().find(|it| it.player.is_some())
    }

    /// The same, to change.
    pub fn player_mut(&mut self) -> Option<&mut SceneCharacter> {
        self.characters.iter_mut().find(|it| it.player.is_some())
    }

    /// Ends any camera sequence, and moves the player at once. `None` if there is no player.
    pub fn teleport_player(&mut self, to: Placement) -> Option<()> {
        let character = self.characters.iter_mut().find(|it| it.player.is_some())?;
        character.player.as_mut()?.controller.ask(Request::Stop);
        character.teleport(to, &self.live.level.world);
        Some(())
    }

    /// Moves the player's camera on by `frame` to the end of the last tick, without moving any node.
    /// A replay calls it on every tick, so that its camera does not depend on the frame rate.
    pub fn shoot_player(&mut self, frame: Frame) -> Option<Shot> {
        let character = self.characters.iter_mut().find(|it| it.player.is_some())?;
        character.shoot(&self.live.level.world, frame)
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
        let models =
            self.characters.iter().filter_map(|it| it.animator.as_ref()?.problem().cloned());
        for problem in graph.linear_iter().flat_map(scripts::refresh_files).chain(models) {
            if !self.problems.contains(&problem) {
                self.problems.push(problem);
            }
        }
        self.problems.iter().filter(|problem| !known.contains(problem)).for_each(log::note);
    }

    /// Takes in colliders and characters that were added, removed, moved or given other settings.
    pub fn follow_scene(&mut self, graph: &mut Graph) {
        self.live.follow(graph);
        let world = &self.live.level.world;
        let is_character =
            |node: &Node| node.has_script::<Character>() && node.is_globally_enabled();
        self.characters.retain(|it| graph.try_get_node(it.node).is_ok_and(is_character));
        for (handle, node) in graph.pair_iter().filter(|(_, node)| is_character(node)) {
            if self.characters.iter().all(|it| it.node != handle) {
                self.characters.push(SceneCharacter::new(graph, node, world));
            }
        }

        let wants_player = |it: &SceneCharacter| {
            let script = graph[it.node].try_get_script::<Character>();
            script.is_some_and(|script| *script.controller == Controller::Player)
        };
        let chosen = self.characters.iter().position(wants_player);
        for (index, it) in self.characters.iter_mut().enumerate() {
            if chosen != Some(index) {
                it.player = None;
            } else if it.player.is_none() {
                it.player = Some(LocalPlayer::new(&graph[it.node], it.character.body().facing));
            }
            it.follow_node(graph, world);
        }
    }

    /// Counts the tick, and notes where the characters are, so that they collide with each other.
    pub fn begin_tick(&mut self) {
        self.world_tick += 1;
        self.crowd.fill(self.characters.iter().map(|it| (it.character.body(), &it.loadout.tuning)));
    }

    /// Steps Fyrox's physics, with the characters as obstacles to its dynamic bodies.
    pub fn run_physics(&mut self, graph: &mut Graph) {
        let bodies = self.characters.iter().map(|it| (it.character.body(), &it.loadout.tuning));
        self.live.run_physics(graph, (self.world_tick, self.clock.rate()), bodies);
    }

    /// Moves the moving platforms to where they are in this tick.
    pub fn move_platforms(&mut self) {
        self.live.level.world.advance_to(self.world_tick, self.clock.rate());
    }

    /// Steps each character. `step_player` steps the player's, and the rest obey their scripts.
    pub fn step_characters(
        &mut self,
        graph: &mut Graph,
        mut step_player: impl FnMut(&mut LocalPlayer, &mut CharacterState, &Context) -> Events,
    ) {
        for (index, it) in self.characters.iter_mut().enumerate().filter(|(_, it)| it.moves) {
            let loadout = it.loadout.clone();
            let context = loadout.context(&self.live.level.world).with_rate(self.clock.rate());
            let mut context = context.with_checkpoints(&self.checkpoints);
            context.others = Some(self.crowd.seen_by(index));
            it.tick_events = match &mut it.player {
                Some(player) => step_player(player, &mut it.character, &context),
                None => it.step_by_script(&mut graph[it.node], &context),
            };
            it.frame_events.extend(it.tick_events.iter());
        }
    }

    /// Animates each character to the end of the tick.
    pub fn animate(&mut self) {
        for it in self.characters.iter_mut().filter(|it| it.moves) {
            let loadout = it.loadout.clone();
            it.animate(1.0, &loadout.context(&self.live.level.world).with_rate(self.clock.rate()));
        }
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
            self.live.act(graph, body, &it.tick_events, self.clock.rate());
        }
    }

    /// Moves the nodes of platforms, characters and the camera to `blend` of the way through the last
    /// tick. The camera moves on by `dt` seconds.
    pub fn show(&mut self, graph: &mut Graph, dt: f64, blend: f64, window: Vector2<f32>) {
        let ticks = (self.world_tick as f64 + blend - 1.0).max(0.0);
        self.live.show(graph, ticks * self.clock.rate().dt());
        let frame = Frame { dt, aspect: f64::from(window.x / window.y.max(1.0)) };
        let world = &self.live.level.world;
        for it in &mut self.characters {
            let (blend, loadout) = (if it.moves { blend } else { 1.0 }, it.loadout.clone());
            let is_animated = self.is_animated_by_tick && it.skeleton_pose().is_some();
            if !is_animated {
                it.animate(blend, &loadout.context(world).with_rate(self.clock.rate()));
            }
            let between_poses = if is_animated { blend } else { 1.0 };
            let take_pose = |animator| CharacterAnimator::take_pose(animator, between_poses);
            let (pose, skeleton) = (it.character.pose(blend), it.animator.as_mut().map(take_pose));
            let shot = it.player.as_mut().map(|it| it.shoot(pose, skeleton.as_ref(), world, frame));
            it.move_nodes(graph, &pose, skeleton, shot.as_ref(), window);
        }
    }
}
