//! A person's check marks, each stored with the tuning that it was made on.

use std::{collections::BTreeMap, path::Path};

use footwork_camera::View;
use footwork_controller::{files, files::FileError, movement::Loadout};
use footwork_player::home::ReadResult;
use serde::{Deserialize, Serialize};
use serde_json::Value;

const VERSION: u32 = 1;

/// A level and a tuning, by name, and every number of the tuning.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename = "Basis")]
pub(crate) struct TuningSnapshot {
    pub level: String,
    pub tuning: String,
    pub values: BTreeMap<String, f64>,
}

impl TuningSnapshot {
    pub fn new(level: &str, tuning: &str, loadout: &Loadout) -> Self {
        let Loadout { tuning: movement, wall_run, abilities, .. } = loadout;
        let mut values = BTreeMap::new();
        let parts =
            serde_json::json!({"movement": movement, "wall_run": wall_run, "abilities": abilities});
        flatten("", &parts, &mut values);
        // An option that is off is left out, so that marks from before it existed still hold.
        values.retain(|name, value| name != "movement.air_jumps" || *value != 0.0);
        Self { level: level.to_owned(), tuning: tuning.to_owned(), values }
    }

    /// The names of the values that differ in `other`.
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
#[serde(deny_unknown_fields, rename = "Tick")]
pub(crate) struct CheckMark {
    pub topic: String,
    pub view: View,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename = "Sitting")]
struct MarkGroup {
    ticks: Vec<CheckMark>,
    made_on: TuningSnapshot,
}

/// The state of a checkbox.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Checked<'a> {
    No,
    Yes,
    /// Checked, but only on this other tuning.
    Stale(&'a TuningSnapshot),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename = "Ticks")]
pub(crate) struct CheckMarks {
    version: u32,
    /// The newest comes last.
    sittings: Vec<MarkGroup>,
}

impl Default for CheckMarks {
    fn default() -> Self {
        Self { version: VERSION, sittings: Vec::new() }
    }
}

impl CheckMarks {
    pub fn get(&self, mark: &CheckMark, now: &TuningSnapshot) -> Checked<'_> {
        let has_it = |it: &&MarkGroup| it.made_on.level == now.level && it.ticks.contains(mark);
        let mut snapshots = self.sittings.iter().filter(has_it).map(|group| &group.made_on);
        match snapshots.clone().any(|snapshot| snapshot.values == now.values) {
            true => Checked::Yes,
            false => snapshots.next_back().map_or(Checked::No, Checked::Stale),
        }
    }

    /// A new check mark replaces one that was made on an earlier edit of the same tuning.
    pub fn set(&mut self, mark: &CheckMark, now: &TuningSnapshot, is_checked: bool) {
        for MarkGroup { ticks, made_on } in &mut self.sittings {
            let is_same = made_on.tuning == now.tuning || made_on.values == now.values;
            ticks.retain(|other| other != mark || made_on.level != now.level || !is_same);
        }
        match self.sittings.iter_mut().find(|group| group.made_on == *now) {
            _ if !is_checked => {}
            Some(group) => group.ticks.push(mark.clone()),
            None => {
                self.sittings.push(MarkGroup { ticks: vec![mark.clone()], made_on: now.clone() })
            }
        }
        self.sittings.retain(|group| !group.ticks.is_empty());
    }

    pub fn read(text: &str, path: &Path, _: &Self) -> Result<ReadResult<Self>, FileError> {
        #[derive(Deserialize)]
        #[serde(rename = "Ticks")]
        struct Header {
            version: u32,
        }
        let is_newer = files::parse::<Header>(text, path)?.version > VERSION;
        let value = if is_newer { Self::default() } else { files::parse(text, path)? };
        Ok(ReadResult { value, faults: Vec::new(), is_newer })
    }

    pub fn write(&self) -> String {
        let style =
            ron::ser::PrettyConfig::new().new_line("\n").depth_limit(5).compact_arrays(false);
        ron::ser::to_string_pretty(self, style).expect("numbers and strings are RON") + "\n"
    }
}
