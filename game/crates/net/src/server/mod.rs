//! The authoritative server.

mod look_ahead;
mod parting;
mod player_slot;
mod props;
mod snapshot;

use std::collections::BTreeMap;

use footwork_controller::{
    character::Character,
    clock::TickRate,
    collision::World,
    movement::{Body, Crowd, Event},
};
use footwork_player::level::Level;
use glam::DVec3;
use parting::Partings;
use player_slot::PlayerSlot;
use props::ServerProps;
use snapshot::SnapshotSource;

use super::{
    PlayerId, Rules, SNAPSHOT_INTERVAL,
    net_level::NetLevel,
    protocol::{self, PROTOCOL, Refusal, RemoteSnapshot, ScriptState, ToClient, ToServer, Welcome},
};

/// One end of a connection, as the socket numbers them.
pub(super) type Peer = u64;

/// A player after the server's last tick.
#[doc(hidden)]
pub struct ShownPlayer<'a> {
    pub id: PlayerId,
    pub character: Character,
    pub events: &'a [Event],
    /// The actions that they pressed, a bit for each.
    pub actions: u64,
}

/// The players of one level.
#[derive(Debug)]
pub struct Server {
    net_level: NetLevel,
    level_name: String,
    rules: Rules,
    edition: u8,
    max_players: usize,
    allows_teleports: bool,
    tick: u64,
    slots: BTreeMap<Peer, PlayerSlot>,
    /// The characters that the server's own game moves: its player, and any NPCs.
    #[doc(hidden)]
    pub scene_characters: Vec<RemoteSnapshot>,
    crowd: Crowd,
    props: ServerProps,
    partings: Partings,
    invented: u64,
    #[doc(hidden)]
    pub outbox: Vec<(Peer, Vec<u8>)>,
}

