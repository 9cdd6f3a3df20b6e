//! The program, run as a user runs it.

mod check;
mod design;
mod display;
mod failures;
mod menu;
#[cfg(unix)]
mod network;
mod run;
mod sim;
mod soak;
#[cfg(target_os = "linux")]
mod starter;
mod telemetry;
#[cfg(target_os = "linux")]
mod window;
