//! The two camera modes: the look model's promises, and a near plane that stays out of solids.

use glam::{DVec2, Vec3Swizzles};

use super::{
    driver::{Bench, Case, Driver, Gait},
    line::{Limit, Lines, Measure},
    route::Route,
};
use crate::{
    camera::{Frame, Shot, View},
    collision::{Bounds, Capsule, World},
    level::{Fit, Station},
    math::{sin, wrap_degrees, yaw_of},
    pilot::{Cue, Steer},
};

const GLANCE_DEGREES: f64 = 40.0;

/// On the tour the view circles at these degrees a second, and nods through its whole pitch.
const TOUR_TURNS: [f64; 3] = [0.0, 170.0, -410.0];
const TOUR_NOD: f64 = 200.0;

/// A station with no route is toured straight ahead for this long, in seconds.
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
    Measure::new("head_follows", Limit::AtMost(1.0), "deg", "head off a 40 degree look");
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

pub(super) fn check_look(bench: &Bench, station: &Station, lines: &mut Lines) {
    let start = |view| bench.start(station.placement, Case { gait: Gait::Walk, view });
    for side in [1.0, -1.0] {
        let first = glance(start(View::FirstPerson), side).run.pilot;
        let turned = wrap_degrees(first.look().body_yaw - station.placement.yaw).abs();
        lines.record("first_person", GLANCE, turned, "standing");

        let third = glance(start(View::ThirdPerson), side).run.pilot;
        let head = third.gaze(bench.cameras).yaw;
        let off = wrap_degrees(head - station.placement.yaw - side * GLANCE_DEGREES).abs();
        lines.record("third_person", HEAD, off, "standing");

        let mut walker = start(View::ThirdPerson);
        let sideways = Cue { steer: Steer::Stick(DVec2::X * side), ..Cue::default() };
        (0..walker.ticks_in(0.5)).for_each(|_| drop(walker.tick(&sideways)));
        let off = wrap_degrees(walker.body().facing - yaw_of(walker.body().velocity.xz())).abs();
        lines.record("third_person", FACING, off, "walking sideways");
    }
}

/// Turns the view to one side over half a second, and holds it there for another.
fn glance(mut driver: Driver, side: f64) -> Driver {
    let ticks = driver.ticks_in(0.5);
    let turning = Cue { turn: DVec2::X * side * GLANCE_DEGREES / ticks as f64, ..Cue::default() };
    (0..ticks).for_each(|_| drop(driver.tick(&turning)));
    driver.go_for(DVec2::ZERO, 0.5);
    driver
}

pub(super) fn check_tour(bench: &Bench, stations: &[Station], lines: &mut Lines) {
    for station in stations {
        let route = Route::of(bench, station);
        for (turn, gait) in TOUR_TURNS.into_iter().zip([Gait::Sprint, Gait::Crouch, Gait::Walk]) {
            let mut driver = bench.start(station.placement, Case { gait, view: View::ThirdPerson });
            let seconds = route
                .as_ref()
                .map_or(TOUR_SECONDS, |route| 1.0 + route.length() / driver.flat_speed());
            let (mut along, mut hidden, mut longest) = (0.0, 0.0, 0.0_f64);
            let rooms = (0..driver.ticks_in(seconds)).map(|tick| {
                let direction = route
                    .as_ref()
                    .map_or(driver.forward, |route| route.steer(&mut along, driver.body().feet));
                let nod = TOUR_NOD * sin(tick as f64 * 2.0);
                driver.tick(&Cue {
                    turn: DVec2::new(turn, nod) * driver.dt(),
                    ..driver.cue(direction)
                });
                let shot = driver.shoot();
                hidden =
                    if is_hidden(bench.context.world, &shot) { hidden + driver.dt() } else { 0.0 };
                longest = longest.max(hidden);
                room(bench.context.world, &shot)
            });
            let least = rooms.fold(f64::MAX, f64::min);
            lines.record("third_person", HIDDEN, longest, format_args!("at {}", station.name));
            lines.record(
                "third_person",
                NEAR_PLANE,
                100.0 * least,
                format_args!("at {}", station.name),
            );
        }
    }
}

/// The least space at a corner of the near plane.
fn room(world: &World, shot: &Shot) -> f64 {
    let rooms = shot
        .near_corners(Frame::wide(0.0).aspect)
        .map(|corner| world.clearance(&Capsule::ball(corner, 0.0), 0.5));
    rooms.into_iter().fold(f64::MAX, f64::min)
}

/// Whether a surface is between the camera and its pivot.
fn is_hidden(world: &World, shot: &Shot) -> bool {
    world
        .near(Bounds::between(shot.pivot, shot.position))
        .ray(shot.pivot, shot.position - shot.pivot)
        .is_some()
}

/// The shot follows a body through a doorway, level or looking a little down.
pub(super) fn check_doorway(bench: &Bench, station: &Station, fit: Fit, lines: &mut Lines) {
    let Some(route) = Route::of(bench, station) else { return };
    let gaits: &[_] =
        if fit == Fit::Crouched { &[Gait::Crouch] } else { &[Gait::Walk, Gait::Sprint] };
    for (&gait, pitch) in gaits.iter().flat_map(|gait| [0.0, -12.0].map(|pitch| (gait, pitch))) {
        let case = Case { gait, view: View::ThirdPerson };
        let (mut driver, mut along) = (bench.start(route.start(), case), 0.0);
        driver.tick(&Cue { turn: DVec2::Y * pitch, ..driver.cue(DVec2::ZERO) });
        let losses = (0..route.patience(&driver)).map_while(|_| {
            driver.go(route.steer(&mut along, driver.body().feet));
            driver.shoot();
            let report = driver
                .run
                .pilot
                .report(bench.cameras)
                .filter(|_| !route.has_arrived(along, driver.body()))?;
            Some(100.0 * report.shortened[0])
        });
        lines.record(
            &format!("doorways.{}", station.name),
            ARM_LOST,
            losses.fold(0.0, f64::max),
            case,
        );
    }
}
