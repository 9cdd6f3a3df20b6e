//! The plugin's parts on the real scene, with no window.

mod animation;
mod camera;
mod colliders;
mod gym;
mod hooks;
mod live;
mod play;
mod scripts;
