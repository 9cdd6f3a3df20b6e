use glam::{DAffine3, DVec2, DVec3};

use crate::{
    collision::Shape,
    math::rotation,
    movement::{Button, Command},
    testing::*,
};

fn staircase(riser: f64, tread: f64) -> Rig {
    let steps = (0..8)
        .map(f64::from)
        .map(|i| block([-5.0, 0.0, 2.0 + tread * i], [5.0, riser * (i + 1.0), 30.0]));
    Rig::new(steps.chain([floor()]), [0.0; 3])
}

#[test]
fn treads_of_25_cm_are_climbed_and_descended_at_no_cost() {
    for riser in [0.05, 0.2, 0.42, 0.45] {
        for hertz in [30.0, 240.0] {
            let mut rig = staircase(riser, 0.25).at_rate(hertz);
            rig.run(1.5, forward().with(Button::Sprint));
            assert_near(rig.body.feet.z, 1.5 * 6.5 - 6.5 * 6.5 / 40.96, 0.005);
            assert_near(rig.height(), 8.0 * riser, 1e-6);
            rig.run(2.5, Command::default().toward(DVec2::NEG_Y).with(Button::Sprint));
            assert!(rig.stayed_grounded() && rig.height() < 1e-6, "{riser} at {hertz}");
        }
    }
}

#[test]
fn the_step_height_is_the_tunings() {
    for (limit, riser, climbed) in
        [(0.45, 0.47, false), (0.2, 0.2, true), (0.2, 0.3, false), (0.0, 0.05, false)]
    {
        let mut rig = staircase(riser, 0.5);
        rig.tuning.step_height = limit;
        assert_near(
            rig.run(3.0, forward()).highest(),
            if climbed { 8.0 * riser } else { 0.0 },
            1e-3,
        );
    }
}

#[test]
fn a_threshold_under_a_lintel_is_crossed_if_the_body_fits_and_is_a_wall_if_not() {
    for (lintel, crossed) in [(2.25, true), (2.15, false)] {
        let sill = block([-5.0, 0.0, 2.0], [5.0, 0.3, 2.3]);
        let mut rig =
            Rig::new([floor(), sill, block([-5.0, lintel, 2.0], [5.0, 4.0, 2.3])], [0.0; 3]);
        assert_eq!(rig.run(2.0, forward()).body.feet.z > 8.0, crossed);
        assert!(rig.stayed_grounded());
    }
}

#[test]
fn low_things_of_any_shape_are_stepped_over() {
    let at = |y| DAffine3::from_translation(DVec3::new(0.0, y, 3.0));
    let lying = |y| at(y) * DAffine3::from_mat3(rotation(0.0, 0.0, 90.0));
    let obstacles = [
        vec![solid(&Shape::Cylinder { height: 10.0, radius: 0.2 }, lying(0.2))],
        vec![solid(&Shape::Capsule { ends: [DVec3::ZERO; 2], radius: 0.3 }, at(0.1))],
        vec![mesh_block([-5.0, 0.0, 3.0], [5.0, 0.4, 3.001])],
        ramp(3.0, 60.0, 0.4).into(),
    ];
    for (i, obstacle) in obstacles.into_iter().enumerate() {
        let mut rig = Rig::new(obstacle.into_iter().chain([floor()]), [0.0; 3]);
        rig.run(2.0, forward());
        assert!(
            rig.stayed_grounded() && rig.body.feet.z > 8.2 && rig.highest() > 0.35,
            "{i}: {}",
            rig.body.feet
        );
    }
}

#[test]
fn jumping_does_not_scale_treads_too_shallow_to_walk() {
    for tread in [0.05, 0.1, 0.15, 0.2] {
        assert!(
            staircase(0.3, tread).run(10.0, forward().with(Button::Jump)).highest() < 1.12,
            "{tread}"
        );
    }
}
