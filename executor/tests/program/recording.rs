//! Recording play in the real window.

use serde_json::Value;

use crate::{display::*, run::*};

#[test]
fn a_key_saves_play_that_sim_reproduces_exactly_crate_and_all_and_that_runs_as_a_ghost() {
    let (display, folder) =
        (Display::start(&[]), folder_with(&[("home/player_settings.ron", "()")]));
    let (folder, beside_a_crate) = (folder.path(), "67,0,14,0");
    let mut game = display.game(folder, &["--at", beside_a_crate, "--trace", "played.jsonl"]);
    let game = Running(game.env("FOOTWORK_HOME", "home").spawn().unwrap());
    let mut trace = Watch::new(folder.join("played.jsonl"));
    trace.until(|_| true);
    display.focus();
    display.xdotool("keydown w");
    trace.until(|line| line["events"][0] == "push");
    trace.a_second();
    display.xdotool("keydown Left key space v n");
    trace.a_second();
    display.xdotool("key F9 F10");
    await_text(&folder.join("home/recordings/recording.1.ron"), "solid");
    trace.a_second();
    drop(game);

    let replay =
        finish(&mut executor(folder, &["sim", "home/recordings/recording.1.ron", "--trace", "-"]));
    assert!(
        replay.status == 0 && replay.err.contains("1 of 1 expectations held"),
        "{}",
        replay.err
    );
    let feet = |text: &str| -> Vec<Value> {
        json_lines(text).iter().map(|line| line["feet"].clone()).collect()
    };
    let (played, replayed) = (feet(&trace.text()), feet(&replay.out));
    assert!(replayed.len() > 120 && played.windows(replayed.len()).any(|it| it == replayed));
}
