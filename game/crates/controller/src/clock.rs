//! The fixed tick, and the accumulator that turns frame times into ticks.

use serde::{Deserialize, Serialize};

/// The longest frame that is caught up in full, in seconds. The rest of a longer stall is dropped.
const MAX_FRAME_TIME: f64 = 3.0;

/// Ticks a second, from 30 to 240.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "f64", into = "f64")]
pub struct TickRate(u32);

impl TickRate {
    /// The length of one tick, in seconds.
    pub fn dt(self) -> f64 {
        1.0 / f64::from(self.0)
    }

    /// The nearest whole number of ticks.
    #[doc(hidden)]
    pub fn ticks_in(self, seconds: f64) -> u64 {
        (seconds * f64::from(self.0)).round() as u64
    }
}

impl Default for TickRate {
    fn default() -> Self {
        Self(60)
    }
}

impl TryFrom<f64> for TickRate {
    type Error = String;

    fn try_from(hertz: f64) -> Result<Self, String> {
        if (30.0..=240.0).contains(&hertz) && hertz.fract() == 0.0 {
            Ok(Self(hertz as u32))
        } else {
            Err(format!("`tick_rate` is {hertz}, but must be a whole number from 30 to 240"))
        }
    }
}

impl From<TickRate> for f64 {
    fn from(rate: TickRate) -> Self {
        rate.0.into()
    }
}

/// Counts the ticks that are due as frames of any length go by.
#[derive(Clone, Copy, Debug, Default)]
pub struct Clock {
    rate: TickRate,
    /// Time not yet ticked, as a fraction of a tick.
    accumulator: f64,
}

impl Clock {
    /// A clock with an empty accumulator.
    pub fn new(rate: TickRate) -> Self {
        Self { rate, accumulator: 0.0 }
    }

    /// The rate that it ticks at.
    pub fn rate(&self) -> TickRate {
        self.rate
    }

    /// Lets `seconds` pass, and returns how many ticks to run.
    pub fn advance(&mut self, seconds: f64) -> u32 {
        self.accumulator += seconds.clamp(0.0, MAX_FRAME_TIME) / self.rate.dt();
        // Frames that add up to a whole tick on paper must not fall short by a rounding error.
        let due = (self.accumulator + 1e-9).floor();
        self.accumulator -= due;
        due as u32
    }

    /// The interpolation fraction between the last two ticks, from 0 to 1.
    pub fn blend(&self) -> f64 {
        self.accumulator.max(0.0)
    }

    /// The same, `seconds` after the last of the engine's updates, which are `update_dt` apart.
    #[doc(hidden)]
    pub fn blend_after(&self, seconds: f64, update_dt: f64) -> f64 {
        // When every update runs a tick, what is left over only says which of them runs two.
        let left_over = if update_dt < 0.999 * self.rate.dt() { self.blend() } else { 0.0 };
        (left_over + seconds / self.rate.dt()).clamp(0.0, 1.0)
    }
}

/// A frame rate limiter.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pacer {
    /// When the last frame was due.
    due: f64,
}

impl Pacer {
    /// How many seconds to wait at the time `now` before starting a frame. A `cap` of 0 is none.
    pub fn wait(&mut self, now: f64, cap: f64) -> f64 {
        // Count from when the last frame was due, not when it began, or late wake-ups would add up.
        self.due = if cap > 0.0 { (self.due + 1.0 / cap.max(1.0)).max(now) } else { now };
        self.due - now
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_same_time_gives_the_same_ticks_at_any_frame_rate() {
        for fps in [1, 24, 30, 75, 144, 240] {
            let mut clock = Clock::default();
            let ticks: u32 = (0..fps * 10).map(|_| clock.advance(1.0 / f64::from(fps))).sum();
            assert_eq!(ticks, 600, "{fps} fps");
        }
    }

    #[test]
    fn a_cap_holds_its_rate_through_late_wakes_and_does_not_rush_after_a_stall() {
        let (mut pacer, mut now) = (Pacer::default(), 0.0);
        for _ in 0..300 {
            now += pacer.wait(now, 30.0) + 0.004;
        }
        assert!((now - 10.004).abs() < 1e-9, "{now}");
        assert_eq!(pacer.wait(20.0, 30.0), 0.0);
        assert!((pacer.wait(20.0, 30.0) - 1.0 / 30.0).abs() < 1e-9);
        assert_eq!(pacer.wait(20.0, 0.0), 0.0);
    }

    #[test]
    fn a_long_suspend_is_not_replayed() {
        assert_eq!(Clock::default().advance(3600.0), 180);
    }
}
