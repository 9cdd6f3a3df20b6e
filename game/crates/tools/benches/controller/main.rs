//! Times a controller tick, a camera frame and a whole character against one move of Rapier's
//! controller. It also times loading a mesh, and how a tick scales with level size and crowd size.
//! Run it with `cargo bench -p footwork-tools`; criterion's `thrpt` is ticks a second.

mod camera;
mod character;
mod detailed;
mod rapier;
mod routes;

use std::hint::black_box;

use camera::CameraBench;
use character::CharacterBench;
use criterion::{Criterion, SamplingMode, Throughput};
use footwork_controller::{
    clock::TickRate,
    collision::{Shape, Solid, Surface, World},
    math::heading,
    movement::{Body, Command, Context, Crowd, Placement, Tuning, step},
};
use glam::{DAffine3, DVec3};
use rapier::RapierBench;
use routes::{LevelPiece, Route, TICKS};

fn world(pieces: &[LevelPiece]) -> World {
    World::new(pieces.iter().map(|piece| {
        let (shape, center) = match piece {
            LevelPiece::Box { center, size } => (Shape::Box { size: *size }, *center),
            LevelPiece::Mesh { vertices, triangles } => (
                Shape::Mesh { vertices: vertices.clone(), triangles: triangles.clone() },
                DVec3::ZERO,
            ),
        };
        Solid::new(&shape, DAffine3::from_translation(center), Surface::Default)
            .expect("the piece is sound")
    }))
}

/// Runs every tick of a route, and returns the final position of the feet.
fn run(route: &Route, world: &mut World, tuning: &Tuning) -> DVec3 {
    let mut body =
        Body::at(Placement { feet: route.start, yaw: 0.0 }, &Context::new(tuning, world));
    for tick in 1..=TICKS as u64 {
        world.advance_to(tick, TickRate::default());
        body = step(
            &body,
            &Command::default().toward(black_box(route.toward)),
            &Context::new(tuning, world),
        )
        .body;
    }
    body.feet
}

fn against_rapier(criterion: &mut Criterion) {
    let (tuning, character) = (Tuning::default(), CharacterBench::shipped());
    for route in routes::all().into_iter().chain(detailed::all()) {
        let (mut world, rapier) = (world(&route.pieces), RapierBench::new(&route));
        let (ours, theirs) = (run(&route, &mut world, &tuning), rapier.run(&route));
        println!("{}: we end at {ours:.2}, and Rapier at {theirs:.2}", route.name);
        let mut group = criterion.benchmark_group(route.name);
        group.throughput(Throughput::Elements(TICKS as u64));
        // On the finest ground, Rapier takes seconds for each run of the route.
        group.sampling_mode(SamplingMode::Flat).sample_size(10);
        group.bench_function("footwork", |bencher| {
            bencher.iter(|| run(&route, &mut world, &tuning))
        });
        group.bench_function("rapier", |bencher| bencher.iter(|| rapier.run(black_box(&route))));
        let camera = CameraBench::of(&route, &world, &tuning);
        group.bench_function("camera", |bencher| bencher.iter(|| camera.run(&world)));
        group.bench_function("whole character", |bencher| {
            bencher.iter(|| character.run(&route, &world, &tuning))
        });
    }
}

fn by_level_size(criterion: &mut Criterion) {
    let tuning = Tuning::default();
    let mut group = criterion.benchmark_group("triangles");
    group.throughput(Throughput::Elements(TICKS as u64));
    for (name, cells) in [("ten thousand", 70), ("a million", 708)] {
        let route = routes::across(name, vec![routes::terrain(cells)]);
        let mut world = world(&route.pieces);
        group.bench_function(name, |bencher| bencher.iter(|| run(&route, &mut world, &tuning)));
    }
}

fn loading(criterion: &mut Criterion) {
    let pieces = [routes::terrain(708)];
    let mut group = criterion.benchmark_group("loading");
    group.sampling_mode(SamplingMode::Flat).sample_size(10);
    group.bench_function("a million triangles", |bencher| bencher.iter(|| world(&pieces)));
}

fn by_crowd_size(criterion: &mut Criterion) {
    let (tuning, world) = (Tuning::default(), world(&[routes::floor(400.0)]));
    let mut group = criterion.benchmark_group("bodies");
    for count in [100_u32, 1000] {
        let placement = |i| Placement {
            feet: DVec3::new(f64::from(i % 32), 0.0, f64::from(i / 32)) * 10.0,
            yaw: 0.0,
        };
        let mut bodies: Vec<_> =
            (0..count).map(|i| Body::at(placement(i), &Context::new(&tuning, &world))).collect();
        let (mut crowd, mut yaw) = (Crowd::default(), 0.0);
        group.throughput(Throughput::Elements(count.into()));
        group.bench_function(count.to_string(), |bencher| {
            bencher.iter(|| {
                // Everyone walks the same small circle, and so stays 10 m from the next.
                yaw = (yaw + 3.0) % 360.0;
                let command = Command::default().toward(heading(yaw));
                crowd.fill(bodies.iter().map(|body| (body, &tuning)));
                for (index, body) in bodies.iter_mut().enumerate() {
                    let mut context = Context::new(&tuning, &world);
                    context.others = Some(crowd.seen_by(index));
                    *body = step(body, &command, &context).body;
                }
            });
        });
    }
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    against_rapier(&mut criterion);
    by_level_size(&mut criterion);
    loading(&mut criterion);
    by_crowd_size(&mut criterion);
    criterion.final_summary();
}
