//! The upper body, and first person on its head.

use super::*;
use crate::{
    animation::Visible,
    camera::{CameraRig, Mount, Preset},
    collision::World,
    math::yaw_of,
    movement::{
        Button::{Crouch, Interact, Sprint},
        Placement,
    },
};

/// The yaw and the pitch that a bone's front points along.
fn aim(still: &Still, bone: Bone) -> DVec2 {
    let front = still.figure.joints.turns[bone] * DVec3::Z;
    DVec2::new(yaw_of(DVec2::new(front.x, front.z)), libm::asin(front.y).to_degrees())
}

#[test]
fn the_head_follows_the_look_with_half_of_the_pitch_in_the_spine() {
    for look in [[40.0, 0.0], [-30.0, 50.0], [0.0, -60.0]] {
        let [level, looking] = [STILL, look].map(|look| {
            let mut film = Film::on_the_flat(View::ThirdPerson);
            film.play(1.0, turning(cue(STILL, &[]), look)).play(0.5, cue(STILL, &[])).last().clone()
        });
        let turned = |bone| aim(&looking, bone) - aim(&level, bone);
        assert!(turned(Bone::Head).abs_diff_eq(look.into(), 2.0), "{}", turned(Bone::Head));
        assert_near(turned(Bone::UpperChest).y, look[1] / 2.0, 2.5);
        assert!(turned(Bone::Hips).length() < 0.1);
    }
}

#[test]
fn both_hands_hold_a_load_while_the_legs_run() {
    let mut film = Film::among([floor(), load()], &Tuning::default(), View::ThirdPerson);
    film.play(1.0 / 60.0, cue(STILL, &[Interact]));
    let carried = |_| {
        let grip = film.last().body.grip(&film.set.tuning).unwrap();
        film.set.world = World::new([floor(), block(grip - 0.3, grip + 0.3).loose()]);
        film.play(1.0 / 60.0, cue(AHEAD, &[])).last().clone()
    };
    let stills = (0..120).map(carried).collect::<Vec<_>>().split_off(60);
    for still in &stills {
        let grip = still.body.grip(&film.set.tuning).unwrap();
        let [left, right] = [Bone::LeftHand, Bone::RightHand].map(|hand| still.place(hand));
        assert!(
            left.distance(grip) < 0.55
                && right.distance(grip) < 0.55
                && left.distance(right) > 0.35,
            "{left} {right} {grip}"
        );
    }
    assert!(drifts(&stills).len() >= 2);
}

#[test]
fn the_figure_stays_under_the_top_of_its_capsule_at_any_size() {
    for scale in [0.5, 1.0, 2.0] {
        let mut tuning = Tuning::default();
        for length in [
            &mut tuning.capsule_height,
            &mut tuning.crouched_height,
            &mut tuning.capsule_radius,
            &mut tuning.step_height,
        ] {
            *length *= scale;
        }
        let mut film = Film::among([floor()], &tuning, View::ThirdPerson);
        for going in
            [cue(STILL, &[]), cue(AHEAD, &[]), cue(STILL, &[Crouch]), cue(AHEAD, &[Crouch])]
        {
            for still in film.play(1.0, going).take(1.0, going) {
                let crown = still.place(Bone::Head).y + 0.22 * scale;
                let room = (still.body.stance.height(&tuning) - crown) / scale;
                assert!((-0.04..0.25).contains(&room), "{room} in {} at {scale}", still.clip());
            }
        }
    }
}

/// How far the view rises and falls at a sprint, on eyes with these settings.
fn bob(stabilisation: f64, bob: f64) -> f64 {
    let mut film = Film::on_the_flat(View::FirstPerson);
    let stills = film.play(1.5, cue(AHEAD, &[Sprint])).take(1.5, cue(AHEAD, &[Sprint]));
    let mut cameras = cameras();
    let mount = Mount::Eyes { below_top: 0.17, forward: 0.1, stabilisation, bob };
    cameras.first_person =
        Preset::from(CameraRig { mount, blend_seconds: 0.0, ..CameraRig::default() }).into();
    let height = |still: &Still| {
        let pose = film.character.pose(1.0).with_figure(&still.figure);
        film.pilot.shoot(&pose, &cameras, &film.set.world, Frame::wide(0.0)).position.y
    };
    let heights: Vec<_> = stills.iter().map(height).collect();
    most(heights.clone()) + most(heights.iter().map(|height| -height))
}

