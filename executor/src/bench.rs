//! `bench`: frame times, draw calls and memory, beside a bare Fyrox executor's.

use std::{
    env,
    error::Error,
    process::{Command, Stdio},
    time::Instant,
};

use clap::{Args, ValueEnum, value_parser};
use footwork::{Flight, Project, Quality};
use footwork_tools::bench::{Comparison, FlightResult};

use crate::{
    Outcome, Ran,
    picture::{QualityName, size},
    say,
};

/// The two take turns this many times, so that neither has the cold caches or a busy spell alone.
const ROUNDS: u32 = 3;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Side {
    Footwork,
    Bare,
}

#[derive(Args)]
pub struct Arguments {
    /// The window's size in pixels
    #[arg(long, value_name = "WxH", value_parser = size, default_value = "1280x720")]
    size: [u32; 2],
    /// How much work goes into a frame [default: low on a software renderer, else high]
    #[arg(long)]
    quality: Option<QualityName>,
    /// Fly the route in this many frames
    #[arg(long, value_name = "N", default_value_t = 120, value_parser = value_parser!(u32).range(1..=1_000_000))]
    frames: u32,
    /// Then play this many minutes as fast as they will go, and watch the memory
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = value_parser!(u32).range(0..=1440))]
    minutes: u32,
    /// Print one JSON object in place of the table
    #[arg(long)]
    json: bool,
    /// Each side flies in a process of its own, which prints what it measured
    #[arg(long, hide = true)]
    side: Option<Side>,
}

pub fn run(project: &Project, arguments: &Arguments, started: Instant) -> Ran {
    let &Arguments { size, frames, minutes, .. } = arguments;
    if let Some(side) = arguments.side {
        let quality = arguments.quality.map_or(Quality::Automatic, Quality::from);
        let flight =
            Flight { is_bare: side == Side::Bare, size, quality, frames, minutes, started };
        say(serde_json::to_string(&footwork::fly(project, flight)?)?);
        return Ok(Outcome::Passed);
    }
    // Said here, and once, if there is no display.
    drop(footwork::open_display()?);
    let (mut own, mut bare) = (Vec::new(), Vec::new());
    for round in 1..=ROUNDS {
        eprintln!("Round {round} of {ROUNDS}");
        own.push(fly(arguments, Side::Footwork, if round == ROUNDS { minutes } else { 0 })?);
        bare.push(fly(arguments, Side::Bare, 0)?);
    }
    let comparison = Comparison::new(FlightResult::best_of(&own), FlightResult::best_of(&bare));
    say(if arguments.json { serde_json::to_string(&comparison)? } else { comparison.to_string() });
    Ok(if comparison.is_all_met() { Outcome::Passed } else { Outcome::Failed })
}

fn fly(arguments: &Arguments, side: Side, minutes: u32) -> Result<FlightResult, Box<dyn Error>> {
    fn flag(name: &str, value: impl ValueEnum) -> Option<String> {
        Some(format!("--{name}={}", value.to_possible_value()?.get_name()))
    }
    let [width, height] = arguments.size;
    let output = Command::new(env::current_exe()?)
        .args(["bench", &format!("--size={width}x{height}")])
        .args([format!("--frames={}", arguments.frames), format!("--minutes={minutes}")])
        .args(flag("side", side))
        .args(arguments.quality.and_then(|quality| flag("quality", quality)))
        .stdin(Stdio::null())
        .output()?;
    serde_json::from_slice(&output.stdout).map_err(|_| {
        let said = String::from_utf8_lossy(&output.stderr);
        format!("a flight failed: {}", said.trim().trim_start_matches("error: ")).into()
    })
}
