//! The prefabs that sections are built from, the daylight, and the player.

use footwork::{Abilities, CameraMode, Character, Movement, SceneReader, WallRun};
use fyrox::{
    core::{
        algebra::{UnitQuaternion, Vector3},
        color::Color,
        futures::executor::block_on,
        pool::Handle,
    },
    graph::SceneGraph,
    resource::texture::Texture,
    scene::{
        EnvironmentLightingSource, Scene,
        base::BaseBuilder,
        camera::CameraBuilder,
        collider::{ColliderBuilder, ColliderShape, GeometrySource},
        light::{
            BaseLightBuilder,
            directional::{CsmOptions, DirectionalLightBuilder, FrustumSplitOptions},
        },
        mesh::{
            MeshBuilder,
            surface::{self, SurfaceBuilder, SurfaceResource},
        },
        node::Node,
        pivot::PivotBuilder,
        rigidbody::{RigidBodyBuilder, RigidBodyType},
        skybox::SkyBoxBuilder,
        transform::TransformBuilder,
    },
};

use crate::{Drafted, draft_scene, kit::bare_scene, meshes, paint::SKY_FACES};

/// One tread of a spiral, in radians: 50 cm at a radius of 2.5 m.
pub const TREAD_ANGLE: f32 = 0.2;

/// A spiral's landing is this many treads long.
pub const LANDING_TREADS: u16 = 8;

/// What a prefab collides as.
#[derive(Clone, Copy)]
enum Solid {
    Box,
    Cylinder,
    Mesh,
    Nothing,
}

pub fn draft(reader: &SceneReader) -> Drafted {
    let drum = [[0.0, -0.5], [0.5, -0.5], [0.5, 0.5], [0.0, 0.5]];
    let landing = meshes::sector(TREAD_ANGLE * f32::from(LANDING_TREADS), LANDING_TREADS);
    for (name, shape, solid) in [
        ("block", surface::CUBE.resource(), Solid::Box),
        ("ramp", meshes::wedge(), Solid::Mesh),
        ("drum", meshes::lathe(&drum, 72, false), Solid::Cylinder),
        ("spiral_step", meshes::sector(TREAD_ANGLE, 1), Solid::Mesh),
        ("spiral_landing", landing, Solid::Mesh),
        ("rough", meshes::rough(), Solid::Mesh),
        ("stripe", surface::CUBE.resource(), Solid::Nothing),
        ("ring", meshes::lathe(&[[0.5, 0.5], [0.485, 0.5]], 72, false), Solid::Nothing),
    ] {
        draft_scene(reader, &format!("data/prefabs/{name}.rgs"), || {
            Ok(piece(reader, shape, solid))
        })?;
    }
    draft_scene(reader, "data/prefabs/crate.rgs", || {
        Ok(loose(reader, surface::CUBE.resource(), ColliderShape::cuboid(0.5, 0.5, 0.5), 30.0))
    })?;
    draft_scene(reader, "data/prefabs/ball.rgs", || {
        Ok(loose(reader, meshes::ball(), ColliderShape::ball(0.5), 8.0))
    })?;
    draft_scene(reader, "data/prefabs/daylight.rgs", || daylight(reader))?;
    draft_scene(reader, "data/prefabs/player.rgs", || Ok(player(reader)))
}

fn mesh(
    scene: &mut Scene,
    reader: &SceneReader,
    base: BaseBuilder,
    shape: SurfaceResource,
    material: &str,
) -> Handle<Node> {
    let material = reader.resources().request(format!("data/materials/{material}.material"));
    let surface = SurfaceBuilder::new(shape).with_material(material).build();
    MeshBuilder::new(base).with_surfaces(vec![surface]).build(&mut scene.graph).to_base()
}

fn named(name: &str) -> BaseBuilder {
    BaseBuilder::new().with_name(name)
}

fn piece(reader: &SceneReader, shape: SurfaceResource, solid: Solid) -> Scene {
    let mut scene = bare_scene();
    let base = named("Mesh").with_cast_shadows(!matches!(solid, Solid::Nothing));
    let mesh = mesh(&mut scene, reader, base, shape, "wall");
    let shape = match solid {
        Solid::Box => ColliderShape::cuboid(0.5, 0.5, 0.5),
        Solid::Cylinder => ColliderShape::cylinder(0.5, 0.5),
        Solid::Mesh => ColliderShape::trimesh(vec![GeometrySource(mesh)]),
        Solid::Nothing => return scene,
    };
    let collider =
        ColliderBuilder::new(named("Collider")).with_shape(shape).build(&mut scene.graph);
    RigidBodyBuilder::new(named("Body").with_child(collider))
        .with_body_type(RigidBodyType::Static)
        .build(&mut scene.graph);
    scene
}

/// A dynamic body, 1 m across.
fn loose(
    reader: &SceneReader,
    shape: SurfaceResource,
    collider: ColliderShape,
    kilograms: f32,
) -> Scene {
    let mut scene = bare_scene();
    let mesh = mesh(&mut scene, reader, named("Mesh"), shape, "crate");
    let collider = ColliderBuilder::new(named("Collider"))
        .with_shape(collider)
        .with_friction(0.8)
        .build(&mut scene.graph);
    RigidBodyBuilder::new(named("Body").with_child(mesh).with_child(collider))
        .with_mass(kilograms)
        .with_lin_damping(0.3)
        .with_ang_damping(1.0)
        .build(&mut scene.graph);
    scene
}

