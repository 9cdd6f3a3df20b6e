//! Ghost playback: a scenario that loops next to the player, in its own copy of the world.

use footwork_animation::Gaze;
use footwork_camera::CameraSetup;
use footwork_controller::{
    character::Character,
    clock::Clock,
    collision::World,
    movement::{Context, Loadout, Placement},
};
use footwork_player::{PlayerController, TickInput, level::Level};

use crate::scenario::Scenario;

/// A second character that does not interact with the player's world.
#[derive(Clone, Debug)]
pub struct Ghost {
    scenario: Scenario,
    inputs: Vec<TickInput>,
    loadout: Loadout,
    initial_world: World,
    world: World,
    checkpoints: Vec<Placement>,
    clock: Clock,
    ticks: usize,
    character: Character,
    player: PlayerController,
}

impl Ghost {
    /// The ghost uses `loadout`, whatever the scenario asks for. `level` must be in its initial state.
    pub fn new(scenario: Scenario, level: &Level, loadout: Loadout) -> Self {
        let mut world = level.world.clone();
        scenario.set_world(&mut world, 0);
        Self {
            character: scenario.character(&loadout.context(&world)),
            player: scenario.player_controller(),
            inputs: scenario.cues().take(MAX_TICKS).collect(),
            checkpoints: scenario.checkpoints(level),
            clock: Clock::new(scenario.rate()),
            ticks: 0,
            initial_world: world.clone(),
            world,
            scenario,
            loadout,
        }
    }

    /// Advances the playback by `dt` seconds.
    pub fn pass(&mut self, dt: f64, cameras: &CameraSetup) {
        (0..self.clock.advance(dt)).for_each(|_| self.tick(cameras));
    }

    pub(crate) fn tick(&mut self, cameras: &CameraSetup) {
        if self.is_at_end() {
            self.world.clone_from(&self.initial_world);
            (self.ticks, self.player) = (0, self.scenario.player_controller());
            self.character = self.scenario.character(&self.context());
        }
        self.ticks += 1;
        self.scenario.set_world(&mut self.world, self.ticks as u64);
        let (rate, checkpoints) = (self.clock.rate(), &self.checkpoints[..]);
        let context =
            self.loadout.context(&self.world).with_rate(rate).with_checkpoints(checkpoints);
        self.scenario.cut(self.ticks as u64, &mut self.character, &context);
        self.player.play(&self.inputs[self.ticks - 1], &mut self.character, cameras, &context);
    }

    /// Whether it has played its last tick, and would start again with the next.
    pub(crate) fn is_at_end(&self) -> bool {
        self.ticks == self.inputs.len()
    }

    /// How long it lasts before it starts again.
    #[doc(hidden)]
    pub fn seconds(&self) -> f64 {
        self.inputs.len() as f64 * self.clock.rate().dt()
    }

    /// The ghost's character.
    pub fn character(&self) -> &Character {
        &self.character
    }

    /// The interpolation fraction between its last two ticks, from 0 to 1.
    pub fn blend(&self) -> f64 {
        self.clock.blend()
    }

    /// Where it looks.
    pub fn gaze(&self, cameras: &CameraSetup) -> Gaze {
        self.player.gaze(cameras)
    }

    /// The movement context of the ghost's own world.
    pub fn context(&self) -> Context<'_> {
        self.loadout.context(&self.world).with_rate(self.clock.rate())
    }
}

/// Playback loops after at most this many ticks: an hour at 60 Hz.
const MAX_TICKS: usize = 216_000;
