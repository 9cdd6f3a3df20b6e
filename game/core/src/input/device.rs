//! Raw input, in terms that no engine or gamepad library owns.

use glam::DVec2;

use super::Key;

/// A kind of device, for prompts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
pub enum Device {
    /// Keyboard and mouse.
    #[default]
    Keyboard,
    /// A gamepad.
    Pad,
}

/// One gamepad, for as long as it stays connected.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PadId(pub usize);

/// A mouse button.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it all")]
pub enum MouseButton {
    Left,
    Right,
    Middle,
}

/// A gamepad button, by its place on an Xbox layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

/// Anything that can be down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Control {
    Key(Key),
    Mouse(MouseButton),
    Pad(PadButton),
}

impl Control {
    pub fn device(self) -> Device {
        match self {
            Self::Key(_) | Self::Mouse(_) => Device::Keyboard,
            Self::Pad(_) => Device::Pad,
        }
    }

    pub fn label(self) -> String {
        match self {
            Self::Key(key) => key_label(key),
            Self::Mouse(button) => format!("{button:?} mouse"),
            Self::Pad(PadButton::LeftBumper) => "LB".to_owned(),
            Self::Pad(PadButton::RightBumper) => "RB".to_owned(),
            Self::Pad(PadButton::LeftTrigger) => "LT".to_owned(),
            Self::Pad(PadButton::RightTrigger) => "RT".to_owned(),
            Self::Pad(PadButton::LeftStick) => "Left stick click".to_owned(),
            Self::Pad(PadButton::RightStick) => "Right stick click".to_owned(),
            Self::Pad(
                way @ (PadButton::Up | PadButton::Down | PadButton::Left | PadButton::Right),
            ) => {
                format!("D-pad {}", format!("{way:?}").to_lowercase())
            }
            Self::Pad(button) => format!("{button:?}"),
        }
    }
}

fn key_label(key: Key) -> String {
    let name = key.to_string().replace("Control", "Ctrl");
    let plain = name.strip_prefix("Key").or(name.strip_prefix("Digit")).unwrap_or(&name);
    match plain.strip_suffix("Left") {
        Some(modifier @ ("Shift" | "Ctrl" | "Alt")) => format!("Left {modifier}"),
        _ => plain.to_owned(),
    }
}
