//! The authoritative server.

mod player_slot;
mod props;

use std::collections::BTreeMap;

use footwork_controller::{
    character::Character,
    clock::TickRate,
    collision::World,
    movement::{Body, Crowd, Event},
};
use footwork_player::level::Level;
use glam::DVec3;
use player_slot::PlayerSlot;
use props::PropReplicator;

use super::{
    PlayerId, Rules, SNAPSHOT_INTERVAL,
    net_level::NetLevel,
    protocol::{
        self, MAX_SERVER_MESSAGE, PROTOCOL, Prop, Refusal, RemoteSnapshot, Snapshot, ToClient,
        ToServer, Welcome,
    },
};

/// A snapshot holds at most this many other players: the nearest.
const MAX_VISIBLE: usize = 32;

/// One end of a connection, as the socket numbers them.
pub(super) type Peer = u64;

/// The players of one level.
#[derive(Debug)]
pub struct Server {
    net_level: NetLevel,
    level_name: String,
    rules: Rules,
    edition: u8,
    max_players: usize,
    tick: u64,
    slots: BTreeMap<Peer, PlayerSlot>,
    crowd: Crowd,
    props: PropReplicator,
    invented: u64,
    #[doc(hidden)]
    pub outbox: Vec<(Peer, Vec<u8>)>,
}

impl Server {
    /// A server for a level in which nothing has moved yet.
    pub fn new(level: &Level, level_name: &str, rules: Rules, max_players: usize) -> Self {
        let net_level = NetLevel::of(level);
        Self {
            props: PropReplicator::new(&net_level),
            net_level,
            level_name: protocol::sanitize_name(level_name),
            rules,
            edition: 0,
            max_players,
            tick: 0,
            slots: BTreeMap::new(),
            crowd: Crowd::default(),
            invented: 0,
            outbox: Vec::new(),
        }
    }

    /// The last tick that it ran.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// How many commands it has had to substitute because they did not arrive in time.
    pub fn invented(&self) -> u64 {
        self.invented
    }

    /// How every body moves.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Changes the rules, and sends them to every player.
    pub fn set_rules(&mut self, rules: Rules) {
        if rules != self.rules {
            (self.rules, self.edition) = (rules, self.edition.wrapping_add(1));
        }
    }

    /// Each player, their body, and what happened to it in the last tick.
    pub fn players(&self) -> impl Iterator<Item = (PlayerId, &Body, &[Event])> + Clone {
        self.slots.values().map(|slot| (slot.id, slot.character.body(), &slot.events[..]))
    }

    /// A player's body, to change through its hooks. Their client is corrected once.
    pub fn body_mut(&mut self, player: PlayerId) -> Option<&mut Body> {
        self.slots.values_mut().find(|slot| slot.id == player).map(|slot| slot.character.body_mut())
    }

    /// The tick in which a player's last valid message came.
    pub(super) fn last_heard(&self, peer: Peer) -> Option<u64> {
        self.slots.get(&peer).map(|slot| slot.last_heard)
    }

    /// Where each body that is not behind would be drawn.
    #[doc(hidden)]
    pub fn drawn_positions(&self) -> impl Iterator<Item = (PlayerId, DVec3)> {
        let present = self.slots.values().filter(|slot| slot.tick == Some(self.tick));
        present.map(|slot| (slot.id, slot.character.pose(1.0).eased_feet()))
    }

    fn has_slot(&self, peer: Peer) -> bool {
        self.slots.contains_key(&peer)
    }

    #[doc(hidden)]
    pub fn leave(&mut self, peer: Peer) {
        self.slots.remove(&peer);
    }

