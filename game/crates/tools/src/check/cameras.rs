//! Checks both camera modes: how the body and head follow the view, and near plane clipping.

use footwork_animation::Bone;
use footwork_camera::{Frame, Shot, View};
use footwork_controller::{
    collision::{Bounds, Capsule, World},
    math::{sin, wrap_degrees, yaw_of},
};
use footwork_player::{
    Steer, TickInput,
    level::{Fit, Station},
};
use glam::{DVec2, DVec3, Vec3Swizzles};

use super::{
    checks::{Checks, Limit, Measure},
    harness::{Case, CheckBot, Gait, Harness},
    route::RoutePath,
    series::{Reading, Series},
};

const GLANCE_DEGREES: f64 = 40.0;

/// Each station is toured at these gaits, while the view yaws at these degrees a second. A device's own
/// rig is live only at a walk, so that gait has every rate.
const TOURS: [(Gait, f64); 5] = [
    (Gait::Sprint, 0.0),
    (Gait::Crouch, 170.0),
    (Gait::Walk, -410.0),
    (Gait::Walk, 170.0),
    (Gait::Walk, 0.0),
];

/// The view also pitches up and down, at up to this many degrees a second.
const TOUR_PITCH: f64 = 200.0;

/// A station with no route, or one that is too long for the gait, is toured for this many seconds.
const TOUR_SECONDS: f64 = 5.0;

const GLANCE: Measure =
    Measure::new("glance", Limit::AtMost(0.0), "deg", "body's turn in a 40 degree glance");
const FACING: Measure = Measure::new(
    "faces_travel",
    Limit::AtMost(1.0),
    "deg",
    "body off its travel, 0.5 s into a turn",
);
const HEAD: Measure =
    Measure::new("head_follows", Limit::AtMost(1.0), "deg", "drawn head off a 40 degree look");
const NEAR_PLANE: Measure = Measure::new(
    "near_plane",
    Limit::Over(0.0),
    "cm",
    "least room round the near plane, touring every station",
);

const HIDDEN: Measure = Measure::new(
    "body_hidden",
    Limit::AtMost(0.5),
    "s",
    "longest that anything hides the body, on the same tour",
);
const ARM_LOST: Measure =
    Measure::new("arm_lost", Limit::AtMost(30.0), "cm", "most that it takes off the camera's arm");

pub(super) fn check_look(harness: &Harness, station: &Station, checks: &mut Checks) {
    let start = |view| harness.start(station.placement, Case { gait: Gait::Walk, view });
    for side in [1.0, -1.0] {
        let turned = glance(start(View::FirstPerson), side, "Body's turn (deg)", |bot| {
            bot.run.controller.look().body_yaw - station.placement.yaw
        });
        checks.record("first_person", GLANCE, turned, "standing");

        let case = Case { gait: Gait::Walk, view: View::ThirdPerson };
        let third = harness.start_animated(station.placement, case);
        let error = glance(third, side, "Head from where the look ends (deg)", |bot| {
            let head = yaw_of((bot.run.skeleton.joints.turns[Bone::Head] * DVec3::Z).xz());
            head - station.placement.yaw - side * GLANCE_DEGREES
        });
        checks.record("third_person", HEAD, error, "standing");

        let mut walker = start(View::ThirdPerson);
        let sideways = TickInput::default().with_steer(Steer::Stick(DVec2::X * side));
        let errors = (0..walker.ticks_in(0.5)).map(|_| {
            walker.tick(&sideways);
            wrap_degrees(walker.body().facing - yaw_of(walker.body().velocity.xz())).abs()
        });
        let errors =
            Series::over_time("Body from its travel (deg)", harness.context.rate.dt(), errors);
        checks.record("third_person", FACING, errors.last(), "walking sideways");
    }
}

/// Turns the view to one side over half a second, and holds it there for another. Reads the size of
/// `angle` at the end.
fn glance(
    mut bot: CheckBot,
    side: f64,
    label: &'static str,
    angle: impl Fn(&CheckBot) -> f64,
) -> Reading {
    let (ticks, dt) = (bot.ticks_in(0.5), bot.dt());
    let turning = TickInput::default().with_turn(DVec2::X * side * GLANCE_DEGREES / ticks as f64);
    let angles = (0..2 * ticks).map(|tick| {
        bot.tick(&if tick < ticks { turning } else { bot.input(DVec2::ZERO) });
        wrap_degrees(angle(&bot)).abs()
    });
    Series::over_time(label, dt, angles).last()
}

