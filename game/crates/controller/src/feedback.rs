//! Feedback events for the player. The sender needs no camera: camera shakes and gamepad rumble
//! both respond to these.

use glam::DVec3;

use crate::movement::Event;

/// A landing from this high has a strength of 1, in metres. Strength scales with impact speed.
const FULL_STRENGTH_FALL: f64 = 5.0;

/// One feedback event. A strength of 1 is the usual.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Feedback {
    /// A hard landing.
    Landing {
        /// How hard.
        strength: f64,
    },
    /// A sudden burst of speed.
    Dash,
    /// Running into something, or being struck.
    Impact {
        /// How hard.
        strength: f64,
    },
    /// An explosion somewhere.
    Blast {
        /// Where.
        at: DVec3,
        /// How big.
        strength: f64,
    },
}

impl Feedback {
    /// The feedback for a tick's events. An ordinary landing gives none.
    pub fn of(events: &[Event]) -> impl Iterator<Item = Self> {
        events.iter().filter_map(|event| match *event {
            Event::Land { fall_height } if events.contains(&Event::HardLand) => {
                Some(Self::Landing { strength: (fall_height / FULL_STRENGTH_FALL).sqrt().min(2.0) })
            }
            Event::Dodge | Event::Blink | Event::Charge | Event::WallDash => Some(Self::Dash),
            Event::Hit { .. } => Some(Self::Impact { strength: 1.0 }),
            _ => None,
        })
    }
}

/// A shorter fall than this, in metres, is a step down and not a landing.
const MIN_FALL: f64 = 0.3;

/// One pulse of a pad's motors.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rumble {
    /// From 0 to 1.
    pub strength: f64,
    /// How long it lasts.
    pub seconds: f64,
}

impl Rumble {
    /// The rumble for the landings among `events`, with the player's setting at `scale`.
    #[doc(hidden)]
    pub fn of(events: &[Event], scale: f64) -> Option<Self> {
        let fall = |event: &Event| match *event {
            Event::Land { fall_height } => fall_height,
            _ => 0.0,
        };
        let fall = events.iter().map(fall).fold(0.0, f64::max);
        let force = (fall / FULL_STRENGTH_FALL).sqrt().min(1.0);
        (fall >= MIN_FALL && scale > 0.0)
            .then_some(Self { strength: force * scale, seconds: 0.05 + 0.2 * force })
    }

    /// The pulse of the hardest landing.
    #[doc(hidden)]
    pub fn sample(scale: f64) -> Option<Self> {
        Self::of(&[Event::Land { fall_height: FULL_STRENGTH_FALL }], scale)
    }
}
