//! Fyrox's colliders as the core's solids. Unlike Fyrox's own, they follow their node's scale.

use footwork_core::{
    collision::{Shape, Solid, SolidError},
    glam::{DAffine3, DVec3},
};
use fyrox::{
    graph::SceneGraph,
    scene::{
        collider::{Collider, ColliderShape, GeometrySource},
        graph::Graph,
        mesh::{
            Mesh,
            buffer::{VertexAttributeUsage, VertexReadTrait},
        },
        node::Node,
    },
};

use super::{lineage, terrain};
use crate::{
    Character, SurfacePatch,
    convert::{to_core, world_transform},
};

/// A segment collider has no thickness, and is given this radius, in metres.
const WIRE_RADIUS: f64 = 0.001;

/// The solid of a collider; `None` for other nodes, sensors, and a character's own colliders.
pub(super) fn solid(graph: &Graph, node: &Node) -> Result<Option<Solid>, SolidError> {
    let Some(collider) = node.cast::<Collider>().filter(|collider| !collider.is_sensor()) else {
        return Ok(None);
    };
    if lineage(graph, node).any(|node| node.has_script::<Character>()) {
        return Ok(None);
    }
    let patch = lineage(graph, node).find_map(|node| node.try_get_script::<SurfacePatch>());
    let surface = patch.map(|patch| (*patch.surface).into()).unwrap_or_default();
    let (shape, transform) = match primitive(collider.shape()) {
        Some(shape) => (shape, world_transform(node)),
        None => (from_sources(graph, collider.shape()), DAffine3::IDENTITY),
    };
    Solid::new(&shape, transform, surface).map(Some)
}

fn primitive(shape: &ColliderShape) -> Option<Shape> {
    Some(match shape {
        ColliderShape::Cuboid(cuboid) => Shape::Box { size: to_core(cuboid.half_extents) * 2.0 },
        ColliderShape::Ball(ball) => {
            Shape::Capsule { ends: [DVec3::ZERO; 2], radius: ball.radius.into() }
        }
        ColliderShape::Capsule(capsule) => Shape::Capsule {
            ends: [capsule.begin, capsule.end].map(to_core),
            radius: capsule.radius.into(),
        },
        ColliderShape::Segment(segment) => {
            Shape::Capsule { ends: [segment.begin, segment.end].map(to_core), radius: WIRE_RADIUS }
        }
        ColliderShape::Cylinder(cylinder) => Shape::Cylinder {
            height: f64::from(cylinder.half_height) * 2.0,
            radius: cylinder.radius.into(),
        },
        ColliderShape::Cone(cone) => {
            Shape::Cone { height: f64::from(cone.half_height) * 2.0, radius: cone.radius.into() }
        }
        ColliderShape::Triangle(triangle) => Shape::Mesh {
            vertices: [triangle.a, triangle.b, triangle.c].map(to_core).into(),
            triangles: vec![[0, 1, 2]],
        },
        ColliderShape::Trimesh(_)
        | ColliderShape::Heightfield(_)
        | ColliderShape::Polyhedron(_) => return None,
    })
}

/// Triangles in the world.
#[derive(Default)]
pub(super) struct Triangles {
    pub vertices: Vec<DVec3>,
    pub triangles: Vec<[u32; 3]>,
}

/// The shape of a collider that takes it from other nodes, where those nodes are drawn.
fn from_sources(graph: &Graph, shape: &ColliderShape) -> Shape {
    let sources: &[GeometrySource] = match shape {
        ColliderShape::Trimesh(trimesh) => &trimesh.sources,
        ColliderShape::Heightfield(field) => std::slice::from_ref(&field.geometry_source),
        ColliderShape::Polyhedron(polyhedron) => std::slice::from_ref(&polyhedron.geometry_source),
        _ => &[],
    };
    let mut all = Triangles::default();
    for source in sources.iter().filter_map(|source| graph.try_get_node(source.0).ok()) {
        add_mesh(&mut all, source);
        terrain::add(&mut all, source);
    }
    Shape::Mesh { vertices: all.vertices, triangles: all.triangles }
}

fn add_mesh(all: &mut Triangles, node: &Node) {
    let transform = world_transform(node);
    for surface in node.cast::<Mesh>().map_or(&[][..], Mesh::surfaces) {
        let mut state = surface.data_ref().state();
        let Some(data) = state.data() else { continue };
        let first = all.vertices.len() as u32;
        let places = data
            .vertex_buffer
            .iter()
            .filter_map(|v| v.read_3_f32(VertexAttributeUsage::Position).ok());
        all.vertices.extend(places.map(|place| transform.transform_point3(to_core(place))));
        all.triangles
            .extend(data.geometry_buffer.iter().map(|t| t.0.map(|i| i.saturating_add(first))));
    }
}
