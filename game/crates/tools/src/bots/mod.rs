//! Bots and a simulated network, for testing and measuring a server.

mod bot;
mod meeting;
#[doc(hidden)]
pub mod overlap;
#[doc(hidden)]
pub mod simulated_network;
mod swarm;

#[doc(hidden)]
pub use bot::{Bot, Meetings};
#[doc(hidden)]
pub use meeting::{Contact, Meeting};
pub use swarm::{BotReport, BotSwarm};
