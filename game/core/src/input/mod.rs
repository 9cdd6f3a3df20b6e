//! Devices to actions. Nothing past this module knows which key or button was touched.

mod action;
mod bindings;
mod device;
mod mapper;
mod warm_up;

#[cfg(test)]
mod tests;

pub use action::Action;
pub use device::{Device, InputEvent, MouseButton, PadAxis, PadButton, PadId};
pub use keyboard_types::Code as Key;
pub use mapper::{FrameInput, InputMapper};
pub use warm_up::WarmUp;
