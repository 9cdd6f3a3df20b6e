//! The player's own body, ahead of the server.

use std::collections::VecDeque;

use crate::{
    character::Character,
    clock::TickRate,
    collision::World,
    movement::{self, Body, Context, Crowd, Events, Loadout},
    net::{
        PlayerId, REPEATS,
        arena::Arena,
        protocol::{Input, Trip},
    },
};

/// The most ticks that are remembered, and so replayed.
pub(super) const MEMORY: usize = 360;

/// What the body moves in.
pub(super) struct Setting<'a> {
    pub world: &'a mut World,
    pub arena: &'a Arena,
    pub loadout: &'a Loadout,
    pub crowd: &'a Crowd,
    /// The player's place in the crowd.
    pub place: usize,
}

impl Setting<'_> {
    fn at(&mut self, tick: u64) -> Context<'_> {
        self.world.pose_platforms(tick, TickRate::default());
        let mut context = self.loadout.context(self.world);
        (context.checkpoints, context.others) =
            (&self.arena.checkpoints, Some(self.crowd.seen_by(self.place)));
        context
    }
}

#[derive(Clone, Copy, Debug)]
struct Played {
    input: Input,
    after: Body,
}

#[derive(Clone, Debug)]
pub(super) struct Prediction {
    pub id: PlayerId,
    pub character: Character,
    /// The last that has been run.
    pub tick: u64,
    /// The body that it was run from, after any trip.
    pub before: Body,
    pub trip: Option<Trip>,
    /// The newest sound body that the server has sent.
    pub confirmed: Body,
    /// Up to and including `tick`.
    history: VecDeque<Played>,
    missed_in_a_row: u32,
}

impl Prediction {
    pub fn new(id: PlayerId, body: Body, tick: u64, setting: &mut Setting) -> Self {
        let character = Character::new(body, &setting.at(tick));
        Self {
            id,
            character,
            tick,
            before: body,
            trip: None,
            confirmed: body,
            history: VecDeque::new(),
            missed_in_a_row: 0,
        }
    }

    /// Runs the next tick. `drive` must give the character exactly one command.
    pub fn play(
        &mut self,
        setting: &mut Setting,
        drive: impl FnOnce(&mut Character, &Context) -> Events,
    ) -> Events {
        let (arena, trip) = (setting.arena, self.trip.take());
        self.tick += 1;
        let context = setting.at(self.tick);
        if let Some(body) =
            trip.and_then(|it| arena.travel(self.character.body(), it, self.id, &context))
        {
            self.character = Character::new(body, &context);
        }
        self.before = *self.character.body();
        let events = drive(&mut self.character, &context);
        let input = Input { command: self.character.command(), trip };
        self.history.push_back(Played { input, after: *self.character.body() });
        self.history.drain(..self.history.len().saturating_sub(MEMORY));
        self.missed_in_a_row = 0;
        events
    }

    /// Runs a tick that it is too late to send, as the server will have. The player's presses wait.
    pub fn miss(&mut self, setting: &mut Setting) {
        let (count, trip) = (self.missed_in_a_row + 1, self.trip.take());
        let last = Input { command: self.character.command(), trip: None };
        self.play(setting, |character, context| {
            character.tick(&last.invented(count).command, context)
        });
        (self.missed_in_a_row, self.trip) = (count, trip);
    }

    /// The tick of the first of its latest inputs, and those.
    pub fn latest(&self) -> (u64, Vec<Input>) {
        let skipped = self.history.len().saturating_sub(REPEATS);
        let inputs: Vec<_> = self.history.iter().skip(skipped).map(|played| played.input).collect();
        (self.tick + 1 - inputs.len() as u64, inputs)
    }

    /// Takes the server's body for a tick. If that was not foreseen, it runs the later ticks again, in
    /// silence, and gives how far that moved the present body.
    pub fn reconcile(&mut self, tick: u64, truth: Body, setting: &mut Setting) -> Option<f64> {
        let later = usize::try_from(self.tick.checked_sub(tick)?).ok()?;
        let index = self.history.len().checked_sub(later + 1)?;
        let was_foreseen = self.history[index].after == truth;
        self.confirmed = (was_foreseen || truth.is_sound()).then_some(truth)?;
        if was_foreseen {
            return None;
        }
        self.history[index].after = truth;
        let (mut body, arena) = (truth, setting.arena);
        for (tick, played) in (tick + 1..).zip(self.history.iter_mut().skip(index + 1)) {
            let context = setting.at(tick);
            let moved =
                played.input.trip.and_then(|trip| arena.travel(&body, trip, self.id, &context));
            body = movement::step(&moved.unwrap_or(body), &played.input.command, &context).body;
            played.after = body;
        }
        let moved = self.character.body().feet.distance(body.feet);
        self.character.correct(body, &setting.at(self.tick));
        Some(moved)
    }
}
