//! The keyboard, the mouse and the cursor, through the window.

use footwork_controller::glam::DVec2;
use footwork_input::{InputEvent, MouseButton};
#[cfg(not(any(target_family = "wasm", target_os = "android")))]
use fyrox::platform::modifier_supplement::KeyEventExtModifierSupplement;
use fyrox::{
    event::{self, DeviceEvent, Event, MouseScrollDelta, WindowEvent},
    keyboard::{self, PhysicalKey},
    window::{CursorGrabMode, Window},
};

/// A touchpad scrolls by pixels. This many are one notch of a wheel.
const NOTCH_PIXELS: f64 = 40.0;

/// The web and Android give a key only as it was typed.
#[cfg(any(target_family = "wasm", target_os = "android"))]
trait KeyAsTyped {
    fn key_without_modifiers(&self) -> keyboard::Key;
    fn text_with_all_modifiers(&self) -> Option<&str>;
}

#[cfg(any(target_family = "wasm", target_os = "android"))]
impl KeyAsTyped for event::KeyEvent {
    fn key_without_modifiers(&self) -> keyboard::Key {
        self.logical_key.clone()
    }

    fn text_with_all_modifiers(&self) -> Option<&str> {
        self.text.as_deref()
    }
}

/// What a window's event means to the input mapper, if anything.
pub fn window_events(event: &Event<()>) -> impl Iterator<Item = InputEvent> {
    let meaning = window_event(event);
    let name = match (meaning, event) {
        (
            Some(InputEvent::Key(key, true)),
            Event::WindowEvent { event: WindowEvent::KeyboardInput { event, .. }, .. },
        ) => match event.key_without_modifiers() {
            keyboard::Key::Character(text) => text.parse().ok(),
            // On X11 only the key as it was pressed says which accent it is.
            keyboard::Key::Dead(accent) => match event.logical_key {
                keyboard::Key::Dead(pressed) => accent.or(pressed),
                _ => accent,
            },
            _ => None,
        }
        .map(|typed| InputEvent::KeyName(key, typed)),
        _ => None,
    };
    let typed = match event {
        Event::WindowEvent {
            event: WindowEvent::KeyboardInput { event, is_synthetic: false, .. },
            ..
        } if event.state.is_pressed() => event.text_with_all_modifiers(),
        _ => None,
    };
    // What a key types comes first, or the key that opens a field would be typed into it.
    let typed = typed.and_then(|text| text.parse().ok()).map(InputEvent::Typed);
    name.into_iter().chain(typed).chain(meaning)
}

fn window_event(event: &Event<()>) -> Option<InputEvent> {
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
                let key = format!("{code:?}").replace("Super", "Meta").parse().ok()?;
                Some(InputEvent::Key(key, event.state.is_pressed()))
            }
            WindowEvent::CursorMoved { position, .. } => {
                Some(InputEvent::Pointer(DVec2::new(position.x, position.y)))
            }
            WindowEvent::MouseWheel { delta, .. } => Some(InputEvent::Wheel(match *delta {
                MouseScrollDelta::LineDelta(_, notches) => notches.into(),
                MouseScrollDelta::PixelDelta(by) => by.y / NOTCH_PIXELS,
            })),
            WindowEvent::MouseInput { state, button, .. } => {
                let button = match button {
                    event::MouseButton::Left => MouseButton::Left,
                    event::MouseButton::Right => MouseButton::Right,
                    event::MouseButton::Middle => MouseButton::Middle,
                    event::MouseButton::Back => MouseButton::Back,
                    event::MouseButton::Forward => MouseButton::Forward,
                    event::MouseButton::Other(_) => return None,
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
pub(super) struct Cursor {
    wanted: bool,
    grab: Option<CursorGrabMode>,
    /// The last motion, while its echo has not come yet.
    unechoed: Option<DVec2>,
}

impl Cursor {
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
