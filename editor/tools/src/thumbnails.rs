//! Thumbnails of prefabs and models for the Asset Browser.
//!
//! Fyrox's own are taken level and head-on, under a light that points straight down, so stairs, a
//! ramp and a block all show only their front. They have nothing to draw for a prefab with no mesh.

use footwork::{Character, Sign, Tuning};
use fyrox::{
    asset::{
        manager::ResourceManager,
        untyped::{ResourceKind, UntypedResource},
    },
    core::{
        TypeUuidProvider, Uuid,
        algebra::{UnitQuaternion, Vector2, Vector3},
        color::Color,
        math::aabb::AxisAlignedBoundingBox,
        pool::Handle,
    },
    engine::{Engine, GraphicsContext},
    graph::SceneGraph,
    graphics::framebuffer::ReadTarget,
    resource::{
        model::{Model, ModelResource, ModelResourceExtension},
        texture::{TextureKind, TexturePixelKind, TextureResource, TextureResourceExtension},
    },
    scene::{
        Scene,
        base::BaseBuilder,
        camera::{Camera, CameraBuilder, PerspectiveProjection, Projection},
        node::Node,
        skybox::SkyBox,
    },
};
use fyroxed_base::{
    Editor,
    asset::preview::{
        AssetPreviewGenerator, AssetPreviewTexture, ModelPreview, make_preview_scene,
    },
};

use crate::{gizmos::Pen, sky::Sky, work_light};

/// The browser's icon size, in pixels. Meshes are drawn at twice this, which smooths their edges.
const ICON_SIZE: u32 = 60;

/// Meshes are light, and gizmos and signs are dark.
const BEHIND_MESHES: Color = Color::opaque(58, 68, 84);
const BEHIND_GIZMOS: Color = Color::opaque(215, 220, 228);

/// The camera's field of view, pitch and yaw, in degrees.
const FOV: f32 = 20.0;
const PITCH: f32 = 25.0;
const YAW: f32 = -55.0;

pub fn install(editor: &mut Editor) {
    editor
        .asset_browser
        .preview_generators
        .add(<Model as TypeUuidProvider>::type_uuid(), Thumbnails);
}

struct Thumbnails;

impl AssetPreviewGenerator for Thumbnails {
    fn generate_scene(
        &mut self,
        resource: &UntypedResource,
        resources: &ResourceManager,
        scene: &mut Scene,
        camera: Handle<Camera>,
    ) -> Handle<Node> {
        ModelPreview.generate_scene(resource, resources, scene, camera)
    }

    fn generate_preview(
        &mut self,
        resource: &UntypedResource,
        engine: &mut Engine,
    ) -> Option<AssetPreviewTexture> {
        let (mut scene, size) = stage(&resource.try_cast::<Model>()?);
        let texture = render(&mut scene, size, engine)?;
        Some(AssetPreviewTexture { texture, flip_y: true, color: Color::WHITE })
    }

    fn simple_icon(
        &self,
        resource: &UntypedResource,
        resources: &ResourceManager,
    ) -> Option<TextureResource> {
        ModelPreview.simple_icon(resource, resources)
    }
}

/// A scene that shows the prefab to its one enabled camera, and the size to draw it at.
fn stage(prefab: &ModelResource) -> (Scene, u32) {
    let mut scene = make_preview_scene(false);
    prefab.instantiate(&mut scene);
    footwork::inherit_scripts(&mut scene.graph);
    footwork::rebuild_obstacles(&mut scene.graph);
    let cameras = scene.graph.linear_iter_mut().filter_map(|it| it.cast_mut::<Camera>());
    cameras.for_each(|camera| _ = camera.set_enabled(false));
    if !scene.graph.linear_iter().any(work_light::is_light) {
        work_light::sun(BaseBuilder::new().with_cast_shadows(false), &mut scene.graph);
    }
    scene.rendering_options.ambient_lighting_color = Color::repeat_opaque(130);

    let mut points = mesh_corners(&scene);
    let has_mesh = !points.is_empty();
    let signs = scene.graph.linear_iter_mut().filter_map(|it| it.cast_mut::<Sign>());
    for sign in signs {
        // Its own text would be too small to read.
        sign.show_instead(Some(if has_mesh { "" } else { "Abc" }.to_owned()));
        if !has_mesh {
            let extent = Vector3::x() * *sign.size;
            points.extend([extent, -extent].map(|it| sign.global_position() + it));
        }
    }
    if !has_mesh {
        Pen(&mut scene.drawing_context).landmarks(&scene.graph, &Tuning::default());
        points.extend(scene.drawing_context.lines.iter().flat_map(|line| [line.begin, line.end]));
    }
    let background = if has_mesh { BEHIND_MESHES } else { BEHIND_GIZMOS };
    scene.set_skybox(Some(SkyBox::from_single_color(background)));
    if points.is_empty() {
        Sky::of(Some(prefab)).swap_with(&mut scene);
    }
    add_camera(&mut scene, &points);
    (scene, if has_mesh { 2 * ICON_SIZE } else { ICON_SIZE })
}

