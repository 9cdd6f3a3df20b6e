//! One player on a server: their command buffer and their body.

use std::collections::BTreeMap;

use footwork_controller::{
    character::Character,
    collision::World,
    math::wrap_degrees,
    movement::{Context, Event, Events},
};

use crate::{
    COMMAND_TIMEOUT_TICKS, PlayerId, RATE,
    net_level::NetLevel,
    protocol::{Input, Inputs, RemoteSnapshot, Timing},
};

/// Commands for further ahead than this many ticks are dropped. It is enough for a client that draws
/// one frame in three seconds.
const MAX_TICKS_AHEAD: u64 = 240;

#[derive(Debug)]
pub(super) struct PlayerSlot {
    pub id: PlayerId,
    pub character: Character,
    /// The last tick that its body has had; `None` until its first command comes.
    pub tick: Option<u64>,
    /// The revision of the rules that its client has.
    pub edition: u8,
    /// What happened to it in the server's last tick.
    pub events: Vec<Event>,
    pub last_heard: u64,
    pending: BTreeMap<u64, Input>,
    last: Input,
    invented_in_a_row: u32,
    cuts: u8,
    timing: Timing,
    echo_tick: u64,
}

impl PlayerSlot {
    pub fn new(id: PlayerId, character: Character, edition: u8, now: u64) -> Self {
        let command = character.command();
        Self {
            id,
            character,
            tick: None,
            edition,
            events: Vec::new(),
            last_heard: now,
            pending: BTreeMap::new(),
            last: Input { command, trip: None },
            invented_in_a_row: 0,
            // It should differ from the count of the last player with this id.
            cuts: now as u8,
            timing: Timing::default(),
            echo_tick: now,
        }
    }

    /// A reordered packet's delay is ignored, since the newer packet repeated its commands.
    pub fn note_stamp(&mut self, stamp: u32, now: u64) {
        if stamp > self.timing.echo {
            let transit = milliseconds(now) - i64::from(stamp);
            self.timing.transit = self.timing.transit.max(Some(transit));
            (self.timing.echo, self.echo_tick) = (stamp, now);
        }
    }

    pub fn take_timing(&mut self, now: u64) -> Timing {
        let held = milliseconds(now - self.echo_tick).try_into().unwrap_or(u16::MAX);
        Timing { held, transit: self.timing.transit.take(), ..self.timing }
    }

    /// Each tick takes the first command that comes for it, once. So nothing is gained by sending
    /// more of them, or the same ones again.
    pub fn receive(&mut self, Inputs { stamp, edition, first, inputs }: Inputs, now: u64) {
        self.last_heard = now;
        self.note_stamp(stamp, now);
        if stamp == self.timing.echo {
            self.edition = edition;
        }
        if first > now + MAX_TICKS_AHEAD {
            return;
        }
        let done = *self
            .tick
            .get_or_insert(first.saturating_sub(1).max(now.saturating_sub(COMMAND_TIMEOUT_TICKS)));
        for (tick, input) in (first..).zip(inputs).filter(|&(tick, _)| tick > done) {
            self.pending.entry(tick).or_insert(input);
        }
    }

    pub fn buffered(&self) -> usize {
        self.pending.len()
    }

    /// The next tick to run and its input, if that is due and has come or been given up on.
    pub fn next(&mut self, now: u64) -> Option<(u64, Input)> {
        let tick = Some(self.tick? + 1).filter(|&tick| tick <= now)?;
        (self.last, self.invented_in_a_row) = match self.pending.remove(&tick) {
            Some(input) => (input, 0),
            None if now - tick < COMMAND_TIMEOUT_TICKS => return None,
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

    pub fn run(&mut self, input: Input, net_level: &NetLevel, context: &Context) -> Events {
        let moved = input
            .trip
            .and_then(|trip| net_level.travel(self.character.body(), trip, self.id, context));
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

    pub fn remote_snapshot(&self, now: u64, world: &World) -> Option<RemoteSnapshot> {
        let (aim, facing) = (self.last.command.aim(), self.character.body().facing);
        Some(RemoteSnapshot {
            id: self.id,
            behind: self.behind(now)?,
            cuts: self.cuts,
            head_yaw: (wrap_degrees(aim.x - facing) * 256.0 / 360.0).round() as i8,
            pitch: (aim.y * 256.0 / 180.0).round() as i8,
            remote_state: self.character.remote_state(world),
        })
    }
}

fn milliseconds(ticks: u64) -> i64 {
    (ticks as f64 * 1e3 / RATE).round() as i64
}
