//! The window's and the gamepads' events, as input events.

mod pad;
mod unmapped;
mod window;
mod window_input;

pub(crate) use pad::Pads;
pub use pad::pad_event;
pub use window::window_events;
pub(crate) use window_input::WindowInput;
