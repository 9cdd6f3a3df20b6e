//! Wall running. Unless a test says otherwise the wall's face is at x = 1, on the left of +Z.

use glam::{DAffine3, DVec3};

use super::RATES;
use crate::{
    collision::{Shape, Solid},
    math::{heading, level, rotation},
    movement::{Body, Button, Command, Event, Mode, Reason, Side, WallQuery, WallTuning},
    testing::*,
};

fn sprint(yaw: f64) -> Command {
    Command::default().toward(heading(yaw)).with(Button::Sprint)
}

fn on_wall(body: &Body) -> bool {
    matches!(body.mode, Mode::WallRun(_))
}

/// A body at a sprint towards `yaw`, with 10 cm between it and the wall.
fn beside(solids: impl IntoIterator<Item = Solid>, yaw: f64) -> Rig {
    let mut rig = Rig::new(solids.into_iter().chain([floor()]), [0.48, 0.0, 0.0]);
    rig.body = rig.body.with_velocity(level(heading(yaw)) * 6.5);
    rig
}

fn running(solids: impl IntoIterator<Item = Solid>) -> Rig {
    let mut rig = beside(solids, 0.0);
    assert!(on_wall(&rig.tick(sprint(0.0).with(Button::Jump)).body));
    rig
}

fn peel(rig: &mut Rig, command: Command) -> Reason {
    rig.until(command, |body| !on_wall(body));
    let step = rig.steps.last().unwrap();
    let Event::WallPeel { reason } = step.events[0] else { panic!("{:?}", step.events) };
    assert_eq!(step.wall_report.as_ref().unwrap().reason, Some(reason));
    reason
}

#[test]
fn the_shipped_numbers_are_the_defaults() {
    assert_eq!(shipped::<WallTuning>("tuning/default.wallrun"), WallTuning::default());
}

#[test]
fn a_run_has_the_calculated_path_at_any_tick_rate() {
    for hertz in RATES {
        let mut rig = beside([wall(-5.0, 50.0)], 0.0).at_rate(hertz);
        rig.tick(sprint(0.0).with(Button::Jump));
        let ticks = 1 + rig.until(sprint(0.0), |body| !on_wall(body));
        assert_near(f64::from(ticks) / hertz, 1.5, 1.01 / hertz);
        assert_near(rig.highest(), 3.0 * 3.0 / (2.0 * 4.0), 0.002);
        assert_near(rig.body.feet.z, 6.5 * 1.5, 6.6 / hertz);
        assert_near(rig.body.feet.x, 0.575, 1e-4);
        assert_eq!(rig.run(0.2, idle()).events(), ["wall_enter", "wall_peel", "land"]);
    }
}

#[test]
fn approaches_up_to_60_degrees_run_on_in_their_direction_and_steeper_ones_jump() {
    for degrees in (1..=8).map(|tens| f64::from(tens) * 10.0) {
        for (yaw, side, way) in [(degrees, Side::Left, 1.0), (180.0 - degrees, Side::Right, -1.0)] {
            let pressed_beside = beside([wall(-50.0, 50.0)], yaw);
            let mut met_in_the_air = pressed_beside.clone();
            met_in_the_air.body.feet -= level(heading(yaw)) * 2.0;
            for mut rig in [pressed_beside, met_in_the_air] {
                rig.tick(sprint(yaw).with(Button::Jump));
                let run: Vec<_> = rig
                    .run(0.7, sprint(yaw))
                    .steps
                    .iter()
                    .map(|step| step.body)
                    .filter(on_wall)
                    .collect();
                assert_eq!(run.len() >= 12, degrees <= 60.0, "{yaw}");
                assert!(
                    run.iter()
                        .all(|body| body.velocity.z * way > 0.0 && body.wall_query().side == side)
                );
                assert!(degrees <= 60.0 || run.is_empty() && rig.events()[0] == "jump");
            }
        }
    }
}

