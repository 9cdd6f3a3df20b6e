//! A UDP socket, and the filter on its datagrams.
//!
//! `renet_netcode`'s ready-made transport hands every datagram to `renetcode`, which panics on some
//! before it has checked who sent them. It has no place for a filter, so this stands in for it.

use std::{
    io::{self, ErrorKind},
    net::{SocketAddr, UdpSocket},
};

use renetcode::NETCODE_MAX_PACKET_BYTES;

/// The most datagrams that are read at a time, so that a flood cannot hold a tick up for ever.
const MAX_READS: usize = 8192;

/// The length of netcode's authentication tag, and of the longest valid sequence number.
const MAC_BYTES: usize = 16;
const MAX_SEQUENCE_BYTES: usize = 7;

/// The first byte of a renet packet of whole, unreliable messages.
const SMALL_UNRELIABLE: u8 = 1;

pub(super) struct Port {
    pub socket: UdpSocket,
    /// Whether the system has said that nothing listens where this is connected to.
    pub was_refused: bool,
}

impl Port {
    pub fn bind(address: SocketAddr) -> io::Result<Self> {
        let socket = UdpSocket::bind(address)?;
        socket.set_nonblocking(true)?;
        // The system is asked to hold 4 MB between two reads. It may give less.
        #[cfg(not(target_family = "wasm"))]
        socket2::SockRef::from(&socket).set_recv_buffer_size(4 << 20).ok();
        Ok(Self { socket, was_refused: false })
    }

    /// Gives `take` each datagram that has come and that netcode can safely read.
    pub fn read(&mut self, mut take: impl FnMut(&UdpSocket, SocketAddr, &mut [u8])) {
        let mut buffer = [0; NETCODE_MAX_PACKET_BYTES];
        for _ in 0..MAX_READS {
            match self.socket.recv_from(&mut buffer) {
                Ok((length, sender)) if has_valid_length(&buffer[..length]) => {
                    take(&self.socket, sender, &mut buffer[..length])
                }
                Ok(_) => {}
                Err(error) if error.kind() == ErrorKind::WouldBlock => return,
                Err(error) => self.record_error(&error),
            }
        }
    }

    /// Sends to where it is connected to. A datagram that cannot be sent is one that was lost.
    pub fn send(&mut self, packet: &[u8]) {
        self.socket.send(packet).err().inspect(|error| self.record_error(error));
    }

    fn record_error(&mut self, error: &io::Error) {
        self.was_refused |=
            matches!(error.kind(), ErrorKind::ConnectionRefused | ErrorKind::ConnectionReset);
    }
}

/// Whether it is long enough for its prefix byte, its sequence number and its authentication tag.
fn has_valid_length(packet: &[u8]) -> bool {
    let sequence = packet.first().map(|first| usize::from(first >> 4));
    sequence.is_some_and(|length| length <= MAX_SEQUENCE_BYTES && packet.len() > length + MAC_BYTES)
}

/// Whether a renet packet is of the one kind that is used. Nothing is sent again, so acknowledgements
/// would only double the packets; and nothing is sliced, so no end should set memory aside for slices.
pub(super) fn is_supported(payload: &[u8]) -> bool {
    payload.first() == Some(&SMALL_UNRELIABLE)
}
