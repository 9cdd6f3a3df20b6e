//! Camera soak test: seeded random movement and look input, with the near plane checked every frame.

use footwork_camera::{CameraSetup, Frame, Request, View, Volume};
use footwork_controller::{
    character::Character,
    clock::TickRate,
    collision::{Bounds, World},
    movement::Loadout,
};
use footwork_input::Device;
use footwork_player::{PlayerController, Steer, level::Level};
use glam::{DVec2, DVec3};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{
    geometry::ReferenceWorld,
    player::{InputBurst, RandomPlayer},
};

/// The view turns at up to this many degrees a second, in yaw and in pitch.
const MAX_LOOK_RATE: DVec2 = DVec2::new(720.0, 300.0);

/// The aspect ratios that are tried.
const ASPECTS: [f64; 3] = [4.0 / 3.0, 16.0 / 9.0, 32.0 / 9.0];

/// A frame whose near plane intersected a solid.
#[derive(Clone, Debug, thiserror::Error)]
#[error(
    "the near plane is in a solid at tick {tick}, with the camera at {camera:.3} and the body at {feet:.3}"
)]
#[non_exhaustive]
pub struct Clipped {
    /// The tick of the soak.
    pub tick: u64,
    /// Where the camera was.
    pub camera: DVec3,
    /// Where the body was.
    pub feet: DVec3,
}

/// A camera soak test in progress.
pub struct CameraSoak<'a> {
    world: World,
    volumes: Vec<Volume>,
    loadout: &'a Loadout,
    cameras: &'a CameraSetup,
    geometry: ReferenceWorld,
    player: RandomPlayer,
    random: ChaCha8Rng,
    character: Character,
    controller: PlayerController,
    /// The current burst, how many of its ticks have run, and the look rate in degrees a second.
    burst: (InputBurst, u32, DVec2),
    aspect: f64,
    ticks: u64,
}

impl<'a> CameraSoak<'a> {
    /// `None` if the level has nowhere to stand.
    pub fn new(
        level: Level,
        loadout: &'a Loadout,
        cameras: &'a CameraSetup,
        seed: u64,
    ) -> Option<Self> {
        let Level { world, volumes, .. } = level;
        let (mut player, context) = (RandomPlayer::new(&world, seed), loadout.context(&world));
        Some(Self {
            character: Character::new(player.spawn(&context)?, &context),
            controller: PlayerController::new(View::ThirdPerson, 0.0, 0.0),
            burst: (player.burst(), 0, DVec2::ZERO),
            geometry: ReferenceWorld::new(&world),
            random: ChaCha8Rng::seed_from_u64(!seed),
            aspect: ASPECTS[1],
            ticks: 0,
            world,
            volumes,
            loadout,
            cameras,
            player,
        })
    }

    /// Plays one tick, then checks the camera against an independent index of the solids.
    pub fn tick(&mut self) -> Result<(), Clipped> {
        if self.burst.1 >= self.burst.0.ticks {
            self.start_burst();
        }
        let (rate, (burst, played, look)) = (TickRate::default(), self.burst);
        (self.ticks, self.burst.1) = (self.ticks + 1, played + 1);
        self.world.advance_to(self.ticks, rate);
        let (context, steer) = (self.loadout.context(&self.world), Steer::Toward(burst.toward));
        self.controller.turn(look * rate.dt(), steer, self.cameras, rate.dt());
        self.controller.drive(
            &mut self.character,
            steer,
            burst.command(played).buttons,
            self.cameras,
            &context,
        );
        self.controller.visit(&self.volumes, rate.dt());
        let frame = Frame { dt: rate.dt(), aspect: self.aspect };
        let shot =
            self.controller.shoot(&self.character.pose(1.0), self.cameras, &self.world, frame);

        // Test the near plane's edges and diagonals, ignoring a carried object and a squeezed body.
        let (body, [a, b, c, d]) = (self.character.body(), shot.near_corners(self.aspect));
        let colliders = self.geometry.near(Bounds::around(shot.position, DVec3::ONE));
        let mut colliders = colliders
            .iter()
            .filter(|collider| Some(collider.solid) != body.carrying() && !body.squeezed);
        let time = self.ticks as f64 * rate.dt();
        match colliders.any(|collider| {
            [[a, b], [b, c], [c, d], [d, a], [a, c], [b, d]]
                .into_iter()
                .any(|edge| collider.distance(edge, time) <= 0.0)
        }) {
            true => Err(Clipped { tick: self.ticks, camera: shot.position, feet: body.feet }),
            false => Ok(()),
        }
    }

    fn start_burst(&mut self) {
        let (context, random) = (self.loadout.context(&self.world), &mut self.random);
        if let Some(body) = self
            .player
            .should_respawn(self.character.body())
            .then(|| self.player.spawn(&context))
            .flatten()
        {
            self.character = Character::new(body, &context);
            self.controller.cut_to(0.0);
            self.controller.use_device(if random.r#gen() { Device::Pad } else { Device::Keyboard });
            self.aspect = ASPECTS[random.gen_range(0..ASPECTS.len())];
        }
        let toggles = if self.controller.view() == View::FirstPerson { 0.3 } else { 0.06 };
        for (chance, request) in [
            (toggles, Request::ToggleView),
            (0.05, Request::SwapShoulder),
            (0.05, Request::Recentre),
        ] {
            if random.gen_bool(chance) {
                self.controller.ask(request);
            }
        }
        let look = DVec2::from(MAX_LOOK_RATE.to_array().map(|max| random.gen_range(-max..max)))
            * f64::from(random.gen_bool(0.7));
        self.burst = (self.player.burst(), 0, look);
    }
}
