//! Conversions between Fyrox's `f32` nalgebra vectors and Footwork's `f64` glam vectors.

use footwork_controller::{
    collision::Groups,
    glam::{DAffine3, DMat4, DQuat, DVec3},
};
use fyrox::{
    core::{
        algebra::{Matrix4, Quaternion, UnitQuaternion, Vector3},
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{collider::InteractionGroups, graph::Graph, node::Node},
};

/// A Fyrox vector as Footwork's.
pub fn to_core(v: Vector3<f32>) -> DVec3 {
    DVec3::new(v.x.into(), v.y.into(), v.z.into())
}

/// A Footwork vector as Fyrox's.
pub fn to_engine(v: DVec3) -> Vector3<f32> {
    v.as_vec3().to_array().into()
}

pub(crate) fn to_groups(groups: InteractionGroups) -> Groups {
    Groups { memberships: groups.memberships.0, filter: groups.filter.0 }
}

pub(crate) fn to_engine_rotation(rotation: DQuat) -> UnitQuaternion<f32> {
    let q = rotation.as_quat();
    UnitQuaternion::new_normalize(Quaternion::new(q.w, q.x, q.y, q.z))
}

/// A node's transform in the world.
pub(crate) fn world_transform(node: &Node) -> DAffine3 {
    to_affine(node.global_transform())
}

pub(crate) fn local_transform(node: &Node) -> DAffine3 {
    to_affine(node.local_transform().matrix())
}

pub(crate) fn to_affine(matrix: Matrix4<f32>) -> DAffine3 {
    DAffine3::from_mat4(DMat4::from_cols_slice(matrix.cast::<f64>().as_slice()))
}

pub(crate) fn set_local_transform(node: &mut Node, transform: DAffine3) {
    let (scale, rotation, position) = transform.to_scale_rotation_translation();
    let (position, rotation) = (to_engine(position), to_engine_rotation(rotation));
    node.local_transform_mut()
        .set_position(position)
        .set_rotation(rotation)
        .set_scale(to_engine(scale));
}

pub(crate) fn parent_transform(graph: &Graph, node: &Node) -> DAffine3 {
    graph.try_get_node(node.parent()).map_or(DAffine3::IDENTITY, world_transform)
}

/// Gives a node the position and the rotation of a transform in the world. Its scale stays.
pub(crate) fn set_world_pose(graph: &mut Graph, handle: Handle<Node>, pose: DAffine3) {
    let local = parent_transform(graph, &graph[handle]).inverse() * pose;
    let (_, rotation, position) = local.to_scale_rotation_translation();
    graph[handle].set_position(to_engine(position));
    graph[handle].set_rotation(to_engine_rotation(rotation));
}

/// Sets a scene's volume, from 0 to 1.
#[cfg(feature = "menu")]
pub(crate) fn set_volume(scene: &fyrox::scene::Scene, volume: f64) {
    // Loudness is heard as about the root of the gain.
    let mut sound = scene.graph.sound_context.state();
    sound.bus_graph_mut().primary_bus_mut().set_gain(volume.powi(2) as f32);
}
