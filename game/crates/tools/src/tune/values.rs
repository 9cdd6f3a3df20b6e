//! A tuning's parameters, by name.

use std::sync::LazyLock;

use footwork_controller::{
    files,
    files::RonFile,
    movement::Tuning,
    schema::{Described, Schema},
};

/// A number of the tuning. One that is optional reads as zero while it is off.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Param {
    pub name: &'static str,
    heading: &'static str,
    pub range: [f64; 2],
    is_whole: bool,
    is_optional: bool,
}

impl Param {
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        static ALL: LazyLock<Vec<Param>> = LazyLock::new(|| {
            let (Schema::Record(fields), mut heading) = (Tuning::schema(), "") else {
                return Vec::new();
            };
            let value = |field: &footwork_controller::schema::Field| {
                heading = field.heading.unwrap_or(heading);
                let &Schema::Numbers { count: 1, is_whole } = field.shape.bare() else {
                    return None;
                };
                let is_optional = matches!(field.shape, Schema::Optional(_));
                Some(Param {
                    name: field.name,
                    heading,
                    range: field.range?,
                    is_whole,
                    is_optional,
                })
            };
            fields.iter().filter_map(value).collect()
        });
        ALL.iter().copied()
    }

    /// The parameter with this name, or all that are under this heading. So `jump` is both
    /// the jump and the jump options.
    pub fn named(name: &str) -> Result<Vec<Self>, String> {
        let key = |heading: &str| heading.to_lowercase().replace(' ', "_");
        let is_it = |it: &Self| {
            let heading = key(it.heading);
            it.name == name || heading == key(name) || heading == key(name) + "_options"
        };
        let found: Vec<_> = Self::all().filter(is_it).collect();
        let mut headings: Vec<_> = Self::all().map(|it| key(it.heading)).collect();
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
        json[self.name] = match value {
            0.0 if self.is_optional => serde_json::Value::Null,
            _ if self.is_whole => (value.round() as u64).into(),
            _ => value.into(),
        };
        serde_json::from_value(json).unwrap_or_else(|_| tuning.clone())
    }

    pub fn set_if_valid(self, tuning: &Tuning, value: f64) -> Option<Tuning> {
        Some(self.set(tuning, value)).filter(|it| it.validate().is_ok())
    }

    /// A value of it, as a summary shows it.
    pub fn shown(self, value: f64) -> String {
        if self.is_optional && value == 0.0 { "off".to_owned() } else { value.to_string() }
    }
}

/// Rounds to this many significant digits.
pub(super) fn rounded(value: f64, digits: usize) -> f64 {
    format!("{value:.*e}", digits - 1).parse().unwrap_or(value)
}
