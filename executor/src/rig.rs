//! `executor rig`: writes a rig file for a humanoid model.

use std::{fs, path::PathBuf};

use clap::Args;
use footwork_animation::{CharacterModel, DraftRequest, Rig, RigDraft};
use footwork_controller::files::{FileError, has_extension};

use crate::{Outcome, Ran, say, write};

#[derive(Args)]
pub struct Arguments {
    /// A humanoid in a .glb, .gltf, .vrm or .fbx file
    model: PathBuf,
    /// The file to write [default: beside the model]
    #[arg(long, short, value_name = "FILE.rig")]
    output: Option<PathBuf>,
    /// Further files of clips. Their skeletons need not be the model's
    #[arg(long, value_name = "FILE", num_args = 1..)]
    clips: Vec<PathBuf>,
    /// Use its clips that are named as idles, walks and runs, in place of the mannequin's
    #[arg(long)]
    own_clips: bool,
    /// Replace a rig file that exists
    #[arg(long)]
    force: bool,
}

pub fn run(arguments: &Arguments) -> Ran {
    let model = &arguments.model;
    let output = &arguments.output.clone().unwrap_or_else(|| model.with_extension(Rig::EXTENSION));
    if !has_extension(output, Rig::EXTENSION) {
        return Err(FileError::new(output, "the name of a rig file must end in .rig").into());
    }
    let request = DraftRequest {
        model,
        clip_files: &arguments.clips,
        use_own_clips: arguments.own_clips,
        output,
    };
    // The map's paths are worked out from its folder, and read through it.
    RigDraft::new(request)?;
    let folder = output.parent().map_or(Ok(()), fs::create_dir_all);
    folder.map_err(|error| FileError::new(output, format_args!("cannot be written: {error}")))?;
    let draft = RigDraft::new(request)?;
    let rig = draft.rig(output).map_err(|error| FileError::new(model, error.cause()))?;
    let images = CharacterModel::load(&rig)?.meshes.images;
    if !arguments.force && fs::read(output).is_ok_and(|it| it != draft.text.as_bytes()) {
        return Err(FileError::new(
            output,
            "exists, and may have your edits. Add --force to replace it",
        )
        .into());
    }
    write(output, &draft.text)?;

    draft.choices.iter().for_each(|[subject, choice]| say(format_args!("{subject:<10} {choice}")));
    let faults = images.iter().filter_map(|it| it.as_ref().err()).map(ToString::to_string);
    let notices = rig.notices().iter().map(|it| it.cause().to_owned()).chain(faults);
    draft
        .doubts
        .into_iter()
        .chain(notices)
        .for_each(|it| say(format_args!("{:<10} {it}", "doubt")));
    say(format_args!("\nWrote {0}. To play it, add `--character {0}`.", output.display()));
    Ok(Outcome::Passed)
}