impl Server {
    /// A server for a level in which nothing has moved yet.
    pub fn new(level: &Level, level_name: &str, rules: Rules, max_players: usize) -> Self {
        let net_level = NetLevel::of(level);
        Self {
            props: ServerProps::new(&net_level),
            net_level,
            level_name: protocol::sanitize_name(level_name),
            rules,
            edition: 0,
            max_players,
            allows_teleports: false,
            tick: 0,
            slots: BTreeMap::new(),
            scene_characters: Vec::new(),
            crowd: Crowd::default(),
            partings: Partings::default(),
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

    /// Lets players teleport to the level's stations, or stops them. A new server does not.
    pub fn allow_teleports(&mut self, is_allowed: bool) {
        if std::mem::replace(&mut self.allows_teleports, is_allowed) != is_allowed {
            self.edition = self.edition.wrapping_add(1);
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

    /// Each player who has begun to play, for a game that shows them.
    #[doc(hidden)]
    pub fn shown_players(&self) -> impl Iterator<Item = ShownPlayer<'_>> {
        self.slots.values().filter(|slot| slot.tick.is_some()).map(|slot| ShownPlayer {
            id: slot.id,
            character: slot.drawn(),
            events: &slot.events,
            actions: slot.actions,
        })
    }

    /// Has the others draw a player as teleported, and not as moving to where their body has been put.
    #[doc(hidden)]
    pub fn note_teleport(&mut self, player: PlayerId) {
        for slot in self.slots.values_mut().filter(|slot| slot.id == player) {
            slot.cut_to(slot.character.clone());
        }
    }

    #[doc(hidden)]
    pub fn set_script_state(&mut self, player: PlayerId, state: ScriptState) {
        self.slots
            .values_mut()
            .filter(|slot| slot.id == player)
            .for_each(|slot| slot.scripts = state);
    }

    /// The tick in which a player's last valid message came.
    pub(super) fn last_heard(&self, peer: Peer) -> Option<u64> {
        self.slots.get(&peer).map(|slot| slot.last_heard)
    }

    /// Where each body that is not behind would be drawn.
    #[doc(hidden)]
    pub fn drawn_positions(&self) -> impl Iterator<Item = (PlayerId, DVec3)> {
        let present = self.slots.values().filter(|slot| slot.tick == Some(self.tick));
        present.map(|slot| (slot.id, slot.drawn().pose(1.0).eased_feet()))
    }

    /// Each player's body and feet. A rider's are on the dynamic body as it is, not as their client had it.
    #[doc(hidden)]
    pub fn placed_bodies<'a>(
        &'a self,
        world: &'a World,
    ) -> impl Iterator<Item = (PlayerId, &'a Body, DVec3)> {
        self.slots.values().map(|slot| {
            let (body, foothold) = (slot.character.body(), slot.foothold);
            let foothold = foothold.filter(|it| self.props.has(it.solid));
            (slot.id, body, foothold.map_or(body.feet, |it| it.feet(world)))
        })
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
        self.props.follow(world, now);
        let mut held: Vec<_> = self.players().filter_map(|(_, body, _)| body.carrying()).collect();
        held.extend(
            self.scene_characters.iter().filter_map(|it| it.remote_state.body().carrying()),
        );
        let mut posed = now;
        for slot in self.slots.values_mut() {
            slot.events.clear();
            slot.actions = 0;
            while let Some((tick, input)) = slot.next(now) {
                if std::mem::replace(&mut posed, tick) != tick {
                    world.pose_platforms(tick, rate);
                }
                self.invented += u64::from(slot.is_inventing());
                let context = loadout.context(world);
                let teleport = input.teleport.filter(|_| self.allows_teleports);
                if let Some(body) = teleport.and_then(|it| {
                    self.net_level.travel(
                        slot.character.body(),
                        it,
                        (slot.id, slot.seen()),
                        &context,
                    )
                }) {
                    slot.cut_to(Character::new(body, &context));
                }

                let body = slot.character.body();
                slot.props = self.props.arrange(world, body.feet, &input.props, &slot.props);
                let mut context =
                    loadout.context(world).with_checkpoints(&self.net_level.checkpoints);
                let scene = (&*world, &loadout.tuning);
                context.others =
                    Some(slot.seen().around((slot.id, body), tick, scene, &mut self.crowd));
                let mut is_taken = false;
                for event in slot.run(&context) {
                    match event {
                        Event::PickUp { solid } if held.contains(solid) => is_taken = true,
                        Event::PickUp { solid } => held.push(*solid),
                        Event::Push { solid, point, .. } => {
                            *point += self.props.error(*solid, world)
                        }
                        _ => {}
                    }
                }
                if is_taken {
                    slot.character.body_mut().clear_load();
                }
                slot.follow_floor(&self.props, world);
                self.props.restore(world);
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
        let players = self.players().map(|(id, body, _)| (id, body.feet));
        let present =
            players.chain(self.scene_characters.iter().map(|it| (it.id, it.remote_state.feet())));
        let mut taken: Vec<_> = present.clone().map(|(id, _)| id.0).collect();
        taken.sort_unstable();
        let id = PlayerId((0..).zip(&taken).take_while(|(id, taken)| id == *taken).count() as u16);
        let width = 2.0 * self.rules.loadout.tuning.capsule_radius;
        let is_free = |feet| present.clone().all(|(_, other)| other.distance(feet) >= width);
        let spawn = self.net_level.free_spawn(id, is_free);
        drop(present);
        Ok(self.slots.entry(peer).or_insert_with(|| {
            let context = self.rules.loadout.context(world);
            let character = Character::new(Body::at(spawn, &context), &context);
            PlayerSlot::new(id, character, self.edition, self.tick)
        }))
    }

    fn welcome(&mut self, peer: Peer) -> Option<ToClient> {
        let slot = self.slots.get_mut(&peer)?;
        Some(ToClient::Welcome(Box::new(Welcome {
            modes: self.rules.loadout.modes.names().map(str::to_owned).collect(),
            id: slot.id,
            edition: self.edition,
            rules: self.rules.clone(),
            allows_teleports: self.allows_teleports,
            tick: self.tick,
            timing: slot.take_timing(self.tick),
            body: *slot.character.body(),
        })))
    }

    fn send_snapshots(&mut self, world: &mut World) {
        let props = self.props.choose(self.tick);
        let players = self.slots.values().filter_map(|slot| slot.remote_snapshot(self.tick, world));
        let mut remotes: Vec<_> = players.chain(self.scene_characters.iter().copied()).collect();
        for remote in &mut remotes {
            remote.foothold.take_if(|it| !self.props.has(it.solid));
        }
        self.look_ahead(&mut remotes, world);
        self.partings.follow(&remotes, self.tick, &self.rules.loadout.tuning, world);
        let (partings, server_props) = (&self.partings, &self.props);
        let source = SnapshotSource {
            now: self.tick,
            remotes: &remotes,
            props: &props,
            partings,
            server_props,
            world,
        };
        let mut outdated = Vec::new();
        for (&peer, slot) in &mut self.slots {
            self.outbox.extend(source.snapshot_for(slot).map(|bytes| (peer, bytes)));
            outdated.extend((slot.edition != self.edition).then_some(peer));
        }
        for peer in outdated {
            let welcome = self.welcome(peer);
            self.outbox.extend(welcome.map(|welcome| (peer, protocol::encode(&welcome))));
        }
    }
}
