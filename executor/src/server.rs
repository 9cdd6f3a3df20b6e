//! `executor server`: one level for many players, without a window.

use std::{
    cell::LazyCell,
    collections::BTreeSet,
    io::{IsTerminal, stderr},
    net::SocketAddr,
    path::PathBuf,
    time::{Duration, Instant},
};

use clap::Args;
use footwork::{Project, SceneReader, Served};
use footwork_controller::files::{FileError, stem};
use footwork_net as net;
use footwork_net::{Access, Host, HostOptions, MOST_CLIENTS, PlayerId, Rules};
use indicatif::{ProgressBar, ProgressStyle};

use crate::{
    Outcome, Ran,
    level_options::ImportOptions,
    network::{Emulation, interrupts},
    say,
};

/// The tuning is read again, and the status shown, this often. A log gets one status in so many.
const LOOK_EVERY: Duration = Duration::from_secs(1);
const LOOKS_A_LOGGED_STATUS: u64 = 10;

#[derive(Args)]
pub struct Arguments {
    /// Listen here. 0.0.0.0 lets other computers in, and port 0 takes any that is free
    #[arg(long, value_name = "ADDR:PORT", default_value = "127.0.0.1:7717", value_parser = net::resolve)]
    bind: SocketAddr,
    /// The scene or model file to serve [default: the gym]
    #[arg(long, value_name = "FILE")]
    level: Option<PathBuf>,
    #[command(flatten)]
    import: ImportOptions,
    /// The preset or tuning file that everyone plays with. It follows edits [default: gym]
    #[arg(long, value_name = "NAME|FILE")]
    tuning: Option<String>,
    /// The most players at once
    #[arg(long, value_name = "N", default_value_t = 16, value_parser = clap::value_parser!(u16).range(1..=MOST_CLIENTS as i64))]
    max_clients: u16,
    /// Let in anyone who can reach it, with no invite and no secrecy
    #[arg(long)]
    open: bool,
    /// Ask for an invite on loopback too
    #[arg(long, conflicts_with = "open")]
    invite_only: bool,
    /// Do not let players teleport to the level's stations
    #[arg(long)]
    no_teleports: bool,
    #[command(flatten)]
    emulation: Emulation,
}

pub fn run(project: &Project, arguments: &Arguments) -> Ran {
    let project = &project.importing(arguments.import.into());
    let stopped = interrupts()?;
    let tuning = project.chosen_tuning(arguments.tuning.as_deref())?;
    let rules = || project.loadout(&tuning).map(|loadout| Rules::new(&stem(&tuning), loadout));
    let level = project.level_file(arguments.level.as_deref());
    let reader = LazyCell::new(SceneReader::headless);
    let (first_rules, stage) = (rules()?, project.level(&level, || &reader)?);
    let mut served = Served::open(stage, &stem(&level), first_rules, &arguments.options())?;
    greet(&served.host, &stem(&level));

    let mut console = Console::new(arguments.max_clients)?;
    while stopped.try_recv().is_err() {
        console.busy += served.keep_time();
        console.note_players(&served.host);
        if console.last_look.elapsed() >= LOOK_EVERY {
            console.follow_rules(&mut served.host, rules());
            console.show_status(&served.host);
        }
    }
    console.line.finish_and_clear();
    drop(served);
    say("Stopped.");
    Ok(Outcome::Passed)
}

impl Arguments {
    fn options(&self) -> HostOptions {
        let mut options = HostOptions::default();
        (options.bind, options.max_clients) = (self.bind, self.max_clients.into());
        options.allow_teleports = !self.no_teleports;
        options.conditions = self.emulation.conditions();
        options.access = match (self.open, self.invite_only) {
            (true, _) => Access::Open,
            (_, true) => Access::Invited,
            _ => Access::ByAddress,
        };
        options
    }
}

fn greet(host: &Host, level: &str) {
    let (address, tuning) = (host.address(), &host.server.rules().name);
    say(format_args!("Listening on {address}, with the level {level} and the tuning {tuning}."));
    match host.invite() {
        Some(invite) => say(format_args!("Invite: {invite}")),
        None if address.ip().is_loopback() => say("Only this computer can join."),
        None => say("Anyone who can reach it can join, and nothing is secret."),
    }
    if host.conditions != Default::default() {
        say(format_args!("Emulating {}.", host.conditions));
    }
    say("Ctrl-C stops it.");
}

/// The status line, and the news that scrolls past above it.
struct Console {
    line: ProgressBar,
    most_players: u16,
    players: BTreeSet<PlayerId>,
    problem: Option<FileError>,
    looks: u64,
    last_look: Instant,
    /// The work since then, and the tick then.
    busy: Duration,
    last_tick: u64,
}

impl Console {
    fn new(most_players: u16) -> Result<Self, indicatif::style::TemplateError> {
        Ok(Self {
            line: ProgressBar::no_length().with_style(ProgressStyle::with_template("{wide_msg}")?),
            most_players,
            players: BTreeSet::new(),
            problem: None,
            looks: 0,
            last_look: Instant::now(),
            busy: Duration::ZERO,
            last_tick: 0,
        })
    }

    fn tell(&self, news: std::fmt::Arguments) {
        self.line.suspend(|| say(news));
    }

    fn note_players(&mut self, host: &Host) {
        let now: BTreeSet<_> = host.server.players().map(|(id, ..)| id).collect();
        self.players.difference(&now).for_each(|id| self.tell(format_args!("Left: {id}")));
        now.difference(&self.players).for_each(|id| self.tell(format_args!("Joined: {id}")));
        self.players = now;
    }

    fn follow_rules(&mut self, host: &mut Host, read: Result<Rules, FileError>) {
        match &read {
            Ok(rules) if rules != host.server.rules() => {
                host.server.set_rules(rules.clone());
                self.tell(format_args!("The tuning has changed, and is sent to every player."));
            }
            Err(error) if self.problem.as_ref() != Some(error) => {
                self.tell(format_args!("The last good tuning stays in use. {error}"))
            }
            _ => {}
        }
        self.problem = read.err();
    }

    fn show_status(&mut self, host: &Host) {
        let tick = host.server.tick();
        let ticks = tick - std::mem::replace(&mut self.last_tick, tick);
        let cost = std::mem::take(&mut self.busy).as_secs_f64() / ticks.max(1) as f64;
        let status = format!(
            "{} of {} players, tick {tick}, {:.2} ms a tick, {} commands invented",
            self.players.len(),
            self.most_players,
            1e3 * cost,
            host.server.invented()
        );
        if stderr().is_terminal() {
            self.line.set_message(status);
        } else if self.looks.is_multiple_of(LOOKS_A_LOGGED_STATUS) {
            say(status);
        }
        (self.looks, self.last_look) = (self.looks + 1, Instant::now());
    }
}
