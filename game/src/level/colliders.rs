//! Fyrox's colliders as the controller's solids. Unlike Fyrox's own, they follow their node's scale.

use footwork_controller::{
    collision::{Motion, Shape, Solid, SolidError, Surface, Traits, ZoneKind},
    glam::{DAffine3, DVec3},
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{
        collider::{Collider, ColliderShape, GeometrySource},
        graph::Graph,
        mesh::{
            Mesh,
            buffer::{VertexAttributeUsage, VertexReadTrait},
            surface::SurfaceResource,
        },
        node::Node,
        rigidbody::{RigidBody, RigidBodyType},
    },
};

use super::{lineage, platforms::Platforms, solid_models, terrain};
use crate::{
    Carryable, Character, Pad, SurfacePatch,
    convert::{to_core, to_groups, world_transform},
    helper_nodes::is_helper,
    resources::value_of,
    scripts::zone_kind,
};

/// A segment collider has no thickness, and is given this radius, in metres.
const WIRE_RADIUS: f64 = 0.001;

/// A corner may be this far in front of a convex mesh's face, in metres.
const CONVEXITY_TOLERANCE: f64 = 1e-3;

/// A mesh with more faces times corners than this is not tested, and stays a mesh.
const CONVEXITY_BUDGET: usize = 10_000_000;

/// What moves a collider.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Role {
    Fixed,
    /// The platform script on this node.
    Platform(Handle<Node>, Motion),
    /// Physics, through this dynamic body.
    Dynamic(Handle<Node>),
    /// Physics, through this kinematic body.
    Kinematic(Handle<Node>),
}

/// All that decides a collider's solid, apart from where it is.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct ColliderDesc {
    shape: ColliderShape,
    /// The first surface of the mesh that the shape is taken from. An obstacle replaces it to rebuild.
    mesh: Option<SurfaceResource>,
    /// A zone blocks nothing, and its shape is not used.
    zone: Option<ZoneKind>,
    surface: Surface,
    traits: Traits,
    pub role: Role,
}

impl ColliderDesc {
    /// `None` for a node that is not a collider, a solid model or a zone. Also for a sensor, and the
    /// colliders of a character or a ragdoll.
    pub fn of(graph: &Graph, node: &Node, platforms: &Platforms) -> Option<Self> {
        let collider = node.cast::<Collider>().filter(|it| !it.is_sensor() && !is_helper(node));
        let zone = zone_kind(node);
        let shape = (zone.map(|_| ColliderShape::default()))
            .or_else(|| collider.map(|it| it.shape().clone()))
            .or_else(|| solid_models::shape(graph, node))?;
        if lineage(graph, node).any(|it| it.is_ragdoll()) {
            return None;
        }
        let (mut patch, mut platform, mut traits) = (None, None, Traits::default());
        for node in lineage(graph, node).filter(|node| node.has_scripts_assigned()) {
            if node.has_script::<Character>() {
                return None;
            }
            patch = patch.or(node.try_get_script::<SurfacePatch>());
            traits.carryable |= node.has_script::<Carryable>();
            traits.pad = traits
                .pad
                .or(node.try_get_script::<Pad>().map(|pad| pad.in_world(&world_transform(node))));
            platform = platform.or(platforms
                .get(node.handle())
                .map(|moving| Role::Platform(node.handle(), moving.motion)));
        }
        // A collider's body is its parent. A zone moves with any body above it.
        let mut above =
            lineage(graph, node).skip(1).take(if zone.is_some() { usize::MAX } else { 1 });
        let of_body = above.find_map(|it| match it.cast::<RigidBody>()?.body_type() {
            RigidBodyType::Static => None,
            RigidBodyType::Dynamic if zone.is_none() => Some(Role::Dynamic(it.handle())),
            _ => Some(Role::Kinematic(it.handle())),
        });
        let role = platform.or(of_body).unwrap_or(Role::Fixed);
        traits.groups = to_groups(collider.map(Collider::collision_groups).unwrap_or_default());
        traits.surface_effects = patch.and_then(|patch| value_of(&patch.effects));
        traits.runnable = patch.is_some_and(|patch| *patch.wall_run);
        let surface = patch.map(|patch| *patch.surface).unwrap_or_default().into();
        let mesh = sources(&shape).first().and_then(|it| graph.try_get_of_type::<Mesh>(it.0).ok());
        let mesh = mesh.and_then(|it| Some(it.surfaces().first()?.data()));
        Some(Self { shape, mesh, zone, surface, traits, role })
    }

