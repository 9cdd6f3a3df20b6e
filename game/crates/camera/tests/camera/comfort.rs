//! A player's settings, each changed while the camera runs.

use footwork_controller::feedback::Feedback;
use footwork_player::settings;

use super::*;

impl CameraSim {
    fn set_comfort(&mut self, comfort: Comfort) -> &mut Self {
        self.player.set_comfort(comfort);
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
    let comfort = changed(Comfort::default(), |it| {
        it.first_person_fov = Some(60.0);
        it.third_person_fov = Some(120.0);
    });
    let mut sim = CameraSim::in_the_open();
    sim.run(0.1);
    sim.player.set_paused(true);
    assert_eq!(sim.set_comfort(comfort).after(0.25).fov, 120.0);
    assert_eq!(sim.ask(Request::ToggleView).after(0.25).fov, 60.0);
    sim.ask(Request::ToggleView).go([0.0, 1.0], &[Button::Sprint]);
    assert_eq!(sim.after(1.0).fov, 125.0, "a sprint still widens it");
}

#[test]
fn distance_scales_the_arm_and_the_body_keeps_its_screen_position() {
    let mut sim = CameraSim::in_the_open();
    let before = sim.after(0.5);
    let far = changed(Comfort::default(), |it| {
        it.distance = 2.0;
        it.third_person_fov = Some(120.0);
    });
    let shot = sim.set_comfort(far).after(0.25);
    assert_near(shot.pivot.z - shot.position.z, 6.0, 1e-9);
    assert!(on_screen(&shot, shot.pivot).abs_diff_eq(on_screen(&before, before.pivot), 1e-9));
}

#[test]
fn no_setting_puts_the_near_plane_in_a_wall() {
    let walls =
        [block([-9.0, 0.0, -2.0], [9.0, 9.0, -0.45]), block([0.45, 0.0, -9.0], [2.0, 9.0, 9.0])];
    for (fov, distance) in [(60.0, 0.5), (120.0, 0.5), (120.0, 2.0)] {
        let mut sim = CameraSim::at(walls.clone(), [0.0; 3]);
        let fov = Some(fov);
        sim.aspect = 32.0 / 9.0;
        sim.set_comfort(changed(reduced(), |it| {
            it.first_person_fov = fov;
            it.third_person_fov = fov;
            it.distance = distance;
        }));
        for _ in 0..8 {
            sim.turning(200.0, 0.0).ask(Request::ToggleView);
            assert!(sim.watch(0.7, |sim, shot| sim.is_clear(&shot)).iter().all(|&is| is));
        }
    }
}

#[test]
fn an_instant_switch_is_at_the_settled_shot_in_its_first_frame() {
    let mut sim = CameraSim::in_the_open().looking(View::FirstPerson, 0.0, 0.0);
    let blended = sim.clone().after(0.1).position;
    sim.set_comfort(changed(Comfort::default(), |it| it.instant_switch = true)).run(0.1);
    let shots = sim.ask(Request::ToggleView).run(1.0);
    assert!(shots[0].position.distance(shots[59].position) < 1e-9);
    assert!(shots[0].position.distance(blended) > 3.0);
}

#[test]
fn the_default_mode_acts_when_it_changes_and_leaves_the_switch_free() {
    let comfort = changed(Comfort::default(), |it| it.default_view = Some(View::FirstPerson));
    let mut sim = CameraSim::in_the_open();
    assert!(arm(&sim.set_comfort(comfort).frame(0.01)) < 1e-9);
    sim.ask(Request::ToggleView).set_comfort(changed(comfort, |it| it.distance = 1.5));
    assert_eq!(sim.player.view(), View::ThirdPerson);
    sim.ask(Request::ToggleView).set_comfort(Comfort::default());
    assert_eq!(sim.player.view(), View::ThirdPerson, "with no choice, it is the scene's own again");
}

#[test]
fn with_reduced_motion_nothing_turns_rolls_widens_or_draws_back_by_itself() {
    let record = |comfort| {
        let mut sim = CameraSim::in_the_open().on_a_pad();
        sim.set_comfort(comfort).run(0.1);
        sim.player.feel(Feedback::Blast { at: DVec3::ONE, strength: 1.0 }, &sim.cameras);
        sim.go([1.0, 1.0], &[Button::Sprint]).run(3.0)
    };
    let is_still = |shot: &Shot| {
        [shot.yaw, shot.pitch, shot.roll, shot.fov] == [0.0, 0.0, 0.0, 90.0]
            && (shot.pivot.z - shot.position.z - 3.0).abs() < 1e-9
    };
    assert!(record(reduced()).iter().all(is_still));
    assert!(record(Comfort::default())[179].yaw > 30.0);
}

#[test]
fn head_bob_and_stabilisation_move_the_eyes_by_what_they_are_set_to() {
    use footwork_animation::Animator;
    use footwork_player::{HeadlessPlayer, TickInput};
    let travel = |comfort: Comfort| {
        let (fixture, cameras) = (Rig::new([floor()], [0.0; 3]), cameras());
        let (context, player) =
            (fixture.context(), PlayerController::new(View::FirstPerson, 0.0, 0.0));
        let mut run =
            HeadlessPlayer::new(Character::new(fixture.body, &context), player, context, &cameras)
                .animated(Animator::new(mannequin()));
        let heights = (0..300).map(|tick| {
            run.controller.set_comfort(if tick < 60 { Comfort::default() } else { comfort });
            run.tick(&TickInput::default().with_steer(Steer::Stick(DVec2::Y)));
            run.shoot().position.y
        });
        let heights: Vec<_> = heights.collect();
        most(heights[180..].iter().copied()) + most(heights[180..].iter().map(|height| -height))
    };
    let still = changed(Comfort::default(), |it| it.stabilisation = Some(1.0));
    let bob = |bob_size, motion_scale| {
        travel(changed(still, |it| {
            it.head_bob = Some(true);
            it.bob_size = bob_size;
            it.motion_scale = motion_scale;
        }))
    };
    assert!(
        travel(still) < 0.005 && travel(changed(still, |it| it.stabilisation = Some(0.0))) > 0.03
    );
    assert_near(bob(0.04, 1.0), 0.08, 0.01);
    assert_near(bob(0.04, 0.5), 0.04, 0.01);
    assert_eq!(bob(0.04, 0.0), travel(still));
}

#[test]
fn a_pause_holds_a_sequence_where_it_is() {
    let mut sim = CameraSim::in_the_open();
    let tour = Sequence::load(&data("sequences/tour.sequence")).unwrap();
    let before = sim.ask(Request::Play(tour.into())).after(3.0);
    sim.player.set_paused(true);
    assert!(sim.after(2.0).position.distance(before.position) < 1e-9);
    sim.player.set_paused(false);
    assert!(sim.after(2.0).position.distance(before.position) > 1.0);
}
