//! The program, run as a user runs it.

#[cfg(target_os = "linux")]
mod bench;
mod check;
mod design;
#[cfg(target_os = "linux")]
mod display;
mod failures;
mod files;
mod help;
mod import;
mod level_files;
#[cfg(target_os = "linux")]
mod menu;
#[cfg(target_os = "linux")]
mod network;
#[cfg(target_os = "linux")]
mod pad;
mod reach;
#[cfg(target_os = "linux")]
mod recording;
mod released;
mod rig;
mod run;
mod sim;
mod soak;
#[cfg(target_os = "linux")]
mod starter;
mod telemetry;
#[cfg(target_os = "linux")]
mod window;
