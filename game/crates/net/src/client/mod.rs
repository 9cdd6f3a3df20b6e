//! The client: prediction of the local player, and interpolation of everything else.

mod clocks;
mod prediction;
mod props;
mod remote;
mod stats;

use std::sync::Arc;

use clocks::Clocks;
use footwork_controller::{
    character::Character,
    collision::{SolidId, World},
    movement::{Body, Context, Crowd, Events, Loadout},
};
use footwork_player::level::Level;
use glam::DAffine3;
use prediction::{HISTORY_TICKS, Prediction, SimContext};
use props::{HeldPose, PropTracks};
pub use remote::Remote;
pub use stats::{Ending, Stats};

use super::{
    PlayerId, RATE, Rules,
    contact::SeenPlayers,
    net_level::NetLevel,
    protocol::{
        self, Inputs, PROTOCOL, ScriptState, Snapshot, Teleport, ToClient, ToServer, Welcome,
    },
};

/// A hello is sent again after this many seconds.
const HELLO_INTERVAL: f64 = 0.1;

/// A server that has said nothing for this many seconds is given up on.
const TIMEOUT: f64 = 5.0;

/// The most other players that are tracked, whatever a server sends.
const MAX_REMOTES: usize = 96;

/// What a client knows once it has joined.
#[derive(Clone, Debug)]
struct JoinedState {
    rules: Rules,
    allows_teleports: bool,
    edition: u8,
    /// The tick of the newest welcome, and of the newest snapshot.
    welcomed: u64,
    newest: u64,
    own: Prediction,
    /// The newest tick and body from the server, and whether they have been reconciled yet.
    server_state: (u64, Body),
    is_reconciled: bool,
    scripts: ScriptState,
}

/// One player's side of a game. In each frame, a [`Connection`](super::Connection) says how many ticks
/// are due, and [`Client::play`] runs each of them.
#[derive(Clone, Debug)]
pub struct Client {
    world: World,
    net_level: NetLevel,
    clocks: Clocks,
    session: Option<JoinedState>,
    remotes: Vec<Remote>,
    props: PropTracks,
    crowd: Crowd,
    /// The other players in the newest snapshot.
    seen: Arc<SeenPlayers>,
    stats: Stats,
    /// Seconds since the server was heard from, and until the next hello.
    silence: f64,
    until_hello: f64,
    pub(super) ending: Option<Ending>,
    #[doc(hidden)]
    pub outbox: Vec<Vec<u8>>,
}

impl Client {
    /// A client for a level in which nothing has moved yet.
    pub fn new(level: &Level) -> Self {
        footwork_modes::register();
        let net_level = NetLevel::of(level);
        Self {
            world: level.world.clone(),
            props: PropTracks::new(&net_level),
            net_level,
            clocks: Clocks::default(),
            session: None,
            remotes: Vec::new(),
            crowd: Crowd::default(),
            seen: Arc::default(),
            stats: Stats::default(),
            silence: 0.0,
            until_hello: 0.0,
            ending: None,
            outbox: Vec::new(),
        }
    }

    /// Why the connection ended, if it has.
    pub fn ending(&self) -> Option<&Ending> {
        self.ending.as_ref()
    }

    /// The player's number, once they have joined.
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

    #[doc(hidden)]
    pub fn body_before_tick(&self) -> Option<Body> {
        Some(self.session.as_ref()?.own.before)
    }

    /// The newest state of the player's body that the server has sent.
    pub fn servers_body(&self) -> Option<&Body> {
        Some(&self.session.as_ref()?.own.confirmed)
    }

    /// The last tick that was predicted.
    pub fn tick(&self) -> u64 {
        self.session.as_ref().map_or(0, |session| session.own.tick)
    }

    /// The interpolation fraction between the last two ticks, from 0 to 1.
    pub fn blend(&self) -> f64 {
        (self.clocks.predicted - self.tick() as f64).clamp(0.0, 1.0)
    }

    /// The world that the player's predicted body collides with.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The other players.
    pub fn remotes(&self) -> impl Iterator<Item = &Remote> + Clone {
        self.remotes.iter().filter(|remote| remote.is_shown())
    }

    /// Each dynamic body as it is drawn, as a transform from where it began.
    pub fn props(&self) -> impl Iterator<Item = (SolidId, DAffine3)> {
        self.props.drawn()
    }

    /// Its network statistics.
    pub fn stats(&self) -> &Stats {
        &self.stats
    }

    /// What the server's scripts have done to the player's character.
    #[doc(hidden)]
    pub fn script_state(&self) -> ScriptState {
        self.session.as_ref().map(|session| session.scripts).unwrap_or_default()
    }

    /// Sends these actions, a bit for each, with the next tick.
    #[doc(hidden)]
    pub fn press(&mut self, actions: u64) {
        self.session.iter_mut().for_each(|session| session.own.actions |= actions);
    }

