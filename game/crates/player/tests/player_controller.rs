//! The look and the camera, while the body is downed, carrying or running on a wall.

use footwork_camera::{Frame, View};
use footwork_controller::{character::Character, math::wrap_degrees, movement::*};
use footwork_player::{PlayerController, Steer, TickInput};
use footwork_testing::*;
use glam::{DVec2, DVec3, Vec3Swizzles};

#[test]
fn a_downed_body_is_crouched_still_and_low_until_it_is_let_up() {
    let (rig, cameras) = (Rig::new([floor()], [0.0; 3]), cameras());
    let (mut player, mut character) = (
        PlayerController::new(View::FirstPerson, 0.0, 0.0),
        Character::new(rig.body, &rig.context()),
    );
    let buttons = Buttons::NONE.with(Button::Jump).with(Button::Dodge);
    let struggle = TickInput::default().with_steer(Steer::Stick(DVec2::Y)).with_buttons(buttons);
    character.body_mut().set_downed(Some(Lasting::Held));
    (0..60).for_each(|_| {
        assert!(player.play(&struggle, &mut character, &cameras, &rig.context()).is_empty())
    });
    let eye = player.shoot(&character.pose(1.0), &cameras, &rig.world, Frame::wide(0.0)).position;
    assert!(
        character.body().stance == Stance::Crouched
            && character.body().feet == rig.body.feet
            && eye.y < 0.6
    );
    character.body_mut().set_downed(None);
    assert!(!player.play(&struggle, &mut character, &cameras, &rig.context()).is_empty());
}

#[test]
fn carrying_a_load_widens_the_looks_dead_zone() {
    let mut rig = Rig::new([floor(), load()], [0.0; 3]);
    rig.tick(idle().with(Button::Interact));
    let cameras = cameras();
    let (mut player, mut character) = (
        PlayerController::new(View::FirstPerson, 0.0, 0.0),
        Character::new(rig.body, &rig.context()),
    );
    for turn in [0.0, 65.0, 0.0] {
        player.play(
            &TickInput::default().with_turn(DVec2::X * turn),
            &mut character,
            &cameras,
            &rig.context(),
        );
    }
    assert_eq!(player.look().body_yaw, 0.0);
}

#[test]
fn spinning_the_view_neither_turns_the_body_nor_peels_it() {
    for view in [View::FirstPerson, View::ThirdPerson] {
        let (mut rig, cameras) =
            (Rig::new([wall(-5.0, 50.0), floor()], [0.48, 0.0, 0.0]), cameras());
        rig.body = rig.body.with_velocity(DVec3::Z * 6.5);
        rig.tick(forward().with(Button::Sprint).with(Button::Jump));
        let (mut player, mut character) =
            (PlayerController::new(view, 0.0, 0.0), Character::new(rig.body, &rig.context()));
        for tick in 0..70 {
            let turn = DVec2::X * if (1..=30).contains(&tick) { 6.0 } else { 0.0 };
            let input = TickInput::default().with_steer(Steer::Stick(DVec2::Y)).with_turn(turn);
            player.play(&input, &mut character, &cameras, &rig.context());
            let body = character.body();
            assert!(
                matches!(body.mode, Mode::WallRun(_))
                    && body.velocity.xz() == DVec2::Y * 6.5
                    && body.facing == 0.0
                    && player.look().body_yaw == 0.0
            );
        }
        assert_near(wrap_degrees(player.look().view_yaw() - 180.0), 0.0, 1e-9);
    }
}
