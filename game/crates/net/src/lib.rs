//! Multiplayer: an authoritative [`Server`], and a [`Client`] that predicts with the same step.
//!
//! Each command is numbered with the world tick that it runs in. A client that runs the same commands
//! therefore gets the same bits, on moving platforms too, however late the server runs them.
//!
//! Neither side has a socket or reads a clock. [`Host`] and [`Connection`] add the socket.
//!
//! ```
//! use footwork_controller::{collision::World, movement::{Loadout, Tuning}};
//! use footwork_net::{Client, Connection, Host, HostOptions, Rules};
//! use footwork_player::level::Level;
//!
//! let mut level = Level::new(World::default(), Vec::new());
//! let rules = Rules::new("default", Loadout::new(Tuning::default(), None, None));
//! let mut options = HostOptions::default();
//! options.bind = ([127, 0, 0, 1], 0).into();
//!
//! let mut host = Host::open(&options, &level, "empty", rules)?;
//! let mut connection = Connection::open(Client::new(&level), host.address(), host.invite())?;
//! for _ in 0..120 {
//!     connection.begin_frame(1.0 / 60.0);
//!     connection.end_frame();
//!     host.run(&mut level.world);
//! }
//! assert!(connection.client.id().is_some());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod client;
mod contact;
mod invite;
#[doc(hidden)]
pub mod link;
#[doc(hidden)]
pub mod net_level;
#[doc(hidden)]
pub mod prop_model;
#[doc(hidden)]
pub mod protocol;
mod server;
mod socket;
mod spawns;

pub use client::{Client, Ending, Remote, Stats};
pub use footwork_player::settings::Conditions;
pub use invite::Invite;
pub use protocol::{PlayerId, Rules};
pub use server::Server;
pub use socket::{Access, Connection, DEFAULT_PORT, Host, HostOptions, MOST_CLIENTS, resolve};

/// Ticks a second. It is the same on every server.
#[doc(hidden)]
pub const RATE: f64 = 60.0;

/// A snapshot is sent after every this many ticks.
const SNAPSHOT_INTERVAL: u64 = 3;

/// Each client packet repeats this many of its latest commands.
#[doc(hidden)]
pub const REDUNDANT_COMMANDS: usize = 8;

/// The server waits this many ticks for a command before it substitutes its own.
#[doc(hidden)]
pub const COMMAND_TIMEOUT_TICKS: u64 = 15;

/// A command may be stepped against a snapshot that is up to this many ticks older than it.
const MAX_REWIND_TICKS: u64 = 45;
