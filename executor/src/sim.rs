//! `executor sim`: a scenario, without a window.

use std::{
    cell::LazyCell,
    path::{Path, PathBuf},
};

use clap::Args;
use footwork::{Project, SceneReader};
use footwork_core::{
    files::RonFile,
    movement::Tuning,
    scenario::{Scenario, TraceWriter},
};

use crate::{Outcome, Ran, say};

#[derive(Args)]
pub struct Arguments {
    /// The scenario
    file: PathBuf,
    /// Write a line of JSON for every tick, to a file or to standard output as `-`
    #[arg(long, value_name = "OUT")]
    trace: Option<PathBuf>,
}

pub fn run(project: &Project, arguments: &Arguments) -> Ran {
    let scenario = Scenario::load(&project.resolve(&arguments.file))?;
    let tuning = Tuning::load(&project.scenario_tuning(&scenario)?)?;
    let modes = project.camera_modes()?;
    let reader = LazyCell::new(SceneReader::headless);
    let level = project.scenario_level(&scenario, || &reader)?.level;

    let to_stdout = arguments.trace.as_deref() == Some(Path::new("-"));
    let mut trace = match &arguments.trace {
        Some(_) if to_stdout => Some(TraceWriter::stdout()),
        Some(path) => Some(TraceWriter::create(&project.resolve(path))?),
        None => None,
    };
    let mut last = None;
    for line in scenario.run(&level.world, &tuning, &modes) {
        trace.iter_mut().try_for_each(|trace| trace.write(&line))?;
        last = Some(line);
    }
    trace.iter_mut().try_for_each(TraceWriter::flush)?;

    if let Some(last) = last.filter(|_| !to_stdout) {
        let (name, mode) = (arguments.file.display(), last.mode.name());
        say(format_args!("{name}: {} ticks, ending at {:.3} in mode {mode}", last.tick, last.feet));
    }
    Ok(Outcome::Passed)
}
