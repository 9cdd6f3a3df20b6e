//! A scenario being run without a window, and judged as it goes.

use std::sync::Arc;

use super::{Scenario, TraceLine, expect::Expectation, judge::Judge};
use crate::{
    animation::{Animator, Rig},
    camera::{CameraSetup, Frame, Volume},
    character::Character,
    collision::World,
    files::FileError,
    level::Level,
    movement::{Body, Context, Loadout, Placement},
    pilot::{Cue, Pilot},
    soak::Inspector,
};

/// A run in progress. The world is passed to each tick, so that its owner can change it between.
pub struct Run<'a> {
    scenario: &'a Scenario,
    loadout: &'a Loadout,
    cameras: &'a CameraSetup,
    character: Character,
    pilot: Pilot,
    animator: Animator,
    volumes: Vec<Volume>,
    checkpoints: Vec<Placement>,
    /// Each tick's input, with the number of its step.
    cues: Box<dyn Iterator<Item = (usize, Cue)> + 'a>,
    ticks: u64,
    judges: Vec<Judge<'a>>,
    inspector: Option<Inspector>,
}

impl<'a> Run<'a> {
    /// Starts `scenario` in `level`, which must hold its solids too.
    pub fn new(
        scenario: &'a Scenario,
        level: &mut Level,
        loadout: &'a Loadout,
        cameras: &'a CameraSetup,
        rig: Arc<Rig>,
    ) -> Self {
        scenario.set_world(&mut level.world, 0);
        let (rate, world) = (scenario.rate(), &level.world);
        let context = Context { rate, ..loadout.context(world) };
        let (character, pilot, mut animator) =
            (scenario.character(&context), scenario.pilot(), Animator::new(rig));
        animator.options = scenario.animation();
        // A window draws the start too.
        animator.animate(&character, 1.0, pilot.gaze(cameras), &context);
        let steps = scenario.steps.iter().zip(1..);
        let inspected =
            scenario.expect.iter().any(|expected| matches!(expected, Expectation::Sound));
        Self {
            scenario,
            loadout,
            cameras,
            character,
            pilot,
            animator,
            volumes: level.volumes.clone(),
            checkpoints: scenario.checkpoints(level),
            cues: Box::new(
                steps.flat_map(move |(step, number)| step.cues(rate).map(move |cue| (number, cue))),
            ),
            ticks: 0,
            judges: scenario.expect.iter().map(Judge::new).collect(),
            inspector: inspected.then(|| Inspector::new(world)),
        }
    }

    /// Advances the world and runs one tick; `None` once the scenario is over.
    pub fn tick(&mut self, world: &mut World) -> Option<TraceLine> {
        let (step, cue) = self.cues.next()?;
        let (rate, checkpoints) = (self.scenario.rate(), &self.checkpoints[..]);
        self.ticks += 1;
        let world_tick = self.scenario.ticks_before() + self.ticks;
        self.scenario.set_world(world, self.ticks);

        let context = Context { rate, checkpoints, ..self.loadout.context(world) };
        self.scenario.cut(self.ticks, &mut self.character, &context);
        let before = *self.character.body();
        let events = self.pilot.play(&cue, &mut self.character, self.cameras, &context);
        self.pilot.visit(&self.volumes, rate.dt());
        let figure =
            self.animator.animate(&self.character, 1.0, self.pilot.gaze(self.cameras), &context);
        let pose = self.character.pose(1.0).with_figure(&figure);
        let shot = self.pilot.shoot(&pose, self.cameras, world, Frame::wide(rate.dt()));
        let body = self.character.body();
        let fault = self.inspector.as_mut().and_then(|inspector| {
            inspector
                .inspect([&before, body], &events, world, self.loadout, (world_tick, rate))
                .err()
        });
        let line = TraceLine::new(
            self.ticks,
            body,
            &self.loadout.tuning,
            self.pilot.look(),
            &shot,
            events,
        )
        .with_figure(&figure);
        self.judges.iter_mut().for_each(|judge| judge.watch(step, &line, fault.as_ref()));
        Some(line)
    }

    /// The body after the last tick.
    pub fn body(&self) -> &Body {
        self.character.body()
    }

    /// How many expectations the scenario has.
    pub fn expectations(&self) -> usize {
        self.judges.len()
    }

    /// The expectations that did not hold, each at its line. Ask once the run is over.
    pub fn failures(&self) -> Vec<FileError> {
        let failed = self
            .judges
            .iter()
            .enumerate()
            .filter_map(|(index, judge)| Some((index, judge.failure()?)));
        failed.map(|(index, cause)| self.scenario.error_at_expectation(index, cause)).collect()
    }
}
