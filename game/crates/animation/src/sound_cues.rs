//! The sounds that a body makes by moving, and how loud each is.

use footwork_controller::{
    collision::Surface,
    movement::{Event, Side},
};

use crate::{Footstep, Underfoot};

/// A step is at its loudest from this speed on, in m/s, and a landing from this fall, in metres.
const LOUDEST_SPEED: f64 = 6.5;
const LOUDEST_FALL: f64 = 3.0;

/// A lesser fall than this is only a footstep, in metres.
const MIN_FALL: f64 = 0.15;

/// What causes a sound.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs, reason = "the names say it all")]
#[non_exhaustive]
pub enum SoundCause {
    Step(Surface),
    WallStep,
    WallEnter,
    Jump,
    Landing,
}

/// A sound to play once.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SoundCue {
    /// What caused it.
    pub cause: SoundCause,
    /// From 0 to 1.
    pub gain: f64,
    /// The speed to play it at, near 1.
    pub pitch: f64,
}

impl SoundCue {
    /// The sound of a footstep. No two in a row are quite alike.
    pub fn of_step(step: &Footstep) -> Self {
        let cause = match step.on {
            Underfoot::Floor(surface) => SoundCause::Step(surface),
            Underfoot::Wall => SoundCause::WallStep,
        };
        let foot = if step.side == Side::Left { 0.97 } else { 1.03 };
        let pitch = foot + 0.025 * libm::sin(37.0 * step.place.element_sum());
        Self { cause, gain: 0.25 + 0.75 * (step.speed / LOUDEST_SPEED).min(1.0), pitch }
    }

    /// The sound of an event, if it makes one.
    pub fn of_event(event: &Event) -> Option<Self> {
        let (cause, gain) = match *event {
            Event::Jump { .. } | Event::WallJump | Event::WallDash | Event::Dodge => {
                (SoundCause::Jump, 1.0)
            }
            Event::WallEnter { .. } => (SoundCause::WallEnter, 1.0),
            Event::Land { fall_height } if fall_height >= MIN_FALL => {
                (SoundCause::Landing, (fall_height / LOUDEST_FALL).sqrt().min(1.0))
            }
            _ => return None,
        };
        Some(Self { cause, gain, pitch: 1.0 })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_landing_is_as_loud_as_its_speed_and_a_kerb_is_silent() {
        let gain =
            |fall_height| SoundCue::of_event(&Event::Land { fall_height }).map(|cue| cue.gain);
        assert_eq!([0.1, 0.75, 3.0, 50.0].map(gain), [None, Some(0.5), Some(1.0), Some(1.0)]);
    }
}
