//! The camera allocates nothing, in the world of the controller's replay test.

#[path = "../../controller/tests/replay/allocations.rs"]
mod allocations;
#[expect(dead_code, reason = "only its world is used here")]
#[path = "../../controller/tests/replay/run.rs"]
mod run;

use allocations::ALLOCATIONS;
use footwork_camera::{CameraSetup, Frame, View, Volume};
use footwork_controller::{
    character::Character,
    math::heading,
    movement::{Body, Button, Placement},
};
use footwork_player::{PlayerController, Steer, TickInput};
use glam::{DAffine3, DVec2, DVec3, Vec3Swizzles};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use run::{Game, TICKS};

#[test]
fn a_frame_of_camera_allocates_nothing() {
    let cameras =
        CameraSetup::load(concat!(env!("CARGO_MANIFEST_DIR"), "/../../../data/cameras").as_ref())
            .unwrap();
    let Game { world, loadout, .. } = Game::new();
    let (context, mut rng) = (loadout.context(&world), ChaCha8Rng::seed_from_u64(3));
    let mut character =
        Character::new(Body::at(Placement { feet: DVec3::Y, yaw: 0.0 }, &context), &context);
    let mut volume = Volume::new(1, DAffine3::from_scale(DVec3::splat(5.0)));
    (volume.preset, volume.shake) =
        (Some(cameras.first_person.clone()), cameras.settings.blast.clone().zip(Some(DVec3::ZERO)));
    let (mut player, volumes, mut input) =
        (PlayerController::new(View::ThirdPerson, 0.0, 0.0), [volume], TickInput::default());

    let before = ALLOCATIONS.get();
    for frame in 0..TICKS {
        if frame % 20 == 0 {
            input.steer = Steer::Toward(
                -character.body().feet.xz() / 4.0 + heading(rng.gen_range(0.0..360.0)),
            );
            input.turn = DVec2::new(rng.gen_range(-9.0..9.0), rng.gen_range(-3.0..3.0));
            input.buttons = [Button::Sprint, Button::Crouch, Button::Dodge]
                .into_iter()
                .filter(|_| rng.gen_bool(0.3))
                .collect();
        }
        input.toggle_camera = rng.gen_bool(0.01);
        player.play(&input, &mut character, &cameras, &context);
        player.visit(&volumes, 1.0 / 60.0);
        player.shoot(&character.pose(1.0), &cameras, &world, Frame::wide(1.0 / 60.0));
    }
    assert_eq!(ALLOCATIONS.get(), before);
}
