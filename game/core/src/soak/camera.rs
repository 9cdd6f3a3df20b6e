//! Seeded random play with random looking, and the near plane checked on every frame.

use glam::{DVec2, DVec3};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{
    geometry::Geometry,
    player::{Burst, RandomPlayer},
};
use crate::{
    camera::{CameraSetup, Frame, Request, View, Volume},
    character::Character,
    clock::TickRate,
    collision::{Bounds, World},
    input::Device,
    level::Level,
    movement::Loadout,
    pilot::{Pilot, Steer},
};

/// The view turns at up to this many degrees a second, in yaw and in pitch.
const FASTEST_LOOK: DVec2 = DVec2::new(720.0, 300.0);

/// The shapes of window that are tried.
const ASPECTS: [f64; 3] = [4.0 / 3.0, 16.0 / 9.0, 32.0 / 9.0];

/// A frame whose near plane met a solid.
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

/// A soak of the camera in progress.
pub struct CameraSoak<'a> {
    world: World,
    volumes: Vec<Volume>,
    loadout: &'a Loadout,
    cameras: &'a CameraSetup,
    geometry: Geometry,
    player: RandomPlayer,
    random: ChaCha8Rng,
    character: Character,
    pilot: Pilot,
    /// The input, the ticks of it so far, and the look's degrees a second.
    burst: (Burst, u32, DVec2),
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
            character: Character::new(player.drop_in(&context)?, &context),
            pilot: Pilot::new(View::ThirdPerson, 0.0, 0.0),
            burst: (player.burst(), 0, DVec2::ZERO),
            geometry: Geometry::new(&world),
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

    /// Plays one more tick, and checks a frame at its end with an index of the solids that is its own.
    pub fn tick(&mut self) -> Result<(), Clipped> {
        if self.burst.1 >= self.burst.0.ticks {
            self.start_burst();
        }
        let (rate, (burst, played, look)) = (TickRate::default(), self.burst);
        (self.ticks, self.burst.1) = (self.ticks + 1, played + 1);
        self.world.advance_to(self.ticks, rate);
        let (context, steer) = (self.loadout.context(&self.world), Steer::Toward(burst.toward));
        self.pilot.turn(look * rate.dt(), steer, self.cameras, rate.dt());
        self.pilot.drive(
            &mut self.character,
            steer,
            burst.command(played).buttons,
            self.cameras,
            &context,
        );
        self.pilot.visit(&self.volumes, rate.dt());
        let frame = Frame { dt: rate.dt(), aspect: self.aspect };
        let shot = self.pilot.shoot(&self.character.pose(1.0), self.cameras, &self.world, frame);

        // The near plane's edges and diagonals. A load is passed through, and a squeezed body has no room.
        let (body, [a, b, c, d]) = (self.character.body(), shot.near_corners(self.aspect));
        let parts = self.geometry.near(Bounds::around(shot.position, DVec3::ONE));
        let mut parts =
            parts.iter().filter(|part| Some(part.solid) != body.carrying() && !body.squeezed);
        let time = self.ticks as f64 * rate.dt();
        match parts.any(|part| {
            [[a, b], [b, c], [c, d], [d, a], [a, c], [b, d]]
                .into_iter()
                .any(|edge| part.distance(edge, time) <= 0.0)
        }) {
            true => Err(Clipped { tick: self.ticks, camera: shot.position, feet: body.feet }),
            false => Ok(()),
        }
    }

    fn start_burst(&mut self) {
        let (context, random) = (self.loadout.context(&self.world), &mut self.random);
        if let Some(body) = self
            .player
            .moves_on(self.character.body())
            .then(|| self.player.drop_in(&context))
            .flatten()
        {
            self.character = Character::new(body, &context);
            self.pilot.cut_to(0.0);
            self.pilot.use_device(if random.r#gen() { Device::Pad } else { Device::Keyboard });
            self.aspect = ASPECTS[random.gen_range(0..ASPECTS.len())];
        }
        let toggles = if self.pilot.view() == View::FirstPerson { 0.3 } else { 0.06 };
        for (chance, request) in [
            (toggles, Request::ToggleView),
            (0.05, Request::SwapShoulder),
            (0.05, Request::Recentre),
        ] {
            if random.gen_bool(chance) {
                self.pilot.ask(request);
            }
        }
        let look = DVec2::from(FASTEST_LOOK.to_array().map(|most| random.gen_range(-most..most)))
            * f64::from(random.gen_bool(0.7));
        self.burst = (self.player.burst(), 0, look);
    }
}
