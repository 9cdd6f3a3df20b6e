//! `executor soak`: seeded random play, checked on every tick.

use std::{
    cell::LazyCell,
    fs,
    path::{self, Path, PathBuf},
};

use clap::Args;
use footwork::{Project, SceneReader};
use footwork_controller::files::FileError;
use footwork_tools::import::{Import, LevelReference};
use footwork_tools::soak::{CameraSoak, Failure, Soak};
use indicatif::{ProgressBar, ProgressStyle, style::TemplateError};

use crate::{Outcome, Ran, level_options::ImportOptions, say};

/// The progress bar is told of every this many ticks.
const TICKS_A_REPORT: u64 = 1024;

#[derive(Args)]
pub struct Arguments {
    /// The scene or model file to play in [default: the gym]
    #[arg(long, value_name = "FILE")]
    level: Option<PathBuf>,
    #[command(flatten)]
    import: ImportOptions,
    /// How many ticks to play
    #[arg(long, value_name = "N", default_value_t = 1_000_000, value_parser = clap::value_parser!(u64).range(1..))]
    ticks: u64,
    /// The same seed gives the same play
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// The preset or tuning file to play with [default: gym]
    #[arg(long, value_name = "NAME|FILE")]
    tuning: Option<String>,
    /// Look round at random too, and check the camera's near plane in place of the body
    #[arg(long)]
    camera: bool,
    /// Play on generated pits, ridges, rungs, stairs, rubble and platforms, in place of a level
    #[arg(long, conflicts_with_all = ["level", "camera"])]
    terrain: bool,
}

pub fn run(project: &Project, arguments: &Arguments) -> Ran {
    let project = &project.importing(arguments.import.into());
    let tuning_file = project.chosen_tuning(arguments.tuning.as_deref())?;
    let loadout = project.loadout(&tuning_file)?;
    if arguments.terrain {
        let soak = Soak::on_terrain(&loadout, arguments.seed).ok_or_else(|| {
            FileError::new(&tuning_file, "its capsule is too large for the generated terrain")
        })?;
        return check_body(project, arguments, soak, Path::new("generated terrain"), &tuning_file);
    }
    let level = project.level_file(arguments.level.as_deref());
    let reader = LazyCell::new(SceneReader::headless);
    let played = project.level(&level, || &reader)?.live.level;
    let no_floor = || FileError::new(&level, "has no floor with room to stand on it");
    if arguments.camera {
        let cameras = project.cameras()?;
        let mut soak =
            CameraSoak::new(played, &loadout, &cameras, arguments.seed).ok_or_else(no_floor)?;
        let Some(clipped) = play(arguments, &level, || soak.tick())? else {
            return Ok(Outcome::Passed);
        };
        say(format_args!("FAIL {}: {clipped}", level.display()));
        return Ok(Outcome::Failed);
    }
    let soak = Soak::new(played.world, &loadout, arguments.seed).ok_or_else(no_floor)?;
    check_body(project, arguments, soak, &level, &tuning_file)
}

fn check_body(
    project: &Project,
    arguments: &Arguments,
    mut soak: Soak,
    level: &Path,
    tuning_file: &Path,
) -> Ran {
    let Some(failure) = play(arguments, level, || soak.tick())? else {
        return Ok(Outcome::Passed);
    };
    say(format_args!(
        "FAIL {}: at tick {}, at {:.3}, {}",
        level.display(),
        failure.tick,
        failure.body.feet,
        failure.fault
    ));
    let file = project.resolve(format!("soak-{}-{}.ron", arguments.seed, failure.tick).as_ref());
    write_scenario(&failure, &file, (level, arguments.import.into()), tuning_file)?;
    say(format_args!("     {} replays it, with `sim` or `--scenario`", file.display()));
    Ok(Outcome::Failed)
}

/// Plays with a progress bar, and gives the first failure or says that there was none.
fn play<F>(
    arguments: &Arguments,
    level: &Path,
    mut tick: impl FnMut() -> Result<(), F>,
) -> Result<Option<F>, TemplateError> {
    let style =
        ProgressStyle::with_template("{wide_bar} {human_pos} of {human_len} ticks, {eta} left")?;
    let bar = ProgressBar::new(arguments.ticks).with_style(style);
    let played = (0..arguments.ticks).try_for_each(|done| {
        if done % TICKS_A_REPORT == 0 {
            bar.set_position(done);
        }
        tick()
    });
    bar.finish_and_clear();
    if played.is_ok() {
        let Arguments { ticks, seed, .. } = arguments;
        say(format_args!(
            "ok   {}: nothing found in {ticks} ticks with seed {seed}",
            level.display()
        ));
    }
    Ok(played.err())
}

fn write_scenario(
    failure: &Failure,
    file: &Path,
    (level, import): (&Path, Import),
    tuning: &Path,
) -> Result<(), FileError> {
    let unwritable = |error| FileError::new(file, format_args!("cannot be written: {error}"));
    let from_file = |target: &Path| {
        let (folder, target) = (path::absolute(file.with_file_name("."))?, path::absolute(target)?);
        Ok(target.strip_prefix(folder).unwrap_or(&target).to_string_lossy().into_owned())
    };
    let level = LevelReference { path: from_file(level).map_err(unwritable)?, import };
    let text = failure.scenario_in(&level, &from_file(tuning).map_err(unwritable)?);
    fs::write(file, text).map_err(unwritable)
}
