//! Multiplayer. The [`Server`] decides, and a [`Client`] predicts with the same step.
//!
//! A command is numbered by the tick of the world that it runs in. So a client that runs the same
//! commands gets the same bits, on moving platforms too, however late the server comes to run them.
//!
//! Neither side has a socket or reads a clock. [`Host`] and [`Connection`] add the socket.

mod arena;
mod bots;
mod client;
mod invite;
pub(crate) mod lab;
mod link;
mod protocol;
mod server;
mod socket;
mod troop;

#[cfg(test)]
mod tests;

pub use client::{Client, Ending, Remote, Stats};
pub use invite::Invite;
pub use link::Conditions;
pub use protocol::{PlayerId, Rules};
pub use server::Server;
pub use socket::{Access, Connection, DEFAULT_PORT, Host, HostOptions, MOST_CLIENTS, resolve};
pub use troop::{Troop, TroopReport};

pub(crate) use bots::{Bot, Routes};

/// Ticks a second. Every server has the same.
const RATE: f64 = 60.0;

/// A snapshot is sent after every this many ticks.
const SNAPSHOT_EVERY: u64 = 3;

/// Each packet of a client's holds this many of its latest commands.
const REPEATS: usize = 8;

/// The server waits this many ticks for a command before it invents one.
const PATIENCE: u64 = 15;
