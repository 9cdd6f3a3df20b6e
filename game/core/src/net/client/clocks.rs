//! A client's two times: the tick that it predicts, ahead of the server, and the tick that it draws
//! other bodies at, behind it.
//!
//! Both come from measuring how late packets are against the client's own steady clock. Neither
//! steers by its own result, so no latency can make one swing.

use std::collections::VecDeque;

use crate::net::{PATIENCE, RATE};

/// The server should have this many ticks of commands in hand, on top of the jitter.
const BUFFER: f64 = 3.0;

/// Other bodies are drawn this many ticks behind the newest snapshot, on top of the jitter.
const DRAWN_BEHIND: f64 = 9.0;

/// Lateness is judged over this many snapshots, of which this share may be later than is allowed for.
const WINDOW: usize = 30;
const OUTLIERS: f64 = 0.15;

/// The frames whose usual length is allowed for, and the longest allowance, in ticks.
const FRAMES: usize = 5;
const LONGEST_FRAME: f64 = 180.0;

/// A clock closes on its goal at this rate a second. Within the second number of ticks it runs at most
/// the third share fast or slow, which cannot be seen.
const CLOSING_RATE: f64 = 3.0;
const NEAR: f64 = 4.0;
const GENTLE: f64 = 0.05;

/// One that is this many ticks out is set at once.
const FAR: f64 = 60.0;

/// The last few of a measurement.
#[derive(Clone, Debug, Default)]
struct Recent<const N: usize>(VecDeque<f64>);

impl<const N: usize> Recent<N> {
    fn add(&mut self, value: f64) {
        self.0.truncate(N - 1);
        self.0.push_front(value);
    }

    /// The value that this share of them are over.
    fn exceeded_by(&self, share: f64) -> Option<f64> {
        let mut sorted = [f64::MIN; N];
        sorted.iter_mut().zip(&self.0).for_each(|(place, &value)| *place = value);
        sorted.sort_unstable_by(|a, b| b.total_cmp(a));
        (!self.0.is_empty()).then(|| sorted[(self.0.len() as f64 * share) as usize])
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Clocks {
    /// Ticks since the client began.
    local: f64,
    frames: Recent<FRAMES>,
    /// The server's tick as a packet reaches it, less the local time when that was sent.
    up: Recent<WINDOW>,
    /// The local time when a snapshot comes, less its tick.
    down: Recent<WINDOW>,
    pub predicted: f64,
    pub drawn: f64,
    is_set: bool,
}

impl Clocks {
    pub fn pass(&mut self, dt: f64) {
        self.local += dt * RATE;
        self.frames.add((dt * RATE).min(LONGEST_FRAME));
    }

    pub fn seconds(&self) -> f64 {
        self.local / RATE
    }

    pub fn stamp(&self) -> u32 {
        // From 1, so that the first is newer than none.
        (self.seconds() * 1e3).round().max(1.0) as u32
    }

    pub fn hear(&mut self, tick: u64, transit_ms: Option<i64>) {
        self.down.add(self.local - tick as f64);
        transit_ms.into_iter().for_each(|transit| self.up.add(transit as f64 * RATE / 1e3));
    }

    /// The last tick whose command the server will have invented by the time that one sent now is there.
    pub fn hopeless(&self) -> f64 {
        self.up.exceeded_by(OUTLIERS).map_or(0.0, |up| self.local + up + 1.0 - PATIENCE as f64)
    }

    /// Moves both on by a frame of `dt` seconds. `false` until anything has been measured.
    pub fn steer(&mut self, dt: f64) -> bool {
        let Some((up, down)) = self.up.exceeded_by(OUTLIERS).zip(self.down.exceeded_by(0.5)) else {
            return false;
        };
        // A frame's commands leave together at its end, so the first of them is a frame late.
        let frame = self.frames.exceeded_by(0.5).unwrap_or_default().max(1.0);
        let goals = [self.local + up + BUFFER + frame, self.local - down - DRAWN_BEHIND];
        if !std::mem::replace(&mut self.is_set, true) {
            [self.predicted, self.drawn] = goals;
            return true;
        }
        for (clock, goal) in [&mut self.predicted, &mut self.drawn].into_iter().zip(goals) {
            let (passed, before) = (dt * RATE, *clock);
            let error = goal - (before + passed);
            let most = if error.abs() < NEAR { GENTLE } else { 0.5 };
            let closing =
                (error * (CLOSING_RATE * dt).min(1.0)).clamp(-most * passed, most * passed);
            *clock = if error.abs() > FAR { goal } else { before + passed + closing };
        }
        true
    }
}
