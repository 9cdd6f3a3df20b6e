//! Network checks: up to eight bots get in each other's way on an in-process server, over seeded links
//! with latency, jitter and loss.

use std::{cell::RefCell, rc::Rc, sync::Arc};

use footwork_controller::movement::Loadout;
use footwork_net::{Conditions, Rules, Stats};
use footwork_player::level::Level;

use super::{
    Limit,
    checks::{Checks, Measure},
    failure_capture::{FailureCapture, POLL_SECONDS, run_and_capture},
    series::{Reading, Series},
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

/// What is measured of a run, from its start up to one poll. Each is in its check's unit.
struct Totals {
    corrections: f64,
    correction_rate: f64,
    largest_correction: f64,
    bandwidth: f64,
    stalls: f64,
    backwards: f64,
    /// Not a number until a bot gets to the meeting.
    touching: f64,
}

impl Totals {
    fn of(net: &SimulatedNetwork, bots: &[Rc<RefCell<Bot>>]) -> Self {
        let each = |stat: fn(&Stats) -> f64| net.clients().map(move |client| stat(client.stats()));
        let total =
            |count: fn(&Bot) -> u64| bots.iter().map(|it| count(&it.borrow())).sum::<u64>() as f64;
        let minutes: f64 = each(|it| it.seconds / 60.0).sum();
        Self {
            corrections: each(|it| it.corrections as f64).sum(),
            correction_rate: each(|it| it.corrections_over_1cm as f64).sum::<f64>() / minutes,
            largest_correction: each(|it| 100.0 * it.largest_correction).fold(0.0, f64::max),
            bandwidth: each(|it| it.mean_bytes_a_second() / 1e3).fold(0.0, f64::max),
            stalls: net.smoothness.stalled as f64,
            backwards: net.smoothness.backwards as f64,
            touching: 100.0 * total(|it| it.ticks_in_contact) / total(|it| it.ticks_present),
        }
    }
}

/// Plays for `seconds`. There are no totals unless every client played, and stayed to the end.
fn play(
    net: &mut SimulatedNetwork,
    bots: &[Rc<RefCell<Bot>>],
    seconds: f64,
) -> (Vec<Totals>, FailureCapture) {
    let mut polls = Vec::new();
    let capture = run_and_capture(net, seconds, |net| polls.push(Totals::of(net, bots)));
    if net.clients().any(|client| client.stats().ticks == 0 || client.ending().is_some()) {
        polls.clear();
    }
    (polls, capture)
}

fn reading(polls: &[Totals], label: &'static str, total: fn(&Totals) -> f64) -> Reading {
    Series::over_time(label, POLL_SECONDS, polls.iter().map(total)).last()
}

fn corrections(polls: &[Totals]) -> Reading {
    reading(polls, "Corrections so far", |it| it.corrections)
}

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
    let (polls, capture) = play(&mut net, &[], VISIT_SECONDS * level.stations.len() as f64 + 1.0);
    let case = "random play from every station, 100 ms";
    let recording = capture.correction.or(capture.any);
    let id = ("network.tour", CORRECTIONS);
    checks.record_with_replay(id, corrections(&polls), case, recording.as_ref());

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
    let (polls, capture) = play(&mut net, &bots, SECONDS);

    let prefix = format!("network.{name}");
    let case = format!("{players} players {}, {conditions}", meeting.contact.description());
    let mut record = |prefix: &str, measure, reading: Reading, recording: &Option<Recording>| {
        let recording = recording.as_ref().or(capture.any.as_ref());
        checks.record_with_replay((prefix, measure), reading, &case, recording);
    };
    if conditions.loss == 0.0 {
        record(&prefix, CORRECTIONS, corrections(&polls), &capture.correction);
        let bandwidth = reading(&polls, "Mean bandwidth so far (kB/s)", |it| it.bandwidth);
        return record(&prefix, BANDWIDTH, bandwidth, &None);
    }
    let rate = reading(&polls, "Corrections over 1 cm so far (a minute)", |it| it.correction_rate);
    record(&prefix, CORRECTION_RATE, rate, &capture.correction);
    let largest = reading(&polls, "Largest correction so far (cm)", |it| it.largest_correction);
    record(&prefix, LARGEST, largest, &capture.correction);
    if players < 2 {
        return;
    }
    // A rider is drawn with its platform, ahead of where the server has it.
    if net.smoothness.judged > 0 && !matches!(meeting.contact, Contact::Lift | Contact::Turntable) {
        let stalls = reading(&polls, "Stalled frames so far", |it| it.stalls);
        record(&prefix, STALLS, stalls, &capture.stall);
        let backwards = reading(&polls, "Backward frames so far", |it| it.backwards);
        record(&prefix, BACKWARDS, backwards, &capture.backwards);
    }
    // If no bot got there, the check counts as not measured.
    let touching = reading(&polls, "Time in contact so far (%)", |it| it.touching);
    record(&format!("network.{}", meeting.contact.id()), TOUCHING, touching, &None);
}
