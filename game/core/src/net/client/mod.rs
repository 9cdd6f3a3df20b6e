//! The side that predicts.

mod clocks;
mod prediction;
mod props;
mod remote;
mod stats;

pub use remote::Remote;
pub use stats::{Ending, Stats};

use glam::DAffine3;

use super::{
    PlayerId, RATE, Rules,
    arena::Arena,
    protocol::{self, Inputs, PROTOCOL, Snapshot, ToClient, ToServer, Trip, Welcome},
};
use crate::{
    character::Character,
    collision::{SolidId, World},
    level::Level,
    movement::{Body, Context, Crowd, Events, Loadout},
};
use clocks::Clocks;
use prediction::{MEMORY, Prediction, Setting};
use props::{Grip, Props};

/// A hello is sent again after this many seconds.
const HELLO_EVERY: f64 = 0.1;

/// A server that has said nothing for this many seconds is given up on.
const TIMEOUT: f64 = 5.0;

/// The most other players that are followed, whatever a server says.
const MOST_REMOTES: usize = 96;

/// What a client knows once it has been let in.
#[derive(Clone, Debug)]
struct Session {
    rules: Rules,
    edition: u8,
    /// The tick of the newest welcome, and of the newest snapshot.
    welcomed: u64,
    newest: u64,
    own: Prediction,
    /// The server's body and its tick: the newest, and whether it has been reconciled with.
    truth: (u64, Body),
    is_reconciled: bool,
}

/// One player's side of a game. In each frame, a [`Connection`](super::Connection) says how many ticks
/// are due, and [`Client::play`] runs each of them.
#[derive(Clone, Debug)]
pub struct Client {
    world: World,
    arena: Arena,
    clocks: Clocks,
    session: Option<Session>,
    remotes: Vec<Remote>,
    props: Props,
    crowd: Crowd,
    /// The player's place in the crowd.
    place: usize,
    stats: Stats,
    /// Seconds since the server was heard from, and until the next hello.
    silence: f64,
    until_hello: f64,
    pub(super) ending: Option<Ending>,
    pub(super) outbox: Vec<Vec<u8>>,
}

impl Client {
    /// A client for a level in which nothing has moved yet.
    pub fn new(level: &Level) -> Self {
        let arena = Arena::of(level);
        Self {
            world: level.world.clone(),
            props: Props::new(&arena),
            arena,
            clocks: Clocks::default(),
            session: None,
            remotes: Vec::new(),
            crowd: Crowd::default(),
            place: 0,
            stats: Stats::default(),
            silence: 0.0,
            until_hello: 0.0,
            ending: None,
            outbox: Vec::new(),
        }
    }

    /// Why it is over, if it is.
    pub fn ending(&self) -> Option<&Ending> {
        self.ending.as_ref()
    }

    /// The player's number, once they have been let in.
    pub fn id(&self) -> Option<PlayerId> {
        Some(self.session.as_ref()?.own.id)
    }

    /// The server's rules.
    pub fn rules(&self) -> Option<&Rules> {
        Some(&self.session.as_ref()?.rules)
    }

    /// The player's own character, as it is predicted.
    pub fn character(&self) -> Option<&Character> {
        Some(&self.session.as_ref()?.own.character)
    }

    pub(crate) fn body_before_tick(&self) -> Option<Body> {
        Some(self.session.as_ref()?.own.before)
    }

    /// The newest of the player's body that the server has sent.
    pub fn servers_body(&self) -> Option<&Body> {
        Some(&self.session.as_ref()?.own.confirmed)
    }

    /// The last tick that was predicted.
    pub fn tick(&self) -> u64 {
        self.session.as_ref().map_or(0, |session| session.own.tick)
    }

    /// How far the present lies between the last two ticks' results, from 0 to 1.
    pub fn blend(&self) -> f64 {
        (self.clocks.predicted - self.tick() as f64).clamp(0.0, 1.0)
    }

    /// The world as the player's body has it.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The other players.
    pub fn remotes(&self) -> impl Iterator<Item = &Remote> + Clone {
        self.remotes.iter().filter(|remote| remote.is_shown())
    }

    /// Each loose solid as it is drawn, as a move from where it began.
    pub fn props(&self) -> impl Iterator<Item = (SolidId, DAffine3)> {
        self.props.drawn()
    }

    /// Its figures.
    pub fn stats(&self) -> &Stats {
        &self.stats
    }

    /// Has the next tick start from the station at this place in the level's list.
    pub fn go_to_station(&mut self, index: usize) {
        u16::try_from(index).into_iter().for_each(|index| self.travel(Trip::Station(index)));
    }

    /// Predicts a tick, and sends its command. `drive` must tick the character exactly once.
    pub fn play(&mut self, drive: impl FnOnce(&mut Character, &Context) -> Events) -> Events {
        let events = self.predict(|own, setting| own.play(setting, drive));
        self.send_inputs();
        events.unwrap_or_default()
    }

