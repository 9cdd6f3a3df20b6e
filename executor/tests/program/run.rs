//! Starting the program, and the folders that it is tried in.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use serde_json::Value;
use tempfile::TempDir;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_executor");

pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

/// The program, in `folder`, with no display.
pub fn executor(folder: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(PROGRAM);
    command.current_dir(folder).args(arguments).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    // No test may touch the real player's files.
    command
        .env("FOOTWORK_HOME", Path::new(env!("CARGO_TARGET_TMPDIR")).join("home"))
        .env_remove("FOOTWORK_TELEMETRY");
    command
}

pub struct Finished {
    pub status: i32,
    pub out: String,
    pub err: String,
}

pub fn finish(command: &mut Command) -> Finished {
    let output = command.output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Finished { status: output.status.code().unwrap(), out, err }
}

/// Runs a command that must end with one plain line that holds `message`.
#[track_caller]
pub fn assert_refused(command: &mut Command, message: &str) {
    let Finished { status, err, .. } = finish(command);
    assert!(status == 2 && err.starts_with("error: ") && err.contains(message), "{status}: {err}");
    assert_eq!(err.lines().count(), 1, "{err}");
}

pub fn json_lines(text: &str) -> Vec<Value> {
    text.split_inclusive('\n')
        .filter(|line| line.ends_with('\n'))
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

/// A folder that holds some files, given by name and text.
pub fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

/// A folder with a copy of `data/` to spoil.
pub fn project_copy() -> TempDir {
    fn copy(from: &Path, to: &Path) {
        fs::create_dir(to).unwrap();
        for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
            let target = to.join(entry.file_name());
            if entry.path().is_dir() {
                copy(&entry.path(), &target);
            } else {
                fs::copy(entry.path(), target).unwrap();
            }
        }
    }
    let folder = tempfile::tempdir().unwrap();
    copy(&root().join("data"), &folder.path().join("data"));
    folder
}

/// The text of the `gym` preset with one field set to another value.
pub fn gym_tuning_with(field: &str, value: &str) -> String {
    let text = fs::read_to_string(root().join("data/tuning/gym.tuning")).unwrap();
    let old = text.lines().find(|line| line.trim().starts_with(&format!("{field}:"))).unwrap();
    text.replace(old, &format!("{field}: {value},"))
}

pub fn number(line: &Value, pointer: &str) -> f64 {
    line.pointer(pointer).and_then(Value::as_f64).unwrap()
}
