//! The checks on small levels, with tunings and cameras that are unlike the gym's.

use std::{cell::RefCell, path::Path};

use footwork_camera::Shoulder;
use footwork_controller::{
    collision::{Solid, World},
    movement::{Placement, Tuning},
};
use footwork_modes::{Climb, Swim};
use footwork_player::level::{Crossing, Fit, Grade, Landing, Station, WallClaim};
use footwork_testing::{
    block, cameras, changed, floor, mannequin, ramp, runnable, stairs, with_everything,
};
use glam::DVec3;

use super::*;
use crate::scenario::{Run, Scenario};

/// A level with one station, which faces +Z.
pub(super) fn level(
    solids: impl IntoIterator<Item = Solid>,
    name: &str,
    claim: Claim,
    path: &[[f64; 3]],
) -> Level {
    let placement = Placement { feet: path[0].into(), yaw: 0.0 };
    let route = path[1..].iter().map(|&point| point.into()).collect();
    Level::new(World::new(solids), vec![Station::new(name.into(), placement, route, claim)])
}

pub(super) fn ledge(height: f64, claim: Claim) -> Level {
    level(
        [floor(), block([-3.0, 0.0, -9.0], [3.0, height, 0.0])],
        "a",
        claim,
        &[[0.0, height, -5.0]],
    )
}

/// A gap that is claimed to be too wide at a walk, and crossed at a sprint.
pub(super) fn gap(width: f64) -> Level {
    let sides = [-20.0..0.0, width..30.0].map(|z| block([-3.0, 0.0, z.start], [3.0, 9.0, z.end]));
    let claim = Claim::Gap { walk: Crossing::Never, sprint: Crossing::Makes };
    let path = [[0.0, 9.0, -4.0], [0.0, 9.0, width + 2.0]];
    level(sides.into_iter().chain([floor()]), "wide", claim, &path)
}

fn doorway() -> Level {
    let posts = [1.0, -1.0].map(|side| block([side * 0.45, 0.0, 0.0], [side * 5.0, 3.0, 0.3]));
    let path = [[0.0, 0.0, -5.0], [0.0, 0.0, 5.0]];
    level(posts.into_iter().chain([floor()]), "tight", Claim::Doorway(Fit::Standing), &path)
}

pub(super) fn steep_slope() -> Level {
    let path = [[0.0, 0.0, -3.0], [0.0, 0.0, 0.0], [0.0, 3.0, 1.732], [0.0, 3.0, 4.0]];
    level(
        ramp(0.0, 60.0, 3.0).into_iter().chain([floor()]),
        "60",
        Claim::Slope(Grade::TooSteep),
        &path,
    )
}

fn at_station(level: &Level, loadout: &Loadout, cameras: &CameraSetup) -> Vec<Check> {
    Subject { level, loadout, cameras, rig: &mannequin() }.at_station(0)
}

fn measured(level: &Level, change: impl FnOnce(&mut Tuning)) -> Vec<Check> {
    at_station(level, &with_everything(changed(Tuning::default(), change)), &cameras())
}

fn failed(checks: &[Check]) -> Vec<&str> {
    checks.iter().filter(|it| it.verdict == Verdict::Fail).map(|it| &it.id[..]).collect()
}

pub(super) fn find<'a>(checks: &'a [Check], id: &str) -> &'a Check {
    checks.iter().find(|it| it.id == id).unwrap_or_else(|| panic!("no {id} in {checks:?}"))
}

#[test]
fn coyote_time_and_the_buffer_are_held_to_the_tunings_own_windows() {
    for (seconds, ticks) in [(0.0, 0.0), (0.05, 3.0), (0.1, 6.0), (0.12, 7.0), (0.25, 15.0)] {
        let checks = measured(&ledge(2.0, Claim::JumpTiming), |it| {
            (it.coyote_time, it.jump_buffer) = (seconds, seconds)
        });
        assert_eq!((checks.len(), failed(&checks)), (4, vec![]), "{seconds} s");
        for id in ["jump.coyote", "jump.buffer"] {
            assert_eq!(find(&checks, id).limit, Limit::AtLeast(ticks));
        }
    }
}

