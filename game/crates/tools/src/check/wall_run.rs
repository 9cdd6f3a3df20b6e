//! Wall runs: each wall does what its station claims, and the course can be finished.

use footwork_controller::movement::{Button, Event, Events, Mode, Reason};
use footwork_player::{
    Steer, TickInput,
    level::{Station, WallClaim},
};
use glam::{DVec3, Vec3Swizzles};

use super::{
    checks::{Checks, Limit, Measure},
    harness::{Case, CheckBot, Gait, Harness},
    series::{Axis, Reading, Series},
};
use crate::course::Course;

/// The course search tries leaving a wall every `TRIES_EVERY` ticks, within a total budget of ticks.
const TRIES_EVERY: usize = 6;
const SEARCH_BUDGET: u32 = 100_000;

/// Seconds on the wall before a dash, and the least after it. A short `duration` shortens both.
const BEFORE_DASH: f64 = 0.3;
const AFTER_DASH: f64 = 0.5;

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
const FINISHED: Measure = Measure::new(
    "finished",
    Limit::Exactly(1.0),
    "",
    "some timing of jumps and dashes reaches the finish",
);

fn press(bot: &mut CheckBot, direction: glam::DVec2, button: Button) -> Events {
    let input = bot.input(direction);
    bot.tick(&input.with_buttons(input.buttons.with(button)))
}

/// Sprints to the route's first point and presses jump there.
fn take_off<'a>(
    harness: &Harness<'a>,
    station: &Station,
    case: Case,
) -> Option<(CheckBot<'a>, Events)> {
    let mut bot = harness.start(station.placement, case);
    let to_point = (*station.route.first()? - bot.origin).xz();
    bot.forward = to_point.try_normalize()?;
    bot.until(bot.forward, |bot, _| bot.progress() >= to_point.length())?;
    let events = bot.forward(true);
    Some((bot, events))
}

fn is_on_wall(bot: &CheckBot) -> bool {
    matches!(bot.body().mode, Mode::WallRun(_))
}

/// A wall run, to its end.
struct Ride {
    /// The time and the feet, at the start and after each tick.
    path: Vec<(f64, DVec3)>,
    ended_by: Option<Reason>,
}

impl Ride {
    /// How long it lasted, in seconds times `scale`, with the heights on the way.
    fn duration(&self, label: &'static str, scale: f64) -> Reading {
        let (start, end) = (self.path[0].1, self.path[self.path.len() - 1].0);
        let heights = self.path.iter().map(|(seconds, feet)| (scale * seconds, feet.y - start.y));
        Series::new(label, "Height gained on the wall (m)", heights)
            .with_limit_on(Some(Axis::X))
            .reading(scale * end)
    }

    /// How far from `other` it ended. The one that ends first waits there.
    fn drift_from(&self, other: &Self, dt: f64) -> Reading {
        let feet = |ride: &Self, tick: usize| ride.path[tick.min(ride.path.len() - 1)].1;
        let drifts = (1..self.path.len().max(other.path.len()))
            .map(|tick| 100.0 * feet(self, tick).distance(feet(other, tick)));
        Series::over_time("Distance from the run with a still view (cm)", dt, drifts).last()
    }
}

/// Holds the stick forward and turns the view until the wall run ends.
fn ride_wall(bot: &mut CheckBot, degrees_a_second: f64) -> Ride {
    let (mut seconds, mut ride) =
        (0.0, Ride { path: vec![(0.0, bot.body().feet)], ended_by: None });
    while is_on_wall(bot) {
        let turn = glam::DVec2::X * if seconds < 0.5 { degrees_a_second * bot.dt() } else { 0.0 };
        let events = bot
            .tick(&TickInput::default().with_steer(Steer::Stick(glam::DVec2::Y)).with_turn(turn));
        ride.ended_by = events.iter().find_map(|event| {
            if let Event::WallPeel { reason } = event { Some(*reason) } else { None }
        });
        seconds += bot.dt();
        ride.path.push((seconds, bot.body().feet));
    }
    ride
}