    /// Whether the server lets players teleport to stations.
    pub fn may_teleport(&self) -> bool {
        self.session.as_ref().is_some_and(|session| session.allows_teleports)
    }

    /// Whether the player's last tick ended against another player.
    #[doc(hidden)]
    pub fn is_touching(&self) -> bool {
        self.session.as_ref().is_some_and(|session| session.own.is_touching)
    }

    /// Teleports the player in the next tick to the station with this index in the level, if they
    /// [may](Self::may_teleport).
    pub fn go_to_station(&mut self, index: usize) {
        u16::try_from(index).into_iter().for_each(|index| self.travel(Teleport::Station(index)));
    }

    /// Predicts a tick, and sends its command. `drive` must tick the character exactly once.
    pub fn play(&mut self, drive: impl FnOnce(&mut Character, &Context) -> Events) -> Events {
        let events = self.predict(|own, sim| own.play(sim, drive));
        self.send_inputs();
        self.stats.ticks_touching += u64::from(self.is_touching());
        events.unwrap_or_default()
    }

    /// Places the other players and dynamic bodies for a frame of `dt` seconds, after its ticks.
    pub fn draw(&mut self, dt: f64) {
        let (seconds, blend) = ((self.tick() as f64 + self.blend() - 1.0) / RATE, self.blend());
        let Some(JoinedState { rules, own, newest, .. }) = &self.session else { return };
        let (context, drawn) = (rules.loadout.context(&self.world), self.clocks.drawn);
        // A player that newer snapshots omit has left, or is no longer among the nearest.
        let is_gone =
            |remote: &Remote| remote.newest_tick() + RATE / 2.0 < drawn.min(*newest as f64);
        self.remotes.retain(|remote| !is_gone(remote));
        self.remotes.iter_mut().for_each(|remote| remote.draw(drawn, seconds, dt, &context));
        let carriers = self.remotes().map(|remote| &remote.character).chain([&own.character]);
        let grips: Vec<_> = carriers.filter_map(|it| grip(it, blend, &rules.loadout)).collect();
        self.props.draw(blend, &grips, dt);
    }

    #[doc(hidden)]
    pub fn room(&self) -> usize {
        self.net_level.spawns.len()
    }

    #[doc(hidden)]
    pub fn travel(&mut self, teleport: Teleport) {
        if let Some(session) = self.session.as_mut().filter(|it| it.allows_teleports) {
            session.own.teleport = Some(teleport);
        }
    }

    /// The tick that other players are drawn at.
    #[doc(hidden)]
    pub fn drawn_tick(&self) -> f64 {
        self.clocks.drawn
    }

