//! Scenarios: a level, a start and timed input in one file, and the traces of their runs.

mod evaluator;
mod expect;
mod fields;
mod recorded;
mod run;
mod solids;
mod steps;
mod trace;

#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

use expect::Expectation;
use fields::{Angle, Position, SavedBody, StartTick, Velocity};
use footwork_animation::Options;
use footwork_camera::View;
use footwork_controller::{
    character::Character,
    clock::TickRate,
    collision::{SolidId, World},
    files,
    files::FileError,
    movement::{Body, Command, Context, Loadout, Placement},
};
use footwork_input::Device;
use footwork_player::{PlayerController, TickInput, level::Level};
use glam::DAffine3;
use recorded::Recorded;
pub use recorded::Recording;
pub(crate) use recorded::{Moved, Played};
pub use run::Run;
use serde::Deserialize;
pub use solids::ScenarioSolid;
use steps::InputStep;
pub use trace::{TraceLine, TraceWriter};

use crate::import::{Import, Scale, Up};

/// The longest run, in seconds: a day.
const LONGEST_RUN: f64 = 86_400.0;

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Start {
    feet: Position,
    yaw: Angle,
    pitch: Angle,
    velocity: Velocity,
    camera: View,
    device: Device,
    /// How many ticks the platforms have already run for.
    tick: StartTick,
    /// A whole saved body, in place of `feet` and `velocity`.
    state: Option<SavedBody>,
}

impl Default for Start {
    fn default() -> Self {
        let (feet, yaw, pitch, velocity, device, tick, state) = Default::default();
        Self { feet, yaw, pitch, velocity, camera: View::ThirdPerson, device, tick, state }
    }
}

/// A parsed and validated scenario.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scenario {
    #[serde(default)]
    tuning: Option<String>,
    #[serde(default)]
    level: Option<String>,
    #[serde(default)]
    level_scale: Scale,
    #[serde(default)]
    level_up: Up,
    #[serde(default)]
    tick_rate: TickRate,
    #[serde(default)]
    animation: Options,
    #[serde(default)]
    solids: Vec<ScenarioSolid>,
    #[serde(default)]
    start: Start,
    #[serde(default)]
    steps: Vec<InputStep>,
    /// One for each tick, in place of `steps`.
    #[serde(default)]
    commands: Vec<Command>,
    #[serde(default)]
    expect: Vec<Expectation>,
    #[serde(default)]
    recorded: Option<Recorded>,
    #[serde(skip)]
    path: PathBuf,
    #[serde(skip)]
    text: String,
    /// The line that each expectation starts on.
    #[serde(skip)]
    expect_lines: Vec<usize>,
}

impl Scenario {
    /// Reads the file at `path`.
    pub fn load(path: &Path) -> Result<Self, FileError> {
        Self::parse(files::read_ron_text(path)?, path)
    }

    pub(crate) fn parse(text: String, path: &Path) -> Result<Self, FileError> {
        footwork_modes::register();
        let scenario: Self = files::parse(&text, path)?;
        let expect_lines = expect::lines(&text);
        let mut scenario = Self { path: path.to_owned(), text, expect_lines, ..scenario };
        if let Some(recorded) = &mut scenario.recorded {
            recorded.sort();
            recorded.validate().map_err(|fault| scenario.error_at(fault.field, &fault))?;
        }
        if !scenario.commands.is_empty() && !scenario.steps.is_empty() {
            return Err(scenario.error_at("commands", "give `steps` or `commands`, not both"));
        }
        InputStep::press_held_jumps(&mut scenario.steps);
        let (commands, rate) = (std::mem::take(&mut scenario.commands), scenario.tick_rate);
        scenario.steps.extend(commands.into_iter().map(|it| InputStep::one_tick(it, rate)));
        let seconds: f64 = scenario.steps.iter().map(|step| step.seconds).sum();
        if scenario.steps.is_empty() {
            return Err(scenario
                .error_at("steps", "there are no steps; the shortest run is `[(seconds: 0)]`"));
        }
        if seconds > LONGEST_RUN {
            let cause = format!("the steps last {seconds} s, and the limit is {LONGEST_RUN} s");
            return Err(scenario.error_at("steps", cause));
        }
        for (index, expectation) in scenario.expect.iter().enumerate() {
            expectation
                .validate(scenario.steps.len())
                .map_err(|cause| scenario.error_at_expectation(index, cause))?;
        }
        Ok(scenario)
    }

    /// An error that points to the line that sets `field`.
    pub fn error_at(&self, field: &str, cause: impl std::fmt::Display) -> FileError {
        FileError::at_field(&self.path, &self.text, field, cause)
    }

