//! The gym's additions to a [`Simulation`]: scenarios, traces, timed courses, signs, ghosts and
//! online play.

mod course;
mod ghost;
mod online;
mod replay;

use std::time::Duration;

pub(super) use course::CourseEvent;
use course::Race;
use footwork_camera::{Comfort, Report, View};
use footwork_controller::{
    files::FileError,
    movement::{Placement, Tuning, WallReport},
};
use footwork_input::{Action, FrameInput};
use footwork_menu::Build;
use footwork_player::Cinematic;
use footwork_tools::{
    scenario::{Scenario, TraceLine},
    workbench::{History, Tempo},
};
use fyrox::{
    core::{algebra::Vector2, pool::Handle},
    scene::{graph::Graph, node::Node},
};
use ghost::GhostPlayback;
pub use replay::Input;
use replay::PlayerInput;

use crate::{Captions, LiveLevel, LocalPlayer, SceneCharacter, Simulation, net::OnlineSession};

const NO_TELEPORTS: &str = "This server allows no teleports.";

/// A scene as the gym plays it.
pub struct Runtime {
    /// The player's devices and scenario.
    pub input: Input,
    /// While it is set, no tick of solo play runs. The camera still takes changes of its settings.
    pub is_paused: bool,
    /// The player's camera settings. A scenario is shown without them.
    pub comfort: Comfort,
    /// How fast solo play goes.
    pub tempo: Tempo,
    pub(super) simulation: Simulation,
    captions: Captions,
    history: History,
    ghost: Option<GhostPlayback>,
    /// The scenario that is playing, if it is a recording.
    recording: Option<Scenario>,
    race: Race,
    /// Counts from the start of play. A scenario and a server each number the world's ticks their own way.
    ticks: u64,
    online: Option<OnlineSession>,
    trace: Option<Vec<TraceLine>>,
}

impl Runtime {
    /// A runtime for the scene that `live` was read from.
    pub fn new(live: LiveLevel) -> Self {
        Self {
            input: Input::new(),
            is_paused: false,
            comfort: Comfort::default(),
            tempo: Tempo::default(),
            race: Race::new(&live.level.stations),
            simulation: Simulation::new(live),
            captions: Captions::default(),
            history: History::default(),
            ghost: None,
            recording: None,
            ticks: 0,
            online: None,
            trace: None,
        }
    }

    /// Runs a frame that lasted `dt` seconds, and returns the actions pressed during it.
    pub fn frame(&mut self, graph: &mut Graph, dt: f64, window: Vector2<f32>) -> Vec<Action> {
        self.simulation.reload_files(graph, dt);
        self.follow_scene(graph);
        let due_online = self.begin_online_frame(dt);
        let is_paused = self.is_paused && due_online.is_none();
        if let Some(player) = self.simulation.player() {
            self.input.devices.follow_body(player.character.body());
        }
        let input = self.input.devices.frame(dt);
        self.look(&input, dt, is_paused);
        let clock = &mut self.simulation.clock;
        let played = self.tempo.pass(if is_paused { 0.0 } else { dt }, clock.rate().dt());
        for ticks_to_come in (0..due_online.unwrap_or_else(|| clock.advance(played))).rev() {
            self.tick(graph, ticks_to_come == 0);
        }
        let blend = self.end_online_frame(graph, dt).unwrap_or(self.simulation.clock.blend());
        self.move_ghost(graph, played);
        self.move_best_run(graph, played);
        self.show(graph, dt, blend, window);
        input.pressed
    }

    fn tick(&mut self, graph: &mut Graph, is_last_of_frame: bool) {
        let input = self.next_input();
        self.simulation.begin_tick();
        // A server or a recording moves the dynamic bodies itself.
        let has_physics = !self.is_online() && self.recording.is_none();
        if has_physics {
            self.simulation.run_physics(graph);
        }
        self.move_level(graph);
        self.step_characters(input);
        // Otherwise `show` animates it, at the frame's own time.
        if !is_last_of_frame || self.is_animated_by_tick() {
            self.simulation.animate();
        }
        self.simulation.apply_camera_volumes();
        if self.simulation.player().is_some_and(SceneCharacter::moves) {
            self.trace_player(input);
            self.time_course();
        }
        if has_physics {
            self.simulation.push_dynamic_bodies(graph);
        }
    }

    fn follow_scene(&mut self, graph: &mut Graph) {
        self.simulation.follow_scene(graph);
        self.simulation.live.lock_physics_to_ticks(graph);
        if let Some((player, recorded)) =
            self.simulation.player_mut().zip(self.recording.as_ref().and_then(Scenario::loadout))
        {
            player.loadout.clone_from(recorded);
        }
        if let Some(player) = self.simulation.player() {
            let rules = self.online.as_ref().and_then(|it| it.connection.client.rules());
            let loadout = rules.map_or(&player.loadout, |rules| &rules.loadout);
            self.captions.follow(graph, &self.simulation.live.level, loadout);
        }
    }

    fn look(&mut self, input: &FrameInput, dt: f64, is_paused: bool) {
        let player = self.simulation.player_mut().and_then(|it| it.player.as_mut());
        let Some(player) = player.filter(|_| !self.input.is_scripted()) else { return };
        player.controller.set_comfort(self.comfort);
        player.controller.set_paused(is_paused);
        player.controller.use_device(self.input.devices.last_device());
        if !is_paused {
            player.look(input, dt);
        }
    }

