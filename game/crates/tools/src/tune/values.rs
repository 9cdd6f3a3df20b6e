//! A tuning's parameters, by name.

use std::sync::LazyLock;

use footwork_controller::{
    files,
    files::RonFile,
    movement::Tuning,
    schema::{Described, Schema},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Param {
    pub name: &'static str,
    heading: &'static str,
}

impl Param {
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        static ALL: LazyLock<Vec<Param>> = LazyLock::new(|| {
            let (Schema::Record(fields), mut heading) = (Tuning::schema(), "") else {
                return Vec::new();
            };
            let value = |field: &footwork_controller::schema::Field| {
                heading = field.heading.unwrap_or(heading);
                Param { name: field.name, heading }
            };
            fields.iter().map(value).collect()
        });
        ALL.iter().copied()
    }

    /// The parameter with this name, or all that are under this heading.
    pub fn named(name: &str) -> Result<Vec<Self>, String> {
        let is_it = |it: &Self| it.name == name || it.heading.eq_ignore_ascii_case(name);
        let found: Vec<_> = Self::all().filter(is_it).collect();
        let mut headings: Vec<_> = Self::all().map(|it| it.heading.to_lowercase()).collect();
        headings.dedup();
        let known: Vec<_> =
            headings.iter().map(String::as_str).chain(Self::all().map(|it| it.name)).collect();
        if found.is_empty() { Err(files::unknown("value", name, &known)) } else { Ok(found) }
    }

    pub fn of(self, tuning: &Tuning) -> f64 {
        serde_json::to_value(tuning)
            .ok()
            .and_then(|json| json[self.name].as_f64())
            .unwrap_or_default()
    }

    /// A copy of `tuning` with this parameter changed. The result may be invalid.
    pub fn set(self, tuning: &Tuning, value: f64) -> Tuning {
        let mut json = serde_json::to_value(tuning).unwrap_or_default();
        json[self.name] = value.into();
        serde_json::from_value(json).unwrap_or_else(|_| tuning.clone())
    }

    pub fn set_if_valid(self, tuning: &Tuning, value: f64) -> Option<Tuning> {
        Some(self.set(tuning, value)).filter(|it| it.validate().is_ok())
    }

    /// Whether it acts only in whole ticks, so that a small change of it does nothing or a lot.
    pub fn is_in_ticks(self) -> bool {
        ["coyote_time", "jump_buffer", "hard_landing_recovery"].contains(&self.name)
    }
}

/// Rounds to this many significant digits.
pub(super) fn rounded(value: f64, digits: usize) -> f64 {
    format!("{value:.*e}", digits - 1).parse().unwrap_or(value)
}