#[test]
fn neither_an_air_jump_nor_a_fast_fall_is_taken_for_a_late_or_early_press() {
    let checks = measured(&ledge(2.0, Claim::JumpTiming), |it| {
        (it.air_jumps, it.fall_gravity_scale, it.min_jump_height) = (2, Some(6.0), Some(0.3));
        (it.coyote_time, it.jump_buffer) = (0.2, 0.15);
    });
    assert_eq!(failed(&checks), [""; 0]);
    assert_eq!(find(&checks, "jump.buffer").measured, Some(9.0));
}

#[test]
fn a_hard_landing_is_held_to_the_tunings_recovery_in_whole_ticks() {
    for (seconds, limit) in [(0.0, "0"), (0.2, "0.2"), (0.21, "0.216667"), (0.6, "0.6")] {
        let level = ledge(3.0, Claim::Ledge(Landing::Hard));
        let checks = measured(&level, |it| it.hard_landing_recovery = seconds);
        let recovery = find(&checks, "landing.a.recovery");
        assert_eq!(recovery.limit_text(), format!("exactly {limit} s"));
        assert_eq!(recovery.verdict, Verdict::Pass, "{recovery:?}");
    }
}

#[test]
fn a_short_wall_run_shortens_the_run_that_is_asked_for_after_a_dash() {
    let walls = [[1.0, 1.5], [-2.5, -2.0]]
        .map(|[from, to]| runnable(block([from, 0.0, -5.0], [to, 9.0, 40.0])));
    let path = [[0.4, 0.0, -4.0], [0.5, 0.0, 2.0]];
    let level =
        level(walls.into_iter().chain([floor()]), "a", Claim::WallRun(WallClaim::Dash), &path);
    for (duration, limit) in [(1.5, 0.5), (0.375, 0.125)] {
        let mut loadout = with_everything(Tuning::default());
        loadout.wall_run.as_mut().unwrap().duration = duration;
        let checks = at_station(&level, &loadout, &cameras());
        assert_eq!(
            (checks[0].limit, failed(&checks)),
            (Limit::AtLeast(limit), vec![]),
            "{checks:?}"
        );
    }
}

#[test]
fn air_jumps_count_towards_crossing_a_gap() {
    assert_eq!(failed(&measured(&gap(7.0), |_| {})), ["gaps.wide.sprint"]);
    assert_eq!(failed(&measured(&gap(7.0), |it| it.air_jumps = 1)), ["gaps.wide.walk"]);
    assert_eq!(failed(&measured(&gap(9.0), |it| it.air_jumps = 1)), [""; 0]);
}

#[test]
fn height_from_air_jumps_is_not_taken_for_climbing_a_steep_slope() {
    for air_jumps in [0, 1, 5] {
        let checks =
            measured(&steep_slope(), |it| (it.air_jumps, it.jump_speed) = (air_jumps, 7.0));
        assert_eq!(failed(&checks), [""; 0], "{air_jumps}");
    }
    let checks = measured(&steep_slope(), |it| (it.air_jumps, it.walkable_angle) = (1, 65.0));
    assert!(failed(&checks).contains(&"slopes.60.jumped"));
}

#[test]
fn a_fault_in_the_gamepads_rig_fails_and_is_replayed_with_a_gamepad() {
    let (mut level, loadout, mut cameras) =
        (doorway(), with_everything(Tuning::default()), cameras());
    assert_eq!(failed(&at_station(&level, &loadout, &cameras)), [""; 0]);
    let preset = Arc::make_mut(&mut cameras.third_person);
    let sideways = &mut Arc::make_mut(preset.pad.as_mut().unwrap()).sideways;
    (sideways.shoulder, sideways.gap_reach) = (Shoulder::Fixed, 0.0);
    let checks = at_station(&level, &loadout, &cameras);
    assert_eq!(failed(&checks), ["doorways.tight.arm_lost"]);
    let check = find(&checks, "doorways.tight.arm_lost");
    assert_eq!(check.case, "walk, third person, gamepad");

    let text = check.take.as_ref().unwrap().recording(&loadout).to_scenario("", &"a.rgs".into());
    let scenario = Scenario::parse(text, Path::new("")).unwrap();
    let mut run = Run::new(&scenario, &mut level, &loadout, &cameras, mannequin());
    let arms = std::iter::from_fn(|| {
        run.tick(&mut level.world).map(|it| it.camera.position.distance(it.feet + DVec3::Y * 1.6))
    });
    assert!(arms.fold(f64::MAX, f64::min) < 2.0);
}