#[test]
fn stabilisation_takes_the_heads_sway_out_of_the_view_and_a_bob_is_opt_in() {
    assert!(matches!(
        cameras().first_person.rig.as_ref().unwrap().mount,
        Mount::Eyes { bob: 0.0, .. }
    ));
    let rigid = bob(0.0, 0.0);
    assert!(rigid > 0.025);
    assert_near(bob(0.95, 0.0), 0.05 * rigid, 1e-3);
    assert_near(bob(1.0, 0.0), 0.0, 1e-3);
    assert_near(bob(1.0, 0.03), 0.05, 0.012);
}

#[test]
fn the_neck_is_never_in_a_first_person_frame() {
    for (pitch, buttons) in [0.0, -25.0, -50.0, -80.0, 70.0]
        .into_iter()
        .flat_map(|pitch| [&[Sprint][..], &[Crouch]].map(|buttons| (pitch, buttons)))
    {
        let mut film = Film::on_the_flat(View::FirstPerson);
        film.play(0.25, turning(cue(STILL, &[]), [0.0, 4.0 * pitch]));
        for stick in [AHEAD, STILL, [1.0, 0.0], [0.0, -1.0], AHEAD, [-1.0, 0.0]] {
            film.play(0.8, turning(cue(stick, buttons), [120.0 * stick[0], 0.0]));
        }
        for still in &film.stills {
            assert!(
                still.shot.outside(still.place(Bone::Neck)) > 0.03,
                "at {pitch} in {}",
                still.clip()
            );
            assert_eq!(still.figure.visible_in(&still.shot), Visible::Headless);
        }
    }
}

#[test]
fn nor_is_it_when_looking_down_a_flight_that_the_view_trails_on() {
    for (riser, buttons) in [0.2, 0.45]
        .into_iter()
        .flat_map(|riser| [&[][..], &[Sprint]].map(|buttons| (riser, buttons)))
    {
        let mut set = Rig::new(stairs(riser, 0.5), [0.0, 12.0 * riser, 12.0]);
        set.body.facing = 180.0;
        let mut film = Film::new(set, View::FirstPerson);
        for still in
            film.play(0.5, turning(cue(STILL, &[]), [0.0, -200.0])).take(3.0, cue(AHEAD, buttons))
        {
            assert!(
                still.shot.outside(still.place(Bone::Neck)) > 0.0,
                "on {riser} at {}",
                still.body.feet
            );
        }
    }
}

#[test]
fn a_taller_crouch_is_drawn_taller() {
    let [low, high] = [1.2, 1.6].map(|crouched_height| {
        let mut film = Film::among(
            [floor()],
            &Tuning { crouched_height, ..Tuning::default() },
            View::ThirdPerson,
        );
        film.play(1.0, cue(STILL, &[Crouch])).last().place(Bone::Head).y
    });
    assert_near(high - low, 0.3, 0.1);
}

#[test]
fn a_third_person_camera_sees_the_whole_figure_until_a_wall_pushes_it_inside() {
    let seen = |solids: Vec<Solid>| {
        let mut film = Film::among(solids, &Tuning::default(), View::ThirdPerson);
        let still = film.play(0.5, cue(STILL, &[])).last();
        still.figure.visible_in(&still.shot)
    };
    assert_eq!(seen(vec![floor()]), Visible::Whole);
    assert_ne!(seen(vec![floor(), block([-5.0, 0.0, -1.0], [5.0, 5.0, -0.43])]), Visible::Whole);
}

#[test]
fn after_a_teleport_the_figure_stands_in_its_new_place_at_once() {
    let mut film = Film::on_the_flat(View::ThirdPerson);
    film.play(1.0, cue(AHEAD, &[Sprint]));
    let (context, feet) = (film.set.context(), DVec3::new(0.8, 0.0, 5.0));
    film.character = Character::new(
        film.character.body().moved_to(Placement { feet, yaw: 0.0 }, &context),
        &context,
    );
    let still = film.play(1.0 / 60.0, cue(STILL, &[])).last();
    assert!(still.clip() == "Idle" && still.place(Bone::LeftFoot).distance(feet) < 0.16);
}
