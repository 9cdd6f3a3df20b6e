//! The step gives the same bits from any saved state, in any build. Neither it nor the camera
//! allocates.
//!
//! `scripts/test` runs this twice: optimised, and with the core unoptimised.

#![expect(unsafe_code, reason = "counting allocations takes an allocator")]

use std::{
    alloc::{GlobalAlloc, Layout, System},
    cell::Cell,
};

use footwork_core::{
    camera::{CameraSetup, Frame, View, Volume},
    character::Character,
    clock::TickRate,
    collision::{Motion, Shape, Solid, Surface, Traits, World},
    glam::{DAffine3, DVec2, DVec3, Vec3Swizzles},
    math::{heading, rotation, yaw_of},
    movement::{Body, Button, Command, Crowd, Loadout, Placement, Tuning, step},
    pilot::{Cue, Pilot, Steer},
};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// The digest of the whole run. It changes whenever the controller's behaviour does.
const DIGEST: u64 = 0xCD8F_6BF1_4A89_4DE0;

const TICKS: u64 = 3_000;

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

/// A small yard with every kind of shape, a lift and a turntable.
fn yard() -> World {
    let place = |shape, at: [f64; 3], yaw, pitch| {
        let transform = DAffine3::from_mat3_translation(rotation(yaw, pitch, 0.0), at.into());
        Solid::new(&shape, transform, Surface::Default).unwrap()
    };
    let cube = |x, y, z| Shape::Box { size: DVec3::new(x, y, z) };
    let corners = vec![
        DVec3::ZERO,
        DVec3::new(3.0, 0.0, 0.0),
        DVec3::new(0.0, 0.0, 3.0),
        DVec3::new(1.0, 0.9, 1.0),
    ];
    let mut runnable = Traits::default();
    runnable.runnable = true;
    let lift = Motion::Shuttle { by: DVec3::new(0.5, 2.0, 0.0), seconds: 1.3, pause: 0.4 };
    let spin = Motion::Spin { center: DVec3::ZERO, degrees_per_second: 70.0 };
    let steps = (1..4)
        .map(f64::from)
        .map(|i| place(cube(2.0, 0.6 * i, 0.4), [3.0, 0.0, 1.0 + 0.4 * i], 0.0, 0.0));
    World::new(steps.chain([
        place(cube(0.4, 6.0, 30.0), [-5.0, 3.0, 0.0], 0.0, 0.0).with_traits(runnable),
        place(cube(0.4, 6.0, 30.0), [5.0, 3.0, 0.0], 0.0, 0.0).with_traits(runnable),
        place(cube(60.0, 1.0, 60.0), [0.0, -0.5, 0.0], 0.0, 0.0),
        place(cube(2.0, 0.2, 5.0), [-3.0, 0.5, 2.0], 20.0, -35.0),
        place(Shape::Cylinder { height: 3.0, radius: 0.3 }, [0.0, 0.2, 3.0], 80.0, 90.0),
        place(Shape::Cone { height: 2.0, radius: 0.8 }, [3.0, 1.0, -1.5], 0.0, 0.0),
        place(Shape::Capsule { ends: [DVec3::ZERO; 2], radius: 0.9 }, [0.5, -0.3, -3.0], 0.0, 0.0),
        place(Shape::Hull(corners.clone()), [2.0, 0.0, -5.0], 0.0, 0.0),
        place(
            Shape::Mesh { vertices: corners, triangles: vec![[0, 1, 3], [1, 2, 3], [2, 0, 3]] },
            [-4.0, 0.0, -5.0],
            0.0,
            0.0,
        ),
        place(cube(2.0, 0.2, 2.0), [-3.0, 0.1, -1.0], 0.0, 0.0).with_motion(lift).unwrap(),
        place(cube(2.5, 0.2, 2.5), [0.0, 0.1, 0.0], 0.0, 0.0).with_motion(spin).unwrap(),
    ]))
}

type Pair = [Body; 2];

struct Game {
    world: World,
    loadout: Loadout,
    crowd: Crowd,
}

impl Game {
    fn new() -> Self {
        Self {
            world: yard(),
            loadout: Loadout::new(
                Tuning::default(),
                Some(Default::default()),
                Some(Default::default()),
            ),
            crowd: Crowd::default(),
        }
    }

    fn tick(&mut self, tick: u64, bodies: &Pair, commands: &[Command; 2]) -> Pair {
        self.world.advance_to(tick, TickRate::default());
        self.crowd.fill(bodies.iter().map(|body| (body, &self.loadout.tuning)));
        [0, 1].map(|i| {
            let mut context = self.loadout.context(&self.world);
            context.others = Some(self.crowd.seen_by(i));
            step(&bodies[i], &commands[i], &context).body
        })
    }

    /// Two bodies that wander about the yard: the state before each tick, and its commands.
    fn record(&mut self) -> Vec<(Pair, [Command; 2])> {
        let mut rng = ChaCha8Rng::seed_from_u64(7);
        let context = self.loadout.context(&self.world);
        let mut bodies = [-1.0, 1.0]
            .map(|x| Body::at(Placement { feet: DVec3::new(x, 3.5, 0.0), yaw: 0.0 }, &context));
        let mut commands = [Command::default(); 2];
        let play = |tick| {
            commands = [0, 1].map(|i| {
                if !rng.gen_ratio(1, 20) {
                    return commands[i].without_presses();
                }
                let toward = heading(rng.gen_range(0.0..360.0)) - bodies[i].feet.xz() / 9.0;
                let button = [
                    Button::Jump,
                    Button::Jump,
                    Button::Jump,
                    Button::Crouch,
                    Button::Dodge,
                    Button::Ability1,
                    Button::Ability2,
                    Button::Attack,
                ][rng.gen_range(0..8_u8) as usize];
                Command::default()
                    .toward(toward)
                    .with_aim(DVec2::X * yaw_of(toward))
                    .with(Button::Sprint)
                    .with(button)
            });
            let after = self.tick(tick, &bodies, &commands);
            (std::mem::replace(&mut bodies, after), commands)
        };
        (1..=TICKS).map(play).collect()
    }
}

fn saved(bodies: &Pair) -> String {
    ron::to_string(bodies).unwrap()
}

#[test]
fn the_run_has_the_same_bits_in_every_build() {
    let run = Game::new().record();
    assert!(
        run.iter().any(|(bodies, _)| bodies.iter().any(|body| body.wall_query().active)),
        "the run covers wall running"
    );
    let bytes = run.iter().flat_map(|(bodies, _)| saved(bodies).into_bytes());
    let digest = bytes.fold(0xCBF2_9CE4_8422_2325, |digest: u64, byte| {
        (digest ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3)
    });
    assert_eq!(digest, DIGEST, "the digest is now {digest:#X}");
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
