//! The paths that clips are walked along. Those that change speed come from the real controller.

use footwork_camera::{CameraSetup, View};
use footwork_controller::{
    character::Character,
    collision::{Shape, Solid, Surface, World},
    math::{heading, wrap_degrees, yaw_turn},
    movement::{Body, Context, Placement, Tuning},
};
use footwork_player::{PlayerController, Steer, TickInput};
use glam::{DAffine3, DVec2, DVec3, dvec3};

use crate::curves::ease;

/// Frames a second.
pub const RATE: f64 = 60.0;

/// A position on the floor and a facing, in degrees that count whole turns.
#[derive(Clone, Copy, Debug, Default)]
pub struct PathRoot {
    pub position: DVec3,
    pub yaw: f64,
}

impl PathRoot {
    /// A world point in this root's local space.
    pub fn to_local(self, point: DVec3) -> DVec3 {
        yaw_turn(-self.yaw) * (point - self.position)
    }
}

/// A root for each frame. Frames before the first and after the last are the same as those.
pub struct Path(pub Vec<PathRoot>);

impl Path {
    /// Frames in a path, and the one that a change comes at: time enough to settle before and after.
    pub const FRAMES: isize = 540;
    pub const CHANGE: isize = 240;

    pub fn frames() -> impl Iterator<Item = isize> {
        0..Self::FRAMES
    }

    pub fn steady(speed: f64, direction: f64) -> Self {
        let velocity = yaw_turn(direction) * DVec3::Z * speed;
        Self(
            Self::frames()
                .map(|frame| PathRoot { position: velocity * (frame as f64 / RATE), yaw: 0.0 })
                .collect(),
        )
    }

    pub fn on_the_spot(degrees: f64) -> Self {
        let frames = 20.0 + degrees / 9.0;
        let yaw = |frame: isize| degrees * ease(0.0, frames, (frame - Self::CHANGE) as f64);
        Self(
            Self::frames()
                .map(|frame| PathRoot { position: DVec3::ZERO, yaw: yaw(frame) })
                .collect(),
        )
    }

    /// A run of the controller whose input changes at frame `change`. Each input is a yaw, or `None`.
    pub fn driven(view: View, speed: f64, directions: [Option<f64>; 2], change: isize) -> Self {
        let under = DAffine3::from_translation(DVec3::NEG_Y * 0.5);
        let floor =
            Solid::new(&Shape::Box { size: dvec3(200.0, 1.0, 200.0) }, under, Surface::Default);
        let (world, mut tuning) = (World::new(floor), Tuning::default());
        tuning.walk_speed = speed;
        let context = Context::new(&tuning, &world);
        let cameras = CameraSetup::default();
        let mut character = Character::new(Body::at(Placement::default(), &context), &context);
        let (mut player, mut yaw) = (PlayerController::new(view, 0.0, 0.0), 0.0);
        let root = |frame: isize| {
            let mut input = TickInput::default();
            input.steer =
                Steer::Toward(directions[usize::from(frame > change)].map_or(DVec2::ZERO, heading));
            player.play(&input, &mut character, &cameras, &context);
            yaw += wrap_degrees(character.body().facing - yaw);
            PathRoot { position: character.body().feet.with_y(0.0), yaw }
        };
        Self(Self::frames().map(root).collect())
    }

    pub fn at(&self, frame: isize) -> PathRoot {
        self.0[frame.clamp(0, Self::FRAMES - 1) as usize]
    }

    pub fn velocity(&self, frame: isize) -> DVec3 {
        let frame = frame.clamp(1, Self::FRAMES - 2);
        (self.at(frame + 1).position - self.at(frame - 1).position) * (RATE / 2.0)
    }
}
