//! Wall running: starting a run, staying on the wall, and peeling, jumping or dashing off.

mod dash;
mod entry;
mod probe;
mod run;
mod state;
mod tuning;

pub(super) use dash::advance_dash;
pub(super) use entry::start;
pub use probe::{Probe, Probes};
pub(super) use run::{run, update_memory};
pub(super) use state::WallMemory;
pub use state::{Dash, Reason, Side, WallQuery, WallReport, WallRun};
pub use tuning::WallTuning;
