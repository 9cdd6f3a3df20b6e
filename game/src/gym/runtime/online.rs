//! Joining and leaving a server.

use footwork_controller::movement::Loadout;
use footwork_net::Connection;
use footwork_tools::workbench::Tempo;
use fyrox::{resource::model::ModelResource, scene::graph::Graph};

use super::Runtime;
use crate::net::OnlineSession;

impl Runtime {
    /// Plays on a server from when it lets the player in. Other players are made from `prefab`.
    pub fn join(&mut self, graph: &mut Graph, connection: Connection, prefab: ModelResource) {
        self.leave(graph);
        self.online = Some(OnlineSession::new(connection, prefab));
    }

    /// Goes on alone, from where the player is.
    pub fn leave(&mut self, graph: &mut Graph) {
        self.online.take().into_iter().for_each(|online| online.leave(graph));
    }

    /// The connection, between [`Runtime::join`] and [`Runtime::leave`].
    pub fn connection(&self) -> Option<&Connection> {
        Some(&self.online.as_ref()?.connection)
    }

    /// The same, to change its conditions.
    pub(crate) fn connection_mut(&mut self) -> Option<&mut Connection> {
        Some(&mut self.online.as_mut()?.connection)
    }

    /// What the player's own scripts ask for, whatever a server's rules are.
    pub(crate) fn own_loadout(&self) -> Option<&Loadout> {
        let replaced = self.online.as_ref().and_then(OnlineSession::own_loadout);
        replaced.or(self.simulation.player().map(|player| &player.loadout))
    }

    pub(super) fn is_online(&self) -> bool {
        self.online.as_ref().is_some_and(OnlineSession::is_playing)
    }

    /// Returns how many ticks are due; `None` if the player is not on a server.
    pub(super) fn begin_online_frame(&mut self, dt: f64) -> Option<u32> {
        let was_online = self.is_online();
        let due = self.online.as_mut()?.begin_frame(&mut self.simulation, dt)?;
        if !was_online {
            self.input.stop_scenario();
            self.tempo = Tempo::default();
            self.race.cancel();
        }
        Some(due)
    }

    /// Returns the frame's blend; `None` if the player is not on a server.
    pub(super) fn end_online_frame(&mut self, graph: &mut Graph, dt: f64) -> Option<f64> {
        self.online.as_mut()?.end_frame(&mut self.simulation, graph, dt)
    }
}
