//! A player's settings, each changed while the camera runs.

use super::*;
use crate::{feedback::Feedback, settings};

impl Play {
    fn set(&mut self, comfort: Comfort) -> &mut Self {
        self.pilot.set_comfort(comfort);
        self
    }
}

fn reduced() -> Comfort {
    let mut settings = settings::Settings::default();
    settings.reduce_motion();
    settings.comfort
}

#[test]
fn each_mode_takes_its_own_field_of_view_within_one_blend_even_while_paused() {
    let comfort = Comfort {
        first_person_fov: Some(60.0),
        third_person_fov: Some(120.0),
        ..Comfort::default()
    };
    let mut stage = Play::in_the_open();
    stage.run(0.1);
    stage.pilot.set_paused(true);
    assert_eq!(stage.set(comfort).after(0.25).fov, 120.0);
    assert_eq!(stage.ask(Request::ToggleView).after(0.25).fov, 60.0);
    stage.ask(Request::ToggleView).go([0.0, 1.0], &[Button::Sprint]);
    assert_eq!(stage.after(1.0).fov, 125.0, "a sprint still widens it");
}

#[test]
fn distance_scales_the_arm_and_the_body_keeps_its_place_on_the_screen() {
    let mut stage = Play::in_the_open();
    let before = stage.after(0.5);
    let far = Comfort { distance: 2.0, third_person_fov: Some(120.0), ..Comfort::default() };
    let shot = stage.set(far).after(0.25);
    assert_near(shot.pivot.z - shot.position.z, 6.0, 1e-9);
    assert!(on_screen(&shot, shot.pivot).abs_diff_eq(on_screen(&before, before.pivot), 1e-9));
}

#[test]
fn no_setting_puts_the_near_plane_in_a_wall() {
    let walls =
        [block([-9.0, 0.0, -2.0], [9.0, 9.0, -0.45]), block([0.45, 0.0, -9.0], [2.0, 9.0, 9.0])];
    for (fov, distance) in [(60.0, 0.5), (120.0, 0.5), (120.0, 2.0)] {
        let mut stage = Play::at(walls.clone(), [0.0; 3]);
        let fov = Some(fov);
        stage.aspect = 32.0 / 9.0;
        stage.set(Comfort { first_person_fov: fov, third_person_fov: fov, distance, ..reduced() });
        for _ in 0..8 {
            stage.turning(200.0, 0.0).ask(Request::ToggleView);
            assert!(stage.watch(0.7, |stage, shot| stage.is_clear(&shot)).iter().all(|&is| is));
        }
    }
}

#[test]
fn an_instant_switch_is_at_the_settled_shot_in_its_first_frame() {
    let mut stage = Play::in_the_open().looking(View::FirstPerson, 0.0, 0.0);
    let blended = stage.clone().after(0.1).position;
    stage.set(Comfort { instant_switch: true, ..Comfort::default() }).run(0.1);
    let shots = stage.ask(Request::ToggleView).run(1.0);
    assert!(shots[0].position.distance(shots[59].position) < 1e-9);
    assert!(shots[0].position.distance(blended) > 3.0);
}

#[test]
fn the_default_mode_acts_when_it_changes_and_leaves_the_switch_free() {
    let comfort = Comfort { default_view: Some(View::FirstPerson), ..Comfort::default() };
    let mut stage = Play::in_the_open();
    assert!(arm(&stage.set(comfort).frame(0.01)) < 1e-9);
    stage.ask(Request::ToggleView).set(Comfort { distance: 1.5, ..comfort });
    assert_eq!(stage.pilot.view(), View::ThirdPerson);
    stage.ask(Request::ToggleView).set(Comfort::default());
    assert_eq!(
        stage.pilot.view(),
        View::ThirdPerson,
        "with no choice, it is the scene's own again"
    );
}

#[test]
fn with_reduced_motion_nothing_turns_rolls_widens_or_draws_back_by_itself() {
    let film = |comfort| {
        let mut stage = Play::in_the_open().on_a_pad();
        stage.set(comfort).run(0.1);
        stage.pilot.feel(Feedback::Blast { at: DVec3::ONE, strength: 1.0 }, &stage.cameras);
        stage.go([1.0, 1.0], &[Button::Sprint]).run(3.0)
    };
    let is_still = |shot: &Shot| {
        [shot.yaw, shot.pitch, shot.roll, shot.fov] == [0.0, 0.0, 0.0, 90.0]
            && (shot.pivot.z - shot.position.z - 3.0).abs() < 1e-9
    };
    assert!(film(reduced()).iter().all(is_still));
    assert!(film(Comfort::default())[179].yaw > 30.0);
}

#[test]
fn head_bob_and_stabilisation_move_the_eyes_by_what_they_are_set_to() {
    use crate::{
        animation::Animator,
        pilot::{Cue, Headless},
    };
    let travel = |comfort: Comfort| {
        let (set, cameras) = (Rig::new([floor()], [0.0; 3]), cameras());
        let (context, pilot) = (set.context(), Pilot::new(View::FirstPerson, 0.0, 0.0));
        let mut run = Headless::new(Character::new(set.body, &context), pilot, context, &cameras)
            .animated(Animator::new(mannequin()));
        let heights = (0..300).map(|tick| {
            run.pilot.set_comfort(if tick < 60 { Comfort::default() } else { comfort });
            run.tick(&Cue { steer: Steer::Stick(DVec2::Y), ..Cue::default() });
            run.shoot().position.y
        });
        let heights: Vec<_> = heights.collect();
        most(heights[180..].iter().copied()) + most(heights[180..].iter().map(|height| -height))
    };
    let still = Comfort { stabilisation: Some(1.0), ..Comfort::default() };
    let bob = |bob_size, motion_scale| {
        travel(Comfort { head_bob: Some(true), bob_size, motion_scale, ..still })
    };
    assert!(travel(still) < 0.005 && travel(Comfort { stabilisation: Some(0.0), ..still }) > 0.03);
    assert_near(bob(0.04, 1.0), 0.08, 0.01);
    assert_near(bob(0.04, 0.5), 0.04, 0.01);
    assert_eq!(bob(0.04, 0.0), travel(still));
}

#[test]
fn a_pause_holds_a_sequence_where_it_is() {
    let mut stage = Play::in_the_open();
    let tour = Sequence::load(&data("sequences/tour.sequence")).unwrap();
    let before = stage.ask(Request::Play(tour.into())).after(3.0);
    stage.pilot.set_paused(true);
    assert!(stage.after(2.0).position.distance(before.position) < 1e-9);
    stage.pilot.set_paused(false);
    assert!(stage.after(2.0).position.distance(before.position) > 1.0);
}