/// The corners of the box round each mesh that is shown.
fn mesh_corners(scene: &Scene) -> Vec<Vector3<f32>> {
    let shown =
        scene.graph.linear_iter().filter(|it| it.global_visibility() && it.is_globally_enabled());
    let boxes = shown.filter(|it| it.is_mesh()).map(|it| it.world_bounding_box());
    boxes.filter(AxisAlignedBoundingBox::is_valid).flat_map(|it| it.corners()).collect()
}

/// It looks down at `points` from one side, and they fill its view. With none, it looks at the sky.
fn add_camera(scene: &mut Scene, points: &[Vector3<f32>]) {
    let camera = CameraBuilder::new(BaseBuilder::new());
    if points.is_empty() {
        let camera = camera.build(&mut scene.graph);
        return scene.graph[camera].set_rotation_x(-PITCH.to_radians());
    }
    // A character faces +Z, and anything else is approached along it.
    let mut roots = scene.graph[scene.graph.root()].children().iter();
    let is_character = roots.any(|&it| scene.graph[it].has_script::<Character>());
    let yaw: f32 = if is_character { 200.0 } else { YAW };
    let rotation = UnitQuaternion::from_euler_angles(PITCH.to_radians(), yaw.to_radians(), 0.0);
    let in_view: Vec<_> = points.iter().map(|it| rotation.inverse() * it).collect();
    let bounds = AxisAlignedBoundingBox::from_points(&in_view);
    let half = bounds.half_extents();
    let distance =
        1.05 * half.x.max(half.y).max(0.01) / (FOV.to_radians() / 2.0).tan() + half.z / 2.0;
    // The builder's `with_fov` has no effect.
    let lens = PerspectiveProjection {
        fov: FOV.to_radians(),
        z_near: distance / 20.0,
        z_far: 4.0 * distance,
    };
    let camera = camera.with_projection(Projection::Perspective(lens)).build(&mut scene.graph);
    scene.graph[camera].set_rotation(rotation);
    scene.graph[camera].set_position(rotation * (bounds.center() - Vector3::z() * distance));
}

fn render(scene: &mut Scene, size: u32, engine: &mut Engine) -> Option<TextureResource> {
    let GraphicsContext::Initialized(graphics) = &mut engine.graphics_context else { return None };
    scene.rendering_options.render_target = Some(TextureResource::new_render_target(size, size));
    // With no time, a dynamic body stays where it is.
    scene.update(Vector2::repeat(size as f32), 0.0, Default::default());
    // The renderer keeps its buffers under a scene's handle, and this scene has none.
    let (renderer, handle) = (&mut graphics.renderer, Handle::new(u32::MAX, u32::MAX));
    // It holds the signs of whatever was drawn last.
    renderer.dynamic_surface_cache.clear();
    let drawn = renderer.render_scene(handle, scene, 0.0, 0.0, &engine.resource_manager).ok();
    let pixels =
        drawn.and_then(|it| it.scene_data.ldr_scene_framebuffer.read_pixels(ReadTarget::Color(0)));
    renderer.scene_data_map.remove(&handle);
    let kind = TextureKind::Rectangle { width: size, height: size };
    TextureResource::from_bytes(
        Uuid::new_v4(),
        kind,
        TexturePixelKind::RGBA8,
        pixels?,
        ResourceKind::Embedded,
    )
}

#[cfg(test)]
mod tests {
    use footwork::{Project, SceneReader};

    use super::*;

    #[test]
    fn a_prefab_fills_the_view_of_the_only_camera() {
        Project::enter().unwrap();
        let reader = SceneReader::headless();
        for name in ["player", "block", "obstacles/gap", "obstacles/ladder", "station", "marker"] {
            let prefab = reader.prefab(format!("data/prefabs/{name}.rgs").as_ref()).unwrap();
            let (mut scene, _) = stage(&prefab);
            let size = Vector2::repeat(2.0);
            scene.update(size, 0.0, Default::default());
            let cameras = scene.graph.linear_iter().filter_map(|it| it.cast::<Camera>());
            let [camera] = cameras.filter(|it| it.is_enabled()).collect::<Vec<_>>()[..] else {
                panic!("{name} has no camera, or several")
            };
            let lines = scene.drawing_context.lines.iter().map(|line| line.end);
            let from_middle = |point| camera.project(point, size).unwrap().add_scalar(-1.0).amax();
            let furthest = lines.chain(mesh_corners(&scene)).map(from_middle).fold(0.0, f32::max);
            assert!((0.75..1.05).contains(&furthest), "{name}: {furthest}");
        }
    }
}
