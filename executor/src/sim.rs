//! `executor sim`: scenarios, without a window.

use std::{
    cell::LazyCell,
    path::{Path, PathBuf},
    sync::Arc,
};

use clap::Args;
use footwork::{Project, SceneReader, Stage};
use footwork_animation::Rig;
use footwork_controller::files::FileError;
use footwork_tools::scenario::{Run, Scenario, TraceWriter};
use walkdir::WalkDir;

use crate::{Outcome, Ran, say};

#[derive(Args)]
pub struct Arguments {
    /// Scenario files, or folders to search for .ron files
    #[arg(required = true, value_name = "FILE|FOLDER")]
    scenarios: Vec<PathBuf>,
    /// Write a line of JSON for every tick of one scenario, to a file or to standard output as `-`
    #[arg(long, value_name = "OUT")]
    trace: Option<PathBuf>,
    /// A .rig file or a humanoid model to animate in place of the mannequin
    #[arg(long, value_name = "FILE")]
    rig: Option<PathBuf>,
}

/// How one scenario came out.
struct Judged {
    summary: String,
    failures: Vec<FileError>,
}

pub fn run(project: &Project, arguments: &Arguments) -> Ran {
    let mut files = Vec::new();
    for path in &arguments.scenarios {
        files.extend(scenarios_in(&project.resolve(path))?);
    }
    if files.len() > 1 && arguments.trace.is_some() {
        return Err(format!("--trace takes one scenario, and there are {}", files.len()).into());
    }
    let trace = arguments.trace.as_deref().map(|path| project.output(path)).transpose()?;
    // Standard output may be the trace's.
    let tell = |line: String| {
        if trace.as_deref() == Some(Path::new("-")) { eprintln!("{line}") } else { say(line) }
    };

    let reader: LazyCell<SceneReader> = LazyCell::new(SceneReader::headless);
    let rig = project.rig(arguments.rig.as_deref())?;
    let (mut failed, mut wrong) = (0, 0);
    for file in &files {
        match simulate(project, file, trace.as_deref(), &reader, &rig) {
            Ok(Judged { summary, failures }) => {
                let verdict = if failures.is_empty() { "ok  " } else { "FAIL" };
                tell(format!("{verdict} {}: {summary}", file.display()));
                failures.iter().for_each(|failure| tell(format!("     {failure}")));
                failed += usize::from(!failures.is_empty());
            }
            Err(error) if files.len() == 1 => return Err(error.into()),
            Err(error) => {
                eprintln!("error: {error}");
                wrong += 1;
            }
        }
    }
    if files.len() > 1 {
        say(format_args!("Scenarios: {} ok, {failed} failed", files.len() - failed - wrong));
    }
    match (wrong, failed) {
        (0, 0) => Ok(Outcome::Passed),
        (0, _) => Ok(Outcome::Failed),
        _ => Err(format!("{wrong} of the {} scenarios could not be run", files.len()).into()),
    }
}

fn scenarios_in(path: &Path) -> Result<Vec<PathBuf>, FileError> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let mut files = Vec::new();
    for entry in WalkDir::new(path).sort_by_file_name() {
        let file = entry.map_err(|error| FileError::new(path, error))?.into_path();
        if file.is_file()
            && file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ron"))
        {
            files.push(file);
        }
    }
    if files.is_empty() { Err(FileError::new(path, "holds no .ron files")) } else { Ok(files) }
}

fn simulate(
    project: &Project,
    file: &Path,
    trace: Option<&Path>,
    reader: &LazyCell<SceneReader>,
    rig: &Arc<Rig>,
) -> Result<Judged, FileError> {
    let scenario = Scenario::load(file)?;
    let loadout = project.scenario_loadout(&scenario)?;
    let cameras = project.cameras()?;
    let Stage { mut live, mut scene, .. } = project.scenario_level(&scenario, || reader)?;
    let mut trace = trace.map(TraceWriter::create).transpose()?;

    // A recording moves the dynamic bodies itself.
    let scene = scene.as_mut().filter(|_| !scenario.is_recorded());
    let (rate, mut graph) = (scenario.rate(), scene.map(|scene| &mut scene.graph));
    let mut run = Run::new(&scenario, &mut live.level, &loadout, &cameras, rig.clone());
    graph.iter_mut().for_each(|graph| live.follow(graph));
    for tick in scenario.ticks_before() + 1..=scenario.ticks_before() + scenario.ticks() {
        if let Some(graph) = &mut graph {
            live.run_physics(graph, (tick, rate), [(run.body(), &loadout.tuning)].into_iter());
        }
        let Some(line) = run.tick(&mut live.level.world) else { break };
        graph
            .iter_mut()
            .for_each(|graph| live.act(graph, (run.body(), &loadout.tuning), &line.events, rate));
        trace.iter_mut().try_for_each(|trace| trace.write(&line))?;
    }
    trace.iter_mut().try_for_each(TraceWriter::flush)?;

    let (failures, expected) = (run.failures(), run.expectations());
    let mut summary = format!("{} ticks, ending at {:.3}", scenario.ticks(), run.body().feet);
    if expected > 0 {
        summary += &format!("; {} of {expected} expectations held", expected - failures.len());
    }
    Ok(Judged { summary, failures })
}
