//! Online play: a server for a scene, and a player's session on one.
//!
//! The protocol, prediction and sockets come from `footwork-net`, which is re-exported here.

mod served;
mod session;

pub use footwork_net::*;
pub use served::Served;
pub use session::OnlineSession;
