//! A person's ticks, each kept with the tuning that it was made on.

use std::{collections::BTreeMap, path::Path};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{
    camera::View,
    files::{self, FileError},
    home::Reading,
    movement::Loadout,
};

const VERSION: u32 = 1;

/// A level and a tuning, by name, and every number of the tuning.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Basis {
    pub level: String,
    pub tuning: String,
    pub values: BTreeMap<String, f64>,
}

impl Basis {
    pub fn new(level: &str, tuning: &str, loadout: &Loadout) -> Self {
        let Loadout { tuning: movement, wall_run, abilities } = loadout;
        let mut values = BTreeMap::new();
        let parts =
            serde_json::json!({"movement": movement, "wall_run": wall_run, "abilities": abilities});
        flatten("", &parts, &mut values);
        Self { level: level.to_owned(), tuning: tuning.to_owned(), values }
    }

    /// The names of the values that `other` does not have the same.
    pub fn differences<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = &'a str> {
        let gone = other.values.keys().filter(|name| !self.values.contains_key(*name));
        let changed =
            self.values.iter().filter(|(name, value)| other.values.get(*name) != Some(value));
        changed.map(|(name, _)| name).chain(gone).map(String::as_str)
    }
}

fn flatten(name: &str, value: &Value, values: &mut BTreeMap<String, f64>) {
    let mut part = |part: &str, value| {
        flatten(format!("{name}.{part}").trim_start_matches('.'), value, values)
    };
    match value {
        Value::Object(fields) => fields.iter().for_each(|(field, value)| part(field, value)),
        Value::Array(items) => {
            items.iter().enumerate().for_each(|(index, value)| part(&index.to_string(), value))
        }
        _ => {
            let number = value.as_f64().or(value.as_bool().map(f64::from));
            values.extend(number.map(|number| (name.to_owned(), number)));
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Tick {
    pub topic: String,
    pub view: View,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Sitting {
    ticks: Vec<Tick>,
    made_on: Basis,
}

/// Whether a box is ticked.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Ticked<'a> {
    No,
    Yes,
    /// Only on this other tuning.
    Stale(&'a Basis),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Ticks {
    version: u32,
    /// The newest comes last.
    sittings: Vec<Sitting>,
}

impl Default for Ticks {
    fn default() -> Self {
        Self { version: VERSION, sittings: Vec::new() }
    }
}

impl Ticks {
    pub fn get(&self, tick: &Tick, now: &Basis) -> Ticked<'_> {
        let has_it = |it: &&Sitting| it.made_on.level == now.level && it.ticks.contains(tick);
        let mut bases = self.sittings.iter().filter(has_it).map(|sitting| &sitting.made_on);
        match bases.clone().any(|basis| basis.values == now.values) {
            true => Ticked::Yes,
            false => bases.next_back().map_or(Ticked::No, Ticked::Stale),
        }
    }

    /// A tick takes the place of one made on the same tuning before it was edited.
    pub fn set(&mut self, tick: &Tick, now: &Basis, is_ticked: bool) {
        for Sitting { ticks, made_on } in &mut self.sittings {
            let is_same = made_on.tuning == now.tuning || made_on.values == now.values;
            ticks.retain(|other| other != tick || made_on.level != now.level || !is_same);
        }
        match self.sittings.iter_mut().find(|sitting| sitting.made_on == *now) {
            _ if !is_ticked => {}
            Some(sitting) => sitting.ticks.push(tick.clone()),
            None => self.sittings.push(Sitting { ticks: vec![tick.clone()], made_on: now.clone() }),
        }
        self.sittings.retain(|sitting| !sitting.ticks.is_empty());
    }

    pub fn read(text: &str, path: &Path) -> Result<Reading<Self>, FileError> {
        #[derive(Deserialize)]
        #[serde(rename = "Ticks")]
        struct Header {
            version: u32,
        }
        let is_newer = files::parse::<Header>(text, path)?.version > VERSION;
        let value = if is_newer { Self::default() } else { files::parse(text, path)? };
        Ok(Reading { value, faults: Vec::new(), is_newer })
    }

    pub fn write(&self) -> String {
        let style =
            ron::ser::PrettyConfig::new().new_line("\n").depth_limit(5).compact_arrays(false);
        ron::ser::to_string_pretty(self, style).expect("numbers and strings are RON") + "\n"
    }
}
