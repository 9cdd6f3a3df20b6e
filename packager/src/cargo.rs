//! Asking Cargo for the program, and for what is in it.

use std::{
    collections::BTreeSet,
    env,
    io::Cursor,
    path::PathBuf,
    process::{Command, Stdio},
};

use cargo_metadata::{Message, MetadataCommand, Package};

use crate::{Outcome, project};

const PACKAGE: &str = "executor";

#[derive(Clone, Copy)]
pub enum Profile {
    Development,
    Optimised,
}

/// Runs Cargo in the project, and gives what it printed.
fn cargo(arguments: &[&str]) -> Outcome<String> {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    // Those that `cargo run` set for this program would have build scripts run again.
    let is_ours =
        |name: &str| name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_");
    for (name, _) in env::vars_os().filter(|(name, _)| name.to_str().is_some_and(is_ours)) {
        cargo.env_remove(name);
    }
    let output = cargo.args(arguments).current_dir(project()).stderr(Stdio::inherit()).output();
    let output = output.map_err(|error| format!("cannot run cargo: {error}"))?;
    if !output.status.success() {
        return Err(format!("`cargo {}` failed", arguments.join(" ")).into());
    }
    Ok(String::from_utf8(output.stdout)?)
}

/// Builds the program, and gives its file.
pub fn build(profile: Profile) -> Outcome<PathBuf> {
    let profile = match profile {
        Profile::Development => "--profile=dev",
        Profile::Optimised => "--profile=release",
    };
    let format = "--message-format=json-render-diagnostics";
    let said = cargo(&["build", "--locked", "--package", PACKAGE, profile, format])?;
    let program = Message::parse_stream(Cursor::new(said)).find_map(|message| match message {
        Ok(Message::CompilerArtifact(made)) => made.executable,
        _ => None,
    });
    Ok(program.ok_or("cargo built no program")?.into())
}

/// Other people's crates that the program is made from on this platform, in order of name.
pub fn dependencies() -> Outcome<Vec<Package>> {
    let tree =
        cargo(&["tree", "--locked", "--package", PACKAGE, "--edges=normal", "--prefix=none"])?;
    let used: BTreeSet<Vec<_>> =
        tree.lines().map(|line| line.split(' ').take(2).collect()).collect();
    let about = cargo(&["--version", "--verbose"])?;
    let host =
        about.lines().find_map(|line| line.strip_prefix("host: ")).ok_or("cargo names no host")?;
    let listed = cargo(&["metadata", "--locked", "--format-version=1", "--filter-platform", host])?;
    let mut packages = MetadataCommand::parse(listed)?.packages;
    packages.retain(|it| {
        it.source.is_some() && used.contains(&vec![&it.name, &format!("v{}", it.version)[..]])
    });
    packages.sort_by_key(|it| (it.name.to_string(), it.version.clone()));
    Ok(packages)
}
