//! The list of a package's files, with their checksums.

use std::{
    fmt::Write,
    fs, io,
    path::{Path, PathBuf},
};

use footwork_controller::files::FileError;
use sha2::{Digest, Sha256};

/// The manifest file, in the format of `sha256sum`.
const FILE_NAME: &str = "SHA256SUMS";

/// The files that a package's data folder was shipped with.
#[derive(Clone, Debug, Default)]
pub struct Manifest {
    files: Vec<ManifestEntry>,
}

#[derive(Clone, Debug)]
struct ManifestEntry {
    path: PathBuf,
    checksum: String,
}

impl Manifest {
    /// Reads the manifest of the package in `folder`. It is empty if the folder is not a package.
    pub fn of(folder: &Path) -> Self {
        let text = fs::read_to_string(folder.join(FILE_NAME)).unwrap_or_default();
        let lines = text.lines().filter_map(|line| line.split_once("  "));
        let files = lines.filter(|(_, name)| name.starts_with("data/")).map(|(checksum, name)| {
            ManifestEntry { path: folder.join(name), checksum: checksum.into() }
        });
        Self { files: files.collect() }
    }

    /// Fails with the first missing file. It does not read the files.
    pub fn all_present(&self) -> Result<(), FileError> {
        let mut missing = self.files.iter().filter(|file| !file.path.is_file());
        let Some(first) = missing.next() else { return Ok(()) };
        let others = match missing.count() {
            0 => String::new(),
            more => format!(", with {more} more"),
        };
        Err(FileError::new(&first.path, format_args!("is missing{others}. Unpack the game again")))
    }

    /// The files that are not as they were shipped.
    pub fn changed(&self) -> Vec<FileError> {
        let fault = |file: &ManifestEntry| match checksum(&file.path) {
            Ok(found) if found == file.checksum => None,
            Ok(_) => Some(FileError::new(&file.path, "is damaged, or has been edited")),
            Err(_) if !file.path.exists() => Some(FileError::new(&file.path, "is missing")),
            Err(error) => Some(FileError::new(&file.path, format_args!("cannot be read: {error}"))),
        };
        self.files.iter().filter_map(fault).collect()
    }

    /// Writes a manifest of `files` into `folder`. Their paths are relative to it.
    pub fn write(folder: &Path, files: &[PathBuf]) -> io::Result<()> {
        let lines = files.iter().map(|file| Self::line(folder, file));
        fs::write(folder.join(FILE_NAME), lines.collect::<io::Result<String>>()?)
    }

    /// The manifest line for one file.
    pub fn line(folder: &Path, file: &Path) -> io::Result<String> {
        let parts: Vec<_> = file.iter().map(|part| part.to_string_lossy()).collect();
        Ok(format!("{}  {}\n", checksum(&folder.join(file))?, parts.join("/")))
    }
}

fn checksum(path: &Path) -> io::Result<String> {
    let mut text = String::new();
    Sha256::digest(fs::read(path)?).iter().for_each(|byte| _ = write!(text, "{byte:02x}"));
    Ok(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_names_a_data_file_that_has_changed_or_gone() {
        let folder = tempfile::tempdir().unwrap();
        let (root, names) = (folder.path(), ["data/a b.rgs", "data/é.png", "README.txt"]);
        fs::create_dir(root.join("data")).unwrap();
        names.iter().for_each(|name| fs::write(root.join(name), "abc").unwrap());
        Manifest::write(root, &names.map(PathBuf::from)).unwrap();
        // The published checksum of "abc" starts so.
        assert!(fs::read_to_string(root.join(FILE_NAME)).unwrap().starts_with("ba7816bf8f01cfea"));

        let manifest = Manifest::of(root);
        fs::remove_file(root.join("README.txt")).unwrap();
        assert!(manifest.all_present().is_ok() && manifest.changed().is_empty());
        fs::write(root.join(names[0]), "abd").unwrap();
        let changed = manifest.changed();
        assert!(changed.len() == 1 && changed[0].to_string().contains("a b.rgs: is damaged"));
        fs::remove_file(root.join(names[1])).unwrap();
        assert!(manifest.all_present().unwrap_err().to_string().contains("é.png: is missing"));
    }
}
