//! A whole character, as a game runs one: a tick, a skeleton's pose and a camera frame.

use std::{hint::black_box, sync::Arc};

use footwork_animation::{Animator, Rig};
use footwork_camera::{CameraSetup, Frame, View};
use footwork_controller::{
    character::Character,
    collision::World,
    math::yaw_of,
    movement::{Body, Buttons, Context, Placement, Tuning},
};
use footwork_player::{PlayerController, Steer};

use crate::routes::{Route, TICKS};

pub struct CharacterBench {
    rig: Arc<Rig>,
    cameras: CameraSetup,
}

impl CharacterBench {
    pub fn shipped() -> Self {
        Self { rig: footwork_testing::mannequin(), cameras: footwork_testing::cameras() }
    }

    pub fn run(&self, route: &Route, world: &World, tuning: &Tuning) {
        let (context, yaw) = (Context::new(tuning, world), yaw_of(route.toward));
        let body = Body::at(Placement { feet: route.start, yaw }, &context);
        let mut character = Character::new(body, &context);
        let mut player = PlayerController::new(View::ThirdPerson, yaw, -12.0);
        let mut animator = Animator::new(self.rig.clone());
        let (steer, frame) = (Steer::Toward(route.toward), Frame::wide(context.rate.dt()));
        for _ in 0..TICKS {
            player.drive(&mut character, steer, Buttons::default(), &self.cameras, &context);
            let skeleton = animator.animate(&character, 1.0, player.gaze(&self.cameras), &context);
            let pose = character.pose(1.0).with_figure(&skeleton);
            black_box(player.shoot(&pose, &self.cameras, world, frame));
        }
    }
}
