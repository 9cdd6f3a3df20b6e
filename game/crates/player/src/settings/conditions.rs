//! Network emulation settings.

use std::fmt;

/// The latency, jitter and packet loss to emulate.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Conditions {
    /// Added to the round trip, half each way.
    pub latency_ms: f64,
    /// Each packet is early or late by up to half of this, so some overtake others.
    pub jitter_ms: f64,
    /// The percentage of packets that are lost in each direction.
    pub loss: f64,
    /// The mean length of a run of lost packets. Up to 1, each is lost by itself.
    pub burst: f64,
}

impl Conditions {
    /// Conditions with no bursts.
    pub fn new(latency_ms: f64, jitter_ms: f64, loss: f64) -> Self {
        Self { latency_ms, jitter_ms, loss, burst: 0.0 }
    }
}

impl fmt::Display for Conditions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ms, {} ms of jitter, {}% lost", self.latency_ms, self.jitter_ms, self.loss)
    }
}
