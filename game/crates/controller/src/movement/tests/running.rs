use glam::DVec2;

use crate::{
    math::heading,
    movement::{Button, Command, Stance},
    testing::*,
};

#[test]
fn each_gait_reaches_its_speed_and_a_half_tilt_half_of_it() {
    let both = forward().with(Button::Sprint).with(Button::Crouch);
    let half = Command::default().toward(DVec2::Y / 2.0);
    for (command, speed) in
        [(forward(), 4.5), (forward().with(Button::Sprint), 6.5), (both, 2.5), (half, 2.25)]
    {
        assert_near(Rig::new([floor()], [0.0; 3]).run(1.0, command).body.speed(), speed, 1e-3);
    }
}

#[test]
fn starts_and_stops_cover_the_same_ground_at_any_tick_rate() {
    let ramp_up = 6.5 * 6.5 / (2.0 * 20.48);
    for hertz in [30.0, 60.0, 144.0, 240.0] {
        let mut rig = Rig::new([floor()], [0.0; 3]).at_rate(hertz);
        assert_near(rig.run(1.0, forward().with(Button::Sprint)).body.feet.z, 6.5 - ramp_up, 0.004);
        assert_near(rig.run(1.0, idle()).body.feet.z, 6.5, 0.004);
        assert_eq!(rig.body.speed(), 0.0);
    }
}

#[test]
fn braking_and_acceleration_are_separate_numbers() {
    let mut rig = Rig::new([floor()], [0.0; 3]);
    rig.tuning.braking = 4.5;
    assert_near(rig.run(0.25, forward()).body.speed(), 4.5, 1e-9);
    assert_near(rig.run(0.5, idle()).body.speed(), 2.25, 1e-9);
}

#[test]
fn a_wall_met_at_an_angle_is_slid_along() {
    let mut rig = Rig::new([floor(), block([1.0, 0.0, -5.0], [2.0, 3.0, 50.0])], [0.0; 3]);
    rig.run(2.0, Command::default().toward(heading(30.0)));
    assert_near(rig.body.velocity.z, 4.5 * 0.75_f64.sqrt(), 1e-3);
    assert_near(rig.body.feet.x, 0.575, 1e-4);
}

#[test]
fn a_crouched_body_stands_only_once_there_is_room() {
    let mut rig = Rig::new([floor(), block([-2.0, 1.4, 1.0], [2.0, 2.5, 4.0])], [0.0; 3]);
    assert_near(rig.clone().run(1.0, forward()).body.feet.z, 0.575, 1e-4);
    rig.run(1.0, forward().with(Button::Crouch)).run(0.5, jump());
    assert_eq!(rig.body.stance, Stance::Crouched);
    rig.until(forward(), |body| body.stance == Stance::Standing);
    assert_near(rig.body.feet.z, 4.425 + 2.5 / 60.0, 2.5 / 60.0 + 0.01);
}

#[test]
fn a_body_that_falls_out_of_the_world_returns_to_the_last_checkpoint_it_passed() {
    use crate::movement::{Context, Event, Placement, step};
    let rig = Rig::new([block([-5.0, -1.0, -5.0], [5.0, 0.0, 12.0])], [0.0; 3]);
    let at = |x, z| Placement { feet: [x, 0.0, z].into(), yaw: 90.0 };
    let checkpoints = [at(1.0, 4.0), at(1.0, 8.0), at(4.5, 11.0)];
    let context = Context { checkpoints: &checkpoints, ..rig.context() };
    let mut body = rig.body;
    let returned = (0..600).find(|_| {
        let was = body.feet.y;
        let step = step(&body, &forward(), &context);
        body = step.body;
        step.events.contains(&Event::Respawn) && was < -30.0
    });
    assert!(returned.is_some() && body.is_grounded());
    assert_eq!((body.feet.x, body.feet.z, body.facing, body.speed()), (1.0, 8.0, 90.0, 0.0));
}
