//! Platforms, solids that are moved from outside, and dynamic bodies.

use glam::{DAffine3, DVec3};

use super::RATES;
use crate::{
    collision::{Motion, Shape, Solid},
    math::rotation,
    movement::{Body, Button, Event},
    testing::*,
};

pub(super) fn shuttle(solid: Solid, by: [f64; 3], seconds: f64) -> Solid {
    solid.with_motion(Motion::Shuttle { by: by.into(), seconds, pause: 0.0 }).unwrap()
}

fn platform() -> Solid {
    block([-20.0, -0.3, -20.0], [20.0, 0.0, 20.0])
}

#[test]
fn the_gap_to_a_lift_never_changes_even_while_walking() {
    for (speed, hertz) in
        [0.5, 3.0, 30.0].into_iter().flat_map(|speed| RATES.map(|hertz| (speed, hertz)))
    {
        let motion = Motion::Shuttle { by: DVec3::Y * speed * 0.73, seconds: 0.73, pause: 0.0 };
        let mut rig = Rig::new([platform().with_motion(motion).unwrap()], [0.0; 3]).at_rate(hertz);
        for (step, tick) in rig.run(4.0, forward()).steps.iter().zip(1..) {
            assert_near(
                step.body.feet.y - motion.at(f64::from(tick) / hertz).translation.y,
                0.005,
                1e-6,
            );
            assert!(step.body.is_grounded() && step.stepped.abs() < 1e-6 && step.events.is_empty());
        }
    }
}

#[test]
fn walking_adds_to_the_platforms_velocity_and_walking_off_keeps_it() {
    let platform = shuttle(block([-2.0, -0.3, -2.0], [2.0, 0.0, 2.0]), [30.0, 0.0, 0.0], 10.0);
    let mut rig = Rig::new([platform], [0.0; 3]);
    assert!(rig.run(0.4, forward()).body.velocity.abs_diff_eq(DVec3::new(3.0, 0.0, 4.5), 1e-9));
    rig.until(forward(), |body| !body.is_grounded());
    assert_near(rig.run(0.3, idle()).body.velocity.x, 3.0, 1e-9);
}

#[test]
fn a_jump_on_a_lift_is_as_high_over_the_platform_as_any_other() {
    for (speed, hertz) in
        [-8.0, -3.0, 3.0, 8.0].into_iter().flat_map(|speed| RATES.map(|hertz| (speed, hertz)))
    {
        let mut rig =
            Rig::new([shuttle(platform(), [0.0, speed * 3.0, 0.0], 3.0)], [0.0; 3]).at_rate(hertz);
        rig.run(0.2, idle()).tick(jump());
        rig.run(1.2, idle());
        let over_platform = rig
            .steps
            .iter()
            .zip(1..)
            .map(|(step, tick)| step.body.feet.y - speed * f64::from(tick) / hertz);
        assert_near(over_platform.fold(0.0, f64::max), 1.072, 0.01);
        assert_eq!(
            rig.events().iter().filter(|&&event| event == "land").count(),
            1,
            "{speed} at {hertz}"
        );
        assert_eq!(rig.events().len(), 2, "a jump on the spot is never a hard landing");
    }
}

#[test]
fn a_thin_wall_at_any_speed_pushes_a_body_ahead_of_it() {
    for (speed, hertz) in
        [0.2, 2.0, 60.0].into_iter().flat_map(|speed| RATES.map(|hertz| (speed, hertz)))
    {
        let wall =
            shuttle(mesh_block([-5.0, 0.0, -0.43], [5.0, 3.0, -0.425]), [0.0, 0.0, speed], 1.0);
        let mut rig = Rig::new([floor(), wall], [0.0; 3]).at_rate(hertz);
        assert_near(rig.run(1.5, idle()).body.feet.z, speed, 1e-3);
        assert!(rig.stayed_grounded() && rig.events().is_empty());
    }
}

#[test]
fn a_wall_pushes_a_body_up_a_step() {
    let wall = shuttle(block([-5.0, 0.5, -1.0], [5.0, 3.0, -0.5]), [0.0, 0.0, 4.0], 2.0);
    let mut rig = Rig::new([floor(), wall, block([-5.0, 0.0, 2.0], [5.0, 0.45, 9.0])], [0.0; 3]);
    assert_near(rig.run(2.0, idle()).height(), 0.45, 1e-6);
    assert!(rig.events().is_empty());
}

#[test]
fn a_static_wall_scrapes_a_rider_off_its_platform() {
    let platform = shuttle(block([-2.0, -0.3, -2.0], [2.0, 0.0, 2.0]), [0.0, 0.0, 20.0], 5.0);
    let mut rig = Rig::new([platform, block([-5.0, 0.1, 3.0], [5.0, 3.0, 3.05])], [0.0; 3]);
    rig.until(idle(), |body| !body.is_grounded());
    assert!(rig.steps.iter().all(|step| step.body.feet.z < 2.576 && !step.body.squeezed));
}

#[test]
fn solids_that_are_added_moved_and_removed_are_followed() {
    let mut rig = Rig::new([block([-5.0, -9.0, -5.0], [5.0, -2.0, 5.0])], [0.0, 0.5, 0.0]);
    let added = rig.world.insert(block([-1.0, -0.3, -1.0], [1.0, 0.0, 1.0]));
    assert_near(rig.run(0.5, idle()).height(), 0.0, 1e-6);
    for tick in 1..=30 {
        rig.world
            .place(added, DAffine3::from_translation(DVec3::new(0.1, 0.02, 0.0) * f64::from(tick)));
        rig.tick(idle());
    }
    assert!(rig.run(0.1, idle()).body.feet.abs_diff_eq(DVec3::new(3.0, 0.605, 0.0), 1e-6));
    rig.world.remove(added);
    assert_near(rig.run(1.0, idle()).height(), -2.0, 1e-6);
}

