//! A seeded run of two characters, and its digest. `wasm.rs` makes the same run as WebAssembly.

use footwork_controller::{
    clock::TickRate,
    collision::{Motion, Shape, Solid, Surface, Traits, World},
    math::{heading, rotation, yaw_of},
    movement::{Body, Button, Command, Crowd, Loadout, Placement, Tuning, step},
};
use glam::{DAffine3, DVec2, DVec3, Vec3Swizzles};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

pub const TICKS: u64 = 3_000;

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

pub type Pair = [Body; 2];

pub struct Game {
    pub world: World,
    pub loadout: Loadout,
    crowd: Crowd,
}

impl Game {
    pub fn new() -> Self {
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

    pub fn tick(&mut self, tick: u64, bodies: &Pair, commands: &[Command; 2]) -> Pair {
        self.world.advance_to(tick, TickRate::default());
        self.crowd.fill(bodies.iter().map(|body| (body, &self.loadout.tuning)));
        [0, 1].map(|i| {
            let mut context = self.loadout.context(&self.world);
            context.others = Some(self.crowd.seen_by(i));
            step(&bodies[i], &commands[i], &context).body
        })
    }

    /// Two bodies that wander about the yard: the state before each tick, and its commands.
    pub fn record(&mut self) -> Vec<(Pair, [Command; 2])> {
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

pub fn saved(bodies: &Pair) -> String {
    ron::to_string(bodies).unwrap()
}

/// The FNV-1a hash of every state of the run. It changes whenever the controller's behaviour does.
pub fn digest(run: &[(Pair, [Command; 2])]) -> u64 {
    let bytes = run.iter().flat_map(|(bodies, _)| saved(bodies).into_bytes());
    bytes.fold(0xCBF2_9CE4_8422_2325, |digest: u64, byte| {
        (digest ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3)
    })
}
