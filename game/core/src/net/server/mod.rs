//! The side that decides.

mod props;
mod seat;

use std::collections::BTreeMap;

use glam::DVec3;

use super::{
    PlayerId, Rules, SNAPSHOT_EVERY,
    arena::Arena,
    protocol::{
        self, MOST_DOWN, PROTOCOL, Prop, Refusal, Sighting, Snapshot, ToClient, ToServer, Welcome,
    },
};
use crate::{
    character::Character,
    clock::TickRate,
    collision::World,
    level::Level,
    movement::{Body, Crowd, Event},
};
use props::Props;
use seat::Seat;

/// A player is told of this many others at most: the nearest.
const MOST_SEEN: usize = 32;

/// One end of a connection, as the socket numbers them.
pub(super) type Peer = u64;

/// The players of one level.
#[derive(Debug)]
pub struct Server {
    arena: Arena,
    level_name: String,
    rules: Rules,
    edition: u8,
    most_players: usize,
    tick: u64,
    seats: BTreeMap<Peer, Seat>,
    crowd: Crowd,
    props: Props,
    invented: u64,
    pub(super) outbox: Vec<(Peer, Vec<u8>)>,
}

impl Server {
    /// A server for a level in which nothing has moved yet.
    pub fn new(level: &Level, level_name: &str, rules: Rules, most_players: usize) -> Self {
        let arena = Arena::of(level);
        Self {
            props: Props::new(&arena),
            arena,
            level_name: protocol::short(level_name),
            rules,
            edition: 0,
            most_players,
            tick: 0,
            seats: BTreeMap::new(),
            crowd: Crowd::default(),
            invented: 0,
            outbox: Vec::new(),
        }
    }

    /// The last tick that it ran.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// How many commands it has had to invent.
    pub fn invented(&self) -> u64 {
        self.invented
    }

    /// How every body moves.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Changes that, and sends it to every player.
    pub fn set_rules(&mut self, rules: Rules) {
        if rules != self.rules {
            (self.rules, self.edition) = (rules, self.edition.wrapping_add(1));
        }
    }

    /// Each player, their body, and what happened to it in the last tick.
    pub fn players(&self) -> impl Iterator<Item = (PlayerId, &Body, &[Event])> + Clone {
        self.seats.values().map(|seat| (seat.id, seat.character.body(), &seat.events[..]))
    }

    /// A player's body, to change through its hooks. Their client is corrected once.
    pub fn body_mut(&mut self, player: PlayerId) -> Option<&mut Body> {
        self.seats.values_mut().find(|seat| seat.id == player).map(|seat| seat.character.body_mut())
    }

    /// The tick in which a player's last sound message came.
    pub(super) fn last_heard(&self, peer: Peer) -> Option<u64> {
        self.seats.get(&peer).map(|seat| seat.last_heard)
    }

    /// Where each body that is not behind would be drawn.
    pub(super) fn drawn_places(&self) -> impl Iterator<Item = (PlayerId, DVec3)> {
        let present = self.seats.values().filter(|seat| seat.tick == Some(self.tick));
        present.map(|seat| (seat.id, seat.character.pose(1.0).eased_feet()))
    }

    fn has_seated(&self, peer: Peer) -> bool {
        self.seats.contains_key(&peer)
    }

    pub(super) fn leave(&mut self, peer: Peer) {
        self.seats.remove(&peer);
    }

    /// Whatever is not a sound message is dropped.
    pub(super) fn receive(&mut self, peer: Peer, bytes: &[u8], world: &World) {
        let now = self.tick;
        match (ToServer::decode(bytes), self.seats.get_mut(&peer)) {
            (Some(ToServer::Inputs(inputs)), Some(seat)) => seat.hear(inputs, now),
            // A game that is running no frames says hello to keep its place.
            (Some(ToServer::Hello { .. }), Some(seat @ Seat { tick: Some(_), .. })) => {
                seat.last_heard = now
            }
            // A flood of them gets one answer a tick.
            (Some(ToServer::Hello { protocol, level, stamp }), _)
                if self.outbox.iter().all(|&(other, _)| other != peer) =>
            {
                let answer = match self.admit(peer, protocol, level, world) {
                    Ok(seat) => {
                        seat.last_heard = now;
                        seat.note_stamp(stamp, now);
                        self.welcome(peer)
                    }
                    Err(refusal) => Some(ToClient::Refusal(refusal)),
                };
                self.outbox.extend(answer.map(|answer| (peer, protocol::encode(&answer))));
            }
            _ => {}
        }
    }

