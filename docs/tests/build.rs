//! Makes each page of the manual the documentation of an item, so that `cargo test` compiles its Rust.

use std::{env, error::Error, fmt::Write, fs, path::PathBuf};

use walkdir::WalkDir;

fn main() -> Result<(), Box<dyn Error>> {
    let root = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?).join("../..");
    let mut items = String::new();
    for start in ["README.md", "ARCHITECTURE.md", "docs"].map(|name| root.join(name)) {
        println!("cargo::rerun-if-changed={}", start.display());
        for entry in WalkDir::new(start) {
            let page = entry?.into_path();
            if page.extension().is_some_and(|extension| extension == "md") {
                let name = page.strip_prefix(&root)?.to_string_lossy().to_lowercase();
                let name = name.replace(|it: char| !it.is_ascii_alphanumeric(), "_");
                writeln!(items, "#[doc = include_str!({page:?})] mod {name} {{}}")?;
            }
        }
    }
    Ok(fs::write(PathBuf::from(env::var("OUT_DIR")?).join("pages.rs"), items)?)
}
