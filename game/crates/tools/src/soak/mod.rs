//! Soak tests: seeded random play, with the controller's invariants checked on every tick.

mod camera;
mod geometry;
mod invariants;
mod player;
mod terrain;

#[cfg(test)]
mod tests;

use std::{collections::VecDeque, fmt::Write};

pub use camera::{CameraSoak, Clipped};
use footwork_controller::{
    clock::TickRate,
    collision::World,
    movement::{Body, Loadout, step},
};
pub use invariants::Fault;
pub(crate) use invariants::InvariantChecker;
use player::InputBurst;
pub(crate) use player::RandomPlayer;
use terrain::TerrainGenerator;

/// A failure's scenario starts this many bursts of input before it.
const BURSTS_KEPT: usize = 4;

/// Generated terrain is replaced after this many ticks.
const TICKS_PER_TERRAIN: u64 = 10_000;

/// One burst of input as it was played: from which state, after which tick, and for how long.
#[derive(Clone, Copy, Debug)]
struct PlayedBurst {
    body: Body,
    ticks_before: u64,
    burst: InputBurst,
}

/// A violated invariant, and the short run that leads to it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Failure {
    /// What went wrong.
    pub fault: Fault,
    /// The tick on which it happened.
    pub tick: u64,
    /// The body after that tick.
    pub body: Body,
    lead_up: Vec<PlayedBurst>,
    /// The solids of the generated terrain that it happened on, if any.
    terrain: Option<String>,
}

impl Failure {
    /// The text of a scenario that fails in the same way, given the soak's level and tuning. On
    /// generated terrain, the scenario holds the terrain and `level` is not used.
    pub fn scenario(&self, level: &str, tuning: &str) -> String {
        self.scenario_in(&level.into(), tuning)
    }

    /// The same, for a level that is scaled or turned as it is loaded.
    #[doc(hidden)]
    pub fn scenario_in(&self, level: &crate::import::LevelReference, tuning: &str) -> String {
        let first = &self.lead_up[0];
        let state = ron::to_string(&first.body).unwrap_or_default();
        let geometry = match &self.terrain {
            Some(solids) => format!("solids: [\n{solids}    ]"),
            None => level.fields(),
        };
        let mut text = format!(
            "// Found by a soak: {}.\n(\n    {geometry},\n    tuning: {tuning:?},\n",
            self.fault
        );
        let dt = TickRate::default().dt();
        writeln!(text, "    start: (tick: {}, state: {state}),\n    steps: [", first.ticks_before)
            .ok();
        let mut yaw = 0.0;
        for played in &self.lead_up {
            writeln!(text, "        {},", played.burst.to_steps(yaw, dt)).ok();
            yaw = played.burst.aim;
        }
        text + "    ],\n    expect: [Sound],\n)\n"
    }
}

/// A soak test in progress.
pub struct Soak<'a> {
    world: World,
    loadout: &'a Loadout,
    checker: InvariantChecker,
    player: RandomPlayer,
    body: Body,
    ticks: u64,
    lead_up: VecDeque<PlayedBurst>,
    /// The full length of the current burst.
    planned_ticks: u32,
    terrain: Option<TerrainGenerator>,
}

impl<'a> Soak<'a> {
    /// `None` if the world has nowhere to stand.
    pub fn new(world: World, loadout: &'a Loadout, seed: u64) -> Option<Self> {
        let checker = InvariantChecker::new(&world);
        let mut player = RandomPlayer::new(&world, seed);
        player.mode_buttons.extend(loadout.modes.buttons());
        let body = player.spawn(&loadout.context(&world))?;
        Some(Self {
            world,
            loadout,
            checker,
            player,
            body,
            ticks: 0,
            lead_up: VecDeque::new(),
            planned_ticks: 0,
            terrain: None,
        })
    }

    /// A soak test on generated terrain, which is replaced every 10,000 ticks. `None` if the
    /// character does not fit on it.
    pub fn on_terrain(loadout: &'a Loadout, seed: u64) -> Option<Self> {
        let mut terrain = TerrainGenerator::new(seed);
        terrain.has_zones = !loadout.modes.is_empty();
        let soak = Self::new(terrain.generate(), loadout, seed)?;
        Some(Self { terrain: Some(terrain), ..soak })
    }

    /// Plays and checks one more tick.
    pub fn tick(&mut self) -> Result<(), Box<Failure>> {
        if self.ticks > 0 && self.ticks.is_multiple_of(TICKS_PER_TERRAIN) {
            self.replace_terrain();
        }
        if self.lead_up.back().is_none_or(|played| played.burst.ticks == self.planned_ticks) {
            self.start_burst();
        }
        let rate = TickRate::default();
        let Some(PlayedBurst { burst, .. }) = self.lead_up.back_mut() else { return Ok(()) };
        let command = burst.command(burst.ticks);
        burst.ticks += 1;
        self.ticks += 1;
        self.world.advance_to(self.ticks, rate);

        let step = step(&self.body, &command, &self.loadout.context(&self.world));
        let before = std::mem::replace(&mut self.body, step.body);
        let checked = self.checker.check(
            [&before, &self.body],
            &step.events,
            &mut self.world,
            self.loadout,
            (self.ticks, rate),
        );
        checked.map_err(|fault| self.failure(fault))
    }

    fn failure(&self, fault: Fault) -> Box<Failure> {
        Box::new(Failure {
            fault,
            tick: self.ticks,
            body: self.body,
            lead_up: self.lead_up.clone().into(),
            terrain: self.terrain.as_ref().map(|terrain| terrain.solids.clone()),
        })
    }

    fn replace_terrain(&mut self) {
        let Some(mut terrain) = self.terrain.take() else { return };
        let mut world = terrain.generate();
        world.advance_to(self.ticks, TickRate::default());
        if let Some(next) = Self::new(world, self.loadout, self.player.next_seed()) {
            *self = Self { ticks: self.ticks, ..next };
        }
        self.terrain = Some(terrain);
    }

    fn start_burst(&mut self) {
        let context = self.loadout.context(&self.world);
        if let Some(body) =
            self.player.should_respawn(&self.body).then(|| self.player.spawn(&context)).flatten()
        {
            self.body = body;
            self.lead_up.clear();
        }
        if self.lead_up.len() == BURSTS_KEPT {
            self.lead_up.pop_front();
        }
        let burst = self.player.burst();
        self.planned_ticks = burst.ticks;
        self.lead_up.push_back(PlayedBurst {
            body: self.body,
            ticks_before: self.ticks,
            burst: InputBurst { ticks: 0, ..burst },
        });
    }
}
