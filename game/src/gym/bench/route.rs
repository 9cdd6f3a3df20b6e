//! The camera's way: from the spawn, over the entrance of each section in turn.

use footwork_camera::NEAR_PLANE;
use footwork_controller::glam::{DAffine3, DQuat, DVec3};
use fyrox::{
    core::{algebra::Vector2, pool::Handle},
    graph::SceneGraph,
    scene::{
        camera::{Camera, PerspectiveProjection, Projection},
        graph::Graph,
        node::Node,
    },
};

use crate::{
    Character, Station, StationKind,
    convert::{set_world_pose, world_transform},
    level::station_nodes,
};

/// The eye is this far from the spawn, and from an entrance, in their own axes.
const AT_SPAWN: DVec3 = DVec3::new(0.0, 1.7, 0.0);
const OVER_SECTION: DVec3 = DVec3::new(0.0, 4.0, -4.0);

/// 90 degrees across at 16:9.
const VERTICAL_FOV: f32 = 1.025;

#[derive(Clone, Copy)]
struct Stop {
    eye: DVec3,
    rotation: DQuat,
}

pub(super) struct Route {
    camera: Handle<Camera>,
    stops: Vec<Stop>,
}

impl Route {
    /// `None` if the scene has no character with a camera.
    pub fn of(graph: &Graph) -> Option<Self> {
        let stop = |node: &Node, offset: DVec3| {
            let (_, rotation, position) = world_transform(node).to_scale_rotation_translation();
            Stop { eye: position + rotation * offset, rotation }
        };
        let spawn = graph.linear_iter().find(|node| node.has_script::<Character>())?;
        let camera = graph.traverse_iter(spawn.handle()).find(|(_, node)| node.is_camera())?.0;
        let is_section = |node: &&Node| {
            node.try_get_script::<Station>().is_some_and(|it| *it.kind == StationKind::Section)
        };
        let sections = station_nodes(graph).filter(is_section).map(|it| stop(it, OVER_SECTION));
        let stops = [stop(spawn, AT_SPAWN)].into_iter().chain(sections).collect();
        Some(Self { camera: camera.to_variant(), stops })
    }

    /// Puts the camera `fraction` of the way along.
    pub fn show(&self, graph: &mut Graph, fraction: f64, window: Vector2<f32>) {
        let last = self.stops.len() - 1;
        let along = fraction.clamp(0.0, 1.0) * last as f64;
        let (from, to) = (self.stops[along as usize], self.stops[last.min(along as usize + 1)]);
        let (rotation, eye) =
            (from.rotation.slerp(to.rotation, along.fract()), from.eye.lerp(to.eye, along.fract()));
        set_world_pose(
            graph,
            self.camera.to_base(),
            DAffine3::from_rotation_translation(rotation, eye),
        );
        graph.update_hierarchical_data_for_descendants(self.camera);
        let camera = &mut graph[self.camera];
        camera.set_projection(Projection::Perspective(PerspectiveProjection {
            fov: VERTICAL_FOV,
            z_near: NEAR_PLANE as f32,
            z_far: camera.projection().z_far(),
        }));
        camera.calculate_matrices(window);
    }
}
