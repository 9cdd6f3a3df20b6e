//! The settings in force, and keeping them on disk.

use std::path::Path;

use footwork_input::Bindings;

use super::{Change, FILE_NAME, Settings, file, table};
use crate::home::PlayerFile;

#[derive(Debug)]
#[doc(hidden)]
pub struct Store {
    /// Changes apply at once, and are saved when they are committed.
    pub settings: Settings,
    committed: Settings,
    /// As they were when they last agreed with the file.
    saved: Settings,
    pub file: PlayerFile<Settings>,
}

impl Store {
    /// With no `folder`, nothing is saved.
    pub fn open(folder: Option<&Path>) -> Self {
        Self::with_actions(folder, Bindings::default())
    }

    /// The same, for a game with these actions and default bindings.
    pub fn with_actions(folder: Option<&Path>, defaults: Bindings) -> Self {
        let path = folder.map(|folder| folder.join(FILE_NAME));
        let mut file = PlayerFile::new(path, "Settings", file::read, file::write);
        file.defaults.controls.bindings = defaults;
        let settings = file.load();
        Self { committed: settings.clone(), saved: settings.clone(), settings, file }
    }

    /// Saves what has changed since the last call, and lists it.
    pub fn commit(&mut self) -> Vec<Change> {
        self.committed.emulation = self.settings.emulation;
        self.committed.tuning.clone_from(&self.settings.tuning);
        if self.settings == self.committed {
            return Vec::new();
        }
        let (now, before) = (&self.settings, &self.committed);
        let settings = table::settings().filter(|it| (it.get)(now) != (it.get)(before));
        let settings = settings.map(|setting| Change {
            id: setting.id.to_owned(),
            value: (setting.get)(now).map_or("None".to_owned(), |value| setting.written(value)),
        });
        let bindings = &now.controls.bindings;
        let bindings = bindings.differences(&before.controls.bindings).map(|place| Change {
            id: format!("bindings.{}.{}", place.action.id(), place.slot.id()),
            value: bindings.get(place).map_or("None".to_owned(), |control| control.to_string()),
        });
        let changes = settings.chain(bindings).collect();
        self.committed = self.settings.clone();
        self.save();
        changes
    }

    /// Writes only this game's changes, so that those of another instance or an editor are kept.
    pub fn save(&mut self) {
        let (now, saved) = (&self.settings, &self.saved);
        let was_saved = self.file.update(|found| {
            let Some(mut merged) = found else { return now.clone() };
            let changed = table::settings().filter(|it| (it.get)(now) != (it.get)(saved));
            changed.for_each(|setting| setting.copy(now, &mut merged));
            merged.controls.bindings.repeat(&saved.controls.bindings, &now.controls.bindings);
            merged.controls.key_names = now.controls.key_names.clone();
            merged
        });
        if was_saved {
            self.saved = self.settings.clone();
        }
    }
}
