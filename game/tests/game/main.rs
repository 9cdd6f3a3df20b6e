//! The plugin's parts on the real scene, with no window.

mod animation;
mod camera;
mod colliders;
mod editing;
mod gym;
mod hooks;
mod live;
mod online;
mod play;
mod reach;
mod released;
mod scripts;
mod signs;
