//! Reading the files that people edit, with errors that name the file, the line and the cause.

use std::{
    fmt,
    fs::File,
    io::Read,
    path::{Path, PathBuf},
};

use encoding_rs::{Encoding, UTF_8};
use ron::extensions::Extensions;
use serde::{Serialize, de::DeserializeOwned};

/// The largest RON file that is read, in bytes.
const MAX_RON_BYTES: u64 = 64 << 20;

/// The deepest nesting that is read. Real files nest five deep.
const MAX_NESTING: usize = 64;

/// A file that could not be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct FileError {
    path: PathBuf,
    line: Option<usize>,
    field: Option<Box<str>>,
    cause: String,
}

impl FileError {
    /// An error in the file as a whole.
    pub fn new(path: &Path, cause: impl fmt::Display) -> Self {
        Self { path: path.to_owned(), line: None, field: None, cause: cause.to_string() }
    }

    /// The name of the field that is at fault, if one is.
    pub fn field(&self) -> Option<&str> {
        self.field.as_deref()
    }

    /// What is wrong, without the file and line.
    pub fn cause(&self) -> &str {
        &self.cause
    }

    #[doc(hidden)]
    pub fn at(path: &Path, line: usize, cause: impl fmt::Display) -> Self {
        Self { line: Some(line), ..Self::new(path, cause) }
    }

    /// An error in the value of `field`, reported at the line of `text` that sets it.
    #[doc(hidden)]
    pub fn at_field(path: &Path, text: &str, field: &str, cause: impl fmt::Display) -> Self {
        Self {
            line: line_of_field(text, field),
            field: Some(field.into()),
            ..Self::new(path, cause)
        }
    }

    /// The same, at occurrence number `index` of `field`, counted from 0.
    #[doc(hidden)]
    pub fn at_nth_field(
        path: &Path,
        text: &str,
        field: &str,
        index: usize,
        cause: impl fmt::Display,
    ) -> Self {
        let sets = |(i, line): (usize, &str)| line_of_field(line, field).map(|_| i + 1);
        Self {
            line: text.lines().enumerate().filter_map(sets).nth(index),
            ..Self::new(path, cause)
        }
    }

    /// An error about `name`, reported at the line of `text` that has it in quotes.
    #[doc(hidden)]
    pub fn at_name(path: &Path, text: &str, name: &str, cause: impl fmt::Display) -> Self {
        let quoted = format!("{name:?}");
        let gives = |line: &str| !line.trim_start().starts_with("//") && line.contains(&quoted);
        Self { line: text.lines().position(gives).map(|index| index + 1), ..Self::new(path, cause) }
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{}:{line}: {}", self.path.display(), self.cause),
            None => write!(f, "{}: {}", self.path.display(), self.cause),
        }
    }
}

/// A value that parses but cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{field}` {cause}")]
pub struct InvalidValue {
    /// The field's name, as files spell it.
    pub field: &'static str,
    cause: String,
}

impl InvalidValue {
    /// `Ok` when `holds`; otherwise says that `field` is `value` and what it `must` be.
    #[doc(hidden)]
    pub fn unless(
        holds: bool,
        field: &'static str,
        value: f64,
        must: impl fmt::Display,
    ) -> Result<(), Self> {
        if holds {
            Ok(())
        } else {
            Err(Self { field, cause: format!("is {value}, but must be {must}") })
        }
    }

    #[doc(hidden)]
    pub fn within(field: &'static str, value: f64, low: f64, high: f64) -> Result<(), Self> {
        Self::unless(
            (low..=high).contains(&value),
            field,
            value,
            format_args!("from {low} to {high}"),
        )
    }
}

/// A resource that designers keep as a RON file.
pub trait RonFile: Serialize + DeserializeOwned {
    /// The files' extension, without the dot.
    const EXTENSION: &'static str;

    /// Refuses values that cannot work.
    fn validate(&self) -> Result<(), InvalidValue>;

    /// Reads and validates the contents of the file at `path`.
    fn from_bytes(bytes: &[u8], path: &Path) -> Result<Self, FileError> {
        let text = decode(bytes, path, MAX_RON_BYTES)?;
        let value: Self = parse(&text, path)?;
        value.validate().map_err(|fault| FileError::at_field(path, &text, fault.field, &fault))?;
        Ok(value)
    }

    /// Reads and validates a file.
    fn load(path: &Path) -> Result<Self, FileError> {
        Self::from_bytes(&read_ron_bytes(path)?, path)
    }

