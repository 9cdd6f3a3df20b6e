//! The log file, kept where a player can find it.
//!
//! Each entry is one append, so that games which run side by side can share the file.

use std::{
    backtrace::Backtrace,
    fmt,
    fs::{self, File},
    io::{self, Write},
    panic,
    path::{Path, PathBuf},
    process,
    sync::{Mutex, OnceLock, PoisonError},
    time::SystemTime,
};

const NAME: &str = "footwork.log";
const OLDER_NAME: &str = "footwork.old.log";

/// A log that has grown to this many bytes is rotated: it replaces the older one.
const MAX_BYTES: u64 = 512 << 10;

/// An entry is cut to this many characters.
const MAX_ENTRY_CHARS: usize = 8000;

static LOG: OnceLock<Mutex<Log>> = OnceLock::new();

struct Log {
    folder: PathBuf,
    /// Says which build this is. It comes before the first entry, and heads each new file.
    heading: String,
    last: Option<String>,
}

impl Log {
    fn write(&mut self, entry: String) -> io::Result<()> {
        // An error that repeats on every frame is logged once.
        let last = self.last.replace(entry.clone());
        if last.as_ref() == Some(&entry) {
            return Ok(());
        }
        let path = self.folder.join(NAME);
        if fs::metadata(&path).is_ok_and(|file| file.len() >= MAX_BYTES) {
            // Windows will not rename a file that is open in a viewer.
            fs::rename(&path, self.folder.join(OLDER_NAME)).or_else(|_| fs::write(&path, ""))?;
        }
        let heading = (last.is_none() || !path.exists()).then_some(&self.heading);
        let text: String = heading.into_iter().chain([&entry]).map(|it| stamped(it)).collect();
        fs::create_dir_all(&self.folder)?;
        File::options().create(true).append(true).open(path)?.write_all(text.as_bytes())
    }
}

fn stamped(entry: &str) -> String {
    let entry: String = entry.trim_end().chars().take(MAX_ENTRY_CHARS).collect();
    let now = humantime::format_rfc3339_seconds(SystemTime::now());
    format!("{now} [{}] {}\n", process::id(), entry.replace('\n', "\n    "))
}

/// From now on, notes and panics go to the log in `folder`. The file is created by the first entry.
pub fn open(folder: &Path, heading: String) {
    if LOG.set(Mutex::new(Log { folder: folder.to_owned(), heading, last: None })).is_err() {
        return;
    }
    let (default_hook, path) = (panic::take_hook(), folder.join(NAME));
    panic::set_hook(Box::new(move |info| {
        let is_logged = append(format!("{info}\n{}", Backtrace::force_capture()));
        default_hook(info);
        if is_logged {
            writeln!(io::stderr(), "This is in the log, {}", path.display()).ok();
        }
    }));
}

/// Adds an entry. With no log, or one that cannot be written, it is dropped.
pub fn note(entry: impl fmt::Display) {
    append(entry.to_string());
}

fn append(entry: String) -> bool {
    LOG.get()
        .is_some_and(|log| log.lock().unwrap_or_else(PoisonError::into_inner).write(entry).is_ok())
}

#[cfg(test)]
mod tests {
    use std::{env, process::Command};

    use super::*;

    #[test]
    fn it_stays_bounded_and_every_file_names_the_build() {
        let folder = tempfile::tempdir().unwrap();
        let mut log = Log { folder: folder.path().into(), heading: "build 7".into(), last: None };
        for number in 0..400 {
            log.write(format!("{number} {}", "é".repeat(50_000))).unwrap();
        }
        (0..3).for_each(|_| log.write("again".into()).unwrap());
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
        let texts =
            [OLDER_NAME, NAME].map(|it| fs::read_to_string(folder.path().join(it)).unwrap());
        for text in &texts {
            assert!(text.len() < MAX_BYTES as usize + 4 * MAX_ENTRY_CHARS);
            assert!(text.lines().next().unwrap().ends_with("build 7"));
        }
        assert!(texts.concat().contains("] 399 é"));
        assert_eq!(texts.concat().matches("again").count(), 1);
    }

    #[test]
    fn a_panic_is_logged_with_its_location_and_the_build() {
        const FOLDER: &str = "FOOTWORK_TEST_LOG";
        if let Some(folder) = env::var_os(FOLDER) {
            open(folder.as_ref(), "build 7".into());
            panic!("the knee bends backwards");
        }
        let folder = tempfile::tempdir().unwrap();
        let mut again = Command::new(env::current_exe().unwrap());
        again.arg("a_panic_is_logged").env(FOLDER, folder.path());
        assert!(!again.output().unwrap().status.success());
        let text = fs::read_to_string(folder.path().join(NAME)).unwrap();
        for part in ["build 7", "log.rs:", "the knee bends backwards"] {
            assert!(text.contains(part), "{text}");
        }
    }
}