pub(super) fn check_tour(harness: &Harness, station: &Station, checks: &mut Checks) {
    let route = RoutePath::of(harness, station);
    for (gait, yaw_rate) in TOURS {
        let case = Case { gait, view: View::ThirdPerson };
        let mut bot = harness.start(station.placement, case);
        let seconds = route.as_ref().and_then(|route| route.seconds_at(harness, case).ok());
        let seconds = seconds.map_or(TOUR_SECONDS, |seconds| 1.0 + seconds);
        let (mut along, mut hidden, dt) = (0.0, 0.0, bot.dt());
        let samples = (0..bot.ticks_in(seconds)).map(|tick| {
            let direction = route
                .as_ref()
                .map_or(bot.forward, |route| route.steer(&mut along, bot.body().feet));
            let pitch_rate = TOUR_PITCH * sin(tick as f64 * 2.0);
            bot.tick(&bot.input(direction).with_turn(DVec2::new(yaw_rate, pitch_rate) * bot.dt()));
            let shot = bot.update_camera();
            hidden = if is_hidden(harness.context.world, &shot) { hidden + bot.dt() } else { 0.0 };
            (hidden, 100.0 * clearance(harness.context.world, &shot))
        });
        let (hidden, clearances): (Vec<_>, Vec<_>) = samples.unzip();
        let hidden = Series::over_time("Time that the body has been hidden (s)", dt, hidden);
        let clearances = Series::over_time("Room round the near plane (cm)", dt, clearances);
        let case = format!("at {}", station.name);
        checks.record("third_person", HIDDEN, hidden.peak(), &case);
        checks.record("third_person", NEAR_PLANE, clearances.lowest(), &case);
    }
}

/// The smallest clearance at any corner of the near plane.
fn clearance(world: &World, shot: &Shot) -> f64 {
    let clearances = shot
        .near_corners(Frame::wide(0.0).aspect)
        .map(|corner| world.clearance(&Capsule::ball(corner, 0.0), 0.5));
    clearances.into_iter().fold(f64::MAX, f64::min)
}

/// Whether a surface is between the camera and its pivot.
fn is_hidden(world: &World, shot: &Shot) -> bool {
    world
        .near(Bounds::between(shot.pivot, shot.position))
        .ray(shot.pivot, shot.position - shot.pivot)
        .is_some()
}

/// Follows a body through a doorway, with the camera level or looking a little down.
pub(super) fn check_doorway(harness: &Harness, station: &Station, fit: Fit, checks: &mut Checks) {
    let Some(route) = RoutePath::of(harness, station) else { return };
    let prefix = format!("doorways.{}", station.name);
    let gaits: &[_] =
        if fit == Fit::Crouched { &[Gait::Crouch] } else { &[Gait::Walk, Gait::Sprint] };
    for (&gait, pitch) in gaits.iter().flat_map(|gait| [0.0, -12.0].map(|pitch| (gait, pitch))) {
        let case = Case { gait, view: View::ThirdPerson };
        if let Err(too_slow) = route.seconds_at(harness, case) {
            checks.record_unplayed(&prefix, ARM_LOST, too_slow);
            continue;
        }
        let (mut bot, mut along) = (harness.start(route.start(), case), 0.0);
        bot.tick(&bot.input(DVec2::ZERO).with_turn(DVec2::Y * pitch));
        let losses = (0..route.timeout_ticks(&bot)).map_while(|_| {
            bot.go(route.steer(&mut along, bot.body().feet));
            bot.update_camera();
            let report = bot
                .run
                .controller
                .report(harness.cameras)
                .filter(|_| !route.has_arrived(along, bot.body()))?;
            Some(100.0 * report.shortened[0])
        });
        let losses = Series::over_time(
            "Length off the camera's arm (cm)",
            harness.context.rate.dt(),
            losses,
        );
        checks.record(&prefix, ARM_LOST, losses.peak(), case);
    }
}
