//! Real servers, bots and games, each a process, on loopback.

use std::{
    cell::Cell,
    fs::{self, File},
    path::{Path, PathBuf},
    process::Stdio,
    thread,
};

use serde_json::Value;
use tempfile::TempDir;

use crate::{display::*, run::*};

struct Server {
    process: Running,
    address: String,
    log: PathBuf,
    folder: TempDir,
}

impl Server {
    /// In a folder that has a tuning called `mine.tuning`.
    fn start(arguments: &[&str]) -> Self {
        let folder = folder_with(&[("mine.tuning", &gym_tuning_with("walk_speed", "3.4"))]);
        let log = folder.path().join("log");
        let mut server = executor(folder.path(), &["server", "--bind", "127.0.0.1:0"]);
        let process =
            Running(server.args(arguments).stdout(File::create(&log).unwrap()).spawn().unwrap());
        await_text(&log, "Ctrl-C");
        Self { process, address: word_after(&log, "Listening on "), log, folder }
    }

    fn bots(&self, arguments: &str) -> (Finished, Value) {
        let mut bots = executor(&root(), &["bots", "--json", "--connect", &self.address]);
        let run = finish(bots.args(arguments.split(' ')));
        let report = serde_json::from_str(&run.out).unwrap_or_else(|_| panic!("{}", run.err));
        (run, report)
    }

    fn interrupt(&mut self) {
        self.process.signal("INT");
        await_text(&self.log, "Stopped.");
        assert!(self.process.0.wait().unwrap().success());
    }
}

fn word_after(log: &Path, start: &str) -> String {
    let text = fs::read_to_string(log).unwrap();
    text.split_once(start).unwrap().1.split([',', '\n']).next().unwrap().to_owned()
}

#[test]
fn two_client_processes_at_100_ms_and_5_per_cent_loss_see_no_correction() {
    let _alone = alone();
    let mut server = Server::start(&[]);
    let play = || server.bots("--count 1 --seconds 20 --latency-ms 100 --loss 5");
    let runs =
        thread::scope(|scope| [scope.spawn(play), scope.spawn(play)].map(|it| it.join().unwrap()));
    for (run, report) in runs {
        assert!(run.status == 0 && report["connected"] == 1, "{}", run.err);
        assert!(
            number(&report, "/ticks") > 1100.0 && number(&report, "/round_trip_ms") > 95.0,
            "{report}"
        );
        assert!(
            report["corrections_over_1cm"] == 0 && number(&report, "/max_correction_m") < 0.1,
            "{report}"
        );
        assert!(
            (3000.0..10_000.0).contains(&number(&report, "/bytes_per_second_down")),
            "{report}"
        );
    }
    await_text(&server.log, "2 of 16 players");
    server.interrupt();
}

#[test]
fn a_bad_invite_another_level_and_a_full_server_each_say_so() {
    let server = Server::start(&["--invite-only", "--max-clients", "1"]);
    let invite = word_after(&server.log, "Invite: ");
    for (arguments, connected, message) in [
        ("--seconds 1".to_owned(), 0, "It needs an invite"),
        (
            format!("--invite {invite} --level data/sections/gaps.rgs"),
            0,
            "level, gym, is not the same",
        ),
        (format!("--invite {invite} --count 2 --seconds 1"), 1, "The server is full."),
    ] {
        let (run, report) = server.bots(&arguments);
        assert!(
            run.status == 1 && report["connected"] == connected && run.err.contains(message),
            "{}",
            run.err
        );
    }
    let mut second = executor(&root(), &["server", "--bind", &server.address]);
    assert_refused(&mut second, "another program is using that port");
    assert_refused(&mut executor(&root(), &["server", "--tuning", "nope"]), "neither a preset");
}

#[test]
fn a_game_joins_takes_the_servers_tuning_as_it_is_edited_and_plays_on_alone_when_it_stops() {
    let (mut server, display) = (Server::start(&["--tuning", "mine.tuning"]), Display::start(&[]));
    let folder = server.folder.path().to_owned();
    fs::write(
        folder.join("pad.ron"),
        "(steps: [Wait(0), Tap(A), Axis(LeftY, 1), Axis(RightX, 0.7)])",
    )
    .unwrap();
    let arguments =
        ["--connect", &server.address, "--pad-script", "pad.ron", "--trace", "trace.jsonl"];
    let (mut game, said) = (display.game(&folder, &arguments), folder.join("said"));
    let game = game.env("FOOTWORK_HOME", "home").stderr(File::create(&said).unwrap());
    let _game = Running(game.spawn().unwrap());
    let mut trace = Watch::new(folder.join("trace.jsonl"));
    let mut await_speed = |speed: f64| {
        trace.a_second();
        let has_it = |line: &Value| {
            (number(line, "/velocity/0").hypot(number(line, "/velocity/2")) - speed).abs() < 0.05
        };
        // Half a second of it, which speeding up past it would not give.
        let ticks = Cell::new(0);
        trace.until(|line| ticks.replace(if has_it(line) { ticks.get() + 1 } else { 0 }) > 30);
    };
    await_text(&said, "You have joined as player 1.");
    await_speed(3.4);
    fs::write(folder.join("mine.tuning"), gym_tuning_with("walk_speed", "2.8")).unwrap();
    await_speed(2.8);
    server.interrupt();
    await_text(&said, "The server closed the connection. You are playing alone.");
    await_speed(4.0);
}

#[cfg(target_os = "linux")]
#[test]
fn solo_play_opens_no_socket_and_hosting_from_the_menu_opens_them_on_loopback_alone() {
    let (display, folder) = (Display::start(&[]), tempfile::tempdir().unwrap());
    let (mut game, said) = (display.game(folder.path(), &[]), folder.path().join("said"));
    let game = game.env("FOOTWORK_HOME", "home").stdout(Stdio::null());
    let game = Running(game.stderr(File::create(&said).unwrap()).spawn().unwrap());
    // The local address of each of the game's internet sockets, from the kernel's tables.
    let sockets = || {
        let process = format!("/proc/{}", game.0.id());
        let files = fs::read_dir(format!("{process}/fd")).unwrap().flatten();
        let open: Vec<_> = files.filter_map(|file| fs::read_link(file.path()).ok()).collect();
        let tables = ["udp", "udp6", "tcp", "tcp6"]
            .map(|it| fs::read_to_string(format!("{process}/net/{it}")));
        let own = |row: &str| {
            let columns: Vec<_> = row.split_whitespace().collect();
            open.contains(&format!("socket:[{}]", columns[9]).into()).then(|| columns[1].to_owned())
        };
        tables.iter().flatten().flat_map(|table| table.lines()).filter_map(own).collect::<Vec<_>>()
    };
    await_text(&folder.path().join("home/telemetry.jsonl"), "play_start");
    display.focus();
    assert_eq!(sockets(), [""; 0]);
    display.xdotool("key Return Escape Up Up Return Down Return");
    await_text(&said, "You have joined as player 1.");
    let hosting = sockets();
    assert!(
        !hosting.is_empty() && hosting.iter().all(|it| it.starts_with("0100007F:")),
        "{hosting:?}"
    );
}

#[test]
fn a_level_with_no_scene_is_served() {
    let folder = folder_with(&[("floor.obj", "v -50 0 -50\nv 50 0 -50\nv 0 0 50\nf 1 3 2\n")]);
    let level = folder.path().join("floor.obj").display().to_string();
    let server = Server::start(&["--level", &level]);
    let mut bots = executor(&root(), &["bots", "--connect", &server.address, "--seconds", "1"]);
    assert!(finish(bots.args(["--level", &level])).out.starts_with("1 of 1 connected"));
}
