//! `executor telemetry`: what the record of play says.

use std::path::PathBuf;

use clap::Args;
use footwork_player::home;
use footwork_tools::telemetry::{FILE_NAME, Summary, older_file};

use crate::{Outcome, Ran, say};

#[derive(Args)]
pub struct Arguments {
    /// The record to read [default: the player's own]
    file: Option<PathBuf>,
    /// Print JSON in place of the report
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments) -> Ran {
    let files = match &arguments.file {
        Some(file) => vec![file.clone()],
        None => {
            let own = home::folder()
                .ok_or("there is no folder for the player's files: set FOOTWORK_HOME")?
                .join(FILE_NAME);
            let files: Vec<_> =
                [older_file(&own), own.clone()].into_iter().filter(|file| file.exists()).collect();
            if files.is_empty() {
                eprintln!("notice: nothing has been recorded in {} yet", own.display());
            }
            files
        }
    };
    let mut summary = Summary::default();
    files.iter().try_for_each(|file| summary.read(file))?;
    summary.notices().iter().for_each(|notice| eprintln!("notice: {notice}"));
    if arguments.json {
        say(serde_json::to_string_pretty(&summary)?);
    } else {
        say(&summary);
    }
    Ok(Outcome::Passed)
}
