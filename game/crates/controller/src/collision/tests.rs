//! Compares the closed-form queries with parry's general ones, on seeded random shapes.

use glam::{DAffine3, DQuat, DVec3};
use parry3d_f64::{
    math::Pose,
    query,
    shape::{Segment, SharedShape},
};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::math::rotation;

fn point(rng: &mut ChaCha8Rng, reach: f64) -> DVec3 {
    DVec3::from([(); 3].map(|()| rng.gen_range(-reach..reach)))
}

/// A random box or triangle, as ours and as parry's. Half of them are upright, as in real levels.
fn random_shape(rng: &mut ChaCha8Rng) -> (Solid, SharedShape, Pose) {
    let tilt = if rng.r#gen() { point(rng, 180.0) } else { DVec3::X * rng.gen_range(0.0..360.0) };
    let axes = rotation(tilt.x, tilt.y, tilt.z);
    let size = point(rng, 2.0).abs() + 0.05;
    let corners = [(); 3].map(|()| point(rng, 2.0).with_z(0.0));
    let (ours, theirs) = if rng.r#gen() {
        (Shape::Box { size }, SharedShape::cuboid(size.x / 2.0, size.y / 2.0, size.z / 2.0))
    } else {
        let mesh = Shape::Mesh { vertices: corners.to_vec(), triangles: vec![[0, 1, 2]] };
        (mesh, SharedShape::triangle(corners[0], corners[1], corners[2]))
    };
    let solid = Solid::new(&ours, DAffine3::from_mat3(axes), Surface::Default).unwrap();
    (solid, theirs, Pose::from_parts(DVec3::ZERO, DQuat::from_mat3(&axes)))
}

fn exact_gap(shape: &SharedShape, pose: &Pose, capsule: &Capsule) -> f64 {
    let core = Segment::new(capsule.base, capsule.top());
    query::distance(pose, &**shape, &Pose::IDENTITY, &core).unwrap() - capsule.radius
}

#[test]
fn gaps_to_boxes_and_triangles_are_exact() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for case in 0..20_000 {
        let (solid, shape, pose) = random_shape(&mut rng);
        let capsule = Capsule { base: point(&mut rng, 2.5), length: 1.08, radius: 0.42 };
        let gap = World::new([solid]).clearance(&capsule, 9.0).max(-capsule.radius);
        let exact = exact_gap(&shape, &pose, &capsule);
        assert!((gap - exact).abs() < 1e-6, "case {case}: {gap} against {exact}");
    }
}

#[test]
fn a_sweep_stops_at_the_surface_and_misses_nothing() {
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    let mut hits = 0;
    for case in 0..3_000 {
        let (solid, shape, pose) = random_shape(&mut rng);
        let capsule = Capsule { base: point(&mut rng, 4.0), length: 1.08, radius: 0.42 };
        let motion = point(&mut rng, 2.0) - capsule.base;
        let gap_at = |fraction: f64| exact_gap(&shape, &pose, &capsule.moved(motion * fraction));
        if gap_at(0.0) <= 0.0 {
            continue;
        }
        let world = World::new([solid]);
        let near = world.near(capsule.bounds().swept(motion));
        let stop = near.sweep(&capsule, motion).map(|hit| hit.fraction);
        for i in 0..=20 {
            assert!(gap_at(stop.unwrap_or(1.0) * f64::from(i) / 20.0) > -2.0 * SLOP, "case {case}");
        }
        if let Some(fraction) = stop {
            assert!(gap_at(fraction) < 1e-4, "case {case} stops short");
            hits += 1;
        }
    }
    assert!(hits > 500);
}

#[test]
fn the_plane_solver_finds_the_nearest_allowed_point() {
    let mut rng = ChaCha8Rng::seed_from_u64(3);
    for case in 0..2_000 {
        let normals: Vec<_> = (0..5).map(|_| point(&mut rng, 1.0).normalize()).collect();
        let allowed = |p: DVec3| normals.iter().all(|normal| normal.dot(p) >= -0.2 - 1e-6);
        let mut planes = Planes::default();
        normals.iter().for_each(|&normal| planes.add(normal, -0.2, DVec3::ZERO));
        let target = point(&mut rng, 2.0);
        let best = planes.nearest(target).unwrap();
        assert!(allowed(best), "case {case}");
        for other in (0..50).map(|_| best + point(&mut rng, 0.1)).filter(|&p| allowed(p)) {
            assert!(other.distance(target) >= best.distance(target) - 1e-5, "case {case}");
        }
    }
}

#[test]
fn opposed_planes_that_overlap_leave_no_room() {
    let mut planes = Planes::default();
    planes.add(DVec3::X, 0.1, DVec3::ZERO);
    planes.add(DVec3::NEG_X, 0.1, DVec3::ZERO);
    assert_eq!(planes.nearest(DVec3::ZERO), None);
}

