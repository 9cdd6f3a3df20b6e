//! One player on a server: their command buffer and their body.

use std::collections::{BTreeMap, VecDeque};

use footwork_controller::{
    character::Character,
    collision::World,
    math::smoothing_fraction,
    movement::{Context, Event, Mode},
};
use glam::DVec3;

use super::props::ServerProps;
use crate::{
    COMMAND_TIMEOUT_TICKS, MAX_REWIND_TICKS, PlayerId, RATE,
    contact::SeenPlayers,
    protocol::{
        Foothold, Input, Inputs, PackedVelocity, Prop, RemoteSnapshot, ScriptState, Snapshot,
        Timing,
    },
};

/// Commands for further ahead than this many ticks are dropped. It is enough for a client that draws
/// one frame in three seconds.
const MAX_TICKS_AHEAD: u64 = 240;

/// How fast a rider's drawn offset follows what it stands on, per second.
const OFFSET_RATE: f64 = 15.0;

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
    /// The actions that were pressed in the server's last tick.
    pub actions: u64,
    pub scripts: ScriptState,
    /// A rider stands on a dynamic or kinematic body where their client had it, a moment ago. Others see
    /// them this far from there, a tick ago and now, on the body as it is.
    offsets: [DVec3; 2],
    pub foothold: Option<Foothold>,
    pub last_heard: u64,
    /// The dynamic bodies that its last command was stepped against.
    pub props: Vec<Prop>,
    /// The other players in each snapshot that its next command may name, oldest first.
    seen: VecDeque<SeenPlayers>,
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
            actions: 0,
            scripts: ScriptState::default(),
            offsets: [DVec3::ZERO; 2],
            foothold: None,
            last_heard: now,
            props: Vec::new(),
            seen: [SeenPlayers::nobody(now)].into(),
            pending: BTreeMap::new(),
            last: Input { command, ..Input::default() },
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
        // A client can go back no further than the rewind allows, and never behind its last command.
        let named = tick.saturating_sub(u64::from(self.last.snapshot_age).min(MAX_REWIND_TICKS));
        self.forget_snapshots_before(named);
        Some((tick, self.last.clone()))
    }

    pub fn is_inventing(&self) -> bool {
        self.invented_in_a_row > 0
    }

    pub fn note_snapshot(&mut self, snapshot: &Snapshot) {
        self.seen.push_back(SeenPlayers::of(snapshot));
    }

    /// The input that has come for `tick`, and the other players that it will be stepped against.
    pub fn peek(&self, tick: u64) -> Option<(&Input, &SeenPlayers)> {
        let input = self.pending.get(&tick)?;
        let named = tick.saturating_sub(input.snapshot_age.into());
        Some((input, self.seen.iter().find(|it| it.tick >= named).unwrap_or(self.seen())))
    }

    fn forget_snapshots_before(&mut self, tick: u64) {
        while self.seen.len() > 1 && self.seen[0].tick < tick {
            self.seen.pop_front();
        }
    }

    /// The other players that its present command is stepped against.
    pub fn seen(&self) -> &SeenPlayers {
        &self.seen[0]
    }

    /// Starts it afresh, so that others do not draw it moving there.
    pub fn cut_to(&mut self, character: Character) {
        (self.character, self.cuts) = (character, self.cuts.wrapping_add(1));
        (self.foothold, self.offsets) = Default::default();
    }

    /// Runs its present command, and returns the events.
    pub fn run(&mut self, context: &Context) -> &mut [Event] {
        let (events, first) = (self.character.tick(&self.last.command, context), self.events.len());
        self.cuts = self.cuts.wrapping_add(events.contains(&Event::Respawn).into());
        self.events.extend(events.iter());
        self.actions |= self.last.actions;
        &mut self.events[first..]
    }

    /// How many ticks its body is behind; `None` before it has had one.
    pub fn behind(&self, now: u64) -> Option<u8> {
        now.checked_sub(self.tick?)?.try_into().ok()
    }

    pub fn remote_snapshot(&self, now: u64, world: &World) -> Option<RemoteSnapshot> {
        let mut snapshot = RemoteSnapshot::of(self.id, &self.drawn(), self.scripts, world);
        let body = self.character.body();
        if self.foothold.is_some() && !body.is_grounded() {
            snapshot.velocity =
                PackedVelocity::of(snapshot.velocity.get() - body.platform_velocity());
        }
        Some(RemoteSnapshot {
            behind: self.behind(now)?,
            cuts: self.cuts,
            foothold: self.foothold,
            ..snapshot
        })
    }

    /// Notes what it stands on, while `props` are arranged as its client had them.
    pub fn follow_floor(&mut self, props: &ServerProps, world: &World) {
        let body = self.character.body();
        // A rider who jumps is still where their client has the crate, for as long as it names that.
        let is_near = |&solid: &_| self.props.iter().any(|it| it.solid == solid);
        let left = body.last_ground().filter(|it| matches!(body.mode, Mode::Air(_)) && is_near(it));
        self.foothold =
            Foothold::of(body, world).or(left.map(|it| Foothold::at(body.feet, it, world)));
        let error = self.foothold.map_or(DVec3::ZERO, |it| props.error(it.solid, world));
        let now = self.offsets[1].lerp(error, smoothing_fraction(OFFSET_RATE, 1.0 / RATE));
        self.offsets = [self.offsets[1], if now.distance(error) < 1e-4 { error } else { now }];
    }

    /// Its character as others see it.
    pub fn drawn(&self) -> Character {
        self.character.drawn_offset_by(self.offsets)
    }
}

fn milliseconds(ticks: u64) -> i64 {
    (ticks as f64 * 1e3 / RATE).round() as i64
}