    /// Places the other players and the loose solids for a frame of `dt` seconds, after its ticks.
    pub fn draw(&mut self, dt: f64) {
        let (seconds, blend) = ((self.tick() as f64 + self.blend() - 1.0) / RATE, self.blend());
        let Some(Session { rules, own, newest, .. }) = &self.session else { return };
        let (context, drawn) = (rules.loadout.context(&self.world), self.clocks.drawn);
        // One that newer snapshots leave out has gone, or is no longer among the nearest.
        let is_gone =
            |remote: &Remote| remote.newest_tick() + RATE / 2.0 < drawn.min(*newest as f64);
        self.remotes.retain(|remote| !is_gone(remote));
        self.remotes.iter_mut().for_each(|remote| remote.draw(drawn, seconds, dt, &context));
        let carriers = self.remotes().map(|remote| &remote.character).chain([&own.character]);
        let grips: Vec<_> = carriers.filter_map(|it| grip(it, blend, &rules.loadout)).collect();
        self.props.draw(drawn, &grips, dt);
    }

    pub(super) fn room(&self) -> usize {
        self.arena.room
    }

    pub(super) fn travel(&mut self, trip: Trip) {
        self.session.iter_mut().for_each(|session| session.own.trip = Some(trip));
    }

    /// The tick that other players are drawn at.
    pub(super) fn drawn_tick(&self) -> f64 {
        self.clocks.drawn
    }

    /// Runs the start of a frame of `dt` seconds, in which `messages` came, and gives the ticks that are due.
    pub(super) fn advance(
        &mut self,
        dt: f64,
        messages: impl IntoIterator<Item = impl AsRef<[u8]>>,
    ) -> u32 {
        self.clocks.pass(dt);
        // A stall of its own is no silence of the server's.
        (self.silence, self.until_hello) = (self.silence + dt.min(1.0), self.until_hello - dt);
        let (loss, round_trip) = (self.stats.loss, self.stats.round_trip);
        messages.into_iter().for_each(|bytes| self.receive(bytes.as_ref()));
        // Nor do the messages that a long stall dropped or delayed say anything of the network.
        if dt > TIMEOUT {
            (self.stats.loss, self.stats.round_trip) = (loss, round_trip);
        }
        if self.silence > TIMEOUT {
            let unanswered = Ending::Unanswered { had_invite: false };
            self.ending.get_or_insert(if self.session.is_some() {
                Ending::Lost
            } else {
                unanswered
            });
        }
        if self.ending.is_some() {
            return 0;
        }
        if self.session.is_none() {
            self.say_hello();
            return 0;
        }
        let is_first = self.stats.seconds == 0.0;
        self.stats.pass(dt);
        self.clocks.steer(dt);
        self.gather_crowd();
        self.catch_up(is_first);
        (self.clocks.predicted as u64).saturating_sub(self.tick()).min(MEMORY as u64) as u32
    }

    fn say_hello(&mut self) {
        if self.until_hello <= 0.0 {
            self.until_hello = HELLO_EVERY;
            self.outbox.push(self.hello(self.clocks.stamp()));
        }
    }

    /// What keeps the player's place while the game runs no frames. Its time stamp is older than any
    /// other, so the server does not measure latency by it.
    pub(super) fn keep_alive_message(&self) -> Vec<u8> {
        self.hello(0)
    }

    fn hello(&self, stamp: u32) -> Vec<u8> {
        let level = self.arena.fingerprint;
        protocol::encode(&ToServer::Hello { protocol: PROTOCOL, level, stamp })
    }

    fn send_inputs(&mut self) {
        let Some(session) = &self.session else { return };
        let (first, inputs) = session.own.latest();
        let inputs = Inputs { stamp: self.clocks.stamp(), edition: session.edition, first, inputs };
        self.outbox.push(protocol::encode(&ToServer::Inputs(inputs)));
        self.stats.ticks += 1;
    }

    fn receive(&mut self, bytes: &[u8]) {
        let Some(message) = ToClient::decode(bytes) else { return };
        match message {
            ToClient::Refusal(refusal) if self.session.is_none() => {
                self.ending = Some(refusal.into())
            }
            ToClient::Refusal(_) => {}
            ToClient::Welcome(welcome) => self.take_welcome(*welcome),
            ToClient::Snapshot(snapshot) => self.take_snapshot(*snapshot),
        }
        if self.stats.ticks > 0 {
            self.stats.count_bytes(bytes.len());
        }
    }

