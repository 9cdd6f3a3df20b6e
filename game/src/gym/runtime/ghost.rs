//! A recording that runs beside the player.

use footwork_controller::movement::Placement;
use footwork_tools::workbench::Ghost;
use fyrox::{resource::model::ModelResource, scene::graph::Graph};

use super::Runtime;
use crate::{RemoteCharacter, Simulation};

/// Fyrox takes it for an sRGB value, so this covers 60% of the pixels.
const OPACITY: f64 = 0.8;

/// A best run fades out between these distances from the player, so as not to block the view, in metres.
const FADE_DISTANCES: [f64; 2] = [0.7, 2.5];

pub(super) struct GhostPlayback {
    ghost: Ghost,
    drawn: RemoteCharacter,
}

impl GhostPlayback {
    pub fn new(graph: &mut Graph, ghost: Ghost, prefab: &ModelResource) -> Self {
        let mut drawn = RemoteCharacter::new(prefab, graph, "Ghost", ghost.context().world);
        drawn.make_ghost(graph, OPACITY);
        Self { ghost, drawn }
    }

    pub fn fade_near(&mut self, graph: &mut Graph, simulation: &Simulation) {
        let Some(player) = simulation.player() else { return };
        let distance = player.character.body().feet.distance(self.ghost.character().body().feet);
        let [near, far] = FADE_DISTANCES;
        self.drawn.make_ghost(graph, OPACITY * ((distance - near) / (far - near)).clamp(0.0, 1.0));
    }

    /// Lets `dt` seconds of play pass.
    pub fn advance(&mut self, graph: &mut Graph, dt: f64, simulation: &Simulation) {
        let Some(player) = simulation.player().and_then(|it| it.player.as_ref()) else { return };
        let Self { ghost, drawn } = self;
        ghost.pass(dt, &player.cameras);
        let gaze = ghost.gaze(&player.cameras);
        drawn.show(graph, ghost.character(), ghost.blend(), gaze, &ghost.context());
    }

    pub fn remove(self, graph: &mut Graph) {
        self.drawn.remove(graph);
    }
}

impl Runtime {
    /// Runs a ghost that is made from `prefab`, in place of any other, and puts the player at its start.
    pub fn play_ghost(&mut self, graph: &mut Graph, ghost: Ghost, prefab: &ModelResource) {
        self.dismiss_ghost(graph);
        let start = ghost.character().body();
        if self.online.is_none() && start.is_grounded() {
            self.teleport_player(Placement { feet: start.feet, yaw: start.facing });
        }
        self.ghost = Some(GhostPlayback::new(graph, ghost, prefab));
    }

    /// The first release's name for [`Self::play_ghost`].
    #[doc(hidden)]
    pub fn haunt(&mut self, graph: &mut Graph, ghost: Ghost, prefab: &ModelResource) {
        self.play_ghost(graph, ghost, prefab)
    }

    /// Removes the ghost.
    pub fn dismiss_ghost(&mut self, graph: &mut Graph) {
        self.ghost.take().into_iter().for_each(|playback| playback.remove(graph));
    }

    /// Lets `dt` seconds of play pass for the ghost.
    pub(super) fn move_ghost(&mut self, graph: &mut Graph, dt: f64) {
        self.ghost.iter_mut().for_each(|playback| playback.advance(graph, dt, &self.simulation));
    }
}