    /// Steps every character, and adds the player's tick to the history.
    fn step_characters(&mut self, input: PlayerInput) {
        let tick = self.simulation.world_tick;
        let mut online = self.online.as_mut().filter(|online| online.is_playing());
        self.simulation.step_characters(|player, character, context| {
            if let Some(recording) = &self.recording {
                recording.cut(tick - recording.ticks_before(), character, context);
            }
            let before = *character.body();
            let events = match &mut online {
                Some(online) => online.predict(character, |it, at| input.step(player, it, at)),
                None => input.step(player, character, context),
            };
            self.history.note(tick, before, character, &events, player.controller.view(), context);
            events
        });
    }

    fn show(&mut self, graph: &mut Graph, dt: f64, blend: f64, window: Vector2<f32>) {
        // A scenario's camera has already moved with its ticks, exactly as it does in `sim`.
        let dt = if self.input.is_scripted() { 0.0 } else { dt };
        self.simulation.is_animated_by_tick = self.is_animated_by_tick();
        self.simulation.show(graph, dt, blend, window);
        self.simulation.report(graph);
    }

    /// Runs `ticks` at once, and shows the result of the last.
    pub(super) fn skip(&mut self, graph: &mut Graph, ticks: u64, window: Vector2<f32>) {
        (0..ticks).for_each(|_| self.tick(graph, false));
        while self.captions.is_measuring() {
            std::thread::yield_now();
            self.follow_scene(graph);
        }
        self.show(graph, 0.0, 1.0, window);
    }

    /// Moves the player to the next section, and returns its title; `None` if there is none.
    pub fn go_to_next_section(&mut self) -> Option<String> {
        let body = self.simulation.player()?.character.body();
        self.go_to_station(self.simulation.live.level.section_after(body)?)
    }

    /// Moves the player to the station with this index in the level's list, and returns its title.
    pub(super) fn go_to_station(&mut self, index: usize) -> Option<String> {
        let station = self.simulation.live.level.stations.get(index)?.clone();
        if !self.ask_server_to_teleport(index) {
            return Some(NO_TELEPORTS.to_owned());
        }
        self.teleport_player(station.placement).map(|()| station.title())
    }

    /// Tells the server, if there is one, that the player goes to a station. `false` if it forbids that.
    fn ask_server_to_teleport(&mut self, station: usize) -> bool {
        let Some(online) = self.online.as_mut().filter(|it| it.is_playing()) else { return true };
        let client = &mut online.connection.client;
        let is_allowed = client.may_teleport();
        if is_allowed {
            client.go_to_station(station);
        }
        is_allowed
    }

    /// Ends any scenario, camera sequence or timed attempt, and moves the player.
    pub(super) fn teleport_player(&mut self, to: Placement) -> Option<()> {
        self.simulation.teleport_player(to)?;
        self.input.stop_scenario();
        self.race.cancel();
        Some(())
    }
}

/// What the HUD, the overlays and the menu read.
impl Runtime {
    /// The node of the character that the player controls.
    pub fn player(&self) -> Option<Handle<Node>> {
        self.simulation.player().map(SceneCharacter::node)
    }

    /// The player's camera mode.
    pub fn view(&self) -> Option<View> {
        Some(self.local_player()?.controller.view())
    }

    /// How the player's camera was placed in the last frame.
    pub fn camera_report(&self) -> Option<Report> {
        self.local_player().and_then(|player| player.controller.report(&player.cameras))
    }

    /// What a sequence is showing, while it has taken the player's input away.
    pub fn cinematic(&self) -> Option<Cinematic<'_>> {
        self.local_player()?.controller.cinematic()
    }

    /// The player's last half minute.
    pub fn history(&self) -> &History {
        &self.history
    }

    /// The files whose latest version was refused. Their last good values stay in use.
    pub fn problems(&self) -> &[FileError] {
        self.simulation.problems()
    }

    fn local_player(&self) -> Option<&LocalPlayer> {
        self.simulation.player()?.player.as_ref()
    }

    /// The camera mode that the scene starts the player in.
    pub(super) fn first_view(&self) -> Option<View> {
        Some(self.local_player()?.controller.first_view())
    }

    pub(super) fn player_tuning(&self) -> Option<&Tuning> {
        Some(&self.simulation.player()?.loadout.tuning)
    }

    pub(super) fn physics_time(&self) -> Duration {
        self.simulation.live.physics_time()
    }

    /// The last decision of the player's wall running.
    pub(super) fn wall_report(&self) -> Option<&WallReport> {
        self.simulation.player()?.character.wall_report()
    }

    /// What the player's character is made of. `tuning` is the name of its tuning.
    pub(super) fn build(&self, tuning: &str) -> Option<Build> {
        let character = self.simulation.player()?;
        Some(Build {
            tuning: tuning.to_owned(),
            loadout: character.loadout.clone(),
            cameras: character.player.as_ref()?.cameras.clone(),
            rig: character.rig().cloned(),
        })
    }
}
