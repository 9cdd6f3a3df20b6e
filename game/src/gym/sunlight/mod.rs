//! A shader for the sun's light that has hard shadows only.
//!
//! Fyrox's own chooses between hard and soft shadows for each pixel, and a software renderer pays for the
//! soft ones' 81 samples whichever is chosen. This one draws the same picture without them.

use fyrox::{
    core::sstorage::ImmutableString,
    graphics::error::FrameworkError,
    renderer::{Renderer, cache::shader::RenderPassData},
};

/// The pass that Fyrox runs, and where its own is kept while that is replaced.
const RUNNING: &str = "Primary";
const REPLACED: &str = "Replaced";

/// Uses this shader if the renderer's quality has hard shadows, and Fyrox's own if it has soft ones.
pub(super) fn follow_quality(renderer: &mut Renderer) -> Result<(), FrameworkError> {
    let is_soft = renderer.get_quality_settings().csm_settings.pcf;
    let [running, replaced] = [RUNNING, REPLACED].map(ImmutableString::new);
    let shader = &mut renderer.renderer_resources.shaders.directional_light;
    if let Some(own) = shader.render_passes.remove(&replaced) {
        shader.render_passes.insert(running.clone(), own);
    }
    if !is_soft {
        let [vertex, fragment] =
            [include_str!("vertex.glsl"), include_str!("fragment.glsl")].map(str::to_owned);
        let program = renderer.server.create_program(
            "Sunlight",
            vertex,
            0,
            fragment,
            0,
            &shader.resources,
        )?;
        let draw_params = shader.get(&running)?.draw_params.clone();
        let own = shader.render_passes.insert(running, RenderPassData { program, draw_params });
        shader.render_passes.extend(own.map(|own| (replaced, own)));
    }
    Ok(())
}
