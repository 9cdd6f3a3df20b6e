//! Reads the nodes, meshes and clips of glTF, GLB, VRM and FBX files. This crate is for Footwork's own
//! use, and may change in any release.
//!
//! Fyrox's importers are not used, since the tools must run without the engine. Its glTF importer
//! also gives a node the wrong mesh when meshes are shared, and loses external textures and every
//! primitive that has no material.

#![expect(missing_docs, reason = "it has no public promise")]

mod clip;
#[cfg(not(target_arch = "wasm32"))]
mod fbx;
mod gltf;
mod meshes;
mod nodes;

use std::path::{Path, PathBuf};

pub use clip::{Sampler, SourceClip};
use footwork_controller::files::{FileError, has_extension};
pub use meshes::{Influence, Material, Meshes, Part};
pub use nodes::{LocalTransform, Node, Nodes};

/// The extensions of the files that can be read.
pub const EXTENSIONS: [&str; 4] = ["glb", "gltf", "vrm", "fbx"];

/// What differs between the formats.
trait Format {
    fn clip(&self, index: usize) -> Result<SourceClip, String>;
    fn meshes(&self, path: &Path, nodes: &Nodes) -> Result<Meshes, FileError>;
}

/// A model file, in its own units and axes. Clips and meshes are decoded only when asked for, so a
/// fault in one does not spoil the rest.
pub struct ModelFile {
    pub path: PathBuf,
    pub nodes: Nodes,
    pub clip_names: Vec<String>,
    /// A VRM file's table of humanoid bones: each one's name in the standard, and its node.
    pub vrm_bones: Vec<(String, usize)>,
    /// The buffers and textures that it names, relative to its folder.
    pub other_files: Vec<PathBuf>,
    format: Box<dyn Format>,
}

impl ModelFile {
    /// Whether `path` has one of the [`EXTENSIONS`].
    pub fn is_named(path: &Path) -> bool {
        EXTENSIONS.iter().any(|it| has_extension(path, it))
    }

    pub fn load(path: &Path) -> Result<Self, FileError> {
        match has_extension(path, "fbx") {
            #[cfg(not(target_arch = "wasm32"))]
            true => fbx::load(path),
            #[cfg(target_arch = "wasm32")]
            true => Err(FileError::new(path, "FBX cannot be read in a browser. Use glTF")),
            false => gltf::load(path),
        }
    }

    /// A GLB file that is in memory. `path` names it in errors.
    pub fn from_glb(bytes: &[u8], path: &Path) -> Result<Self, FileError> {
        gltf::from_bytes(bytes, path)
    }

    /// Its name, without the folder.
    pub fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// The clip at `index` among [`Self::clip_names`].
    pub fn clip(&self, index: usize) -> Result<SourceClip, String> {
        self.format.clip(index)
    }

    pub fn meshes(&self) -> Result<Meshes, FileError> {
        self.format.meshes(&self.path, &self.nodes)
    }
}