#[test]
fn a_refused_entry_is_an_ordinary_jump_and_says_why() {
    let unmarked = block([1.0, 0.0, -5.0], [1.5, 5.0, 50.0]);
    for (solid, yaw, command, reason) in [
        (unmarked, 0.0, sprint(0.0), Reason::NotRunnable),
        (wall(-5.0, 50.0), 0.0, forward(), Reason::NotSprinting),
        (wall(-5.0, 50.0), 90.0, sprint(90.0), Reason::Angle),
        (wall(-5.0, 0.7), 0.0, sprint(0.0), Reason::WallEnd),
    ] {
        let mut rig = beside([solid], yaw);
        let report = rig.tick(command.with(Button::Jump)).wall_report.clone().unwrap();
        assert_eq!((report.reason, report.peeled), (Some(reason), false));
        assert!(reason != Reason::WallEnd || !report.probes.last().unwrap().passed);
        assert_eq!(rig.run(1.0, command).events(), ["jump", "land"]);
    }
}

#[test]
fn a_wall_out_of_reach_or_no_wall_tuning_gives_no_run() {
    let (mut far, mut unable) = (beside([wall(-5.0, 50.0)], 0.0), beside([wall(-5.0, 50.0)], 0.0));
    (far.body.feet.x, unable.wall_run) = (0.31, None);
    for mut rig in [far, unable] {
        rig.tick(sprint(0.0).with(Button::Jump));
        assert_eq!(rig.run(1.0, sprint(0.0)).events(), ["jump", "land"]);
    }
}

#[test]
fn gentle_curves_and_seams_are_followed_at_full_speed() {
    let cracked = (-5..20).map(f64::from).map(|z| wall(z + 0.01, z + 1.0)).collect();
    for (case, solids) in
        [curve(5.0, 14), curve(-5.0, 14), curve(15.0, 14), curve(-15.0, 14), cracked]
            .into_iter()
            .enumerate()
    {
        let mut rig = running(solids);
        let reason = peel(&mut rig, sprint(0.0));
        assert!(
            matches!(reason, Reason::Timeout | Reason::Floor) && rig.steps.len() >= 90,
            "{case}: {reason:?}"
        );
        assert!(rig.steps.iter().take(89).all(|step| (step.body.speed() - 6.5).abs() < 1e-6));
    }
}

#[test]
fn each_end_of_a_run_has_its_reason() {
    let bent = |degrees| {
        let axes = rotation(degrees, 0.0, 0.0);
        let transform = DAffine3::from_mat3_translation(
            axes,
            DVec3::new(1.0, 0.0, 5.0) + axes * DVec3::new(0.25, 0.0, 5.0),
        );
        vec![
            wall(-5.0, 5.0),
            runnable(solid(&Shape::Box { size: DVec3::new(0.5, 20.0, 10.0) }, transform)),
        ]
    };
    let stepped = |x| vec![wall(-5.0, 5.0), runnable(block([x, 0.0, 5.0], [1.5, 9.0, 20.0]))];
    let rib = vec![wall(-5.0, 20.0), block([0.85, 0.0, 5.0], [1.0, 9.0, 5.02])];
    for (solids, reason) in [
        (vec![wall(-5.0, 5.0)], Reason::WallEnd),
        (bent(-40.0), Reason::Corner),
        (bent(-90.0), Reason::Corner),
        (bent(32.0), Reason::Corner),
        (stepped(0.8), Reason::Lip),
        (stepped(1.15), Reason::Lip),
        (rib, Reason::Lip),
        (vec![wall(-5.0, 5.0), block([1.0, 0.0, 5.0], [1.5, 9.0, 20.0])], Reason::NotRunnable),
    ] {
        let mut rig = running(solids);
        assert_eq!(peel(&mut rig, sprint(0.0)), reason);
        assert_near(rig.body.feet.z, 5.0 - 0.9 + 0.16, 0.13);
    }
    let long = || [wall(-5.0, 50.0)];
    assert_eq!(peel(running(long()).run(0.3, sprint(0.0)), idle()), Reason::NoInput);
    assert_eq!(
        peel(running(long()).run(0.3, sprint(0.0)), sprint(0.0).with(Button::Crouch)),
        Reason::Crouch
    );
    assert_eq!(
        peel(
            &mut running([wall(-5.0, 50.0), block([-5.0, 0.0, 4.0], [1.0, 0.6, 50.0])]),
            sprint(0.0)
        ),
        Reason::Floor
    );
    let mut over_a_pit = running(long());
    over_a_pit.world = crate::collision::World::new(long());
    assert_eq!(peel(&mut over_a_pit, sprint(0.0)), Reason::Timeout);
}

