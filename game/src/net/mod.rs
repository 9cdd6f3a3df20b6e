//! Online play: a server for a scene, and a player's session on one.
//!
//! The protocol, prediction and sockets come from `footwork-net`, which is re-exported here.

mod served;
mod session;

pub use footwork_net::*;
pub use served::Served;
pub use session::OnlineSession;

/// Hosts as the menu does: for this computer or the network, on the usual port or else a spare one.
#[cfg(feature = "menu")]
pub(crate) fn host_from_menu<T>(
    reach: footwork_menu::Reach,
    mut options: HostOptions,
    mut host: impl FnMut(&HostOptions) -> Result<T, String>,
) -> Result<T, String> {
    if reach == footwork_menu::Reach::Network {
        options.bind.set_ip(std::net::Ipv4Addr::UNSPECIFIED.into());
    }
    host(&options).or_else(|_| {
        options.bind.set_port(0);
        host(&options)
    })
}