    fn error_at_expectation(&self, index: usize, cause: impl std::fmt::Display) -> FileError {
        match self.expect_lines.get(index) {
            Some(&line) => FileError::at(&self.path, line, cause),
            None => self.error_at("expect", cause),
        }
    }

    /// The folder that the scenario's paths are relative to.
    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
    }

    /// The file that it was read from.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The preset's name or the path that it asks for, if any.
    pub fn tuning(&self) -> Option<&str> {
        self.tuning.as_deref()
    }

    /// The loadout that a recording was played with, unless the scenario's `tuning` overrides it.
    pub fn loadout(&self) -> Option<&Loadout> {
        Some(&self.recorded.as_ref().filter(|_| self.tuning.is_none())?.loadout)
    }

    /// Whether it was recorded from play. Dynamic bodies then follow the recording, not physics.
    pub fn is_recorded(&self) -> bool {
        self.recorded.is_some()
    }

    /// The respawn points after a fall: the level's checkpoints for a recording, and otherwise none.
    pub fn checkpoints(&self, level: &Level) -> Vec<Placement> {
        if self.is_recorded() { level.checkpoints() } else { Vec::new() }
    }

    /// The dynamic bodies that a recording moves in `tick`, counted from 1. Tick 0 has their start
    /// poses.
    pub fn moves(&self, tick: u64) -> impl Iterator<Item = (SolidId, DAffine3)> {
        let moves = self.recorded.as_ref().map_or(&[][..], |recorded| &recorded.moves);
        let from_then = &moves[moves.partition_point(|moved| moved.tick < tick)..];
        from_then
            .iter()
            .take_while(move |moved| moved.tick == tick)
            .map(|moved| (moved.solid, moved.pose))
    }

    /// Moves the platforms and dynamic bodies in `world` to their poses at `tick`.
    pub fn set_world(&self, world: &mut World, tick: u64) {
        self.moves(tick).for_each(|(solid, pose)| world.place(solid, pose));
        world.advance_to(self.ticks_before() + tick, self.tick_rate);
    }

    /// Applies any recorded change of state before `tick`, such as a teleport or a server correction.
    pub fn cut(&self, tick: u64, character: &mut Character, context: &Context) {
        let cuts = self.recorded.as_ref().map_or(&[][..], |recorded| &recorded.cuts);
        if let Ok(index) = cuts.binary_search_by_key(&tick, |cut| cut.tick) {
            character.correct(cuts[index].state.0, context);
        }
    }

    /// The level's path, if any. A `data/` path that is not next to the scenario refers to the
    /// project's.
    pub fn level(&self) -> Option<PathBuf> {
        let level = PathBuf::from(self.level.as_ref()?.replace('\\', "/"));
        let beside = self.folder().join(&level);
        Some(if level.starts_with("data") && !beside.exists() && level.exists() {
            level
        } else {
            beside
        })
    }

    /// The units and up axis of its level.
    #[doc(hidden)]
    pub fn level_import(&self) -> Import {
        Import { scale: self.level_scale, up: self.level_up }
    }

    /// The solids that it adds to the level.
    pub fn solids(&self) -> &[ScenarioSolid] {
        &self.solids
    }

    /// The rate that it ticks at.
    pub fn rate(&self) -> TickRate {
        self.tick_rate
    }

    /// The animation features that it enables.
    pub fn animation(&self) -> Options {
        self.animation
    }

    /// How many ticks it lasts.
    pub fn ticks(&self) -> u64 {
        self.steps.iter().map(|step| step.ticks(self.tick_rate)).sum()
    }

    /// The input of each tick, in order.
    pub fn cues(&self) -> impl Iterator<Item = TickInput> + Send + use<> {
        let rate = self.tick_rate;
        self.steps.clone().into_iter().flat_map(move |step| step.inputs(rate))
    }

    /// How many ticks the world's platforms have run for before the first one.
    pub fn ticks_before(&self) -> u64 {
        self.start.tick.0
    }

    /// The character before the first tick.
    pub fn character(&self, context: &Context) -> Character {
        let Start { feet, yaw, velocity, state, .. } = self.start;
        let placed =
            || Body::at(Placement { feet: feet.0, yaw: yaw.0 }, context).with_velocity(velocity.0);
        Character::new(state.map_or_else(placed, |state| state.0), context)
    }

    /// The player controller before the first tick.
    pub fn player_controller(&self) -> PlayerController {
        let mut player =
            PlayerController::new(self.start.camera, self.start.yaw.0, self.start.pitch.0);
        player.use_device(self.start.device);
        player
    }

    /// The first release's name for [`Self::player_controller`].
    #[doc(hidden)]
    pub fn pilot(&self) -> PlayerController {
        self.player_controller()
    }
}
