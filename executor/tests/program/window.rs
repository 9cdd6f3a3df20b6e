//! The real window, on a virtual display of its own, with real key and mouse events.

use std::fs;

use serde_json::Value;

use crate::{display::*, run::*};

#[test]
fn real_keys_and_mouse_move_jump_look_and_change_camera() {
    let (display, folder) =
        (Display::start(&[]), folder_with(&[("home/player_settings.ron", "()")]));
    let _game = Running(
        display
            .game(folder.path(), &["--trace", "play.jsonl"])
            .env("FOOTWORK_HOME", "home")
            .spawn()
            .unwrap(),
    );
    let mut trace = Watch::new(folder.path().join("play.jsonl"));
    let arm = |line: &Value| number(line, "/feet/0") - number(line, "/camera/position/0");
    trace.until(|_| true);
    display.focus();
    display.xdotool("mousemove 100 100 click 1");
    let yaw = number(&trace.a_second(), "/camera/yaw");

    display.xdotool(&format!("mousemove_relative -- {} 0", ((yaw - 90.0) * 10.0).round()));
    trace.until(|line| (number(line, "/camera/yaw") - 90.0).abs() < 0.1);

    display.xdotool("keydown w keydown Shift_L");
    let running = trace.until(|line| number(line, "/velocity/0") > 4.99);
    assert!(arm(&running).abs() < 0.2, "play starts in first person");
    display.xdotool("key space");
    trace.until(|line| line["events"][0] == "jump");
    trace.until(|line| number(line, "/feet/1") > 0.4);
    display.xdotool("keyup Shift_L keyup w key v");
    trace.until(|line| arm(line) > 2.0);

    let before = trace.a_second();
    display.xdotool("key Escape sleep 1 mousemove_relative -- 30 0 sleep 1 key Escape");
    assert_eq!(
        trace.a_second()["camera"]["yaw"],
        before["camera"]["yaw"],
        "the menu has the mouse"
    );

    let recorded =
        json_lines(&fs::read_to_string(folder.path().join("home/telemetry.jsonl")).unwrap());
    assert!(
        ["jump", "land", "camera_mode_changed"]
            .iter()
            .all(|event| recorded.iter().any(|row| row["event"] == *event))
    );
}

#[test]
fn a_watched_scenario_is_the_run_that_sim_gives_and_its_picture_shows_the_chosen_tick() {
    let scenario = "(solids: [Box(center: (0, -0.5, 0), size: (40, 1, 40)), Box(center: (0, 2, -2), size: (9, 4, 1))],
        steps: [(seconds: 1, stick: (0, 1), turn: (20, -20), press: [Jump]), (seconds: 1, turn: (0, 90), press: [CameraToggle])])";
    let (display, folder) = (Display::start(&[]), folder_with(&[("a.ron", scenario)]));
    let picture = |tick| {
        let arguments =
            ["--scenario", "a.ron", "--picture", "a.png", "--tick", tick, "--trace", "a.jsonl"];
        let run = finish(&mut display.game(folder.path(), &arguments));
        assert_eq!(
            (run.status, run.err.as_str()),
            (0, ""),
            "no sound card and no pad are not errors"
        );
        image::open(folder.path().join("a.png")).unwrap().into_rgb8()
    };
    let is_sky = |&image::Rgb([red, _, blue]): &image::Rgb<u8>| blue > red.saturating_add(30);
    let (looking_down, looking_up) = (picture("60"), picture("120"));
    assert_eq!(looking_down.dimensions(), (480, 270));
    assert!(!is_sky(looking_down.get_pixel(240, 260)) && is_sky(looking_up.get_pixel(240, 260)));

    let simulated = finish(&mut executor(folder.path(), &["sim", "a.ron", "--trace", "-"])).out;
    assert_eq!(fs::read_to_string(folder.path().join("a.jsonl")).unwrap(), simulated);
}

#[test]
fn no_opengl_is_a_plain_message() {
    let display = Display::start(&["-extension", "GLX"]);
    let mut game = display.game(&root(), &[]);
    assert_refused(
        game.env("__EGL_VENDOR_LIBRARY_FILENAMES", "/nonexistent"),
        "cannot start OpenGL",
    );
}
