use glam::{DVec2, DVec3};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::{
    character::Character,
    clock::Clock,
    movement::{Button, Buttons},
    pilot::{Cue, Headless, Pilot, Steer},
    testing::*,
};

fn headless<'a>(rig: &'a Rig, modes: &'a CameraModes, view: View) -> Headless<'a> {
    let context = rig.context();
    let character = Character::new(rig.body, &context);
    Headless::new(character, Pilot::new(view, 0.0, 0.0), context, modes)
}

fn shots(run: &mut Headless, ticks: usize, cue: Cue) -> Vec<DVec3> {
    let frame = |_| {
        run.tick(&cue);
        run.shoot().position
    };
    (0..ticks).map(frame).collect()
}

const TOGGLE: Cue = Cue { toggle_camera: true, ..STILL };
const STILL: Cue = Cue {
    steer: Steer::Stick(DVec2::ZERO),
    turn: DVec2::ZERO,
    buttons: Buttons::NONE,
    toggle_camera: false,
};

#[test]
fn a_switch_of_mode_takes_a_quarter_of_a_second_and_ends_over_the_right_shoulder() {
    let (rig, modes) = (Rig::new([floor()], [0.0; 3]), modes());
    let mut run = headless(&rig, &modes, View::FirstPerson);
    assert!(run.shoot().position.abs_diff_eq(DVec3::new(0.0, 1.755, 0.1), 1e-9));
    assert_near(run.shoot().vertical_fov(), 58.7, 0.05);
    shots(&mut run, 1, TOGGLE);
    let path = shots(&mut run, 14, STILL);
    let behind = DVec3::new(-0.6, 2.005, -3.0);
    assert!(path[12].distance(behind) > 0.01 && path[13].abs_diff_eq(behind, 1e-9));
}

#[test]
fn an_interrupted_blend_does_not_jump() {
    let (rig, modes) = (Rig::new([floor()], [0.0; 3]), modes());
    let mut run = headless(&rig, &modes, View::FirstPerson);
    let path: Vec<_> = (0..8)
        .flat_map(|_| [shots(&mut run, 1, TOGGLE), shots(&mut run, 5, STILL)])
        .flatten()
        .collect();
    // Smoothstep's steepest slope is 1.5, over 3.2 m in 15 frames.
    assert!(path.windows(2).all(|pair| pair[0].distance(pair[1]) < 1.5 * 3.2 / 15.0));
}

#[test]
fn the_arm_shortens_at_once_and_grows_back_gently() {
    let (rig, modes) =
        (Rig::new([floor(), block([-0.7, 0.0, -2.0], [5.0, 4.0, -1.0])], [0.0; 3]), modes());
    let mut run = headless(&rig, &modes, View::ThirdPerson);
    assert_near(run.shoot().position.z, -1.0 + LEAST_PROBE_RADIUS, 1e-4);
    let path = shots(&mut run, 150, Cue { steer: Steer::Stick(DVec2::X), ..STILL });
    assert!(path.windows(2).all(|pair| (pair[0].z - pair[1].z).abs() < 0.2));
    assert_near(path[149].z, -3.0, 0.01);
}

#[test]
fn a_crouch_is_eased_in_the_view() {
    let (rig, modes) = (Rig::new([floor()], [0.0; 3]), modes());
    let mut run = headless(&rig, &modes, View::FirstPerson);
    let path = shots(&mut run, 30, Cue { buttons: Buttons::NONE.with(Button::Crouch), ..STILL });
    assert!(
        path[0].y > 1.7
            && path.windows(2).all(|pair| (0.0..0.11).contains(&(pair[0].y - pair[1].y)))
    );
    assert_near(path[29].y, 1.035, 0.005);
}

#[test]
fn a_steady_sprint_is_steady_on_screen_at_any_frame_rate() {
    let (rig, modes) = (Rig::new([floor()], [0.0; 3]), modes());
    let mut rng = ChaCha8Rng::seed_from_u64(4);
    for fps in [24.0, 75.0, 144.0, 240.0] {
        let Headless { mut character, mut pilot, context, .. } =
            headless(&rig, &modes, View::ThirdPerson);
        let (mut clock, mut time, mut was) = (Clock::default(), 0.0, DVec3::ZERO);
        while time < 3.0 {
            let dt = rng.gen_range(0.7..1.3) / fps;
            for _ in 0..clock.advance(dt) {
                pilot.drive(
                    &mut character,
                    Steer::Stick(DVec2::Y),
                    Buttons::NONE.with(Button::Sprint),
                    &context,
                );
            }
            let at = pilot
                .shoot(&character.pose(clock.blend()), &modes, &rig.world, Frame::wide(dt))
                .position;
            if time > 1.0 {
                assert_near(at.distance(was) / dt, 6.5, 1e-6);
            }
            (time, was) = (time + dt, at);
        }
    }
}

#[test]
fn random_play_in_a_cramped_room_never_puts_the_near_plane_in_a_solid() {
    let room = [
        mesh_block([-2.0, 0.0, -2.0], [2.0, 2.4, 2.0]),
        block([0.5, 1.3, -2.0], [2.0, 1.35, 2.0]),
        block([-2.0, 0.0, 1.0], [-1.0, 0.45, 2.0]),
    ];
    let (rig, mut modes) = (Rig::new(room, [-0.5, 0.0, 0.0]), modes());
    modes.third_person.field_of_view = 120.0;
    let mut run = headless(&rig, &modes, View::ThirdPerson);
    let mut rng = ChaCha8Rng::seed_from_u64(5);
    for _ in 0..400 {
        let mut pair = |reach: f64| DVec2::from([(); 2].map(|()| rng.gen_range(-reach..reach)));
        let (steer, turn) = (Steer::Stick(pair(1.0)), pair(9.0));
        let buttons = [Button::Crouch, Button::Jump].into_iter().filter(|_| rng.r#gen()).collect();
        for tick in 0..20 {
            run.tick(&Cue { steer, turn, buttons, toggle_camera: tick == 0 && rng.gen_bool(0.3) });
            let (pose, frame) =
                (run.character.pose(rng.r#gen()), Frame { dt: 1.0 / 60.0, aspect: 32.0 / 9.0 });
            for corner in
                run.pilot.shoot(&pose, &modes, &rig.world, frame).near_corners(frame.aspect)
            {
                assert!(
                    corner.x.abs() < 2.0 && corner.z.abs() < 2.0 && (0.0..2.4).contains(&corner.y)
                );
                assert!(rig.world.clearance(&Capsule::ball(corner, 0.0), 1.0) > 0.0);
            }
        }
    }
}

#[test]
fn the_stick_is_relative_to_the_body_in_first_person_and_to_the_camera_in_third() {
    let (rig, modes) = (Rig::new([floor()], [0.0; 3]), modes());
    for (view, yaw) in [(View::FirstPerson, 0.0), (View::ThirdPerson, 10.0)] {
        let mut run = headless(&rig, &modes, view);
        run.tick(&Cue { turn: DVec2::X * 10.0, ..STILL });
        shots(&mut run, 30, Cue { steer: Steer::Stick(DVec2::NEG_X), ..STILL });
        let velocity = run.character.body().velocity;
        assert_near(crate::math::yaw_of(DVec2::new(velocity.x, velocity.z)), yaw + 90.0, 0.01);
    }
}