    fn take_welcome(&mut self, Welcome { id, edition, rules, tick, timing, body }: Welcome) {
        match &mut self.session {
            Some(session) if tick > session.welcomed => {
                (session.rules, session.edition, session.welcomed) = (rules, edition, tick);
            }
            None if timing.transit.is_some() => {
                let (world, arena, crowd) = (&mut self.world, &self.arena, &self.crowd);
                let mut setting =
                    Setting { world, arena, loadout: &rules.loadout, crowd, place: 0 };
                let (own, truth) = (Prediction::new(id, body, tick, &mut setting), (tick, body));
                let (welcomed, newest) = (tick, tick);
                self.session = Some(Session {
                    rules,
                    edition,
                    welcomed,
                    newest,
                    own,
                    truth,
                    is_reconciled: true,
                });
            }
            _ => return,
        }
        self.silence = 0.0;
        self.clocks.hear(tick, timing.transit);
    }

    fn take_snapshot(&mut self, snapshot: Snapshot) {
        let Some(session) = &mut self.session else { return };
        let since = snapshot.tick.checked_sub(session.newest).filter(|&since| since > 0);
        // The gap between the welcome and the first snapshot is not loss.
        let counted = if self.stats.round_trip == 0.0 { since.map(|_| 1) } else { since };
        self.stats.count_snapshot(counted, snapshot.timing, self.clocks.stamp());
        if since.is_some() {
            self.clocks.hear(snapshot.tick, snapshot.timing.transit);
            (session.newest, self.silence, self.stats.buffered) =
                (snapshot.tick, 0.0, snapshot.buffered);
            session.truth = (snapshot.tick.saturating_sub(snapshot.behind.into()), snapshot.body);
            session.is_reconciled = false;
        }
        for seen in snapshot.others {
            let is_new = self.remotes.iter().all(|remote| remote.id != seen.id);
            if is_new && since.is_some() && self.remotes.len() < MOST_REMOTES {
                self.remotes.push(Remote::new(seen, &session.rules.loadout.context(&self.world)));
                self.remotes.sort_by_key(|remote| remote.id);
            }
            let remote = self.remotes.iter_mut().find(|remote| remote.id == seen.id);
            remote.into_iter().for_each(|remote| remote.hear(seen, snapshot.tick));
        }
        snapshot
            .props
            .iter()
            .for_each(|prop| self.props.hear(prop, snapshot.tick, &mut self.world));
    }

    /// In order of id, as on the server, where that settles who steps aside.
    fn gather_crowd(&mut self) {
        let Some(Session { rules, own, .. }) = &self.session else { return };
        let mut bodies: Vec<_> = self.remotes.iter().filter_map(Remote::latest).collect();
        self.place = self.remotes.partition_point(|remote| remote.id < own.id).min(bodies.len());
        bodies.insert(self.place, *own.character.body());
        self.crowd.fill(bodies.iter().map(|body| (body, &rules.loadout.tuning)));
    }

    /// Runs the ticks that it is too late to send, and takes in the server's newest word.
    fn catch_up(&mut self, is_first: bool) {
        let (predicted, hopeless) = (self.clocks.predicted as u64, self.clocks.hopeless() as u64);
        let Some(session) = &mut self.session else { return };
        let (tick, truth) = session.truth;
        let is_news = !std::mem::replace(&mut session.is_reconciled, true);
        let missed = hopeless.min(predicted).max(tick);
        let correction = self.predict(|own, setting| {
            if is_first {
                own.tick = predicted.saturating_sub(1);
            } else if own.tick.abs_diff(missed) >= MEMORY as u64 && truth.is_sound() {
                // There is nothing left to compare with, as after the computer has slept.
                let moved = own.character.body().feet.distance(truth.feet);
                *own = Prediction::new(own.id, truth, missed, setting);
                return Some(moved);
            }
            (own.tick..missed).take(MEMORY).for_each(|_| own.miss(setting));
            is_news.then(|| own.reconcile(tick, truth, setting)).flatten()
        });
        correction.flatten().into_iter().for_each(|metres| self.stats.count_correction(metres));
    }

    fn predict<T>(&mut self, act: impl FnOnce(&mut Prediction, &mut Setting) -> T) -> Option<T> {
        let Session { rules: Rules { loadout, .. }, own, .. } = self.session.as_mut()?;
        self.props.hold(grip(&own.character, 1.0, loadout), &mut self.world);
        let (world, arena, crowd) = (&mut self.world, &self.arena, &self.crowd);
        Some(act(own, &mut Setting { world, arena, loadout, crowd, place: self.place }))
    }
}

fn grip(character: &Character, blend: f64, loadout: &Loadout) -> Option<Grip> {
    let (solid, pose) = (character.body().carrying()?, character.pose(blend));
    let mut body = *character.body();
    (body.feet, body.facing) = (pose.feet, pose.facing);
    Some(Grip { solid, place: body.grip(&loadout.tuning)?, yaw: pose.facing })
}
