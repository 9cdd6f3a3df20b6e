//! The shipped third-person camera, on a gamepad, following a route while the view swings about.

use std::{hint::black_box, path::Path};

use footwork_core::{
    camera::{CameraSetup, Frame, View},
    character::{Character, Pose},
    collision::World,
    feedback::Feedback,
    glam::DVec2,
    input::Device,
    movement::{Body, Command, Context, Placement, Tuning},
    pilot::{Pilot, Steer},
};

use crate::routes::{Route, TICKS};

const DT: f64 = 1.0 / 60.0;

pub struct Film {
    cameras: CameraSetup,
    poses: Vec<Pose>,
}

impl Film {
    pub fn of(route: &Route, world: &World, tuning: &Tuning) -> Self {
        let cameras =
            CameraSetup::load(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../data/cameras"));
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

    /// One frame for each tick of the route: its look, its follows, a shake, and the shot.
    pub fn shoot(&self, world: &World) {
        let mut pilot = Pilot::new(View::ThirdPerson, 0.0, -12.0);
        pilot.use_device(Device::Pad);
        for (frame, pose) in self.poses.iter().enumerate() {
            if frame % 60 == 0 {
                pilot.feel(Feedback::Landing { strength: 1.0 }, &self.cameras);
            }
            pilot.turn(DVec2::X * 180.0 * DT, Steer::default(), &self.cameras, DT);
            black_box(pilot.shoot(pose, &self.cameras, world, Frame::wide(DT)));
        }
    }
}
