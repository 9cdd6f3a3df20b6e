use footwork_testing::assert_near;

use super::*;

fn each_kind(size: f64, count: u32) -> [Obstacle; 5] {
    let (width, height, landing) = (size, size, size);
    [
        Obstacle::Stairs { riser: size, tread: size, count, width, landing },
        Obstacle::Ramp { angle: size, height, width, landing },
        Obstacle::Gap { distance: size, rise: size, height, width, platform_length: size },
        Obstacle::Doorway {
            width,
            height,
            wall_width: size,
            wall_height: size,
            wall_thickness: size,
        },
        Obstacle::Ladder { height, width, landing },
    ]
}

/// It is right only if the faces close the solid, and all point outwards.
fn volume(obstacle: Obstacle) -> f64 {
    let cones = |quad: &Quad| {
        let triangles = quad.triangles().map(|it| it.map(|i| quad.corners[i as usize] + 7.0));
        triangles.map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum::<f64>()
    };
    obstacle.layout().quads.iter().map(cones).sum()
}

#[test]
fn each_kind_is_a_closed_solid_of_the_size_that_was_asked_for() {
    let (width, landing) = (2.0, 3.0);
    let stairs = Obstacle::Stairs { riser: 0.25, tread: 0.4, count: 4, width, landing };
    assert_near(volume(stairs), width * (0.4 * (0.25 + 0.5 + 0.75 + 1.0) + landing), 1e-9);
    let ramp = Obstacle::Ramp { angle: 45.0, height: 2.0, width, landing };
    assert_near(volume(ramp), width * (2.0 + 2.0 * landing), 1e-9);
    let gap = Obstacle::Gap { distance: 2.0, rise: 0.5, height: 1.0, width, platform_length: 4.0 };
    assert_near(volume(gap), width * (WAY_UP / 2.0 + 4.0 + 6.0), 1e-9);
    let (wall_width, wall_height, wall_thickness) = (5.0, 3.0, 0.5);
    let doorway = Obstacle::Doorway { width, height: 2.0, wall_width, wall_height, wall_thickness };
    assert_near(volume(doorway), 0.5 * (15.0 - 4.0), 1e-9);
    assert_near(volume(Obstacle::Ladder { height: 4.0, width: 0.5, landing }), 36.0, 1e-9);
}

#[test]
fn any_number_gives_a_small_finite_layout() {
    for size in [0.0, -3.0, 1e-30, 1e30, f64::NAN, f64::INFINITY, f64::NEG_INFINITY] {
        for obstacle in [0, 1_000_000, u32::MAX].into_iter().flat_map(|it| each_kind(size, it)) {
            // A NaN would differ from itself, and be rebuilt on every update.
            assert_eq!(obstacle.clamped(), obstacle.clamped().clamped());
            let Layout { quads, start, route, signs, ladder } = obstacle.layout();
            assert!(quads.len() < 1000 && quads.iter().all(|it| it.normal().is_normalized()));
            assert!(ladder.map_or(!quads.is_empty(), |(_, size)| size.min_element() > 0.0));
            let corners = quads.iter().flat_map(|it| it.corners);
            let mut points = corners.chain(route).chain(signs).chain([start]);
            assert!(points.all(|it| it.length() < 1e4), "{obstacle:?}");
        }
    }
}
