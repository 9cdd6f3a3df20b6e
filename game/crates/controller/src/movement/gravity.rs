//! Free fall, with one gravity on the way up, another on the way down, and a terminal speed.

use super::Tuning;

/// Falls get no faster than this unless the tuning says otherwise, in m/s.
const TERMINAL_SPEED: f64 = 100.0;

/// The result of some time in free fall.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct Fall {
    /// The upward speed at the end, in m/s.
    pub speed: f64,
    /// The height gained beyond what the mean of the first and last speeds gives, in metres. It is 0
    /// unless the acceleration changed on the way, at the apex or at the terminal speed.
    pub bend: f64,
}

impl Tuning {
    /// Falls for `dt` seconds from an upward `speed`. The path is the same however the time is cut up.
    #[doc(hidden)]
    pub fn fall(&self, speed: f64, dt: f64) -> Fall {
        // A body that was thrown down faster than the terminal speed keeps its speed.
        let fastest = speed.min(-self.terminal_speed.unwrap_or(TERMINAL_SPEED));
        if self.fall_gravity_scale.is_none() && self.terminal_speed.is_none() {
            return Fall { speed: (speed - self.gravity() * dt).max(fastest), bend: 0.0 };
        }
        let (mut now, mut left, mut height) = (speed, dt, 0.0);
        for (gravity, until) in [(self.gravity(), 0.0), (self.fall_gravity(), fastest)] {
            let seconds = ((now - until) / gravity).clamp(0.0, left);
            height += (now - gravity * seconds / 2.0) * seconds;
            (now, left) = (now - gravity * seconds, left - seconds);
        }
        Fall { speed: now, bend: height + now * left - (speed + now) / 2.0 * dt }
    }
}
