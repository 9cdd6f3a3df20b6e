//! The step gives the same bits from any saved state, in any build. Neither it nor the camera
//! allocates.
//!
//! `scripts/test` runs this twice: optimised, and with the core unoptimised.
//! `scripts/portability` holds WebAssembly to the same digest.

#![expect(unsafe_code, reason = "counting allocations takes an allocator")]

mod run;

use std::{
    alloc::{GlobalAlloc, Layout, System},
    cell::Cell,
};

use footwork_core::{
    camera::{CameraSetup, Frame, View, Volume},
    character::Character,
    glam::{DAffine3, DVec2, DVec3, Vec3Swizzles},
    math::heading,
    movement::{Body, Button, Placement},
    pilot::{Cue, Pilot, Steer},
};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use run::{Game, Pair, TICKS, digest, saved};

struct Counting;

thread_local! {
    static ALLOCATIONS: Cell<u64> = const { Cell::new(0) };
}

// SAFETY: every request is passed on to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller keeps the contract of `alloc`.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the caller keeps the contract of `dealloc`.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn the_run_has_the_same_bits_in_every_build() {
    let run = Game::new().record();
    assert!(
        run.iter().any(|(bodies, _)| bodies.iter().any(|body| body.wall_query().active)),
        "the run covers wall running"
    );
    assert_eq!(format!("{:016x}", digest(&run)), include_str!("digest.txt").trim());
}

#[test]
fn restoring_any_tick_and_replaying_gives_the_same_bits() {
    let run = Game::new().record();
    let mut game = Game::new();
    // Backwards, so that the world has always just been somewhere else.
    for from in (0..run.len() - 5).rev() {
        let mut bodies: Pair = ron::from_str(&saved(&run[from].0)).unwrap();
        for (index, (_, commands)) in run.iter().enumerate().skip(from).take(5) {
            bodies = game.tick(index as u64 + 1, &bodies, commands);
        }
        assert_eq!(saved(&bodies), saved(&run[from + 5].0), "from tick {from}");
    }
}

#[test]
fn a_tick_allocates_nothing() {
    let mut game = Game::new();
    let run = game.record();
    let before = ALLOCATIONS.get();
    assert!(before > 0, "the counter works");
    for ((bodies, commands), tick) in run.iter().zip(1..) {
        game.tick(tick, bodies, commands);
    }
    assert_eq!(ALLOCATIONS.get(), before);
}

#[test]
fn a_frame_of_camera_allocates_nothing() {
    let cameras =
        CameraSetup::load(concat!(env!("CARGO_MANIFEST_DIR"), "/../../data/cameras").as_ref())
            .unwrap();
    let Game { world, loadout, .. } = Game::new();
    let (context, mut rng) = (loadout.context(&world), ChaCha8Rng::seed_from_u64(3));
    let mut character =
        Character::new(Body::at(Placement { feet: DVec3::Y, yaw: 0.0 }, &context), &context);
    let mut volume = Volume::new(1, DAffine3::from_scale(DVec3::splat(5.0)));
    (volume.preset, volume.shake) =
        (Some(cameras.first_person.clone()), cameras.settings.blast.clone().zip(Some(DVec3::ZERO)));
    let (mut pilot, volumes, mut cue) =
        (Pilot::new(View::ThirdPerson, 0.0, 0.0), [volume], Cue::default());

    let before = ALLOCATIONS.get();
    for frame in 0..TICKS {
        if frame % 20 == 0 {
            cue.steer = Steer::Toward(
                -character.body().feet.xz() / 4.0 + heading(rng.gen_range(0.0..360.0)),
            );
            cue.turn = DVec2::new(rng.gen_range(-9.0..9.0), rng.gen_range(-3.0..3.0));
            cue.buttons = [Button::Sprint, Button::Crouch, Button::Dodge]
                .into_iter()
                .filter(|_| rng.gen_bool(0.3))
                .collect();
        }
        cue.toggle_camera = rng.gen_bool(0.01);
        pilot.play(&cue, &mut character, &cameras, &context);
        pilot.visit(&volumes, 1.0 / 60.0);
        pilot.shoot(&character.pose(1.0), &cameras, &world, Frame::wide(1.0 / 60.0));
    }
    assert_eq!(ALLOCATIONS.get(), before);
}
