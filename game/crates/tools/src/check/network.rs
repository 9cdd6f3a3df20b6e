//! Network checks: up to eight bots run the level's stations on an in-process server, over seeded
//! links with latency and loss.

use std::sync::Arc;

use footwork_controller::movement::Loadout;
use footwork_net::{Conditions, Rules, Stats};
use footwork_player::level::Level;

use super::{
    Limit,
    checks::{Checks, Measure},
    failure_capture::run_and_capture,
};
use crate::{
    bots::{
        BotRoutes,
        simulated_network::{SimulatedNetwork, random_tour},
    },
    scenario::Recording,
};

const PLAYERS: usize = 8;
const SECONDS: f64 = 40.0;

/// One player plays at random from every station, for this many seconds.
const VISIT_SECONDS: f64 = 3.0;

const SEED: u64 = 1;

const CORRECTIONS: Measure = Measure::new(
    "corrections",
    Limit::AtMost(0.0),
    "",
    "corrections of any size, with nothing lost",
);
const CORRECTION_RATE: Measure = Measure::new(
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

pub(super) fn check(level: &Level, loadout: &Loadout, checks: &mut Checks) {
    let rules = Rules::new("checked", loadout.clone());
    let mut net = SimulatedNetwork::new(level, rules.clone(), 1, SEED);
    net.join(Conditions::new(100.0, 0.0, 0.0), random_tour(level, VISIT_SECONDS, SEED));
    let capture = run_and_capture(&mut net, VISIT_SECONDS * level.stations.len() as f64 + 1.0);
    let toured = net.clients().next();
    let stats =
        toured.filter(|it| it.ending().is_none()).map(|it| it.stats()).filter(|it| it.ticks > 0);
    let case = "random play from every station, 100 ms";
    checks.record("network.tour", CORRECTIONS, stats.map(|it| it.corrections as f64), case);
    checks.attach_replay(capture.correction.or(capture.any).as_ref());

    let routes = Arc::new(BotRoutes::new(level, loadout));
    let players = PLAYERS.min(routes.room);
    for (name, latency, loss) in
        [("lossless", 100.0, 0.0), ("100ms", 100.0, 5.0), ("200ms", 200.0, 5.0)]
    {
        let mut net = SimulatedNetwork::new(level, rules.clone(), PLAYERS, SEED);
        (0..players).for_each(|_| _ = net.add_bot(Conditions::new(latency, 0.0, loss), &routes));
        let capture = run_and_capture(&mut net, SECONDS);

        let has_played =
            net.clients().all(|client| client.stats().ticks > 0 && client.ending().is_none());
        let each = |stat: fn(&Stats) -> f64| net.clients().map(move |client| stat(client.stats()));
        let (prefix, case) =
            (format!("network.{name}"), format!("{players} players, {latency} ms, {loss}% lost"));
        let mut record = |measure, value: f64, recording: &Option<Recording>| {
            checks.record(&prefix, measure, has_played.then_some(value), &case);
            checks.attach_replay(recording.as_ref().or(capture.any.as_ref()));
        };
        if loss == 0.0 {
            record(CORRECTIONS, each(|it| it.corrections as f64).sum(), &capture.correction);
            record(
                BANDWIDTH,
                each(|it| it.mean_bytes_a_second() / 1e3).fold(0.0, f64::max),
                &capture.any,
            );
            continue;
        }
        let minutes: f64 = each(|it| it.seconds / 60.0).sum();
        record(
            CORRECTION_RATE,
            each(|it| it.corrections_over_1cm as f64).sum::<f64>() / minutes,
            &capture.correction,
        );
        record(
            LARGEST,
            each(|it| 100.0 * it.largest_correction).fold(0.0, f64::max),
            &capture.correction,
        );
        if players < 2 {
            continue;
        }
        // If no frame qualified, the check counts as not measured.
        let judged = |frames: u64| if net.smoothness.judged > 0 { frames as f64 } else { f64::NAN };
        record(STALLS, judged(net.smoothness.stalled), &capture.stall);
        record(BACKWARDS, judged(net.smoothness.backwards), &capture.backwards);
    }
}
