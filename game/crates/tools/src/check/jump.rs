//! Coyote time and the jump buffer: each lasts as long as the tuning says, and no longer.

use footwork_controller::movement::Event;
use footwork_player::level::Station;

use super::{
    checks::{Checks, Limit, Measure},
    harness::{Case, CheckBot, Gait, Harness, has_landing},
    series::{Axis, Series},
};

/// Presses this many ticks outside a window, and up to twice as many, must do nothing.
const OUTSIDE: u64 = 2;

const TOO_LATE: Measure = Measure::new(
    "coyote.outside",
    Limit::AtMost(0.0),
    "jumps",
    "presses two ticks or more too late",
);
const TOO_EARLY: Measure = Measure::new(
    "buffer.outside",
    Limit::AtMost(0.0),
    "jumps",
    "presses two ticks or more too early",
);

/// A span of time in which a press must give one jump.
#[derive(Clone, Copy)]
struct Window {
    ticks: u64,
    /// The plots' x axis.
    press_label: &'static str,
    inside: Measure,
    outside: Measure,
}

pub(super) fn check(harness: &Harness, station: &Station, checks: &mut Checks) {
    // An air jump would answer a press outside either window, and coyote time an early press.
    let mut single_jump = harness.context.tuning.clone();
    single_jump.air_jumps = 0;
    let mut buffer_only = single_jump.clone();
    buffer_only.coyote_time = 0.0;
    // A hard landing would ignore the press.
    buffer_only.hard_landing_recovery = 0.0;
    check_coyote_time(&harness.with_tuning(&single_jump), station, checks);
    check_buffer(&harness.with_tuning(&buffer_only), station, checks);
}

fn check_coyote_time(harness: &Harness, station: &Station, checks: &mut Checks) {
    let ticks = harness.ticks_within(harness.context.tuning.coyote_time);
    let what = "latest press after the ledge that jumps once (coyote_time)";
    let inside =
        Measure::new("coyote", Limit::AtLeast(ticks as f64), "ticks", what).meant_to_be_at_limit();
    let press_label = "Press (ticks after the ledge)";
    let window = Window { ticks, press_label, inside, outside: TOO_LATE };
    for case in Case::each([Gait::Walk, Gait::Sprint]) {
        let mut falling = harness.start(station.placement, case);
        let left_ledge = falling.run_off_edge().is_some();
        // Pressing on every tick from then on shows that one press does not allow a second jump.
        // A fast fall may be over by then, and a jump from the ground does not count.
        let is_late = |event: &Event| matches!(event, Event::Jump { coyote: true, .. });
        let late = |after: u64| jumps(&falling, after + 3, |tick| tick >= after, is_late);
        window.record(checks, left_ledge.then_some(&late), case);
    }
}

fn check_buffer(harness: &Harness, station: &Station, checks: &mut Checks) {
    let ticks = harness.ticks_within(harness.context.tuning.jump_buffer);
    let what = "earliest press before landing that jumps once (jump_buffer)";
    let inside =
        Measure::new("buffer", Limit::AtLeast(ticks as f64), "ticks", what).meant_to_be_at_limit();
    let press_label = "Press (ticks before landing)";
    let window = Window { ticks, press_label, inside, outside: TOO_EARLY };
    for case in Case::each([Gait::Walk, Gait::Sprint]) {
        let mut falling = harness.start(station.placement, case);
        let left_ledge = falling.run_off_edge().is_some();
        let fall = falling.clone().until(falling.forward, |_, events| has_landing(events));
        let landing = fall.filter(|_| left_ledge).unwrap_or_default();
        let is_jump = |event: &Event| matches!(event, Event::Jump { .. });
        let early =
            |before: u64| jumps(&falling, landing + 6, |tick| tick + before == landing, is_jump);
        window.record(checks, (landing > 0).then_some(&early), case);
    }
}

/// Counts the jumps in `ticks` ticks, pressing jump on each tick (from 1) for which `presses` is true.
fn jumps(
    bot: &CheckBot,
    ticks: u64,
    presses: impl Fn(u64) -> bool,
    counts: fn(&Event) -> bool,
) -> usize {
    let mut bot = bot.clone();
    (1..=ticks).filter(|&tick| bot.forward(presses(tick)).iter().any(counts)).count()
}

impl Window {
    /// `jumps_at` gives the number of jumps from a press that many ticks into the window.
    fn record(self, checks: &mut Checks, jumps_at: Option<&dyn Fn(u64) -> usize>, case: Case) {
        let Some(jumps_at) = jumps_at else {
            checks.record("jump", self.inside, None, case);
            return checks.record("jump", self.outside, None, case);
        };
        let beyond = self.ticks + OUTSIDE;
        let tries: Vec<_> = (1..=beyond + OUTSIDE).map(|press| (press, jumps_at(press))).collect();
        let (inside, outside) = (&tries[..beyond as usize], &tries[beyond as usize - 1..]);
        let series = |label, tries: &[(u64, usize)]| {
            let points = tries.iter().map(|&(press, jumps)| (press as f64, jumps as f64));
            Series::new(self.press_label, label, points)
        };

        // The press that decides each check is played again, so that it is the one to be replayed.
        let reach = inside.iter().take_while(|(_, jumps)| *jumps == 1).count() as u64;
        jumps_at((reach + 1).min(self.ticks).max(1));
        let jumps = series("Jumps from that press", &tries).with_limit_on(Some(Axis::X));
        checks.record("jump", self.inside, jumps.reading(reach as f64), case);

        jumps_at(outside.iter().find(|(_, jumps)| *jumps > 0).map_or(beyond, |(press, _)| *press));
        let extra_jumps = series("Jumps so far", outside).running_total();
        checks.record("jump", self.outside, extra_jumps.last(), case);
    }
}
