//! The options of every command that loads a level.

use clap::Args;
use footwork_tools::import::{Import, Scale, Up};

use crate::network::within;

#[derive(Args, Clone, Copy)]
pub struct ImportOptions {
    /// Metres to one unit of a model file: 0.01 for centimetres [default: 1, or as an FBX file says]
    #[arg(long, value_name = "FACTOR", requires = "level")]
    scale: Option<Scale>,
    /// The axis that points up in a model file [default: y, or as an FBX file says]
    #[arg(long, value_name = "y|z", requires = "level")]
    up: Option<Up>,
}

impl From<ImportOptions> for Import {
    fn from(options: ImportOptions) -> Self {
        Self { scale: options.scale.unwrap_or_default(), up: options.up.unwrap_or_default() }
    }
}

/// Reads numbers with commas between, as in a position.
pub fn numbers(text: &str) -> Result<Vec<f64>, String> {
    text.split(',').map(within(-1e6..=1e6)).collect()
}
