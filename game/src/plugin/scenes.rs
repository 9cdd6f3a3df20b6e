//! The scenes that the plugin runs: every one that has had a character.

use std::collections::HashMap;

use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{Scene, SceneContainer, base::Base, graph::Graph},
};

#[cfg(feature = "net")]
use super::online::{InitialScene, Online};
use crate::{Character, LiveLevel, Simulation, helper_nodes::is_helper, level::RealSizes};

pub(super) struct RunningScene {
    pub handle: Handle<Scene>,
    /// The address of its root node, which tells when another scene is put under the same handle.
    root: usize,
    pub simulation: Simulation,
    #[cfg(feature = "gym")]
    pub captions: crate::Captions,
    #[cfg(feature = "net")]
    pub initial: InitialScene,
    #[cfg(feature = "net")]
    pub online: Option<Online>,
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
                remove_saved_players(graph);
                let simulation = Simulation::new(LiveLevel::adopt(graph));
                self.running.push(RunningScene {
                    handle,
                    root: root_address(graph),
                    #[cfg(feature = "net")]
                    initial: InitialScene::of(&simulation, graph),
                    #[cfg(feature = "net")]
                    online: None,
                    simulation,
                    #[cfg(feature = "gym")]
                    captions: crate::Captions::default(),
                });
            } else {
                graph.update_hierarchical_data();
                crate::rebuild_obstacles(graph);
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

#[cfg(feature = "net")]
impl Scenes {
    pub fn online(&self) -> impl Iterator<Item = &Online> {
        self.running.iter().filter_map(|it| it.online.as_ref())
    }

    /// The newest scene that has a player.
    pub fn able_to_go_online(&mut self) -> Result<&mut RunningScene, String> {
        if self.online().next().is_some() {
            return Err("this game is online already".to_owned());
        }
        let running = self.running.iter_mut().rfind(|it| it.simulation.player().is_some());
        let running = running.ok_or("no scene with a player is being played yet")?;
        let is_split =
            running.simulation.characters_mut().filter(|it| it.player.is_some()).count() > 1;
        if is_split { Err("split screen cannot be played online".to_owned()) } else { Ok(running) }
    }
}

/// A scene that was saved in split screen or online has the other players' characters in it.
fn remove_saved_players(graph: &mut Graph) {
    while let Some((copy, _)) =
        graph.find_from_root(&mut |it| is_helper(it) && it.has_script::<Character>())
    {
        graph.remove_node(copy);
    }
}

fn root_address(graph: &Graph) -> usize {
    std::ptr::from_ref::<Base>(&graph[graph.get_root()]).addr()
}