pub(super) fn check(harness: &Harness, station: &Station, claim: WallClaim, checks: &mut Checks) {
    let Some(wall) = harness.context.wall_run else { return };
    let prefix = format!("wall_run.{}", station.name);
    for case in Case::each([Gait::Sprint]) {
        let started = take_off(harness, station, case);
        let jumped = started.as_ref().map(|(_, events)| super::harness::has_jump(events));
        let mut bot = started.map(|(bot, _)| bot);
        let mut ends_at = |reason| {
            bot.as_mut().map(|bot| f64::from(ride_wall(bot, 0.0).ended_by == Some(reason)))
        };
        match claim {
            WallClaim::Corner => checks.record(&prefix, CORNER, ends_at(Reason::Corner), case),
            WallClaim::Lip => checks.record(&prefix, LIP, ends_at(Reason::Lip), case),
            WallClaim::Refuses => {
                let stays_off = bot.and_then(|mut bot| {
                    bot.until(bot.forward, |bot, _| is_on_wall(bot) || bot.body().is_grounded())?;
                    Some(f64::from(jumped? && !is_on_wall(&bot)))
                });
                checks.record(&prefix, REFUSES, stays_off, case);
            }
            WallClaim::Runs => {
                let runs = bot.filter(is_on_wall).map(|mut bot| {
                    let steady = ride_wall(&mut bot.clone(), 0.0);
                    let spinning = ride_wall(&mut bot, 360.0);
                    let label = "Time on the wall (% of the full duration)";
                    (
                        spinning.duration(label, 100.0 / wall.duration),
                        spinning.drift_from(&steady, bot.dt()),
                    )
                });
                let (duration, drift) = runs.unwrap_or_default();
                checks.record(&prefix, RUNS, duration, case);
                checks.record(&prefix, DRIFT, drift, case);
            }
            WallClaim::Dash => {
                let opposite = bot.filter(is_on_wall).and_then(|mut bot| {
                    let (forward, side) = (bot.forward, bot.body().wall_query().side);
                    bot.go_for(forward, BEFORE_DASH.min(wall.duration / 5.0));
                    press(&mut bot, forward, Button::Dodge);
                    bot.until(forward, |bot, _| !bot.body().wall_query().dash_transfer)?;
                    Some(if bot.body().wall_query().side == side {
                        Reading::from(0.0)
                    } else {
                        ride_wall(&mut bot, 0.0).duration("Time on the opposite wall (s)", 1.0)
                    })
                });
                let limit = Limit::AtLeast(AFTER_DASH.min(wall.duration / 3.0));
                let what = "time run on the opposite wall after a dash";
                let measure = Measure::new("dash", limit, "s", what);
                checks.record(&prefix, measure, opposite.unwrap_or_default(), case);
            }
            _ => {}
        }
    }
}

pub(super) fn check_course(harness: &Harness, station: &Station, checks: &mut Checks) {
    if harness.context.wall_run.is_none() {
        return;
    }
    for case in Case::each([Gait::Sprint]) {
        let finished =
            Course::of(station).zip(take_off(harness, station, case)).map(|(course, (bot, _))| {
                f64::from(finishes(bot, &course, &station.route[1..], &mut { SEARCH_BUDGET }))
            });
        checks.record(&format!("wall_run.{}", station.name), FINISHED, finished, case);
    }
}

/// Whether any way of leaving the present wall, and those after it, reaches the finish.
fn finishes(mut bot: CheckBot, course: &Course, ahead: &[DVec3], budget: &mut u32) -> bool {
    let Some(&target) = ahead.first() else { return false };
    let toward = |bot: &CheckBot| (target - bot.body().feet).xz().normalize_or_zero();
    while !is_on_wall(&bot) {
        let body = bot.body();
        if course.is_at_finish(body) || course.is_off(0, body) || *budget == 0 {
            return course.is_at_finish(body);
        }
        *budget -= 1;
        bot.go(toward(&bot));
    }
    let onwards = if ahead.len() > 1 { &ahead[1..] } else { ahead };
    let mut branches = Vec::new();
    while is_on_wall(&bot) {
        branches.push(bot.clone());
        bot.go(bot.forward);
    }
    branches.iter().rev().step_by(TRIES_EVERY).any(|branch| {
        [Button::Jump, Button::Dodge].into_iter().any(|button| {
            let mut attempt = branch.clone();
            *budget = budget.saturating_sub(branches.len() as u32);
            press(&mut attempt, branch.forward, button);
            !is_on_wall(&attempt) && finishes(attempt, course, onwards, budget)
        })
    })
}
