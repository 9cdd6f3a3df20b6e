//! The prefabs that sections are built from, the daylight, and the player.

use footwork::{
    Abilities, Animation, CameraMode, Character, Ladder, Movement, SceneReader, Sounds, WallRun,
    Water,
};
use fyrox::{
    core::{
        algebra::{UnitQuaternion, Vector3},
        color::Color,
        futures::executor::block_on,
        pool::Handle,
    },
    graph::SceneGraph,
    resource::{model::ModelResourceExtension, texture::Texture},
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
            Mesh, MeshBuilder, RenderPath,
            surface::{self, SurfaceBuilder, SurfaceResource},
        },
        node::Node,
        rigidbody::{RigidBodyBuilder, RigidBodyType},
        skybox::SkyBoxBuilder,
        sound::listener::ListenerBuilder,
        transform::TransformBuilder,
    },
};

use crate::{Drafted, draft_scene, kit::bare_scene, meshes, paint::SKY_FACES};

/// One tread of a spiral, in radians: 50 cm at a radius of 2.5 m.
pub const TREAD_ANGLE: f32 = 0.2;

/// A spiral's landing is this many treads long.
pub const LANDING_TREADS: u16 = 8;

pub const LADDER_SIZE: [f32; 3] = [0.5, 4.0, 0.2];
pub const WATER_SIZE: [f32; 3] = [8.0, 2.0, 8.0];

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
        ("foliage", meshes::foliage(), Solid::Mesh),
        ("post", meshes::lathe(&drum, 12, false), Solid::Cylinder),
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
    draft_scene(reader, "data/prefabs/ladder.rgs", || Ok(ladder(reader)))?;
    draft_scene(reader, "data/prefabs/water.rgs", || Ok(water(reader)))?;
    draft_scene(reader, "data/prefabs/daylight.rgs", || daylight(reader))?;
    draft_scene(reader, "data/prefabs/player.rgs", || player(reader))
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

/// A zone's mesh, which stands on the prefab's origin and fills `size` from there towards -Z.
fn zone(scene: &mut Scene, reader: &SceneReader, name: &str, size: [f32; 3]) -> Handle<Node> {
    let zone = mesh(scene, reader, named(name), surface::CUBE.resource(), &name.to_lowercase());
    scene.graph[zone].set_position(Vector3::new(0.0, size[1], -size[2]) / 2.0);
    scene.graph[zone].set_scale(size.into());
    zone
}

fn ladder(reader: &SceneReader) -> Scene {
    let (mut scene, mut script) = (bare_scene(), Ladder::default());
    let node = zone(&mut scene, reader, "Ladder", LADDER_SIZE);
    *script.builds_mesh = true;
    scene.graph[node].add_script(script);
    scene.graph.update_hierarchical_data();
    footwork::rebuild_obstacles(&mut scene.graph);
    scene
}

fn water(reader: &SceneReader) -> Scene {
    let mut scene = bare_scene();
    let node = zone(&mut scene, reader, "Water", WATER_SIZE);
    scene.graph[node].add_script(Water::default());
    if let Some(mesh) = scene.graph[node].cast_mut::<Mesh>() {
        mesh.set_render_path(RenderPath::Forward);
    }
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
    // About five texels of the smallest shadow map. With less, a character shadows itself in speckles.
    shadows.set_shadow_bias(0.0006);
    DirectionalLightBuilder::new(light).with_csm_options(shadows).build(&mut scene.graph);
    Ok(scene)
}

fn player(reader: &SceneReader) -> Drafted<Scene> {
    let (mut scene, resources) = (bare_scene(), reader.resources());
    let mut animation = Animation::default();
    *animation.rig = Some(resources.request("data/mannequin/mannequin.rig"));
    *animation.model =
        reader.prefab("data/mannequin/mannequin.glb".as_ref())?.instantiate(&mut scene);

    let mut sounds = Sounds::default();
    for (field, name) in [
        (&mut sounds.step, "step"),
        (&mut sounds.mud_step, "mud_step"),
        (&mut sounds.ice_step, "ice_step"),
        (&mut sounds.wall_step, "wall_step"),
        (&mut sounds.wall_enter, "wall_enter"),
        (&mut sounds.jump, "jump"),
        (&mut sounds.landing, "landing"),
    ] {
        **field = Some(resources.request(format!("data/sounds/{name}.wav")));
    }

    let mut movement = Movement::default();
    *movement.tuning = Some(resources.request("data/tuning/gym.tuning"));
    *movement.climb = Some(resources.request("data/tuning/default.climb"));
    *movement.swim = Some(resources.request("data/tuning/default.swim"));
    let (mut wall_run, mut abilities) = (WallRun::default(), Abilities::default());
    *wall_run.tuning = Some(resources.request("data/tuning/default.wallrun"));
    *abilities.tuning = Some(resources.request("data/tuning/default.abilities"));
    let mut cameras = CameraMode::default();
    let eye = TransformBuilder::new().with_local_position(Vector3::new(0.0, 1.75, 0.25)).build();
    let ears = ListenerBuilder::new(named("Listener")).build(&mut scene.graph);
    *cameras.camera =
        CameraBuilder::new(named("Camera").with_local_transform(eye).with_child(ears))
            .with_z_far(1000.0)
            .build(&mut scene.graph);
    *cameras.first_person = Some(resources.request("data/cameras/first_person.preset"));
    *cameras.third_person = Some(resources.request("data/cameras/third_person.preset"));
    *cameras.settings = Some(resources.request("data/cameras/project.cameras"));

    // The scripts go on the root, so that they are on the node that a scene places.
    let root = scene.graph.root();
    scene.graph[root].add_script(Character::default());
    scene.graph[root].add_script(movement);
    scene.graph[root].add_script(cameras);
    scene.graph[root].add_script(wall_run);
    scene.graph[root].add_script(abilities);
    scene.graph[root].add_script(animation);
    scene.graph[root].add_script(sounds);
    Ok(scene)
}
