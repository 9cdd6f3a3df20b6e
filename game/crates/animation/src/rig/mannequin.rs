//! The mannequin's clips, which any rig can borrow. They are built in, so that a rig file needs no
//! path to them.

use std::path::Path;

use footwork_controller::files::{FileError, RonFile};
use footwork_model::ModelFile;

use super::{RigMap, loader::MapFile, source::Source};

const MAP: &str = include_str!("../../../../../data/mannequin/mannequin.rig");
const CLIPS: &[u8] = include_bytes!("../../../../../data/mannequin/clips.glb");

pub(super) struct Mannequin {
    pub map: RigMap,
    pub source: Source,
}

impl Mannequin {
    pub fn load() -> Result<Self, FileError> {
        let path = Path::new("the built-in mannequin");
        let map = RigMap::from_bytes(MAP.as_bytes(), path)?;
        let source = MapFile { path, text: MAP }.bind(&map, ModelFile::from_glb(CLIPS, path)?)?;
        Ok(Self { map, source })
    }
}
