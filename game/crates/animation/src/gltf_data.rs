//! A glTF or GLB file's JSON and buffers. Rigs and levels are both read from this.

use std::path::Path;

use base64::Engine;
use footwork_controller::{files, files::FileError};
use percent_encoding::percent_decode_str;

/// The largest glTF file or buffer that is read, in bytes.
const MAX_BYTES: u64 = 512 << 20;

/// The document has not been validated, since a rig needs only a part of it to be sound.
pub struct GltfData {
    pub document: gltf::Document,
    blob: Option<Vec<u8>>,
}

pub fn refusal(path: &Path, cause: impl std::fmt::Display) -> FileError {
    FileError::new(path, format_args!("is not a usable glTF file: {cause}"))
}

impl GltfData {
    pub fn load(path: &Path) -> Result<Self, FileError> {
        let bytes = files::read(path, MAX_BYTES)?;
        let bytes = bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(&bytes);
        // The reader subtracts the header's size from this length without looking.
        if bytes.starts_with(b"glTF")
            && bytes.get(8..12).is_some_and(|length| length[0] < 12 && length[1..] == [0; 3])
        {
            return Err(refusal(path, "its header is damaged"));
        }
        let gltf::Gltf { document, blob } = gltf::Gltf::from_slice_without_validation(bytes)
            .map_err(|error| refusal(path, error))?;
        Ok(Self { document, blob })
    }

    /// Reads every buffer of the file at `path`. Call it once.
    pub fn take_buffers(&mut self, path: &Path) -> Result<Vec<Vec<u8>>, FileError> {
        let buffer = |buffer: &gltf::json::Buffer| match buffer.uri.as_deref() {
            None => self.blob.take().ok_or_else(|| refusal(path, "its binary part is missing")),
            Some(uri) => read_uri(uri, path),
        };
        self.document.as_json().buffers.iter().map(buffer).collect()
    }
}

/// The bytes in a data URI, or in a file that is named from the glTF file at `path`.
pub fn read_uri(uri: &str, path: &Path) -> Result<Vec<u8>, FileError> {
    match uri.strip_prefix("data:").and_then(|uri| uri.split_once("base64,")) {
        Some((_, text)) => {
            base64::prelude::BASE64_STANDARD.decode(text).map_err(|error| refusal(path, error))
        }
        None => files::read(
            &path.with_file_name(&*percent_decode_str(uri).decode_utf8_lossy()),
            MAX_BYTES,
        ),
    }
}
