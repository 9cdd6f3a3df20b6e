//! Makes the mannequin and its clips, and draws contact sheets of them at work.
//!
//! `cargo run -p footwork-animation --example mannequin` writes the glTF files in `data/mannequin`.
//! With `-- sheets FOLDER` it draws the sheets there instead, from the files as they are.

mod body;
mod canvas;
mod control_rig;
mod curves;
mod gait;
mod glb;
mod keyed;
mod library;
mod mesh;
mod path;
mod sheets;
mod steps;
mod style;
mod wall;

use std::{env, error::Error, fs, path::Path};

/// A root and a pose relative to it, for each frame.
struct BakedClip {
    name: String,
    frames: Vec<(path::PathRoot, control_rig::KeyPose)>,
}

fn main() -> Result<(), Box<dyn Error>> {
    let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../data");
    match &env::args().skip(1).collect::<Vec<_>>()[..] {
        [] => {
            let clips = library::clips();
            fs::write(data.join("mannequin/mannequin.glb"), glb::model()?)?;
            fs::write(data.join("mannequin/clips.glb"), glb::clips(&clips)?)?;
            let frames: usize = clips.iter().map(|clip| clip.frames.len()).sum();
            println!("Wrote the mannequin, and {} clips of {frames} frames in all", clips.len());
            Ok(())
        }
        [word, folder] if word == "sheets" => sheets::draw(&data, folder.as_ref()),
        _ => Err("give no arguments, or `sheets FOLDER`".into()),
    }
}
