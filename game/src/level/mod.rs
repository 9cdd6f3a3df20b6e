//! From a Fyrox scene to the controller's level, and keeping the two in step.

mod body_action;
mod character_collider;
mod colliders;
mod live;
mod other_project;
mod platforms;
mod prop_physics;
mod reader;
mod real_size;
mod solid_models;
mod terrain;
pub(crate) mod text_io;
mod tick_locked;

use std::{collections::HashSet, path::Path};

pub(crate) use character_collider::{capsule_node, fit_capsule};
use footwork_camera::Volume;
use footwork_controller::{
    collision::{Shape, Solid},
    files::FileError,
    glam::Vec3Swizzles,
    math::yaw_of,
    movement::Placement,
};
use footwork_player::level;
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{
        Scene,
        animation::AnimationPlayer,
        graph::Graph,
        node::Node,
        rigidbody::{RigidBody, RigidBodyType},
    },
};
pub use live::LiveLevel;
pub(crate) use platforms::PlatformStart;
pub use reader::SceneReader;
pub(crate) use real_size::RealSizes;

use crate::{
    CameraVolume, Character, Controller, Marker, MarkerClaim, Sign, Station, convert::to_core,
    obstacles,
};

/// The gym's scene, from its project's folder.
pub(crate) const GYM: &str = "data/gym.rgs";

/// A level, loaded.
#[non_exhaustive]
pub struct Stage {
    /// Its colliders and stations.
    pub live: LiveLevel,
    /// The Fyrox scene, if it came from one.
    pub scene: Option<Scene>,
    /// The mesh, if it came from an `.obj` file.
    pub mesh: Option<Shape>,
    /// What to draw, if it came from a glTF file.
    #[cfg(feature = "gym")]
    pub(crate) model: Option<footwork_model::Meshes>,
    /// What was left out of it, or looks wrong.
    pub notices: Vec<FileError>,
}

impl Stage {
    /// The level of a scene that was loaded from `path`.
    pub fn of(mut scene: Scene, path: &Path) -> Result<Self, FileError> {
        crate::rebuild_obstacles(&mut scene.graph);
        let live = LiveLevel::read(&scene.graph, path, Vec::new())?;
        Ok(Self { live, scene: Some(scene), ..Self::without_scene(Vec::new()) })
    }

    pub(crate) fn without_scene(solids: Vec<Solid>) -> Self {
        Self {
            live: LiveLevel::without_scene(solids),
            scene: None,
            mesh: None,
            #[cfg(feature = "gym")]
            model: None,
            notices: Vec::new(),
        }
    }
}

/// The enabled nodes, in the order of the editor's tree.
fn in_order(graph: &Graph) -> impl Iterator<Item = &Node> {
    let mut stack = vec![graph.get_root()];
    std::iter::from_fn(move || {
        let node = &graph[stack.pop()?];
        stack.extend(node.children().iter().rev().filter(|&&child| graph[child].is_enabled()));
        Some(node)
    })
}

/// A node, its parent, and so on up to the root.
pub(crate) fn lineage<'a>(graph: &'a Graph, node: &'a Node) -> impl Iterator<Item = &'a Node> {
    std::iter::successors(Some(node), |node| graph.try_get_node(node.parent()).ok())
}

fn full_name(graph: &Graph, node: &Node) -> String {
    let mut names: Vec<_> = lineage(graph, node).map(|node| node.name()).collect();
    names.pop();
    names.reverse();
    names.join("/")
}

fn volume(graph: &Graph, node: &Node) -> Option<Volume> {
    Some(node.try_get_script::<CameraVolume>()?.in_world(graph, node))
}

fn volumes(graph: &Graph) -> impl Iterator<Item = Volume> {
    in_order(graph).filter_map(|node| volume(graph, node))
}

/// The nodes that Fyrox itself may move, hide or remove, apart from dynamic bodies.
pub(crate) fn changed_by_engine(graph: &Graph) -> HashSet<Handle<Node>> {
    let players = graph.linear_iter().filter_map(|node| node.cast::<AnimationPlayer>());
    let animations = players.flat_map(|player| player.animations().iter());
    let animated = animations.flat_map(|it| it.track_bindings().values().map(|it| it.target));
    let groups = graph.linear_iter().filter_map(|node| node.lod_group());
    let detailed = groups.flat_map(|group| &group.levels).flat_map(|it| it.objects.iter().copied());
    let is_driven = |body: &RigidBody| body.body_type() == RigidBodyType::KinematicVelocityBased;
    let others = graph
        .linear_iter()
        .filter(|it| it.lifetime().is_some() || it.cast().is_some_and(is_driven));
    animated.chain(detailed).chain(others.map(|node| node.handle())).collect()
}

/// In the order of the level's list.
pub(crate) fn station_nodes(graph: &Graph) -> impl Iterator<Item = &Node> {
    in_order(graph).filter(|node| node.has_script::<Station>())
}

fn stations(graph: &Graph) -> Vec<level::Station> {
    let station = |node: &Node| {
        let script = node.try_get_script::<Station>()?;
        let points = node
            .children()
            .iter()
            .map(|&point| &graph[point])
            .filter(|it| it.cast::<Sign>().is_none());
        let route = points.map(|point| to_core(point.global_position()));
        let name = match script.label.is_empty() {
            true => obstacles::station_label(graph, node).unwrap_or_else(|| node.name_owned()),
            false => String::clone(&script.label),
        };
        let claim = (*script.kind).into();
        let mut station = level::Station::new(name, placement(node), route.collect(), claim);
        station.hint.clone_from(&script.hint);
        station.par = (*script.par > 0.0).then(|| f64::from(*script.par));
        Some(station)
    };
    station_nodes(graph).filter_map(station).collect()
}

fn placement(node: &Node) -> Placement {
    Placement {
        feet: to_core(node.global_position()),
        yaw: yaw_of(to_core(node.look_vector()).xz()),
    }
}

/// Where the scene's first player starts.
fn player(graph: &Graph) -> Option<Placement> {
    let is_player = |it: &Character| *it.controller == Controller::Player;
    in_order(graph).find(|node| node.try_get_script().is_some_and(is_player)).map(placement)
}

fn reach_claims(graph: &Graph) -> Vec<level::ReachClaim> {
    let claim = |node: &Node| {
        let marker =
            node.try_get_script::<Marker>().filter(|it| it.claim != MarkerClaim::Unclaimed)?;
        Some(level::ReachClaim {
            name: node.name().to_owned(),
            position: to_core(node.global_position()),
            is_reachable: marker.claim == MarkerClaim::MustBeReachable,
            with_abilities: marker.with_abilities,
        })
    };
    in_order(graph).filter_map(claim).collect()
}