    /// Runs one tick of `world`, and of every body as far as its commands go.
    pub fn run(&mut self, world: &mut World) {
        self.tick += 1;
        let (now, rate, loadout) = (self.tick, TickRate::default(), &self.rules.loadout);
        world.advance_to(now, rate);
        self.crowd.fill(self.seats.values().map(|seat| (seat.character.body(), &loadout.tuning)));
        let mut held: Vec<_> = self.players().filter_map(|(_, body, _)| body.carrying()).collect();
        let mut posed = now;
        for (index, seat) in self.seats.values_mut().enumerate() {
            seat.events.clear();
            while let Some((tick, input)) = seat.next(now) {
                if std::mem::replace(&mut posed, tick) != tick {
                    world.pose_platforms(tick, rate);
                }
                let mut context = loadout.context(world);
                (context.checkpoints, context.others) =
                    (&self.arena.checkpoints, Some(self.crowd.seen_by(index)));
                self.invented += u64::from(seat.is_inventing());
                for event in seat.run(input, &self.arena, &context).iter() {
                    match *event {
                        Event::PickUp { solid } if held.contains(&solid) => {
                            seat.character.body_mut().let_go()
                        }
                        Event::PickUp { solid } => held.push(solid),
                        _ => {}
                    }
                }
            }
        }
        if posed != now {
            world.pose_platforms(now, rate);
        }
        if now % SNAPSHOT_EVERY == 0 {
            self.send_snapshots(world);
        }
    }

    fn admit(
        &mut self,
        peer: Peer,
        protocol: u32,
        level: u64,
        world: &World,
    ) -> Result<&mut Seat, Refusal> {
        match () {
            () if protocol != PROTOCOL => return Err(Refusal::Protocol(PROTOCOL)),
            () if level != self.arena.fingerprint => {
                return Err(Refusal::Level(self.level_name.clone()));
            }
            () if self.seats.len() >= self.most_players && !self.has_seated(peer) => {
                return Err(Refusal::Full);
            }
            () => {}
        }
        let mut taken: Vec<_> = self.seats.values().map(|seat| seat.id.0).collect();
        taken.sort_unstable();
        let id = PlayerId((0..).zip(&taken).take_while(|(id, taken)| id == *taken).count() as u16);
        Ok(self.seats.entry(peer).or_insert_with(|| {
            let context = self.rules.loadout.context(world);
            let character = Character::new(Body::at(self.arena.home(id), &context), &context);
            Seat::new(id, character, self.edition, self.tick)
        }))
    }

    fn welcome(&mut self, peer: Peer) -> Option<ToClient> {
        let seat = self.seats.get_mut(&peer)?;
        Some(ToClient::Welcome(Box::new(Welcome {
            id: seat.id,
            edition: self.edition,
            rules: self.rules.clone(),
            tick: self.tick,
            timing: seat.take_timing(self.tick),
            body: *seat.character.body(),
        })))
    }

    fn send_snapshots(&mut self, world: &World) {
        let props = self.props.choose(&self.arena, world, self.tick);
        let sightings: Vec<_> =
            self.seats.values().filter_map(|seat| seat.sighting(self.tick, world)).collect();
        let mut outdated = Vec::new();
        for (&peer, seat) in &mut self.seats {
            self.outbox
                .extend(snapshot(seat, self.tick, &sightings, &props).map(|bytes| (peer, bytes)));
            outdated.extend((seat.edition != self.edition).then_some(peer));
        }
        for peer in outdated {
            let welcome = self.welcome(peer);
            self.outbox.extend(welcome.map(|welcome| (peer, protocol::encode(&welcome))));
        }
    }
}

fn snapshot(seat: &mut Seat, now: u64, sightings: &[Sighting], props: &[Prop]) -> Option<Vec<u8>> {
    let (behind, body) = (seat.behind(now)?, *seat.character.body());
    let others = sightings.iter().filter(|other| other.id != seat.id);
    let mut others: Vec<_> =
        others.map(|it| (it.outline.feet().distance_squared(body.feet), it)).collect();
    if others.len() > MOST_SEEN {
        others.select_nth_unstable_by(MOST_SEEN, |a, b| a.0.total_cmp(&b.0));
        others.truncate(MOST_SEEN);
    }
    others.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    let mut message = ToClient::Snapshot(Box::new(Snapshot {
        tick: now,
        timing: seat.take_timing(now),
        buffered: seat.buffered().try_into().unwrap_or(u8::MAX),
        behind,
        body,
        others: others.into_iter().map(|(_, &other)| other).collect(),
        props: props.to_vec(),
    }));
    // The furthest are left out of one that would not fit a packet.
    loop {
        let bytes = protocol::encode(&message);
        match &mut message {
            ToClient::Snapshot(it) if bytes.len() >= MOST_DOWN => it.others.pop()?,
            _ => return Some(bytes),
        };
    }
}
