//! Coyote time and the jump buffer.

use footwork_player::level::Station;

use super::{
    checks::{Checks, Limit, Measure},
    harness::{Case, CheckBot, Gait, Harness, has_jump, has_landing},
};

/// The last ticks inside 0.10 s and 0.12 s, at 60 Hz.
const COYOTE_TICKS: u64 = 6;
const BUFFER_TICKS: u64 = 7;

/// Presses this many ticks outside a limit, and up to twice as many, must do nothing.
const OUTSIDE: u64 = 2;

const COYOTE: Measure = Measure::new(
    "coyote",
    Limit::AtLeast(COYOTE_TICKS as f64),
    "ticks",
    "latest press after the ledge that jumps once (0.10 s)",
);
const TOO_LATE: Measure = Measure::new(
    "coyote.outside",
    Limit::AtMost(0.0),
    "jumps",
    "presses two ticks or more too late",
);
const BUFFER: Measure = Measure::new(
    "buffer",
    Limit::AtLeast(BUFFER_TICKS as f64),
    "ticks",
    "earliest press before landing that jumps once (0.12 s)",
);
const TOO_EARLY: Measure = Measure::new(
    "buffer.outside",
    Limit::AtMost(0.0),
    "jumps",
    "presses two ticks or more too early",
);

pub(super) fn check(harness: &Harness, station: &Station, checks: &mut Checks) {
    for case in Case::each([Gait::Walk, Gait::Sprint]) {
        let mut falling = harness.start(station.placement, case);
        let left_ledge = falling.run_off_edge().is_some();
        // Pressing on every tick from then on shows that one press does not allow a second jump.
        let late = |after: u64| jumps(&falling, after + 3, |tick| tick >= after);
        record(checks, [COYOTE, TOO_LATE], COYOTE_TICKS, left_ledge.then_some(&late), case);

        let fall = falling.clone().until(falling.forward, |_, events| has_landing(events));
        let landing = fall.filter(|_| left_ledge).unwrap_or_default();
        let early = |before: u64| jumps(&falling, landing + 6, |tick| tick + before == landing);
        record(checks, [BUFFER, TOO_EARLY], BUFFER_TICKS, (landing > 0).then_some(&early), case);
    }
}

/// Counts the jumps in `ticks` ticks, pressing jump on each tick (from 1) for which `presses` is true.
fn jumps(bot: &CheckBot, ticks: u64, presses: impl Fn(u64) -> bool) -> usize {
    let mut bot = bot.clone();
    (1..=ticks).filter(|&tick| has_jump(&bot.forward(presses(tick)))).count()
}

fn record(
    checks: &mut Checks,
    [inside, outside]: [Measure; 2],
    limit: u64,
    jumps_at: Option<&dyn Fn(u64) -> usize>,
    case: Case,
) {
    let reach =
        jumps_at.map(|jumps| (1..=limit + OUTSIDE).take_while(|&ticks| jumps(ticks) == 1).count());
    let extra_jumps =
        jumps_at.map(|jumps| (limit + OUTSIDE..=limit + 2 * OUTSIDE).map(jumps).sum::<usize>());
    checks.record("jump", inside, reach.map(|ticks| ticks as f64), case);
    checks.record("jump", outside, extra_jumps.map(|jumps| jumps as f64), case);
}
