//! `executor bots`: players with no window, to try a server with.

use std::{
    cell::LazyCell,
    net::SocketAddr,
    path::PathBuf,
    thread::sleep,
    time::{Duration, Instant},
};

use clap::Args;
use footwork::{Project, SceneReader};
use footwork_controller::clock::Pacer;
use footwork_net as net;
use footwork_net::{Invite, MOST_CLIENTS};
use footwork_tools::bots::{BotReport, BotSwarm};

use crate::{
    Outcome, Ran,
    level_options::ImportOptions,
    network::{Emulation, interrupts, within},
    say,
};

const FRAMES_A_SECOND: f64 = 120.0;

#[derive(Args)]
pub struct Arguments {
    /// The server to join
    #[arg(long, value_name = "ADDR", value_parser = net::resolve)]
    connect: SocketAddr,
    /// Its invite, if it needs one
    #[arg(long, value_name = "CODE")]
    invite: Option<Invite>,
    /// How many bots
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=MOST_CLIENTS as i64))]
    count: u16,
    /// How long they play for, once they have joined
    #[arg(long, value_name = "S", default_value_t = 10.0, value_parser = within(0.1..=1e6))]
    seconds: f64,
    /// The server's level [default: the gym]
    #[arg(long, value_name = "FILE")]
    level: Option<PathBuf>,
    #[command(flatten)]
    import: ImportOptions,
    /// Print JSON in place of the summary
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    emulation: Emulation,
}

pub fn run(project: &Project, arguments: &Arguments) -> Ran {
    let project = &project.importing(arguments.import.into());
    let &Arguments { connect, invite, count, seconds, .. } = arguments;
    let interrupted = interrupts()?;
    let reader = LazyCell::new(SceneReader::headless);
    let level = project.level(&project.level_file(arguments.level.as_deref()), || &reader)?;
    let conditions = arguments.emulation.conditions();
    let mut swarm = BotSwarm::open(level.live.level, connect, invite, count.into(), conditions)?;

    if swarm.room() < count.into() {
        eprintln!(
            "The level has room for {} to join apart. The rest will join inside each other.",
            swarm.room()
        );
    }

    let (started, mut pacer, mut now, mut played) = (Instant::now(), Pacer::default(), 0.0, 0.0);
    while played < seconds && !swarm.is_over() && interrupted.try_recv().is_err() {
        sleep(Duration::from_secs_f64(
            pacer.wait(started.elapsed().as_secs_f64(), FRAMES_A_SECOND),
        ));
        let before = std::mem::replace(&mut now, started.elapsed().as_secs_f64());
        let dt = now - before;
        swarm.frame(dt);
        played += if swarm.is_joining() { 0.0 } else { dt };
    }

    let report = swarm.report();
    say(if arguments.json {
        serde_json::to_string_pretty(&report)?
    } else {
        summary(&report, count)
    });
    report.problems.iter().for_each(|problem| eprintln!("{connect}: {problem}"));
    Ok(if report.connected == usize::from(count) { Outcome::Passed } else { Outcome::Failed })
}

fn summary(report: &BotReport, count: u16) -> String {
    format!(
        "{} of {count} connected, {} ticks, {:.0}% of them touching another player\n\
         {} corrections, {} over 1 cm, the largest {:.1} cm\n\
         {:.1} kB/s down each, round trip {:.0} ms",
        report.connected,
        report.ticks,
        100.0 * report.touching,
        report.corrections,
        report.corrections_over_1cm,
        100.0 * report.max_correction_m,
        report.bytes_per_second_down / 1e3,
        report.round_trip_ms
    )
}
