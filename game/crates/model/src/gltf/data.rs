//! A glTF or GLB file's JSON and buffers.

use std::path::{Path, PathBuf};

use base64::Engine;
use footwork_controller::{files, files::FileError};
use percent_encoding::percent_decode_str;

use super::Gltf;

/// The largest glTF file or buffer that is read, in bytes.
pub(super) const MAX_BYTES: u64 = 512 << 20;

pub(super) fn refusal(path: &Path, cause: impl std::fmt::Display) -> FileError {
    FileError::new(path, format_args!("is not a usable glTF file: {cause}"))
}

impl Gltf {
    pub(super) fn parse(bytes: &[u8], path: &Path) -> Result<Self, FileError> {
        // The reader subtracts the header's size from this length without looking.
        if bytes.starts_with(b"glTF")
            && bytes.get(8..12).is_some_and(|length| length[0] < 12 && length[1..] == [0; 3])
        {
            return Err(refusal(path, "its header is damaged"));
        }
        let gltf::Gltf { document, mut blob } = gltf::Gltf::from_slice_without_validation(bytes)
            .map_err(|error| refusal(path, error))?;
        let buffer = |buffer: &gltf::json::Buffer| match buffer.uri.as_deref() {
            None => blob.take().ok_or_else(|| refusal(path, "its binary part is missing")),
            Some(uri) => read_uri(uri, path),
        };
        let buffers = document.as_json().buffers.iter().map(buffer).collect::<Result<_, _>>()?;
        Ok(Self { document, buffers })
    }

    pub(super) fn other_files(&self) -> Vec<PathBuf> {
        let root = self.document.as_json();
        let buffers = root.buffers.iter().map(|it| &it.uri);
        let uris = buffers.chain(root.images.iter().map(|it| &it.uri)).flatten();
        uris.filter(|it| !it.starts_with("data:")).map(|it| file_of(it)).collect()
    }
}

fn file_of(uri: &str) -> PathBuf {
    percent_decode_str(uri).decode_utf8_lossy().into_owned().into()
}

/// The bytes in a data URI, or in a file that is named from the glTF file at `path`.
pub(super) fn read_uri(uri: &str, path: &Path) -> Result<Vec<u8>, FileError> {
    match uri.strip_prefix("data:").and_then(|uri| uri.split_once("base64,")) {
        Some((_, text)) => {
            base64::prelude::BASE64_STANDARD.decode(text).map_err(|error| refusal(path, error))
        }
        None => files::read(&path.with_file_name(file_of(uri)), MAX_BYTES),
    }
}
