//! The names that a clip goes by.

use footwork_controller::files::stem;
use footwork_model::ModelFile;

use super::map::glob_match;

/// Names that exporters give to every clip.
const NAMELESS: [&str; 4] = ["mixamo.com", "Layer0", "Take 001", "Unreal Take"];

/// One clip of one file.
#[derive(Clone, Copy)]
pub(super) struct ClipInFile<'a> {
    pub file: &'a ModelFile,
    pub index: usize,
}

impl<'a> ClipInFile<'a> {
    pub fn all_of(file: &'a ModelFile) -> impl Iterator<Item = Self> {
        (0..file.clip_names.len()).map(move |index| Self { file, index })
    }

    pub fn name(self) -> &'a str {
        &self.file.clip_names[self.index]
    }

    /// Blender writes `Armature|Walk` to an FBX file for the action `Walk`.
    pub fn short_name(self) -> &'a str {
        self.name().rsplit('|').next().unwrap_or_default()
    }

    fn is_alone(self) -> bool {
        self.file.clip_names.len() == 1
    }

    /// A name that no other clip has.
    pub fn full_name(self) -> String {
        let (file, namesakes) =
            (self.file.name(), self.file.clip_names.iter().filter(|it| *it == self.name()));
        match namesakes.count() {
            _ if self.is_alone() => file,
            1 => format!("{file}#{}", self.name()),
            _ => format!("{file}#{}", self.index),
        }
    }

    /// What scripts and the overlay call it. `is_shared` is whether another has its short name.
    pub fn title(self, is_shared: bool) -> String {
        match (self.is_alone(), is_shared || NAMELESS.contains(&self.short_name())) {
            (true, true) => stem(&self.file.path),
            (false, true) => self.full_name(),
            (_, false) => self.short_name().to_owned(),
        }
    }

    pub fn matches(self, pattern: &str) -> bool {
        let in_file = |name| format!("{}#{name}", self.file.name());
        // A file may be written with its folder, as it is in `clip_files`.
        let folder =
            pattern.split('#').next().and_then(|it| it.rfind(['/', '\\'])).map_or(0, |it| it + 1);
        let with_file = || [self.full_name(), in_file(self.name()), in_file(self.short_name())];
        [self.name(), self.short_name()].into_iter().any(|name| glob_match(pattern, name))
            || pattern.contains(['.', '#'])
                && with_file().iter().any(|name| glob_match(&pattern[folder..], name))
    }
}
