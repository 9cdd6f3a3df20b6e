//! A scene that is played on someone else's server. The player is predicted, and every other character
//! is drawn as the server has it.

use std::collections::BTreeMap;

use footwork_controller::movement::{Buttons, Placement};
use footwork_input::{Action, Bindings};
use footwork_net::{Connection, PlayerId, protocol::ScriptState};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};

use super::{FIRST_NPC, InitialScene, action_bits};
use crate::{Simulation, net::OnlineSession};

/// Another player's character, or an NPC.
struct Shown {
    node: Handle<Node>,
    scripts: ScriptState,
}

pub(in crate::plugin) struct Joined {
    pub session: OnlineSession,
    /// Whether the player has been told that they are in.
    pub is_greeted: bool,
    own_scripts: ScriptState,
    shown: BTreeMap<PlayerId, Shown>,
    /// The NPCs that the server does not send, because they are far away or gone.
    hidden: Vec<Handle<Node>>,
}

impl Joined {
    pub fn new(connection: Connection) -> Self {
        let session = OnlineSession::without_others(connection);
        Self {
            session,
            is_greeted: false,
            own_scripts: ScriptState::default(),
            shown: BTreeMap::new(),
            hidden: Vec::new(),
        }
    }

    /// Sends the player's presses to the server's scripts.
    pub fn press(&mut self, pressed: &[Action], bindings: &Bindings) {
        let bits = action_bits(bindings).filter(|(action, _)| pressed.contains(action));
        self.session.connection.client.press(bits.map(|(_, bit)| bit).sum());
    }

    /// Runs the ticks of a frame of `dt` seconds. Returns the blend to draw it at; `None` until the
    /// player is in.
    pub fn frame(
        &mut self,
        initial: &InitialScene,
        simulation: &mut Simulation,
        graph: &mut Graph,
        dt: f64,
        mut buttons: impl FnMut() -> Buttons,
    ) -> Option<f64> {
        let session = &mut self.session;
        // A script may have removed a character since the last update.
        simulation.drop_lost_characters(graph);
        for _ in 0..session.begin_frame(simulation, dt).unwrap_or(0) {
            simulation.begin_tick();
            simulation.move_platforms();
            let buttons = buttons();
            simulation.step_characters(|player, shown, _| {
                session.predict(shown, |it, context| player.step(it, buttons, context))
            });
            simulation.apply_camera_volumes();
        }
        let blend = session.end_frame(simulation, graph, dt)?;
        let now = session.connection.client.script_state();
        let before = std::mem::replace(&mut self.own_scripts, now);
        simulation.player()?.play_script_state(graph, before, now);
        self.show_others(initial, simulation, graph);
        Some(blend)
    }

    fn show_others(
        &mut self,
        initial: &InitialScene,
        simulation: &mut Simulation,
        graph: &mut Graph,
    ) {
        let client = &self.session.connection.client;
        let mut gone = std::mem::take(&mut self.shown);
        for remote in client.remotes() {
            let (body, known) = (remote.character.body(), gone.remove(&remote.id));
            let node = known.as_ref().map(|it| it.node).or_else(|| match remote.id.0 {
                FIRST_NPC.. => initial.npcs().find(|it| it.0 == remote.id).map(|it| it.1),
                _ => {
                    let at = Placement { feet: body.feet, yaw: body.facing };
                    simulation.copy_player(graph, &remote.id.to_string(), at, None)
                }
            });
            let Some(node) = node else { continue };
            let mut scripts = known.map(|it| it.scripts).unwrap_or_default();
            // A disabled node is no character. An NPC that was hidden is one again from the next update.
            if let Some(it) = simulation.character_mut(node) {
                it.follow_server(&remote.character, remote.gaze, &remote.events);
                it.play_script_state(
                    graph,
                    std::mem::replace(&mut scripts, remote.scripts),
                    remote.scripts,
                );
            }
            self.shown.insert(remote.id, Shown { node, scripts });
        }
        remove_players(gone, graph);
        self.hide(
            initial
                .npcs()
                .filter(|it| client.remotes().all(|sent| sent.id != it.0))
                .map(|it| it.1)
                .collect(),
            graph,
        );
    }

    fn hide(&mut self, npcs: Vec<Handle<Node>>, graph: &mut Graph) {
        let before = std::mem::replace(&mut self.hidden, npcs);
        for &npc in before
            .iter()
            .chain(&self.hidden)
            .filter(|it| before.contains(it) != self.hidden.contains(it))
        {
            graph
                .try_get_node_mut(npc)
                .into_iter()
                .for_each(|it| _ = it.set_enabled(before.contains(&npc)));
        }
    }

    pub fn end(mut self, simulation: &mut Simulation, graph: &mut Graph) {
        self.hide(Vec::new(), graph);
        remove_players(self.shown, graph);
        simulation.characters_mut().for_each(|it| it.remote_gaze = None);
    }
}

fn remove_players(shown: BTreeMap<PlayerId, Shown>, graph: &mut Graph) {
    for (_, Shown { node, .. }) in shown.into_iter().filter(|(id, _)| id.0 < FIRST_NPC) {
        if graph.is_valid_handle(node) {
            graph.remove_node(node);
        }
    }
}
