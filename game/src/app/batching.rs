//! Joins the meshes that never move into one for each material. Fyrox draws each one apart.

use std::collections::HashSet;

use fyrox::{
    asset::Resource,
    core::{algebra::Matrix4, pool::Handle},
    graph::SceneGraph,
    material::MaterialResource,
    scene::{
        animation::AnimationPlayer,
        base::BaseBuilder,
        graph::Graph,
        mesh::{
            BatchingMode, Mesh, MeshBuilder, RenderPath,
            surface::{Surface, SurfaceBuilder, SurfaceData},
        },
        node::Node,
        rigidbody::{RigidBody, RigidBodyType},
    },
};

use crate::{Character, LiveLevel, level::lineage};

/// A surface with more vertices than this is worth a call of its own, and can then be culled.
const MOST_VERTICES: u32 = 20_000;

/// What surfaces must share to be drawn as one.
#[derive(PartialEq)]
struct Look {
    material: MaterialResource,
    layout: u64,
    casts_shadows: bool,
}

/// Hides each still mesh, which its collider may need, and adds the joined ones.
pub(super) fn join_still_meshes(graph: &mut Graph, live: &LiveLevel) {
    let (driven, mut batches, mut joined) = (driven(graph), Vec::new(), Vec::new());
    let may_change = |node: &Node| {
        let is_loose = |body: &RigidBody| body.body_type() != RigidBodyType::Static;
        driven.contains(&node.handle())
            || live.is_platform(node.handle())
            || node.has_script::<Character>()
            || node.cast().is_some_and(is_loose)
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
        for (surface, part) in mesh.surfaces().iter().zip(parts) {
            let (material, layout) = (surface.material().clone(), part.vertex_buffer.layout_hash());
            add(&mut batches, Look { material, layout, casts_shadows: mesh.cast_shadows() }, part);
        }
        joined.push(handle);
    }
    // No layer shows it. Making it invisible would hide its children too.
    joined
        .into_iter()
        .for_each(|mesh| _ = graph[mesh].render_mask.set_value_silent(Default::default()));
    for (look, data) in batches {
        let surface =
            SurfaceBuilder::new(Resource::new_embedded(data)).with_material(look.material);
        let base = BaseBuilder::new().with_name("Batch").with_cast_shadows(look.casts_shadows);
        MeshBuilder::new(base).with_surfaces(vec![surface.build()]).build(graph);
    }
}

/// The nodes that an animation or a level of detail has a hand in.
fn driven(graph: &Graph) -> HashSet<Handle<Node>> {
    let players = graph.linear_iter().filter_map(|node| node.cast::<AnimationPlayer>());
    let animations = players.flat_map(|player| player.animations().iter());
    let animated = animations.flat_map(|it| it.track_bindings().values().map(|it| it.target));
    let groups = graph.linear_iter().filter_map(|node| node.lod_group());
    let detailed = groups.flat_map(|group| &group.levels).flat_map(|it| it.objects.iter().copied());
    animated.chain(detailed).collect()
}

/// Whether it is drawn in the usual way. What blends has to be sorted by its distance.
fn is_plain(mesh: &Mesh) -> bool {
    mesh.is_globally_enabled()
        && mesh.global_visibility()
        && mesh.render_mask.0 == u32::MAX
        && mesh.lifetime().is_none()
        && mesh.render_path() == RenderPath::Deferred
        && mesh.batching_mode() == BatchingMode::None
        && mesh.blend_shapes().is_empty()
}

fn in_world(surface: &Surface, transform: &Matrix4<f32>) -> Option<SurfaceData> {
    let own = surface.data();
    let own = own.data_ref();
    let own = own.as_loaded_ref().filter(|it| it.vertex_buffer.vertex_count() <= MOST_VERTICES)?;
    let mut data = SurfaceData::new(own.vertex_buffer.clone(), own.geometry_buffer.clone());
    (surface.bones().is_empty() && data.transform_geometry(transform).is_ok()).then_some(data)
}

fn add(batches: &mut Vec<(Look, SurfaceData)>, look: Look, part: SurfaceData) {
    let Some((_, batch)) = batches.iter_mut().find(|(other, _)| *other == look) else {
        return batches.push((look, part));
    };
    let (first, size) = (batch.vertex_buffer.vertex_count(), part.vertex_buffer.vertex_size());
    let mut vertices = batch.vertex_buffer.modify();
    for vertex in part.vertex_buffer.raw_data().chunks(size.into()) {
        vertices.push_vertex_raw(vertex).expect("the layouts are the same");
    }
    let triangles = part.geometry_buffer.triangles_ref();
    batch.geometry_buffer.modify().push_triangles_with_offset(first, triangles);
}
