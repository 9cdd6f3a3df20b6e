//! The camera's tests. Most guard against a known camera fault, with its measurements as the limit.

mod aiming;
mod blending;
mod collision;
mod comfort;
mod files;
mod following;
mod framing;
mod gaps;
mod modes;
mod sequences;
mod shakes;

use std::{fs, sync::Arc};

use footwork_camera::*;
use footwork_controller::{
    character::Character,
    clock::Clock,
    collision::{Capsule, Solid},
    look::Device,
    movement::{Body, Button, Buttons, Placement},
};
use footwork_player::{PlayerController, Steer};
use footwork_testing::*;
use glam::{DAffine3, DVec2, DVec3};

/// A player's character, run as in the game: look input, any ticks that are due, and then a shot.
#[derive(Clone)]
struct CameraSim {
    fixture: Rig,
    cameras: CameraSetup,
    volumes: Vec<Volume>,
    character: Character,
    player: PlayerController,
    clock: Clock,
    fps: f64,
    aspect: f64,
    steer: Steer,
    buttons: Buttons,
    /// Degrees a second of yaw and pitch.
    turn: DVec2,
}

impl CameraSim {
    /// In third person, facing +Z.
    fn at(solids: impl IntoIterator<Item = Solid>, feet: [f64; 3]) -> Self {
        let fixture = Rig::new(solids.into_iter().chain([floor()]), feet);
        let (character, player) = (
            Character::new(fixture.body, &fixture.context()),
            PlayerController::new(View::ThirdPerson, 0.0, 0.0),
        );
        let (volumes, clock, steer, buttons, turn) = Default::default();
        Self {
            fixture,
            cameras: cameras(),
            volumes,
            character,
            player,
            clock,
            fps: 60.0,
            aspect: 16.0 / 9.0,
            steer,
            buttons,
            turn,
        }
    }

    fn in_the_open() -> Self {
        Self::at([], [0.0; 3])
    }

    fn with_rig(mut self, rig: CameraRig) -> Self {
        self.cameras.third_person = Preset::from(rig).into();
        self
    }

    fn looking(mut self, view: View, yaw: f64, pitch: f64) -> Self {
        self.player = PlayerController::new(view, yaw, pitch);
        self
    }

    fn on_a_pad(mut self) -> Self {
        self.player.use_device(Device::Pad);
        self
    }

    fn go(&mut self, toward: [f64; 2], buttons: &[Button]) -> &mut Self {
        (self.steer, self.buttons) =
            (Steer::Toward(toward.into()), buttons.iter().copied().collect());
        self
    }

    fn turning(&mut self, yaw: f64, pitch: f64) -> &mut Self {
        self.turn = DVec2::new(yaw, pitch);
        self
    }

    fn ask(&mut self, request: Request) -> &mut Self {
        self.player.ask(request);
        self
    }

    fn frame(&mut self, dt: f64) -> Shot {
        let context = self.fixture.context();
        self.player.turn(self.turn * dt, self.steer, &self.cameras, dt);
        for _ in 0..self.clock.advance(dt) {
            self.player.drive(
                &mut self.character,
                self.steer,
                self.buttons,
                &self.cameras,
                &context,
            );
            self.player.visit(&self.volumes, context.rate.dt());
        }
        let pose = self.character.pose(self.clock.blend());
        self.player.shoot(
            &pose,
            &self.cameras,
            &self.fixture.world,
            Frame { dt, aspect: self.aspect },
        )
    }

    /// `observe` sees each frame as it is made.
    fn watch<T>(&mut self, seconds: f64, mut observe: impl FnMut(&Self, Shot) -> T) -> Vec<T> {
        let frames = (seconds * self.fps).round() as u32;
        let frame = |_| {
            let shot = self.frame(1.0 / self.fps);
            observe(self, shot)
        };
        (0..frames).map(frame).collect()
    }

    fn run(&mut self, seconds: f64) -> Vec<Shot> {
        self.watch(seconds, |_, shot| shot)
    }

    fn after(&mut self, seconds: f64) -> Shot {
        self.run(seconds).pop().unwrap()
    }

    fn report(&self) -> Report {
        self.player.report(&self.cameras).unwrap()
    }

    fn winner(&self) -> String {
        self.report().blend.pop().unwrap().0.to_string()
    }

    fn teleport(&mut self, feet: [f64; 3]) {
        let context = self.fixture.context();
        self.character =
            Character::new(Body::at(Placement { feet: feet.into(), yaw: 0.0 }, &context), &context);
    }

    fn is_clear(&self, shot: &Shot) -> bool {
        shot.near_corners(self.aspect)
            .iter()
            .all(|&corner| self.fixture.world.clearance(&Capsule::ball(corner, 0.0), 1.0) > 0.0)
    }
}

fn rig(name: &str) -> CameraRig {
    CameraRig::load(&data(&format!("cameras/{name}.camera"))).unwrap()
}

fn preset(rig: CameraRig) -> Option<Arc<Preset>> {
    Some(Preset::from(rig).into())
}

/// Reads `text` as a file of a kind, with `DATA` standing for the shipped data folder.
fn read<T: Linked>(text: &str) -> Result<T, String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine").with_extension(T::EXTENSIONS[0]);
    fs::write(&path, text.replace("DATA/", &data("").to_string_lossy().replace('\\', "/")))
        .unwrap();
    T::load(&path).map_err(|error| error.to_string())
}

/// The shipped third-person rig, with some fields replaced.
fn third_person(fields: &str) -> CameraRig {
    read(&format!("(base: \"DATA/cameras/third_person.camera\", {fields})")).unwrap()
}

fn volume(id: u64, from: [f64; 3], to: [f64; 3]) -> Volume {
    let (from, to) = (DVec3::from(from), DVec3::from(to));
    Volume::new(id, DAffine3::from_translation(from.midpoint(to)) * DAffine3::from_scale(to - from))
}

fn arm(shot: &Shot) -> f64 {
    shot.position.distance(shot.pivot)
}

/// Where a point is in a 16:9 frame, right and up, with the edges at 1.
fn on_screen(shot: &Shot, point: DVec3) -> DVec2 {
    let local = shot.axes().transpose() * (point - shot.position);
    DVec2::new(-local.x, local.y)
        / local.z
        / DVec2::new(1.0, 9.0 / 16.0)
        / (shot.fov / 2.0).to_radians().tan()
}

fn steps(shots: &[Shot]) -> impl Iterator<Item = f64> {
    shots.windows(2).map(|pair| pair[0].position.distance(pair[1].position))
}
