//! One player on a server: their commands as they come, and their body as those are run.

use std::collections::BTreeMap;

use crate::{
    character::Character,
    collision::World,
    math::wrap_degrees,
    movement::{Context, Event, Events},
    net::{
        PATIENCE, PlayerId, RATE,
        arena::Arena,
        protocol::{Input, Inputs, Sighting, Timing},
    },
};

/// Commands for further ahead than this many ticks are dropped. It is enough for a client that draws
/// one frame in three seconds.
const MOST_AHEAD: u64 = 240;

#[derive(Debug)]
pub(super) struct Seat {
    pub id: PlayerId,
    pub character: Character,
    /// The last tick that its body has had; `None` until its first command comes.
    pub tick: Option<u64>,
    /// The edition of the rules that its client has.
    pub edition: u8,
    /// What happened to it in the server's last tick.
    pub events: Vec<Event>,
    pub last_heard: u64,
    waiting: BTreeMap<u64, Input>,
    last: Input,
    invented_in_a_row: u32,
    cuts: u8,
    timing: Timing,
    echo_came: u64,
}

impl Seat {
    pub fn new(id: PlayerId, character: Character, edition: u8, now: u64) -> Self {
        let command = character.command();
        Self {
            id,
            character,
            tick: None,
            edition,
            events: Vec::new(),
            last_heard: now,
            waiting: BTreeMap::new(),
            last: Input { command, trip: None },
            invented_in_a_row: 0,
            // Not that of whoever had this id before.
            cuts: now as u8,
            timing: Timing::default(),
            echo_came: now,
        }
    }

    /// How late an overtaken packet was does not matter, as the one that overtook it had its commands.
    pub fn note_stamp(&mut self, stamp: u32, now: u64) {
        if stamp > self.timing.echo {
            let transit = milliseconds(now) - i64::from(stamp);
            self.timing.transit = self.timing.transit.max(Some(transit));
            (self.timing.echo, self.echo_came) = (stamp, now);
        }
    }

    pub fn take_timing(&mut self, now: u64) -> Timing {
        let held = milliseconds(now - self.echo_came).try_into().unwrap_or(u16::MAX);
        Timing { held, transit: self.timing.transit.take(), ..self.timing }
    }

    /// Each tick takes the first command that comes for it, once. So nothing is gained by sending
    /// more of them, or the same ones again.
    pub fn hear(&mut self, Inputs { stamp, edition, first, inputs }: Inputs, now: u64) {
        self.last_heard = now;
        self.note_stamp(stamp, now);
        if stamp == self.timing.echo {
            self.edition = edition;
        }
        if first > now + MOST_AHEAD {
            return;
        }
        let done =
            *self.tick.get_or_insert(first.saturating_sub(1).max(now.saturating_sub(PATIENCE)));
        for (tick, input) in (first..).zip(inputs).filter(|&(tick, _)| tick > done) {
            self.waiting.entry(tick).or_insert(input);
        }
    }

    pub fn buffered(&self) -> usize {
        self.waiting.len()
    }

    /// The next tick to run and its input, if that is due and has come or been given up on.
    pub fn next(&mut self, now: u64) -> Option<(u64, Input)> {
        let tick = Some(self.tick? + 1).filter(|&tick| tick <= now)?;
        (self.last, self.invented_in_a_row) = match self.waiting.remove(&tick) {
            Some(input) => (input, 0),
            None if now - tick < PATIENCE => return None,
            None => {
                let count = self.invented_in_a_row.saturating_add(1);
                (self.last.invented(count), count)
            }
        };
        self.tick = Some(tick);
        Some((tick, self.last))
    }

    pub fn is_inventing(&self) -> bool {
        self.invented_in_a_row > 0
    }

    pub fn run(&mut self, input: Input, arena: &Arena, context: &Context) -> Events {
        let moved =
            input.trip.and_then(|trip| arena.travel(self.character.body(), trip, self.id, context));
        if let Some(body) = moved {
            self.character = Character::new(body, context);
        }
        let events = self.character.tick(&input.command, context);
        let is_cut = moved.is_some() || events.contains(&Event::Respawn);
        self.cuts = self.cuts.wrapping_add(is_cut.into());
        self.events.extend(events.iter());
        events
    }

    /// How many ticks its body is behind; `None` before it has had one.
    pub fn behind(&self, now: u64) -> Option<u8> {
        now.checked_sub(self.tick?)?.try_into().ok()
    }

    pub fn sighting(&self, now: u64, world: &World) -> Option<Sighting> {
        let (aim, facing) = (self.last.command.aim(), self.character.body().facing);
        Some(Sighting {
            id: self.id,
            behind: self.behind(now)?,
            cuts: self.cuts,
            head_yaw: (wrap_degrees(aim.x - facing) * 256.0 / 360.0).round() as i8,
            pitch: (aim.y * 256.0 / 180.0).round() as i8,
            outline: self.character.outline(world),
        })
    }
}

fn milliseconds(ticks: u64) -> i64 {
    (ticks as f64 * 1e3 / RATE).round() as i64
}
