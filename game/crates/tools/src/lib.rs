//! Tools that measure a character and test a level. The gym's commands are built on them, and a game
//! needs none of them to play.
//!
//! | Module | Job |
//! |---|---|
//! | [`scenario`] | Runs scripted input, writes a trace, and checks expectations |
//! | [`check`] | The automatic checklist, measured at a level's stations |
//! | [`metrics`], [`tune`] | Jump heights and distances from a tuning, and a tuning from them |
//! | `reach`, `import` | Where a character can go in a level, and the units of outside levels. Both are for the gym's own use. |
//! | [`soak`], [`bots`] | Random play that looks for faults, alone and on a server |
//! | [`workbench`], [`course`], [`telemetry`] | Rewind and ghosts, timed runs, and a log of play |
//! | [`obj`], [`install`], [`mod@bench`] | OBJ levels, the packaged data, and frame time statistics |
//!
//! ```
//! use footwork_controller::movement::{Loadout, Tuning};
//! use footwork_tools::metrics::Metric;
//!
//! let loadout = Loadout::new(Tuning::default(), None, None);
//! assert!(Metric::MaxGapSprint.measure(&loadout) > Metric::MaxGapWalk.measure(&loadout));
//! ```

pub mod bench;
pub mod bots;
pub mod check;
pub mod course;
mod gait;
mod html;
#[doc(hidden)]
pub mod import;
pub mod install;
pub mod metrics;
pub mod obj;
#[doc(hidden)]
pub mod reach;
pub mod scenario;
pub mod soak;
pub mod telemetry;
pub mod tune;
pub mod workbench;
