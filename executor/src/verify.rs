//! `verify`: whether the game's data is whole.

use footwork::{Project, SceneReader};

use crate::{Outcome, Ran, say};

pub fn run(project: &Project) -> Ran {
    let manifest = project.manifest();
    let mut faults = manifest.changed();
    // The engine would make up an id for a file that has lost its own.
    if manifest.all_present().is_ok() {
        match SceneReader::headless().load_everything() {
            Ok(count) => say(format_args!("{count} resources load, with all that they refer to.")),
            Err(more) => faults.extend(more),
        }
    }
    faults.iter().for_each(say);
    Ok(if faults.is_empty() { Outcome::Passed } else { Outcome::Failed })
}
