//! A folder as a `.tar.gz` file, which the same files always make the same bytes of.

use std::{fs::File, path::Path};

use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use tar::{Archive, Builder, HeaderMode};

use crate::{Outcome, about, contents::files_in};

/// The archive unpacks to one folder, of the same name as `folder`.
pub fn pack(folder: &Path, archive: &Path) -> Outcome {
    let name = Path::new(folder.file_name().unwrap_or_default());
    let file = File::create(archive).map_err(about(archive))?;
    let mut tar = Builder::new(GzEncoder::new(file, Compression::default()));
    tar.mode(HeaderMode::Deterministic);
    for file in files_in(folder)? {
        tar.append_path_with_name(folder.join(&file), name.join(file))?;
    }
    Ok(tar.into_inner()?.finish().map(drop)?)
}

pub fn unpack(archive: &Path, into: &Path) -> Outcome {
    Ok(Archive::new(GzDecoder::new(File::open(archive)?)).unpack(into)?)
}
