//! What goes into a package.

use std::{
    env::consts::{EXE_SUFFIX, OS},
    fs,
    path::{Path, PathBuf},
};

use footwork_tools::install::Manifest;
use walkdir::WalkDir;

use crate::{Outcome, about, notices, project};

include!("../../executor/shipped.rs");

/// Each from the project, and its name in the package.
const DOCUMENTS: [(&str, &str); 3] = [
    ("packager/files/README.txt", "README.txt"),
    ("LICENSE", "LICENSE.txt"),
    ("game/src/gym/icon.png", "footwork.png"),
];

/// The name that the program has in a package.
pub fn program_name() -> String {
    format!("footwork{EXE_SUFFIX}")
}

/// Makes `folder`, with all that a player gets in it.
pub fn gather(folder: &Path, program: &Path, data: &Path) -> Outcome {
    let copy = |from: &Path, name: &Path| -> Outcome {
        let to = folder.join(name);
        fs::create_dir_all(to.parent().unwrap_or(folder))?;
        Ok(fs::copy(from, to).map(drop).map_err(about(from))?)
    };
    copy(program, program_name().as_ref())?;
    for (from, name) in DOCUMENTS {
        copy(&project().join(from), name.as_ref())?;
    }
    if OS == "linux" {
        copy(&project().join("packager/files/footwork.desktop"), "footwork.desktop".as_ref())?;
    }
    for file in files_in(data)?.into_iter().filter(|file| is_shipped(file)) {
        copy(&data.join(&file), &Path::new("data").join(file))?;
    }
    fs::write(folder.join("THIRD-PARTY.txt"), notices::of(program)?)?;
    Ok(Manifest::write(folder, &files_in(folder)?)?)
}

/// Each from `folder` on, in order of name.
pub fn files_in(folder: &Path) -> Outcome<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).follow_links(true).sort_by_file_name() {
        let entry = entry?;
        if entry.file_type().is_file() {
            files.push(entry.path().strip_prefix(folder)?.to_owned());
        }
    }
    Ok(files)
}