    /// The transform that the solid follows: the collider's, or that of the node it is taken from.
    pub fn anchor(&self, graph: &Graph, node: &Node) -> DAffine3 {
        let source =
            sources(&self.shape).iter().find_map(|source| graph.try_get_node(source.0).ok());
        world_transform(source.unwrap_or(node))
    }

    pub fn build(
        &self,
        graph: &Graph,
        node: &Node,
        platforms: &Platforms,
    ) -> Result<Solid, SolidError> {
        let (shape, transform) = match primitive(&self.shape) {
            Some(shape) => (shape, world_transform(node)),
            None => (from_sources(graph, &self.shape), DAffine3::IDENTITY),
        };
        let placed = |transform| match self.zone {
            Some(kind) => Solid::zone(kind, transform),
            None => Solid::new(&shape, transform, self.surface),
        };
        let solid = match self.role {
            Role::Fixed | Role::Kinematic(_) => placed(transform),
            Role::Dynamic(_) => placed(transform).map(Solid::dynamic),
            Role::Platform(platform, motion) => {
                let to_start = platforms
                    .get(platform)
                    .map_or(DAffine3::IDENTITY, |moving| moving.shown.inverse());
                placed(to_start * transform)?.with_motion(motion)
            }
        };
        solid.map(|solid| solid.with_traits(self.traits))
    }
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

impl Triangles {
    /// Whether they close round a volume, with every corner behind every face.
    fn is_convex(&self) -> bool {
        let in_front = |triangle: &[u32; 3]| {
            let [a, b, c] = triangle
                .map(|index| self.vertices.get(index as usize).copied().unwrap_or(DVec3::NAN));
            let normal = (b - a).cross(c - a).normalize_or_zero();
            self.vertices.iter().map(move |&vertex| (vertex - a).dot(normal)).fold(0.0, f64::max)
        };
        self.triangles.len() >= 4
            && self.triangles.len() * self.vertices.len() <= CONVEXITY_BUDGET
            && self.triangles.iter().all(|triangle| in_front(triangle) < CONVEXITY_TOLERANCE)
    }
}

fn sources(shape: &ColliderShape) -> &[GeometrySource] {
    match shape {
        ColliderShape::Trimesh(trimesh) => &trimesh.sources,
        ColliderShape::Heightfield(field) => std::slice::from_ref(&field.geometry_source),
        ColliderShape::Polyhedron(polyhedron) => std::slice::from_ref(&polyhedron.geometry_source),
        _ => &[],
    }
}

/// The shape of a collider that takes it from other nodes, where those nodes are drawn.
fn from_sources(graph: &Graph, shape: &ColliderShape) -> Shape {
    let mut all = Triangles::default();
    for source in sources(shape).iter().filter_map(|source| graph.try_get_node(source.0).ok()) {
        add_mesh(&mut all, source);
        terrain::add(&mut all, source);
    }
    // Fyrox cuts a polyhedron that is not convex into hulls, which its triangles fit more closely.
    if matches!(shape, ColliderShape::Polyhedron(_)) && all.is_convex() {
        return Shape::Hull(all.vertices);
    }
    Shape::Mesh { vertices: all.vertices, triangles: all.triangles }
}

fn add_mesh(all: &mut Triangles, node: &Node) {
    let transform = world_transform(node);
    for surface in node.cast::<Mesh>().map_or(&[][..], Mesh::surfaces) {
        let mut state = surface.data_ref().state();
        let Some(data) = state.data() else { continue };
        let first = all.vertices.len() as u32;
        let positions = data
            .vertex_buffer
            .iter()
            .filter_map(|v| v.read_3_f32(VertexAttributeUsage::Position).ok());
        all.vertices
            .extend(positions.map(|position| transform.transform_point3(to_core(position))));
        all.triangles
            .extend(data.geometry_buffer.iter().map(|t| t.0.map(|i| i.saturating_add(first))));
    }
}
