//! The nodes that move as platforms, and where each started.

use footwork_controller::{collision::Motion, glam::DAffine3};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};

use crate::{
    Platform,
    convert::{set_world_pose, world_transform},
};

pub(super) struct Moving {
    node: Handle<Node>,
    start: DAffine3,
    pub motion: Motion,
    /// The move from the start to where the node is drawn now.
    pub shown: DAffine3,
    is_scripted: bool,
}

#[derive(Default)]
pub(super) struct Platforms(Vec<Moving>);

impl Platforms {
    pub fn get(&self, node: Handle<Node>) -> Option<&Moving> {
        self.0.iter().find(|moving| moving.node == node)
    }

    pub fn add_unscripted(&mut self, node: &Node, motion: Motion) {
        let (start, shown) = (world_transform(node), DAffine3::IDENTITY);
        self.0.push(Moving { node: node.handle(), start, motion, shown, is_scripted: false });
    }

    /// Takes in platform scripts that were added, edited or removed.
    pub fn follow(&mut self, graph: &Graph) {
        self.0.retain_mut(|moving| {
            let Ok(node) = graph.try_get_node(moving.node) else { return false };
            let script = node.try_get_script::<Platform>();
            moving.motion = script.map_or(moving.motion, |script| script.motion(&moving.start));
            script.is_some() || !moving.is_scripted
        });
        for (handle, node) in graph.pair_iter() {
            if let Some(script) =
                node.try_get_script::<Platform>().filter(|_| self.get(handle).is_none())
            {
                let (start, shown) = (world_transform(node), DAffine3::IDENTITY);
                self.0.push(Moving {
                    node: handle,
                    start,
                    motion: script.motion(&start),
                    shown,
                    is_scripted: true,
                });
            }
        }
    }

    pub fn show(&mut self, graph: &mut Graph, time: f64) {
        for moving in &mut self.0 {
            let pose = moving.motion.at(time);
            if pose.is_finite() && graph.is_valid_handle(moving.node) {
                moving.shown = pose;
                set_world_pose(graph, moving.node, pose * moving.start);
                graph.update_hierarchical_data_for_descendants(moving.node);
            }
        }
    }
}
