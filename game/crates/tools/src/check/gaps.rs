//! Gaps: every take-off tick is tried, coyote time and air jumps included.

use footwork_controller::{
    math::{heading, level},
    movement::{Body, Event, Placement},
};
use footwork_player::level::{Crossing, Station};

use super::{
    checks::{Checks, Limit, Measure},
    harness::{Case, CheckBot, Gait, Harness, has_landing},
    series::{Reading, Series},
};

/// The take-off window depends on where in a tick the edge falls, so this many start offsets are tried.
pub(crate) const PHASES: u32 = 8;

/// A gap is comfortable if at least this many take-off ticks cross it.
pub(crate) const COMFORTABLE_WINDOW: usize = 4;

/// Take-offs are tried from this long before the edge until this long after it, in seconds.
const EARLIEST: f64 = 1.5;
const LATEST: f64 = 0.5;

/// A landing this close to the far side's height is on it, in metres.
const HEIGHT_TOLERANCE: f64 = 0.1;

pub(super) fn check(
    harness: &Harness,
    station: &Station,
    walk: Crossing,
    sprint: Crossing,
    checks: &mut Checks,
) {
    let prefix = format!("gaps.{}", station.name);
    for (name, gait, claim) in [("walk", Gait::Walk, walk), ("sprint", Gait::Sprint, sprint)] {
        let limit = match claim {
            Crossing::Unclaimed => continue,
            Crossing::Makes => Limit::AtLeast(COMFORTABLE_WINDOW as f64),
            Crossing::Never => Limit::AtMost(0.0),
        };
        let measure = Measure::new(name, limit, "ticks", "take-off window that crosses");
        let Some(far_side) = station.route.last().map(|&point| harness.floor_at(point).y) else {
            checks.record(&prefix, measure, None, "the station has no route");
            continue;
        };
        for case in Case::each([gait]) {
            for phase in 0..PHASES {
                let tick = gait.speed(harness.context.tuning) * harness.context.rate.dt();
                let shift = level(heading(station.placement.yaw)) * tick * f64::from(phase)
                    / f64::from(PHASES);
                let start = Placement { feet: station.placement.feet + shift, ..station.placement };

                let window = window(harness.start(start, case), far_side);
                checks.record(&prefix, measure, window.unwrap_or_default(), case);
            }
        }
    }
}

/// The longest run of take-off ticks that cross; `None` if there is no edge to jump from.
fn window(mut bot: CheckBot, far_side: f64) -> Option<Reading> {
    let mut scout = bot.clone();
    let edge_tick = scout.run_off_edge()?;
    let edge = scout.progress();
    let (mut longest, mut streak, mut streaks) = (0_u32, 0, Vec::new());
    // The run to replay: a jump that crosses, or else the latest possible jump.
    let mut best_log = None;
    for tick in 0..edge_tick + bot.ticks_in(LATEST) {
        if tick + bot.ticks_in(EARLIEST) >= edge_tick {
            let mut jumper = bot.clone();
            let jumps = jumper.forward(true).iter().any(is_take_off);
            let is_across = |jumper: &CheckBot| {
                jumper.body().is_grounded()
                    && jumper.progress() > edge
                    && (jumper.body().feet.y - far_side).abs() < HEIGHT_TOLERANCE
            };
            // Air jumps can also overshoot, so the fewest that cross are used.
            let in_the_air = jumper.clone();
            let crosses = jumps
                && (0..=bot.run.context.tuning.air_jumps).any(|air_jumps| {
                    jumper = in_the_air.clone();
                    fly(&mut jumper, air_jumps, far_side).is_some() && is_across(&jumper)
                });
            streak = if crosses { streak + 1 } else { 0 };
            longest = longest.max(streak);
            streaks.push((tick as f64 - edge_tick as f64, f64::from(streak)));
            if crosses || jumps && longest == 0 {
                best_log = Some(jumper.log);
            }
        }
        bot.forward(false);
    }
    best_log.inspect(|log| log.mark_latest());
    Some(
        Series::new("Take-off (ticks after the edge)", "Take-offs in a row that cross", streaks)
            .peak(),
    )
}

fn is_take_off(event: &Event) -> bool {
    matches!(event, Event::Jump { .. } | Event::AirJump)
}

/// Flies straight on to a landing. Each air jump is made as the feet are about to fall below
/// `far_side`, which carries furthest.
fn fly(bot: &mut CheckBot, air_jumps: u8, far_side: f64) -> Option<()> {
    let is_due = |bot: &CheckBot| {
        let Body { feet, velocity, .. } = bot.body();
        velocity.y <= 0.0 && feet.y + velocity.y * bot.dt() <= far_side
    };
    for _ in 0..air_jumps {
        bot.until(bot.forward, |bot, events| has_landing(events) || is_due(bot))?;
        if bot.body().is_grounded() || has_landing(&bot.forward(true)) {
            return Some(());
        }
    }
    bot.land(bot.forward).map(drop)
}
