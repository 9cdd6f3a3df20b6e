//! Play on a server: the connection, and a node for each other player.

use std::collections::BTreeMap;

use footwork_controller::{
    character::Character,
    clock::Clock,
    collision::World,
    movement::{Context, Events, Loadout},
};
use footwork_net::{Connection, PlayerId};
use fyrox::{resource::model::ModelResource, scene::graph::Graph};

use crate::{RemoteCharacter, Simulation};

/// Connects a [`Simulation`]'s player to a server.
///
/// On each frame, call [`begin_frame`](Self::begin_frame), run as many ticks as it gives with the
/// player stepped by [`predict`](Self::predict), and call [`end_frame`](Self::end_frame). The server
/// moves the dynamic bodies, so those ticks leave out the simulation's physics stages.
pub struct OnlineSession {
    /// The socket and the client.
    pub connection: Connection,
    own_loadout: Option<Loadout>,
    /// `None` if the caller draws the other players.
    prefab: Option<ModelResource>,
    others: BTreeMap<PlayerId, RemoteCharacter>,
}

impl OnlineSession {
    /// Other players are drawn as instances of `prefab`.
    pub fn new(connection: Connection, prefab: ModelResource) -> Self {
        Self { prefab: Some(prefab), ..Self::without_others(connection) }
    }

    pub(crate) fn without_others(connection: Connection) -> Self {
        Self { connection, own_loadout: None, prefab: None, others: BTreeMap::new() }
    }

    /// Whether the server has let the player in. Until it does, they play alone.
    pub fn is_playing(&self) -> bool {
        self.own_loadout.is_some()
    }

    /// What the player's own scripts ask for, while the server's rules replace it.
    pub fn own_loadout(&self) -> Option<&Loadout> {
        self.own_loadout.as_ref()
    }

    /// Receives from the server, and returns how many ticks are due; `None` until the player is in.
    pub fn begin_frame(&mut self, simulation: &mut Simulation, dt: f64) -> Option<u32> {
        let player = simulation.player_mut()?;
        let due = self.connection.begin_frame(dt);
        let client = &self.connection.client;
        let (character, rules) = client.character().zip(client.rules())?;
        let own = std::mem::replace(&mut player.loadout, rules.loadout.clone());
        player.character.clone_from(character);
        if self.own_loadout.replace(own).is_none() {
            player.replace(character.clone());
            player.player.as_mut()?.controller.cut_to(character.body().facing);
            simulation.clock = Clock::default();
            simulation.checkpoints = simulation.live.level.checkpoints();
        }
        simulation.world_tick = client.tick();
        Some(due)
    }

    /// Predicts one tick of the player with `step`, and copies the result to `shown`.
    pub fn predict(
        &mut self,
        shown: &mut Character,
        step: impl FnOnce(&mut Character, &Context) -> Events,
    ) -> Events {
        let client = &mut self.connection.client;
        let events = client.play(step);
        client.character().into_iter().for_each(|character| shown.clone_from(character));
        events
    }

    /// Sends the frame's commands, and places the other players and the dynamic bodies. Returns the
    /// blend to pass to [`Simulation::show`]; `None` until the player is in.
    pub fn end_frame(
        &mut self,
        simulation: &mut Simulation,
        graph: &mut Graph,
        dt: f64,
    ) -> Option<f64> {
        self.connection.end_frame();
        if !self.is_playing() {
            return None;
        }
        self.connection.client.draw(dt);
        for (solid, pose) in self.connection.client.props() {
            simulation.live.place_dynamic_body(graph, solid, pose);
        }
        self.show_others(graph, &simulation.live.level.world);
        Some(self.connection.client.blend())
    }

    /// Disconnects, and removes the other players from the scene.
    pub fn leave(self, graph: &mut Graph) {
        self.others.into_values().for_each(|other| other.remove(graph));
    }

    fn show_others(&mut self, graph: &mut Graph, world: &World) {
        let client = &self.connection.client;
        let Some((rules, prefab)) = client.rules().zip(self.prefab.as_ref()) else { return };
        let context = rules.loadout.context(world);
        let mut gone = std::mem::take(&mut self.others);
        for remote in client.remotes() {
            let new = || RemoteCharacter::new(prefab, graph, &remote.id.to_string(), world);
            let mut other = gone.remove(&remote.id).unwrap_or_else(new);
            other.add_events(&remote.events);
            other.show(graph, &remote.character, 1.0, remote.gaze, &context);
            self.others.insert(remote.id, other);
        }
        gone.into_values().for_each(|other| other.remove(graph));
    }
}