    /// Runs the start of a frame of `dt` seconds, in which `messages` came, and gives the ticks that are due.
    #[doc(hidden)]
    pub fn advance(
        &mut self,
        dt: f64,
        messages: impl IntoIterator<Item = impl AsRef<[u8]>>,
    ) -> u32 {
        self.clocks.advance(dt);
        // A local stall must not count as silence from the server.
        (self.silence, self.until_hello) = (self.silence + dt.min(1.0), self.until_hello - dt);
        let (loss, round_trip) = (self.stats.loss, self.stats.round_trip);
        messages.into_iter().for_each(|bytes| self.receive(bytes.as_ref()));
        // Messages that a long stall dropped or delayed say nothing about the network either.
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
            self.send_hello();
            return 0;
        }
        let is_first = self.stats.seconds == 0.0;
        self.stats.advance(dt);
        self.clocks.synchronize(dt);
        self.catch_up(is_first);
        (self.clocks.predicted as u64).saturating_sub(self.tick()).min(HISTORY_TICKS as u64) as u32
    }

    fn send_hello(&mut self) {
        if self.until_hello <= 0.0 {
            self.until_hello = HELLO_INTERVAL;
            self.outbox.push(self.hello(self.clocks.stamp()));
        }
    }

    /// The message that keeps the player's slot while the game runs no frames. Its time stamp is
    /// older than any other, so the server does not measure latency by it.
    pub(super) fn keep_alive_message(&self) -> Vec<u8> {
        self.hello(0)
    }

    fn hello(&self, stamp: u32) -> Vec<u8> {
        let level = self.net_level.fingerprint;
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
        let Some(message) = ToClient::decode(bytes) else {
            let modes = ToClient::modes_of_welcome(bytes).filter(|it| !it.is_empty());
            if let Some(modes) = modes.filter(|_| self.session.is_none()) {
                self.ending = Some(Ending::Modes(modes));
            }
            return;
        };
        match message {
            ToClient::Refusal(refusal) if self.session.is_none() => {
                self.ending = Some(refusal.into())
            }
            ToClient::Refusal(_) => {}
            ToClient::Welcome(welcome) => self.handle_welcome(*welcome),
            ToClient::Snapshot(snapshot) => self.handle_snapshot(*snapshot),
        }
        if self.stats.ticks > 0 {
            self.stats.count_bytes(bytes.len());
        }
    }

    fn handle_welcome(&mut self, welcome: Welcome) {
        let Welcome { id, edition, rules, allows_teleports, tick, timing, body, .. } = welcome;
        match &mut self.session {
            Some(session) if tick > session.welcomed => {
                (session.rules, session.edition, session.welcomed) = (rules, edition, tick);
                session.allows_teleports = allows_teleports;
            }
            None if timing.transit.is_some() => {
                let character = Character::new(body, &rules.loadout.context(&self.world));
                let (own, server_state) = (Prediction::new(id, character, tick), (tick, body));
                let (welcomed, newest) = (tick, tick);
                self.session = Some(JoinedState {
                    rules,
                    allows_teleports,
                    edition,
                    welcomed,
                    newest,
                    own,
                    server_state,
                    is_reconciled: true,
                    scripts: ScriptState::default(),
                });
            }
            _ => return,
        }
        self.silence = 0.0;
        self.clocks.record_snapshot(tick, timing.transit);
    }

    fn handle_snapshot(&mut self, snapshot: Snapshot) {
        let Some(session) = &mut self.session else { return };
        let since = snapshot.tick.checked_sub(session.newest).filter(|&since| since > 0);
        // The gap between the welcome and the first snapshot is not loss.
        let counted = if self.stats.round_trip == 0.0 { since.map(|_| 1) } else { since };
        self.stats.count_snapshot(counted, snapshot.timing, self.clocks.stamp());
        if since.is_some() {
            self.clocks.record_snapshot(snapshot.tick, snapshot.timing.transit);
            (session.newest, self.silence, self.stats.buffered) =
                (snapshot.tick, 0.0, snapshot.buffered);
            session.server_state =
                (snapshot.tick.saturating_sub(snapshot.behind.into()), snapshot.body);
            (session.is_reconciled, session.scripts) =
                (false, snapshot.scripts.unwrap_or_default());
            self.seen = Arc::new(SeenPlayers::of(&snapshot));
        }
        for other in snapshot.others {
            let is_new = self.remotes.iter().all(|remote| remote.id != other.id);
            if is_new && since.is_some() && self.remotes.len() < MAX_REMOTES {
                self.remotes.push(Remote::new(other, &session.rules.loadout.context(&self.world)));
                self.remotes.sort_by_key(|remote| remote.id);
            }
            let remote = self.remotes.iter_mut().find(|remote| remote.id == other.id);
            remote.into_iter().for_each(|remote| remote.receive(other, snapshot.tick));
        }
        snapshot.props.iter().for_each(|prop| self.props.receive(prop, snapshot.tick));
    }

    /// Runs the ticks that it is too late to send, and reconciles with the newest snapshot.
    fn catch_up(&mut self, is_first: bool) {
        let (predicted, last_missed_tick) =
            (self.clocks.predicted as u64, self.clocks.last_missed_tick() as u64);
        let Some(session) = &mut self.session else { return };
        let (tick, server_body) = session.server_state;
        let is_new = !std::mem::replace(&mut session.is_reconciled, true);
        let missed = last_missed_tick.min(predicted).max(tick);
        let correction = self.predict(|own, sim| {
            if is_first {
                own.tick = predicted.saturating_sub(1);
            } else if own.tick.abs_diff(missed) >= HISTORY_TICKS as u64 && server_body.is_valid() {
                // There is nothing left to compare with, as after the computer has slept.
                let moved = own.character.body().feet.distance(server_body.feet);
                *own =
                    Prediction::new(own.id, Character::new(server_body, &sim.at(missed)), missed);
                return Some(moved);
            }
            (own.tick..missed).take(HISTORY_TICKS).for_each(|_| own.miss(sim));
            is_new.then(|| own.reconcile(tick, server_body, sim)).flatten()
        });
        correction.flatten().into_iter().for_each(|metres| self.stats.count_correction(metres));
    }

    fn predict<T>(&mut self, act: impl FnOnce(&mut Prediction, &mut SimContext) -> T) -> Option<T> {
        let JoinedState { rules: Rules { loadout, .. }, own, .. } = self.session.as_mut()?;
        let mut sim = SimContext {
            world: &mut self.world,
            net_level: &self.net_level,
            loadout,
            crowd: &mut self.crowd,
            props: &mut self.props,
            seen: &self.seen,
            delay: self.clocks.predicted - self.clocks.drawn,
        };
        Some(act(own, &mut sim))
    }
}

fn grip(character: &Character, blend: f64, loadout: &Loadout) -> Option<HeldPose> {
    let (solid, pose) = (character.body().carrying()?, character.pose(blend));
    let mut body = *character.body();
    (body.feet, body.facing) = (pose.feet, pose.facing);
    Some(HeldPose { solid, position: body.grip(&loadout.tuning)?, yaw: pose.facing })
}
