//! What a server's tick costs and sends in the gym, with 1 to 128 bots on loopback.
//!
//! Run it with `cargo bench --workspace --bench server --profile dev`, which is the profile that
//! plays. The bots run between the ticks, and are not timed.

use std::{
    error::Error,
    thread::sleep,
    time::{Duration, Instant},
};

use footwork::{Project, SceneReader, Served};
use footwork_controller::clock::TickRate;
use footwork_net::{Conditions, HostOptions, Rules};
use footwork_tools::bots::BotSwarm;

const SETTLING_TICKS: usize = 240;
const TICKS: usize = 1200;

fn main() -> Result<(), Box<dyn Error>> {
    let (project, dt) = (Project::enter()?, TickRate::default().dt());
    let reader = SceneReader::headless();
    let rules = Rules::new("gym", project.loadout(&project.tuning_file(None, "".as_ref())?)?);
    println!("players  mean ms  99% ms  of budget  kB/s each  kB/s in all  invented  corrections");
    for count in [1, 8, 16, 32, 64, 128] {
        let stage = project.level(&project.gym(), || &reader)?;
        let (level, mut options) = (stage.live.level.clone(), HostOptions::default());
        options.bind.set_port(0);
        (options.max_clients, options.allow_teleports) = (count, true);
        let mut served = Served::open(stage, "gym", rules.clone(), &options)?;
        let mut troop =
            BotSwarm::open(level, served.host.address(), None, count, Conditions::default())?;
        let mut tick = || {
            troop.frame(dt);
            let started = Instant::now();
            served.tick();
            started.elapsed().as_secs_f64()
        };
        // In real time, while the bots join and gather.
        for _ in 0..SETTLING_TICKS {
            sleep(Duration::from_secs_f64((dt - tick()).max(0.0)));
        }
        let mut costs: Vec<_> = (0..TICKS).map(|_| tick()).collect();
        costs.sort_by(f64::total_cmp);
        let (mean, report) = (costs.iter().sum::<f64>() / TICKS as f64, troop.report());
        if report.connected < count {
            return Err(
                format!("{} of {count} joined: {:?}", report.connected, report.problems).into()
            );
        }
        let each = report.bytes_per_second_down / 1e3;
        println!(
            "{count:7} {:8.2} {:7.2} {:9.1}% {each:10.1} {:12.0} {:9} {:12}",
            1e3 * mean,
            1e3 * costs[TICKS * 99 / 100],
            100.0 * mean / dt,
            each * count as f64,
            served.host.server.invented(),
            report.corrections
        );
    }
    Ok(())
}
