//! Corrections and overlaps in the gym, for each kind of contact, over a larger sample than `check` takes.
//!
//! Run it with `cargo bench --workspace --bench contact --profile dev`. It runs in simulated time.

use std::{error::Error, sync::Arc};

use footwork::{Project, SceneReader};
use footwork_net::{Conditions, RATE, Rules};
use footwork_tools::bots::{Meeting, Meetings, simulated_network::SimulatedNetwork};

const SEEDS: u64 = 20;
const SECONDS: f64 = 24.0;

fn main() -> Result<(), Box<dyn Error>> {
    let (project, reader) = (Project::enter()?, SceneReader::headless());
    let rules = Rules::new("gym", project.loadout(&project.tuning_file(None, "".as_ref())?)?);
    let level = project.level(&project.gym(), || &reader)?.live.level;
    println!(
        "players   ms  contact    touching  over 1 cm  largest cm  overlaps  over 0.5 s  longest s"
    );
    for (players, latency) in [(4, 100.0), (4, 200.0), (8, 100.0), (8, 200.0)] {
        for meeting in Meeting::all_in(&level, &rules.loadout.tuning) {
            let (name, only) = (meeting.contact.id(), Arc::new(Meetings::only(meeting)));
            let (mut bots, mut stats, mut lengths) = (Vec::new(), Vec::new(), Vec::new());
            for seed in 1..=SEEDS {
                let mut net =
                    SimulatedNetwork::new(&level, rules.clone(), players, seed).with_props(&level);
                bots.extend(
                    (0..players).map(|_| net.add_bot(Conditions::new(latency, 20.0, 5.0), &only)),
                );
                stats.extend(net.run(SECONDS).clients().map(|it| *it.stats()));
                lengths.extend(net.overlaps.lengths.iter().map(|&ticks| ticks as f64 / RATE));
            }
            let in_contact: u64 = bots.iter().map(|it| it.borrow().ticks_in_contact).sum();
            let present: u64 = bots.iter().map(|it| it.borrow().ticks_present).sum();
            println!(
                "{players:7} {latency:4} {name:>9} {:9.0}% {:10} {:11.1} {:9} {:11} {:10.2}",
                100.0 * in_contact as f64 / present as f64,
                stats.iter().map(|it| it.corrections_over_1cm).sum::<u64>(),
                stats.iter().map(|it| 100.0 * it.largest_correction).fold(0.0, f64::max),
                lengths.len(),
                lengths.iter().filter(|&&it| it > 0.5).count(),
                lengths.iter().copied().fold(0.0, f64::max),
            );
        }
    }
    Ok(())
}
