//! A virtual display, a game running on it, and its trace.

use std::{
    fs,
    io::{BufRead, BufReader},
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    sync::{PoisonError, RwLock, RwLockReadGuard},
    thread::sleep,
    time::{Duration, Instant},
};

use serde_json::Value;

use crate::run::*;

/// How long anything may take on a busy machine with a software renderer.
pub const PATIENCE: Duration = Duration::from_secs(180);

/// A process that ends with the test, however that goes.
pub struct Running(pub Child);

impl Running {
    pub fn signal(&self, name: &str) {
        let id = self.0.id().to_string();
        Command::new("sh").args(["-c", "kill -s $0 $1", name, &id]).status().ok();
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        // Asked first, since a wrapper that is killed outright leaves its own child running.
        if let Ok(None) = self.0.try_wait() {
            self.signal("TERM");
            let asked = Instant::now();
            while matches!(self.0.try_wait(), Ok(None)) && asked.elapsed().as_secs() < 5 {
                sleep(Duration::from_millis(10));
            }
        }
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

/// A software renderer takes every core, which would starve a test that plays in real time.
static CORES: RwLock<()> = RwLock::new(());

/// No display runs while this is held.
pub fn alone() -> impl Drop {
    CORES.write().unwrap_or_else(PoisonError::into_inner)
}

pub struct Display {
    pub name: String,
    _server: Running,
    _cores: RwLockReadGuard<'static, ()>,
}

impl Display {
    pub fn start(options: &[&str]) -> Self {
        let _cores = CORES.read().unwrap_or_else(PoisonError::into_inner);
        let mut server = Command::new("Xvfb");
        server
            .args(["-displayfd", "1", "-screen", "0", "640x360x24", "-nolisten", "tcp", "-noreset"])
            .args(options);
        let mut server = server
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .map(Running)
            .expect("Xvfb is installed");
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        Self { name: format!(":{}", number.trim()), _server: server, _cores }
    }

    pub fn game(&self, folder: &Path, arguments: &[&str]) -> Command {
        let mut command = executor(folder, arguments);
        command.args(["--size", "480x270", "--quality", "low"]).env("DISPLAY", &self.name);
        command
    }

    /// Waits for the game's window, and gives it the focus.
    pub fn focus(&self) {
        self.xdotool("search --sync --onlyvisible --name Footwork windowfocus --sync");
    }

    pub fn xdotool(&self, arguments: &str) {
        let status =
            Command::new("xdotool").args(arguments.split(' ')).env("DISPLAY", &self.name).status();
        assert!(status.expect("xdotool is installed").success());
    }
}

/// Waits for a file to hold some text.
#[track_caller]
pub fn await_text(path: &Path, text: &str) {
    let started = Instant::now();
    while !fs::read_to_string(path).is_ok_and(|found| found.contains(text)) {
        assert!(started.elapsed() < PATIENCE, "{text} is not in {:?}", fs::read_to_string(path));
        sleep(Duration::from_millis(100));
    }
}

/// The trace of a running game, read as it grows.
pub struct Watch {
    file: PathBuf,
    /// The bytes that have been looked at.
    seen: usize,
}

impl Watch {
    pub fn new(file: PathBuf) -> Self {
        Self { file, seen: 0 }
    }

    /// Every whole line so far.
    pub fn text(&self) -> String {
        let mut text = fs::read_to_string(&self.file).unwrap_or_default();
        text.truncate(text.rfind('\n').map_or(0, |end| end + 1));
        text
    }

    /// Waits for the next line of which `holds` is true.
    #[track_caller]
    pub fn until(&mut self, holds: impl Fn(&Value) -> bool) -> Value {
        let started = Instant::now();
        loop {
            let text = self.text();
            for line in text[self.seen..].split_inclusive('\n') {
                self.seen += line.len();
                let line = serde_json::from_str(line).unwrap();
                if holds(&line) {
                    return line;
                }
            }
            assert!(started.elapsed() < PATIENCE, "still waiting after {:?}", text.lines().last());
            sleep(Duration::from_millis(20));
        }
    }

    /// Waits for a new line, and skips to the last.
    #[track_caller]
    pub fn latest(&mut self) -> Value {
        let text = self.text();
        let last_line = text.trim_end().rfind('\n').map_or(0, |end| end + 1);
        self.seen = self.seen.max(last_line);
        self.until(|_| true)
    }

    /// Waits until `count` more ticks have been played.
    #[track_caller]
    pub fn ticks(&mut self, count: u64) -> Value {
        self.seen = self.text().len();
        let now = self.until(|_| true)["tick"].as_u64();
        self.until(|line| line["tick"].as_u64() > now.map(|tick| tick + count))
    }

    #[track_caller]
    pub fn a_second(&mut self) -> Value {
        self.ticks(60)
    }

    /// Waits until no tick has been played for two seconds.
    #[track_caller]
    pub fn await_pause(&mut self) {
        let started = Instant::now();
        loop {
            self.seen = self.text().len();
            sleep(Duration::from_secs(2));
            if self.text().len() == self.seen {
                return;
            }
            assert!(started.elapsed() < PATIENCE, "play goes on");
        }
    }
}

#[test]
fn low_quality_has_the_light_and_the_shadows_of_medium() {
    let (display, folder) =
        (Display::start(&[]), folder_with(&[("still.ron", "(steps: [(seconds: 0.1)])")]));
    let [low, medium] = ["low", "medium"].map(|quality| {
        let arguments = ["--size", "480x270", "--quality", quality, "--picture", "a.png"];
        let mut game = executor(folder.path(), &arguments);
        game.args(["--scenario", "still.ron"]);
        assert_eq!(finish(game.env("DISPLAY", &display.name)).status, 0);
        image::open(folder.path().join("a.png")).unwrap().into_luma8()
    });
    // The two have different shaders for the sun. Only edges differ, which medium quality softens.
    let pixels = low.pixels().zip(medium.pixels());
    let differing = pixels.filter(|(a, b)| a.0[0].abs_diff(b.0[0]) > 20).count();
    assert!(differing < low.len() / 25, "{differing} of {}", low.len());
}
