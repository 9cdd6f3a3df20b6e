//! Eight bots, or as many as it has room for, run the level's stations on a server in this process,
//! over seeded bad links.

use std::sync::Arc;

use super::{
    Limit,
    line::{Lines, Measure},
    witness::watch,
};
use crate::{
    level::Level,
    movement::Loadout,
    net::{
        Conditions, Routes, Rules, Stats,
        lab::{Lab, tourist},
    },
    scenario::Recording,
};

const PLAYERS: usize = 8;
const SECONDS: f64 = 40.0;

/// One player plays at random from every station, for this many seconds.
const VISIT: f64 = 3.0;

const SEED: u64 = 1;

const ANY: Measure = Measure::new(
    "corrections",
    Limit::AtMost(0.0),
    "",
    "corrections of any size, with nothing lost",
);
const OFTEN: Measure = Measure::new(
    "corrections",
    Limit::AtMost(1.0),
    "a minute",
    "corrections over 1 cm, for each client",
);
const LARGEST: Measure = Measure::new("largest", Limit::AtMost(10.0), "cm", "largest correction");
const STALLS: Measure = Measure::new(
    "remote_stalls",
    Limit::AtMost(0.0),
    "frames",
    "another player drawn still while they move",
);
const BACKWARDS: Measure = Measure::new(
    "remote_backwards",
    Limit::AtMost(0.0),
    "frames",
    "another player drawn going the wrong way",
);
const BANDWIDTH: Measure =
    Measure::new("bandwidth", Limit::Under(10.0), "kB/s", "sent to each player, headers included");

pub(super) fn check(level: &Level, loadout: &Loadout, lines: &mut Lines) {
    let rules = Rules::new("checked", loadout.clone());
    let mut lab = Lab::new(level, rules.clone(), 1, SEED);
    lab.join(Conditions::new(100.0, 0.0, 0.0), tourist(level, VISIT, SEED));
    let seen = watch(&mut lab, VISIT * level.stations.len() as f64 + 1.0);
    let toured = lab.clients().next();
    let stats =
        toured.filter(|it| it.ending().is_none()).map(|it| it.stats()).filter(|it| it.ticks > 0);
    let case = "random play from every station, 100 ms";
    lines.record("network.tour", ANY, stats.map(|it| it.corrections as f64), case);
    lines.blame(seen.correction.or(seen.any).as_ref());

    let routes = Arc::new(Routes::new(level, loadout));
    let players = PLAYERS.min(routes.room);
    for (name, latency, loss) in
        [("lossless", 100.0, 0.0), ("100ms", 100.0, 5.0), ("200ms", 200.0, 5.0)]
    {
        let mut lab = Lab::new(level, rules.clone(), PLAYERS, SEED);
        (0..players).for_each(|_| _ = lab.add_bot(Conditions::new(latency, 0.0, loss), &routes));
        let seen = watch(&mut lab, SECONDS);

        let has_played =
            lab.clients().all(|client| client.stats().ticks > 0 && client.ending().is_none());
        let each =
            |figure: fn(&Stats) -> f64| lab.clients().map(move |client| figure(client.stats()));
        let (prefix, case) =
            (format!("network.{name}"), format!("{players} players, {latency} ms, {loss}% lost"));
        let mut record = |measure, value: f64, play: &Option<Recording>| {
            lines.record(&prefix, measure, has_played.then_some(value), &case);
            lines.blame(play.as_ref().or(seen.any.as_ref()));
        };
        if loss == 0.0 {
            record(ANY, each(|it| it.corrections as f64).sum(), &seen.correction);
            record(
                BANDWIDTH,
                each(|it| it.mean_bytes_a_second() / 1e3).fold(0.0, f64::max),
                &seen.any,
            );
            continue;
        }
        let minutes: f64 = each(|it| it.seconds / 60.0).sum();
        record(
            OFTEN,
            each(|it| it.corrections_over_1cm as f64).sum::<f64>() / minutes,
            &seen.correction,
        );
        record(
            LARGEST,
            each(|it| 100.0 * it.largest_correction).fold(0.0, f64::max),
            &seen.correction,
        );
        if players < 2 {
            continue;
        }
        // With nothing judged, nothing was measured.
        let judged = |frames: u64| if lab.smoothness.judged > 0 { frames as f64 } else { f64::NAN };
        record(STALLS, judged(lab.smoothness.stalled), &seen.stall);
        record(BACKWARDS, judged(lab.smoothness.backwards), &seen.backwards);
    }
}
