//! Raw input events, independent of any engine or gamepad library.

use glam::DVec2;
use serde::Deserialize;
use strum_macros::{EnumCount, EnumIter};

use super::Key;

/// One gamepad, for as long as it stays connected.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PadId(pub usize);

/// A mouse button.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it all")]
pub enum MouseButton {
    Left,
    Right,
    Middle,
    Back,
    Forward,
}

/// A gamepad button, by its position on an Xbox layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, EnumCount, EnumIter)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it all")]
pub enum PadButton {
    A,
    B,
    X,
    Y,
    LeftBumper,
    RightBumper,
    LeftTrigger,
    RightTrigger,
    LeftStick,
    RightStick,
    Select,
    Start,
    Up,
    Down,
    Left,
    Right,
}

/// A stick's axis. Right and up are positive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum PadAxis {
    LeftX,
    LeftY,
    RightX,
    RightY,
}

/// Something that a device reported.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum InputEvent {
    /// A key, by its position, went down (`true`) or up.
    Key(Key, bool),
    /// The key at this position types this character, with no modifier held.
    KeyName(Key, char),
    /// This character was typed, with the modifiers that were held. It repeats while its key is down.
    Typed(char),
    /// The wheel turned by some notches. Away from the player is positive.
    Wheel(f64),
    /// The cursor is now here, in pixels from the window's top left.
    Pointer(DVec2),
    /// A pad was plugged in.
    PadFound(PadId),
    /// A mouse button went down (`true`) or up.
    MouseButton(MouseButton, bool),
    /// The mouse moved by some counts, as (right, down).
    MouseMotion(DVec2),
    /// A button or trigger is now this far down, from 0 to 1.
    PadButton(PadId, PadButton, f64),
    /// An axis is now here, from -1 to 1.
    PadAxis(PadId, PadAxis, f64),
    /// A pad was unplugged.
    PadLost(PadId),
    /// The window gained (`true`) or lost the focus.
    Focus(bool),
}
