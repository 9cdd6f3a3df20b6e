//! Any run on a platform that moves at a constant velocity equals the same run at rest, shifted.

use glam::{DVec2, DVec3, Vec3Swizzles};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::RATES;
use crate::{
    collision::Motion,
    math::{heading, yaw_of},
    movement::{Button, Command, Event, Mode},
    testing::*,
};

fn random_command(rng: &mut ChaCha8Rng, feet: DVec3) -> Command {
    use Button::*;
    let toward = heading(rng.gen_range(0.0..360.0)) * DVec2::new(0.6, 1.0) - feet.xz() / 12.0;
    let button = [Jump, Jump, Jump, Jump, Dodge, Dodge, Crouch, Ability1, Ability2, Attack];
    Command::default()
        .toward(toward * f64::from(rng.gen_ratio(9, 10)))
        .with_aim(DVec2::X * yaw_of(toward))
        .with(if rng.gen_ratio(4, 5) { Sprint } else { Attack })
        .with(button[rng.gen_range(0..button.len())])
}

#[test]
fn random_play_on_a_moving_platform_is_the_same_as_at_rest() {
    const SECONDS: f64 = 8.0;
    let seeds = std::env::var("SEEDS").map_or(200, |count| count.parse().unwrap());
    let (mut seen, mut grazes) = (std::collections::BTreeSet::new(), 0);
    for seed in 0..seeds {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let mask = [DVec3::Y, DVec3::new(1.0, 0.0, 1.0), DVec3::ONE][seed as usize % 3];
        let velocity = DVec3::from([(); 3].map(|()| rng.gen_range(-25.0..25.0))) * mask;
        let motion = Motion::Shuttle { by: velocity * SECONDS, seconds: SECONDS, pause: 0.0 };
        let carried = playground().into_iter().map(|solid| solid.with_motion(motion).unwrap());
        let hertz = RATES[seed as usize % RATES.len()];
        let mut still = Rig::new(playground(), [0.0; 3]).at_rate(hertz);
        let mut moving = Rig::new(carried, [0.0; 3]).at_rate(hertz);

        let mut command = idle();
        for tick in 1..=still.rate.ticks_in(SECONDS) {
            command = match rng.gen_bool(4.0 / hertz) {
                true => random_command(&mut rng, still.body.feet),
                false => command.without_presses(),
            };
            let (ours, theirs) = (moving.tick(command), still.tick(command));
            let shift = velocity * tick as f64 / hertz;
            let fall = |event: &Event| match event {
                Event::Land { fall_height } => *fall_height,
                _ => 0.0,
            };
            let same_events = ours.events.len() == theirs.events.len()
                && ours
                    .events
                    .iter()
                    .zip(theirs.events.iter())
                    .all(|(a, b)| a.name() == b.name() && (fall(a) - fall(b)).abs() < 1e-4);
            let (a, b) = (ours.body, theirs.body);
            let apart = a.feet.distance(b.feet + shift).max((ours.stepped - theirs.stepped).abs());
            let faster = a.velocity.distance(b.velocity + velocity);
            assert!(
                same_events && a.mode.name() == b.mode.name() && apart < 1e-4 && faster < 0.02,
                "seed {seed}, tick {tick}: {a:?} with {:?}, not {b:?} with {:?} plus {shift}",
                ours.events,
                theirs.events,
            );
            // When a body grazes a corner, rounding decides which triangle it touches first.
            if apart.max(faster) > 1e-5 {
                grazes += 1;
                break;
            }
        }
        seen.extend(still.events());
    }
    assert!(grazes * 50 <= seeds, "{grazes} runs drift apart");
    let moves = ["hard_land", "wall_enter", "wall_jump", "wall_dash", "dodge", "blink", "launch"];
    assert!(moves.iter().all(|name| seen.contains(name)), "{seen:?}");
}

#[test]
fn a_wall_that_moves_past_still_ground_carries_its_runner() {
    for (speed, hertz) in super::at_every_rate([-3.0, 3.0]) {
        let motion = Motion::Shuttle { by: DVec3::Z * speed * 9.0, seconds: 9.0, pause: 0.0 };
        let solids = [floor(), wall(-40.0, 40.0).with_motion(motion).unwrap()];
        let mut rig = Rig::new(solids, [0.48, 0.0, 0.0]).at_rate(hertz);
        let sprint = forward().with(Button::Sprint);
        rig.run(0.5, sprint).tick(sprint.with(Button::Jump));
        assert!(matches!(rig.run(0.6, sprint).body.mode, Mode::WallRun(_)));
        assert_near(rig.body.velocity.z, 6.5 + speed, 1e-6);
    }
}

#[test]
fn a_jump_from_a_train_into_a_still_wall_loses_the_trains_speed() {
    for (speed, hertz) in super::at_every_rate([3.0, 30.0]) {
        let motion = Motion::Shuttle { by: DVec3::Z * speed * 9.0, seconds: 9.0, pause: 0.0 };
        let train = block([-3.0, -0.3, -60.0], [3.0, 0.0, 3.0]).with_motion(motion).unwrap();
        let face = 0.425 + 0.4 * speed;
        let solids = [train, block([-5.0, 0.2, face], [5.0, 9.0, face + 0.1])];
        let mut rig = Rig::new(solids, [0.0; 3]).at_rate(hertz);
        rig.run(0.1, idle()).tick(jump());
        rig.run(0.5, idle());
        assert_near(rig.body.feet.z, face - 0.425, 1e-4);
        assert_near(rig.body.velocity.z, 0.0, 1e-6);
    }
}
