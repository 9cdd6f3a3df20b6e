//! A crouch slide: the game's own movement mode. Crouch while sprinting to start one.

use footwork::{
    controller::{
        glam::Vec3Swizzles,
        math::{flat, level, yaw_of},
        movement::{ClipTime, ModePose, MovementMode, Mover, Tuning},
    },
    prelude::*,
};
use fyrox::{
    core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    script::ScriptTrait,
};
use serde::{Deserialize, Serialize};

/// Lets the character on the same node slide. The fields are the mode's tuning.
#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "9d41c7b2-58e3-4a06-b7f9-2e6a13d8c540")]
#[derive(PartialEq, Serialize, Deserialize)]
#[visit(optional)]
pub struct Slide {
    /// The speed that it starts at, in m/s.
    pub start_speed: f64,
    /// The most that a slope speeds it up to, in m/s.
    pub max_speed: f64,
    /// How fast it slows on the flat, in m/s².
    pub friction: f64,
    /// How hard the stick pushes it sideways, in m/s².
    pub steering: f64,
}

impl Default for Slide {
    fn default() -> Self {
        Self { start_speed: 7.5, max_speed: 12.0, friction: 5.0, steering: 4.0 }
    }
}

impl ScriptTrait for Slide {}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Phase {
    Starting,
    Sliding,
}

impl MovementMode for Slide {
    const NAME: &'static str = "slide";
    const EVENTS: &'static [&'static str] = &["scrape"];
    const BUTTONS: &'static [Button] = &[Button::Crouch];
    type State = Phase;

    fn start(&self, mover: &Mover) -> Option<Phase> {
        let is_fast = flat(mover.velocity()).length() > mover.tuning().walk_speed * 1.1;
        let is_crouching = mover.command().buttons.has(Button::Crouch);
        (is_fast && is_crouching && mover.body().is_grounded()).then_some(Phase::Starting)
    }

    fn step(&self, phase: Phase, mover: &mut Mover) -> Option<Phase> {
        let (floor, command, dt) = (mover.floor()?, mover.command(), mover.dt());
        let mut before = flat(mover.velocity());
        // The mode ends without moving the body, so ordinary movement has this tick, and can jump.
        if !command.buttons.has(Button::Crouch)
            || mover.body().is_downed()
            || command.buttons.has(Button::Jump)
            || before.length() < mover.tuning().crouch_speed
        {
            return None;
        }
        if let Phase::Starting = phase {
            before = before.clamp_length_min(self.start_speed);
            mover.emit("scrape");
        }

        let downhill = flat(floor.normal) * floor.normal.y * mover.tuning().gravity();
        let sideways = level(command.wish()).reject_from(before) * self.steering;
        let after = (before + (downhill + sideways) * dt)
            .move_towards(DVec3::ZERO, self.friction * dt)
            .clamp_length_max(self.max_speed);
        mover.set_velocity(after);
        mover.face(yaw_of(before.xz()));
        // Moving at the tick's mean velocity makes a slide as long at any tick rate.
        mover.walk(before.midpoint(after) * dt).then_some(Phase::Sliding)
    }

    fn top_speed(&self, _: &Tuning) -> f64 {
        self.max_speed
    }

    fn pose(&self, _: Phase, _: &Mover) -> Option<ModePose> {
        Some(ModePose::new("Slide", ClipTime::Once))
    }
}
