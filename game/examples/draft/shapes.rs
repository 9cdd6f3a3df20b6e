//! The obstacles that are built from their script's fields. The script gives every node its position.

use footwork::{
    DoorwayShape, GapClaim, GapShape, Ladder, LadderShape, RampShape, SceneReader, StairsShape,
    Station, StationKind,
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{
        base::BaseBuilder,
        collider::{ColliderBuilder, ColliderShape, GeometrySource},
        mesh::{
            MeshBuilder,
            surface::{self, SurfaceBuilder},
        },
        node::Node,
        rigidbody::{RigidBodyBuilder, RigidBodyType},
    },
    script::ScriptTrait,
};

use crate::{
    Drafted, draft_scene,
    kit::{DARK_INK, Kit, LIGHT_INK},
};

type Build = fn(&mut Kit);

const SHAPES: [(&str, Build); 5] =
    [("stairs", stairs), ("ramp", ramp), ("gap", gap), ("doorway", doorway), ("ladder", ladder)];

pub fn draft(reader: &SceneReader) -> Drafted {
    std::fs::create_dir_all("data/prefabs/obstacles")?;
    SHAPES.into_iter().try_for_each(|(name, build)| {
        draft_scene(reader, &format!("data/prefabs/obstacles/{name}.rgs"), || {
            let mut kit = Kit::new(reader);
            build(&mut kit);
            footwork::rebuild_obstacles(&mut kit.scene.graph);
            Ok(kit.scene)
        })
    })
}

fn stairs(kit: &mut Kit) {
    obstacle(kit, StairsShape::default(), "stairs", StationKind::Stairs, 1);
    kit.floor_lettering("{riser} cm", [0.0; 3], 0.0, 0.8, DARK_INK);
}

fn ramp(kit: &mut Kit) {
    obstacle(kit, RampShape::default(), "slopes", StationKind::WalkableSlope, 3);
    kit.floor_lettering("{slope}°", [0.0; 3], 0.0, 0.8, DARK_INK);
}

fn gap(kit: &mut Kit) {
    let kind = StationKind::Gap { walk: GapClaim::Unclaimed, sprint: GapClaim::Makes };
    obstacle(kit, GapShape::default(), "gaps", kind, 1);
    kit.floor_lettering("{gap} cm", [0.0; 3], 0.0, 0.9, LIGHT_INK);
}

fn doorway(kit: &mut Kit) {
    obstacle(kit, DoorwayShape::default(), "doorways", StationKind::TightDoorway, 1);
    for yaw in [0.0, 180.0] {
        kit.lettering("{door_width} × {door_height} cm", [0.0; 3], yaw, 0.42, DARK_INK);
    }
    let graph = &mut kit.scene.graph;
    let back = *graph[graph.root()].children().last().expect("a sign was just added");
    graph[back].set_name("Back sign");
}

fn ladder(kit: &mut Kit) {
    obstacle(kit, LadderShape::default(), "wall", StationKind::Ladder, 1);
    let (ladder, mut script) = (mesh(kit, "Ladder", "ladder"), Ladder::default());
    *script.builds_mesh = true;
    kit.scene.graph[ladder].add_script(script);
    kit.inside(ladder, |kit| kit.floor_lettering("{height} cm", [0.0; 3], 0.0, 0.8, DARK_INK));
}

/// What every kind has: its script, a body, and a station with a route of so many points.
fn obstacle(kit: &mut Kit, shape: impl ScriptTrait, paint: &str, kind: StationKind, points: u8) {
    let (root, mesh) = (kit.scene.graph.root(), mesh(kit, "Mesh", paint));
    let graph = &mut kit.scene.graph;
    graph[root].add_script(shape);
    let collider = ColliderBuilder::new(BaseBuilder::new().with_name("Collider"))
        .with_shape(ColliderShape::trimesh(vec![GeometrySource(mesh)]))
        .build(graph);
    let body = BaseBuilder::new().with_name("Body").with_child(mesh).with_child(collider);
    RigidBodyBuilder::new(body).with_body_type(RigidBodyType::Static).build(graph);
    kit.group("Start", [0.0; 3], 0.0, |kit| {
        let station = kit.group("Station", [0.0; 3], 0.0, |kit| {
            for point in 1..=points {
                kit.group(&format!("Point {point}"), [0.0; 3], 0.0, |_| {});
            }
        });
        let mut script = Station::default();
        *script.kind = kind;
        kit.scene.graph[station].add_script(script);
    });
}

fn mesh(kit: &mut Kit, name: &str, material: &str) -> Handle<Node> {
    let material = kit.request(&format!("materials/{material}.material"));
    let surface = SurfaceBuilder::new(surface::CUBE.resource()).with_material(material).build();
    let mesh = MeshBuilder::new(BaseBuilder::new().with_name(name)).with_surfaces(vec![surface]);
    mesh.build(&mut kit.scene.graph).to_base()
}
