//! The settings as RON. Each value is read by itself, so that a bad one does not affect the others.

use std::{
    fmt::{self, Write},
    path::Path,
};

use footwork_controller::{files, files::FileError};
use footwork_input::{Action, BindError, BindingSlot, Bindings, Slot};
use ron::value::RawValue;
use serde::{Deserialize, Deserializer, de};

use super::{
    Settings,
    recovery::{BrokenEntry, recover},
    table,
};
use crate::home::ReadResult;

const VERSION: u32 = 1;

/// A file with more entries than this that are not RON is unreadable.
pub(super) const MAX_BROKEN: usize = 8;

pub(super) fn write(settings: &Settings) -> String {
    let mut text = format!(
        "// Footwork's menu writes this file, and keeps no comments of yours.\n(\n    version: {VERSION},\n"
    );
    let mut line = |line: fmt::Arguments| _ = writeln!(text, "{line}");
    for group in table::groups() {
        line(format_args!("\n    // {}", group.title));
        for setting in group.settings {
            let value = (setting.get)(settings).map(|value| setting.written(value));
            line(format_args!("    {}: {},", setting.id, value.as_deref().unwrap_or("None")));
        }
    }
    line(format_args!("\n    // Keys are named by their place on a US keyboard.\n    bindings: ("));
    for action in settings.controls.bindings.all_actions() {
        let slots = BindingSlot::of(action).into_iter().filter_map(|place| {
            Some(format!("{}: \"{}\"", place.slot.id(), settings.controls.bindings.get(place)?))
        });
        line(format_args!("        {}: ({}),", action.id(), slots.collect::<Vec<_>>().join(", ")));
    }
    let names = settings.controls.key_names.iter().map(|(key, name)| format!("{key}: {name:?}"));
    line(format_args!("    ),\n    key_names: ({}),\n)", names.collect::<Vec<_>>().join(", ")));
    text
}

pub(super) fn read(
    text: &str,
    path: &Path,
    defaults: &Settings,
) -> Result<ReadResult<Settings>, FileError> {
    let mut reader = SettingsReader { path, text, faults: Vec::new() };
    let (mut settings, mut is_newer) = (defaults.clone(), false);
    let others = ["version", "bindings", "key_names"];
    let known: Vec<_> = table::settings().map(|setting| setting.id).chain(others).collect();
    for RawEntry { name, raw } in reader.salvage()?.0 {
        let outcome = match (name.as_str(), table::settings().find(|setting| setting.id == name)) {
            (_, Some(setting)) if raw.trim().get_ron() == "None" => {
                setting.copy(&Settings::default(), &mut settings);
                Ok(())
            }
            (_, Some(setting)) => {
                setting.read(&raw).map(|value| (setting.set)(&mut settings, Some(value)))
            }
            ("version", _) => (raw.trim().get_ron().trim_matches('"').parse())
                .map(|found: f64| is_newer = found > VERSION.into())
                .map_err(|_| "`version` must be a number".to_owned()),
            ("bindings", _) => Entries::of(&name, &raw).map(|entries| {
                settings.controls.bindings = reader.bindings(entries, &defaults.controls.bindings)
            }),
            // They are learnt again as keys are pressed.
            ("key_names", _) => Entries::of(&name, &raw).map(|entries| {
                let names = entries.0.iter().filter_map(|RawEntry { name, raw }| {
                    name.parse().ok().zip(raw.into_rust().ok())
                });
                names.for_each(|(key, name)| settings.controls.key_names.learn(key, name));
            }),
            _ => Err(match files::nearest(&name, &known) {
                Some(near) => format!("unknown setting `{name}`; did you mean `{near}`?"),
                None => format!("unknown setting `{name}`"),
            }),
        };
        outcome.unwrap_or_else(|cause| reader.report(&name, cause));
    }
    Ok(ReadResult { value: settings, faults: reader.faults, is_newer })
}

struct SettingsReader<'a> {
    path: &'a Path,
    text: &'a str,
    faults: Vec<FileError>,
}

