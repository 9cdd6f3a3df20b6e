//! A designer's instruments in the running game: the last half minute of play, a ghost, and slow time.

mod ghost;
mod history;
mod tempo;

#[cfg(test)]
mod tests;

pub use ghost::Ghost;
pub use history::{History, Moment, Waymark};
pub use tempo::Tempo;
