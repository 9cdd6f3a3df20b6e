use glam::DVec2;

use crate::{
    movement::{Body, Button, Command, Event, Tuning},
    testing::*,
};

const APEX: f64 = 5.6 * 5.6 / (2.0 * 14.7);

fn on_ledge(height: f64) -> Rig {
    Rig::new([floor(), block([-5.0, 0.0, -5.0], [5.0, height, 2.0])], [0.0, height, 0.0])
}

#[test]
fn a_jump_is_as_high_at_any_tick_rate() {
    for hertz in [30.0, 60.0, 144.0, 240.0] {
        let mut rig = Rig::new([floor()], [0.0; 3]).at_rate(hertz);
        rig.tick(jump());
        assert_near(rig.run(1.0, idle()).highest(), APEX, 0.003);
        assert_eq!(rig.events(), ["jump", "land"]);
    }
}

#[test]
fn coyote_time_lasts_six_ticks_and_gives_one_jump() {
    for (waited, jumps) in [(0, 1), (5, 1), (6, 0), (8, 0)] {
        let mut rig = on_ledge(5.0);
        rig.until(forward(), |body| !body.is_grounded());
        rig.run(f64::from(waited) / 60.0, forward()).run(0.3, jump());
        assert_eq!(rig.events().len(), jumps, "after {waited} ticks");
    }
}

#[test]
fn a_press_up_to_seven_ticks_before_landing_is_kept() {
    let falling = Rig::new([floor()], [0.0, 2.0, 0.0]);
    let landing = falling.clone().until(idle(), Body::is_grounded);
    for (early, kept) in [(0, true), (7, true), (8, false)] {
        let mut rig = falling.clone();
        rig.run(f64::from(landing - early - 1) / 60.0, idle()).tick(jump());
        rig.run(f64::from(early) / 60.0, idle());
        let jumped = rig.tick(idle()).events[..] == [Event::Jump { coyote: false, buffered: true }];
        assert_eq!(jumped, kept, "{early} ticks early");
    }
}

#[test]
fn landings_are_judged_by_the_drop_with_inclusive_limits() {
    for (height, expected) in [
        (2.98, &["land"][..]),
        (3.0, &["land", "hard_land"]),
        (4.48, &["land", "hard_land"]),
        (4.5, &["land", "hard_land", "fall_damage"]),
    ] {
        assert_eq!(on_ledge(height).run(3.0, forward()).events(), expected, "walking off {height}");
        assert_eq!(Rig::new([floor()], [0.0, height, 0.0]).run(2.0, idle()).events(), expected);
    }
}

#[test]
fn a_jump_adds_its_apex_to_the_fall() {
    let mut rig = on_ledge(2.0);
    rig.run(0.4, forward()).tick(forward().with(Button::Jump));
    rig.until(forward(), Body::is_grounded);
    let [Event::Land { fall_height }, Event::HardLand] = rig.steps.last().unwrap().events[..]
    else {
        panic!("{:?}", rig.events());
    };
    assert_near(fall_height, 2.0 + APEX, 0.003);
}

#[test]
fn a_hard_landing_ignores_input_for_twelve_ticks() {
    let mut rig = Rig::new([floor()], [0.0, 3.5, 0.0]);
    rig.until(idle(), Body::is_grounded);
    rig.run(0.2, forward().with(Button::Jump));
    assert_eq!((rig.body.speed(), rig.events().len()), (0.0, 2));
    assert!(rig.tick(forward()).body.speed() > 0.0 && rig.body.is_grounded());
}

#[test]
fn steering_in_the_air_turns_a_jump_but_never_speeds_it_up() {
    let mut rig = Rig::new([floor()], [0.0; 3]);
    rig.run(1.0, forward()).tick(forward().with(Button::Jump));
    rig.until(Command::default().toward(DVec2::ONE).with(Button::Sprint), Body::is_grounded);
    assert!(rig.body.feet.x > 0.8);
    assert!(rig.steps.iter().all(|step| step.body.speed() <= 4.5 + 1e-9));
}

#[test]
fn holding_back_does_not_reverse_a_walking_jump_on_the_gym_preset() {
    let mut rig = Rig::new([floor()], [0.0; 3]);
    rig.tuning = shipped::<Tuning>("tuning/gym.tuning");
    rig.run(1.0, forward());
    let back = Command::default().toward(DVec2::NEG_Y);
    rig.tick(back.with(Button::Jump));
    rig.until(back, Body::is_grounded);
    assert!(rig.body.velocity.z > 0.0 && rig.body.velocity.z < 1.0, "{}", rig.body.velocity);
}

#[test]
fn landing_on_the_run_costs_no_distance() {
    let mut rig = Rig::new([floor()], [0.0; 3]);
    let from = rig.run(1.0, forward()).body.feet.z;
    rig.tick(forward().with(Button::Jump));
    assert_near(rig.run(1.0, forward()).body.feet.z - from, 4.5 * 61.0 / 60.0, 1e-6);
}
