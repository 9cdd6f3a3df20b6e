//! The program, run as a user runs it.

#[cfg(target_os = "linux")]
mod bench;
mod check;
mod design;
mod display;
mod failures;
mod help;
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