#[test]
fn a_dynamic_body_is_pushed_and_stood_on_but_never_shoves() {
    let mut rig = Rig::new([floor()], [0.0; 3]);
    let dynamic = rig.world.insert(block([-0.5, 0.0, 1.0], [0.5, 0.8, 4.0]).dynamic());
    let [Event::Push { solid, velocity, .. }] = rig.run(1.0, forward()).tick(forward()).events[..]
    else {
        panic!("no push")
    };
    assert!(solid == dynamic && velocity.abs_diff_eq(DVec3::Z * 4.5, 1e-9));

    let mut rider = rig.clone();
    rider.tick(forward().with(Button::Jump));
    rider.until(forward(), Body::is_grounded);
    let stood = rider.run(0.3, idle()).body.feet;
    rider.world.place(dynamic, DAffine3::from_translation(DVec3::X * 0.05));
    assert!(
        rider.tick(idle()).body.feet.abs_diff_eq(stood + DVec3::X * 0.05, 1e-9) && stood.y > 0.8
    );

    let stopped = rig.body.feet;
    rig.world.place(dynamic, DAffine3::from_translation(DVec3::Z * -0.0005));
    assert_eq!(rig.run(0.2, idle()).body.feet, stopped);
}

#[test]
fn a_squeezed_body_is_let_out_on_the_side_that_it_came_from() {
    for (speed, hertz) in
        [1.5, 4.0, 9.0].into_iter().flat_map(|speed| RATES.map(|hertz| (speed, hertz)))
    {
        for travel in [2.7, 3.0, 6.0] {
            let seconds = travel / speed;
            let door =
                shuttle(block([-5.0, 0.0, -1.1], [5.0, 3.0, -1.0]), [0.0, 0.0, travel], seconds);
            let press =
                shuttle(block([-5.0, 3.0, -5.0], [5.0, 3.1, 5.0]), [0.0, -travel, 0.0], seconds);
            let lift = shuttle(platform(), [0.0, travel, 0.0], seconds);
            for (case, solids, end) in [
                (
                    "door",
                    vec![floor(), door, block([-5.0, 0.0, 2.0], [5.0, 3.0, 2.1])],
                    DVec3::new(0.0, 0.005, 1.575),
                ),
                ("press", vec![floor(), press], DVec3::Y * 0.005),
                (
                    "lift",
                    vec![lift, block([-30.0, 3.0, -30.0], [30.0, 3.1, 30.0])],
                    DVec3::Y * 0.005,
                ),
            ] {
                let mut rig = Rig::new(solids, [0.0; 3]).at_rate(hertz);
                let feet = rig.run(2.0 * seconds, idle()).body.feet;
                let unmoved = feet.distance(end) < 1e-3 + speed / hertz
                    && rig.events().iter().all(|&event| event == "squeezed");
                assert!(
                    unmoved && !rig.events().is_empty(),
                    "{case} by {travel} at {speed} m/s, {hertz} Hz: {feet}"
                );
            }
        }
    }
}

#[test]
fn a_leaning_wall_pushes_without_lifting() {
    for (lean, hertz) in [1.0, 30.0].into_iter().flat_map(|lean| RATES.map(|hertz| (lean, hertz))) {
        for speed in [2.0, 7.0, 15.0] {
            let transform =
                DAffine3::from_mat3_translation(rotation(0.0, -lean, 0.0), DVec3::Z * -1.5);
            let wall = shuttle(
                solid(&Shape::Box { size: DVec3::new(9.0, 9.0, 0.5) }, transform),
                [0.0, 0.0, speed * 2.0],
                2.0,
            );
            let mut rig = Rig::new([floor(), wall], [0.0; 3]).at_rate(hertz);
            let from = rig.run(1.0, idle()).body.feet.z;
            assert_near(rig.run(1.0, idle()).body.feet.z - from, speed, 1e-3);
            assert!(
                rig.stayed_grounded() && rig.highest() < 1e-3,
                "{lean} at {speed} m/s, {hertz} Hz"
            );
        }
    }
}

#[test]
fn a_jump_on_a_moving_platform_has_the_same_arc_over_it_as_on_still_ground() {
    let arc = |by: [f64; 3]| {
        let mut rig = Rig::new([shuttle(platform(), by, 10.0)], [0.0; 3]);
        rig.run(0.5, forward()).tick(forward().with(Button::Jump));
        rig.run(1.0, forward()).body.feet - DVec3::from(by) / 10.0 * 91.0 / 60.0
    };
    for by in [[50.0, 0.0, 0.0], [0.0, 0.0, -50.0], [0.0, 0.0, 50.0]] {
        assert!(arc(by).abs_diff_eq(arc([0.0; 3]), 1e-6), "{by:?}");
    }
}

#[test]
fn a_turntable_flush_with_the_floor_carries_whichever_comes_first() {
    let spin = Motion::Spin { center: DVec3::ZERO, degrees_per_second: 90.0 };
    let table = || block([-3.0, -0.3, -3.0], [3.0, 0.0, 3.0]).with_motion(spin).unwrap();
    for solids in [[floor(), table()], [table(), floor()]] {
        assert_near(Rig::new(solids, [0.0, 0.0, 2.0]).run(1.0, idle()).body.feet.x, 2.0, 0.01);
    }
}
