use footwork_controller::{
    collision::{Motion, Shape, Solid},
    math::rotation,
    movement::{Mode, Tuning},
};
use footwork_testing::*;
use glam::{DAffine3, DVec3};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::scenario::{Run, Scenario};

/// A floor strewn with every shape at every angle, some of it moving.
pub fn junkyard(seed: u64, moving: usize) -> Vec<Solid> {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut solids = vec![block([-12.0, -1.0, -12.0], [12.0, 0.0, 12.0])];
    solids.extend([-12.0, -8.0].map(|x| runnable(block([x, 0.0, -12.0], [x + 0.2, 4.0, 12.0]))));
    for i in 0..70 {
        let mut point = |reach: f64| DVec3::from([(); 3].map(|()| rng.gen_range(-reach..reach)));
        let (size, tilt, at) = (point(2.0).abs() + 0.05, point(180.0), point(10.0));
        let shape = match i % 7 {
            0 => Shape::Capsule { ends: [point(0.6), point(0.6)], radius: size.x / 2.0 },
            1 => Shape::Cylinder { height: size.y, radius: size.x / 2.0 },
            2 => Shape::Cone { height: size.y, radius: size.x / 2.0 },
            3 => Shape::Hull((0..8).map(|_| point(1.0)).collect()),
            4 => Shape::Mesh {
                vertices: (0..4).map(|_| point(1.5)).collect(),
                triangles: vec![[0, 1, 2], [1, 2, 3]],
            },
            _ => Shape::Box { size },
        };
        let axes =
            if i % 2 == 0 { rotation(tilt.x, tilt.y, tilt.z) } else { rotation(tilt.x, 0.0, 0.0) };
        let center = at.with_y(at.y.abs() / 8.0);
        let solid = solid(&shape, DAffine3::from_mat3_translation(axes, center));
        let solid = if i % 4 == 0 { solid } else { runnable(solid) };
        let motion = match i % 3 {
            0 => Motion::Spin { center, degrees_per_second: tilt.y },
            _ => Motion::Shuttle { by: point(2.0), seconds: 1.0 + size.x, pause: 0.0 },
        };
        solids.push(if i < moving { solid.with_motion(motion).unwrap() } else { solid });
    }
    solids
}

fn soak(solids: Vec<Solid>, loadout: &Loadout, seed: u64, ticks: u64) -> Result<(), Box<Failure>> {
    let mut soak = Soak::new(World::new(solids), loadout, seed).unwrap();
    (0..ticks).try_for_each(|_| soak.tick())
}

