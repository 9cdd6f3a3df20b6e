//! How a mode has its character drawn.

use glam::DVec3;

use super::Mover;
use crate::movement::{Body, Command, Context, Mode, tick::TickState};

/// Which part of a mode's clip is shown.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum ClipTime {
    /// It plays once, and holds its last frame.
    Once,
    /// It repeats, at this multiple of its own speed.
    Looped(f64),
    /// This fraction of the way through, as for a clip that follows the distance climbed.
    At(f64),
}

/// Where a palm, or the ball of a foot, is put.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grip {
    /// In the world.
    pub point: DVec3,
    /// From 0, which leaves the limb as the clip has it, to 1.
    pub weight: f64,
}

/// A clip, and where the hands and feet go. A change of clip is blended.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ModePose {
    /// One of the rig's script clips.
    pub clip: &'static str,
    /// How it plays.
    pub time: ClipTime,
    /// The left hand and the right.
    pub hands: [Option<Grip>; 2],
    /// The left foot and the right.
    pub feet: [Option<Grip>; 2],
}

impl ModePose {
    /// A clip, with the limbs left as it has them.
    pub fn new(clip: &'static str, time: ClipTime) -> Self {
        Self { clip, time, hands: [None; 2], feet: [None; 2] }
    }

    /// The pose that `body`'s mode gives it when it is at `feet`.
    #[doc(hidden)]
    pub fn of(body: &Body, feet: DVec3, context: &Context) -> Option<Self> {
        let Mode::Custom(active) = body.mode else { return None };
        let mode = context.modes.named(active.name())?;
        let mut tick = TickState::begin(&Body { feet, ..*body }, &Command::default(), context);
        tick.carried_velocity = tick.base_velocity;
        mode.pose(&active.state, &Mover::new(&mut tick))
    }
}
