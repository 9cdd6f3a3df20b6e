//! One setting as the file and the menu both see it: its name, its range and its value.

use std::ops::RangeInclusive;

use footwork_camera::View;
use footwork_controller::files::unknown;
use footwork_input::HoldMode;
use ron::value::RawValue;

use super::{Quality, Settings, WindowMode};

#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(hidden)]
pub enum Value {
    Number(f64),
    Flag(bool),
    /// Its index among the setting's options.
    Choice(usize),
}

/// How a number reads in the menu.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub enum Unit {
    Plain,
    Degrees,
    Percent,
    Times,
    Centimetres,
    FramesASecond,
    Milliseconds,
    /// Two decimal places, or none from 10 up, followed by this suffix.
    Named(&'static str),
    /// The same, but zero reads as off.
    OrOff(&'static str),
    /// A whole number. Zero reads as off.
    Count,
    /// A number that is already a percentage, from 0 to 100.
    Percentage,
}

#[derive(Clone, Debug)]
#[doc(hidden)]
pub enum SettingKind {
    Switch,
    /// The options' names in the file. In the menu they are spelt out as words.
    Choice(&'static [&'static str]),
    Slider {
        range: RangeInclusive<f64>,
        step: f64,
        unit: Unit,
    },
    /// A number that the menu steps through `stops`. A file may have any value between them.
    Stepper {
        stops: &'static [f64],
        unit: Unit,
    },
}

#[derive(Debug)]
#[doc(hidden)]
pub struct Setting {
    pub id: &'static str,
    pub label: &'static str,
    pub help: &'static str,
    pub kind: SettingKind,
    /// `None` leaves it to the project's own files.
    pub get: fn(&Settings) -> Option<Value>,
    pub set: fn(&mut Settings, Option<Value>),
}

impl PartialEq for Setting {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Setting {
    pub fn copy(&self, from: &Settings, to: &mut Settings) {
        (self.set)(to, (self.get)(from));
    }

    /// A value as the file has it.
    pub fn written(&self, value: Value) -> String {
        match (value, &self.kind) {
            (Value::Number(number), _) => number.to_string(),
            (Value::Flag(flag), _) => flag.to_string(),
            (Value::Choice(index), SettingKind::Choice(options)) => options[index].to_owned(),
            (Value::Choice(index), _) => index.to_string(),
        }
    }

    pub fn read(&self, raw: &RawValue) -> Result<Value, String> {
        let text = raw.trim().get_ron();
        let refusal = |must: String| {
            let shown: String = text.chars().take(40).collect();
            format!("`{}` is {shown}, but must be {must}", self.id)
        };
        let range = match &self.kind {
            SettingKind::Switch => {
                return raw
                    .into_rust()
                    .map(Value::Flag)
                    .map_err(|_| refusal("true or false".into()));
            }
            SettingKind::Choice(options) => {
                let name = text.trim_matches('"');
                let index = options.iter().position(|option| option.eq_ignore_ascii_case(name));
                let fault = || format!("`{}` has an {}", self.id, unknown("value", name, options));
                return index.map(Value::Choice).ok_or_else(fault);
            }
            SettingKind::Slider { range, .. } => range.clone(),
            SettingKind::Stepper { stops, .. } => stops[0]..=stops[stops.len() - 1],
        };
        let number = raw.into_rust().ok().filter(|number| range.contains(number));
        let must = || format!("a number from {} to {}", range.start(), range.end());
        number.map(Value::Number).ok_or_else(|| refusal(must()))
    }

    /// A value as the menu shows it.
    pub fn shown(&self, value: Value) -> String {
        match (value, &self.kind) {
            (Value::Flag(flag), _) => if flag { "On" } else { "Off" }.to_owned(),
            (
                Value::Number(n),
                SettingKind::Slider { unit, .. } | SettingKind::Stepper { unit, .. },
            ) => match unit {
                Unit::Plain => format!("{n:.1}"),
                Unit::Degrees => format!("{n:.0}°"),
                Unit::Percent => format!("{:.0}%", 100.0 * n),
                Unit::OrOff(_) | Unit::Count if n == 0.0 => "Off".to_owned(),
                Unit::Count => format!("{n:.0}"),
                Unit::Named(unit) | Unit::OrOff(unit) => {
                    format!("{n:.*}{unit}", if n < 10.0 { 2 } else { 0 })
                }
                Unit::Percentage => format!("{n}%"),
                Unit::Milliseconds => format!("{n:.0} ms"),
                Unit::Times => format!("{n:.2}×"),
                Unit::Centimetres => format!("{:.1} cm", 100.0 * n),
                Unit::FramesASecond if n == 0.0 => "None".to_owned(),
                Unit::FramesASecond => format!("{n:.0} fps"),
            },
            _ => footwork_input::words(&self.written(value)),
        }
    }

