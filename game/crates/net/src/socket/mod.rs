//! UDP, through renet and its netcode protocol.
//!
//! Every message goes on one unreliable channel, one to a packet. So network emulation can sit
//! above renet, using the same link as the socket-free tests.

mod connection;
mod host;
mod port;
mod transport;

use std::{
    net::{IpAddr, Ipv4Addr, SocketAddr, ToSocketAddrs},
    time::Duration,
};

pub use connection::Connection;
pub use host::{Access, Host, HostOptions};
use renet::{ChannelConfig, ConnectionConfig, SendType};

/// The port of an address that gives none.
pub const DEFAULT_PORT: u16 = 7717;

/// The most players that one server takes.
pub const MOST_CLIENTS: usize = 256;

/// It never changes. Versions are told apart by a hello, which can be answered with a reason.
const NETCODE_PROTOCOL: u64 = u64::from_be_bytes(*b"Footwork");

/// A token must name an address that its server knows itself by. Behind a router that is not the one
/// that players dial, so every token also names this, and every server goes by it.
const ANY_SERVER: SocketAddr = SocketAddr::new(IpAddr::V4(Ipv4Addr::UNSPECIFIED), 0);

const CHANNEL: u8 = 0;

/// A disconnect packet is not acknowledged, so it is sent this many times.
const DISCONNECT_REPEATS: usize = 3;

fn channels() -> ConnectionConfig {
    let channel = |bytes| {
        vec![ChannelConfig {
            channel_id: CHANNEL,
            max_memory_usage_bytes: bytes,
            send_type: SendType::Unreliable,
        }]
    };
    // Each holds the three seconds that a slow frame can leave unread.
    ConnectionConfig {
        available_bytes_per_tick: 64 << 10,
        server_channels_config: channel(96 << 10),
        client_channels_config: channel(48 << 10),
    }
}

/// A local stall must not time the other end out before its packets have been read.
fn netcode_time(dt: f64) -> Duration {
    Duration::from_secs_f64(dt.clamp(0.0, 1.0))
}

/// An address as people write one: a name or a number, with or without a port.
pub fn resolve(text: &str) -> Result<SocketAddr, String> {
    let text = text.trim();
    let found = match text.trim_matches(['[', ']']).parse::<IpAddr>() {
        Ok(ip) => Ok(vec![(ip, DEFAULT_PORT).into()].into_iter()),
        Err(_) if text.contains(':') => text.to_socket_addrs(),
        Err(_) => (text, DEFAULT_PORT).to_socket_addrs(),
    };
    // A server listens on IPv4 unless it is told otherwise.
    found.ok().and_then(|found| found.min_by_key(SocketAddr::is_ipv6)).ok_or_else(|| {
        format!(
            "`{text}` is not an address that can be found. One is like 127.0.0.1:{DEFAULT_PORT}."
        )
    })
}