/// The sky and the ambient light belong to a scene, and do not come with a prefab's nodes.
pub fn set_sky(scene: &mut Scene, reader: &SceneReader) -> Drafted {
    let [side, top, bottom] =
        SKY_FACES.map(|face| block_on(reader.resources().request::<Texture>(face)).ok());
    let (front, back, left, right) = (side.clone(), side.clone(), side.clone(), side);
    let sky = SkyBoxBuilder { front, back, left, right, top, bottom }.build();
    scene.set_skybox(Some(sky.map_err(|error| format!("{error:?}"))?));
    scene.rendering_options.environment_lighting_source = EnvironmentLightingSource::AmbientColor;
    scene.rendering_options.ambient_lighting_color = Color::opaque(128, 130, 136);
    Ok(())
}

fn daylight(reader: &SceneReader) -> Drafted<Scene> {
    let mut scene = bare_scene();
    set_sky(&mut scene, reader)?;
    // A directional light shines down its own Y axis.
    let aim = UnitQuaternion::rotation_between(&Vector3::y(), &Vector3::new(0.62, 0.72, -0.36));
    let transform = TransformBuilder::new()
        .with_local_position(Vector3::new(0.0, 20.0, 0.0))
        .with_local_rotation(aim.unwrap_or_default());
    let light = BaseLightBuilder::new(named("Sun").with_local_transform(transform.build()))
        .with_color(Color::opaque(255, 244, 224))
        .with_intensity(2.1)
        .with_scatter_enabled(false);
    let mut shadows = CsmOptions::default();
    shadows.split_options = FrustumSplitOptions::Absolute { far_planes: [10.0, 35.0, 130.0] };
    shadows.set_shadow_bias(0.0002);
    DirectionalLightBuilder::new(light).with_csm_options(shadows).build(&mut scene.graph);
    Ok(scene)
}

/// The stand-in's outline as (radius, height): a skittle with shoulders.
const TORSO: [[f32; 2]; 14] = [
    [0.0, 0.0],
    [0.1, 0.01],
    [0.17, 0.06],
    [0.2, 0.16],
    [0.22, 0.5],
    [0.25, 0.85],
    [0.3, 1.12],
    [0.325, 1.26],
    [0.315, 1.36],
    [0.27, 1.44],
    [0.18, 1.49],
    [0.09, 1.51],
    [0.07, 1.56],
    [0.0, 1.6],
];

fn player(reader: &SceneReader) -> Scene {
    let mut scene = bare_scene();
    let mut part = |name, shape, material, at: [f32; 3], size: [f32; 3]| {
        let transform =
            TransformBuilder::new().with_local_position(at.into()).with_local_scale(size.into());
        mesh(
            &mut scene,
            reader,
            named(name).with_local_transform(transform.build()),
            shape,
            material,
        )
    };
    let ball = meshes::ball();
    let body = [
        part("Torso", meshes::lathe(&TORSO, 24, true), "figure", [0.0; 3], [1.0, 1.0, 0.72]),
        part("Pack", ball.clone(), "accent", [0.0, 1.17, -0.19], [0.36, 0.46, 0.24]),
        part("Left arm", ball.clone(), "accent", [0.345, 1.06, 0.0], [0.14, 0.62, 0.17]),
        part("Right arm", ball.clone(), "accent", [-0.345, 1.06, 0.0], [0.14, 0.62, 0.17]),
    ];
    let face = [
        part("Skull", ball.clone(), "figure", [0.0, -0.19, 0.0], [0.36, 0.38, 0.37]),
        part("Visor", ball, "board", [0.0, -0.17, 0.075], [0.31, 0.17, 0.27]),
    ];
    let mut group = |name, height, children: &[Handle<Node>]| {
        let transform = TransformBuilder::new().with_local_position(Vector3::y() * height).build();
        let base =
            children.iter().fold(named(name).with_local_transform(transform), |base, &child| {
                base.with_child(child)
            });
        PivotBuilder::new(base).build(&mut scene.graph).to_base()
    };
    let mut character = Character::default();
    *character.figure = group("Figure", 0.0, &body);
    *character.head = group("Head", 1.92, &face);

    let resources = reader.resources();
    let mut movement = Movement::default();
    *movement.tuning = Some(resources.request("data/tuning/gym.tuning"));
    let (mut wall_run, mut abilities) = (WallRun::default(), Abilities::default());
    *wall_run.tuning = Some(resources.request("data/tuning/default.wallrun"));
    *abilities.tuning = Some(resources.request("data/tuning/default.abilities"));
    let mut cameras = CameraMode::default();
    let eye = TransformBuilder::new().with_local_position(Vector3::new(0.0, 1.75, 0.25)).build();
    *cameras.camera = CameraBuilder::new(named("Camera").with_local_transform(eye))
        .with_z_far(1000.0)
        .build(&mut scene.graph);
    *cameras.first_person = Some(resources.request("data/cameras/first_person.camera"));
    *cameras.third_person = Some(resources.request("data/cameras/third_person.camera"));

    // The scripts go on the root, so that they are on the node that a scene places.
    let root = scene.graph.root();
    scene.graph[root].add_script(character);
    scene.graph[root].add_script(movement);
    scene.graph[root].add_script(cameras);
    scene.graph[root].add_script(wall_run);
    scene.graph[root].add_script(abilities);
    scene
}
