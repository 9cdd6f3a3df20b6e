//! A client on a socket.

use std::{
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr},
    time::Duration,
};

use renet::RenetClient;
use renetcode::{
    ClientAuthentication, ConnectToken, DisconnectReason, NetcodeClient, generate_random_bytes,
};

use super::{
    ANY_SERVER, CHANNEL, FAREWELLS, NETCODE_PROTOCOL, channels, netcode_time,
    port::{Port, is_wanted},
};
use crate::net::{Client, Conditions, Ending, Invite, link::Link};

/// Netcode's own limits, in seconds. The client gives up well before the first, and no server runs
/// for the second.
const TIMEOUT: i32 = 10;
const TOKEN_LIFE: u64 = 1 << 32;

/// A [`Client`] that reaches a server. Dropping it tells the server that the player has left.
pub struct Connection {
    /// The game.
    pub client: Client,
    /// Made worse for this player.
    pub conditions: Conditions,
    server: SocketAddr,
    has_invite: bool,
    renet: RenetClient,
    netcode: NetcodeClient,
    port: Port,
    now: f64,
    up: Link<Vec<u8>>,
    down: Link<Vec<u8>>,
}

impl Connection {
    /// Starts to join the server at `server`.
    pub fn open(
        client: Client,
        server: SocketAddr,
        invite: Option<Invite>,
    ) -> Result<Self, String> {
        let refuse = |error: &dyn std::fmt::Display| format!("cannot reach {server}: {error}");
        // A game on this computer listens to nothing beyond it.
        let own: IpAddr = match server.ip() {
            ip if ip.is_unspecified() || server.port() == 0 => {
                return Err(refuse(&"that is no one computer's address and port"));
            }
            IpAddr::V4(ip) => {
                if ip.is_loopback() { Ipv4Addr::LOCALHOST } else { Ipv4Addr::UNSPECIFIED }.into()
            }
            IpAddr::V6(ip) => {
                if ip.is_loopback() { Ipv6Addr::LOCALHOST } else { Ipv6Addr::UNSPECIFIED }.into()
            }
        };
        let port = Port::bind((own, 0).into()).map_err(|error| refuse(&error))?;
        port.socket.connect(server).map_err(|error| refuse(&error))?;
        let (id, key) =
            (u64::from_le_bytes(generate_random_bytes()), invite.map_or([0; 32], |it| it.key()));
        let addresses = vec![server, ANY_SERVER];
        let connect_token = ConnectToken::generate(
            Duration::ZERO,
            NETCODE_PROTOCOL,
            TOKEN_LIFE,
            id,
            TIMEOUT,
            addresses,
            None,
            &key,
        )
        .map_err(|error| refuse(&error))?;
        let netcode =
            NetcodeClient::new(Duration::ZERO, ClientAuthentication::Secure { connect_token });
        // Netcode has the connection; renet only frames messages.
        let mut renet = RenetClient::new(channels());
        renet.set_connected();
        Ok(Self {
            client,
            conditions: Conditions::default(),
            server,
            has_invite: invite.is_some(),
            renet,
            netcode: netcode.map_err(|error| refuse(&error))?,
            port,
            now: 0.0,
            up: Link::new(id),
            down: Link::new(!id),
        })
    }

    /// The server's address.
    pub fn server(&self) -> SocketAddr {
        self.server
    }

    /// Starts a frame of `dt` seconds: reads what has come, and gives how many ticks are due.
    pub fn begin_frame(&mut self, dt: f64) -> u32 {
        if self.client.ending.is_some() {
            return 0;
        }
        self.now += dt;
        self.listen(netcode_time(dt));
        let due = self.client.advance(dt, self.down.take_due(self.now));
        self.client.ending = match (self.client.ending.take(), self.netcode.disconnect_reason()) {
            (Some(Ending::Unanswered { .. }), _) if self.port.was_refused => Some(Ending::Absent),
            (Some(Ending::Unanswered { .. }), _) => {
                Some(Ending::Unanswered { had_invite: self.has_invite })
            }
            (None, Some(DisconnectReason::ConnectionDenied)) => Some(Ending::Full),
            (None, Some(_)) if dt > f64::from(TIMEOUT - 1) => Some(Ending::TimedOut),
            (None, Some(DisconnectReason::DisconnectedByServer)) => Some(Ending::Closed),
            (None, Some(_)) => Some(Ending::Lost),
            (ending, _) => ending,
        };
        if self.client.ending.is_some() {
            self.hang_up();
            return 0;
        }
        due
    }

    /// Ends the frame: sends the commands of its ticks.
    pub fn end_frame(&mut self) {
        for bytes in self.client.outbox.drain(..).filter(|_| self.netcode.is_connected()) {
            self.up.send(bytes, self.now, &self.conditions);
        }
        self.up.take_due(self.now).for_each(|bytes| self.renet.send_message(CHANNEL, bytes));
        for payload in self.renet.get_packets_to_send().iter().filter(|it| is_wanted(it)) {
            if let Ok((_, packet)) = self.netcode.generate_payload_packet(payload) {
                self.port.send(packet);
            }
        }
    }

    fn listen(&mut self, dt: Duration) {
        self.renet.update(dt);
        self.port.read(|_, _, packet| {
            if let Some(payload) = self.netcode.process_packet(packet).filter(|it| is_wanted(it)) {
                self.renet.process_packet(payload);
            }
        });
        if let Some((packet, _)) = self.netcode.update(dt) {
            self.port.send(packet);
        }
        while let Some(bytes) = self.renet.receive_message(CHANNEL) {
            self.down.send(bytes.to_vec(), self.now, &self.conditions);
        }
    }

    fn hang_up(&mut self) {
        if self.netcode.is_connected()
            && let Ok((_, packet)) = self.netcode.disconnect()
        {
            (0..FAREWELLS).for_each(|_| self.port.send(packet));
        }
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.hang_up();
    }
}
