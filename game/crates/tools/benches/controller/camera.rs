//! The shipped third-person camera, on a gamepad, following a route while the view rotates.

use std::{hint::black_box, path::Path};

use footwork_camera::{CameraSetup, Frame, View};
use footwork_controller::{
    character::{Character, Pose},
    collision::World,
    feedback::Feedback,
    movement::{Body, Command, Context, Placement, Tuning},
};
use footwork_input::Device;
use footwork_player::{PlayerController, Steer};
use glam::DVec2;

use crate::routes::{Route, TICKS};

const DT: f64 = 1.0 / 60.0;

pub struct CameraBench {
    cameras: CameraSetup,
    poses: Vec<Pose>,
}

impl CameraBench {
    pub fn of(route: &Route, world: &World, tuning: &Tuning) -> Self {
        let cameras =
            CameraSetup::load(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../data/cameras"));
        let context = Context::new(tuning, world);
        let mut character =
            Character::new(Body::at(Placement { feet: route.start, yaw: 0.0 }, &context), &context);
        let pose = |_| {
            character.tick(&Command::default().toward(route.toward), &context);
            character.pose(1.0)
        };
        Self {
            cameras: cameras.expect("the shipped cameras load"),
            poses: (0..TICKS).map(pose).collect(),
        }
    }

    /// Updates the camera once per tick of the route: look input, auto-follow, shake and the final
    /// shot.
    pub fn run(&self, world: &World) {
        let mut player = PlayerController::new(View::ThirdPerson, 0.0, -12.0);
        player.use_device(Device::Pad);
        for (frame, pose) in self.poses.iter().enumerate() {
            if frame % 60 == 0 {
                player.feel(Feedback::Landing { strength: 1.0 }, &self.cameras);
            }
            player.turn(DVec2::X * 180.0 * DT, Steer::default(), &self.cameras, DT);
            black_box(player.shoot(pose, &self.cameras, world, Frame::wide(DT)));
        }
    }
}
