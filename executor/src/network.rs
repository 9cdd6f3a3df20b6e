//! What playing, `server` and `bots` share.

use std::{ops::RangeInclusive, sync::mpsc};

use clap::Args;
use footwork_net::Conditions;

#[derive(Args)]
#[command(next_help_heading = "Network emulation")]
pub struct Emulation {
    /// Add this to the round trip
    #[arg(long, value_name = "MS", default_value_t = 0.0, value_parser = within(0.0..=2000.0))]
    latency_ms: f64,
    /// Make each packet early or late by up to half of this
    #[arg(long, value_name = "MS", default_value_t = 0.0, value_parser = within(0.0..=1000.0))]
    jitter_ms: f64,
    /// Lose this percentage of the packets in each direction
    #[arg(long, value_name = "PERCENT", default_value_t = 0.0, value_parser = within(0.0..=100.0))]
    loss: f64,
}

impl Emulation {
    pub fn conditions(&self) -> Conditions {
        Conditions::new(self.latency_ms, self.jitter_ms, self.loss)
    }
}

/// Reads a number that must be in a range.
pub fn within(range: RangeInclusive<f64>) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| {
        let number = text.trim().parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| format!("give a number from {} to {}", range.start(), range.end()))
    }
}

/// Each Ctrl-C, or request to end, which no longer ends the program by itself.
pub fn interrupts() -> Result<mpsc::Receiver<()>, ctrlc::Error> {
    let (sender, receiver) = mpsc::channel();
    ctrlc::set_handler(move || _ = sender.send(())).map(|()| receiver)
}