#[test]
fn random_play_in_junkyards_violates_no_invariant() {
    let seeds = std::env::var("JUNKYARDS").map_or(6, |count| count.parse().unwrap());
    let tunings = [Tuning::default(), shipped("tuning/gym.tuning")].map(with_everything);
    let failures: Vec<_> = (0..seeds)
        .filter_map(|seed| {
            let solids = junkyard(seed, if seed % 3 == 2 { 10 } else { 0 });
            let failure = soak(solids, &tunings[seed as usize % 2], seed, 20_000).err()?;
            Some(format!("junkyard {seed}, tick {}: {}", failure.tick, failure.fault))
        })
        .collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

/// The fault in a made-up tick, beside a thin wall whose face is at x = 1.
fn fault_of(corrupt: impl Fn(&mut Body)) -> Option<Fault> {
    let mut rig = Rig::new([floor(), mesh_block([1.0, 0.0, -5.0], [1.01, 3.0, 5.0])], [0.0; 3]);
    let mut after = rig.body;
    corrupt(&mut after);
    InvariantChecker::new(&rig.world)
        .check([&rig.body, &after], &[], &mut rig.world, &Loadout::default(), (1, rig.rate))
        .err()
}

#[test]
fn each_violated_invariant_is_detected() {
    assert_eq!(fault_of(|_| {}), None);
    assert_eq!(fault_of(|body| body.velocity.y = f64::NAN), Some(Fault::NotFinite));
    assert!(matches!(fault_of(|body| body.feet.y = -0.0011), Some(Fault::Penetrates(_))));
    assert_eq!(fault_of(|body| body.feet.x = 2.0), Some(Fault::Crosses));
    assert!(matches!(fault_of(|body| body.velocity.z = 0.4), Some(Fault::GainsSpeed(_))));
    assert!(matches!(fault_of(|body| body.feet.z = 0.01), Some(Fault::Jumps(_))));
}

#[test]
fn a_body_that_hangs_in_the_air_is_noticed() {
    let mut rig = Rig::new([floor()], [0.0, 2.0, 0.0]);
    assert!(matches!(rig.body.mode, Mode::Air(_)));
    let mut checker = InvariantChecker::new(&rig.world);
    let mut check = |tick| {
        checker.check([&rig.body; 2], &[], &mut rig.world, &Loadout::default(), (tick, rig.rate))
    };
    assert_eq!((1..60).try_for_each(&mut check), Err(Fault::Hovers));
}

#[test]
fn a_body_shut_in_a_cell_is_noticed_and_its_scenario_fails_in_the_same_way() {
    let cell = || vec![mesh_block([-0.45, 0.0, -0.45], [0.45, 2.0, 0.45])];
    let loadout = with_everything(Tuning::default());
    let world = World::new(cell());
    let mut soak = Soak::new(world.clone(), &loadout, 0).unwrap();
    soak.body = Rig::new(cell(), [0.0; 3]).body;
    let failure = (0..2_000).try_for_each(|_| soak.tick()).unwrap_err();
    assert_eq!(failure.fault, Fault::Stuck);

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("found.ron");
    std::fs::write(&path, failure.scenario("cell.obj", "athletic")).unwrap();
    let (scenario, cameras) = (Scenario::load(&path).unwrap(), cameras());
    let mut level = footwork_player::level::Level::new(world, Vec::new());
    let mut run = Run::new(&scenario, &mut level, &loadout, &cameras, mannequin());
    let last = std::iter::from_fn(|| run.tick(&mut level.world)).last().unwrap();
    assert_eq!(last.feet, failure.body.feet);
    assert!(run.failures()[0].to_string().ends_with("the body cannot leave where it is"));
}

#[test]
fn random_play_on_generated_terrain_violates_no_invariant() {
    for (tuning, seed) in [Tuning::default(), shipped("tuning/gym.tuning")].into_iter().zip([5, 0])
    {
        let loadout = with_everything(tuning);
        let mut soak = Soak::on_terrain(&loadout, seed).unwrap();
        let played = (0..40_000).try_for_each(|_| soak.tick());
        assert_eq!(played.map_err(|failure| (failure.tick, failure.fault)), Ok(()));
    }
}

#[test]
fn a_scenario_from_generated_terrain_holds_that_terrain_and_replays_the_same() {
    let loadout = with_everything(Tuning::default());
    let mut soak = Soak::on_terrain(&loadout, 1).unwrap();
    let first = soak.terrain.as_ref().unwrap().solids.clone();
    (0..TICKS_PER_TERRAIN + 100).try_for_each(|_| soak.tick()).unwrap();
    let failure = soak.failure(Fault::Stuck);
    assert_ne!(failure.terrain, Some(first));

    let text = failure.scenario("unused", "athletic");
    let (scenario, cameras) = (Scenario::parse(text, "found.ron".as_ref()).unwrap(), cameras());
    let world = World::new(scenario.solids().iter().map(|it| it.solid.clone()));
    let mut level = footwork_player::level::Level::new(world, Vec::new());
    let mut run = Run::new(&scenario, &mut level, &loadout, &cameras, mannequin());
    let last = std::iter::from_fn(|| run.tick(&mut level.world)).last().unwrap();
    assert_eq!(last.feet, failure.body.feet);
}
