use glam::DVec3;

use super::RATES;
use crate::{
    movement::{Body, Button, Command, Event, Tuning},
    testing::*,
};

const APEX: f64 = 5.6 * 5.6 / (2.0 * 14.7);

fn rig_with(change: impl FnOnce(&mut Tuning)) -> Rig {
    changed(Rig::new([floor()], [0.0; 3]), |rig| change(&mut rig.tuning))
}

fn let_go() -> Command {
    idle().with(Button::CutJump)
}

/// The apex of a jump whose button is held for `seconds`.
fn apex_holding(rig: &Rig, seconds: f64) -> f64 {
    let mut rig = rig.clone();
    rig.tick(if seconds == 0.0 { let_go().with(Button::Jump) } else { jump() });
    rig.run((seconds - rig.rate.dt()).max(0.0), idle()).run(1.0, let_go()).highest()
}

#[test]
fn a_tap_reaches_the_least_height_and_a_hold_the_full_one_at_any_tick_rate() {
    for hertz in RATES {
        let rig = rig_with(|it| it.min_jump_height = Some(0.5)).at_rate(hertz);
        // A finger's tap lasts a few ticks.
        for (held, apex) in [(0.0, 0.5), (1.0 / 15.0, 0.5), (0.5, APEX)] {
            assert_near(apex_holding(&rig, held), apex, 0.003);
        }
    }
}

#[test]
fn a_longer_hold_never_jumps_lower_and_no_height_is_skipped() {
    let rig = rig_with(|it| it.min_jump_height = Some(0.3));
    let apexes: Vec<_> = (0..30).map(|ticks| apex_holding(&rig, f64::from(ticks) / 60.0)).collect();
    for pair in apexes.windows(2) {
        assert!((-0.001..5.6 / 60.0).contains(&(pair[1] - pair[0])), "{apexes:?}");
    }
}

#[test]
fn letting_go_changes_nothing_without_a_least_height_or_after_a_launch() {
    assert_near(apex_holding(&rig_with(|_| ()), 0.0), APEX, 0.003);
    assert_near(apex_holding(&rig_with(|it| it.min_jump_height = Some(9.0)), 0.0), APEX, 0.003);
    let mut rig = rig_with(|it| it.min_jump_height = Some(0.2));
    let height = rig.tick(jump()).body.feet.y;
    rig.body.launch(DVec3::Y * 5.6);
    assert_near(rig.run(1.0, let_go()).highest(), height + APEX, 0.01);
}

#[test]
fn each_air_jump_adds_an_apex_and_landing_gives_them_back() {
    for air_jumps in 0..3 {
        let mut rig = rig_with(|it| it.air_jumps = air_jumps);
        for _ in 0..2 {
            rig.steps.clear();
            for _ in 0..=air_jumps + 1 {
                rig.tick(jump());
                rig.until(idle(), |body| body.velocity.y <= 0.0);
            }
            rig.until(idle(), Body::is_grounded);
            assert_near(rig.highest(), APEX * f64::from(air_jumps + 1), 0.01);
            let made = rig.events().into_iter().filter(|&name| name == "air_jump").count();
            assert_eq!(made, usize::from(air_jumps));
            rig.run(0.5, idle());
        }
    }
}

#[test]
fn a_jump_in_coyote_time_does_not_use_up_an_air_jump() {
    let mut rig = Rig::new([floor(), block([-5.0, 0.0, -5.0], [5.0, 5.0, 2.0])], [0.0, 5.0, 0.0]);
    rig.tuning.air_jumps = 1;
    rig.until(forward(), |body| !body.is_grounded());
    for _ in 0..3 {
        rig.tick(jump());
        rig.run(0.2, forward());
    }
    assert_eq!(rig.events(), ["jump", "air_jump"]);
}

#[test]
fn an_air_jump_breaks_a_fall() {
    let mut rig = changed(Rig::new([floor()], [0.0, 20.0, 0.0]), |it| it.tuning.air_jumps = 1);
    rig.until(idle(), |body| body.feet.y < 1.0);
    let height = rig.height();
    rig.tick(jump());
    rig.until(idle(), Body::is_grounded);
    let [Event::Land { fall_height }] = rig.steps.last().unwrap().events[..] else {
        panic!("{:?}", rig.events())
    };
    assert_near(fall_height, height + APEX, 0.01);
}

#[test]
fn the_way_down_has_its_own_gravity_and_terminal_speed_at_any_tick_rate() {
    // Up at 14.7 m/s², then down at 39.2 m/s² until 8 m/s, and steadily after that.
    let (up, speeding) = (5.6 / 14.7, 8.0 / 39.2);
    let expected = 50.0 + APEX - 8.0 * speeding / 2.0 - 8.0 * (2.0 - up - speeding);
    for hertz in RATES {
        let mut rig = Rig::new([floor()], [0.0, 50.0, 0.0]).at_rate(hertz);
        (rig.tuning.fall_gravity_scale, rig.tuning.terminal_speed) = (Some(4.0), Some(8.0));
        rig.body.launch(DVec3::Y * 5.6);
        rig.run(2.0, idle());
        assert_near(rig.body.feet.y, expected, 1e-9);
        assert_near(rig.body.velocity.y, -8.0, 1e-9);
    }
}
