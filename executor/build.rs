//! Names the build, and puts the data inside one that may be taken away from its sources.
//!
//! A development build gets neither, so that saving a scene or making a commit never rebuilds it.

use std::{
    env,
    error::Error,
    fmt::Write,
    fs,
    hash::{DefaultHasher, Hash, Hasher},
    path::{Path, PathBuf},
    process::Command,
};

use walkdir::WalkDir;

include!("shipped.rs");

fn main() -> Result<(), Box<dyn Error>> {
    let root = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?).join("..");
    // Cargo leaves this file in the clones that it installs from.
    let may_leave = env::var("PROFILE")? == "release" || root.join(".cargo-ok").exists();
    println!("cargo::rerun-if-changed=build.rs\ncargo::rerun-if-changed=shipped.rs");

    let build = if may_leave { commit(&root) } else { "development".to_owned() };
    println!("cargo::rustc-env=FOOTWORK_VERSION={} ({build})", env::var("CARGO_PKG_VERSION")?);
    let bundle = if may_leave { bundle(&root)? } else { "None".to_owned() };
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("bundle.rs"), bundle)?)
}

fn commit(root: &Path) -> String {
    let git = |arguments: &[&str]| {
        let output = Command::new("git").current_dir(root).args(arguments).output().ok()?;
        let text = String::from_utf8(output.stdout).ok().filter(|_| output.status.success())?;
        Some(text.trim().to_owned())
    };
    let history = git(&["rev-parse", "--git-path", "logs/HEAD"]).map(|path| root.join(path));
    for path in history.into_iter().chain(["game", "executor"].map(|it| root.join(it))) {
        if path.exists() {
            println!("cargo::rerun-if-changed={}", path.display());
        }
    }
    git(&["describe", "--always", "--dirty=-edited"]).unwrap_or("no commit".to_owned())
}

/// An expression for the data folder.
fn bundle(root: &Path) -> Result<String, Box<dyn Error>> {
    let (mut files, mut hasher) = (String::new(), DefaultHasher::new());
    let entries =
        WalkDir::new(root.join("data")).min_depth(1).follow_links(true).sort_by_file_name();
    for entry in entries.into_iter().filter_entry(|it| is_shipped(it.path())) {
        let path = entry?.into_path();
        println!("cargo::rerun-if-changed={}", path.display());
        if path.is_file() {
            let name = path.strip_prefix(root)?.to_string_lossy().replace('\\', "/");
            (&name, fs::read(&path)?).hash(&mut hasher);
            writeln!(files, "({name:?}, include_bytes!({path:?})),")?;
        }
    }
    Ok(format!("Some(Bundle {{ id: \"{:016x}\", files: &[{files}] }})", hasher.finish()))
}
