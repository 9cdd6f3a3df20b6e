//! The smallest program that plays a level, with only the files that `scripts/add-character` copies.

use std::{
    fs,
    path::Path,
    process::{Command, Stdio},
    thread::sleep,
    time::{Duration, Instant},
};

use crate::{display::*, run::*};

#[test]
fn the_starter_and_the_characters_files_give_a_character_that_is_seen_and_moves() {
    let project = tempfile::tempdir().unwrap();
    let data = project.path().join("data");
    fs::create_dir(&data).unwrap();
    let copied = finish(Command::new(root().join("scripts/add-character")).arg(project.path()));
    assert_eq!(copied.status, 0, "{}", copied.err);
    fs::copy(root().join("executor/examples/starter/level.rgs"), data.join("level.rgs")).unwrap();

    let display = Display::start(&["-fbdir", project.path().to_str().unwrap()]);
    let mut game = Command::new(Path::new(PROGRAM).with_file_name("examples").join("starter"));
    let game = game
        .current_dir(project.path())
        .env("DISPLAY", &display.name)
        .env_remove("WAYLAND_DISPLAY");
    let _game = Running(
        game.stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .expect("`cargo test` builds the examples"),
    );
    let await_pixels = |what: &str, least: usize, is_it: fn([f32; 3]) -> bool| {
        let started = Instant::now();
        loop {
            let screen = fs::read(project.path().join("Xvfb_screen0")).unwrap();
            let pixels = screen
                .rchunks_exact(4)
                .take(640 * 360)
                .map(|it| [it[2], it[1], it[0]].map(f32::from));
            if pixels.filter(|&it| is_it(it)).count() >= least {
                return;
            }
            assert!(started.elapsed() < PATIENCE, "{what} is not on the screen");
            sleep(Duration::from_millis(200));
        }
    };
    let is_green =
        |[red, green, blue]: [f32; 3]| green > 1.6 * red && green > 1.1 * blue && green > 60.0;
    display.xdotool("search --sync --onlyvisible --name Fyrox windowsize --sync 640 360 windowmove 0 0 windowfocus --sync");
    await_pixels("the slope", 300, is_green);
    display.xdotool("key v");
    await_pixels("the mannequin", 60, |[red, green, blue]| {
        red > 1.5 * green && green > 1.3 * blue && red > 100.0
    });
    display.xdotool("keydown w sleep 0.1");
    await_pixels("the slope from close by", 12_000, is_green);
}
