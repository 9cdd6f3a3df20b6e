//! Bots and a simulated network, for testing and measuring a server.

mod bot;
#[doc(hidden)]
pub mod simulated_network;
mod swarm;

pub(crate) use bot::{Bot, BotRoutes};
pub use swarm::{BotReport, BotSwarm};
