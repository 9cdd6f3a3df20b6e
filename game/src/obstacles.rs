//! Rebuilds each obstacle's nodes from its shape script.
//!
//! No node is added or removed, so the editor's selection and undo history stay valid. The nodes that
//! follow the script are found by name, and any that is missing is passed over:
//!
//! ```text
//! the node with the script
//! ├─ Body ── Mesh, Collider
//! ├─ Start ── a station ── its route
//! ├─ Sign, Back sign
//! └─ Ladder ── Sign
//! ```

use std::sync::Arc;

use footwork_controller::glam::{DAffine3, DVec3, Vec2};
use footwork_player::obstacle::{Layout, Obstacle, Quad};
use fyrox::{
    asset::Resource,
    core::pool::Handle,
    graph::SceneGraph,
    scene::{
        collider::Collider,
        graph::Graph,
        mesh::{
            Mesh,
            surface::{SurfaceBuilder, SurfaceResource},
        },
        node::Node,
    },
};

use crate::{
    Sign, Station,
    convert::{local_transform, to_engine},
    helper_nodes::resync,
    level::lineage,
    scripts::{built_mut, obstacle_of},
    surfaces::{surface_data, vertex},
};

const START: &str = "Start";
const SIGNS: [&str; 2] = ["Sign", "Back sign"];

/// What was last built for a script.
#[derive(Clone, Debug)]
pub(crate) struct Built {
    obstacle: Obstacle,
    layout: Arc<Layout>,
    surface: SurfaceResource,
}

/// Brings every obstacle and ladder up to date with its script. A mesh is built only when its sizes
/// have changed, and is not saved with a prefab's instance.
pub fn rebuild_obstacles(graph: &mut Graph) {
    let scripted = graph.pair_iter().filter(|(_, node)| node.has_scripts_assigned());
    let obstacles = scripted.filter_map(|(root, node)| Some((root, obstacle_of(node)?.clamped())));
    for (root, obstacle) in obstacles.collect::<Vec<_>>() {
        let Some(built) = built_mut(&mut graph[root]) else { continue };
        built.take_if(|it| it.obstacle != obstacle);
        let Built { layout, surface, .. } = built.get_or_insert_with(|| build(obstacle)).clone();
        let mut nodes = ObstacleNodes { graph, root, has_changed: false };
        nodes.fit_body(&layout, surface);
        nodes.fit_station(&layout);
        nodes.fit_ladder_and_signs(&layout);
        if nodes.has_changed {
            graph.update_hierarchical_data_for_descendants(root);
        }
    }
    crate::fit_ladders(graph);
}

/// The label for an obstacle's own station, which is the obstacle's main size.
pub(crate) fn station_label(graph: &Graph, station: &Node) -> Option<String> {
    let start = graph.try_get_node(station.parent()).ok().filter(|it| it.name() == START)?;
    Some(obstacle_of(graph.try_get_node(start.parent()).ok()?)?.label())
}

fn build(obstacle: Obstacle) -> Built {
    let layout = Arc::new(obstacle.layout());
    Built { obstacle, surface: surface_of(&layout.quads), layout }
}

fn surface_of(quads: &[Quad]) -> SurfaceResource {
    let (mut vertices, mut triangles) = (Vec::new(), Vec::new());
    for quad in quads {
        let (first, normal) = (vertices.len() as u32, quad.normal().as_vec3());
        triangles.extend(quad.triangles().map(|it| it.map(|index| first + index)));
        // The grid material draws an edge where a coordinate is 0 or 1. It would distort on a triangle.
        let uvs = match quad.triangles().count() {
            2 => [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y],
            _ => [Vec2::splat(0.5); 4],
        };
        vertices.extend(quad.corners.into_iter().zip(uvs).map(|(at, uv)| vertex(at, normal, uv)));
    }
    Resource::new_embedded(surface_data(vertices, triangles.into_iter()))
}

/// One obstacle's part of a scene.
struct ObstacleNodes<'a> {
    graph: &'a mut Graph,
    root: Handle<Node>,
    has_changed: bool,
}

impl ObstacleNodes<'_> {
    fn fit_body(&mut self, layout: &Layout, data: SurfaceResource) -> Option<()> {
        let (body, is_solid) = (self.child(self.root, "Body")?, !layout.quads.is_empty());
        if self.graph[body].is_enabled() != is_solid {
            self.graph[body].set_enabled(is_solid);
            self.has_changed = true;
        }
        let mesh = self.child(body, "Mesh").filter(|_| is_solid)?;
        let mesh = self.graph[mesh].cast_mut::<Mesh>()?;
        let old = mesh.surfaces().first().filter(|it| *it.data_ref() != data)?;
        // Unlike `set_surfaces`, this renews the bounding box and does not override the prefab.
        let surface = SurfaceBuilder::new(data).with_material(old.material().clone()).build();
        mesh.surfaces_mut()[0] = surface;
        self.has_changed = true;
        let collider = self.child(body, "Collider")?;
        resync(self.graph[collider].cast_mut::<Collider>()?, Collider::SHAPE);
        Some(())
    }

    /// The station itself is left where it is under Start, so that a designer can move it.
    fn fit_station(&mut self, layout: &Layout) -> Option<()> {
        let start = self.child(self.root, START)?;
        self.place(start, layout.start);
        let station = self.children(start).find(|it| it.has_script::<Station>())?.handle();
        for (index, &position) in layout.route.iter().enumerate() {
            let point = self.children(station).filter(|it| it.cast::<Sign>().is_none()).nth(index);
            self.place(point?.handle(), position);
        }
        Some(())
    }

    fn fit_ladder_and_signs(&mut self, layout: &Layout) -> Option<()> {
        let mut sign_parent = self.root;
        if let Some((centre, size)) = layout.ladder {
            let ladder = self.child(self.root, "Ladder")?;
            self.place(ladder, centre);
            if **self.graph[ladder].local_transform().scale() != to_engine(size) {
                self.graph[ladder].set_scale(to_engine(size));
                self.has_changed = true;
            }
            // A sign's {height} is its parent's scale.
            sign_parent = ladder;
        }
        for (name, &position) in SIGNS.into_iter().zip(&layout.signs) {
            self.child(sign_parent, name).into_iter().for_each(|sign| self.place(sign, position));
        }
        Some(())
    }

    /// Moves a node to a position that is relative to the obstacle.
    fn place(&mut self, node: Handle<Node>, position: DVec3) {
        let parents = lineage(self.graph, &self.graph[node]).skip(1);
        let parents = parents.take_while(|it| it.handle() != self.root);
        let to_obstacle = parents.fold(DAffine3::IDENTITY, |inner, it| local_transform(it) * inner);
        let local = to_engine(to_obstacle.inverse().transform_point3(position));
        let is_finite = local.iter().all(|it| it.is_finite());
        if is_finite && **self.graph[node].local_transform().position() != local {
            self.graph[node].set_position(local);
            self.has_changed = true;
        }
    }

    fn children(&self, parent: Handle<Node>) -> impl Iterator<Item = &Node> {
        self.graph[parent].children().iter().filter_map(|&it| self.graph.try_get_node(it).ok())
    }

    fn child(&self, parent: Handle<Node>, name: &str) -> Option<Handle<Node>> {
        self.children(parent).find(|it| it.name() == name).map(|it| it.handle())
    }
}
