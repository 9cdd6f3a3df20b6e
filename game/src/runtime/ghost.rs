//! A recording that runs beside the player.

use footwork_core::workbench::Ghost;
use fyrox::{graph::SceneGraph, resource::model::ModelResource, scene::graph::Graph};

use super::{
    Runtime,
    extra::{Extra, remove_script},
};
use crate::Sounds;

const OPACITY: f64 = 0.5;

pub(super) struct Haunting {
    ghost: Ghost,
    extra: Extra,
}

impl Runtime {
    /// Runs a ghost that is made from `prefab`, in place of any other, and puts the player at its start.
    pub fn haunt(&mut self, graph: &mut Graph, ghost: Ghost, prefab: &ModelResource) {
        self.dismiss_ghost(graph);
        let mut extra = Extra::new(prefab, graph, "Ghost", &ghost.context());
        remove_script::<Sounds>(graph, extra.0.node);
        extra.0.opacity = OPACITY;
        let start = ghost.character().body();
        if self.online.is_none() && start.is_grounded() {
            self.put_player(footwork_core::movement::Placement {
                feet: start.feet,
                yaw: start.facing,
            });
        }
        self.haunting = Some(Haunting { ghost, extra });
    }

    /// Ends it.
    pub fn dismiss_ghost(&mut self, graph: &mut Graph) {
        self.haunting.take().into_iter().for_each(|it| graph.remove_node(it.extra.0.node));
    }

    /// Lets `dt` seconds of play pass for it.
    pub(super) fn move_ghost(&mut self, graph: &mut Graph, dt: f64) {
        let Some((Haunting { ghost, extra }, player)) =
            self.haunting.as_mut().zip(self.player.as_ref())
        else {
            return;
        };
        ghost.pass(dt, &player.cameras);
        extra.show(
            graph,
            ghost.character(),
            ghost.blend(),
            ghost.gaze(&player.cameras),
            &ghost.context(),
        );
    }
}
