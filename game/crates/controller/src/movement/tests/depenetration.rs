use glam::{DAffine3, DVec3};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::{collision::Shape, math::rotation, movement::Stance, testing::*};

#[test]
fn a_body_in_a_heap_leaves_by_the_shortest_way_and_gains_no_speed() {
    let mut rng = ChaCha8Rng::seed_from_u64(8);
    let mut point = |reach: f64| DVec3::from([(); 3].map(|()| rng.gen_range(-reach..reach)));
    for case in 0..60 {
        let cube = |_| {
            let (angles, at) = (point(180.0), point(0.9) + DVec3::Y);
            solid(
                &Shape::Box { size: DVec3::ONE },
                DAffine3::from_mat3_translation(rotation(angles.x, angles.y, angles.z), at),
            )
        };
        let heap: Vec<_> = (0..6).map(cube).collect();
        let mut rig = Rig::new(heap.into_iter().chain([floor()]), [0.0; 3]);
        let is_free = |feet: &DVec3| {
            rig.world.clearance(&Stance::Standing.capsule(*feet, &rig.tuning), 0.0) >= 0.0
        };
        let sampled = (0..4_000)
            .map(|_| point(2.5))
            .filter(is_free)
            .map(DVec3::length)
            .fold(f64::MAX, f64::min);
        let body = rig.tick(idle()).body;
        assert!(
            body.feet.length() < sampled + 0.02,
            "case {case}: {} against {sampled}",
            body.feet.length()
        );
        assert!(body.velocity.length() <= 14.7 / 60.0 + 1e-9, "case {case}");
    }
}

#[test]
fn a_body_under_a_low_roof_crouches_rather_than_being_pushed_out() {
    let mut rig = Rig::new([floor(), block([-9.0, 1.5, -9.0], [9.0, 1.6, 9.0])], [0.0; 3]);
    let body = rig.run(0.2, idle()).body;
    assert!(body.stance == Stance::Crouched && body.feet.length() < 0.01);
}
