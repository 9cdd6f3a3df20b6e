//! Client-side prediction of the player's own body, and reconciliation with the server.

use std::collections::VecDeque;

use footwork_controller::{
    character::Character,
    clock::TickRate,
    collision::World,
    movement,
    movement::{Body, Context, Crowd, Events, Loadout},
};

use crate::{
    PlayerId, REDUNDANT_COMMANDS,
    net_level::NetLevel,
    protocol::{Input, Teleport},
};

/// The most ticks that are remembered, and so replayed.
pub(super) const HISTORY_TICKS: usize = 360;

/// What is needed to build a movement context for any tick.
pub(super) struct SimContext<'a> {
    pub world: &'a mut World,
    pub net_level: &'a NetLevel,
    pub loadout: &'a Loadout,
    pub crowd: &'a Crowd,
    /// The player's index in the crowd.
    pub crowd_index: usize,
}

impl SimContext<'_> {
    fn at(&mut self, tick: u64) -> Context<'_> {
        self.world.pose_platforms(tick, TickRate::default());
        let mut context = self.loadout.context(self.world);
        (context.checkpoints, context.others) =
            (&self.net_level.checkpoints, Some(self.crowd.seen_by(self.crowd_index)));
        context
    }
}

#[derive(Clone, Copy, Debug)]
struct HistoryEntry {
    input: Input,
    after: Body,
}

#[derive(Clone, Debug)]
pub(super) struct Prediction {
    pub id: PlayerId,
    pub character: Character,
    /// The last tick that was predicted.
    pub tick: u64,
    /// The body at the start of that tick, after any teleport.
    pub before: Body,
    pub teleport: Option<Teleport>,
    /// The newest valid body that the server has sent.
    pub confirmed: Body,
    /// Up to and including `tick`.
    history: VecDeque<HistoryEntry>,
    missed_in_a_row: u32,
}

impl Prediction {
    pub fn new(id: PlayerId, body: Body, tick: u64, sim: &mut SimContext) -> Self {
        let character = Character::new(body, &sim.at(tick));
        Self {
            id,
            character,
            tick,
            before: body,
            teleport: None,
            confirmed: body,
            history: VecDeque::new(),
            missed_in_a_row: 0,
        }
    }

    /// Runs the next tick. `drive` must give the character exactly one command.
    pub fn play(
        &mut self,
        sim: &mut SimContext,
        drive: impl FnOnce(&mut Character, &Context) -> Events,
    ) -> Events {
        let (net_level, trip) = (sim.net_level, self.teleport.take());
        self.tick += 1;
        let context = sim.at(self.tick);
        if let Some(body) =
            trip.and_then(|it| net_level.travel(self.character.body(), it, self.id, &context))
        {
            self.character = Character::new(body, &context);
        }
        self.before = *self.character.body();
        let events = drive(&mut self.character, &context);
        let input = Input { command: self.character.command(), trip };
        self.history.push_back(HistoryEntry { input, after: *self.character.body() });
        self.history.drain(..self.history.len().saturating_sub(HISTORY_TICKS));
        self.missed_in_a_row = 0;
        events
    }

    /// Runs a tick that it is too late to send, as the server will have. The player's presses wait.
    pub fn miss(&mut self, sim: &mut SimContext) {
        let (count, trip) = (self.missed_in_a_row + 1, self.teleport.take());
        let last = Input { command: self.character.command(), trip: None };
        self.play(sim, |character, context| character.tick(&last.invented(count).command, context));
        (self.missed_in_a_row, self.teleport) = (count, trip);
    }

    /// The latest inputs, and the tick of the first of them.
    pub fn latest(&self) -> (u64, Vec<Input>) {
        let skipped = self.history.len().saturating_sub(REDUNDANT_COMMANDS);
        let inputs: Vec<_> = self.history.iter().skip(skipped).map(|entry| entry.input).collect();
        (self.tick + 1 - inputs.len() as u64, inputs)
    }

    /// Compares the server's body for a tick with the prediction. If they differ, it replays the
    /// later ticks, with no events, and returns how far that moved the current body.
    pub fn reconcile(&mut self, tick: u64, server_body: Body, sim: &mut SimContext) -> Option<f64> {
        let later = usize::try_from(self.tick.checked_sub(tick)?).ok()?;
        let index = self.history.len().checked_sub(later + 1)?;
        let was_predicted = self.history[index].after == server_body;
        self.confirmed = (was_predicted || server_body.is_valid()).then_some(server_body)?;
        if was_predicted {
            return None;
        }
        self.history[index].after = server_body;
        let (mut body, net_level) = (server_body, sim.net_level);
        for (tick, entry) in (tick + 1..).zip(self.history.iter_mut().skip(index + 1)) {
            let context = sim.at(tick);
            let moved =
                entry.input.trip.and_then(|trip| net_level.travel(&body, trip, self.id, &context));
            body = movement::step(&moved.unwrap_or(body), &entry.input.command, &context).body;
            entry.after = body;
        }
        let moved = self.character.body().feet.distance(body.feet);
        self.character.correct(body, &sim.at(self.tick));
        Some(moved)
    }
}
