//! The scenes that the plugin runs: every one that has had a character.

use std::collections::HashMap;

use fyrox::{
    core::pool::Handle,
    scene::{Scene, SceneContainer, base::Base, graph::Graph},
};

use crate::{Character, LiveLevel, Simulation, level::RealSizes};

pub(super) struct RunningScene {
    pub handle: Handle<Scene>,
    /// The address of its root node, which tells when another scene is put under the same handle.
    root: usize,
    pub simulation: Simulation,
    #[cfg(feature = "gym")]
    pub captions: crate::Captions,
}

#[derive(Default)]
pub(super) struct Scenes {
    running: Vec<RunningScene>,
    /// The enabled scenes that have had no character yet. Their scaled colliders still get their real size.
    waiting: HashMap<Handle<Scene>, RealSizes>,
}

impl Scenes {
    /// Starts each enabled scene that has gained a character, and forgets those that are gone.
    pub fn follow(&mut self, scenes: &mut SceneContainer) {
        self.forget_removed(scenes);
        let mut waiting = std::mem::take(&mut self.waiting);
        for (handle, scene) in scenes.pair_iter_mut().filter(|(_, scene)| *scene.enabled) {
            let graph = &mut scene.graph;
            if self.running.iter().any(|it| it.handle == handle) {
                continue;
            }
            if graph.linear_iter().any(|node| node.has_script::<Character>()) {
                self.running.push(RunningScene {
                    handle,
                    root: root_address(graph),
                    simulation: Simulation::new(LiveLevel::adopt(graph)),
                    #[cfg(feature = "gym")]
                    captions: crate::Captions::default(),
                });
            } else {
                graph.update_hierarchical_data();
                let colliders =
                    graph.linear_iter().filter(|it| it.is_collider() && it.is_globally_enabled());
                let colliders: Vec<_> = colliders.map(|it| it.handle()).collect();
                let sizes = self
                    .waiting
                    .entry(handle)
                    .or_insert(waiting.remove(&handle).unwrap_or_default());
                sizes.follow(graph, &colliders);
            }
        }
    }

    pub fn forget_removed(&mut self, scenes: &SceneContainer) {
        self.running.retain(|it| {
            scenes.try_get(it.handle).is_ok_and(|scene| root_address(&scene.graph) == it.root)
        });
    }

    /// Those that are enabled. The others are paused.
    pub fn enabled<'a>(&'a mut self, scenes: &SceneContainer) -> Vec<&'a mut RunningScene> {
        self.running.iter_mut().filter(|it| *scenes[it.handle].enabled).collect()
    }

    /// The one that the devices control: the newest that is enabled and has a player.
    pub fn played(&mut self, scenes: &SceneContainer) -> Option<&mut RunningScene> {
        self.enabled(scenes).into_iter().rfind(|it| it.simulation.player().is_some())
    }
}

fn root_address(graph: &Graph) -> usize {
    std::ptr::from_ref::<Base>(&graph[graph.get_root()]).addr()
}
