//! `executor metrics`: the sheet that levels are built from.

use clap::Args;
use footwork::Project;
use footwork_tools::metrics::Metrics;

use crate::{Outcome, Ran, say};

#[derive(Args)]
pub struct Arguments {
    /// The preset or tuning file to measure [default: gym]
    #[arg(long, value_name = "NAME|FILE")]
    tuning: Option<String>,
    /// Print JSON in place of the table
    #[arg(long)]
    json: bool,
}

pub fn run(project: &Project, arguments: &Arguments) -> Ran {
    let metrics =
        Metrics::of(&project.loadout(&project.chosen_tuning(arguments.tuning.as_deref())?)?);
    say(if arguments.json { serde_json::to_string_pretty(&metrics)? } else { metrics.to_string() });
    Ok(Outcome::Passed)
}
