//! Wall runs: each wall does what its station claims, and the course can be finished.

use glam::{DVec3, Vec3Swizzles};

use super::{
    driver::{Bench, Case, Driver, Gait},
    line::{Limit, Lines, Measure},
};
use crate::{
    course::Course,
    level::{Station, WallClaim},
    movement::{Button, Event, Events, Mode, Reason},
    pilot::{Cue, Steer},
};

/// On the course, leaving a wall is tried every this many ticks, for this many ticks in all.
const TRIES_EVERY: usize = 6;
const SEARCH_BUDGET: u32 = 100_000;

const RUNS: Measure = Measure::new(
    "duration",
    Limit::AtLeast(95.0),
    "%",
    "share of the full duration that is run, spinning the view",
);
const DRIFT: Measure = Measure::new(
    "drift",
    Limit::AtMost(1.0),
    "cm",
    "change to the run from spinning the view 180 degrees",
);
const CORNER: Measure = Measure::new(
    "peels",
    Limit::Exactly(1.0),
    "",
    "the run ends at the corner, and for that reason",
);
const LIP: Measure =
    Measure::new("peels", Limit::Exactly(1.0), "", "the run ends at the lip, and for that reason");
const REFUSES: Measure =
    Measure::new("refused", Limit::Exactly(1.0), "", "the wall gives an ordinary jump");
const DASHES: Measure =
    Measure::new("dash", Limit::AtLeast(0.5), "s", "time run on the opposite wall after a dash");
const FINISHED: Measure = Measure::new(
    "finished",
    Limit::Exactly(1.0),
    "",
    "some timing of jumps and dashes reaches the finish",
);

fn press(driver: &mut Driver, direction: glam::DVec2, button: Button) -> Events {
    let cue = driver.cue(direction);
    driver.tick(&Cue { buttons: cue.buttons.with(button), ..cue })
}

/// Sprints to the route's first point and presses jump there.
fn take_off<'a>(bench: &Bench<'a>, station: &Station, case: Case) -> Option<(Driver<'a>, Events)> {
    let mut driver = bench.start(station.placement, case);
    let to_point = (*station.route.first()? - driver.origin).xz();
    driver.forward = to_point.try_normalize()?;
    driver.until(driver.forward, |driver, _| driver.progress() >= to_point.length())?;
    let events = driver.forward(true);
    Some((driver, events))
}

fn is_on_wall(driver: &Driver) -> bool {
    matches!(driver.body().mode, Mode::WallRun(_))
}

/// Holds the stick forward, turning the view, until the run ends. Gives its seconds and its end.
fn hold_on(driver: &mut Driver, degrees_a_second: f64) -> (f64, Option<Reason>) {
    let (mut seconds, mut ended) = (0.0, None);
    while is_on_wall(driver) {
        let turn =
            glam::DVec2::X * if seconds < 0.5 { degrees_a_second * driver.dt() } else { 0.0 };
        let events =
            driver.tick(&Cue { steer: Steer::Stick(glam::DVec2::Y), turn, ..Cue::default() });
        ended = events.iter().find_map(|event| {
            if let Event::WallPeel { reason } = event { Some(*reason) } else { None }
        });
        seconds += driver.dt();
    }
    (seconds, ended)
}

pub(super) fn check(bench: &Bench, station: &Station, claim: WallClaim, lines: &mut Lines) {
    let Some(wall) = bench.context.wall_run else { return };
    let prefix = format!("wall_run.{}", station.name);
    for case in Case::each([Gait::Sprint]) {
        let started = take_off(bench, station, case);
        let jumped = started.as_ref().map(|(_, events)| super::driver::has_jump(events));
        let mut driver = started.map(|(driver, _)| driver);
        let mut ends_at = |reason| {
            driver.as_mut().map(|driver| f64::from(hold_on(driver, 0.0).1 == Some(reason)))
        };
        match claim {
            WallClaim::Corner => lines.record(&prefix, CORNER, ends_at(Reason::Corner), case),
            WallClaim::Lip => lines.record(&prefix, LIP, ends_at(Reason::Lip), case),
            WallClaim::Refuses => {
                let stays_off = driver.and_then(|mut driver| {
                    driver.until(driver.forward, |driver, _| {
                        is_on_wall(driver) || driver.body().is_grounded()
                    })?;
                    Some(f64::from(jumped? && !is_on_wall(&driver)))
                });
                lines.record(&prefix, REFUSES, stays_off, case);
            }
            WallClaim::Runs => {
                let runs = driver.filter(is_on_wall).map(|mut steady| {
                    let mut spinning = steady.clone();
                    let (_, (seconds, _)) =
                        (hold_on(&mut steady, 0.0), hold_on(&mut spinning, 360.0));
                    (
                        100.0 * seconds / wall.duration,
                        100.0 * steady.body().feet.distance(spinning.body().feet),
                    )
                });
                lines.record(&prefix, RUNS, runs.map(|(share, _)| share), case);
                lines.record(&prefix, DRIFT, runs.map(|(_, drift)| drift), case);
            }
            WallClaim::Dash => {
                let opposite = driver.filter(is_on_wall).and_then(|mut driver| {
                    let (forward, side) = (driver.forward, driver.body().wall_query().side);
                    driver.go_for(forward, 0.3);
                    press(&mut driver, forward, Button::Dodge);
                    driver.until(forward, |driver, _| !driver.body().wall_query().dash_transfer)?;
                    Some(if driver.body().wall_query().side == side {
                        0.0
                    } else {
                        hold_on(&mut driver, 0.0).0
                    })
                });
                lines.record(&prefix, DASHES, opposite, case);
            }
        }
    }
}

pub(super) fn check_course(bench: &Bench, station: &Station, lines: &mut Lines) {
    if bench.context.wall_run.is_none() {
        return;
    }
    for case in Case::each([Gait::Sprint]) {
        let finished =
            Course::of(station).zip(take_off(bench, station, case)).map(|(course, (driver, _))| {
                f64::from(finishes(driver, &course, &station.route[1..], &mut { SEARCH_BUDGET }))
            });
        lines.record(&format!("wall_run.{}", station.name), FINISHED, finished, case);
    }
}

/// Whether any way of leaving the present wall, and those after it, reaches the finish.
fn finishes(mut driver: Driver, course: &Course, ahead: &[DVec3], budget: &mut u32) -> bool {
    let Some(&target) = ahead.first() else { return false };
    let toward = |driver: &Driver| (target - driver.body().feet).xz().normalize_or_zero();
    while !is_on_wall(&driver) {
        let body = driver.body();
        if course.is_finished_by(body) || course.is_lost_by(body) || *budget == 0 {
            return course.is_finished_by(body);
        }
        *budget -= 1;
        driver.go(toward(&driver));
    }
    let onwards = if ahead.len() > 1 { &ahead[1..] } else { ahead };
    let mut moments = Vec::new();
    while is_on_wall(&driver) {
        moments.push(driver.clone());
        driver.go(driver.forward);
    }
    moments.iter().rev().step_by(TRIES_EVERY).any(|moment| {
        [Button::Jump, Button::Dodge].into_iter().any(|button| {
            let mut leaver = moment.clone();
            *budget = budget.saturating_sub(moments.len() as u32);
            press(&mut leaver, moment.forward, button);
            !is_on_wall(&leaver) && finishes(leaver, course, onwards, budget)
        })
    })
}
