//! Scenarios: a level, a start and timed input in one file, and the traces of their runs.

mod fields;
mod solids;
mod steps;
mod trace;

#[cfg(test)]
mod tests;

pub use solids::ScenarioSolid;
pub use trace::{TraceLine, TraceWriter};

use std::path::{Path, PathBuf};

use serde::Deserialize;

use crate::{
    camera::{CameraModes, View},
    character::Character,
    clock::TickRate,
    collision::World,
    files::{self, FileError},
    movement::{Body, Context, Placement, Tuning},
    pilot::{Cue, Headless, Pilot},
};
use fields::{Angle, Position, Velocity};
use steps::Step;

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
}

impl Default for Start {
    fn default() -> Self {
        let (feet, yaw, pitch, velocity) = Default::default();
        Self { feet, yaw, pitch, velocity, camera: View::ThirdPerson }
    }
}

/// A scenario, read and checked.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scenario {
    #[serde(default)]
    tuning: Option<String>,
    #[serde(default)]
    level: Option<String>,
    #[serde(default)]
    tick_rate: TickRate,
    #[serde(default)]
    solids: Vec<ScenarioSolid>,
    #[serde(default)]
    start: Start,
    steps: Vec<Step>,
    #[serde(default, rename = "expect")]
    _expect: Vec<Expectation>,
    #[serde(skip)]
    path: PathBuf,
    #[serde(skip)]
    text: String,
}

#[derive(Clone, Debug, Deserialize)]
enum Expectation {}

impl Scenario {
    /// Reads the file at `path`.
    pub fn load(path: &Path) -> Result<Self, FileError> {
        Self::parse(files::read_ron_text(path)?, path)
    }

    fn parse(text: String, path: &Path) -> Result<Self, FileError> {
        let scenario: Self = files::parse(&text, path)?;
        let scenario = Self { path: path.to_owned(), text, ..scenario };
        let seconds: f64 = scenario.steps.iter().map(|step| step.seconds).sum();
        if seconds > LONGEST_RUN {
            let cause =
                format_args!("the steps last {seconds} s, and the limit is {LONGEST_RUN} s");
            return Err(scenario.error_at("steps", cause));
        }
        Ok(scenario)
    }

    /// An error placed at the line that sets `field`.
    pub fn error_at(&self, field: &str, cause: impl std::fmt::Display) -> FileError {
        FileError::at_field(&self.path, &self.text, field, cause)
    }

    /// The folder that the scenario's paths are relative to.
    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
    }

    /// The preset's name or the path that it asks for, if any.
    pub fn tuning(&self) -> Option<&str> {
        self.tuning.as_deref()
    }

    /// The level that it runs in, if any.
    pub fn level(&self) -> Option<PathBuf> {
        self.level.as_ref().map(|level| self.folder().join(level.replace('\\', "/")))
    }

    /// The solids that it adds to the level.
    pub fn solids(&self) -> &[ScenarioSolid] {
        &self.solids
    }

    /// The rate that it ticks at.
    pub fn rate(&self) -> TickRate {
        self.tick_rate
    }

    /// How many ticks it lasts.
    pub fn ticks(&self) -> u64 {
        self.steps.iter().map(|step| step.ticks(self.tick_rate)).sum()
    }

    /// The input of each tick, in order.
    pub fn cues(&self) -> impl Iterator<Item = Cue> + Send + use<> {
        let rate = self.tick_rate;
        self.steps.clone().into_iter().flat_map(move |step| step.cues(rate))
    }

    /// The character before the first tick.
    pub fn character(&self, context: &Context) -> Character {
        let Start { feet, yaw, velocity, .. } = self.start;
        let body = Body::at(Placement { feet: feet.0, yaw: yaw.0 }, context);
        Character::new(body.with_velocity(velocity.0), context)
    }

    /// The look and the camera before the first tick.
    pub fn pilot(&self) -> Pilot {
        Pilot::new(self.start.camera, self.start.yaw.0, self.start.pitch.0)
    }

    /// Runs it in `world`, which must hold its level and its solids, one line a tick.
    pub fn run<'a>(
        &self,
        world: &'a World,
        tuning: &'a Tuning,
        modes: &'a CameraModes,
    ) -> impl Iterator<Item = TraceLine> + use<'a> {
        let context = Context { rate: self.tick_rate, ..Context::new(tuning, world) };
        let mut run =
            Headless { character: self.character(&context), pilot: self.pilot(), context, modes };
        self.cues().zip(1..).map(move |(cue, tick)| {
            let events = run.tick(&cue);
            let shot = run.shoot();
            TraceLine::new(tick, run.character.body(), tuning, run.pilot.look(), &shot, events)
        })
    }
}
