//! Hosting and joining, for a game that uses the plugin. The host's scene is the server's.

mod client;
mod host;
#[cfg(feature = "menu")]
mod lobby;

use client::Joined;
use footwork_input::{Action, Bindings};
use footwork_net::{Client, Connection, Host, HostOptions, Invite, PlayerId};
use footwork_player::level::{Claim, Level, Station};
use fyrox::{
    core::pool::Handle,
    plugin::PluginContext,
    scene::{graph::Graph, node::Node},
};
use host::Hosting;
use std::net::SocketAddr;

use super::{Footwork, State};
use crate::{Character, Controller, Simulation};

/// The characters that no player controls are numbered from here, in the order of the scene.
const FIRST_NPC: u16 = 1024;

/// A scene as it was loaded, which is what a server and its clients must agree on.
pub(super) struct InitialScene {
    level: Level,
    npcs: Vec<Handle<Node>>,
}

impl InitialScene {
    pub fn of(simulation: &Simulation, graph: &Graph) -> Self {
        let mut level = simulation.live.level.clone();
        // Players join round the first station.
        if let Some(start) = level.player.filter(|_| level.stations.is_empty()) {
            level.stations.push(Station::new(String::new(), start, Vec::new(), Claim::Checkpoint));
        }
        let is_npc = |node: &&Node| {
            node.try_get_script::<Character>()
                .is_some_and(|it| *it.controller != Controller::Player)
        };
        Self { level, npcs: graph.linear_iter().filter(is_npc).map(|it| it.handle()).collect() }
    }

    fn npcs(&self) -> impl Iterator<Item = (PlayerId, Handle<Node>)> {
        (FIRST_NPC..).map(PlayerId).zip(self.npcs.iter().copied())
    }
}

/// A scene's part in an online game.
pub(super) enum Online {
    Hosting(Box<Hosting>),
    Joined(Box<Joined>),
}

impl Online {
    /// Whether others are playing too, so that nothing may pause.
    pub fn is_playing(&self) -> bool {
        match self {
            Self::Hosting(_) => true,
            Self::Joined(it) => it.session.is_playing(),
        }
    }

    #[cfg(feature = "menu")]
    pub fn set_conditions(&mut self, conditions: footwork_net::Conditions) {
        match self {
            Self::Hosting(it) => it.host.conditions = conditions,
            Self::Joined(it) => it.session.connection.conditions = conditions,
        }
    }

    /// Disconnects, and leaves the scene to be played alone.
    pub fn end(self, simulation: &mut Simulation, graph: &mut Graph) {
        match self {
            Self::Hosting(it) => it.end(graph),
            Self::Joined(it) => it.end(simulation, graph),
        }
    }
}

/// Actions are sent as a bit each, in the order of the game's bindings.
fn action_bits(bindings: &Bindings) -> impl Iterator<Item = (Action, u64)> {
    bindings.all_actions().zip((0..u64::BITS).map(|bit| 1 << bit))
}

/// Playing online.
impl Footwork {
    /// Opens the scene that is being played to other players. Each gets a copy of the player's node, with
    /// its scripts. Hosting ends with [`leave`](Self::leave), or with the scene.
    pub fn host(&mut self, options: &HostOptions) -> Result<(), String> {
        self.state.host(options)
    }

    /// Starts to join a server that plays the same scene. The player plays alone until it answers.
    pub fn join(&mut self, server: SocketAddr, invite: Option<Invite>) -> Result<(), String> {
        self.state.join(server, invite)
    }

    /// Stops hosting, or leaves the server, in the next update.
    pub fn leave(&mut self) {
        self.state.is_leaving = true;
    }

    /// The server, while this game hosts.
    pub fn hosting(&self) -> Option<&Host> {
        self.state.scenes.online().find_map(|it| match it {
            Online::Hosting(it) => Some(&it.host),
            Online::Joined(_) => None,
        })
    }

    /// The connection, while this game joins a server or plays on one.
    pub fn connection(&self) -> Option<&Connection> {
        self.state.scenes.online().find_map(|it| match it {
            Online::Hosting(_) => None,
            Online::Joined(it) => Some(&it.session.connection),
        })
    }

    /// A sentence for the player, if they have joined a server or lost it since the last update.
    pub fn network_news(&self) -> Option<&str> {
        self.state.network_news.as_deref()
    }
}

impl State {
    /// Ends what is over, and notes the news.
    pub(super) fn follow_network(&mut self, context: &mut PluginContext) {
        let is_leaving = std::mem::take(&mut self.is_leaving);
        self.network_news = None;
        for running in self.scenes.enabled(context.scenes) {
            let mut has_ended = false;
            if let Some(Online::Joined(joined)) = &mut running.online {
                let client = &joined.session.connection.client;
                has_ended = client.ending().is_some();
                self.network_news = match (client.ending(), client.id()) {
                    (Some(ending), _) => Some(format!("{ending} You are playing alone.")),
                    (None, Some(id)) if !std::mem::replace(&mut joined.is_greeted, true) => {
                        Some(format!("You have joined as {id}."))
                    }
                    _ => None,
                };
            }
            if let Some(online) = running.online.take_if(|_| is_leaving || has_ended) {
                online.end(&mut running.simulation, &mut context.scenes[running.handle].graph);
            }
        }
    }

    pub(super) fn host(&mut self, options: &HostOptions) -> Result<(), String> {
        let running = self.scenes.able_to_go_online()?;
        let hosting = Hosting::open(options, &running.initial, &mut running.simulation)?;
        running.online = Some(Online::Hosting(Box::new(hosting)));
        Ok(())
    }

    pub(super) fn join(
        &mut self,
        server: SocketAddr,
        invite: Option<Invite>,
    ) -> Result<(), String> {
        let running = self.scenes.able_to_go_online()?;
        let connection = Connection::open(Client::new(&running.initial.level), server, invite)?;
        running.online = Some(Online::Joined(Box::new(Joined::new(connection))));
        Ok(())
    }
}
