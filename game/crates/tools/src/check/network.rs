//! Network checks: up to eight bots get in each other's way on an in-process server, over seeded links
//! with latency, jitter and loss.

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
        Bot, Contact, Meeting, Meetings,
        simulated_network::{SimulatedNetwork, random_tour},
    },
    scenario::Recording,
};

/// The players in the run with nothing lost, which measures bandwidth, and in each of the others.
const PLAYERS: usize = 8;
const PLAYERS_IN_CONTACT: usize = 4;

/// Each kind of contact is played for this many seconds at each latency.
const SECONDS: f64 = 20.0;

const JITTER_MS: f64 = 20.0;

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
const TOUCHING: Measure =
    Measure::new("touching", Limit::AtLeast(5.0), "%", "of the bots' time there spent in contact");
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

pub(super) fn check(
    level: &Level,
    loadout: &Loadout,
    checks: &mut Checks,
    progress: &dyn Fn(&str),
) {
    progress("Checking the network: one player");
    let rules = Rules::new("checked", loadout.clone());
    let mut net = SimulatedNetwork::new(level, rules.clone(), 1, SEED).with_props(level);
    net.join(Conditions::new(100.0, 0.0, 0.0), random_tour(level, VISIT_SECONDS, SEED));
    let capture = run_and_capture(&mut net, VISIT_SECONDS * level.stations.len() as f64 + 1.0);
    let toured = net.clients().next();
    let stats =
        toured.filter(|it| it.ending().is_none()).map(|it| it.stats()).filter(|it| it.ticks > 0);
    let case = "random play from every station, 100 ms";
    checks.record("network.tour", CORRECTIONS, stats.map(|it| it.corrections as f64), case);
    checks.attach_replay(capture.correction.or(capture.any).as_ref());

    let meetings = Meeting::all_in(level, &loadout.tuning);
    for (name, latency, loss) in
        [("lossless", 100.0, 0.0), ("100ms", 100.0, 5.0), ("200ms", 200.0, 5.0)]
    {
        // With nothing lost there is no correction, whatever the contact.
        for meeting in meetings.iter().take(if loss == 0.0 { 1 } else { usize::MAX }) {
            let contact = meeting.contact.description();
            progress(&format!("Checking the network: {contact}, {latency} ms, {loss}% lost"));
            let net = SimulatedNetwork::new(level, rules.clone(), PLAYERS, SEED).with_props(level);
            check_meeting(net, meeting, name, Conditions::new(latency, JITTER_MS, loss), checks);
        }
    }
}

fn check_meeting(
    mut net: SimulatedNetwork,
    meeting: &Meeting,
    name: &str,
    conditions: Conditions,
    checks: &mut Checks,
) {
    let players = if conditions.loss == 0.0 { PLAYERS } else { PLAYERS_IN_CONTACT };
    let (players, only) = (players.min(net.room()), Arc::new(Meetings::only(meeting.clone())));
    let bots: Vec<_> = (0..players).map(|_| net.add_bot(conditions, &only)).collect();
    let capture = run_and_capture(&mut net, SECONDS);

    let has_played =
        net.clients().all(|client| client.stats().ticks > 0 && client.ending().is_none());
    let each = |stat: fn(&Stats) -> f64| net.clients().map(move |client| stat(client.stats()));
    let prefix = format!("network.{name}");
    let case = format!("{players} players {}, {conditions}", meeting.contact.description());
    let mut record = |prefix: &str, measure, value: f64, recording: &Option<Recording>| {
        let recording = recording.as_ref().or(capture.any.as_ref());
        checks.record_with_replay((prefix, measure), has_played.then_some(value), &case, recording);
    };
    if conditions.loss == 0.0 {
        record(&prefix, CORRECTIONS, each(|it| it.corrections as f64).sum(), &capture.correction);
        let bandwidth = each(|it| it.mean_bytes_a_second() / 1e3).fold(0.0, f64::max);
        return record(&prefix, BANDWIDTH, bandwidth, &None);
    }
    let minutes: f64 = each(|it| it.seconds / 60.0).sum();
    let rate = each(|it| it.corrections_over_1cm as f64).sum::<f64>() / minutes;
    record(&prefix, CORRECTION_RATE, rate, &capture.correction);
    let largest = each(|it| 100.0 * it.largest_correction).fold(0.0, f64::max);
    record(&prefix, LARGEST, largest, &capture.correction);
    if players < 2 {
        return;
    }
    // A rider is drawn with its platform, ahead of where the server has it.
    if net.smoothness.judged > 0 && !matches!(meeting.contact, Contact::Lift | Contact::Turntable) {
        record(&prefix, STALLS, net.smoothness.stalled as f64, &capture.stall);
        record(&prefix, BACKWARDS, net.smoothness.backwards as f64, &capture.backwards);
    }
    let total =
        |count: fn(&Bot) -> u64| bots.iter().map(|it| count(&it.borrow())).sum::<u64>() as f64;
    // If no bot got there, the check counts as not measured.
    let touching = 100.0 * total(|it| it.ticks_in_contact) / total(|it| it.ticks_present);
    record(&format!("network.{}", meeting.contact.id()), TOUCHING, touching, &None);
}
