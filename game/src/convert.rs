//! Between the engine's f32 nalgebra and the core's f64 glam.

use footwork_core::glam::{DAffine3, DMat4, DQuat, DVec3};
use fyrox::{
    core::algebra::{Quaternion, UnitQuaternion, Vector3},
    scene::node::Node,
};

pub(crate) fn to_core(v: Vector3<f32>) -> DVec3 {
    DVec3::new(v.x.into(), v.y.into(), v.z.into())
}

pub(crate) fn to_engine(v: DVec3) -> Vector3<f32> {
    v.as_vec3().to_array().into()
}

pub(crate) fn to_engine_rotation(rotation: DQuat) -> UnitQuaternion<f32> {
    let q = rotation.as_quat();
    UnitQuaternion::new_normalize(Quaternion::new(q.w, q.x, q.y, q.z))
}

/// A node's transform in the world.
pub(crate) fn world_transform(node: &Node) -> DAffine3 {
    let columns = node.global_transform().cast::<f64>();
    DAffine3::from_mat4(DMat4::from_cols_slice(columns.as_slice()))
}
