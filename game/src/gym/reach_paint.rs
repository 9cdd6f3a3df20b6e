//! Paints a reachability map on its level, for the game's overlay and for the editor.

use std::collections::BTreeMap;

use footwork_controller::glam::{DVec2, DVec3, Vec2, Vec3, Vec3Swizzles};
use footwork_tools::reach::{Cover, Finding, Kind, Reach, Tile};
use fyrox::{
    asset::Resource,
    core::{
        algebra::{Matrix4, Vector3},
        color::Color,
        pool::Handle,
    },
    graph::SceneGraph,
    material::{Material, MaterialResource},
    scene::{
        base::BaseBuilder,
        graph::Graph,
        mesh::{
            MeshBuilder,
            surface::{SurfaceBuilder, SurfaceData},
        },
        node::Node,
        pivot::PivotBuilder,
    },
};

use crate::surfaces::{surface_data, vertex};
use crate::{
    convert::to_engine,
    helper_nodes::{find_helper, helper_node},
};

const NAME: &str = "Reach map";

/// Floor is painted up to this far from the start, in metres. That is at most 800,000 tiles a storey.
const RADIUS: f64 = 250.0;

/// Tiles float this far over the floor, in metres, and cover this much of their column's width.
const LIFT: f64 = 0.04;
const FILL: f64 = 0.9;

/// The nodes of a painted map.
pub struct ReachPaint {
    /// Holds all the others.
    pub root: Handle<Node>,
    /// One for each finding, in the order of the report's sections.
    pub pins: Vec<Handle<Node>>,
}

impl ReachPaint {
    /// The root of the map that is under `parent`.
    pub fn find(graph: &Graph, parent: Handle<Node>) -> Option<Handle<Node>> {
        find_helper(graph, parent, NAME)
    }

    /// Adds the map under `parent`, in place of any that is there.
    pub fn add(graph: &mut Graph, parent: Handle<Node>, reach: &Reach) -> Self {
        Self::find(graph, parent).into_iter().for_each(|old| graph.remove_node(old));
        let root = helper_node(graph, parent, NAME, |base| PivotBuilder::new(base).build_node());
        let mut add = |data: SurfaceData, material: MaterialResource, at: DVec3| {
            let surface =
                SurfaceBuilder::new(Resource::new_embedded(data)).with_material(material).build();
            let base = BaseBuilder::new().with_cast_shadows(false);
            let mesh = MeshBuilder::new(base).with_surfaces(vec![surface]).build(graph);
            graph[mesh].set_position(to_engine(at));
            graph.link_nodes(mesh, root);
            mesh.to_base()
        };
        let (report, mut by_cover) = (&reach.report, BTreeMap::<Cover, Vec<Tile>>::new());
        for tile in reach.tiles().filter(|it| it.center.xz().distance(report.from.xz()) < RADIUS) {
            by_cover.entry(tile.cover).or_default().push(tile);
        }
        for (cover, tiles) in by_cover {
            add(squares(&tiles, FILL * report.resolution_m), paint(cover.color()), DVec3::ZERO);
        }
        let point_down = Matrix4::<f32>::from_euler_angles(std::f32::consts::PI, 0.0, 0.0)
            .append_translation(&Vector3::y());
        let pin = |finding: &Finding| {
            let (size, cover) = match finding.kind {
                Kind::Trap { .. } | Kind::Leak { .. } => (1.6, Cover::Trap.color()),
                Kind::NotReached { .. } => (0.4, Cover::NotReached.color()),
                _ => (1.0, [255, 255, 255]),
            };
            let mut cone = SurfaceData::make_cone(12, 0.25, 1.0, &point_down.append_scaling(size));
            cone.calculate_normals().ok();
            add(cone, paint(cover), finding.at + DVec3::Y * 0.2)
        };
        let pins = report.sections().iter().flat_map(|it| it.findings).map(pin).collect();
        Self { root, pins }
    }
}

fn paint([r, g, b]: [u8; 3]) -> MaterialResource {
    let mut material = Material::standard();
    material.set_property("diffuseColor", Color::opaque(r, g, b));
    Resource::new_embedded(material)
}

fn squares(tiles: &[Tile], side: f64) -> SurfaceData {
    let corners = tiles.iter().flat_map(|tile| {
        [[-0.5, -0.5], [-0.5, 0.5], [0.5, 0.5], [0.5, -0.5]].map(|corner| {
            let offset = DVec2::from(corner) * side;
            let rise = LIFT + tile.gradient.dot(offset);
            vertex(tile.center + DVec3::new(offset.x, rise, offset.y), Vec3::Y, Vec2::ZERO)
        })
    });
    let triangles = (0..tiles.len() as u32)
        .flat_map(|it| [[0, 1, 2], [0, 2, 3]].map(|face| face.map(|corner| 4 * it + corner)));
    surface_data(corners.collect(), triangles)
}
