//! The client's socket, and the thread that serves it while the game runs no frames.
//!
//! A window that is hidden, minimised or being dragged may not be drawn for any length of time, and
//! nothing in the game runs until it is.

use std::{
    collections::VecDeque,
    io,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    thread,
    time::{Duration, Instant},
};

use renet::RenetClient;
use renetcode::{DisconnectReason, NetcodeClient};

use super::{
    CHANNEL, DISCONNECT_REPEATS, channels, netcode_time,
    port::{Port, is_supported},
};

/// The thread serves the socket when nothing else has for this long.
const KEEP_ALIVE_INTERVAL: Duration = Duration::from_millis(500);

/// The thread keeps only this many of the newest messages, which is a few seconds' worth.
const INBOX_LIMIT: usize = 128;

pub(super) struct Transport {
    /// Messages from the server, oldest first.
    pub inbox: VecDeque<Vec<u8>>,
    renet: RenetClient,
    netcode: NetcodeClient,
    port: Port,
    last_served: Instant,
    /// How many seconds of the time since the last frame the thread has covered.
    served_between_frames: f64,
}

impl Transport {
    pub fn new(netcode: NetcodeClient, port: Port) -> Self {
        // Netcode has the connection; renet only frames messages.
        let mut renet = RenetClient::new(channels());
        renet.set_connected();
        let (inbox, last_served) = (VecDeque::new(), Instant::now());
        Self { inbox, renet, netcode, port, last_served, served_between_frames: 0.0 }
    }

    pub fn is_connected(&self) -> bool {
        self.netcode.is_connected()
    }

    pub fn disconnect_reason(&self) -> Option<DisconnectReason> {
        self.netcode.disconnect_reason()
    }

    /// Whether the system has said that nothing listens at the server's address.
    pub fn was_refused(&self) -> bool {
        self.port.was_refused
    }

    /// Reads the socket for a frame of `dt` seconds. Returns how many of those seconds nothing served
    /// it, which is many only if the whole process stood still.
    pub fn begin_frame(&mut self, dt: f64) -> f64 {
        let unserved = dt - std::mem::take(&mut self.served_between_frames);
        self.receive(netcode_time(unserved));
        unserved
    }

    pub fn send(&mut self, messages: impl IntoIterator<Item = Vec<u8>>) {
        messages.into_iter().for_each(|bytes| self.renet.send_message(CHANNEL, bytes));
        for payload in self.renet.get_packets_to_send().iter().filter(|it| is_supported(it)) {
            if let Ok((_, packet)) = self.netcode.generate_payload_packet(payload) {
                self.port.send(packet);
            }
        }
    }

    pub fn disconnect(&mut self) {
        if self.netcode.is_connected()
            && let Ok((_, packet)) = self.netcode.disconnect()
        {
            (0..DISCONNECT_REPEATS).for_each(|_| self.port.send(packet));
        }
    }

    fn receive(&mut self, dt: Duration) {
        self.last_served = Instant::now();
        self.renet.update(dt);
        self.port.read(|_, _, packet| {
            if let Some(payload) = self.netcode.process_packet(packet).filter(|it| is_supported(it))
            {
                self.renet.process_packet(payload);
            }
        });
        if let Some((packet, _)) = self.netcode.update(dt) {
            self.port.send(packet);
        }
        while let Some(bytes) = self.renet.receive_message(CHANNEL) {
            self.inbox.push_back(bytes.to_vec());
        }
    }

    fn keep_alive(&mut self, message: &[u8]) {
        let idle = self.last_served.elapsed();
        if idle < KEEP_ALIVE_INTERVAL || self.disconnect_reason().is_some() {
            return;
        }
        let dt = netcode_time(idle.as_secs_f64());
        self.served_between_frames += dt.as_secs_f64();
        self.receive(dt);
        self.inbox.drain(..self.inbox.len().saturating_sub(INBOX_LIMIT));
        self.send([message.to_vec()]);
    }
}

/// A [`Transport`] that the game shares with its keep-alive thread. The thread ends with this.
pub(super) struct SharedTransport(Arc<Mutex<Transport>>);

impl SharedTransport {
    /// The thread sends `message` to the server whenever it serves the socket.
    pub fn start(transport: Transport, message: Vec<u8>) -> io::Result<Self> {
        let shared = Arc::new(Mutex::new(transport));
        let weak = Arc::downgrade(&shared);
        thread::Builder::new().name("keep-alive".to_owned()).spawn(move || {
            loop {
                thread::sleep(KEEP_ALIVE_INTERVAL / 2);
                let Some(shared) = weak.upgrade() else { return };
                Self(shared).lock().keep_alive(&message);
            }
        })?;
        Ok(Self(shared))
    }

    pub fn lock(&self) -> MutexGuard<'_, Transport> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
