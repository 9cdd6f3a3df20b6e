//! Runs a scenario without a window, and evaluates its expectations.

use std::sync::Arc;

use footwork_animation::{Animator, Rig};
use footwork_camera::{CameraSetup, Frame, Volume};
use footwork_controller::{
    character::Character,
    collision::World,
    files::FileError,
    movement::{Body, Loadout, Placement},
};
use footwork_player::{PlayerController, TickInput, level::Level};

use super::{Scenario, TraceLine, evaluator::Evaluator, expect::Expectation};
use crate::soak::InvariantChecker;

/// A run in progress. The world is passed to each tick, so that its owner can change it between.
pub struct Run<'a> {
    scenario: &'a Scenario,
    loadout: &'a Loadout,
    cameras: &'a CameraSetup,
    character: Character,
    player: PlayerController,
    animator: Animator,
    volumes: Vec<Volume>,
    checkpoints: Vec<Placement>,
    /// Each tick's input, with the number of its step.
    inputs: Box<dyn Iterator<Item = (usize, TickInput)> + 'a>,
    ticks: u64,
    evaluators: Vec<Evaluator<'a>>,
    checker: Option<InvariantChecker>,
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
        let context = loadout.context(world).with_rate(rate);
        let (character, player, mut animator) =
            (scenario.character(&context), scenario.player_controller(), Animator::new(rig));
        animator.options = scenario.animation();
        // Animate the start too, as a windowed run does.
        animator.animate(&character, 1.0, player.gaze(cameras), &context);
        let steps = scenario.steps.iter().zip(1..);
        let checks_invariants =
            scenario.expect.iter().any(|expected| matches!(expected, Expectation::Sound));
        Self {
            scenario,
            loadout,
            cameras,
            character,
            player,
            animator,
            volumes: level.volumes.clone(),
            checkpoints: scenario.checkpoints(level),
            inputs: Box::new(steps.flat_map(move |(step, number)| {
                step.inputs(rate).map(move |input| (number, input))
            })),
            ticks: 0,
            evaluators: scenario.expect.iter().map(Evaluator::new).collect(),
            checker: checks_invariants.then(|| InvariantChecker::new(world)),
        }
    }

    /// Advances the world and runs one tick; `None` once the scenario is over.
    pub fn tick(&mut self, world: &mut World) -> Option<TraceLine> {
        let (step, input) = self.inputs.next()?;
        let (rate, checkpoints) = (self.scenario.rate(), &self.checkpoints[..]);
        self.ticks += 1;
        let world_tick = self.scenario.ticks_before() + self.ticks;
        self.scenario.set_world(world, self.ticks);

        let context = self.loadout.context(world).with_rate(rate).with_checkpoints(checkpoints);
        self.scenario.cut(self.ticks, &mut self.character, &context);
        let before = *self.character.body();
        let events = self.player.play(&input, &mut self.character, self.cameras, &context);
        self.player.visit(&self.volumes, rate.dt());
        let skeleton =
            self.animator.animate(&self.character, 1.0, self.player.gaze(self.cameras), &context);
        let pose = self.character.pose(1.0).with_figure(&skeleton);
        let shot = self.player.shoot(&pose, self.cameras, world, Frame::wide(rate.dt()));
        let body = self.character.body();
        let fault = self.checker.as_mut().and_then(|checker| {
            checker.check([&before, body], &events, world, self.loadout, (world_tick, rate)).err()
        });
        let line = TraceLine::new(
            self.ticks,
            body,
            &self.loadout.tuning,
            self.player.look(),
            &shot,
            events,
        )
        .with_figure(&skeleton);
        self.evaluators.iter_mut().for_each(|it| it.observe(step, &line, fault.as_ref()));
        Some(line)
    }

    /// The body after the last tick.
    pub fn body(&self) -> &Body {
        self.character.body()
    }

    /// How many expectations the scenario has.
    pub fn expectations(&self) -> usize {
        self.evaluators.len()
    }

    /// The failed expectations, each with its line in the file. Call it once the run is over.
    pub fn failures(&self) -> Vec<FileError> {
        let failed = self
            .evaluators
            .iter()
            .enumerate()
            .filter_map(|(index, evaluator)| Some((index, evaluator.failure()?)));
        failed.map(|(index, cause)| self.scenario.error_at_expectation(index, cause)).collect()
    }
}
