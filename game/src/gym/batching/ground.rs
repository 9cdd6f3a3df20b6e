//! Leaving the ground out of the shadow maps. It fills them, and has nothing under it to shade.

use fyrox::{
    core::{algebra::Vector3, math::TriangleDefinition},
    scene::mesh::{
        buffer::{VertexAttributeUsage, VertexReadTrait},
        surface::SurfaceData,
    },
};

/// What is at most this far above the lowest floor counts as ground, in metres.
const KERB_HEIGHT: f32 = 0.16;

fn corners(data: &SurfaceData, triangle: &TriangleDefinition) -> [Vector3<f32>; 3] {
    triangle.0.map(|index| {
        let vertex = data.vertex_buffer.get(index as usize);
        vertex.and_then(|it| it.read_3_f32(VertexAttributeUsage::Position).ok()).unwrap_or_default()
    })
}

/// The height of the lowest point that faces upwards.
pub(super) fn lowest_floor(data: &SurfaceData) -> f32 {
    let triangles = data.geometry_buffer.iter().map(|triangle| corners(data, triangle));
    let floors = triangles.filter(|[a, b, c]| (b - a).cross(&(c - a)).normalize().y > 0.1);
    floors.flatten().map(|corner| corner.y).fold(f32::MAX, f32::min)
}

/// Removes the triangles that are no higher than a kerb on a floor at the height `ground`.
pub(super) fn remove(data: &mut SurfaceData, ground: f32) {
    let stands_up =
        |it: &&TriangleDefinition| corners(data, it).iter().any(|at| at.y > ground + KERB_HEIGHT);
    let kept = data.geometry_buffer.iter().filter(stands_up).copied().collect();
    data.geometry_buffer.set_triangles(kept);
}

#[cfg(test)]
mod tests {
    use fyrox::core::algebra::Matrix4;

    use super::*;

    #[test]
    fn a_block_casts_a_shadow_only_if_it_stands_above_the_ground() {
        let block = |top: f32| {
            let mut block = SurfaceData::make_cube(Matrix4::identity());
            let place = Matrix4::new_translation(&Vector3::new(0.0, top - 0.5, 0.0));
            super::super::transform_vertices(&mut block, &place).unwrap();
            block
        };
        assert_eq!(lowest_floor(&block(2.0)), 2.0);
        let triangles_left = |top| {
            let mut block = block(top);
            remove(&mut block, 2.0);
            block.geometry_buffer.len()
        };
        // A sunken block loses only its underside.
        assert_eq!([2.0, 2.15, 2.5, 4.0].map(triangles_left), [0, 0, 10, 12]);
    }
}
