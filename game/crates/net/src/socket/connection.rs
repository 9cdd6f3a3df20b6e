//! A client on a socket.

use std::{
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr},
    time::Duration,
};

use renetcode::{
    ClientAuthentication, ConnectToken, DisconnectReason, NetcodeClient, generate_random_bytes,
};

use super::{
    ANY_SERVER, NETCODE_PROTOCOL,
    port::Port,
    transport::{SharedTransport, Transport},
};
use crate::{Client, Conditions, Ending, Invite, link::Link};

/// Netcode's own limits, in seconds. The client gives up well before the first, and no server runs
/// for the second.
const TIMEOUT: i32 = 10;
const TOKEN_LIFETIME: u64 = 1 << 32;

/// A [`Client`] that reaches a server. Dropping it tells the server that the player has left.
///
/// While no frames run, as when the window is hidden, a thread keeps the connection alive.
pub struct Connection {
    /// The game.
    pub client: Client,
    /// The network emulation for this player.
    pub conditions: Conditions,
    server: SocketAddr,
    has_invite: bool,
    transport: SharedTransport,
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
            TOKEN_LIFETIME,
            id,
            TIMEOUT,
            addresses,
            None,
            &key,
        )
        .map_err(|error| refuse(&error))?;
        let netcode =
            NetcodeClient::new(Duration::ZERO, ClientAuthentication::Secure { connect_token });
        let transport = Transport::new(netcode.map_err(|error| refuse(&error))?, port);
        let transport = SharedTransport::start(transport, client.keep_alive_message());
        Ok(Self {
            client,
            conditions: Conditions::default(),
            server,
            has_invite: invite.is_some(),
            transport: transport.map_err(|error| refuse(&error))?,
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
        let mut transport = self.transport.lock();
        let unserved = transport.begin_frame(dt);
        for bytes in transport.inbox.drain(..) {
            self.down.send(bytes, self.now, &self.conditions);
        }
        let due = self.client.advance(dt, self.down.take_due(self.now));
        self.client.ending = match (self.client.ending.take(), transport.disconnect_reason()) {
            (Some(Ending::Unanswered { .. }), _) if transport.was_refused() => Some(Ending::Absent),
            (Some(Ending::Unanswered { .. }), _) => {
                Some(Ending::Unanswered { had_invite: self.has_invite })
            }
            (None, Some(DisconnectReason::ConnectionDenied)) => Some(Ending::Full),
            (None, Some(_)) if unserved > f64::from(TIMEOUT - 1) => Some(Ending::TimedOut),
            (None, Some(DisconnectReason::DisconnectedByServer)) => Some(Ending::Closed),
            (None, Some(_)) => Some(Ending::Lost),
            (ending, _) => ending,
        };
        if self.client.ending.is_some() {
            transport.disconnect();
            return 0;
        }
        due
    }

    /// Ends the frame: sends the commands of its ticks.
    pub fn end_frame(&mut self) {
        let mut transport = self.transport.lock();
        for bytes in self.client.outbox.drain(..).filter(|_| transport.is_connected()) {
            self.up.send(bytes, self.now, &self.conditions);
        }
        transport.send(self.up.take_due(self.now));
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.transport.lock().disconnect();
    }
}
