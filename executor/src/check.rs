//! `executor check`: the feel checklist, without a window.

use std::{
    cell::LazyCell,
    path::{Path, PathBuf},
};

use clap::Args;
use footwork::{Project, SceneReader};
use footwork_core::{check, files::FileError};

use crate::{Outcome, Ran, say};

#[derive(Args)]
pub struct Arguments {
    /// The preset or tuning file to check [default: gym]
    #[arg(long, value_name = "NAME|FILE")]
    tuning: Option<String>,
    /// The Fyrox scene whose stations are checked [default: the gym]
    #[arg(long, value_name = "FILE")]
    level: Option<PathBuf>,
    /// A .rig file to animate in place of the mannequin
    #[arg(long, value_name = "FILE")]
    rig: Option<PathBuf>,
    /// Print JSON in place of the table
    #[arg(long)]
    json: bool,
}

pub fn run(project: &Project, arguments: &Arguments) -> Ran {
    let tuning =
        project.tuning_file(arguments.tuning.as_deref(), &project.resolve(Path::new("")))?;
    let (loadout, cameras) = (project.loadout(&tuning)?, project.cameras()?);
    let rig = project.rig(arguments.rig.as_deref())?;
    let path = project.level_file(arguments.level.as_deref());
    let reader = LazyCell::new(SceneReader::headless);
    let level = project.level(&path, || &reader)?.live.level;
    if level.stations.is_empty() {
        let cause = "has no stations, so there is nothing to check. Give a node the Station script";
        return Err(FileError::new(&path, cause).into());
    }

    let report = check::run(&level, &loadout, &cameras, &rig);
    if arguments.json {
        say(serde_json::to_string_pretty(&report)?);
    } else {
        say(&report);
    }
    Ok(if report.failures().next().is_some() { Outcome::Failed } else { Outcome::Passed })
}