    /// The text of a file that holds this value.
    fn to_ron(&self) -> Result<String, ron::Error> {
        Ok(ron::ser::to_string_pretty(self, ron::ser::PrettyConfig::new().new_line("\n"))? + "\n")
    }
}

/// A file's name without its extension, which is what a tuning, a level or a rig goes by.
pub fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// Whether a file's name ends in `extension`, in any case.
#[doc(hidden)]
pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

/// The file at `path`, or else the one beside it whose name differs only in the case of its extension.
#[doc(hidden)]
pub fn find_with_extension_in_any_case(path: &Path) -> Option<PathBuf> {
    if path.exists() {
        return Some(path.to_owned());
    }
    let (stem, extension) = (path.file_stem()?, path.extension()?.to_str()?);
    let entries = std::fs::read_dir(Path::new(".").join(path.parent()?)).ok()?.flatten();
    let siblings = entries.map(|entry| path.with_file_name(entry.file_name()));
    siblings.filter(|it| it.file_stem() == Some(stem) && has_extension(it, extension)).min()
}

/// Reads a whole file, refusing one over `limit` bytes before reading it all.
pub fn read(path: &Path, limit: u64) -> Result<Vec<u8>, FileError> {
    let unreadable = |error| FileError::new(path, format_args!("cannot be read: {error}"));
    let file = File::open(path).map_err(unreadable)?;
    check_size(file.metadata().map_err(unreadable)?.len(), path, limit)?;
    let mut bytes = Vec::new();
    file.take(limit + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    check_size(bytes.len() as u64, path, limit)?;
    Ok(bytes)
}

fn check_size(size: u64, path: &Path, limit: u64) -> Result<(), FileError> {
    if size > limit {
        return Err(FileError::new(path, format_args!("is over the limit of {} MB", limit >> 20)));
    }
    Ok(())
}

#[doc(hidden)]
pub fn read_ron_bytes(path: &Path) -> Result<Vec<u8>, FileError> {
    read(path, MAX_RON_BYTES)
}

#[doc(hidden)]
pub fn read_ron_text(path: &Path) -> Result<String, FileError> {
    decode(&read_ron_bytes(path)?, path, MAX_RON_BYTES)
}

/// The text of a file that starts with a byte order mark.
pub fn unmarked(bytes: &[u8]) -> Option<String> {
    Encoding::for_bom(bytes).map(|_| UTF_8.decode(bytes).0.into_owned())
}

/// Whether [`decode`] met bytes that are not text in the file's encoding. Saving would lose them.
#[doc(hidden)]
pub fn has_replaced_bytes(text: &str) -> bool {
    text.contains(char::REPLACEMENT_CHARACTER)
}

/// Text as editors save it: UTF-8 with or without a mark, or marked UTF-16, with any line ending.
/// Any other bytes become U+FFFD, which does no harm in a comment.
#[doc(hidden)]
pub fn decode(bytes: &[u8], path: &Path, limit: u64) -> Result<String, FileError> {
    check_size(bytes.len() as u64, path, limit)?;
    let (text, ..) = UTF_8.decode(bytes);
    if text.contains('\0') {
        return Err(FileError::new(path, "is not a text file"));
    }
    // One copy at a time, since a level may be very large.
    let text = [("\r\n", "\n"), ("\r", "\n"), ("\u{a0}", " ")]
        .into_iter()
        .fold(text, |text, (from, to)| text.replace(from, to).into());
    Ok(text.into_owned())
}

#[doc(hidden)]
pub fn parse<T: DeserializeOwned>(text: &str, path: &Path) -> Result<T, FileError> {
    if text.trim().is_empty() {
        return Err(FileError::at(path, 1, "the file is empty"));
    }
    ron::Options::default()
        .with_default_extension(Extensions::IMPLICIT_SOME)
        .with_recursion_limit(MAX_NESTING)
        .from_str(text)
        .map_err(|error| {
            let line = error.span.end.line;
            FileError::at(path, line, explain(&error.code, text.lines().nth(line - 1)))
        })
}

fn explain(error: &ron::Error, line: Option<&str>) -> String {
    let is_between_digits = |mark: char| {
        let letters: Vec<_> =
            line.filter(|line| line.len() <= 200).unwrap_or_default().chars().collect();
        let is_it = |it: &[char]| it[0].is_ascii_digit() && it[1] == mark && it[2].is_ascii_digit();
        letters.windows(3).any(is_it)
    };
    match error {
        _ if line.and_then(|line| line.split("//").next()).is_some_and(has_replaced_bytes) => {
            "this line has a character that is not UTF-8. Save the file as UTF-8".to_owned()
        }
        ron::Error::NoSuchStructField { expected, found, .. } => unknown("field", found, expected),
        ron::Error::NoSuchEnumVariant { expected, found, .. } => unknown("name", found, expected),
        ron::Error::MissingStructField { field, .. } => format!("`{field}` is missing"),
        ron::Error::ExpectedStructLikeEnd | ron::Error::ExpectedDifferentLength { .. } => {
            let at = line.map(str::trim).filter(|line| line.len() <= 100).unwrap_or("this line");
            format!(
                "a bracket in `{at}` is not closed, or holds the wrong count: a place takes (x, y, z) and a direction two numbers"
            )
        }
        ron::Error::ExceededRecursionLimit => format!("is nested over {MAX_NESTING} deep"),
        ron::Error::InvalidEscape(_) => {
            "a backslash in quotes starts an escape. Write paths with `/`".to_owned()
        }
        ron::Error::SuggestRawIdentifier(found) if is_between_digits(',') => {
            format!("a comma stands before `{found}`. Decimals take a point, as in 0.{found}")
        }
        ron::Error::ExpectedComma if is_between_digits('.') => {
            let at = line.unwrap_or_default().trim();
            format!("a comma is missing in `{at}`, or a field there takes only a whole number")
        }
        ron::Error::SuggestRawIdentifier(found) => {
            format!(
                "`{found}` stands where a name belongs. Fields are named, as in `(hertz: {found})`, and a scenario's bound is written like `Near({found}, 0.01)` or `AtMost({found})`"
            )
        }
        ron::Error::Message(message) => message.clone(),
        other => match line.map(str::trim).filter(|line| (1..=100).contains(&line.len())) {
            Some(line) => format!("{other}, at `{line}`"),
            None => other.to_string(),
        },
    }
}

/// The name among `known` that `found` is likely a misspelling of.
#[doc(hidden)]
pub fn nearest<'a>(found: &str, known: &[&'a str]) -> Option<&'a str> {
    let distance =
        |name: &str| strsim::damerau_levenshtein(&name.to_lowercase(), &found.to_lowercase());
    let nearest = known.iter().copied().min_by_key(|name| distance(name));
    nearest.filter(|name| distance(name) <= (name.len() / 3).max(1))
}

