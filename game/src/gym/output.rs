//! Brings the window, the renderer and the sound into line with the player's settings.

use std::{
    thread,
    time::{Duration, Instant},
};

use footwork_controller::clock::Pacer;
use footwork_player::settings::{Display, Quality, WindowMode};
use fyrox::{engine::InitializedGraphicsContext, scene::Scene, window::Fullscreen};

use super::{graphics, vsync};
use crate::canvas::render_target;

/// The longest side of the scene's picture, in pixels, which any driver can be expected to take.
const LONGEST_SIDE: f64 = 8192.0;

pub(super) struct Output {
    applied: Option<Display>,
    /// The command line's, which holds until the player chooses another.
    quality: Option<Quality>,
    pacer: Pacer,
    started: Instant,
    has_drawn: bool,
}

impl Output {
    pub fn new(quality: Option<Quality>) -> Self {
        Self {
            applied: None,
            quality,
            pacer: Pacer::default(),
            started: Instant::now(),
            has_drawn: false,
        }
    }

    /// Applies what has changed, and says what could not be.
    pub fn apply(
        &mut self,
        display: Display,
        is_shifted: bool,
        graphics: &mut InitializedGraphicsContext,
        scene: &mut Scene,
    ) -> Option<&'static str> {
        self.has_drawn = true;
        let before = self.applied.replace(display);
        if before.map(|before| before.quality) != Some(display.quality) {
            let quality = self.quality.take().unwrap_or(display.quality);
            graphics::set_quality(&mut graphics.renderer, quality);
        }
        // The window opens with these two as the defaults have them.
        let opened = before.unwrap_or_default();
        if opened.window_mode != display.window_mode {
            let is_full = display.window_mode == WindowMode::Fullscreen;
            graphics.window.set_fullscreen(is_full.then_some(Fullscreen::Borderless(None)));
        }
        if opened.volume != display.volume {
            crate::convert::set_volume(scene, display.volume);
        }
        scale_scene(
            scene,
            graphics.renderer.get_frame_size().into(),
            display.render_scale,
            is_shifted,
        );
        let is_refused = opened.vsync != display.vsync && !vsync::set(display.vsync);
        is_refused.then_some("This graphics driver has no switch for vertical sync.")
    }

    /// Waits out the frame cap. Call it before a frame's events are read, so that they are fresh.
    pub fn pace(&mut self) {
        if let Some(display) = self.applied.filter(|_| std::mem::take(&mut self.has_drawn)) {
            let wait = self.pacer.wait(self.started.elapsed().as_secs_f64(), display.frame_cap);
            thread::sleep(Duration::from_secs_f64(wait));
        }
    }
}

/// At any scale but 1, or when it is shifted, the scene is drawn to a texture, which the canvas
/// stretches over the window.
fn scale_scene(scene: &mut Scene, window: [u32; 2], scale: f64, is_shifted: bool) {
    let scale = scale.min(LONGEST_SIDE / f64::from(window[0].max(window[1])));
    let size = window.map(|side| ((f64::from(side) * scale).round() as u32).max(1));
    let wanted = (size != window || is_shifted).then_some(size);
    let target = &mut scene.rendering_options.render_target;
    *target = wanted.map(|size| render_target(target.take(), size));
}
