//! Jumps that meet an edge on the way up.

use glam::DVec3;

use super::{at_every_rate, pairs};
use crate::{
    math::{heading, level},
    movement::{Body, Button, Command, Tuning},
    testing::*,
};

fn presets() -> [Tuning; 2] {
    [Tuning::default(), shipped("tuning/gym.tuning")]
}

#[test]
fn a_jump_up_stairs_keeps_its_pace_from_every_take_off_point() {
    let stairs = [(0.17, 0.28), (0.12, 0.35), (0.25, 0.25), (0.35, 0.4)];
    for ((size @ (riser, tread), yaw), hertz) in at_every_rate(pairs(stairs, [0.0, 35.0])) {
        for (build, preset) in pairs([block, mesh_block], [0, 1]) {
            let step =
                |i: f64| build([-30.0, 0.0, 1.0 + tread * i], [30.0, riser * (i + 1.0), 40.0]);
            let mut stairs = Rig::new((0..40).map(f64::from).map(step).chain([floor()]), [0.0; 3]);
            stairs.tuning = presets()[preset].clone();
            let speed = stairs.tuning.sprint_speed;
            let sprint = Command::default().toward(heading(yaw)).with(Button::Sprint);
            for take_off in (0..10).map(|i| 0.25 + 0.031 * f64::from(i)) {
                let mut rig = stairs.clone().at_rate(hertz);
                rig.body = rig.body.with_velocity(level(heading(yaw)) * speed);
                rig.until(sprint, |body| body.feet.z > 3.0 * take_off);
                rig.steps.clear();
                assert!(!rig.tick(sprint.with(Button::Jump)).body.is_grounded());
                rig.run(0.8, sprint);
                let pace = |pair: &[crate::movement::Step]| {
                    (pair[1].body.feet - pair[0].body.feet).with_y(0.0).length() * hertz / speed
                };
                let slowest = rig.steps.windows(2).map(pace).fold(f64::MAX, f64::min);
                assert!(slowest > 0.5, "{slowest} on {size:?} at {yaw}°, {take_off} m, {hertz} Hz");
            }
        }
    }
}

#[test]
fn a_running_jump_just_before_a_kerb_is_a_whole_jump() {
    for ((height, gap), hertz) in at_every_rate(pairs([0.15, 0.3, 0.45], [0.43, 0.5, 0.6])) {
        let mut rig = Rig::new([floor(), block([-5.0, 0.0, gap], [5.0, height, 20.0])], [0.0; 3]);
        rig = rig.at_rate(hertz);
        rig.body = rig.body.with_velocity(DVec3::Z * 6.5);
        rig.tick(forward().with(Button::Sprint).with(Button::Jump));
        rig.until(forward().with(Button::Sprint), Body::is_grounded);
        // It is as high as a jump from the floor, and no higher than one from the kerb.
        assert!((1.06..1.07 + height).contains(&rig.highest()), "{height} at {gap}, {hertz} Hz");
        assert_near(rig.body.speed(), 6.5, 1e-6);
    }
}

#[test]
fn a_standing_jump_from_against_a_box_mounts_it_if_it_is_under_the_apex() {
    for ((preset, air_control), hertz) in at_every_rate(pairs([0, 1], [0.0, 0.1, 0.35, 1.0])) {
        let tuning = Tuning { air_control, ..presets()[preset].clone() };
        let apex = tuning.jump_speed.powi(2) / (2.0 * tuning.gravity());
        let heights = (0..=5).map(|i| 0.47 + (apex - 0.5) * f64::from(i) / 5.0);
        let builders = [block, mesh_block];
        for (height, build) in pairs(heights.chain([apex + 0.03]), builders) {
            for yaw in [0.0, 40.0] {
                let solids = [floor(), build([-20.0, 0.0, 0.5], [20.0, height, 20.0])];
                let mut rig = Rig::new(solids, [0.0; 3]).at_rate(hertz);
                rig.tuning = tuning.clone();
                let toward = Command::default().toward(heading(yaw));
                rig.run(0.5, toward).tick(toward.with(Button::Jump));
                assert_eq!(
                    rig.run(1.2, toward).height() > 0.4,
                    height < apex,
                    "{height} of {apex} at {yaw}°, air control {air_control}, {hertz} Hz"
                );
                assert!(rig.highest() < apex + 0.002);
            }
        }
    }
}

#[test]
fn air_control_does_not_pass_the_speed_of_the_stance() {
    for (run_up, hertz) in at_every_rate([0.0, 1.0]) {
        let mut rig = Rig::new([floor()], [0.0; 3]).at_rate(hertz);
        let crouched = forward().with(Button::Crouch);
        rig.run(run_up, crouched).tick(crouched.with(Button::Jump));
        rig.until(crouched, Body::is_grounded);
        assert_near(most(rig.steps.iter().map(|step| step.body.speed())), 2.5, 1e-9);
    }
}

#[test]
fn crouching_in_the_middle_of_a_jump_does_not_slow_it() {
    let mut rig = Rig::new([floor()], [0.0; 3]);
    rig.run(1.0, forward()).tick(forward().with(Button::Jump));
    assert_near(rig.run(0.5, forward().with(Button::Crouch)).body.speed(), 4.5, 1e-9);
}

#[test]
fn a_jump_alongside_a_box_is_not_pulled_onto_it() {
    let mut rig = Rig::new([floor(), block([0.45, 0.0, -9.0], [9.0, 0.9, 30.0])], [0.0; 3]);
    let alongside = Command::default().toward(heading(3.0));
    rig.run(1.0, alongside).tick(alongside.with(Button::Jump));
    assert_near(rig.run(1.5, alongside).height(), 0.0, 1e-6);
}
