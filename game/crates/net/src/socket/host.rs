//! A server on a socket.

use std::{
    collections::BTreeMap,
    io,
    net::{SocketAddr, UdpSocket},
    time::Duration,
};

use footwork_controller::collision::World;
use footwork_player::level::Level;
use renet::{RenetServer, ServerEvent};
use renetcode::{NetcodeServer, ServerAuthentication, ServerConfig, ServerResult};

use super::{
    ANY_SERVER, CHANNEL, DEFAULT_PORT, DISCONNECT_REPEATS, MOST_CLIENTS, NETCODE_PROTOCOL,
    channels, netcode_time,
    port::{Port, is_supported},
};
use crate::{
    Conditions, Invite, RATE, Rules, Server, link::Link, protocol::MAX_CLIENT_MESSAGE, server::Peer,
};

/// Connections besides the players', so that those who cannot play can be told why.
const SPARE_CONNECTIONS: usize = 32;

/// A connection is closed after this many ticks with no player slot, or with no valid message.
const IDLE_TIMEOUT: u64 = 10 * RATE as u64;

/// Who may join.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Access {
    /// Anyone on loopback; on any other address, only holders of its invite.
    #[default]
    ByAddress,
    /// Only holders of its invite.
    Invited,
    /// Anyone who can reach it, with no encryption.
    Open,
}

impl Access {
    #[doc(hidden)]
    pub fn needs_invite(self, bind: SocketAddr) -> bool {
        self == Self::Invited || self == Self::ByAddress && !bind.ip().to_canonical().is_loopback()
    }
}

/// How to start a server.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct HostOptions {
    /// Where it listens. Port 0 takes any that is free.
    pub bind: SocketAddr,
    /// Who may join.
    pub access: Access,
    /// From 1 to [`MOST_CLIENTS`].
    pub max_clients: usize,
    /// The network emulation for every player.
    pub conditions: Conditions,
    /// Whether players may teleport to the level's stations.
    pub allow_teleports: bool,
}

impl Default for HostOptions {
    fn default() -> Self {
        Self {
            bind: ([127, 0, 0, 1], DEFAULT_PORT).into(),
            access: Access::default(),
            max_clients: 16,
            conditions: Conditions::default(),
            allow_teleports: false,
        }
    }
}

/// A [`Server`] that players can reach. Dropping it tells them that it has stopped.
pub struct Host {
    /// The game.
    pub server: Server,
    /// The network emulation for every player.
    pub conditions: Conditions,
    address: SocketAddr,
    invite: Option<Invite>,
    renet: RenetServer,
    netcode: NetcodeServer,
    port: Port,
    /// The tick at which each connection opened, or last played.
    active: BTreeMap<Peer, u64>,
    up: Link<(Peer, Vec<u8>)>,
    down: Link<(Peer, Vec<u8>)>,
}

