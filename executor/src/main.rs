//! The one shipped program: it plays, and runs the headless subcommands.

mod bench;
mod bots;
mod check;
mod diff;
mod level_options;
mod metrics;
mod network;
mod picture;
mod play;
mod progress;
mod reach;
mod rig;
mod server;
mod sim;
mod soak;
mod telemetry;
mod tune;
mod verify;

use std::{
    cell::OnceCell, env, error::Error, fs, io::Write, path::Path, process::ExitCode, thread,
    time::Instant,
};

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use footwork::Project;
use footwork_controller::files::FileError;
use footwork_player::{home, home::log};
use footwork_tools::install::Bundle;

const VERSION: &str = env!("FOOTWORK_VERSION");

/// The data, in a build that may be taken away from its sources.
const BUNDLE: Option<Bundle> = include!(concat!(env!("OUT_DIR"), "/bundle.rs"));

const EXIT_STATUS: &str =
    "Exit status: 0 all is well, 1 a check failed, 2 a file or the call is wrong.";

/// How a command that ran came out.
enum Outcome {
    /// Exit status 0.
    Passed,
    /// Exit status 1: something that was checked does not hold.
    Failed,
}

/// An error is exit status 2: a file or the call is wrong.
type Ran = Result<Outcome, Box<dyn Error>>;

/// Footwork: a movement gym. With no command, it opens a window and plays.
#[derive(Parser)]
#[command(name = "footwork", version = VERSION, propagate_version = true, args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: play::Arguments,
}

#[derive(Subcommand)]
enum Command {
    /// Run scenarios without a window, and judge their expectations
    Sim(sim::Arguments),
    /// Measure the feel checklist against a level's stations, without a window
    Check(check::Arguments),
    /// Map where the character can go in a level, and find traps, leaks and near misses
    Reach(reach::Arguments),
    /// Write a rig file for a humanoid model, and say what was chosen
    Rig(rig::Arguments),
    /// Measure how far the character jumps, stops and turns, and what it fits through
    Metrics(metrics::Arguments),
    /// Find the nearest tuning that has the outcomes you want, or say which conflict
    Tune(tune::Arguments),
    /// Compare two resources of a kind, and copy fields from one to the other
    Diff(diff::Arguments),
    /// Play at random, checking the controller's promises on every tick, without a window
    Soak(soak::Arguments),
    /// Serve a level to other players, without a window
    Server(server::Arguments),
    /// Join a server with players that run the level's stations, without a window
    Bots(bots::Arguments),
    /// Sum up the local record of play: cameras, speeds and jumps
    Telemetry(telemetry::Arguments),
    /// Fly over the gym and time its frames, beside a bare Fyrox executor
    Bench(bench::Arguments),
    /// Name each data file that does not load, or in a package is not as it was shipped
    Verify,
}

fn main() -> ExitCode {
    let started = Instant::now();
    let parser = Arguments::command().after_help(EXIT_STATUS);
    let matches = parser.mut_subcommands(|it| it.after_help(EXIT_STATUS)).get_matches();
    let arguments = Arguments::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    // The options are left out, as one may be an invite.
    let (command, system) = (matches.subcommand_name().unwrap_or("play"), env::consts::OS);
    let heading = format!("Footwork {VERSION} on {system} {}: {command}", env::consts::ARCH);
    home::folder().inspect(|home| log::open(home, heading));

    // A tool's errors are read in a terminal, which a game and a server may not have.
    let is_logged = matches!(arguments.command, None | Some(Command::Server(_)));
    match run(arguments, is_logged, started) {
        Ok(Outcome::Passed) => ExitCode::SUCCESS,
        Ok(Outcome::Failed) => ExitCode::from(1),
        Err(error) => {
            eprintln!("error: {error}");
            if is_logged {
                log::note(format_args!("error: {error}"));
            }
            ExitCode::from(2)
        }
    }
}

fn run(arguments: Arguments, is_logged: bool, started: Instant) -> Ran {
    let (home, entered) = (home::folder(), OnceCell::new());
    let project = || -> Result<_, FileError> {
        let project = Project::enter_or_unpack(BUNDLE)?;
        let manifest = project.manifest();
        // Before the engine sees the folder, since it makes up an id for a file that has lost its own.
        manifest.all_present()?;
        if is_logged {
            log::note(format_args!("data in {}", project.root().display()));
            thread::spawn(move || manifest.changed().iter().for_each(log::note));
        }
        Ok(entered.get_or_init(|| project))
    };
    let ran = match arguments.command {
        None => play::run(project()?, arguments.play, home),
        Some(Command::Sim(arguments)) => sim::run(project()?, &arguments),
        Some(Command::Check(arguments)) => check::run(project()?, &arguments),
        Some(Command::Reach(arguments)) => reach::run(project()?, &arguments),
        Some(Command::Rig(arguments)) => rig::run(&arguments),
        Some(Command::Metrics(arguments)) => metrics::run(project()?, &arguments),
        Some(Command::Tune(arguments)) => tune::run(project()?, &arguments),
        Some(Command::Diff(arguments)) => diff::run(project()?, &arguments),
        Some(Command::Soak(arguments)) => soak::run(project()?, &arguments),
        Some(Command::Server(arguments)) => server::run(project()?, &arguments),
        Some(Command::Bots(arguments)) => bots::run(project()?, &arguments),
        Some(Command::Telemetry(arguments)) => telemetry::run(&arguments),
        Some(Command::Bench(arguments)) => bench::run(project()?, &arguments, started),
        Some(Command::Verify) => verify::run(&Project::enter_or_unpack(BUNDLE)?),
    };
    // What failed may not know which file was behind it.
    ran.map_err(|error| {
        let changed = entered.get().map(|project| project.manifest().changed()).unwrap_or_default();
        changed.iter().take(10).fold(error, |error, it| format!("{error}\nnotice: {it}").into())
    })
}

/// Prints a line. A reader that has stopped listening, as `head` does, is not an error.
fn say(line: impl std::fmt::Display) {
    writeln!(std::io::stdout(), "{line}").ok();
}

/// Writes a file, and any folders that it needs.
fn write(file: &Path, text: &str) -> Result<(), FileError> {
    let written =
        file.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(file, text));
    written.map_err(|error| FileError::new(file, format_args!("cannot be written: {error}")))
}
