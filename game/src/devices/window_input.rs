//! Feeds the window's and the pads' events to an input mapper, and times the frames.

use footwork_controller::feedback::Rumble;
use footwork_input::{InputEvent, InputMapper, WarmUp};
use fyrox::{core::instant::Instant, event::Event, window::Window};

use super::{
    Pads,
    window::{Cursor, window_events},
};

/// The keyboard, the mouse and the pads of one window.
///
/// Events are handed to a `deliver` function, so that a menu can take them ahead of the mapper.
pub(crate) struct WindowInput {
    pub pads: Pads,
    /// Whether the player has asked for the cursor, or has gone to another window.
    pub is_cursor_free: bool,
    /// Lasts for the first frames, which compile the shaders.
    pub warm_up: WarmUp,
    /// With a menu, the cursor is captured again with the focus. Without one, it takes a click.
    pub has_menu: bool,
    cursor: Cursor,
    has_had_focus: bool,
    last_frame: Instant,
}

impl WindowInput {
    pub fn new(pads: Pads, has_menu: bool) -> Self {
        Self {
            pads,
            is_cursor_free: false,
            warm_up: WarmUp::default(),
            has_menu,
            cursor: Cursor::default(),
            has_had_focus: false,
            last_frame: Instant::now(),
        }
    }

    pub fn handle(&mut self, event: &Event<()>, mut deliver: impl FnMut(InputEvent)) {
        let warm_up = self.warm_up;
        for event in window_events(event).filter(|&event| warm_up.admits(event)) {
            match event {
                InputEvent::MouseMotion(motion) if !self.cursor.accepts(motion) => continue,
                InputEvent::MouseButton(_, true) if !self.has_menu && self.is_cursor_free => {
                    self.is_cursor_free = false;
                    continue;
                }
                InputEvent::Focus(true) => {
                    self.has_had_focus = true;
                    self.is_cursor_free &= !self.has_menu;
                }
                InputEvent::Focus(false) if self.has_had_focus => self.is_cursor_free = true,
                // With no window manager nothing ever has the focus, and a script must still run.
                InputEvent::Focus(false) if self.pads.is_scripted() => continue,
                _ => {}
            }
            deliver(event);
        }
    }

    /// Polls the pads, and returns the frame's length in seconds: `fixed_dt`, or else the real time.
    pub fn begin_frame(
        &mut self,
        fixed_dt: Option<f64>,
        devices: &mut InputMapper,
        mut deliver: impl FnMut(InputEvent, &mut InputMapper),
    ) -> f64 {
        let last = std::mem::replace(&mut self.last_frame, Instant::now());
        let dt = self.warm_up.frame(fixed_dt.unwrap_or((self.last_frame - last).as_secs_f64()));
        for event in self.pads.poll(dt) {
            deliver(event, devices);
            if let InputEvent::PadFound(pad) = event {
                devices.name_pad(pad, &self.pads.name(pad));
            }
        }
        dt
    }

    /// Rumbles the gamepad that is in use, if one is.
    pub fn rumble(&mut self, devices: &InputMapper, rumble: Rumble) {
        devices.pad_in_use().into_iter().for_each(|pad| self.pads.rumble(pad, rumble));
    }

    /// Captures the cursor while the player is in control, and has not freed it.
    pub fn end_frame(&mut self, window: &Window, is_in_control: bool) {
        self.cursor.capture(is_in_control && !self.is_cursor_free);
        self.cursor.apply(window);
    }
}
