//! The menu's pages for hosting and joining.

use footwork_menu::{MenuCommand, NetworkStatus};
use footwork_net::{HostOptions, resolve};
use fyrox::plugin::PluginContext;

use super::Online;
use crate::{
    net::host_from_menu,
    plugin::{Options, State},
};

impl State {
    pub(in crate::plugin) fn obey_lobby(&mut self, command: MenuCommand) {
        let outcome = match command {
            MenuCommand::Host(reach) => {
                host_from_menu(reach, HostOptions::default(), |options| self.host(options))
            }
            MenuCommand::Join { address, invite } => {
                resolve(&address).and_then(|it| self.join(it, invite))
            }
            MenuCommand::Leave => return self.is_leaving = true,
            _ => return,
        };
        if let (Err(cause), Options::Menu(it)) = (outcome, &mut self.options) {
            it.menu.say(&format!("You are playing alone: {cause}"));
        }
    }

    pub(in crate::plugin) fn show_network_status(&mut self, context: &mut PluginContext) {
        let Options::Menu(it) = &mut self.options else { return };
        let online = self.scenes.played(context.scenes).and_then(|it| it.online.as_mut());
        it.menu.set_standing(match online.as_deref() {
            None => NetworkStatus::Solo,
            Some(Online::Hosting(hosting)) => NetworkStatus::Host {
                port: hosting.host.address().port(),
                invite: hosting.host.invite(),
            },
            Some(Online::Joined(joined)) if joined.session.is_playing() => {
                NetworkStatus::Guest(joined.session.connection.server())
            }
            Some(Online::Joined(_)) => NetworkStatus::Joining,
        });
        // A game may have set the conditions itself.
        if let Some(online) = online.filter(|_| it.menu.is_open()) {
            online.set_conditions(it.menu.conditions());
        }
        self.network_news.iter().for_each(|news| it.menu.say(news));
    }
}
