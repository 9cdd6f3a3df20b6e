//! Fyrox's colliders, as the controller meets them.

use footwork::{LiveLevel, SolidModel};
use footwork_controller::glam::DVec3;
use footwork_player::level::Level;
use fyrox::{
    core::{
        algebra::{UnitQuaternion, Vector2, Vector3},
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{
        base::BaseBuilder,
        collider::{
            Collider, ColliderBuilder, ColliderShape, ConvexPolyhedronShape, GeometrySource,
        },
        graph::{
            Graph,
            physics::{Intersection, RayCastOptions},
        },
        mesh::{
            MeshBuilder,
            surface::{CUBE, SurfaceBuilder},
        },
        node::Node,
        pivot::PivotBuilder,
        rigidbody::{RigidBodyBuilder, RigidBodyType},
        terrain::TerrainBuilder,
    },
};

use crate::play::assert_near;

/// A collider on a static body of its own. Returns the collider.
pub fn add_collider(graph: &mut Graph, shape: ColliderShape) -> Handle<Collider> {
    let collider = ColliderBuilder::new(BaseBuilder::new().with_name("Collider"))
        .with_shape(shape)
        .build(graph);
    let body = BaseBuilder::new().with_name("Body").with_child(collider);
    RigidBodyBuilder::new(body).with_body_type(RigidBodyType::Static).build(graph);
    collider
}

fn cube(graph: &mut Graph) -> GeometrySource {
    let surface = SurfaceBuilder::new(CUBE.resource()).build();
    GeometrySource(
        MeshBuilder::new(BaseBuilder::new()).with_surfaces(vec![surface]).build(graph).to_base(),
    )
}

/// Puts all that the graph holds under a new node, and returns that.
fn nest(graph: &mut Graph) -> Handle<Node> {
    let children = graph[graph.root()].children().to_vec();
    let parent = PivotBuilder::new(BaseBuilder::new().with_name("Group")).build(graph).to_base();
    children.into_iter().for_each(|child| graph.link_nodes(child, parent));
    parent
}

fn level(graph: &mut Graph) -> Result<Level, String> {
    graph.update_hierarchical_data();
    LiveLevel::read(graph, "a.rgs".as_ref(), Vec::new())
        .map(|live| live.level)
        .map_err(|error| error.to_string())
}

#[test]
fn every_shape_is_met_where_it_is_drawn_when_nested_turned_and_scaled() {
    let shapes: [fn(&mut Graph) -> ColliderShape; 7] = [
        |_| ColliderShape::cuboid(0.5, 0.5, 0.5),
        |_| ColliderShape::ball(0.5),
        |_| ColliderShape::capsule_y(0.2, 0.3),
        |_| ColliderShape::cylinder(0.5, 0.5),
        |_| ColliderShape::cone(0.5, 0.5),
        |graph| ColliderShape::trimesh(vec![cube(graph)]),
        |graph| ColliderShape::Polyhedron(ConvexPolyhedronShape { geometry_source: cube(graph) }),
    ];
    for (i, shape) in shapes.into_iter().enumerate() {
        for scale in [[4.0; 3], [2.0, 4.0, 3.0]] {
            let mut graph = Graph::new();
            let shape = shape(&mut graph);
            add_collider(&mut graph, shape);
            let inner = nest(&mut graph);
            graph[inner].set_position_xyz(1.0, 1.0, 0.0);
            let outer = nest(&mut graph);
            graph[outer].set_scale(scale.into());
            graph[outer].set_rotation(UnitQuaternion::from_axis_angle(
                &Vector3::y_axis(),
                90_f32.to_radians(),
            ));
            let top = level(&mut graph)
                .unwrap()
                .world
                .floor_below(DVec3::new(0.0, 9.0, -f64::from(scale[0])), 9.0);
            assert_near(top.unwrap_or_else(|| panic!("shape {i} is missing")), 6.0, 1e-3);
        }
    }
}

#[test]
fn a_height_field_follows_its_terrain() {
    let mut graph = Graph::new();
    let terrain = TerrainBuilder::new(BaseBuilder::new())
        .with_width_chunks(-1..1)
        .with_length_chunks(0..1)
        .with_height_map_size(Vector2::new(19, 19))
        .with_block_size(Vector2::new(9, 9))
        .build(&mut graph);
    graph[terrain].for_each_height_map_pixel(|height, at| *height = 0.1 * at.x + 0.2 * at.y);
    graph[terrain].set_position_xyz(0.0, 1.0, 0.0);
    add_collider(&mut graph, ColliderShape::heightfield(GeometrySource(terrain.to_base())));
    let world = level(&mut graph).unwrap().world;
    let height = |x, z| world.floor_below(DVec3::new(x, 20.0, z), 40.0).unwrap();
    let drawn = graph[terrain].get_height(Vector2::new(3, 4)).unwrap();
    assert_near(height(3.0, 4.0), 1.0 + f64::from(drawn), 1e-4);
    assert_near(height(-5.7, 9.6) - height(3.3, 4.6), -0.9 + 1.0, 1e-4);
}

#[test]
fn sensors_and_disabled_colliders_are_not_solid() {
    let mut graph = Graph::new();
    let sensor = add_collider(&mut graph, ColliderShape::ball(1.0));
    graph[sensor].set_is_sensor(true);
    let disabled = add_collider(&mut graph, ColliderShape::ball(1.0));
    let body = graph[disabled].parent();
    graph[body].set_enabled(false);
    assert_eq!(level(&mut graph).unwrap().world.floor_below(DVec3::Y * 5.0, 10.0), None);
}

#[test]
fn a_collider_with_no_volume_is_refused_by_name() {
    let mut graph = Graph::new();
    add_collider(&mut graph, ColliderShape::cuboid(1.0, 0.0, 1.0));
    nest(&mut graph);
    let error = level(&mut graph).unwrap_err();
    assert!(
        error.starts_with("a.rgs: collider `Group/Body/Collider`: it has no volume"),
        "{error}"
    );
}

#[test]
fn a_solid_model_is_solid_at_its_scale_for_the_controller_and_for_fyroxs_physics() {
    let mut graph = Graph::new();
    let mesh = cube(&mut graph).0;
    graph[mesh].set_scale_xyz(4.0, 1.0, 4.0);
    let model = nest(&mut graph);
    graph[model].add_script(SolidModel::default());
    graph[model].local_transform_mut().set_scale(Vector3::repeat(2.0)).set_position(Vector3::y());
    graph.update_hierarchical_data();
    let mut live = LiveLevel::read(&graph, "scene".as_ref(), Vec::new()).unwrap();
    for _ in 0..3 {
        live.follow(&mut graph);
        graph.update(Vector2::repeat(1.0), 1.0 / 60.0, Default::default());
    }
    assert_eq!(live.level.world.ids().count(), 1);
    assert_near(live.level.world.floor_below(DVec3::new(3.5, 5.0, 1.0), 9.0).unwrap(), 2.0, 1e-4);

    let (ray_origin, ray_direction) = (Vector3::new(3.5, 5.0, 1.0).into(), -Vector3::y());
    let (groups, mut hits) = (Default::default(), Vec::<Intersection>::new());
    let ray =
        RayCastOptions { ray_origin, ray_direction, max_len: 9.0, groups, sort_results: true };
    graph.physics.cast_ray(ray, &mut hits);
    assert_near(f64::from(hits[0].position.y), 2.0, 1e-4);
}
