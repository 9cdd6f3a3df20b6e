//! Anything that an action can be bound to, and its name in files.

use std::{fmt, str::FromStr};

use footwork_controller::files::nearest;
use glam::DVec2;
use strum::IntoEnumIterator;

use super::{Device, Key, MouseButton, PadButton};

/// One of a pad's two sticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum Stick {
    Left,
    Right,
}

impl Stick {
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];
}

/// A direction that a stick is pushed in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum Direction {
    Up,
    Left,
    Down,
    Right,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::Up, Self::Left, Self::Down, Self::Right];

    pub fn vector(self) -> DVec2 {
        [DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y, DVec2::X][self as usize]
    }
}

/// Anything that can be pressed. A wheel notch is a press and an immediate release.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Control {
    /// A key, by its position on a US keyboard.
    Key(Key),
    /// A mouse button.
    Mouse(MouseButton),
    /// The wheel, turned away from the player.
    WheelUp,
    /// The wheel, turned towards them.
    WheelDown,
    /// A gamepad's button or trigger.
    Pad(PadButton),
    /// A stick, pushed one way.
    #[doc(hidden)]
    Stick(Stick, Direction),
}

#[doc(hidden)]
impl Control {
    /// These open the menu whatever is bound. No other action can have them.
    pub const RESERVED: [Self; 2] = [Self::Key(Key::Escape), Self::Pad(PadButton::Start)];

    pub fn device(self) -> Device {
        match self {
            Self::Pad(_) | Self::Stick(..) => Device::Pad,
            _ => Device::Keyboard,
        }
    }

    pub fn is_reserved(self) -> bool {
        Self::RESERVED.contains(&self)
    }

    pub fn can_be_held(self) -> bool {
        !matches!(self, Self::WheelUp | Self::WheelDown)
    }

    /// The same control of the other stick, if it belongs to one.
    pub fn on_other_stick(self) -> Self {
        match self {
            Self::Stick(Stick::Left, dir) => Self::Stick(Stick::Right, dir),
            Self::Stick(Stick::Right, dir) => Self::Stick(Stick::Left, dir),
            Self::Pad(PadButton::LeftStick) => Self::Pad(PadButton::RightStick),
            Self::Pad(PadButton::RightStick) => Self::Pad(PadButton::LeftStick),
            other => other,
        }
    }

    /// Every control but the keys.
    pub fn besides_keys() -> impl Iterator<Item = Self> {
        let ways = Stick::BOTH.map(|stick| Direction::ALL.map(|dir| Self::Stick(stick, dir)));
        (MouseButton::iter().map(Self::Mouse))
            .chain([Self::WheelUp, Self::WheelDown])
            .chain(PadButton::iter().map(Self::Pad))
            .chain(ways.into_iter().flatten())
    }
}

impl fmt::Display for Control {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Key(key) => write!(f, "{key}"),
            Self::Mouse(button) => write!(f, "Mouse{button:?}"),
            Self::WheelUp => write!(f, "WheelUp"),
            Self::WheelDown => write!(f, "WheelDown"),
            Self::Pad(button) => write!(f, "Pad{button:?}"),
            Self::Stick(stick, dir) => write!(f, "{stick:?}Stick{dir:?}"),
        }
    }
}

impl FromStr for Control {
    type Err = String;

    /// A letter or a digit alone is the key that has it on a US keyboard.
    fn from_str(name: &str) -> Result<Self, String> {
        let upper = name.to_uppercase();
        let spellings = [name.to_owned(), format!("Key{upper}"), format!("Digit{name}")];
        let key = spellings.iter().find_map(|name| name.parse().ok()).map(Self::Key);
        let other = Self::besides_keys().find(|other| other.to_string().eq_ignore_ascii_case(name));
        key.or(other).ok_or_else(|| {
            let names: Vec<_> = Self::besides_keys().map(|other| other.to_string()).collect();
            let common = ["Space", "Enter", "Escape", "ShiftLeft", "ControlLeft", "AltLeft"];
            let names: Vec<_> = names.iter().map(String::as_str).chain(common).collect();
            match nearest(name, &names) {
                Some(near) => format!("`{name}` is no control; did you mean `{near}`?"),
                None => format!(
                    "`{name}` is no control. Names are like KeyW, MouseLeft, PadA and LeftStickUp"
                ),
            }
        })
    }
}
