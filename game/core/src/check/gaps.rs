//! Gaps: every take-off tick is tried, coyote time included.

use super::{
    driver::{Bench, Case, Driver, Gait, has_jump},
    line::{Limit, Lines, Measure},
};
use crate::{
    level::{Crossing, Station},
    math::{heading, level},
    movement::Placement,
};

/// A window depends on where in a tick the edge falls, so the start is shifted this many times.
pub(crate) const PHASES: u32 = 8;

/// A gap is made with room for error when this many take-off ticks cross it.
pub(crate) const COMFORTABLE_WINDOW: usize = 4;

/// Take-offs are tried from this long before the edge until this long after it, in seconds.
const EARLIEST: f64 = 1.5;
const LATEST: f64 = 0.5;

/// A landing this close to the far side's height is on it, in metres.
const ON_DECK: f64 = 0.1;

pub(super) fn check(
    bench: &Bench,
    station: &Station,
    walk: Crossing,
    sprint: Crossing,
    lines: &mut Lines,
) {
    let prefix = format!("gaps.{}", station.name);
    for (name, gait, claim) in [("walk", Gait::Walk, walk), ("sprint", Gait::Sprint, sprint)] {
        let limit = match claim {
            Crossing::Unclaimed => continue,
            Crossing::Makes => Limit::AtLeast(COMFORTABLE_WINDOW as f64),
            Crossing::Never => Limit::AtMost(0.0),
        };
        let measure = Measure::new(name, limit, "ticks", "take-off window that crosses");
        let Some(far_side) = station.route.last().map(|&point| bench.floor_at(point).y) else {
            lines.record(&prefix, measure, None, "the station has no route");
            continue;
        };
        for case in Case::each([gait]) {
            for phase in 0..PHASES {
                let tick = gait.speed(bench.context.tuning) * bench.context.rate.dt();
                let shift = level(heading(station.placement.yaw)) * tick * f64::from(phase)
                    / f64::from(PHASES);
                let start = Placement { feet: station.placement.feet + shift, ..station.placement };

                lines.record(&prefix, measure, window(bench.start(start, case), far_side), case);
            }
        }
    }
}

/// The longest run of take-off ticks that cross; `None` if there is no edge to jump from.
fn window(mut driver: Driver, far_side: f64) -> Option<f64> {
    let mut scout = driver.clone();
    let edge_tick = scout.run_off_edge()?;
    let edge = scout.progress();
    let (mut longest, mut streak) = (0_u32, 0);
    // The run to show: a jump that crosses, or else the latest that can be made.
    let mut telling = None;
    for tick in 0..edge_tick + driver.ticks_in(LATEST) {
        if tick + driver.ticks_in(EARLIEST) >= edge_tick {
            let mut jumper = driver.clone();
            let jumps = has_jump(&jumper.forward(true));
            let crosses = jumps
                && jumper.land(jumper.forward).is_some()
                && jumper.body().is_grounded()
                && jumper.progress() > edge
                && (jumper.body().feet.y - far_side).abs() < ON_DECK;
            streak = if crosses { streak + 1 } else { 0 };
            longest = longest.max(streak);
            if crosses || jumps && longest == 0 {
                telling = Some(jumper.tape);
            }
        }
        driver.forward(false);
    }
    telling.inspect(|tape| tape.show());
    Some(longest.into())
}