impl SettingsReader<'_> {
    fn report(&mut self, field: &str, cause: String) {
        self.faults.push(FileError::at_field(self.path, self.text, field, cause));
    }

    /// The file's entries, without any that is not RON.
    fn salvage(&mut self) -> Result<Entries, FileError> {
        files::parse(self.text, self.path).or_else(|whole| {
            let Some((recovered, broken)) = recover(self.text) else { return Err(whole) };
            for BrokenEntry { name, line } in broken {
                let cause = format!("the value of `{name}` cannot be read");
                self.faults.push(FileError::at(self.path, line, cause));
            }
            files::parse(&recovered, self.path).map_err(|_| whole)
        })
    }

    /// The file's bindings take priority. Other actions get their defaults, where those are free.
    fn bindings(&mut self, entries: Entries, defaults: &Bindings) -> Bindings {
        let (mut bindings, mut missing) =
            (defaults.unbound(), defaults.slots().collect::<Vec<_>>());
        let known: Vec<_> = defaults.all_actions().map(Action::id).collect();
        for RawEntry { name, raw } in entries.0 {
            let action = defaults.all_actions().find(|action| action.id() == name);
            let action = action.ok_or_else(|| files::unknown("action", &name, &known));
            let (action, slots) = match action.and_then(|it| Ok((it, Entries::of(&name, &raw)?))) {
                Ok(found) => found,
                Err(cause) => {
                    self.report(&name, cause);
                    continue;
                }
            };
            missing.retain(|place| place.action != action);
            for entry in slots.0 {
                let place =
                    BindingSlot::of(action).into_iter().find(|it| it.slot.id() == entry.name);
                let slots = Slot::ALL.map(Slot::id);
                let bound = place.ok_or_else(|| files::unknown("slot", &entry.name, &slots));
                if let Err(cause) = bound.and_then(|place| bind(&mut bindings, place, &entry.raw)) {
                    self.report(&name, format!("`{name}`: {cause}"));
                    missing.extend(
                        place.map_or(BindingSlot::of(action).to_vec(), |place| vec![place]),
                    );
                }
            }
        }
        for place in missing {
            if let Some(control) = defaults.get(place).filter(|_| bindings.get(place).is_none()) {
                bindings.bind(place, control).ok();
            }
        }
        bindings
    }
}

fn bind(bindings: &mut Bindings, place: BindingSlot, raw: &RawValue) -> Result<(), String> {
    let name = raw.trim().get_ron().trim_matches('"');
    if ["", "None"].contains(&name) {
        return Ok(());
    }
    bindings.bind(place, name.parse()?).map_err(|refusal| match refusal {
        BindError::OtherDevice => {
            format!("`{name}` is of the wrong device for `{}`", place.slot.id())
        }
        BindError::Reserved => format!("`{name}` is kept for the menu"),
        BindError::Taken(other) => format!("`{name}` is bound to `{}` already", other.id()),
    })
}

struct RawEntry {
    name: String,
    raw: Box<RawValue>,
}

/// The fields of a struct, whatever they are named and whatever they hold.
struct Entries(Vec<RawEntry>);

impl Entries {
    fn of(name: &str, raw: &RawValue) -> Result<Self, String> {
        raw.into_rust().map_err(|_| format!("`{name}` must be named values in round brackets"))
    }
}

#[derive(Deserialize)]
#[serde(field_identifier)]
enum Name {
    Any(String),
}

impl<'de> Deserialize<'de> for Entries {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_struct("Settings", &[], Self(Vec::new()))
    }
}

impl<'de> de::Visitor<'de> for Entries {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("named values in round brackets")
    }

    fn visit_map<A: de::MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((Name::Any(name), raw)) = map.next_entry()? {
            self.0.push(RawEntry { name, raw });
            if self.0.len() > 1000 {
                return Err(de::Error::custom("has over 1000 entries"));
            }
        }
        Ok(self)
    }
}
