//! Makes the mannequin and its clips.
//!
//! `cargo run -p footwork-animation --example mannequin` writes the glTF files in `data/mannequin`.

mod body;
mod control_rig;
mod curves;
mod gait;
mod glb;
mod keyed;
mod library;
mod mesh;
mod modes;
mod path;
mod scripted;
mod steps;
mod style;
mod wall;

use std::{error::Error, fs, path::Path};

/// A root and a pose relative to it, for each frame.
struct BakedClip {
    name: String,
    frames: Vec<(path::PathRoot, control_rig::KeyPose)>,
}

fn main() -> Result<(), Box<dyn Error>> {
    let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../data");
    let clips = library::clips();
    fs::write(data.join("mannequin/mannequin.glb"), glb::model()?)?;
    fs::write(data.join("mannequin/clips.glb"), glb::clips(&clips)?)?;
    let frames: usize = clips.iter().map(|clip| clip.frames.len()).sum();
    println!("Wrote the mannequin, and {} clips of {frames} frames in all", clips.len());
    Ok(())
}
