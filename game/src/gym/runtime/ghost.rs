//! A recording that runs beside the player.

use footwork_controller::movement::Placement;
use footwork_tools::workbench::Ghost;
use fyrox::{resource::model::ModelResource, scene::graph::Graph};

use super::Runtime;
use crate::RemoteCharacter;

const OPACITY: f64 = 0.5;

pub(super) struct GhostPlayback {
    ghost: Ghost,
    drawn: RemoteCharacter,
}

impl Runtime {
    /// Runs a ghost that is made from `prefab`, in place of any other, and puts the player at its start.
    pub fn play_ghost(&mut self, graph: &mut Graph, ghost: Ghost, prefab: &ModelResource) {
        self.dismiss_ghost(graph);
        let mut drawn = RemoteCharacter::new(prefab, graph, "Ghost", ghost.context().world);
        drawn.make_ghost(graph, OPACITY);
        let start = ghost.character().body();
        if self.online.is_none() && start.is_grounded() {
            self.teleport_player(Placement { feet: start.feet, yaw: start.facing });
        }
        self.ghost = Some(GhostPlayback { ghost, drawn });
    }

    /// The first release's name for [`Self::play_ghost`].
    #[doc(hidden)]
    pub fn haunt(&mut self, graph: &mut Graph, ghost: Ghost, prefab: &ModelResource) {
        self.play_ghost(graph, ghost, prefab)
    }

    /// Removes the ghost.
    pub fn dismiss_ghost(&mut self, graph: &mut Graph) {
        self.ghost.take().into_iter().for_each(|playback| playback.drawn.remove(graph));
    }

    /// Lets `dt` seconds of play pass for the ghost.
    pub(super) fn move_ghost(&mut self, graph: &mut Graph, dt: f64) {
        let Some(GhostPlayback { ghost, drawn }) = &mut self.ghost else { return };
        let Some(player) = self.simulation.player().and_then(|it| it.player.as_ref()) else {
            return;
        };
        ghost.pass(dt, &player.cameras);
        let gaze = ghost.gaze(&player.cameras);
        drawn.show(graph, ghost.character(), ghost.blend(), gaze, &ghost.context());
    }
}
