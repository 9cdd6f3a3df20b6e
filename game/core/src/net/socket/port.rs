//! A UDP socket, and what is let through it.
//!
//! `renet_netcode`'s ready-made transport hands every datagram to `renetcode`, which panics on some
//! before it has checked who sent them. It has no place for a filter, so this stands in for it.

use std::{
    io::{self, ErrorKind},
    net::{SocketAddr, UdpSocket},
};

use renetcode::NETCODE_MAX_PACKET_BYTES;

/// The most datagrams that are read at a time, so that a flood cannot hold a tick up for ever.
const MOST_READ: usize = 8192;

/// The length of netcode's seal, and the most bytes that an honest packet's number takes.
const SEAL: usize = 16;
const LONGEST_SEQUENCE: usize = 7;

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
        for _ in 0..MOST_READ {
            match self.socket.recv_from(&mut buffer) {
                Ok((length, sender)) if is_whole(&buffer[..length]) => {
                    take(&self.socket, sender, &mut buffer[..length])
                }
                Ok(_) => {}
                Err(error) if error.kind() == ErrorKind::WouldBlock => return,
                Err(error) => self.note(&error),
            }
        }
    }

    /// Sends to where it is connected to. A datagram that cannot be sent is one that was lost.
    pub fn send(&mut self, packet: &[u8]) {
        self.socket.send(packet).err().inspect(|error| self.note(error));
    }

    fn note(&mut self, error: &io::Error) {
        self.was_refused |=
            matches!(error.kind(), ErrorKind::ConnectionRefused | ErrorKind::ConnectionReset);
    }
}

/// Whether it has room for its first byte, the number whose length that gives, and its seal.
fn is_whole(packet: &[u8]) -> bool {
    let sequence = packet.first().map(|first| usize::from(first >> 4));
    sequence.is_some_and(|length| length <= LONGEST_SEQUENCE && packet.len() > length + SEAL)
}

/// Whether a renet packet is of the one kind that is used. Nothing is sent again, so acknowledgements
/// would only double the packets; and nothing is sliced, so no end should set memory aside for slices.
pub(super) fn is_wanted(payload: &[u8]) -> bool {
    payload.first() == Some(&SMALL_UNRELIABLE)
}
