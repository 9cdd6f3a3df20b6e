//! Stopping and slowing time.

/// The speeds that slow motion goes round.
const SPEEDS: [f64; 3] = [1.0, 0.25, 0.1];

/// How fast play goes. Looking round is never slowed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tempo {
    slowness: usize,
    is_frozen: bool,
    steps_owed: u32,
}

impl Tempo {
    /// Stops time, or lets it go on.
    pub fn toggle_freeze(&mut self) {
        self.is_frozen ^= true;
    }

    /// Stops time, after one more tick.
    pub fn step(&mut self) {
        (self.is_frozen, self.steps_owed) = (true, self.steps_owed + 1);
    }

    /// Goes on to the next speed.
    pub fn slow_down(&mut self) {
        self.slowness = (self.slowness + 1) % SPEEDS.len();
    }

    /// How much of a frame of `dt` seconds is play, where a tick lasts `tick` seconds.
    pub fn pass(&mut self, dt: f64, tick: f64) -> f64 {
        let steps = f64::from(std::mem::take(&mut self.steps_owed));
        steps * tick + if self.is_frozen { 0.0 } else { dt * SPEEDS[self.slowness] }
    }

    /// What the HUD says of it; `None` at the usual speed.
    pub fn label(&self) -> Option<String> {
        match (self.is_frozen, self.slowness) {
            (true, _) => Some("time stopped".to_owned()),
            (_, 0) => None,
            (_, slowness) => Some(format!("{:.0}% speed", 100.0 * SPEEDS[slowness])),
        }
    }
}
