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
    grab: Option<CursorGrabMode>,
    /// The last motion, while its echo has not come yet.
    unechoed: Option<DVec2>,
}

impl Cursor {
    pub fn is_captured(&self) -> bool {
        self.wanted
    }

    pub fn capture(&mut self, wanted: bool) {
        self.wanted = wanted;
    }

    /// Whether `motion` should turn the view. X11 reports each one twice during a grab: once to
    /// the window that has the grab, and once as it always does.
    pub fn accepts(&mut self, motion: DVec2) -> bool {
        let echoes = cfg!(unix) && self.grab == Some(CursorGrabMode::Confined);
        let is_echo = self.unechoed.take() == Some(motion);
        if echoes && !is_echo {
            self.unechoed = Some(motion);
        }
        self.wanted && !is_echo
    }

    /// Brings the window into line. A grab fails until the window is shown, so it is tried again.
    pub fn apply(&mut self, window: &Window) {
        if self.wanted == self.grab.is_some() {
            return;
        }
        // X11 cannot lock the cursor, and macOS cannot confine it.
        let modes = if self.wanted {
            &[CursorGrabMode::Locked, CursorGrabMode::Confined][..]
        } else {
            &[CursorGrabMode::None]
        };
        let taken = modes.iter().copied().find(|&mode| window.set_cursor_grab(mode).is_ok());
        self.grab = taken.filter(|_| self.wanted);
        window.set_cursor_visible(!self.wanted);
    }
}
