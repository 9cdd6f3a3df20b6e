//! A ladder's rails and rungs, which keep their thickness and their spacing at any size.

use footwork_controller::glam::{DVec3, dvec3};
use footwork_modes::RUNG_SPACING;
use fyrox::{
    asset::Resource,
    core::algebra::Matrix4,
    graph::SceneGraph,
    scene::{
        graph::Graph,
        mesh::{
            Mesh,
            buffer::{TriangleBuffer, VertexAttributeUsage, VertexBuffer, VertexReadTrait},
            surface::{SurfaceBuilder, SurfaceData, SurfaceResource},
            vertex::StaticVertex,
        },
    },
};

use crate::{
    Ladder,
    convert::{to_core, to_engine, world_transform},
    helper_nodes::edit_quietly,
};

/// A rail's width and depth, and a rung's thickness, in metres.
const RAIL: [f64; 2] = [0.045, 0.08];
const RUNG: f64 = 0.032;

/// A ladder that is higher than this many rungs has only its top ones.
const MAX_RUNGS: f64 = 10_000.0;

/// A mesh is built again when its size changes by this much, in metres.
const RESIZED: f64 = 1e-3;

/// Builds the mesh of each ladder that asks for one, if its size has changed. Nothing of it is saved.
pub(crate) fn fit_ladders(graph: &mut Graph) {
    for node in graph.linear_iter_mut().filter(|node| node.has_script::<Ladder>()) {
        let axes = world_transform(node).matrix3;
        let size = DVec3::from([0, 1, 2].map(|axis| axes.col(axis).length()));
        let is_stale =
            |it: &&mut Ladder| *it.builds_mesh && !it.built_for.abs_diff_eq(size, RESIZED);
        let Some(script) = node.try_get_script_mut::<Ladder>().filter(is_stale) else { continue };
        script.built_for = size;
        let Some(mesh) = node.cast_mut::<Mesh>().filter(|_| size.min_element() > 0.0) else {
            continue;
        };
        let material = mesh.surfaces().first().map(|it| it.material().clone());
        let surface = SurfaceBuilder::new(rails_and_rungs(size));
        let surface = material.into_iter().fold(surface, SurfaceBuilder::with_material).build();
        edit_quietly(mesh, "surfaces", |mesh| _ = mesh.set_surfaces(vec![surface]));
    }
}

/// A ladder in a 1 m cube, for a node that is scaled to `size`.
pub(crate) fn rails_and_rungs(size: DVec3) -> SurfaceResource {
    let rails = [-0.5, 0.5]
        .map(|side| (DVec3::X * side * (size.x + RAIL[0]), dvec3(RAIL[0], size.y, RAIL[1])));
    let rungs = (0..(size.y / RUNG_SPACING - 0.25).ceil().min(MAX_RUNGS) as u32).map(|rung| {
        let height = (size.y - RUNG) / 2.0 - f64::from(rung) * RUNG_SPACING;
        (DVec3::Y * height, dvec3(size.x, RUNG, RUNG))
    });
    let cube = SurfaceData::make_cube(Matrix4::identity());
    let (mut vertices, mut triangles) = (Vec::new(), Vec::new());
    for (center, extent) in rails.into_iter().chain(rungs) {
        let first = vertices.len() as u32;
        triangles.extend(cube.geometry_buffer.iter().map(|it| it.add(first)));
        vertices.extend(cube.vertex_buffer.iter().map(|vertex| {
            let [corner, normal] = [VertexAttributeUsage::Position, VertexAttributeUsage::Normal]
                .map(|usage| vertex.read_3_f32(usage).unwrap_or_default());
            let position = to_engine((center + to_core(corner) * extent) / size);
            StaticVertex::from_pos_uv_normal(position, [0.5; 2].into(), normal)
        }));
    }
    let vertices =
        VertexBuffer::new(vertices.len(), vertices).expect("the count is the list's own");
    Resource::new_embedded(SurfaceData::new(vertices, TriangleBuffer::new(triangles)))
}
