//! A scenario that is played beside the player, in a world of its own, over and over.

use crate::{
    animation::Gaze,
    camera::CameraSetup,
    character::Character,
    clock::Clock,
    collision::World,
    level::Level,
    movement::{Context, Loadout, Placement},
    pilot::{Cue, Pilot},
    scenario::Scenario,
};

/// A second body that touches nothing, and that nothing touches.
#[derive(Clone, Debug)]
pub struct Ghost {
    scenario: Scenario,
    cues: Vec<Cue>,
    loadout: Loadout,
    fresh: World,
    world: World,
    checkpoints: Vec<Placement>,
    clock: Clock,
    ticks: usize,
    character: Character,
    pilot: Pilot,
}

impl Ghost {
    /// It moves by `loadout`, whatever the scenario asks for. Nothing in `level` may have moved yet.
    pub fn new(scenario: Scenario, level: &Level, loadout: Loadout) -> Self {
        let mut world = level.world.clone();
        scenario.set_world(&mut world, 0);
        Self {
            character: scenario.character(&loadout.context(&world)),
            pilot: scenario.pilot(),
            cues: scenario.cues().take(MOST_TICKS).collect(),
            checkpoints: scenario.checkpoints(level),
            clock: Clock::new(scenario.rate()),
            ticks: 0,
            fresh: world.clone(),
            world,
            scenario,
            loadout,
        }
    }

    /// Lets `dt` seconds pass.
    pub fn pass(&mut self, dt: f64, cameras: &CameraSetup) {
        for _ in 0..self.clock.advance(dt) {
            if self.ticks == self.cues.len() {
                self.world.clone_from(&self.fresh);
                (self.ticks, self.pilot) = (0, self.scenario.pilot());
                self.character = self.scenario.character(&self.context());
            }
            self.ticks += 1;
            self.scenario.set_world(&mut self.world, self.ticks as u64);
            let (rate, checkpoints) = (self.clock.rate(), &self.checkpoints[..]);
            let context = Context { rate, checkpoints, ..self.loadout.context(&self.world) };
            self.scenario.cut(self.ticks as u64, &mut self.character, &context);
            self.pilot.play(&self.cues[self.ticks - 1], &mut self.character, cameras, &context);
        }
    }

    /// Its body.
    pub fn character(&self) -> &Character {
        &self.character
    }

    /// How far the present lies between its last two ticks' results, from 0 to 1.
    pub fn blend(&self) -> f64 {
        self.clock.blend()
    }

    /// Where it looks.
    pub fn gaze(&self, cameras: &CameraSetup) -> Gaze {
        self.pilot.gaze(cameras)
    }

    /// What it moves in.
    pub fn context(&self) -> Context<'_> {
        Context { rate: self.clock.rate(), ..self.loadout.context(&self.world) }
    }
}

/// It starts again after this many, if it has not by then: an hour's.
const MOST_TICKS: usize = 216_000;
