//! The upper-body layers, and the first-person camera on the head.

use footwork_animation::Visible;
use footwork_camera::{CameraRig, Mount, Preset};
use footwork_controller::{
    collision::World,
    math::yaw_of,
    movement::{
        Button::{Crouch, Interact, Sprint},
        Placement,
    },
};

use super::*;

/// The yaw and the pitch that a bone's front points along.
fn aim(sample: &PoseSample, bone: Bone) -> DVec2 {
    let front = sample.skeleton.joints.turns[bone] * DVec3::Z;
    DVec2::new(yaw_of(DVec2::new(front.x, front.z)), libm::asin(front.y).to_degrees())
}

#[test]
fn the_head_follows_the_look_with_half_of_the_pitch_in_the_spine() {
    for look in [[40.0, 0.0], [-30.0, 50.0], [0.0, -60.0]] {
        let [level, looking] = [STILL, look].map(|look| {
            let mut sim = AnimSim::on_the_flat(View::ThirdPerson);
            sim.play(1.0, turning(press(STILL, &[]), look))
                .play(0.5, press(STILL, &[]))
                .last()
                .clone()
        });
        let turned = |bone| aim(&looking, bone) - aim(&level, bone);
        assert!(turned(Bone::Head).abs_diff_eq(look.into(), 2.0), "{}", turned(Bone::Head));
        assert_near(turned(Bone::UpperChest).y, look[1] / 2.0, 2.5);
        assert!(turned(Bone::Hips).length() < 0.1);
    }
}

#[test]
fn both_hands_hold_a_load_while_the_legs_run() {
    let mut sim = AnimSim::among([floor(), load()], &Tuning::default(), View::ThirdPerson);
    sim.play(1.0 / 60.0, press(STILL, &[Interact]));
    let carried = |_| {
        let grip = sim.last().body.grip(&sim.fixture.tuning).unwrap();
        sim.fixture.world = World::new([floor(), block(grip - 0.3, grip + 0.3).dynamic()]);
        sim.play(1.0 / 60.0, press(AHEAD, &[])).last().clone()
    };
    let samples = (0..120).map(carried).collect::<Vec<_>>().split_off(60);
    for sample in &samples {
        let grip = sample.body.grip(&sim.fixture.tuning).unwrap();
        let [left, right] = [Bone::LeftHand, Bone::RightHand].map(|hand| sample.joint(hand));
        assert!(
            left.distance(grip) < 0.55
                && right.distance(grip) < 0.55
                && left.distance(right) > 0.35,
            "{left} {right} {grip}"
        );
    }
    assert!(drifts(&samples).len() >= 2);
}

#[test]
fn the_skeleton_stays_under_the_top_of_its_capsule_at_any_size() {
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
        let mut sim = AnimSim::among([floor()], &tuning, View::ThirdPerson);
        for going in
            [press(STILL, &[]), press(AHEAD, &[]), press(STILL, &[Crouch]), press(AHEAD, &[Crouch])]
        {
            for sample in sim.play(1.0, going).record(1.0, going) {
                let crown = sample.joint(Bone::Head).y + 0.22 * scale;
                let room = (sample.body.stance.height(&tuning) - crown) / scale;
                assert!((-0.04..0.25).contains(&room), "{room} in {} at {scale}", sample.clip());
            }
        }
    }
}

/// How far the view rises and falls at a sprint, on eyes with these settings.
fn bob(stabilisation: f64, bob: f64) -> f64 {
    let mut sim = AnimSim::on_the_flat(View::FirstPerson);
    let samples = sim.play(1.5, press(AHEAD, &[Sprint])).record(1.5, press(AHEAD, &[Sprint]));
    let mut cameras = cameras();
    let mount = Mount::Eyes { below_top: 0.17, forward: 0.1, stabilisation, bob };
    cameras.first_person = Preset::from(changed(CameraRig::default(), |it| {
        it.mount = mount;
        it.blend_seconds = 0.0;
    }))
    .into();
    let height = |sample: &PoseSample| {
        let pose = sim.character.pose(1.0).with_figure(&sample.skeleton);
        sim.player.shoot(&pose, &cameras, &sim.fixture.world, Frame::wide(0.0)).position.y
    };
    let heights: Vec<_> = samples.iter().map(height).collect();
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
        let mut sim = AnimSim::on_the_flat(View::FirstPerson);
        sim.play(0.25, turning(press(STILL, &[]), [0.0, 4.0 * pitch]));
        for stick in [AHEAD, STILL, [1.0, 0.0], [0.0, -1.0], AHEAD, [-1.0, 0.0]] {
            sim.play(0.8, turning(press(stick, buttons), [120.0 * stick[0], 0.0]));
        }
        for sample in &sim.samples {
            assert!(
                sample.shot.outside(sample.joint(Bone::Neck)) > 0.03,
                "at {pitch} in {}",
                sample.clip()
            );
            assert_eq!(sample.skeleton.visible_in(&sample.shot), Visible::Headless);
        }
    }
}

#[test]
fn the_neck_stays_out_of_frame_when_looking_down_on_stairs() {
    for (riser, buttons) in [0.2, 0.45]
        .into_iter()
        .flat_map(|riser| [&[][..], &[Sprint]].map(|buttons| (riser, buttons)))
    {
        let mut fixture = Rig::new(stairs(riser, 0.5), [0.0, 12.0 * riser, 12.0]);
        fixture.body.facing = 180.0;
        let mut sim = AnimSim::new(fixture, View::FirstPerson);
        for sample in sim
            .play(0.5, turning(press(STILL, &[]), [0.0, -200.0]))
            .record(3.0, press(AHEAD, buttons))
        {
            assert!(
                sample.shot.outside(sample.joint(Bone::Neck)) > 0.0,
                "on {riser} at {}",
                sample.body.feet
            );
        }
    }
}

#[test]
fn a_taller_crouch_is_drawn_taller() {
    let [low, high] = [1.2, 1.6].map(|crouched_height| {
        let mut sim = AnimSim::among(
            [floor()],
            &changed(Tuning::default(), |it| it.crouched_height = crouched_height),
            View::ThirdPerson,
        );
        sim.play(1.0, press(STILL, &[Crouch])).last().joint(Bone::Head).y
    });
    assert_near(high - low, 0.3, 0.1);
}

#[test]
fn a_third_person_camera_sees_the_whole_character_until_a_wall_pushes_it_inside() {
    let seen = |solids: Vec<Solid>| {
        let mut sim = AnimSim::among(solids, &Tuning::default(), View::ThirdPerson);
        let sample = sim.play(0.5, press(STILL, &[])).last();
        sample.skeleton.visible_in(&sample.shot)
    };
    assert_eq!(seen(vec![floor()]), Visible::Whole);
    assert_ne!(seen(vec![floor(), block([-5.0, 0.0, -1.0], [5.0, 5.0, -0.43])]), Visible::Whole);
}

#[test]
fn after_a_teleport_the_skeleton_stands_at_its_new_position_at_once() {
    let mut sim = AnimSim::on_the_flat(View::ThirdPerson);
    sim.play(1.0, press(AHEAD, &[Sprint]));
    let (context, feet) = (sim.fixture.context(), DVec3::new(0.8, 0.0, 5.0));
    sim.character = Character::new(
        sim.character.body().moved_to(Placement { feet, yaw: 0.0 }, &context),
        &context,
    );
    let sample = sim.play(1.0 / 60.0, press(STILL, &[])).last();
    assert!(sample.clip() == "Idle" && sample.joint(Bone::LeftFoot).distance(feet) < 0.16);
}
