//! The rules that all movement keeps.

use std::collections::BTreeSet;

use footwork_controller::{
    collision::{Motion, Solid},
    math::heading,
    movement::{Body, Button, Command, Loadout},
};
use footwork_modes::{Climb, Swim};
use footwork_testing::*;
use glam::{DVec2, DVec3};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{modes, push, rig};

const SECONDS: f64 = 10.0;

/// A level and a start, by a ladder or in water.
fn level(seed: u64) -> (Vec<Solid>, DVec3) {
    match seed % 4 {
        0 => (tower(), DVec3::Z),
        1 => (tower(), DVec3::new(0.0, 4.0, 2.8)),
        2 => (pool(), DVec3::new(3.0, 5.5, 0.0)),
        _ => (pool(), DVec3::new(-6.0, 4.3, 0.0)),
    }
}

/// A command for each tick, mostly along the axes so that ladders and edges are met.
fn random_play(seed: u64, hertz: f64) -> impl Iterator<Item = Command> {
    use Button::*;
    let (mut rng, mut command) = (ChaCha8Rng::seed_from_u64(seed), idle());
    (0..(SECONDS * hertz) as u32).map(move |tick| {
        command = command.without_presses();
        if tick == 0 || rng.gen_bool(1.0 / hertz) {
            let yaw =
                f64::from(rng.gen_range(0..2)) * 180.0 + if seed % 4 < 2 { 0.0 } else { 90.0 };
            let yaw = yaw + rng.gen_range(-8.0..8.0);
            command = Command::default()
                .toward(heading(yaw) * f64::from(rng.gen_ratio(9, 10)))
                .with_aim(DVec2::new(yaw, rng.gen_range(-50.0..30.0)))
                .with([Jump, Crouch, Sprint, Sprint, Attack, Attack, Dodge][rng.gen_range(0..7)]);
        }
        command
    })
}

#[test]
fn random_play_on_a_moving_platform_is_the_same_as_at_rest() {
    let mut seen = BTreeSet::new();
    for seed in 0..80 {
        let ((solids, mut feet), mut rng) = (level(seed), ChaCha8Rng::seed_from_u64(seed));
        // Both start on the ground, which gives the moving one its platform's velocity.
        feet.x += if seed % 4 == 2 { 3.0 } else { 0.0 };
        let velocity = DVec3::from([(); 3].map(|()| rng.gen_range(-12.0..12.0)));
        let motion = Motion::Shuttle { by: velocity * SECONDS, seconds: SECONDS, pause: 0.0 };
        let carried = solids.iter().map(|solid| solid.clone().with_motion(motion).unwrap());
        let (mut moving, mut still) = (rig(carried, feet), rig(solids, feet));
        for (tick, command) in (1..).zip(random_play(seed, 60.0)) {
            let (ours, theirs) = (moving.tick(command).body, still.tick(command).body);
            let apart = ours.feet.distance(theirs.feet + velocity * f64::from(tick) / 60.0);
            assert!(
                apart < 1e-4 && ours.mode.name() == theirs.mode.name(),
                "seed {seed}, tick {tick}: {apart} m between {ours:?} and {theirs:?}"
            );
        }
        assert_eq!(moving.events(), still.events());
        seen.extend(modes(&still));
    }
    assert!(seen.contains("ladder") && seen.contains("swim"));
}

#[test]
fn a_ladder_on_a_turntable_carries_and_turns_its_climber() {
    let spin = Motion::Spin { center: DVec3::ZERO, degrees_per_second: 45.0 };
    let mut rig = rig(tower().into_iter().map(|it| it.with_motion(spin).unwrap()), [0.0, 0.0, 1.3]);
    let from = rig.run(0.3, forward()).run(0.2, idle()).body;
    assert_eq!(from.mode.name(), "ladder");
    rig.run(2.0, idle());
    assert_near(rig.body.facing - from.facing, 90.0, 1e-6);
    assert!(rig.body.feet.distance(spin.at(2.0).transform_point3(from.feet)) < 1e-6);
}

#[test]
fn a_run_ends_within_a_ticks_travel_at_30_and_240_hz() {
    let dive = forward().with_aim(DVec2::new(0.0, -50.0));
    let runs: [(u64, &[(f64, Command)]); 6] = [
        (0, &[(1.5, forward())]),
        (0, &[(3.0, forward()), (1.0, idle())]),
        (1, &[(2.0, push(180.0))]),
        (2, &[(1.0, idle()), (2.0, push(-90.0)), (1.0, dive), (1.0, idle())]),
        (2, &[(3.0, idle()), (2.0, push(90.0))]),
        (3, &[(1.5, push(90.0)), (2.0, idle()), (3.0, push(-90.0)), (1.0, idle())]),
    ];
    for (seed, steps) in runs {
        let [slow, fast] = [30.0, 240.0].map(|hertz| {
            let mut rig = rig(level(seed).0, level(seed).1).at_rate(hertz);
            steps.iter().for_each(|&(seconds, command)| _ = rig.run(seconds, command));
            rig
        });
        assert_eq!(modes(&slow), modes(&fast));
        let apart = slow.body.feet.distance(fast.body.feet);
        assert!(apart < 4.5 / 30.0, "{apart} m apart after {steps:?}");
    }
}

#[test]
fn a_saved_body_and_loadout_replay_bit_for_bit() {
    let loadout = Loadout::default().with_mode(Climb::default()).with_mode(Swim::default());
    let saved: Loadout = ron::from_str(&ron::to_string(&loadout).unwrap()).unwrap();
    assert_eq!(saved, loadout);
    for seed in 0..12 {
        let mut live = rig(level(seed).0, level(seed).1);
        let mut restored = Rig { modes: saved.modes.clone(), ..live.clone() };
        for command in random_play(seed, 60.0) {
            restored.body =
                ron::from_str::<Body>(&ron::to_string(&restored.body).unwrap()).unwrap();
            assert_eq!(restored.tick(command), live.tick(command));
        }
        assert!(live.body.is_valid());
    }
}

#[test]
fn a_file_with_a_mode_that_the_program_lacks_says_so() {
    let text = ron::to_string(&Loadout::default().with_mode(Swim::default())).unwrap();
    let error = ron::from_str::<Loadout>(&text.replace("\"swim\"", "\"fly\"")).unwrap_err();
    assert_eq!(error.code.to_string(), "this program has no movement mode called \"fly\"");
}
