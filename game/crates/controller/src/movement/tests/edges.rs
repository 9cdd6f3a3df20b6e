use crate::{
    movement::{Body, Button},
    testing::*,
};

/// A body at rest on a ledge `height` high, with its axis `overhang` past the edge.
fn overhanging(height: f64, overhang: f64) -> Rig {
    let mut rig = Rig::new(
        [floor(), block([-5.0, 0.0, -5.0], [5.0, height, 0.0])],
        [0.0, height + 0.1, overhang],
    );
    rig.run(2.0, idle());
    rig
}

#[test]
fn a_body_perches_on_an_edge_over_a_drop_only_within_the_perch_radius() {
    assert_eq!(overhanging(2.0, 0.09).body.feet.z, 0.09);
    assert_near(overhanging(2.0, 0.11).height(), 0.0, 1e-6);
}

#[test]
fn the_perch_is_waived_over_a_step() {
    assert_eq!(overhanging(0.45, 0.3).body.feet.z, 0.3);
    assert_near(overhanging(0.5, 0.3).height(), 0.0, 1e-6);
}

#[test]
fn steering_at_an_edge_that_was_missed_does_not_climb_or_hang_on_it() {
    for overhang in [0.11, 0.2, 0.4] {
        let ledge = block([-5.0, 0.0, 0.0], [5.0, 3.0, 5.0]);
        let touching = 3.0 + (0.425_f64 * 0.425 - overhang * overhang).sqrt() - 0.42;
        let mut rig = Rig::new([floor(), ledge], [0.0, touching, -overhang]);
        assert!(rig.until(forward(), Body::is_grounded) < 90);
        assert!(rig.highest() <= touching && rig.height() < 0.01);
    }
}

#[test]
fn a_jump_mounts_a_ledge_under_its_apex_and_none_above() {
    for (height, mounted) in [(0.9, true), (1.1, false)] {
        for take_off in 0..40 {
            let mut rig =
                Rig::new([floor(), block([-5.0, 0.0, 4.0], [5.0, height, 20.0])], [0.0; 3]);
            rig.run(0.4 + f64::from(take_off) / 60.0, forward()).tick(forward().with(Button::Jump));
            rig.run(1.5, forward());
            assert!(rig.highest() < 1.068);
            assert!(take_off < 12 || (rig.height() > 0.5) == mounted, "{height} at {take_off}");
        }
    }
}

#[test]
fn a_crack_too_narrow_to_fall_through_is_walked_over() {
    for width in [0.05, 0.3, 0.6, 0.8] {
        let sides = [
            block([-5.0, -3.0, -5.0], [5.0, 0.0, 2.0]),
            block([-5.0, -3.0, 2.0 + width], [5.0, 0.0, 20.0]),
        ];
        let mut rig = Rig::new(sides, [0.0; 3]);
        assert!(rig.run(2.0, forward()).stayed_grounded() && rig.body.feet.z > 8.0, "{width}");
    }
}
