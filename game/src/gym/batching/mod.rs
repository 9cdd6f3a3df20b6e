//! Static batching: merges the meshes that never move. Unlike Fyrox's own, it also merges their
//! shadows across materials, which halves the draw calls. See docs/performance.md.

mod ground;
mod node;

use std::collections::HashSet;

use fyrox::{
    core::algebra::Matrix4,
    graph::SceneGraph,
    material::{MaterialResource, MaterialResourceBinding},
    scene::{
        collider::BitMask,
        graph::Graph,
        mesh::{
            BatchingMode, Mesh, RenderPath,
            buffer::{VertexAttributeUsage, VertexReadTrait, VertexWriteTrait},
            surface::{Surface, SurfaceData},
        },
        node::Node,
        rigidbody::{RigidBody, RigidBodyType},
    },
};
use node::Batches;

use crate::{
    Character, LiveLevel,
    level::{changed_by_engine, lineage},
};

/// A surface with more vertices than this is worth a call of its own, and can then be culled.
const MAX_VERTICES: u32 = 20_000;

type MergedSurfaces = Vec<(MaterialResource, SurfaceData)>;

/// Hides each still mesh, which its collider may need, and adds the joined ones.
pub(super) fn batch_static_meshes(graph: &mut Graph, live: &LiveLevel) {
    let (driven, mut joined) = (changed_by_engine(graph), HashSet::new());
    let (mut seen, mut shadows) = (MergedSurfaces::new(), MergedSurfaces::new());
    let may_change = |node: &Node| {
        let can_move = |body: &RigidBody| body.body_type() != RigidBodyType::Static;
        driven.contains(&node.handle())
            || live.is_platform(node.handle())
            || node.has_script::<Character>()
            || node.cast().is_some_and(can_move)
    };
    for (handle, node) in graph.pair_iter() {
        let Some(mesh) = node.cast::<Mesh>().filter(|mesh| is_plain(mesh)) else { continue };
        if lineage(graph, node).any(may_change) {
            continue;
        }
        let placed = |surface| in_world(surface, &mesh.global_transform());
        let Some(parts) = mesh.surfaces().iter().map(placed).collect::<Option<Vec<_>>>() else {
            continue;
        };
        for (material, part) in mesh.surfaces().iter().map(Surface::material).zip(parts) {
            add(&mut seen, material, &part, PartialEq::eq);
            if mesh.cast_shadows() {
                add(&mut shadows, material, &part, casts_the_same_shadow);
            }
        }
        joined.insert(handle);
    }
    let others = graph.linear_iter().filter(|node| {
        let is_drawn = node.is_mesh() || node.is_terrain();
        is_drawn && !joined.contains(&node.handle()) && !lineage(graph, node).any(may_change)
    });
    let others = others.map(|node| node.world_bounding_box().min.y);
    let ground = seen.iter().map(|(_, data)| ground::lowest_floor(data)).chain(others);
    let ground = ground.fold(f32::MAX, f32::min);
    shadows.iter_mut().for_each(|(_, data)| ground::remove(data, ground));
    // No layer shows it. Making it invisible would hide its children too.
    for mesh in joined {
        *graph[mesh].render_mask = BitMask::none();
    }
    graph.add_node(Node::new(Batches::new(seen, shadows)));
}

/// A texture may cut holes in a shadow. Without one, only the shader matters.
fn casts_the_same_shadow(one: &MaterialResource, other: &MaterialResource) -> bool {
    let plain_shader = |material: &MaterialResource| {
        let material = material.data_ref();
        let material = material.as_loaded_ref()?;
        let is_texture = |binding| matches!(binding, &MaterialResourceBinding::Texture(_));
        (!material.bindings().values().any(is_texture)).then(|| material.shader().clone())
    };
    one == other || plain_shader(one).is_some_and(|shader| Some(shader) == plain_shader(other))
}

/// Whether it is drawn in the usual way. What blends has to be sorted by its distance.
fn is_plain(mesh: &Mesh) -> bool {
    mesh.is_globally_enabled()
        && mesh.global_visibility()
        && *mesh.render_mask == BitMask::all()
        && mesh.render_path() == RenderPath::Deferred
        && mesh.batching_mode() == BatchingMode::None
        && mesh.blend_shapes().is_empty()
}

fn in_world(surface: &Surface, transform: &Matrix4<f32>) -> Option<SurfaceData> {
    let own = surface.data();
    let own = own.data_ref();
    let own = own.as_loaded_ref().filter(|it| it.vertex_buffer.vertex_count() <= MAX_VERTICES)?;
    let mut data = SurfaceData::new(own.vertex_buffer.clone(), own.geometry_buffer.clone());
    (surface.bones().is_empty() && transform_vertices(&mut data, transform).is_some())
        .then_some(data)
}