#[test]
fn a_gait_that_is_too_slow_for_a_route_fails_at_once_and_says_so() {
    let flight = level(stairs(0.2, 0.5), "20", Claim::Stairs, &[[0.0; 3], [0.0, 2.4, 10.0]]);
    for (level, ids) in [
        (flight, &["stairs.20.reached"][..]),
        (steep_slope(), &["slopes.60.climbed"]),
        (doorway(), &["doorways.tight.standing", "doorways.tight.arm_lost"]),
    ] {
        let checks = measured(&level, |it| (it.walk_speed, it.crouch_speed) = (0.02, 0.01));
        assert_eq!(failed(&checks), ids);
        let check = find(&checks, ids[0]);
        assert!(
            check.measured.is_none() && check.case.contains("0.02 m/s is too slow"),
            "{check:?}"
        );
    }
    let checks = measured(&doorway(), |it| (it.walk_speed, it.crouch_speed) = (0.2, 0.1));
    assert_eq!(find(&checks, "doorways.tight.standing").verdict, Verdict::Pass);
}

#[test]
fn every_stage_of_a_check_reports_its_progress() {
    let (loadout, stages) = (with_everything(Tuning::default()), RefCell::new(Vec::new()));
    Subject { level: &doorway(), loadout: &loadout, cameras: &cameras(), rig: &mannequin() }
        .check_against(&Limits::default(), &|stage| stages.borrow_mut().push(stage.to_owned()));
    assert_eq!(
        stages.borrow()[..3],
        [
            "Checking station 1 of 1: tight doorway",
            "Checking the camera at station 1 of 1: tight doorway",
            "Checking the network: one player"
        ]
    );
}

fn failed_with(level: &Level, loadout: &Loadout) -> Vec<String> {
    let checks = at_station(level, loadout, &cameras());
    checks.into_iter().filter(|it| it.verdict == Verdict::Fail).map(|it| it.id).collect()
}

#[test]
fn a_ladder_passes_unless_it_stops_short_of_the_top_or_cannot_be_climbed() {
    use footwork_controller::collision::ZoneKind;
    let (path, climber) =
        ([[0.0, 0.0, -2.0], [0.0, 4.0, 4.0]], Loadout::default().with_mode(Climb::default()));
    let tower = level(footwork_testing::tower(), "a", Claim::Ladder, &path);
    assert_eq!(failed_with(&tower, &climber), [""; 0]);
    assert_eq!(failed_with(&tower, &Loadout::default()), ["ladders.a.up"]);
    let short = footwork_testing::zone(ZoneKind::LADDER, [-0.3, 0.0, 1.85], [0.3, 3.0, 2.0]);
    let short = level(
        [floor(), block([-4.0, 0.0, 2.0], [4.0, 4.0, 12.0]), short],
        "a",
        Claim::Ladder,
        &path,
    );
    assert_eq!(
        failed_with(&short, &climber),
        ["ladders.a.up", "ladders.a.view_speed", "ladders.a.down"]
    );
}

#[test]
fn a_pool_passes_unless_its_edge_is_too_high_or_the_swimmer_floats_too_low() {
    let path = [[-7.0, 4.3, 0.0], [0.0, 4.0, 0.0], [-7.0, 4.3, 0.0]];
    let pool = level(footwork_testing::pool(), "a", Claim::Water, &path);
    let failed = |change: fn(&mut Swim)| {
        let mut swim = Swim::default();
        change(&mut swim);
        failed_with(&pool, &Loadout::default().with_mode(swim))
    };
    assert_eq!(failed(|_| {}), [""; 0]);
    assert_eq!(failed(|it| it.max_edge_height = 0.2), ["water.a.got_out"]);
    assert_eq!(failed(|it| it.float_depth = 0.99), ["water.a.eyes_above"]);
}
