//! The one shipped program: it plays, and runs the headless subcommands.

mod bots;
mod check;
mod diff;
mod metrics;
mod network;
mod play;
mod server;
mod sim;
mod soak;
mod telemetry;
mod tune;

use std::{error::Error, io::Write, process::ExitCode};

use clap::{Parser, Subcommand};
use footwork::Project;
use footwork_core::home;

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
#[command(version, args_conflicts_with_subcommands = true)]
#[command(
    after_help = "Exit status: 0 all is well, 1 a check failed, 2 a file or the call is wrong."
)]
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
}

fn main() -> ExitCode {
    match run(Arguments::parse()) {
        Ok(Outcome::Passed) => ExitCode::SUCCESS,
        Ok(Outcome::Failed) => ExitCode::from(1),
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::from(2)
        }
    }
}

fn run(arguments: Arguments) -> Ran {
    match arguments.command {
        None => {
            let home = home::folder();
            play::run(&Project::enter()?, arguments.play, home)
        }
        Some(Command::Sim(arguments)) => sim::run(&Project::enter()?, &arguments),
        Some(Command::Check(arguments)) => check::run(&Project::enter()?, &arguments),
        Some(Command::Metrics(arguments)) => metrics::run(&Project::enter()?, &arguments),
        Some(Command::Tune(arguments)) => tune::run(&Project::enter()?, &arguments),
        Some(Command::Diff(arguments)) => diff::run(&Project::enter()?, &arguments),
        Some(Command::Soak(arguments)) => soak::run(&Project::enter()?, &arguments),
        Some(Command::Server(arguments)) => server::run(&Project::enter()?, &arguments),
        Some(Command::Bots(arguments)) => bots::run(&Project::enter()?, &arguments),
        Some(Command::Telemetry(arguments)) => telemetry::run(&arguments),
    }
}

/// Prints a line. A reader that has stopped listening, as `head` does, is not an error.
fn say(line: impl std::fmt::Display) {
    writeln!(std::io::stdout(), "{line}").ok();
}
