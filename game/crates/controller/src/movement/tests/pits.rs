//! Places where a body touches many faces at once.

use glam::{DAffine3, DVec3};

use super::{at_every_rate, pairs};
use crate::{
    collision::{Shape, Solid},
    math::{cos, heading, level, tan},
    movement::{Body, Command},
    testing::*,
};

/// A funnel 4 m deep, with its point at the origin.
fn funnel(sides: u32, degrees: f64) -> Solid {
    let rim = |i: u32| level(heading(360.0 * f64::from(i) / f64::from(sides))) * 4.0 / tan(degrees);
    let vertices = (0..sides).map(|i| rim(i).with_y(4.0)).chain([DVec3::ZERO]).collect();
    let triangles = (0..sides).map(|i| [sides, i, (i + 1) % sides]).collect();
    solid(&Shape::Mesh { vertices, triangles }, DAffine3::IDENTITY)
}

#[test]
fn a_body_stands_and_jumps_at_the_bottom_of_a_funnel_with_any_number_of_sides() {
    let sides = (5..=20).chain([32, 33, 64, 257]);
    for (case @ (sides, degrees), hertz) in at_every_rate(pairs(sides, [47.0, 55.0, 75.0])) {
        let mut rig = Rig::new([funnel(sides, degrees)], [0.1, 3.0, 0.05]).at_rate(hertz);
        assert!(rig.run(2.0, idle()).body.is_grounded(), "{case:?} at {hertz} Hz");
        // A ball rests in a cone with its centre at its radius over the cosine of the slope.
        let slope = libm::atan(tan(degrees) / cos(180.0 / f64::from(sides))).to_degrees();
        assert_near(rig.body.feet.y, 0.425 / cos(slope) - 0.42, 0.01);

        let bottom = rig.run(0.3, Command::default().toward(heading(77.0))).body.feet.y;
        rig.tick(jump());
        rig.until(idle(), |body| body.feet.y > bottom + 1.0);
        assert!(rig.until(idle(), Body::is_grounded) < hertz as u32, "{case:?} at {hertz} Hz");
    }
}

#[test]
fn a_body_stands_in_a_ring_of_posts_that_is_too_narrow_to_fall_through() {
    for (posts, hertz) in at_every_rate([3, 9, 16, 40]) {
        let post = |i: i32| {
            let top = level(heading(360.0 * f64::from(i) / f64::from(posts))) * 0.38;
            let ends = [top, top - DVec3::Y * 3.0];
            solid(&Shape::Capsule { ends, radius: 0.01 }, DAffine3::IDENTITY)
        };
        let mut rig = Rig::new((0..posts).map(post), [0.02, 0.3, 0.0]).at_rate(hertz);
        assert!(rig.run(1.0, idle()).body.is_grounded(), "{posts} at {hertz} Hz");
    }
}

#[test]
fn a_body_that_is_placed_inside_a_funnel_is_lifted_out() {
    for sides in [8, 16, 100] {
        let mut rig = Rig::new([funnel(sides, 60.0)], [0.0, 0.3, 0.0]);
        assert!(rig.run(0.5, idle()).body.is_grounded() && rig.body.feet.y > 0.42, "{sides}");
    }
}