#[test]
fn a_jump_off_a_wall_is_not_reported_as_a_refusal() {
    let mut rig = running([wall(-5.0, 50.0)]);
    rig.run(0.3, sprint(0.0)).tick(sprint(0.0).with(Button::Jump));
    assert_eq!(rig.run(0.4, sprint(0.0)).events(), ["wall_enter", "wall_jump"]);
    let mut reports = rig.steps.iter().filter_map(|step| step.wall_report.as_ref());
    assert!(reports.all(|report| report.reason.is_none()));
}

#[test]
fn the_query_tells_animation_of_the_run_and_holds_the_peel_for_its_window() {
    let mut rig = running([wall(-5.0, 50.0)]);
    let query = rig.run(0.25, sprint(0.0)).body.wall_query();
    assert_near(query.vertical_speed, 3.0 - 4.0 * 16.0 / 60.0, 1e-9);
    let expected = WallQuery {
        active: true,
        side: Side::Left,
        wall_normal: DVec3::NEG_X,
        run_tangent: DVec3::Z,
        speed_along_tangent: 6.5,
        ..query
    };
    assert!(query == expected && !query.peeling && !query.dash_transfer);

    let jumped = rig.tick(sprint(0.0).with(Button::Jump)).body;
    assert!(
        jumped.velocity.x < -3.4
            && jumped.velocity.y > 5.0
            && rig.events() == ["wall_enter", "wall_jump"]
    );
    assert!(
        jumped.wall_query().peeling
            && !jumped.wall_query().active
            && jumped.wall_query().side == Side::Left
    );
    assert_eq!(rig.until(sprint(0.0), |body| !body.wall_query().peeling), 12);
}

#[test]
fn one_wall_cannot_be_climbed_for_ever() {
    for (wait, back) in
        [1, 10, 45].into_iter().flat_map(|wait| [20.0, 55.0].map(|back| (wait, back)))
    {
        let mut rig = running([wall(-5.0, 500.0)]);
        rig.world = crate::collision::World::new([
            wall(-5.0, 500.0),
            block([-9.0, -500.0, 0.0], [-8.0, -499.0, 1.0]),
        ]);
        rig.run(f64::from(wait) / 60.0, sprint(0.0)).tick(sprint(back).with(Button::Jump));
        rig.until(sprint(back), |body| body.velocity.y < 0.0);
        let first = rig.highest();
        for tick in 0..1200 {
            rig.tick(if tick % (wait + 1) == 0 {
                sprint(back).with(Button::Jump)
            } else {
                sprint(back)
            });
        }
        assert_eq!(rig.highest(), first);
        assert!(
            rig.events().iter().filter(|&&event| event == "wall_enter").count() > 1,
            "it is taken again, lower"
        );
    }
}

#[test]
fn a_shaft_is_climbed_to_the_limit_and_no_further() {
    let opposite = runnable(block([-3.5, -30.0, -5.0], [-3.0, 30.0, 500.0]));
    let mut rig = running([wall(-5.0, 500.0), opposite]);
    for _ in 0..30 {
        rig.run(0.5, sprint(0.0)).tick(sprint(0.0).with(Button::Dodge));
    }
    let (limit, one_run) = (WallTuning::default().climb_limit, 3.0 * 3.0 / (2.0 * 4.0));
    assert!((limit..=limit + one_run).contains(&rig.highest()), "{}", rig.highest());
}