impl Host {
    /// Opens the socket. Nothing in `level` may have moved yet.
    pub fn open(
        options: &HostOptions,
        level: &Level,
        level_name: &str,
        rules: Rules,
    ) -> Result<Self, String> {
        let refuse = |error: io::Error| {
            let cause = match error.kind() {
                io::ErrorKind::AddrInUse => "another program is using that port".to_owned(),
                io::ErrorKind::AddrNotAvailable => "this computer has no such address".to_owned(),
                _ => error.to_string(),
            };
            format!("cannot listen on {}: {cause}", options.bind)
        };
        let port = Port::bind(options.bind).map_err(refuse)?;
        let (address, players) =
            (port.socket.local_addr().map_err(refuse)?, options.max_clients.clamp(1, MOST_CLIENTS));
        let invite = options.access.needs_invite(address).then(Invite::issue);
        let config = ServerConfig {
            // Tokens are made on the spot by whoever has the key, so the two ends' dates need not agree.
            current_time: Duration::ZERO,
            max_clients: players + SPARE_CONNECTIONS,
            protocol_id: NETCODE_PROTOCOL,
            public_addresses: vec![ANY_SERVER],
            authentication: invite.map_or(ServerAuthentication::Unsecure, |invite| {
                ServerAuthentication::Secure { private_key: invite.key() }
            }),
        };
        let mut server = Server::new(level, level_name, rules, players);
        server.allow_teleports(options.allow_teleports);
        Ok(Self {
            server,
            conditions: options.conditions,
            address,
            invite,
            renet: RenetServer::new(channels()),
            netcode: NetcodeServer::new(config),
            port,
            active: BTreeMap::new(),
            up: Link::new(1),
            down: Link::new(2),
        })
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// What players need to join; `None` if they need nothing.
    pub fn invite(&self) -> Option<Invite> {
        self.invite
    }

    /// Reads what has come, runs one tick of `world` and of every player, and sends what is due.
    pub fn run(&mut self, world: &mut World) {
        let now = self.server.tick() as f64 / RATE;
        self.listen(now);
        for (peer, bytes) in
            self.up.take_due(now).filter(|(peer, _)| self.active.contains_key(peer))
        {
            self.server.receive(peer, &bytes, world);
        }
        self.server.run(world);
        for message in self.server.outbox.drain(..) {
            self.down.send(message, now, &self.conditions);
        }
        for (peer, bytes) in self.down.take_due(now).filter(|it| self.active.contains_key(&it.0)) {
            self.renet.send_message(peer, CHANNEL, bytes);
            let payloads = self.renet.get_packets_to_send(peer).unwrap_or_default();
            for payload in payloads.iter().filter(|it| is_supported(it)) {
                if let Ok((address, packet)) = self.netcode.generate_payload_packet(peer, payload) {
                    self.port.socket.send_to(packet, address).ok();
                }
            }
        }
    }

    fn listen(&mut self, now: f64) {
        let (dt, tick) = (netcode_time(1.0 / RATE), self.server.tick());
        self.renet.update(dt);
        self.netcode.update(dt);
        self.port.read(|socket, sender, packet| {
            handle_result(self.netcode.process_packet(sender, packet), socket, &mut self.renet)
        });
        while let Some(event) = self.renet.get_event() {
            match event {
                ServerEvent::ClientConnected { client_id } => {
                    self.active.insert(client_id, tick);
                }
                ServerEvent::ClientDisconnected { client_id, .. } => {
                    self.active.remove(&client_id);
                    self.server.leave(client_id);
                }
            }
        }
        for (&peer, active) in &mut self.active {
            while let Some(bytes) = self.renet.receive_message(peer, CHANNEL) {
                if bytes.len() < MAX_CLIENT_MESSAGE {
                    self.up.send((peer, bytes.to_vec()), now, &self.conditions);
                }
            }
            *active = self.server.last_heard(peer).unwrap_or(*active);
            let result = match tick - *active > IDLE_TIMEOUT || !self.renet.is_connected(peer) {
                true => self.netcode.disconnect(peer),
                false => self.netcode.update_client(peer),
            };
            handle_result(result, &self.port.socket, &mut self.renet);
        }
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        for peer in self.netcode.clients_id() {
            handle_result(self.netcode.disconnect(peer), &self.port.socket, &mut self.renet);
        }
    }
}

/// Does what netcode asks. A datagram that cannot be sent is one that was lost.
fn handle_result(result: ServerResult, socket: &UdpSocket, renet: &mut RenetServer) {
    let (packet, address, times) = match result {
        ServerResult::Payload { client_id, payload } if is_supported(payload) => {
            renet.process_packet_from(payload, client_id).ok();
            return;
        }
        ServerResult::Payload { .. } | ServerResult::None => return,
        ServerResult::PacketToSend { addr, payload } => (Some(payload), addr, 1),
        ServerResult::ClientConnected { client_id, addr, payload, .. } => {
            renet.add_connection(client_id);
            (Some(payload), addr, 1)
        }
        ServerResult::ClientDisconnected { client_id, addr, payload } => {
            renet.remove_connection(client_id);
            (payload, addr, DISCONNECT_REPEATS)
        }
    };
    for packet in packet.iter().cycle().take(times) {
        socket.send_to(packet, address).ok();
    }
}
