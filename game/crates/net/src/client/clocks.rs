//! A client's two clocks: the tick that it predicts, ahead of the server, and the tick that it
//! interpolates other bodies at, behind the server.
//!
//! Both are set by measuring packet delay against the client's own steady clock. Neither feeds back
//! on its own result, so no latency can make one oscillate.

use std::collections::VecDeque;

use crate::{COMMAND_TIMEOUT_TICKS, RATE};

/// The server should have this many ticks of commands buffered, on top of the jitter.
const COMMAND_BUFFER: f64 = 3.0;

/// Other bodies are drawn this many ticks behind the newest snapshot, on top of the jitter.
const INTERPOLATION_DELAY: f64 = 9.0;

/// Delay is measured over this many snapshots, and the slowest fraction are ignored as outliers.
const WINDOW: usize = 30;
const OUTLIERS: f64 = 0.15;

/// The frame time allowed for is the median of this many frames, each capped at this many ticks.
const FRAMES: usize = 5;
const MAX_FRAME_TICKS: f64 = 180.0;

/// A clock approaches its target at `SYNC_RATE` per second. Within `SMALL_ERROR` ticks it runs at
/// most `SMALL_ERROR_SKEW` fast or slow, which cannot be seen.
const SYNC_RATE: f64 = 3.0;
const SMALL_ERROR: f64 = 4.0;
const SMALL_ERROR_SKEW: f64 = 0.05;

/// A clock that is this many ticks off snaps to its target.
const SNAP_ERROR: f64 = 60.0;

/// The last `N` values of a measurement.
#[derive(Clone, Debug, Default)]
struct RecentValues<const N: usize>(VecDeque<f64>);

impl<const N: usize> RecentValues<N> {
    fn add(&mut self, value: f64) {
        self.0.truncate(N - 1);
        self.0.push_front(value);
    }

    /// A percentile: the value that this fraction of them exceed.
    fn exceeded_by(&self, fraction: f64) -> Option<f64> {
        let mut sorted = [f64::MIN; N];
        sorted.iter_mut().zip(&self.0).for_each(|(slot, &value)| *slot = value);
        sorted.sort_unstable_by(|a, b| b.total_cmp(a));
        (!self.0.is_empty()).then(|| sorted[(self.0.len() as f64 * fraction) as usize])
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Clocks {
    /// Ticks since the client began.
    local: f64,
    frames: RecentValues<FRAMES>,
    /// The server's tick as a packet reaches it, less the local time when that was sent.
    up: RecentValues<WINDOW>,
    /// The local time when a snapshot comes, less its tick.
    down: RecentValues<WINDOW>,
    pub predicted: f64,
    pub drawn: f64,
    is_set: bool,
}

impl Clocks {
    pub fn advance(&mut self, dt: f64) {
        self.local += dt * RATE;
        self.frames.add((dt * RATE).min(MAX_FRAME_TICKS));
    }

    pub fn seconds(&self) -> f64 {
        self.local / RATE
    }

    pub fn stamp(&self) -> u32 {
        // From 1, so that the first is newer than none.
        (self.seconds() * 1e3).round().max(1.0) as u32
    }

    pub fn record_snapshot(&mut self, tick: u64, transit_ms: Option<i64>) {
        self.down.add(self.local - tick as f64);
        transit_ms.into_iter().for_each(|transit| self.up.add(transit as f64 * RATE / 1e3));
    }

    /// The last tick that the server will have given up on before a command sent now arrives.
    pub fn last_missed_tick(&self) -> f64 {
        self.up
            .exceeded_by(OUTLIERS)
            .map_or(0.0, |up| self.local + up + 1.0 - COMMAND_TIMEOUT_TICKS as f64)
    }

    /// Advances both clocks by a frame of `dt` seconds. `false` until anything has been measured.
    pub fn synchronize(&mut self, dt: f64) -> bool {
        let Some((up, down)) = self.up.exceeded_by(OUTLIERS).zip(self.down.exceeded_by(0.5)) else {
            return false;
        };
        // A frame's commands leave together at its end, so the first of them is a frame late.
        let frame = self.frames.exceeded_by(0.5).unwrap_or_default().max(1.0);
        let goals =
            [self.local + up + COMMAND_BUFFER + frame, self.local - down - INTERPOLATION_DELAY];
        if !std::mem::replace(&mut self.is_set, true) {
            [self.predicted, self.drawn] = goals;
            return true;
        }
        for (clock, goal) in [&mut self.predicted, &mut self.drawn].into_iter().zip(goals) {
            let (passed, before) = (dt * RATE, *clock);
            let error = goal - (before + passed);
            let max_skew = if error.abs() < SMALL_ERROR { SMALL_ERROR_SKEW } else { 0.5 };
            let correction =
                (error * (SYNC_RATE * dt).min(1.0)).clamp(-max_skew * passed, max_skew * passed);
            *clock = if error.abs() > SNAP_ERROR { goal } else { before + passed + correction };
        }
        true
    }
}