    /// The next value up or down. Options wrap around, and numbers stop at their ends.
    pub fn stepped(&self, value: Value, is_up: bool) -> Value {
        match (value, &self.kind) {
            (Value::Choice(index), SettingKind::Choice(options)) => {
                Value::Choice((index + if is_up { 1 } else { options.len() - 1 }) % options.len())
            }
            (Value::Number(number), &SettingKind::Slider { step, .. }) => {
                self.snapped(number + if is_up { step } else { -step })
            }
            (Value::Number(number), SettingKind::Stepper { stops, .. }) => {
                let above = stops.iter().find(|&&stop| stop > number);
                let below = stops.iter().rfind(|&&stop| stop < number);
                Value::Number(*if is_up { above } else { below }.unwrap_or(&number))
            }
            (Value::Flag(flag), _) => Value::Flag(!flag),
            _ => value,
        }
    }

    /// How far along its slider a value is, from 0 to 1.
    pub fn fraction(&self, value: Value) -> f64 {
        let (Value::Number(number), SettingKind::Slider { range, .. }) = (value, &self.kind) else {
            return 0.0;
        };
        ((number - range.start()) / (range.end() - range.start())).clamp(0.0, 1.0)
    }

    /// The value that far along it.
    pub fn at_fraction(&self, fraction: f64) -> Value {
        let SettingKind::Slider { range, .. } = &self.kind else { return Value::Number(fraction) };
        self.snapped(footwork_controller::math::lerp(*range.start(), *range.end(), fraction))
    }

    fn snapped(&self, number: f64) -> Value {
        let SettingKind::Slider { range, step, .. } = &self.kind else {
            return Value::Number(number);
        };
        // The second rounding keeps 0.15 from being written as 0.15000000000000002.
        let snapped = ((number / step).round() * step * 1e6).round() / 1e6 + 0.0;
        Value::Number(snapped.clamp(*range.start(), *range.end()))
    }
}

/// A field of [`Settings`].
pub(super) trait SettingField: Sized {
    fn to_value(&self) -> Option<Value>;
    fn from_value(value: Option<Value>) -> Option<Self>;
}

impl SettingField for f64 {
    fn to_value(&self) -> Option<Value> {
        Some(Value::Number(*self))
    }

    fn from_value(value: Option<Value>) -> Option<Self> {
        if let Value::Number(number) = value? { Some(number) } else { None }
    }
}

impl SettingField for bool {
    fn to_value(&self) -> Option<Value> {
        Some(Value::Flag(*self))
    }

    fn from_value(value: Option<Value>) -> Option<Self> {
        if let Value::Flag(flag) = value? { Some(flag) } else { None }
    }
}

impl<T: SettingField> SettingField for Option<T> {
    fn to_value(&self) -> Option<Value> {
        self.as_ref()?.to_value()
    }

    fn from_value(value: Option<Value>) -> Option<Self> {
        Some(T::from_value(value))
    }
}

/// Makes an enum a field, and lists its options' names.
macro_rules! options {
    ($names:ident: $type:ident { $($variant:ident),* }) => {
        pub(super) const $names: &[&str] = &[$(stringify!($variant)),*];

        impl SettingField for $type {
            fn to_value(&self) -> Option<Value> {
                [$($type::$variant),*].iter().position(|option| option == self).map(Value::Choice)
            }

            fn from_value(value: Option<Value>) -> Option<Self> {
                let Value::Choice(index) = value? else { return None };
                [$($type::$variant),*].get(index).copied()
            }
        }
    };
}

options!(VIEWS: View { FirstPerson, ThirdPerson });
options!(LATCHES: HoldMode { Hold, Toggle, UntilStill });
options!(QUALITIES: Quality { Automatic, Low, Medium, High });
options!(WINDOW_MODES: WindowMode { Windowed, Fullscreen });
