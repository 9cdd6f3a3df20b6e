//! The plugin's parts on the real scene, with no window.

mod animation;
mod camera;
mod characters;
mod colliders;
mod editing;
mod gym;
mod hooks;
mod live;
mod modes;
mod obstacles;
mod online;
mod play;
mod reach;
mod released;
mod scripts;
mod signs;
