//! Play on a server: the connection, and a node for each other player.

use std::collections::BTreeMap;

use footwork_core::{
    character::Character,
    collision::World,
    movement::{Context, Events, Loadout},
    net::{Connection, PlayerId},
};
use fyrox::{graph::SceneGraph, resource::model::ModelResource, scene::graph::Graph};

use super::{Runtime, extra::Extra};

pub(super) struct Online {
    pub connection: Connection,
    /// What the player's own scripts ask for, which the server's rules stand in for.
    pub own_loadout: Option<Loadout>,
    /// What another player is made from.
    prefab: ModelResource,
    others: BTreeMap<PlayerId, Extra>,
}

impl Online {
    /// Whether the server has let the player in. Until it does, they play on alone.
    pub fn is_playing(&self) -> bool {
        self.own_loadout.is_some()
    }

    /// Predicts a tick, and leaves the result in `shown`.
    pub fn play(
        &mut self,
        shown: &mut Character,
        drive: impl FnOnce(&mut Character, &Context) -> Events,
    ) -> Events {
        let client = &mut self.connection.client;
        let events = client.play(drive);
        client.character().into_iter().for_each(|character| shown.clone_from(character));
        events
    }

    fn show_others(&mut self, graph: &mut Graph, world: &World) {
        let client = &self.connection.client;
        let Some(context) = client.rules().map(|rules| rules.loadout.context(world)) else {
            return;
        };
        self.others.retain(|&id, Extra(actor)| {
            let is_here = client.remotes().any(|remote| remote.id == id);
            if !is_here {
                graph.remove_node(actor.node);
            }
            is_here
        });
        for remote in client.remotes() {
            let new = || Extra::new(&self.prefab, graph, &remote.id.to_string(), &context);
            let extra = self.others.entry(remote.id).or_insert_with(new);
            extra.0.events.extend(&remote.events);
            extra.show(graph, &remote.character, 1.0, remote.gaze, &context);
        }
    }
}

impl Runtime {
    /// Plays on a server from when it lets the player in. Other players are made from `prefab`.
    pub fn join(&mut self, graph: &mut Graph, connection: Connection, prefab: ModelResource) {
        self.leave(graph);
        self.online =
            Some(Online { connection, own_loadout: None, prefab, others: BTreeMap::new() });
    }

    /// Goes on alone, from where the player is.
    pub fn leave(&mut self, graph: &mut Graph) {
        let others = self.online.take().into_iter().flat_map(|online| online.others.into_values());
        others.for_each(|Extra(actor)| graph.remove_node(actor.node));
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
        let replaced = self.online.as_ref().and_then(|online| online.own_loadout.as_ref());
        replaced.or(self.player_actor().map(|actor| &actor.loadout))
    }

    /// Hears the server, and gives how many ticks are due; `None` if the player is not on one.
    pub(super) fn begin_online_frame(&mut self, dt: f64) -> Option<u32> {
        let (online, player) = self.online.as_mut().zip(self.player.as_mut())?;
        let actor = self.actors.iter_mut().find(|actor| actor.node == player.node)?;
        let due = online.connection.begin_frame(dt);
        let client = &online.connection.client;
        let (character, rules) = client.character().zip(client.rules())?;
        let own = std::mem::replace(&mut actor.loadout, rules.loadout.clone());
        if online.own_loadout.replace(own).is_none() {
            (self.input.scenario, self.clock, self.tempo) = Default::default();
            self.checkpoints = self.live.level.checkpoints();
            actor.replace(character.clone());
            player.pilot.cut_to(character.body().facing);
            self.stopwatch.cancel();
        }
        actor.character.clone_from(character);
        self.world_tick = client.tick();
        Some(due)
    }

    /// Sends the frame's commands, and places what the server moves. Gives the frame's blend.
    pub(super) fn end_online_frame(&mut self, graph: &mut Graph, dt: f64) -> Option<f64> {
        let online = self.online.as_mut()?;
        online.connection.end_frame();
        if !online.is_playing() {
            return None;
        }
        online.connection.client.draw(dt);
        for (solid, pose) in online.connection.client.props() {
            self.live.put(graph, solid, pose);
        }
        online.show_others(graph, &self.live.level.world);
        Some(online.connection.client.blend())
    }
}
