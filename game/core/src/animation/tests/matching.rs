//! Which clips are chosen, and how the choice is made.

use glam::Vec4;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::{
    animation::{Choice, Gaze, Index},
    clock::Clock,
    math::wrap_degrees,
    movement::{
        Button::{Crouch, Dodge, Jump, Sprint},
        Command, Lasting, Stance,
    },
};

fn plays(stills: &[Still], prefix: &str) -> bool {
    stills.iter().any(|still| still.clip().starts_with(prefix))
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
        let mut film = Film::among([floor()], &tuning, View::ThirdPerson);
        assert_eq!(film.play(1.0, cue(STILL, &[])).last().clip(), "Idle");
        assert!(plays(&film.take(0.3, cue(AHEAD, &[])), "Start_"));
        assert!(film.play(1.5, cue(AHEAD, &[])).last().clip().starts_with("Cycle_"));
        assert!(plays(&film.take(0.3, cue([0.0, -1.0], &[])), "Turn_"));
        assert!(plays(&film.play(1.5, cue([0.0, -1.0], &[])).take(0.3, cue(STILL, &[])), "Stop_"));
        assert_eq!(film.play(1.5, cue(STILL, &[])).last().clip(), "Idle");
    }
}

#[test]
fn steady_movement_settles_in_one_cycle_whose_path_is_the_wished_one() {
    for (stick, buttons) in [
        ([0.0, 0.3], &[][..]),
        ([1.0, 0.0], &[]),
        ([0.0, -1.0], &[]),
        (AHEAD, &[Sprint]),
        (AHEAD, &[Crouch]),
    ] {
        let stills = Film::on_the_flat(View::FirstPerson)
            .play(2.0, cue(stick, buttons))
            .take(2.0, cue(stick, buttons));
        for (still, playing) in stills.iter().map(|still| (still, &still.figure.playing)) {
            assert!(
                still.clip() == stills[0].clip() && still.clip().contains("Cycle_"),
                "{} after {}",
                still.clip(),
                stills[0].clip()
            );
            let ahead = still.body.velocity * 0.5;
            assert!(flat(playing.wished[2].place - still.body.feet).distance(ahead) < 0.01);
            assert!(
                playing.matched[2].place.distance(playing.wished[2].place) < 0.25 * ahead.length()
            );
        }
    }
}

#[test]
fn the_wished_trajectory_is_where_the_controller_then_goes() {
    let mut film = Film::on_the_flat(View::ThirdPerson);
    let stills = film.play(1.0, cue(AHEAD, &[Sprint])).take(0.6, cue([1.0, 0.0], &[]));
    assert!(flat(stills[0].figure.playing.wished[2].place - stills[30].body.feet).length() < 0.02);
}

#[test]
fn turning_on_the_spot_takes_steps_and_ends_facing_the_same_way_as_the_body() {
    let mut film = Film::on_the_flat(View::FirstPerson);
    film.play(0.5, cue(STILL, &[]))
        .play(0.4, turning(cue(STILL, &[]), [400.0, 0.0]))
        .play(2.5, cue(STILL, &[]));
    assert!(plays(&film.stills, "TurnInPlace") && most(drifts(&film.stills)) < 0.03);
    assert!(
        film.last().body.facing > 90.0
            && wrap_degrees(film.last().figure.yaw - film.last().body.facing).abs() < 30.0
    );
}

#[test]
fn the_fallback_never_searches_and_can_be_switched_to_in_mid_stride() {
    let mut film = Film::on_the_flat(View::ThirdPerson);
    let steady =
        fastest_foot(&film.play(1.0, cue(AHEAD, &[Sprint])).take(1.0, cue(AHEAD, &[Sprint])));
    let (searches, from) = (film.last().figure.playing.searches, film.stills.len() - 1);
    film.animator.options.motion_matching = false;
    for still in film.take(1.0, cue(AHEAD, &[Sprint])) {
        assert_eq!(
            (still.figure.playing.choice, still.figure.playing.searches),
            (Choice::Blended, searches)
        );
    }
    assert!(fastest_foot(&film.stills[from..]) < 2.0 * steady);
}

#[test]
fn the_air_a_dodge_and_being_downed_have_their_clips() {
    let clip_after = |run_up: [f64; 2], stick, button| {
        let mut film = Film::on_the_flat(View::FirstPerson);
        film.play(1.0, cue(run_up, &[])).play(0.05, cue(stick, &[button])).last().clip().to_owned()
    };
    assert_eq!([clip_after(STILL, STILL, Jump), clip_after(AHEAD, AHEAD, Jump)], ["Jump", "Leap"]);
    assert_eq!(
        [AHEAD, [1.0, 0.0], [0.0, -1.0]].map(|way| clip_after(STILL, way, Dodge)),
        ["DodgeForward", "DodgeLeft", "DodgeBack"]
    );
    let mut film = Film::new(Rig::new([floor()], [0.0, 9.0, 0.0]), View::ThirdPerson);
    assert_eq!(film.play(0.5, cue(STILL, &[])).last().clip(), "Fall");

    film.play(2.0, cue(STILL, &[])).character.body_mut().set_downed(Some(Lasting::Held));
    let down = film.play(1.5, cue(STILL, &[])).last();
    let heights = Bone::ALL.map(|bone| down.place(bone).y);
    assert!(
        down.clip() == "Downed" && heights.iter().all(|height| (0.0..0.8).contains(height)),
        "{heights:?}"
    );
}

#[test]
fn frames_may_come_at_any_rate_and_the_feet_still_hold() {
    let set = Rig::new([floor()], [0.0; 3]);
    for hertz in [30.0, 47.0, 144.0, 240.0] {
        let (context, mut clock) = (set.context(), Clock::default());
        let (mut character, mut animator) =
            (Character::new(set.body, &context), Animator::new(mannequin()));
        let template = Film::on_the_flat(View::ThirdPerson).take(0.1, Cue::default()).remove(0);
        let frame = |_| {
            for _ in 0..clock.advance(1.0 / hertz) {
                character.tick(&Command::default().toward(DVec2::Y), &context);
            }
            let figure = animator.animate(&character, clock.blend(), Gaze::along(0.0), &context);
            Still {
                heights: figure.soles.map(|sole| sole.map(|point| point.y)),
                figure,
                ..template.clone()
            }
        };
        let stills: Vec<_> = (0..5 * hertz as usize).map(frame).skip(hertz as usize).collect();
        let drifts = drifts(&stills);
        assert!(
            (11..=14).contains(&drifts.len()) && most(drifts.clone()) < 0.012,
            "{drifts:?} at {hertz}"
        );
    }
}
