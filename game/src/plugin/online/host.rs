//! A scene that is open to other players. The server moves their characters, and its scripts act on them.

use std::collections::BTreeMap;

use footwork_animation::Gaze;
use footwork_controller::{
    clock::Clock,
    look::Look,
    math::wrap_degrees,
    movement::{Body, Placement},
};
use footwork_input::Bindings;
use footwork_net::{Host, HostOptions, PlayerId, RATE, Rules, protocol::RemoteSnapshot};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};

use super::{InitialScene, action_bits};
use crate::{Simulation, plugin::Press};

/// What a client that has another scene is told this one is called.
const LEVEL_NAME: &str = "its scene";

struct HostedPlayer {
    node: Handle<Node>,
    /// As the server left it. If its character has another, a script has changed it.
    body: Body,
}

pub(in crate::plugin) struct Hosting {
    pub host: Host,
    players: BTreeMap<PlayerId, HostedPlayer>,
}

impl Hosting {
    pub fn open(
        options: &HostOptions,
        initial: &InitialScene,
        simulation: &mut Simulation,
    ) -> Result<Self, String> {
        let loadout = simulation.player().map(|it| it.loadout.clone()).unwrap_or_default();
        let host = Host::open(options, &initial.level, LEVEL_NAME, Rules::new("", loadout))?;
        (simulation.clock, simulation.world_tick) = (Clock::default(), host.server.tick());
        Ok(Self { host, players: BTreeMap::new() })
    }

    /// Runs the server's tick, after the scene's own characters have had theirs. Returns the other
    /// players' presses.
    pub fn tick(
        &mut self,
        initial: &InitialScene,
        simulation: &mut Simulation,
        graph: &mut Graph,
        bindings: &Bindings,
    ) -> Vec<Press> {
        self.read_scene(initial, simulation, graph);
        self.host.run(&mut simulation.live.level.world);

        let (mut gone, mut presses) = (std::mem::take(&mut self.players), Vec::new());
        for player in self.host.server.shown_players() {
            let body = *player.character.body();
            let at = Placement { feet: body.feet, yaw: body.facing };
            let known =
                gone.remove(&player.id).map(|it| it.node).filter(|&it| graph.is_valid_handle(it));
            let node =
                known.or_else(|| simulation.copy_player(graph, &player.id.to_string(), at, None));
            let Some(node) = node else { continue };
            let aim = player.character.command().aim();
            let look = Look {
                body_yaw: body.facing,
                head_yaw: wrap_degrees(aim.x - body.facing),
                pitch: aim.y,
            };
            if let Some(it) = simulation.character_mut(node) {
                it.follow_server(&player.character, Gaze::of(&look), player.events);
            }
            let pressed = action_bits(bindings).filter(|(_, bit)| player.actions & bit != 0);
            presses.extend(pressed.map(|(action, _)| Press { character: node, action }));
            self.players.insert(player.id, HostedPlayer { node, body });
        }
        if !gone.is_empty() {
            remove(gone, graph);
            simulation.follow_scene(graph);
        }
        presses
    }

    /// Tells the server of the scene's own characters, and of what scripts have done to the players'.
    fn read_scene(&mut self, initial: &InitialScene, simulation: &Simulation, graph: &Graph) {
        let server = &mut self.host.server;
        for (&id, player) in &self.players {
            let Some(it) = simulation.character(player.node) else { continue };
            server.set_script_state(id, it.script_state(graph));
            if it.character.body().feet != player.body.feet {
                server.note_teleport(id);
            }
            if let Some(body) = server.body_mut(id).filter(|_| *it.character.body() != player.body)
            {
                *body = *it.character.body();
            }
        }
        if let Some(player) = simulation.player().filter(|it| it.loadout != server.rules().loadout)
        {
            server.set_rules(Rules::new("", player.loadout.clone()));
        }
        let own = simulation.player().map(|it| (PlayerId(0), it.node()));
        let snapshot = |(id, node)| {
            let it = simulation.character(node)?;
            let (scripts, world) = (it.script_state(graph), &simulation.live.level.world);
            // A character's age starts again when it is teleported.
            let placed = simulation
                .world_tick
                .wrapping_sub((it.character.pose(1.0).age * RATE).round() as u64);
            Some(RemoteSnapshot {
                cuts: placed as u8,
                ..RemoteSnapshot::of(id, &it.character, scripts, world)
            })
        };
        server.scene_characters =
            own.into_iter().chain(initial.npcs()).filter_map(snapshot).collect();
    }

    pub fn end(self, graph: &mut Graph) {
        remove(self.players, graph);
    }
}

fn remove(players: BTreeMap<PlayerId, HostedPlayer>, graph: &mut Graph) {
    for HostedPlayer { node, .. } in players.into_values() {
        if graph.is_valid_handle(node) {
            graph.remove_node(node);
        }
    }
}
