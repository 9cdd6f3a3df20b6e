//! Network emulation: delay, jitter and loss, from a seed.

use std::collections::VecDeque;

use footwork_player::settings::Conditions;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// A link that holds this many messages loses any more, as a full router does.
const MAX_QUEUED: usize = 1 << 16;

/// One direction of an emulated network.
#[derive(Debug)]
#[doc(hidden)]
pub struct Link<T> {
    random: ChaCha8Rng,
    is_losing: bool,
    /// In order of when they are due.
    held: VecDeque<(f64, T)>,
}

impl<T> Link<T> {
    pub fn new(seed: u64) -> Self {
        Self { random: ChaCha8Rng::seed_from_u64(seed), is_losing: false, held: VecDeque::new() }
    }

    pub fn send(&mut self, message: T, now: f64, conditions: &Conditions) {
        let (loss, burst) = (conditions.loss / 100.0, conditions.burst);
        let chance = match self.is_losing {
            _ if burst <= 1.0 || loss >= 1.0 => loss,
            true => 1.0 - 1.0 / burst,
            false => loss / (1.0 - loss) / burst,
        };
        self.is_losing = self.random.r#gen::<f64>() < chance;
        let delay =
            conditions.latency_ms / 2.0 + conditions.jitter_ms * self.random.gen_range(-0.5..0.5);
        if !self.is_losing && self.held.len() < MAX_QUEUED {
            let due = now + delay.max(0.0) / 1e3;
            self.held.insert(self.held.partition_point(|held| held.0 <= due), (due, message));
        }
    }

    pub fn take_due(&mut self, now: f64) -> impl Iterator<Item = T> {
        let due = self.held.partition_point(|held| held.0 <= now + 1e-9);
        self.held.drain(..due).map(|(_, message)| message)
    }
}
