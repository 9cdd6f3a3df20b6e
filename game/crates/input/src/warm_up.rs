//! A window's first frames compile shaders, so their time and mouse motion are discarded.

use super::InputEvent;

const FRAMES: u32 = 2;

/// Keeps the time and the mouse motion of a window's first frames out of play.
#[derive(Clone, Copy, Debug, Default)]
pub struct WarmUp {
    frames: u32,
}

impl WarmUp {
    /// Whether those frames have been drawn.
    pub fn is_over(self) -> bool {
        self.frames >= FRAMES
    }

    /// Whether an event should reach the game.
    pub fn admits(self, event: InputEvent) -> bool {
        self.is_over() || !matches!(event, InputEvent::MouseMotion(_))
    }

    /// Counts a frame that took `dt` seconds, and returns how much of that time to simulate.
    pub fn frame(&mut self, dt: f64) -> f64 {
        if self.is_over() {
            return dt;
        }
        self.frames += 1;
        0.0
    }
}
