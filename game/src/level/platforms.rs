//! The nodes that move as platforms, and where each started.

use footwork_controller::{collision::Motion, glam::DAffine3};
use fyrox::{
    core::{
        algebra::{Isometry3, UnitQuaternion},
        math::Matrix4Ext,
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{
        graph::Graph,
        node::Node,
        rigidbody::{RigidBody, RigidBodyType},
    },
};
use serde::{Deserialize, Serialize};

use crate::{
    Platform,
    convert::{set_world_pose, to_engine, to_engine_rotation, world_transform},
};

/// Where a platform was before it first moved. Its script keeps a copy for a saved game.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct PlatformStart {
    transform: DAffine3,
    /// The rigid bodies below its node. Physics moves those, and they are put back on every frame.
    bodies: Vec<BodyOnPlatform>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct BodyOnPlatform {
    node: Handle<Node>,
    /// Relative to its parent.
    pose: Isometry3<f32>,
}

impl PlatformStart {
    fn of(graph: &Graph, platform: &Node) -> Self {
        let below = graph.traverse_iter(platform.handle()).skip(1);
        let bodies = below.filter(|(_, node)| node.is_rigid_body()).map(|(handle, node)| {
            let local = node.local_transform();
            let pose = Isometry3::from_parts((**local.position()).into(), **local.rotation());
            BodyOnPlatform { node: handle, pose }
        });
        Self { transform: world_transform(platform), bodies: bodies.collect() }
    }

    /// Puts the platform's node where `shift` moves it to from here.
    fn place(&self, graph: &mut Graph, platform: Handle<Node>, shift: DAffine3) {
        for BodyOnPlatform { node, pose } in &self.bodies {
            if let Ok(body) = graph.try_get_node_mut(*node) {
                body.local_transform_mut()
                    .set_position(pose.translation.vector)
                    .set_rotation(pose.rotation);
            }
        }
        set_world_pose(graph, platform, shift * self.transform);
        graph.update_hierarchical_data_for_descendants(platform);
    }
}

pub(super) struct MovingPlatform {
    node: Handle<Node>,
    start: PlatformStart,
    pub motion: Motion,
    /// The move from the start to where the node is drawn now.
    pub shown: DAffine3,
    is_scripted: bool,
}

#[derive(Default)]
pub(super) struct Platforms(Vec<MovingPlatform>);

impl Platforms {
    /// Puts the platforms of a scene that was saved in play back at their starts.
    pub fn rewind(graph: &mut Graph) {
        let saved = graph.pair_iter_mut().filter_map(|(handle, node)| {
            Some((handle, node.try_get_script_mut::<Platform>()?.start.0.take()?))
        });
        for (handle, start) in saved.collect::<Vec<_>>() {
            start.place(graph, handle, DAffine3::IDENTITY);
        }
    }

    pub fn get(&self, node: Handle<Node>) -> Option<&MovingPlatform> {
        self.0.iter().find(|moving| moving.node == node)
    }

    /// Adds a platform. With no `motion`, its script gives one.
    pub fn add(&mut self, graph: &Graph, node: &Node, motion: Option<Motion>) {
        let start = PlatformStart::of(graph, node);
        let scripted = || Some(node.try_get_script::<Platform>()?.motion(&start.transform));
        let (is_scripted, shown) = (motion.is_none(), DAffine3::IDENTITY);
        if let Some(motion) = motion.or_else(scripted) {
            self.0.push(MovingPlatform { node: node.handle(), start, motion, shown, is_scripted });
        }
    }

    /// Takes in platform scripts that were added, edited or removed.
    pub fn follow(&mut self, graph: &Graph) {
        self.0.retain_mut(|moving| {
            let Ok(node) = graph.try_get_node(moving.node) else { return false };
            let script = node.try_get_script::<Platform>();
            moving.motion = script.map_or(moving.motion, |it| it.motion(&moving.start.transform));
            script.is_some() || !moving.is_scripted
        });
        for node in graph.linear_iter().filter(|node| node.has_script::<Platform>()) {
            if self.get(node.handle()).is_none() {
                self.add(graph, node, None);
            }
        }
    }

    /// Puts the nodes where they are at `time`.
    pub fn show(&mut self, graph: &mut Graph, time: f64) {
        for moving in &mut self.0 {
            let shift = moving.motion.at(time);
            let Some(node) = graph.try_get_node_mut(moving.node).ok().filter(|_| shift.is_finite())
            else {
                continue;
            };
            if let Some(script) = node.try_get_script_mut::<Platform>() {
                script.start.0.get_or_insert_with(|| moving.start.clone());
            }
            moving.shown = shift;
            moving.start.place(graph, moving.node, shift);
        }
    }

    /// Has the next physics step move their bodies from one time's pose to the other's, so that they
    /// carry dynamic bodies along.
    pub fn drive(&mut self, graph: &mut Graph, [from, to]: [f64; 2]) {
        self.show(graph, from);
        for moving in &self.0 {
            let shift = moving.motion.at(to) * moving.shown.inverse();
            let (_, rotation, position) = shift.to_scale_rotation_translation();
            let shift =
                Isometry3::from_parts(to_engine(position).into(), to_engine_rotation(rotation));
            for node in moving.start.bodies.iter().map(|it| it.node).chain([moving.node]) {
                let Ok(body) = graph.try_get_mut_of_type::<RigidBody>(node) else { continue };
                if body.body_type() != RigidBodyType::KinematicPositionBased {
                    body.set_body_type(RigidBodyType::KinematicPositionBased);
                }
                body.set_next_kinematic_position(shift * physics_pose(body));
            }
        }
    }
}

/// The pose that Fyrox gives a rigid body in the physics engine. Under a scale that is far from even,
/// its rotation is only near the node's.
pub(super) fn physics_pose(body: &fyrox::scene::base::Base) -> Isometry3<f32> {
    let transform = body.global_transform();
    let rotation = UnitQuaternion::from_matrix_eps(
        &transform.basis(),
        f32::EPSILON,
        16,
        UnitQuaternion::identity(),
    );
    Isometry3::from_parts(transform.position().into(), rotation)
}