#[test]
fn a_wall_that_the_lift_would_overshoot_at_once_gives_an_ordinary_jump() {
    for (height, first) in [(1.0, "jump"), (1.4, "jump"), (2.5, "wall_enter")] {
        let mut rig = beside([runnable(block([1.0, 0.0, -5.0], [1.5, height, 50.0]))], 0.0);
        rig.tick(sprint(0.0).with(Button::Jump));
        assert_eq!(rig.run(0.25, sprint(0.0)).events(), [first], "{height}");
    }
}

#[test]
fn a_dash_reaches_a_runnable_wall_opposite_and_no_other() {
    let opposite = |x: f64| block([x - 0.5, 0.0, -5.0], [x, 9.0, 50.0]);
    for (solid, dashes) in [
        (runnable(opposite(-1.0)), true),
        (runnable(opposite(-4.8)), true),
        (runnable(opposite(-5.0)), false),
        (opposite(-3.0), false),
    ] {
        for hertz in RATES {
            let mut rig = running([wall(-5.0, 50.0), solid.clone()]).at_rate(hertz);
            let pressed = rig.run(0.3, sprint(0.0)).tick(sprint(0.0).with(Button::Dodge)).clone();
            assert_eq!(pressed.body.wall_query().dash_transfer, dashes);
            assert_eq!(
                pressed.wall_report.unwrap().reason,
                (!dashes).then_some(Reason::NoOppositeWall)
            );
            let query = rig.run(0.6, sprint(0.0)).body.wall_query();
            assert!(
                query.active
                    && query.run_tangent == DVec3::Z
                    && (query.side == Side::Right) == dashes
            );
            assert_near(query.speed_along_tangent, 6.5, 1e-9);
        }
    }
}

#[test]
fn a_dash_into_the_edge_of_a_floating_slab_neither_buries_the_body_nor_keeps_its_speed() {
    for height in (0..30).map(|i| f64::from(i) * 0.1) {
        let slab = block([-1.6, height, -5.0], [-1.0, height + 0.1, 50.0]);
        let mut rig = running([
            wall(-5.0, 50.0),
            runnable(block([-4.0, 0.0, -5.0], [-3.5, 9.0, 50.0])),
            slab,
        ]);
        rig.run(0.3, sprint(0.0)).tick(sprint(0.0).with(Button::Dodge));
        // The rig itself fails on any overlap.
        assert!(rig.run(0.6, sprint(0.0)).body.speed() < 6.51, "{height}");
    }
}

#[test]
fn a_run_on_a_leaning_wall_is_the_same_as_on_an_upright_one_at_any_tick_rate() {
    for (lean, hertz) in super::at_every_rate([-14.0, -10.0, -3.0, 3.0, 10.0, 14.0]) {
        // The face is 10 cm from the nearer end of the capsule.
        let axes = rotation(0.0, 0.0, lean);
        let end = DVec3::new(0.48, if lean > 0.0 { 1.505 } else { 0.425 }, 0.0);
        let transform = DAffine3::from_mat3_translation(axes, end + axes.x_axis * (0.525 + 0.25));
        let leaning = solid(&Shape::Box { size: DVec3::new(0.5, 12.0, 80.0) }, transform);
        let mut rig = beside([runnable(leaning)], 0.0).at_rate(hertz);
        rig.tick(sprint(0.0).with(Button::Jump));
        let seconds = f64::from(rig.until(sprint(0.0), |body| !on_wall(body))) / hertz;
        // 3 m/s of lift against 4 m/s² rises by 1.125 m, and is back down after 1.5 s.
        assert_near(seconds, 1.5, 1.5 / hertz);
        assert_near(rig.highest(), 1.125, 0.01);
    }
}
