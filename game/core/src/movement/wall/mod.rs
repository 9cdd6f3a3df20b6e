//! Wall running: starting on a wall, staying on it, and leaving by a peel, a jump or a dash.

mod dash;
mod entry;
mod probe;
mod run;
mod state;
mod tuning;

pub(super) use dash::cross;
pub(super) use entry::start;
pub use probe::{Probe, Probes};
pub(super) use run::{remember, run};
pub(super) use state::WallMemory;
pub use state::{Dash, Reason, Side, WallQuery, WallReport, WallRun};
pub use tuning::WallTuning;
