//! Times the motion matching search against brute force on 50,000 frames, and one character's full
//! pose.
//!
//! Run it with `cargo bench -p footwork-tools --bench animation`. It ends by comparing the
//! mannequin with a generated character, or with each model or rig in `FOOTWORK_CHARACTER`, a list of
//! paths like `PATH`.

use std::{env, error::Error, hint::black_box, path::Path, sync::Arc, time::Instant};

use criterion::{Criterion, Throughput};
use footwork_animation::{Animator, Features, Gaze, Index, Nearest, Rig};
use footwork_controller::{
    character::Character,
    collision::{Shape, Solid, Surface, World},
    math::heading,
    movement::{Body, Button, Command, Context, Placement, Stance, Tuning},
};
use footwork_testing::characters::TestCharacter;
use glam::{DAffine3, DVec3, Vec4};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

const FRAMES: usize = 50_000;
const QUERIES: usize = 200;

/// The ticks of one character's run.
const TICKS: usize = 1200;

fn main() -> Result<(), Box<dyn Error>> {
    let rig = Arc::new(Rig::load(
        &Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../data/mannequin/mannequin.rig"),
    )?);
    let mut criterion = Criterion::default().configure_from_args();
    search(&mut criterion, rig.database(Stance::Standing).rows());
    let runs = runs()?;
    let mut group = criterion.benchmark_group(format!("{TICKS} whole poses"));
    group.throughput(Throughput::Elements(TICKS as u64)).sample_size(20);
    for run in &runs {
        group.bench_function(run.name, |bencher| bencher.iter(|| run.animate(&rig)));
    }
    group.finish();
    criterion.final_summary();

    let folder = tempfile::tempdir()?;
    let generated = folder.path().join("generated.glb");
    TestCharacter::default().write(&generated);
    let paths = env::var_os("FOOTWORK_CHARACTER").unwrap_or(generated.into());
    env::split_paths(&paths).try_for_each(|path| compare(&path, &rig, &runs))
}

/// Times a character's loading, and its pose in turns with the mannequin's.
fn compare(path: &Path, mannequin: &Arc<Rig>, runs: &[Run]) -> Result<(), Box<dyn Error>> {
    let start = Instant::now();
    let rig = Arc::new(Rig::load(path)?);
    println!("{}: loads in {:.2} s", path.display(), start.elapsed().as_secs_f64());
    for run in runs {
        let time = |rig| {
            let start = Instant::now();
            run.animate(rig);
            start.elapsed().as_secs_f64()
        };
        let mut ratios = [(); 21].map(|()| time(&rig) / time(mannequin));
        ratios.sort_by(f64::total_cmp);
        println!("  {}: a pose costs {:.2} times the mannequin's", run.name, ratios[10]);
    }
    Ok(())
}

fn search(criterion: &mut Criterion, recorded: &[Features]) {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut jittered = |row: &Features, by: f32| {
        row.map(|part| part + (Vec4::from(random.r#gen::<[f32; 4]>()) - 0.5) * by)
    };
    // The mannequin's frames, padded to `FRAMES` with jittered copies.
    let rows: Vec<_> = recorded
        .iter()
        .cycle()
        .take(FRAMES)
        .enumerate()
        .map(|(i, row)| jittered(row, if i < recorded.len() { 0.0 } else { 0.3 }))
        .collect();
    let index = Index::new(&rows);
    println!("{} of the {FRAMES} frames are the mannequin's own", recorded.len().min(FRAMES));

    // In steady movement a query is near some frame. A sudden change of input combines one frame's
    // pose with another's trajectory, which is the hard case: no frame is near it.
    let every = recorded.len() / QUERIES;
    let steady: Vec<_> = (0..QUERIES).map(|i| jittered(&recorded[i * every], 0.2)).collect();
    let spliced = |i: usize| {
        std::array::from_fn(|part| steady[if part < 4 { i } else { (i * 37 + 11) % QUERIES }][part])
    };
    let sudden: Vec<Features> = (0..QUERIES).map(spliced).collect();
    for (name, queries) in [("steady", &steady), ("change of mind", &sudden)] {
        assert!(
            queries.iter().all(|query| index.nearest(query) == index.nearest_by_brute_force(query))
        );
        println!("{name}: the index is {:.1} times as fast", speedup(&index, queries));
        let mut group = criterion.benchmark_group(format!("{QUERIES} searches, {name}"));
        group.throughput(Throughput::Elements(QUERIES as u64)).sample_size(20);
        for (method, find) in [
            ("index", Index::nearest as fn(&Index, &Features) -> _),
            ("brute force", Index::nearest_by_brute_force),
        ] {
            group.bench_function(method, |bencher| {
                bencher.iter(|| queries.iter().for_each(|query| _ = black_box(find(&index, query))))
            });
        }
    }
}

/// Criterion times the two one after the other, and CPU speed can drift in between. This alternates
/// them, and returns the median ratio.
fn speedup(index: &Index, queries: &[Features]) -> f64 {
    let time = |find: fn(&Index, &Features) -> Option<Nearest>| {
        let start = Instant::now();
        queries.iter().for_each(|query| _ = black_box(find(index, query)));
        start.elapsed().as_secs_f64()
    };
    let mut ratios = [(); 21].map(|()| time(Index::nearest_by_brute_force) / time(Index::nearest));
    ratios.sort_by(f64::total_cmp);
    ratios[10]
}

/// A character's state on each tick of a run.
struct Run {
    name: &'static str,
    world: World,
    ticks: Vec<Character>,
}

impl Run {
    fn animate(&self, rig: &Arc<Rig>) {
        let (tuning, mut animator) = (Tuning::default(), Animator::new(rig.clone()));
        let context = Context::new(&tuning, &self.world);
        for character in &self.ticks {
            black_box(animator.animate(character, 1.0, Gaze::along(0.0), &context));
        }
    }
}

fn runs() -> Result<Vec<Run>, Box<dyn Error>> {
    let block = |size: DVec3, top: DVec3| {
        Solid::new(
            &Shape::Box { size },
            DAffine3::from_translation(top - DVec3::Y * size.y / 2.0),
            Surface::Default,
        )
    };
    let floor = vec![block(DVec3::new(200.0, 1.0, 200.0), DVec3::ZERO)?];
    let tread =
        |i: i32| block(DVec3::new(200.0, 1.0, 0.5), DVec3::new(0.0, 0.2, 0.5) * f64::from(i));
    let stairs = (-100..100).map(tread).collect::<Result<_, _>>()?;

    let mut runs = Vec::new();
    for (name, solids) in [("weaving on the flat", floor), ("weaving on stairs", stairs)] {
        let (world, tuning) = (World::new(solids), Tuning::default());
        let context = Context::new(&tuning, &world);
        let mut character = Character::new(Body::at(Placement::default(), &context), &context);
        // A new direction and gait twice a second.
        let tick = |tick: usize| {
            let command = Command::default()
                .toward(heading((tick / 30 * 110) as f64) * f64::from(tick / 30 % 5 != 4));
            character.tick(
                &if tick / 30 % 3 == 1 { command.with(Button::Sprint) } else { command },
                &context,
            );
            character.clone()
        };
        let ticks = (0..TICKS).map(tick).collect();
        runs.push(Run { name, world, ticks });
    }
    Ok(runs)
}
