//! One scene's runtime, fed by the window and the pads, and timed by the frames that are drawn.

use std::time::Instant;

use footwork_core::input::{Action, InputEvent, WarmUp};
use fyrox::{
    core::pool::Handle, engine::GraphicsContext, event::Event, plugin::PluginContext, scene::Scene,
};

use crate::{
    Runtime,
    devices::{Cursor, Pads, window_event},
};

/// What a frame brought.
pub(super) struct Played {
    pub dt: f64,
    pub pressed: Vec<Action>,
}

pub(super) struct Driver {
    pub scene: Handle<Scene>,
    pub runtime: Runtime,
    pub cursor: Cursor,
    pads: Pads,
    last_frame: Instant,
    warm_up: WarmUp,
}

impl Driver {
    pub fn new(scene: Handle<Scene>, runtime: Runtime) -> Self {
        let mut cursor = Cursor::default();
        cursor.capture(!runtime.input.is_scripted());
        Self {
            scene,
            runtime,
            cursor,
            pads: Pads::open(),
            last_frame: Instant::now(),
            warm_up: WarmUp::default(),
        }
    }

    pub fn handle(&mut self, event: &Event<()>) {
        let Some(event) = window_event(event).filter(|&event| self.warm_up.admits(event)) else {
            return;
        };
        match event {
            InputEvent::MouseMotion(motion) if !self.cursor.accepts(motion) => return,
            InputEvent::MouseButton(_, true) if !self.cursor.is_captured() => {
                return self.cursor.capture(true);
            }
            // A window may be told that it lacks the focus before it has ever had it.
            InputEvent::Focus(false) if self.warm_up.is_over() => self.cursor.capture(false),
            _ => {}
        }
        self.runtime.input.devices.handle(event);
    }

    /// Plays the frame that is about to be drawn. `None` without a window, or if the scene is gone.
    pub fn frame(&mut self, context: &mut PluginContext) -> Option<Played> {
        let GraphicsContext::Initialized(graphics) = context.graphics_context else { return None };
        let scene = context.scenes.try_get_mut(self.scene).ok()?;
        self.cursor.apply(&graphics.window);
        self.pads.poll().for_each(|event| self.runtime.input.devices.handle(event));

        let last = std::mem::replace(&mut self.last_frame, Instant::now());
        let dt = self.warm_up.frame((self.last_frame - last).as_secs_f64());
        let pressed =
            self.runtime.frame(&mut scene.graph, dt, graphics.renderer.get_frame_bounds());
        if pressed.contains(&Action::Menu) {
            self.cursor.capture(!self.cursor.is_captured());
        }
        Some(Played { dt, pressed })
    }
}
