//! In-game tools for designers: the last half minute of play, ghost playback, and slow motion.

mod ghost;
mod history;
mod tempo;

#[cfg(test)]
mod tests;

pub use ghost::Ghost;
pub use history::{History, Moment, TrailMarker};
pub use tempo::Tempo;
