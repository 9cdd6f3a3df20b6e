//! What a player should feel of something that happened. Whoever says so names no camera: a shake
//! answers it today, and rumble or sound can too.

use glam::DVec3;

use crate::movement::Event;

/// A landing from this high has a strength of 1, in metres. It grows as the speed does.
const FULL_FALL: f64 = 5.0;

/// Something to be felt. A strength of 1 is the usual.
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
    /// What there is to feel in a tick's events. An ordinary landing is nothing.
    pub fn of(events: &[Event]) -> impl Iterator<Item = Self> {
        events.iter().filter_map(|event| match *event {
            Event::Land { fall_height } if events.contains(&Event::HardLand) => {
                Some(Self::Landing { strength: (fall_height / FULL_FALL).sqrt().min(2.0) })
            }
            Event::Dodge | Event::Blink | Event::Charge | Event::WallDash => Some(Self::Dash),
            Event::Hit { .. } => Some(Self::Impact { strength: 1.0 }),
            _ => None,
        })
    }
}