#[test]
fn every_shape_follows_its_scale() {
    let shapes = [
        Shape::Box { size: DVec3::ONE },
        Shape::Capsule { ends: [DVec3::ZERO; 2], radius: 0.5 },
        Shape::Capsule { ends: [DVec3::Y * -0.2, DVec3::Y * 0.2], radius: 0.3 },
        Shape::Cylinder { height: 1.0, radius: 0.5 },
        Shape::Cone { height: 1.0, radius: 0.5 },
    ];
    for shape in &shapes {
        for scale in [DVec3::splat(3.0), DVec3::new(1.0, 3.0, 2.0), DVec3::new(-3.0, 3.0, 3.0)] {
            let solid = Solid::new(shape, DAffine3::from_scale(scale), Surface::Default).unwrap();
            let gap = World::new([solid]).clearance(&Capsule::ball(DVec3::Y * 2.0, 0.1), 1.0);
            assert!((gap - 0.4).abs() < 1e-6, "{shape:?} at {scale}: {gap}");
        }
    }
}

#[test]
fn broken_solids_are_refused_and_flat_triangles_skipped() {
    let build = |shape| Solid::new(&shape, DAffine3::IDENTITY, Surface::Default);
    let mesh =
        |triangles| Shape::Mesh { vertices: vec![DVec3::ZERO, DVec3::X, DVec3::Z], triangles };
    let refusal = |shape| build(shape).unwrap_err();
    assert_eq!(refusal(Shape::Box { size: DVec3::new(1.0, 0.0, 1.0) }), SolidError::Empty);
    assert_eq!(refusal(Shape::Box { size: DVec3::NAN }), SolidError::Empty);
    assert_eq!(refusal(Shape::Box { size: DVec3::INFINITY }), SolidError::OutOfRange);
    assert_eq!(refusal(Shape::Hull(vec![DVec3::X])), SolidError::Empty);
    assert_eq!(
        refusal(mesh(vec![[0, 1, 3]])),
        SolidError::BadIndex { triangle: 0, index: 3, count: 3 }
    );
    assert_eq!(build(mesh(vec![[0, 1, 1], [0, 1, 2]])).unwrap().triangles(), 1);
}

/// Queries of a mesh skip most of its triangles. They must give the very same bits as when each
/// triangle is a solid of its own: at any size, far from the origin, and after the mesh has moved.
#[test]
fn a_mesh_gives_the_same_bits_as_its_separate_triangles() {
    let mut rng = ChaCha8Rng::seed_from_u64(4);
    let mut hits = [0; 3];
    for case in 0..60 {
        let center = point(&mut rng, [0.1, 5e3, 9e5][case % 3]);
        let mut vertices = Vec::new();
        for _ in 0..rng.gen_range(1..400) {
            let (at, size) = (point(&mut rng, 3.0), [0.02, 0.3, 0.3, 300.0][rng.gen_range(0..4)]);
            // Level triangles have boxes with no thickness.
            let shape = DVec3::ONE.with_y(rng.gen_range(0..2).into());
            vertices.extend([(); 3].map(|()| center + at + point(&mut rng, size) * shape));
        }
        let all: Vec<_> =
            (0..vertices.len() as u32 / 3).map(|i| [0, 1, 2].map(|j| 3 * i + j)).collect();
        let mesh = |triangles: &[[u32; 3]]| {
            let shape = Shape::Mesh { vertices: vertices.clone(), triangles: triangles.to_vec() };
            Solid::new(&shape, DAffine3::IDENTITY, Surface::Default).unwrap()
        };
        let mut worlds = [World::new([mesh(&all)]), World::new(all.chunks(1).map(mesh))];
        if case % 2 == 1 {
            let turn = point(&mut rng, 180.0);
            let turn = rotation(turn.x, turn.y, turn.z);
            let pose = DAffine3::from_mat3_translation(turn, center - turn * center);
            for world in &mut worlds {
                world.ids().for_each(|id| world.place(id, pose));
                world.advance_to(1, Default::default());
            }
        }
        let near = [0, 1].map(|i| worlds[i].near(Bounds::around(center, DVec3::splat(99.0))));
        for _ in 0..100 {
            let (length, radius) = (rng.gen_range(-1.0..1.0_f64).max(0.0), rng.gen_range(0.0..0.2));
            let capsule = Capsule { base: center + point(&mut rng, 5.0), length, radius };
            let motion = if rng.r#gen() { point(&mut rng, 6.0) } else { DVec3::NEG_Y * 6.0 };
            let [ours, theirs] = near.each_ref().map(|near| {
                [
                    near.ray(capsule.base, motion).map(|hit| (hit.fraction, hit.normal)),
                    near.sweep(&capsule, motion).map(|hit| (hit.fraction, hit.contact.normal)),
                    near.nearest(&capsule, 0.3, |_| true).map(|it| (it.gap, it.normal)),
                ]
            });
            assert_eq!(ours, theirs, "case {case}");
            hits.iter_mut().zip(ours).for_each(|(count, hit)| *count += u32::from(hit.is_some()));
        }
    }
    assert!(hits.iter().all(|&count| count > 1_000), "{hits:?}");
}

#[test]
fn a_mesh_past_the_triangle_limit_is_refused() {
    let triangles = vec![[0; 3]; MAX_TRIANGLES + 1];
    let shape = Shape::Mesh { vertices: vec![DVec3::ZERO], triangles };
    let refusal = Solid::new(&shape, DAffine3::IDENTITY, Surface::Default).unwrap_err();
    assert_eq!(refusal, SolidError::TooManyTriangles);
}
