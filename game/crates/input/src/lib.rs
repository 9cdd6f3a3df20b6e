//! Input mapping: keyboard, mouse and gamepad events become [`Action`]s, a move stick and a look delta.
//! The rest of the game does not know which key or button was pressed.
//!
//! Give every [`InputEvent`] to an [`InputMapper`]. Read it once a frame for the sticks, and once a
//! tick for the buttons. A press shorter than a tick is not lost.
//!
//! ```
//! use footwork_controller::movement::Button;
//! use footwork_input::{InputEvent, InputMapper, Key};
//!
//! let mut input = InputMapper::default();
//! input.handle(InputEvent::Key(Key::KeyW, true));
//! input.handle(InputEvent::Key(Key::Space, true));
//! input.handle(InputEvent::Key(Key::Space, false));
//!
//! assert_eq!(input.frame(1.0 / 60.0).stick.y, 1.0);
//! assert!(input.take_buttons().has(Button::Jump));
//! ```

mod action;
mod bindings;
mod control;
mod controls;
mod device;
mod mapper;
mod names;
mod pad_script;
mod prompts;
mod raw;
mod warm_up;

#[cfg(test)]
mod tests;

pub use action::{Action, CustomAction, Pointing};
pub use bindings::{BindError, BindingSlot, Bindings, Gesture, Slot};
pub use control::{Control, Direction, Stick};
pub use controls::{Controls, HoldMode};
pub use device::{InputEvent, MouseButton, PadAxis, PadButton, PadId};
pub use footwork_controller::look::Device;
pub use keyboard_types::Code as Key;
pub use mapper::{FrameInput, InputMapper};
pub use names::{KeyNames, words};
pub use pad_script::PadScript;
pub use prompts::Prompts;
pub(crate) use raw::Edges;
pub use raw::{Edge, PadState, RawInput, Switch};
pub use warm_up::WarmUp;
