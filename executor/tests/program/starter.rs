//! The guide for other projects, followed to the letter.

use std::{
    fs,
    path::Path,
    process::{Command, Stdio},
    thread::sleep,
    time::{Duration, Instant},
};

use crate::{display::*, run::*};

#[test]
fn the_guides_program_and_folders_give_a_character_that_is_seen_and_moves() {
    let example = root().join("executor/examples/starter");
    let [guide, program] = [root().join("docs/your-project.md"), example.join("main.rs")]
        .map(|it| fs::read_to_string(it).unwrap());
    let (_, code) = program.split_once("\n\n").unwrap();
    assert!(guide.contains(code) && program.lines().count() < 20);

    let (project, folders) =
        (project_copy(), guide.split_once("/data/{").unwrap().1.split('}').next().unwrap());
    let data = project.path().join("data");
    for entry in fs::read_dir(&data).unwrap().map(Result::unwrap) {
        if !folders.split(',').any(|name| entry.file_name() == name) {
            fs::remove_dir_all(entry.path()).or_else(|_| fs::remove_file(entry.path())).unwrap();
        }
    }
    fs::copy(example.join("level.rgs"), data.join("level.rgs")).unwrap();
    assert!(!data.join("gym.rgs").exists() && !data.join("sections").exists());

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
