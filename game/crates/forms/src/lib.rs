//! Edits a tuning, camera or rig file one field at a time, and keeps its comments and layout.
//!
//! A [`Form`] lists the file's fields, each with its unit, range and help. The editor's Inspector and
//! the `diff` and `tune` commands all work through it.
//!
//! ```
//! use footwork_forms::{Edit, Form};
//!
//! let form = Form::blank("fast.tuning".as_ref())?;
//! let form = form.edited("sprint_speed", Edit::Numbers(vec![9.0]));
//! assert!(form.text().contains("sprint_speed: 9"));
//! form.validate()?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod diff;
mod entries;
mod kind;
mod syntax;

#[cfg(test)]
mod tests;

use std::{
    fs,
    path::{Path, PathBuf},
};

pub use diff::Difference;
pub use entries::{Entry, Input};
use footwork_controller::{
    files,
    files::FileError,
    movement::Tuning,
    schema::{Described, Field, Schema, written},
};
use kind::FileKind;
use ron::value::RawValue;
use syntax::RonNode;

/// The longest chain of bases that is followed.
const MAX_BASES: usize = 16;

/// A change to one [`Entry`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Edit {
    /// Gives it these numbers.
    Numbers(Vec<f64>),
    /// Sets or clears it.
    Flag(bool),
    /// Gives it this text. Empty text removes an optional field.
    Text(String),
    /// Chooses the variant with this index.
    Choose(usize),
    /// Adds an absent field, or appends an item to a list.
    Add,
    /// Takes it out.
    Remove,
}

/// A resource's file, with any edits that have not been saved.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Form {
    kind: FileKind,
    path: PathBuf,
    text: String,
    /// The texts of its base, of that one's, and so on.
    bases: Vec<String>,
    has_crlf: bool,
}

impl Form {
    /// Reads a file of any kind. It must be RON, but its values need not be valid.
    pub fn load(path: &Path) -> Result<Self, FileError> {
        let (kind, bytes) = (FileKind::of(path)?, files::read_ron_bytes(path)?);
        let (text, has_crlf) = (read(path)?, bytes.contains(&b'\r'));
        Ok(Self { kind, path: path.to_owned(), text: String::new(), bases: Vec::new(), has_crlf }
            .with_text(text))
    }

    /// A new resource of the kind that `path` ends in.
    pub fn blank(path: &Path) -> Result<Self, FileError> {
        let kind = FileKind::of(path)?;
        Ok(Self { kind, path: path.to_owned(), text: kind.starter(), ..Self::default() })
    }

    /// Its file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Its text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Reads it as the game would.
    pub fn validate(&self) -> Result<(), FileError> {
        self.kind.validate(&self.text, &self.path)
    }

    /// Writes it to `path`, unless it would not be valid there.
    pub fn save(&self, path: &Path) -> Result<(), FileError> {
        if FileKind::of(path)? != self.kind {
            return Err(FileError::new(
                path,
                format_args!("must end in .{}", self.kind.extension()),
            ));
        }
        self.kind.validate(&self.text, path)?;
        if let Some(index) = self.text.lines().position(files::has_replaced_bytes) {
            let cause = "is not saved, because this line has a character that is not UTF-8 and would be lost. Save the file as UTF-8 in a text editor first";
            return Err(FileError::at(path, index + 1, cause));
        }
        let text = if self.has_crlf { self.text.replace('\n', "\r\n") } else { self.text.clone() };
        // Write in place: the editor treats a file replaced by a rename as one that has moved.
        fs::write(path, text)
            .map_err(|it| FileError::new(path, format_args!("cannot be written: {it}")))
    }

    /// The same form with one entry changed. It may not be valid.
    #[must_use]
    pub fn edited(&self, key: &str, edit: Edit) -> Self {
        let entries = self.entries();
        let Some(entry) = entries.iter().find(|entry| entry.key == key) else {
            return self.clone();
        };
        let text = match edit {
            Edit::Numbers(values) => Some(entries::numbers(&values)),
            Edit::Flag(flag) => Some(flag.to_string()),
            Edit::Text(text) if text.is_empty() && (entry.is_removable || entry.text.is_none()) => {
                None
            }
            Edit::Text(text) => Some(written(&text)),
            Edit::Choose(option) => entry.templates.get(option).cloned(),
            Edit::Add if entry.input == Input::List => {
                return self.with(&format!("{key}.{}", usize::MAX), Some(&entry.templates[0]));
            }
            Edit::Add => {
                self.kind.first_value(key, &self.text).or_else(|| Some(entry.templates[0].clone()))
            }
            Edit::Remove => None,
        };
        self.with(key, text.as_deref())
    }

    /// A tuning's form, with the numbers of `tuning`. Jump options are added and removed as needed.
    #[must_use]
    pub fn with_tuning(&self, tuning: &Tuning) -> Self {
        let wanted = Self { text: written(tuning), ..Self::default() }.entries();
        let changed = wanted.iter().zip(self.entries()).filter(|(to, from)| to.input != from.input);
        changed.fold(self.clone(), |form, (to, _)| form.with(&to.key, to.text.as_deref()))
    }

    /// A copy with `value` written at `key`. A parent section that was only inherited is written
    /// out first, since a section replaces the base file's section entirely.
    fn with(&self, key: &str, value: Option<&str>) -> Self {
        let (entries, mut text) = (self.entries(), self.text.clone());
        let steps: Vec<_> = key.split('.').collect();
        for (depth, step) in steps.iter().enumerate() {
            let root = RonNode::parse(&text);
            let Some(parent) = steps[..depth].iter().try_fold(&root, |node, step| node.get(step))
            else {
                return self.clone();
            };
            if depth + 1 == steps.len() {
                text = parent.with(step, value);
            } else if parent.get(step).is_none() {
                let entry = entries.iter().find(|entry| entry.key == steps[..=depth].join("."));
                text = parent.with(step, entry.and_then(|entry| entry.text.as_deref()));
            }
        }
        self.clone().with_text(text)
    }

    fn with_text(self, text: String) -> Self {
        let next = |(path, text): &(PathBuf, String)| {
            let name: String = ron::from_str(RonNode::parse(text).get("base")?.text()).ok()?;
            let path = path.with_file_name(name.replace('\\', "/"));
            read(&path).ok().map(|text| (path, text))
        };
        let chain = std::iter::successors(Some((self.path.clone(), text.clone())), next);
        Self { bases: chain.skip(1).take(MAX_BASES).map(|(_, text)| text).collect(), text, ..self }
    }
}

fn read(path: &Path) -> Result<String, FileError> {
    let text = files::read_ron_text(path)?;
    // A raw value may not end inside a comment.
    files::parse::<Box<RawValue>>(&format!("{text}\n"), path)?;
    match RonNode::parse(&text).text().ends_with(')') {
        true => Ok(text),
        false => Err(FileError::new(path, "must hold named values in round brackets")),
    }
}
