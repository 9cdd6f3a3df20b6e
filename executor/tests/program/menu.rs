//! The menu of the real game, with real keys and with a scripted pad.

use std::{fs, path::Path};

use serde_json::Value;

use crate::{display::*, run::*};

fn start(display: &Display, folder: &Path, arguments: &[&str]) -> Running {
    let mut game = display.game(folder, arguments);
    Running(game.env("FOOTWORK_HOME", "home").spawn().unwrap())
}

fn is_jump(line: &Value) -> bool {
    line["events"][0] == "jump"
}

/// The changes that telemetry has, once the game has ended by its menu.
fn quit(mut game: Running, folder: &Path) -> Vec<String> {
    let record = folder.join("home/telemetry.jsonl");
    await_text(&record, "play_end");
    assert!(game.0.wait().unwrap().success());
    let rows = json_lines(&fs::read_to_string(record).unwrap());
    let change =
        |row: &Value| Some(format!("{}={}", row["setting_id"].as_str()?, row["value"].as_str()?));
    rows.iter().filter_map(change).collect()
}

#[test]
fn real_keys_rebind_jump_and_change_the_field_of_view_and_both_hold_after_a_restart() {
    let (display, folder) = (Display::start(&[]), tempfile::tempdir().unwrap());
    let (folder, settings) = (folder.path(), folder.path().join("home/player_settings.ron"));
    let game = start(&display, folder, &[]);
    await_text(&folder.join("home/telemetry.jsonl"), "play_start");
    display.focus();
    // Past the first launch's question, to Settings, Bindings, and Jump.
    display.xdotool("key Return Escape Down Down Down Return Down Down Down Return");
    display.xdotool("key Down Down Down Down Return j");
    await_text(&settings, "jump: (first: \"KeyJ\"");
    display.xdotool("key Escape Up Up Up Return Down Down Right Right Right");
    await_text(&settings, "first_person_fov: 93");
    display.xdotool("key Escape Escape Up Up Up Up Return");
    let changes = quit(game, folder);
    assert!(
        changes[0] == "bindings.jump.first=KeyJ"
            && changes.last().unwrap() == "first_person_fov=93"
    );

    let _game = start(&display, folder, &["--trace", "again.jsonl"]);
    let mut trace = Watch::new(folder.join("again.jsonl"));
    assert_eq!(number(&trace.until(|_| true), "/camera/fov"), 93.0);
    display.focus();
    display.xdotool("key space");
    trace.a_second();
    assert!(!json_lines(&trace.text()).iter().any(is_jump));
    display.xdotool("key j");
    trace.until(is_jump);
}

#[test]
fn a_scripted_pad_alone_does_the_same_and_unplugging_it_pauses() {
    let taps =
        |buttons: &str| buttons.split(' ').map(|it| format!("Tap({it}), ")).collect::<String>();
    // Unplugging opens the menu. Jump takes the right trigger by a swap, and the stick moves a slider.
    let first = format!(
        "(steps: [Wait(0), Tap(A), Disconnect, Wait(0), Connect, {} Button(RightTrigger, 0.9), {} Wait(0),
            {} Axis(LeftX, -1), Axis(LeftX, 0), Wait(0), {}])",
        taps("Down Down Down A Down Down Down A Down Down Down Down Right Right A"),
        taps("A"),
        taps("B Up Up Up A Down Down Left"),
        taps("B B Up Up Up Up A"),
    );
    let second = "(steps: [Wait(0), Tap(A), Wait(1), Wait(0), Tap(Down), Button(RightTrigger, 1)])";
    let folder = folder_with(&[("first.ron", &first), ("second.ron", second)]);
    let (display, folder) = (Display::start(&[]), folder.path());
    let game = start(&display, folder, &["--pad-script", "first.ron"]);
    assert_eq!(
        quit(game, folder),
        ["bindings.jump.pad=PadRightTrigger", "bindings.attack.pad=PadA", "first_person_fov=88"]
    );

    let _game = start(&display, folder, &["--pad-script", "second.ron", "--trace", "again.jsonl"]);
    let mut trace = Watch::new(folder.join("again.jsonl"));
    assert_eq!(number(&trace.until(|_| true), "/camera/fov"), 88.0);
    assert!(number(&trace.until(is_jump), "/tick") > 55.0, "A no longer jumps");
}
