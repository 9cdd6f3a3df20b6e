use glam::DVec2;

use crate::{
    math::{cos, tan},
    movement::{Body, Button, Command},
    testing::*,
};

fn before_ramp(degrees: f64) -> Rig {
    Rig::new(ramp(2.0, degrees, 4.0).into_iter().chain([floor()]), [0.0; 3])
}

#[test]
fn pace_is_the_cosine_uphill_and_the_flat_pace_downhill_without_leaving_the_ground() {
    for degrees in [15.0, 30.0, 45.0] {
        let mut rig = before_ramp(degrees);
        rig.until(forward(), |body| body.feet.y > 2.0);
        assert_near(rig.body.speed(), 4.5 * cos(degrees), 1e-6);
        assert_near(rig.body.velocity.y, rig.body.speed() * tan(degrees), 1e-6);
        rig.run(2.5, forward().with(Button::Sprint));
        assert_near(rig.height(), 4.0, 1e-6);
        let back = Command::default().toward(DVec2::NEG_Y).with(Button::Sprint);
        rig.until(back, |body| body.feet.y < 2.0);
        assert_near(rig.body.speed(), 6.5, 1e-6);
        assert!(rig.run(2.0, back).stayed_grounded(), "{degrees}");
    }
}

#[test]
fn the_walkable_angle_is_the_tunings_and_is_sharp() {
    for (limit, degrees, climbed) in
        [(45.0, 45.0, true), (45.0, 45.2, false), (65.0, 60.0, true), (20.0, 21.0, false)]
    {
        let mut rig = before_ramp(degrees);
        rig.tuning.walkable_angle = limit;
        assert_near(rig.run(4.0, forward()).highest(), if climbed { 4.0 } else { 0.0 }, 1e-3);
        assert!(rig.stayed_grounded());
    }
}

#[test]
fn a_body_on_a_steep_face_slides_off_as_if_without_friction_even_when_it_pushes_uphill() {
    for command in [idle(), forward()] {
        let feet = [0.0, 3.0 + 0.425 / cos(60.0) - 0.42, 2.0 + 3.0 / tan(60.0)];
        let mut rig = Rig::new(ramp(2.0, 60.0, 6.0).into_iter().chain([floor()]), feet);
        let ticks = rig.until(command, Body::is_grounded);
        assert_near(f64::from(ticks) / 60.0, (2.0 * feet[1] / (14.7 * 0.75)).sqrt(), 0.03);
    }
}

#[test]
fn a_slope_adds_nothing_to_a_jump() {
    let mut rig = before_ramp(30.0);
    rig.until(forward(), |body| body.feet.y > 1.0);
    assert_near(rig.tick(forward().with(Button::Jump)).body.velocity.y, 5.6 - 14.7 / 60.0, 1e-9);
}

#[test]
fn a_body_placed_on_a_slope_starts_on_the_ground() {
    let rig = Rig::new(ramp(2.0, 30.0, 4.0), [0.0, 2.0 * tan(30.0), 4.0]);
    assert!(rig.body.is_grounded());
}