/// Fyrox's own `transform_geometry` turns some normals inside out when the transform has a move in it.
fn transform_vertices(data: &mut SurfaceData, transform: &Matrix4<f32>) -> Option<()> {
    use VertexAttributeUsage::{Normal, Position, Tangent};
    let rotation = transform.fixed_view::<3, 3>(0, 0).into_owned();
    let for_normals = rotation.try_inverse()?.transpose();
    for mut vertex in data.vertex_buffer.modify().iter_mut() {
        let (position, normal) =
            (vertex.read_3_f32(Position).ok()?, vertex.read_3_f32(Normal).ok()?);
        vertex.write_3_f32(Position, transform.transform_point(&position.into()).coords).ok()?;
        vertex.write_3_f32(Normal, (for_normals * normal).normalize()).ok()?;
        if let Ok(tangent) = vertex.read_4_f32(Tangent) {
            let turned = (rotation * tangent.xyz()).try_normalize(0.0).unwrap_or_default();
            vertex.write_4_f32(Tangent, turned.push(tangent.w)).ok()?;
        }
    }
    Some(())
}

fn add(
    batches: &mut MergedSurfaces,
    material: &MaterialResource,
    part: &SurfaceData,
    is_alike: fn(&MaterialResource, &MaterialResource) -> bool,
) {
    let found = batches.iter_mut().find(|(other, batch)| {
        batch.vertex_buffer.layout_hash() == part.vertex_buffer.layout_hash()
            && is_alike(other, material)
    });
    let Some((_, batch)) = found else {
        let own = SurfaceData::new(part.vertex_buffer.clone(), part.geometry_buffer.clone());
        return batches.push((material.clone(), own));
    };
    let (first, size) = (batch.vertex_buffer.vertex_count(), part.vertex_buffer.vertex_size());
    let mut vertices = batch.vertex_buffer.modify();
    for vertex in part.vertex_buffer.raw_data().chunks(size.into()) {
        vertices.push_vertex_raw(vertex).expect("the layouts are the same");
    }
    let triangles = part.geometry_buffer.triangles_ref();
    batch.geometry_buffer.modify().push_triangles_with_offset(first, triangles);
}

#[cfg(test)]
mod tests {
    use fyrox::core::algebra::Vector3;

    use super::*;
    use crate::{Project, SceneReader};

    #[test]
    fn a_stretched_block_keeps_its_normals_pointing_out_wherever_it_stands() {
        for centre in [Vector3::new(4.0, 0.75, 37.0), Vector3::new(-60.0, -2.0, -8.0)] {
            let transform = Matrix4::new_translation(&centre)
                * Matrix4::from_euler_angles(0.0, 0.7, 0.2)
                * Matrix4::new_nonuniform_scaling(&Vector3::new(4.0, 1.5, 11.0));
            let mut block = SurfaceData::make_cube(Matrix4::identity());
            transform_vertices(&mut block, &transform).unwrap();
            let read = |index: u32, usage| {
                block.vertex_buffer.get(index as usize).unwrap().read_3_f32(usage).unwrap()
            };
            for face in block.geometry_buffer.iter() {
                let [a, b, c] = face.0.map(|index| read(index, VertexAttributeUsage::Position));
                let normal = read(face[0], VertexAttributeUsage::Normal);
                assert!((normal - (b - a).cross(&(c - a)).normalize()).norm() < 1e-3);
                assert!(normal.dot(&(a - centre)) > 0.0);
            }
        }
    }

    #[test]
    fn the_gyms_walls_are_joined_and_what_moves_is_not() {
        let (project, reader) = (Project::enter().unwrap(), SceneReader::headless());
        let stage = project.level(&project.gym(), || &reader).unwrap();
        let mut graph = stage.scene.unwrap().graph;
        batch_static_meshes(&mut graph, &stage.live);
        let is_drawn_apart = |name| {
            let top = graph.find_by_name_from_root(name).unwrap().0;
            graph
                .traverse_iter(top)
                .any(|(_, it)| it.is_mesh() && *it.render_mask != BitMask::none())
        };
        assert_eq!(["Gap 250", "Avenue"].map(is_drawn_apart), [false; 2]);
        assert_eq!(["Player", "Crate to carry", "Lift"].map(is_drawn_apart), [true; 3]);
    }
}
