//! Which clips are chosen, and how the choice is made.

use footwork_animation::{Choice, Gaze, Index};
use footwork_controller::{
    clock::Clock,
    math::wrap_degrees,
    movement::{
        Button::{Crouch, Dodge, Jump, Sprint},
        Command, Lasting, Stance,
    },
};
use glam::Vec4;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;

fn plays(samples: &[PoseSample], prefix: &str) -> bool {
    samples.iter().any(|sample| sample.clip().starts_with(prefix))
}

#[test]
fn the_index_gives_the_brute_force_answer_at_any_size() {
    let (rig, mut random) = (mannequin(), ChaCha8Rng::seed_from_u64(1));
    let rows = rig.database(Stance::Standing).rows();
    for count in [0, 1, 32, 33, 65, 1000, rows.len()] {
        let index = Index::new(&rows[..count]);
        for noise in [0.0, 0.05, 0.5, 5.0].repeat(20) {
            let near = rows[random.gen_range(0..rows.len())];
            let query =
                near.map(|part| part + (Vec4::from(random.r#gen::<[f32; 4]>()) - 0.5) * noise);
            assert_eq!(index.nearest(&query), index.nearest_by_brute_force(&query));
            assert_eq!(index.nearest(&query).is_some(), count > 0);
        }
    }
}

#[test]
fn a_start_a_run_a_turn_and_a_stop_each_find_their_own_clips() {
    for tuning in presets() {
        let mut sim = AnimSim::among([floor()], &tuning, View::ThirdPerson);
        assert_eq!(sim.play(1.0, press(STILL, &[])).last().clip(), "Idle");
        assert!(plays(&sim.record(0.3, press(AHEAD, &[])), "Start_"));
        assert!(sim.play(1.5, press(AHEAD, &[])).last().clip().starts_with("Cycle_"));
        assert!(plays(&sim.record(0.3, press([0.0, -1.0], &[])), "Turn_"));
        assert!(plays(
            &sim.play(1.5, press([0.0, -1.0], &[])).record(0.3, press(STILL, &[])),
            "Stop_"
        ));
        assert_eq!(sim.play(1.5, press(STILL, &[])).last().clip(), "Idle");
    }
}

#[test]
fn steady_movement_settles_in_one_cycle_that_matches_the_desired_trajectory() {
    for (stick, buttons) in [
        ([0.0, 0.3], &[][..]),
        ([1.0, 0.0], &[]),
        ([0.0, -1.0], &[]),
        (AHEAD, &[Sprint]),
        (AHEAD, &[Crouch]),
    ] {
        let samples = AnimSim::on_the_flat(View::FirstPerson)
            .play(2.0, press(stick, buttons))
            .record(2.0, press(stick, buttons));
        for (sample, playing) in samples.iter().map(|sample| (sample, &sample.skeleton.playing)) {
            assert!(
                sample.clip() == samples[0].clip() && sample.clip().contains("Cycle_"),
                "{} after {}",
                sample.clip(),
                samples[0].clip()
            );
            let ahead = sample.body.velocity * 0.5;
            assert!(flat(playing.wished[2].place - sample.body.feet).distance(ahead) < 0.01);
            assert!(
                playing.matched[2].place.distance(playing.wished[2].place) < 0.25 * ahead.length()
            );
        }
    }
}

#[test]
fn the_desired_trajectory_is_where_the_controller_then_goes() {
    let mut sim = AnimSim::on_the_flat(View::ThirdPerson);
    let samples = sim.play(1.0, press(AHEAD, &[Sprint])).record(0.6, press([1.0, 0.0], &[]));
    assert!(
        flat(samples[0].skeleton.playing.wished[2].place - samples[30].body.feet).length() < 0.02
    );
}

#[test]
fn turning_on_the_spot_takes_steps_and_ends_facing_the_same_way_as_the_body() {
    let mut sim = AnimSim::on_the_flat(View::FirstPerson);
    sim.play(0.5, press(STILL, &[]))
        .play(0.4, turning(press(STILL, &[]), [400.0, 0.0]))
        .play(2.5, press(STILL, &[]));
    assert!(plays(&sim.samples, "TurnInPlace") && most(drifts(&sim.samples)) < 0.03);
    assert!(
        sim.last().body.facing > 90.0
            && wrap_degrees(sim.last().skeleton.yaw - sim.last().body.facing).abs() < 30.0
    );
}

#[test]
fn the_fallback_never_searches_and_can_be_switched_to_in_mid_stride() {
    let mut sim = AnimSim::on_the_flat(View::ThirdPerson);
    let steady =
        fastest_foot(&sim.play(1.0, press(AHEAD, &[Sprint])).record(1.0, press(AHEAD, &[Sprint])));
    let (searches, from) = (sim.last().skeleton.playing.searches, sim.samples.len() - 1);
    sim.animator.options.motion_matching = false;
    for sample in sim.record(1.0, press(AHEAD, &[Sprint])) {
        assert_eq!(
            (sample.skeleton.playing.choice, sample.skeleton.playing.searches),
            (Choice::Blended, searches)
        );
    }
    assert!(fastest_foot(&sim.samples[from..]) < 2.0 * steady);
}

#[test]
fn the_air_a_dodge_and_being_downed_have_their_clips() {
    let clip_after = |run_up: [f64; 2], stick, button| {
        let mut sim = AnimSim::on_the_flat(View::FirstPerson);
        sim.play(1.0, press(run_up, &[]))
            .play(0.05, press(stick, &[button]))
            .last()
            .clip()
            .to_owned()
    };
    assert_eq!([clip_after(STILL, STILL, Jump), clip_after(AHEAD, AHEAD, Jump)], ["Jump", "Leap"]);
    assert_eq!(
        [AHEAD, [1.0, 0.0], [0.0, -1.0]].map(|way| clip_after(STILL, way, Dodge)),
        ["DodgeForward", "DodgeLeft", "DodgeBack"]
    );
    let mut sim = AnimSim::new(Rig::new([floor()], [0.0, 9.0, 0.0]), View::ThirdPerson);
    assert_eq!(sim.play(0.5, press(STILL, &[])).last().clip(), "Fall");

    sim.play(2.0, press(STILL, &[])).character.body_mut().set_downed(Some(Lasting::Held));
    let down = sim.play(1.5, press(STILL, &[])).last();
    let heights = Bone::ALL.map(|bone| down.joint(bone).y);
    assert!(
        down.clip() == "Downed" && heights.iter().all(|height| (0.0..0.8).contains(height)),
        "{heights:?}"
    );
}

#[test]
fn frames_may_come_at_any_rate_and_the_feet_still_hold() {
    let fixture = Rig::new([floor()], [0.0; 3]);
    for hertz in [30.0, 47.0, 144.0, 240.0] {
        let (context, mut clock) = (fixture.context(), Clock::default());
        let (mut character, mut animator) =
            (Character::new(fixture.body, &context), Animator::new(mannequin()));
        let template =
            AnimSim::on_the_flat(View::ThirdPerson).record(0.1, TickInput::default()).remove(0);
        let frame = |_| {
            for _ in 0..clock.advance(1.0 / hertz) {
                character.tick(&Command::default().toward(DVec2::Y), &context);
            }
            let skeleton = animator.animate(&character, clock.blend(), Gaze::along(0.0), &context);
            PoseSample {
                heights: skeleton.soles.map(|sole| sole.map(|point| point.y)),
                skeleton,
                ..template.clone()
            }
        };
        let samples: Vec<_> = (0..5 * hertz as usize).map(frame).skip(hertz as usize).collect();
        let drifts = drifts(&samples);
        assert!(
            (11..=14).contains(&drifts.len()) && most(drifts.clone()) < 0.012,
            "{drifts:?} at {hertz}"
        );
    }
}
