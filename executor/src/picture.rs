//! The options of every command that draws.

use std::ops::RangeInclusive;

use clap::ValueEnum;
use footwork::Quality;

/// The smallest and largest side of a window, in pixels.
const SIDES: RangeInclusive<u32> = 64..=8192;

#[derive(Clone, Copy, ValueEnum)]
pub enum QualityName {
    Low,
    Medium,
    High,
}

impl From<QualityName> for Quality {
    fn from(name: QualityName) -> Self {
        match name {
            QualityName::Low => Self::Low,
            QualityName::Medium => Self::Medium,
            QualityName::High => Self::High,
        }
    }
}

pub fn size(text: &str) -> Result<[u32; 2], String> {
    let side = |side: &str| side.trim().parse().ok().filter(|side| SIDES.contains(side));
    text.split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some([side(width)?, side(height)?]))
        .ok_or_else(|| {
            format!(
                "give a width and a height from {} to {}, as in 1280x720",
                SIDES.start(),
                SIDES.end()
            )
        })
}
