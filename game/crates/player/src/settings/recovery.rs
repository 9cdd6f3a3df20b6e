//! Recovery of a settings file that is not valid RON: each entry is kept or dropped by itself.

use std::ops::Range;

use footwork_controller::files::bare;
use ron::value::RawValue;

/// Recovery goes this many brackets deep: the file, `bindings`, and an action.
const MAX_DEPTH: usize = 3;

/// An entry whose value is not RON, such as `volume: 1O`.
pub(super) struct BrokenEntry<'a> {
    pub name: &'a str,
    pub line: usize,
}

/// The text without its broken entries, with any missing comma put in. `None` if it is cut short,
/// or has no valid entry at all.
pub(super) fn recover(text: &str) -> Option<(String, Vec<BrokenEntry<'_>>)> {
    let mut recovery = Recovery { text, bare: bare(text), broken: Vec::new() };
    let start = recovery.bare.iter().position(|&byte| byte == b'(')?;
    let recovered = recovery.list(recovery.trimmed(start..text.len()), MAX_DEPTH)?;
    Some((recovered, recovery.broken))
}

struct Recovery<'a> {
    text: &'a str,
    bare: Vec<u8>,
    broken: Vec<BrokenEntry<'a>>,
}

impl Recovery<'_> {
    fn list(&mut self, span: Range<usize>, depth: usize) -> Option<String> {
        let [b'(', .., b')'] = self.bare[span.clone()] else { return None };
        let names = self.names(span.start + 1..span.end - 1)?;
        let ends = names.iter().skip(1).map(|name| name.start).chain([span.end - 1]);
        let mut recovered = String::new();
        for (name, end) in names.iter().zip(ends) {
            let value = self.trimmed(name.end + 1..end);
            let whole = RawValue::from_ron(&self.text[value.clone()]).ok();
            let whole = whole.map(|raw| raw.get_ron().to_owned());
            let word = self.text[name.clone()].trim_end();
            match whole.or_else(|| (depth > 1).then(|| self.list(value, depth - 1))?) {
                Some(value) => recovered += &format!("{word}: {value},"),
                None => {
                    let line = self.text[..name.start].matches('\n').count() + 1;
                    self.broken.push(BrokenEntry { name: word, line });
                }
            }
            if self.broken.len() > super::file::MAX_BROKEN {
                return None;
            }
        }
        (!recovered.is_empty()).then(|| format!("({recovered})"))
    }

    /// The span of each field name at the top level of `span`.
    fn names(&self, span: Range<usize>) -> Option<Vec<Range<usize>>> {
        let (mut names, mut depth) = (Vec::<Range<usize>>::new(), 0_usize);
        for at in span.clone() {
            match self.bare[at] {
                b'(' => depth += 1,
                b')' => depth = depth.checked_sub(1)?,
                b':' if depth == 0 => {
                    let from = names.last().map_or(span.start, |name| name.end + 1);
                    let before = self.bare[from..at].trim_ascii_end();
                    let is_letter = |byte: &&u8| byte.is_ascii_alphanumeric() || **byte == b'_';
                    let word =
                        &before[before.len() - before.iter().rev().take_while(is_letter).count()..];
                    if word.first().is_some_and(u8::is_ascii_alphabetic) {
                        names.push(from + before.len() - word.len()..at);
                    }
                }
                _ => {}
            }
        }
        (depth == 0).then_some(names)
    }

    /// Without the spaces, comments and commas at its ends.
    fn trimmed(&self, span: Range<usize>) -> Range<usize> {
        let is_kept = |&at: &usize| !self.bare[at].is_ascii_whitespace() && self.bare[at] != b',';
        let start = span.clone().find(is_kept).unwrap_or(span.end);
        start..(start..span.end).rfind(is_kept).map_or(start, |last| last + 1)
    }
}
