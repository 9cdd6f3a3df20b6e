//! One scene's runtime, fed by the window and the pads, and timed by the frames that are drawn.

use std::time::Instant;

use footwork_core::{
    clock::TickRate,
    input::{Action, InputEvent, WarmUp},
    ui::Menu,
};
use fyrox::{
    core::pool::Handle, engine::GraphicsContext, event::Event, plugin::PluginContext, scene::Scene,
};

use crate::{
    Runtime,
    devices::{Cursor, Pads, window_events},
};

/// What a frame brought.
pub(super) struct Played {
    pub dt: f64,
    pub pressed: Vec<Action>,
}

/// The gym gives it a menu. In another project there is none, and the menu's action frees the cursor.
pub(super) struct Driver {
    pub scene: Handle<Scene>,
    pub runtime: Runtime,
    pub pads: Pads,
    /// Whether a frame is always one tick, and the cursor is left alone.
    pub is_unattended: bool,
    cursor: Cursor,
    /// Whether the player has asked for the cursor, or gone to another window.
    is_cursor_free: bool,
    has_had_focus: bool,
    last_frame: Instant,
    warm_up: WarmUp,
}

impl Driver {
    pub fn new(scene: Handle<Scene>, runtime: Runtime, pads: Pads) -> Self {
        Self {
            scene,
            runtime,
            pads,
            is_unattended: false,
            cursor: Cursor::default(),
            is_cursor_free: false,
            has_had_focus: false,
            last_frame: Instant::now(),
            warm_up: WarmUp::default(),
        }
    }

    /// Whether the frames that compile the shaders are over.
    pub fn is_warm(&self) -> bool {
        self.warm_up.is_over()
    }

    pub fn handle(&mut self, event: &Event<()>, mut menu: Option<&mut Menu>) {
        let warm_up = self.warm_up;
        for event in window_events(event).filter(|&event| warm_up.admits(event)) {
            match event {
                InputEvent::MouseMotion(motion) if !self.cursor.accepts(motion) => continue,
                InputEvent::MouseButton(_, true) if menu.is_none() && self.is_cursor_free => {
                    self.is_cursor_free = false;
                    continue;
                }
                InputEvent::Focus(true) => {
                    self.has_had_focus = true;
                    self.is_cursor_free &= menu.is_none();
                }
                InputEvent::Focus(false) if self.has_had_focus => self.is_cursor_free = true,
                // With no window manager nothing ever has the focus, and a script must still run.
                InputEvent::Focus(false) if self.pads.is_scripted() => continue,
                _ => {}
            }
            self.pass_on(event, menu.as_deref_mut());
        }
    }

    fn pass_on(&mut self, event: InputEvent, menu: Option<&mut Menu>) {
        let devices = &mut self.runtime.input.devices;
        match menu {
            Some(menu) => menu.handle(event, devices),
            None => devices.handle(event),
        }
        if let InputEvent::PadFound(pad) = event {
            devices.name_pad(pad, &self.pads.name(pad));
        }
    }

    /// Plays the frame that is about to be drawn. `None` without a window, or if the scene is gone.
    pub fn frame(
        &mut self,
        context: &mut PluginContext,
        mut menu: Option<&mut Menu>,
    ) -> Option<Played> {
        let GraphicsContext::Initialized(graphics) = context.graphics_context else { return None };
        let scene = context.scenes.try_get_mut(self.scene).ok()?;
        let last = std::mem::replace(&mut self.last_frame, Instant::now());
        let taken = (self.last_frame - last).as_secs_f64();
        let dt =
            self.warm_up.frame(if self.is_unattended { TickRate::default().dt() } else { taken });
        for event in self.pads.poll(dt) {
            self.pass_on(event, menu.as_deref_mut());
        }

        if let Some(menu) = &menu {
            (self.runtime.is_paused, self.runtime.comfort) = (menu.is_open(), menu.comfort());
        }
        let pressed =
            self.runtime.frame(&mut scene.graph, dt, graphics.renderer.get_frame_bounds());
        self.is_cursor_free ^= menu.is_none() && pressed.contains(&Action::Menu);
        let is_watching = self.runtime.is_paused || self.runtime.input.is_scripted();
        self.cursor.capture(!self.is_cursor_free && !is_watching && !self.is_unattended);
        self.cursor.apply(&graphics.window);
        Some(Played { dt, pressed })
    }
}
