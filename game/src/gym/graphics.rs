//! The renderer's settings, and reading a picture back from it.

use std::path::Path;

use footwork_controller::files::FileError;
use footwork_player::settings::Quality;
use fyrox::{
    core::{log::Log, pool::Handle},
    graphics::framebuffer::ReadTarget,
    graphics_gl::server::GlGraphicsServer,
    renderer::{QualitySettings, Renderer},
    scene::Scene,
};
use glow::HasContext;
use image::{DynamicImage, ImageFormat, RgbaImage};

pub(super) fn set_quality(renderer: &mut Renderer, quality: Quality) {
    set_engine_quality(renderer, quality);
    Log::verify(super::sunlight::follow_quality(renderer));
}

/// Changes the engine's own settings, and none of its shaders.
pub(super) fn set_engine_quality(renderer: &mut Renderer, quality: Quality) {
    let (mut settings, shadow_size) = match quality {
        Quality::Automatic if is_software(renderer) => (QualitySettings::low(), 1024),
        Quality::Low => (QualitySettings::low(), 1024),
        Quality::Medium => (QualitySettings { use_ssao: false, ..QualitySettings::high() }, 2048),
        _ => (QualitySettings::high(), 4096),
    };
    settings.csm_settings.size = shadow_size;
    settings.csm_settings.precision = fyrox::renderer::ShadowMapPrecision::Full;
    settings.hdr_settings.bloom_settings.use_bloom = false;
    Log::verify(renderer.set_quality_settings(&settings));
}

/// The driver's name for what draws.
pub(super) fn renderer_name(renderer: &Renderer) -> String {
    let server = renderer.graphics_server().as_any().downcast_ref::<GlGraphicsServer>();
    #[expect(unsafe_code, reason = "Fyrox does not report the renderer's name")]
    // SAFETY: the renderer's context is current on this thread, and every version has this string.
    server.map(|it| unsafe { it.gl.get_parameter_string(glow::RENDERER) }).unwrap_or_default()
}

fn is_software(renderer: &Renderer) -> bool {
    let name = renderer_name(renderer).to_lowercase();
    ["llvmpipe", "softpipe", "swiftshader", "software", "basic render"]
        .iter()
        .any(|kind| name.contains(kind))
}

/// Saves the last frame of `scene`, without the HUD, as a PNG file.
pub(super) fn save_picture(
    renderer: &Renderer,
    scene: Handle<Scene>,
    path: &Path,
) -> Result<(), FileError> {
    let (width, height) = renderer.get_frame_size();
    let frame =
        renderer.scene_data_map.get(&scene).map(|data| &data.scene_data.ldr_scene_framebuffer);
    let pixels = frame.and_then(|frame| frame.read_pixels(ReadTarget::Color(0)));
    let image =
        pixels.and_then(|pixels| RgbaImage::from_raw(width, height, pixels)).ok_or_else(|| {
            FileError::new(path, "the frame could not be read back from the renderer")
        })?;
    // OpenGL's rows run from the bottom.
    let image = DynamicImage::from(image).flipv().into_rgb8();
    image
        .save_with_format(path, ImageFormat::Png)
        .map_err(|error| FileError::new(path, format_args!("cannot be written: {error}")))
}
