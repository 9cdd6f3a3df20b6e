//! Ladders: up, down, off, and past.

use footwork_controller::{math::yaw_of, movement::Placement};
use footwork_modes::Climb;
use footwork_player::level::Station;
use glam::{DVec3, Vec3Swizzles};

use super::{
    checks::{Checks, Limit, Measure},
    harness::{Case, CheckBot, Gait, Harness, has_jump},
    route::RoutePath,
    series::{Reading, Series},
};

/// Someone who walks past starts this far to one side, in metres.
const PASSING_FROM: f64 = 2.0;

const UP: Measure = Measure::new("up", Limit::Exactly(1.0), "", "climbed to the floor at the top");
const DOWN: Measure =
    Measure::new("down", Limit::Exactly(1.0), "", "taken from the top and climbed down");
const VIEW_SPEED: Measure = Measure::new(
    "view_speed",
    Limit::AtMost(125.0),
    "%",
    "fastest that the view rises or sinks, against the climbing speed",
);
const JUMPED_OFF: Measure =
    Measure::new("jumped_off", Limit::Exactly(1.0), "", "a jump leaves it, and lands");
const CAUGHT_PASSING: Measure =
    Measure::new("caught_passing", Limit::Exactly(0.0), "", "caught while walking past its foot");

pub(super) fn check(harness: &Harness, station: &Station, checks: &mut Checks) {
    let prefix = format!("ladders.{}", station.name);
    let Some(climb) = harness.context.modes.get::<Climb>() else {
        return checks.record_unplayed(&prefix, UP, "the character cannot climb");
    };
    let Some(route) = RoutePath::of(harness, station) else {
        return checks.record_unplayed(&prefix, UP, "the station has no route");
    };
    for case in Case::each([Gait::Walk, Gait::Sprint]) {
        let speed = if case.gait == Gait::Sprint { climb.sprint_speed } else { climb.speed };
        for (measure, route) in [(UP, route.clone()), (DOWN, route.reversed())] {
            let run = climb_along(harness, &route, case, speed);
            checks.record(&prefix, measure, f64::from(run.is_some()), case);
            checks.record(&prefix, VIEW_SPEED, run.unwrap_or_default(), case);
        }

        let mut bot = harness.start(route.start(), case);
        let Some(_) = bot.until(bot.forward, |bot, _| bot.is_in::<Climb>()) else { continue };
        let (foot, forward) = (bot.body().feet, bot.forward);
        bot.go_for(forward, 0.5);
        let has_left = has_jump(&bot.forward(true)) && bot.land(-forward).is_some();
        checks.record(&prefix, JUMPED_OFF, f64::from(has_left), case);

        let aside = forward.perp();
        let feet = foot - DVec3::new(aside.x, 0.0, aside.y) * PASSING_FROM;
        let mut bot = harness.start(Placement { feet, yaw: yaw_of(aside) }, case);
        bot.until(aside, |bot, _| bot.is_in::<Climb>() || bot.progress() > 2.0 * PASSING_FROM);
        checks.record(&prefix, CAUGHT_PASSING, f64::from(bot.is_in::<Climb>()), case);
    }
}

/// The view's fastest vertical speed; `None` if the end is not reached by a ladder, without a fall.
fn climb_along(harness: &Harness, route: &RoutePath, case: Case, speed: f64) -> Option<Reading> {
    route.seconds_at(harness, case).ok()?;
    let mut bot = harness.start_animated(route.start(), case);
    let height = |bot: &mut CheckBot| bot.update_camera().pivot.y;
    let (mut last, mut speeds, mut has_climbed) = (height(&mut bot), Vec::new(), false);
    let rise = (route.end().y - bot.body().feet.y).abs();
    for _ in 0..route.timeout_ticks(&bot) + bot.ticks_in(2.0 * rise / speed) {
        bot.go(bot.forward);
        let now = height(&mut bot);
        speeds.push(100.0 * ((now - std::mem::replace(&mut last, now)).abs() / bot.dt()) / speed);
        has_climbed |= bot.is_in::<Climb>();
        let left = (route.end() - bot.body().feet).xz().dot(bot.forward);
        if route.has_arrived(route.length() - left, bot.body()) {
            let label = "View's vertical speed (% of the climbing speed)";
            return has_climbed.then(|| Series::over_time(label, bot.dt(), speeds).peak());
        }
    }
    None
}
