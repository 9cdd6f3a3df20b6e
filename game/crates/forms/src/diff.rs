//! Comparing two resources of the same kind, and copying fields from one to the other.

use footwork_controller::{files, files::FileError};
use serde::Serialize;

use super::{Entry, Form, Input};

/// A field that two resources differ in.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Difference {
    /// The heading or the section that it is under.
    pub group: String,
    /// Its path, such as `mount.length`.
    pub field: String,
    /// Its value in the first.
    pub a: String,
    /// Its value in the second.
    pub b: String,
}

impl Form {
    /// The fields whose values differ, however each is written or inherited.
    pub fn differences(&self, other: &Self) -> Result<Vec<Difference>, FileError> {
        if self.kind != other.kind {
            let cause =
                format!("is not a .{} file, as {} is", self.kind.extension(), self.path.display());
            return Err(FileError::new(&other.path, cause));
        }
        let (own, others) = (self.entries(), other.entries());
        let mut differences: Vec<Difference> = Vec::new();
        for entry in own.iter().chain(&others).filter(|entry| entry.key != "base") {
            let [a, b] = [&own, &others].map(|all| all.iter().find(|it| it.key == entry.key));
            // The fields of two different enum variants cannot be compared.
            let is_listed = differences.iter().any(|listed| entry.is_within(&listed.field));
            if !is_listed && a.map(|it| &it.input) != b.map(|it| &it.input) {
                let section = entry.key.split_once('.').map(|(section, _)| section);
                let section = own.iter().find(|it| Some(&*it.key) == section).map(|it| &*it.label);
                let heading = Some(entry.heading).filter(|it| !it.is_empty());
                let [a, b] = [a, b].map(|it| it.map_or("not set".to_owned(), Entry::shown));
                let group = section.or(heading).unwrap_or("General").to_owned();
                differences.push(Difference { group, field: entry.key.clone(), a, b });
            }
        }
        let groups: Vec<_> = differences.iter().map(|it| it.group.clone()).collect();
        differences.sort_by_key(|it| groups.iter().position(|group| *group == it.group));
        Ok(differences)
    }

    /// A validated copy of this form, with the values of `from` for the differences that `names`
    /// select. Each name is a field, a parent of fields, a group, or `all`.
    pub fn copying(&self, from: &Self, names: &[String]) -> Result<Self, FileError> {
        let (differences, theirs) = (from.differences(self)?, from.entries());
        let picks = |name: &String, it: &Difference| {
            let is_above =
                it.field.strip_prefix(name.as_str()).is_some_and(|rest| rest.starts_with('.'));
            name == "all" || *name == it.field || is_above || is_group(name, &it.group)
        };
        for name in names.iter().filter(|name| *name != "all") {
            let is_same = theirs.iter().any(|it| it.key == *name || is_group(name, it.heading));
            if !is_same && !differences.iter().any(|it| picks(name, it)) {
                let mut headings: Vec<_> = theirs.iter().map(|it| it.heading).collect();
                headings.retain(|it| !it.is_empty());
                headings.dedup();
                let known: Vec<_> = theirs.iter().map(|it| &*it.key).chain(headings).collect();
                return Err(FileError::new(&from.path, files::unknown("field", name, &known)));
            }
        }
        let picked = differences.iter().filter(|it| names.iter().any(|name| picks(name, it)));
        let value = |it: &Difference| {
            let entry =
                theirs.iter().find(|entry| entry.key == it.field && entry.input != Input::Absent);
            entry.and_then(|entry| entry.text.as_deref())
        };
        // Remove from the end of a list first, so that the other indices stay valid.
        let (set, removed): (Vec<_>, Vec<_>) = picked.clone().partition(|it| value(it).is_some());
        let changes = set.into_iter().chain(removed.into_iter().rev());
        let copy = changes.fold(self.clone(), |form, it| form.with(&it.field, value(it)));
        let left = from.differences(&copy)?;
        if let Some(it) = picked.clone().find(|it| left.iter().any(|left| left.field == it.field)) {
            let cause =
                format!("`{}` comes from its base, so it cannot be left unset here", it.field);
            return Err(FileError::new(&self.path, cause));
        }
        copy.validate().map(|()| copy)
    }
}

/// So `jump_options` names the group "Jump options".
fn is_group(name: &str, group: &str) -> bool {
    name.replace('_', " ").eq_ignore_ascii_case(group)
}