    /// Whatever is not a valid message is dropped.
    #[doc(hidden)]
    pub fn receive(&mut self, peer: Peer, bytes: &[u8], world: &World) {
        let now = self.tick;
        match (ToServer::decode(bytes), self.slots.get_mut(&peer)) {
            (Some(ToServer::Inputs(inputs)), Some(slot)) => slot.receive(inputs, now),
            // A game that is running no frames sends a hello to keep its slot.
            (Some(ToServer::Hello { .. }), Some(slot @ PlayerSlot { tick: Some(_), .. })) => {
                slot.last_heard = now
            }
            // A flood of hellos gets one answer a tick.
            (Some(ToServer::Hello { protocol, level, stamp }), _)
                if self.outbox.iter().all(|&(other, _)| other != peer) =>
            {
                let answer = match self.admit(peer, protocol, level, world) {
                    Ok(slot) => {
                        slot.last_heard = now;
                        slot.note_stamp(stamp, now);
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
        self.crowd.fill(self.slots.values().map(|slot| (slot.character.body(), &loadout.tuning)));
        let mut held: Vec<_> = self.players().filter_map(|(_, body, _)| body.carrying()).collect();
        let mut posed = now;
        for (index, slot) in self.slots.values_mut().enumerate() {
            slot.events.clear();
            while let Some((tick, input)) = slot.next(now) {
                if std::mem::replace(&mut posed, tick) != tick {
                    world.pose_platforms(tick, rate);
                }
                let mut context = loadout.context(world);
                (context.checkpoints, context.others) =
                    (&self.net_level.checkpoints, Some(self.crowd.seen_by(index)));
                self.invented += u64::from(slot.is_inventing());
                for event in slot.run(input, &self.net_level, &context).iter() {
                    match *event {
                        Event::PickUp { solid } if held.contains(&solid) => {
                            slot.character.body_mut().clear_load()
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
        if now % SNAPSHOT_INTERVAL == 0 {
            self.send_snapshots(world);
        }
    }

    fn admit(
        &mut self,
        peer: Peer,
        protocol: u32,
        level: u64,
        world: &World,
    ) -> Result<&mut PlayerSlot, Refusal> {
        match () {
            () if protocol != PROTOCOL => return Err(Refusal::Protocol(PROTOCOL)),
            () if level != self.net_level.fingerprint => {
                return Err(Refusal::Level(self.level_name.clone()));
            }
            () if self.slots.len() >= self.max_players && !self.has_slot(peer) => {
                return Err(Refusal::Full);
            }
            () => {}
        }
        let mut taken: Vec<_> = self.slots.values().map(|slot| slot.id.0).collect();
        taken.sort_unstable();
        let id = PlayerId((0..).zip(&taken).take_while(|(id, taken)| id == *taken).count() as u16);
        Ok(self.slots.entry(peer).or_insert_with(|| {
            let context = self.rules.loadout.context(world);
            let character = Character::new(Body::at(self.net_level.home(id), &context), &context);
            PlayerSlot::new(id, character, self.edition, self.tick)
        }))
    }

    fn welcome(&mut self, peer: Peer) -> Option<ToClient> {
        let slot = self.slots.get_mut(&peer)?;
        Some(ToClient::Welcome(Box::new(Welcome {
            id: slot.id,
            edition: self.edition,
            rules: self.rules.clone(),
            tick: self.tick,
            timing: slot.take_timing(self.tick),
            body: *slot.character.body(),
        })))
    }

    fn send_snapshots(&mut self, world: &World) {
        let props = self.props.choose(&self.net_level, world, self.tick);
        let remotes: Vec<_> =
            self.slots.values().filter_map(|slot| slot.remote_snapshot(self.tick, world)).collect();
        let mut outdated = Vec::new();
        for (&peer, slot) in &mut self.slots {
            self.outbox
                .extend(snapshot(slot, self.tick, &remotes, &props).map(|bytes| (peer, bytes)));
            outdated.extend((slot.edition != self.edition).then_some(peer));
        }
        for peer in outdated {
            let welcome = self.welcome(peer);
            self.outbox.extend(welcome.map(|welcome| (peer, protocol::encode(&welcome))));
        }
    }
}

fn snapshot(
    slot: &mut PlayerSlot,
    now: u64,
    remotes: &[RemoteSnapshot],
    props: &[Prop],
) -> Option<Vec<u8>> {
    let (behind, body) = (slot.behind(now)?, *slot.character.body());
    let others = remotes.iter().filter(|other| other.id != slot.id);
    let mut others: Vec<_> =
        others.map(|it| (it.remote_state.feet().distance_squared(body.feet), it)).collect();
    if others.len() > MAX_VISIBLE {
        others.select_nth_unstable_by(MAX_VISIBLE, |a, b| a.0.total_cmp(&b.0));
        others.truncate(MAX_VISIBLE);
    }
    others.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    let mut message = ToClient::Snapshot(Box::new(Snapshot {
        tick: now,
        timing: slot.take_timing(now),
        buffered: slot.buffered().try_into().unwrap_or(u8::MAX),
        behind,
        body,
        others: others.into_iter().map(|(_, &other)| other).collect(),
        props: props.to_vec(),
    }));
    // Leave out the furthest players until the snapshot fits in a packet.
    loop {
        let bytes = protocol::encode(&message);
        match &mut message {
            ToClient::Snapshot(it) if bytes.len() >= MAX_SERVER_MESSAGE => it.others.pop()?,
            _ => return Some(bytes),
        };
    }
}