#[doc(hidden)]
pub fn unknown(kind: &str, found: &str, known: &[&str]) -> String {
    match nearest(found, known) {
        Some(name) => format!("unknown {kind} `{found}`; did you mean `{name}`?"),
        None => format!("unknown {kind} `{found}`; expected one of {}", known.join(", ")),
    }
}

fn line_of_field(text: &str, field: &str) -> Option<usize> {
    let sets_field = |line: &str| {
        let code = line.split("//").next().unwrap_or_default();
        code.match_indices(field).any(|(at, _)| {
            !code[..at].ends_with(|c: char| c.is_alphanumeric() || c == '_')
                && code[at + field.len()..].trim_start().starts_with(':')
        })
    };
    text.lines().position(sets_field).map(|index| index + 1)
}

/// The text with comments blanked, and string and character literals filled with quote marks.
#[doc(hidden)]
pub fn bare(text: &str) -> Vec<u8> {
    let (mut bare, mut rest) = (Vec::new(), text);
    while let Some(first) = rest.chars().next() {
        let line = || rest.find('\n').unwrap_or(rest.len());
        let (length, filler) = match first {
            '/' if rest.starts_with("//") => (line(), b' '),
            '/' if rest.starts_with("/*") => (block_comment(rest.as_bytes()), b' '),
            '"' | '\'' => {
                let mut is_escaped = false;
                let end = rest[1..].find(|letter| {
                    let ends = letter == '\n' || letter == first && !is_escaped;
                    is_escaped = letter == '\\' && !is_escaped;
                    ends
                });
                // An unterminated string affects only its own entry.
                (end.filter(|&at| rest[1 + at..].starts_with(first)).map_or(1, |at| at + 2), b'"')
            }
            _ if first.is_ascii() => (1, first as u8),
            _ => (first.len_utf8(), b'?'),
        };
        bare.resize(bare.len() + length, filler);
        rest = &rest[length..];
    }
    bare
}

/// The length of the block comment that `text` starts with. Block comments nest.
fn block_comment(text: &[u8]) -> usize {
    let (mut at, mut depth) = (2, 1);
    while depth > 0 && at < text.len() {
        let change =
            i32::from(text[at..].starts_with(b"/*")) - i32::from(text[at..].starts_with(b"*/"));
        (at, depth) = (at + if change == 0 { 1 } else { 2 }, depth + change);
    }
    at
}
