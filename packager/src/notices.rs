//! The licence notices of every crate and font in the program.

use std::{collections::BTreeMap, fmt::Write, fs, path::Path};

use cargo_metadata::Package;
use spdx::{Expression, ParseMode};
use ttf_parser::{Face, name_id};
use walkdir::WalkDir;

use crate::{Outcome, about, cargo};

/// How the names of notice files begin.
const NOTICE_FILES: [&str; 6] = ["licen", "copying", "copyright", "notice", "unlicense", "authors"];

/// Nothing in these is built into a program.
const NOT_BUILT: [&str; 5] = ["tests", "examples", "benches", "fuzz", "docs"];

/// A font is taken to be in the program if this many of its first bytes are.
const FONT_HEAD: usize = 256;

/// Each distinct text, and whose it is.
#[derive(Default)]
struct Texts(BTreeMap<String, Vec<String>>);

impl Texts {
    fn add(&mut self, text: &str, owner: &str) {
        let owners = self.0.entry(text.replace("\r\n", "\n").trim().to_owned()).or_default();
        if owners.last().is_none_or(|last| last != owner) {
            owners.push(owner.to_owned());
        }
    }

    /// The standard text of each licence in an SPDX expression.
    fn add_standard(&mut self, expression: &str, owner: &str) -> Outcome {
        let parsed = Expression::parse_mode(expression, ParseMode::LAX).map_err(|_| {
            format!("{owner} has no licence file, and `{expression}` names no licence")
        })?;
        let ids = parsed.requirements().filter_map(|it| it.req.license.id());
        ids.for_each(|id| self.add(id.text(), owner));
        Ok(())
    }
}

/// The text of the notices file.
pub fn of(program: &Path) -> Outcome<String> {
    let program = fs::read(program).map_err(about(program))?;
    let (mut crates, mut fonts, mut texts) = (String::new(), String::new(), Texts::default());
    for package in cargo::dependencies()? {
        let name = format!("{} {}", package.name, package.version);
        let licence = package.license.as_deref().unwrap_or("as its own text says");
        writeln!(crates, "{name}: {licence}")?;
        let authors = package.authors.iter().map(|it| it.split(" <").next().unwrap_or(it));
        let authors = Some(authors.collect::<Vec<_>>().join(", ")).filter(|it| !it.is_empty());
        for line in
            [authors.map(|it| format!("By {it}")), package.repository.clone()].iter().flatten()
        {
            writeln!(crates, "    {line}")?;
        }

        let mut has_own_text = false;
        for path in files_of(&package) {
            let file = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
            let folder = path.parent().and_then(Path::file_name).unwrap_or_default();
            if file.ends_with(".ttf") || file.ends_with(".otf") {
                fonts += &font(&path, &program, &mut texts)?;
            } else if NOTICE_FILES.iter().any(|start| file.starts_with(start))
                && !file.ends_with(".rs")
                || folder.eq_ignore_ascii_case("licenses")
            {
                let text = String::from_utf8_lossy(&fs::read(&path)?).into_owned();
                // Some are a list of names, or only say where the text is.
                has_own_text |= text.len() > 500 && !file.starts_with("authors");
                texts.add(&text, &name);
            }
        }
        if !has_own_text {
            texts.add_standard(licence, &name)?;
        }
    }
    texts.add_standard("MIT OR Apache-2.0", "the Rust standard library")?;

    let mut notices = format!(
        "Footwork is built from the work of others, under these licences. Each crate's source,\n\
         unchanged, is published under its name and version.\n\n\
         CRATES\n\nThe Rust standard library: MIT OR Apache-2.0\n    By The Rust Project Developers\n\
         {crates}\nFONTS\n\n{fonts}\nTEXTS\n"
    );
    for (text, owners) in texts.0 {
        write!(notices, "\n{}\nFor {}:\n\n{text}\n", "=".repeat(80), owners.join(", "))?;
    }
    Ok(notices)
}

fn files_of(package: &Package) -> impl Iterator<Item = std::path::PathBuf> {
    let folder = package.manifest_path.with_file_name("");
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter();
    let built = entries.filter_entry(|it| !NOT_BUILT.iter().any(|name| it.file_name() == *name));
    built.flatten().filter(|it| it.file_type().is_file()).map(|it| it.into_path())
}

/// A font's notice, from its own table of names. It is empty for one that is not in the program.
fn font(path: &Path, program: &[u8], texts: &mut Texts) -> Outcome<String> {
    let bytes = fs::read(path)?;
    let is_in =
        |head: &[u8]| program.windows(FONT_HEAD).any(|it| it[..16] == head[..16] && it == head);
    if !bytes.get(..FONT_HEAD).is_some_and(is_in) {
        return Ok(String::new());
    }
    let face = Face::parse(&bytes, 0).map_err(about(path))?;
    let said = |id| {
        let names = face.names().into_iter().filter(|name| name.name_id == id);
        names.filter_map(|name| name.to_string()).next().unwrap_or_default()
    };
    let [name, copyright, licence] =
        [name_id::FULL_NAME, name_id::COPYRIGHT_NOTICE, name_id::LICENSE].map(said);
    let known = [("Open Font License", "OFL-1.1"), ("Apache License", "Apache-2.0")];
    let terms = format!("{copyright} {licence}");
    let Some((_, id)) = known.into_iter().find(|(words, _)| terms.contains(words)) else {
        return Err(format!(
            "{}: the font's licence is not one that is known: {terms}",
            path.display()
        )
        .into());
    };
    texts.add_standard(id, &format!("the font {name}"))?;
    Ok(format!("{name}: {id}\n    {}\n", copyright.replace('\n', "\n    ")))
}
