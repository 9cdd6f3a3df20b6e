//! The status line of a command that takes a while.

use std::{
    cell::Cell,
    io::{IsTerminal, stderr},
    time::{Duration, Instant},
};

use indicatif::ProgressBar;

/// Where standard error is a file or a pipe, lines are at least this far apart.
const LINE_INTERVAL: Duration = Duration::from_secs(1);

/// Runs `work`, and shows the stages that it reports on standard error.
pub fn with_progress<T>(work: impl FnOnce(&dyn Fn(&str)) -> T) -> T {
    let (spinner, last_line) = (ProgressBar::new_spinner(), Cell::new(Instant::now()));
    let result = work(&|stage: &str| {
        spinner.set_message(stage.to_owned());
        if !stderr().is_terminal() && last_line.get().elapsed() > LINE_INTERVAL {
            last_line.set(Instant::now());
            eprintln!("{stage}");
        }
    });
    spinner.finish_and_clear();
    result
}
