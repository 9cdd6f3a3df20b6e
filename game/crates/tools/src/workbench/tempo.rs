//! Stopping and slowing time.

/// The time scales that slow motion cycles through.
const SPEEDS: [f64; 3] = [1.0, 0.25, 0.1];

/// The time scale of play. Look input is never slowed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tempo {
    speed_index: usize,
    is_frozen: bool,
    pending_steps: u32,
}

impl Tempo {
    /// Freezes or unfreezes time.
    pub fn toggle_freeze(&mut self) {
        self.is_frozen ^= true;
    }

    /// Stops time, after one more tick.
    pub fn step(&mut self) {
        (self.is_frozen, self.pending_steps) = (true, self.pending_steps + 1);
    }

    /// Switches to the next time scale.
    pub fn slow_down(&mut self) {
        self.speed_index = (self.speed_index + 1) % SPEEDS.len();
    }

    /// The game time that passes in a frame of `dt` real seconds, where a tick lasts `tick` seconds.
    pub fn pass(&mut self, dt: f64, tick: f64) -> f64 {
        let steps = f64::from(std::mem::take(&mut self.pending_steps));
        steps * tick + if self.is_frozen { 0.0 } else { dt * SPEEDS[self.speed_index] }
    }

    /// The HUD's label for it; `None` at normal speed.
    pub fn label(&self) -> Option<String> {
        match (self.is_frozen, self.speed_index) {
            (true, _) => Some("time stopped".to_owned()),
            (_, 0) => None,
            (_, speed_index) => Some(format!("{:.0}% speed", 100.0 * SPEEDS[speed_index])),
        }
    }
}
