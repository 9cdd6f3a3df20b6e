//! Playing a scenario in place of the devices, and tracing the player as `sim` does.

use footwork_camera::Frame;
use footwork_controller::{
    character::Character,
    clock::Clock,
    movement::{Buttons, Context, Events},
};
use footwork_input::InputMapper;
use footwork_player::TickInput;
use footwork_tools::scenario::{Scenario, TraceLine};
use fyrox::scene::graph::Graph;

use super::Runtime;
use crate::{Animation, LiveLevel, LocalPlayer};

/// Where the player's input comes from.
pub struct Input {
    /// Takes the devices' events.
    pub devices: InputMapper,
    /// The rest of a scenario, which plays in their place.
    scenario: Option<Box<dyn Iterator<Item = TickInput> + Send>>,
}

impl Input {
    pub(super) fn new() -> Self {
        Self { devices: InputMapper::default(), scenario: None }
    }

    /// Whether a scenario is playing in place of the devices.
    pub(crate) fn is_scripted(&self) -> bool {
        self.scenario.is_some()
    }

    pub(super) fn stop_scenario(&mut self) {
        self.scenario = None;
    }
}

/// The player's input for one tick.
#[derive(Clone, Copy)]
pub(super) enum PlayerInput {
    Live(Buttons),
    Scripted(TickInput),
}

impl PlayerInput {
    pub fn step(self, player: &mut LocalPlayer, it: &mut Character, context: &Context) -> Events {
        match self {
            Self::Live(buttons) => player.step(it, buttons, context),
            Self::Scripted(input) => player.controller.play(&input, it, &player.cameras, context),
        }
    }
}

impl Runtime {
    /// Puts the player at a scenario's start, and plays it in place of the devices until it ends.
    pub(crate) fn start_scenario(&mut self, graph: &mut Graph, scenario: &Scenario) {
        self.simulation.clock = Clock::new(scenario.rate());
        self.simulation.checkpoints = scenario.checkpoints(&self.simulation.live.level);
        self.simulation.world_tick = scenario.ticks_before();
        self.input.scenario = Some(Box::new(scenario.cues()));
        self.recording = scenario.is_recorded().then(|| scenario.clone());
        self.follow_scene(graph);
        replay_level(&mut self.simulation.live, graph, scenario, 0);
        let Some(player) = self.simulation.player() else { return };
        if let Some(script) = graph[player.node()].try_get_script_mut::<Animation>() {
            *script.motion_matching &= scenario.animation().motion_matching;
            *script.foot_locking &= scenario.animation().foot_locking;
        }
        let start = scenario.character(&player.loadout.context(&self.simulation.live.level.world));
        let Some(character) = self.simulation.player_mut() else { return };
        character.replace(start);
        character
            .player
            .iter_mut()
            .for_each(|player| player.controller = scenario.player_controller());
    }

    /// Starts or continues a trace of the player, and returns its lines since the last call.
    pub(crate) fn take_trace(&mut self) -> Vec<TraceLine> {
        self.trace.replace(Vec::new()).unwrap_or_default()
    }

    /// Whether characters are animated on ticks, as in `sim`.
    pub(super) fn is_animated_by_tick(&self) -> bool {
        self.input.is_scripted() || self.trace.is_some()
    }

    /// The scenario's next input. When that runs out, the devices take over.
    pub(super) fn next_input(&mut self) -> PlayerInput {
        self.ticks += 1;
        let buttons = self.input.devices.take_tick_buttons();
        let scripted = self.input.scenario.as_mut().and_then(Iterator::next);
        if scripted.is_none() {
            (self.input.scenario, self.recording) = (None, None);
        }
        scripted.map_or(PlayerInput::Live(buttons), PlayerInput::Scripted)
    }

    /// Moves the platforms, and in a recording the dynamic bodies too.
    pub(super) fn move_level(&mut self, graph: &mut Graph) {
        let Some(recording) = &self.recording else { return self.simulation.move_platforms() };
        let tick = self.simulation.world_tick - recording.ticks_before();
        replay_level(&mut self.simulation.live, graph, recording, tick);
    }

    /// Moves a scenario's camera on by the tick, as `sim` does, and adds the tick to the trace.
    pub(super) fn trace_player(&mut self, input: PlayerInput) {
        let is_scripted = matches!(input, PlayerInput::Scripted(_));
        if !is_scripted && self.trace.is_none() {
            return;
        }
        let dt = if is_scripted { self.simulation.clock.rate().dt() } else { 0.0 };
        let Some(shot) = self.simulation.shoot_player(Frame::wide(dt)) else { return };
        let Some((trace, it)) = self.trace.as_mut().zip(self.simulation.player()) else { return };
        let Some(player) = &it.player else { return };
        let (body, look) = (it.character.body(), player.controller.look());
        let line =
            TraceLine::new(self.ticks, body, &it.loadout.tuning, look, &shot, it.events().clone());
        trace.push(it.skeleton_pose().into_iter().fold(line, TraceLine::with_figure));
    }
}

/// Puts the platforms and the dynamic bodies where they are in a tick of a scenario.
fn replay_level(live: &mut LiveLevel, graph: &mut Graph, scenario: &Scenario, tick: u64) {
    scenario.moves(tick).for_each(|(solid, pose)| live.place_dynamic_body(graph, solid, pose));
    scenario.set_world(&mut live.level.world, tick);
}
