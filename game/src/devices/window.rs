//! The keyboard, the mouse and the cursor, through the window.

use footwork_core::{
    glam::DVec2,
    input::{InputEvent, MouseButton},
};
use fyrox::{
    event::{self, DeviceEvent, Event, WindowEvent},
    keyboard::PhysicalKey,
    window::{CursorGrabMode, Window},
};

/// What a window's event means to the core, if anything.
pub(crate) fn window_event(event: &Event<()>) -> Option<InputEvent> {
    match event {
        Event::DeviceEvent { event: DeviceEvent::MouseMotion { delta }, .. } => {
            Some(InputEvent::MouseMotion(DVec2::from(*delta)))
        }
        Event::WindowEvent { event, .. } => match event {
            WindowEvent::Focused(focused) => Some(InputEvent::Focus(*focused)),
            // Keys that were already down when the window gained the focus are not presses.
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } if !event.repeat => {
                let PhysicalKey::Code(code) = event.physical_key else { return None };
                // Both sides name keys as the W3C does.
                Some(InputEvent::Key(format!("{code:?}").parse().ok()?, event.state.is_pressed()))
            }
            WindowEvent::MouseInput { state, button, .. } => {
                let button = match button {
                    event::MouseButton::Left => MouseButton::Left,
                    event::MouseButton::Right => MouseButton::Right,
                    event::MouseButton::Middle => MouseButton::Middle,
                    _ => return None,
                };
                Some(InputEvent::MouseButton(button, state.is_pressed()))
            }
            _ => None,
        },
        _ => None,
    }
}

/// Whether the mouse looks around or points at the desktop.
#[derive(Debug, Default)]
pub(crate) struct Cursor {
    wanted: bool,
    grabbed: bool,
}

impl Cursor {
    pub fn is_captured(&self) -> bool {
        self.wanted
    }

    pub fn capture(&mut self, wanted: bool) {
        self.wanted = wanted;
    }

    /// Brings the window into line. A grab fails until the window is shown, so it is tried again.
    pub fn apply(&mut self, window: &Window) {
        if self.wanted == self.grabbed {
            return;
        }
        // X11 cannot lock the cursor, and macOS cannot confine it.
        let modes: &[_] = if self.wanted {
            &[CursorGrabMode::Locked, CursorGrabMode::Confined]
        } else {
            &[CursorGrabMode::None]
        };
        if modes.iter().any(|&mode| window.set_cursor_grab(mode).is_ok()) {
            self.grabbed = self.wanted;
        }
        window.set_cursor_visible(!self.wanted);
    }
}
