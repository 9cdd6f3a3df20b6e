//! Every public item of `footwork-core` in the first release, with its signature. If this does not
//! compile, neither does some program that was written against that release. Only add to it.

#![allow(dead_code, reason = "the compiler is the test")]
#![allow(clippy::needless_lifetimes, reason = "a method's result borrows from its `self`")]

#[macro_use]
mod pin;
#[rustfmt::skip]
mod items;

use std::path::Path;

use footwork_core::{
    camera::{Linked, Shake, Sources},
    files::{FileError, InvalidValue, RonFile},
    ui::{Font, Ruler},
};

/// A program's own type, which implements each released trait.
#[derive(serde::Serialize, serde::Deserialize)]
struct Own;

impl RonFile for Own {
    const EXTENSION: &'static str = "own";

    fn validate(&self) -> Result<(), InvalidValue> {
        Ok(())
    }
}

impl Linked for Own {
    const EXTENSIONS: &'static [&'static str] = &["own"];

    fn read(_: &Path, _: &mut Sources) -> Result<Self, FileError> {
        Ok(Self)
    }
}

impl Ruler for Own {
    fn width(&self, _: &str, font: Font) -> f32 {
        font.size
    }
}

fn provided_methods(path: &Path) -> Result<Result<String, ron::Error>, FileError> {
    let _: Shake = Linked::load(path)?;
    let _: Own = RonFile::load(path)?;
    Ok(Own::from_bytes(&[], path)?.to_ron())
}
