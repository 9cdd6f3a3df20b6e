//! Devices to actions. Nothing in play knows which key or button was touched.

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

pub use action::Action;
pub use device::{Device, InputEvent, MouseButton, PadAxis, PadButton, PadId};
pub use keyboard_types::Code as Key;
pub use mapper::{FrameInput, InputMapper};
pub use pad_script::PadScript;
pub use warm_up::WarmUp;

pub(crate) use action::Pointing;
pub(crate) use bindings::{Bindings, Gesture, Place, Refusal, Slot};
pub(crate) use control::{Control, Stick, Way};
pub(crate) use controls::{Controls, Latch};
pub(crate) use names::{KeyNames, words};
pub(crate) use prompts::Prompts;
pub(crate) use raw::{Edge, Edges, PadState, RawInput, Switch};
