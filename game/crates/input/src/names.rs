//! Display names for controls. A key is bound by position, and named by the player's layout.

use super::{Control, Key, PadButton};

/// The characters of the keys that differ from a US keyboard's, as far as they have been pressed.
#[derive(Clone, Debug, Default, PartialEq)]
#[doc(hidden)]
pub struct KeyNames {
    known: Vec<(Key, char)>,
}

impl KeyNames {
    pub fn iter(&self) -> impl Iterator<Item = (Key, char)> {
        self.known.iter().copied()
    }

    /// Records what a key types. Only Latin-1 is kept, which the font is sure to have.
    pub fn learn(&mut self, key: Key, typed: char) {
        let typed = typed.to_ascii_uppercase();
        let Some(usual) = us_character(key) else { return };
        let is_printable = matches!(typed, '!'..='~' | '¡'..='¬' | '®'..='ÿ');
        if self.character(key) == Some(typed) {
            return;
        }
        // A key that has changed means another layout, so the other names are stale too.
        if self.known.iter().any(|&(known, name)| known == key || name == typed) {
            self.known.clear();
        }
        if is_printable && typed != usual {
            self.known.push((key, typed));
        }
    }

    /// Where another key has taken this one's letter, it is guessed that the two were exchanged.
    fn character(&self, key: Key) -> Option<char> {
        let usual = us_character(key)?;
        let own = self.iter().find(|&(known, _)| known == key).map(|(_, name)| name);
        let taker = self.iter().find(|&(_, name)| name == usual).map(|(taker, _)| taker);
        let is_free = |name: &char| self.iter().all(|(_, taken)| taken != *name);
        Some(own.or(taker.and_then(us_character).filter(is_free)).unwrap_or(usual))
    }

    pub fn label(&self, control: Control) -> String {
        use PadButton::*;
        match control {
            Control::Key(key) => self.character(key).map_or_else(|| spelled_out(key), String::from),
            Control::Mouse(button) => format!("{button:?} click"),
            Control::WheelUp => "Wheel up".to_owned(),
            Control::WheelDown => "Wheel down".to_owned(),
            Control::Stick(stick, dir) => words(&format!("{stick:?}Stick{dir:?}")),
            Control::Pad(LeftBumper) => "LB".to_owned(),
            Control::Pad(RightBumper) => "RB".to_owned(),
            Control::Pad(LeftTrigger) => "LT".to_owned(),
            Control::Pad(RightTrigger) => "RT".to_owned(),
            Control::Pad(LeftStick) => "LS click".to_owned(),
            Control::Pad(RightStick) => "RS click".to_owned(),
            Control::Pad(dir @ (Up | Down | Left | Right)) => words(&format!("D-pad{dir:?}")),
            Control::Pad(button) => format!("{button:?}"),
        }
    }
}

fn us_character(key: Key) -> Option<char> {
    Some(match key {
        Key::Backquote => '`',
        Key::Backslash => '\\',
        Key::BracketLeft => '[',
        Key::BracketRight => ']',
        Key::Comma => ',',
        Key::Equal => '=',
        Key::IntlBackslash => '<',
        Key::Minus => '-',
        Key::Period => '.',
        Key::Quote => '\'',
        Key::Semicolon => ';',
        Key::Slash => '/',
        _ => {
            let name = key.to_string();
            name.strip_prefix("Key").or(name.strip_prefix("Digit"))?.parse().ok()?
        }
    })
}

/// The name of a key that types nothing.
fn spelled_out(key: Key) -> String {
    let name = key.to_string().replace("Control", "Ctrl").replace("Numpad", "Numpad ");
    let sided = ["Left", "Right"].into_iter().find_map(|side| {
        let modifier = name.strip_suffix(side).filter(|rest| *rest != "Arrow")?;
        Some(format!("{side} {modifier}"))
    });
    let arrow = name.strip_prefix("Arrow").map(|dir| format!("{dir} arrow"));
    sided.or(arrow).unwrap_or_else(|| words(&name))
}

/// `PageUp` as `Page up`.
#[doc(hidden)]
pub fn words(name: &str) -> String {
    let mut words = String::new();
    for letter in name.chars() {
        if letter.is_ascii_uppercase() && words.ends_with(|last: char| last.is_ascii_lowercase()) {
            words.extend([' ', letter.to_ascii_lowercase()]);
        } else {
            words.push(letter);
        }
    }
    words
}
