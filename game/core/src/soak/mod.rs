//! Seeded random play, with the controller's promises checked on every tick.

mod camera;
mod geometry;
mod inspector;
mod player;

#[cfg(test)]
mod tests;

pub use camera::{CameraSoak, Clipped};
pub use inspector::Fault;
pub(crate) use inspector::Inspector;
pub(crate) use player::RandomPlayer;

use std::{collections::VecDeque, fmt::Write};

use crate::{
    clock::TickRate,
    collision::World,
    movement::{Body, Loadout, step},
};
use player::Burst;

/// A failure's scenario starts this many bursts of input before it.
const BURSTS_KEPT: usize = 4;

/// One burst of input as it was played: from which state, after which tick, and for how long.
#[derive(Clone, Copy, Debug)]
struct Played {
    body: Body,
    ticks_before: u64,
    burst: Burst,
}

/// A broken promise, and the short run that leads to it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Failure {
    /// What went wrong.
    pub fault: Fault,
    /// The tick of the soak in which it did.
    pub tick: u64,
    /// The body after that tick.
    pub body: Body,
    lead_up: Vec<Played>,
}

impl Failure {
    /// The text of a scenario that fails in the same way, given the soak's level and tuning.
    pub fn scenario(&self, level: &str, tuning: &str) -> String {
        let first = &self.lead_up[0];
        let state = ron::to_string(&first.body).unwrap_or_default();
        let mut text = format!(
            "// Found by a soak: {}.\n(\n    level: {level:?},\n    tuning: {tuning:?},\n",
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

/// A soak in progress.
pub struct Soak<'a> {
    world: World,
    loadout: &'a Loadout,
    inspector: Inspector,
    player: RandomPlayer,
    body: Body,
    ticks: u64,
    lead_up: VecDeque<Played>,
    /// How much of the last burst there is to be.
    planned: u32,
}

impl<'a> Soak<'a> {
    /// `None` if the world has nowhere to stand.
    pub fn new(world: World, loadout: &'a Loadout, seed: u64) -> Option<Self> {
        let inspector = Inspector::new(&world);
        let mut player = RandomPlayer::new(&world, seed);
        let body = player.drop_in(&loadout.context(&world))?;
        Some(Self {
            world,
            loadout,
            inspector,
            player,
            body,
            ticks: 0,
            lead_up: VecDeque::new(),
            planned: 0,
        })
    }

    /// Plays and checks one more tick.
    pub fn tick(&mut self) -> Result<(), Box<Failure>> {
        if self.lead_up.back().is_none_or(|played| played.burst.ticks == self.planned) {
            self.start_burst();
        }
        let rate = TickRate::default();
        let Some(Played { burst, .. }) = self.lead_up.back_mut() else { return Ok(()) };
        let command = burst.command(burst.ticks);
        burst.ticks += 1;
        self.ticks += 1;
        self.world.advance_to(self.ticks, rate);

        let step = step(&self.body, &command, &self.loadout.context(&self.world));
        let before = std::mem::replace(&mut self.body, step.body);
        let inspected = self.inspector.inspect(
            [&before, &self.body],
            &step.events,
            &mut self.world,
            self.loadout,
            (self.ticks, rate),
        );
        inspected.map_err(|fault| {
            Box::new(Failure {
                fault,
                tick: self.ticks,
                body: self.body,
                lead_up: self.lead_up.clone().into(),
            })
        })
    }

    fn start_burst(&mut self) {
        let context = self.loadout.context(&self.world);
        if let Some(body) =
            self.player.moves_on(&self.body).then(|| self.player.drop_in(&context)).flatten()
        {
            self.body = body;
            self.lead_up.clear();
        }
        if self.lead_up.len() == BURSTS_KEPT {
            self.lead_up.pop_front();
        }
        let burst = self.player.burst();
        self.planned = burst.ticks;
        self.lead_up.push_back(Played {
            body: self.body,
            ticks_before: self.ticks,
            burst: Burst { ticks: 0, ..burst },
        });
    }
}
