//! The window's and the gamepads' events, as the core's input events.

mod pad;
mod unmapped;
mod window;
mod window_input;

pub(crate) use pad::Pads;
pub use pad::pad_event;
pub(crate) use window_input::WindowInput;
