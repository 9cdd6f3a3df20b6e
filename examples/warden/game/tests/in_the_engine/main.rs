//! What a game needs of Footwork, tried inside Fyrox's own executor at several frame rates.
//!
//! The engine can run only once in a process. So each test starts this program again, and that
//! process runs every case. `CASE=name` runs only the cases whose names contain that.

#![cfg(target_os = "linux")]

mod characters;
mod engine;
mod input;
mod levels;
mod modes;
mod multiplayer;
mod physics;
mod saving;
mod scene;

use engine::{Engine, Mode};
use std::{
    env,
    io::{BufRead, BufReader},
    panic::{self, AssertUnwindSafe},
    path::Path,
    process::{Command, Stdio},
};

macro_rules! cases {
    ($($case:path,)*) => {
        const CASES: &[(&str, fn(&Engine))] = &[$((stringify!($case), $case)),*];
    };
}

cases! {
    engine::frames_come_at_the_rate_that_was_asked_for,
    levels::the_first_level_is_played_to_the_second_where_the_guard_is_hit_and_the_pickup_heals,
    characters::each_landing_and_footstep_is_seen_once_and_sent_once,
    characters::each_press_in_a_command_that_is_set_on_every_update_is_obeyed,
    characters::a_character_turns_towards_its_travel_at_the_players_rate,
    characters::a_clips_events_are_seen_once_while_the_player_runs_on,
    characters::a_path_follower_goes_round_a_wall,
    characters::what_is_stood_on_and_hit_is_named_by_its_node,
    characters::a_lost_crate_does_not_lower_the_kill_plane_and_a_game_can_move_or_remove_it,
    characters::a_games_own_surface_has_its_effects_and_its_footstep,
    characters::characters_can_be_disabled_and_removed_at_any_time,
    modes::the_games_own_script_is_a_movement_mode_with_its_event,
    modes::a_ladder_is_climbed_at_its_speed_and_is_still_held_in_a_saved_game,
    multiplayer::a_player_who_joins_the_host_runs_its_scripts_and_sees_its_clips,
    multiplayer::a_client_plays_the_servers_clips_and_rides_its_lift,
    multiplayer::a_second_gamepad_has_its_own_character_camera_and_attack,
    physics::a_scaled_block_has_its_real_size_before_there_is_a_character,
    physics::a_sensor_senses_a_character,
    physics::a_ray_meets_the_own_colliders_of_a_character_and_a_scaled_block,
    physics::the_rest_of_a_scene_moves_exactly_as_it_does_with_no_character,
    physics::a_velocity_based_lift_carries_its_rider_at_its_own_speed,
    physics::a_platform_script_carries_a_crate,
    physics::groups_are_honoured_separately_for_the_body_the_camera_and_the_feet,
    input::a_disabled_scene_pauses_and_a_second_one_plays,
    input::the_game_can_pause_free_the_cursor_and_switch_input_off,
    input::presses_are_seen_once_and_the_games_action_has_taken_its_key,
    input::settings_are_saved_under_the_games_name_by_its_calls_and_by_the_menu,
    saving::a_saved_game_has_the_same_state_and_the_same_nodes,
}

/// Set in the process that runs the engine: the frame rate, or 0 for none.
const RATE: &str = "WARDEN_TEST_RATE";

fn run(test: &str, rate: u32) {
    if env::var_os(RATE).is_some() {
        let mode = if rate == 0 { Mode::Headless } else { Mode::FramesASecond(rate) };
        return engine::run(mode, run_cases);
    }
    let project = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    assert!(
        project.join("data/prefabs").is_dir(),
        "run `scripts/add-character examples/warden` first"
    );
    let home = tempfile::tempdir().unwrap();
    let mut display = Command::new("Xvfb");
    display.args(["-displayfd", "1", "-screen", "0", "320x240x24", "-nolisten", "tcp"]);
    let mut display = display.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut number = String::new();
    BufReader::new(display.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();

    let mut again = Command::new(env::current_exe().unwrap());
    again.args([test, "--exact", "--nocapture"]).current_dir(project).env(RATE, rate.to_string());
    again.env("DISPLAY", format!(":{}", number.trim())).env_remove("WAYLAND_DISPLAY");
    let output =
        again.env("XDG_DATA_HOME", home.path()).env_remove("FOOTWORK_HOME").output().unwrap();
    display.kill().and_then(|()| display.wait()).unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

fn run_cases(engine: &Engine) {
    let chosen = env::var("CASE").unwrap_or_default();
    let cases = CASES.iter().filter(|(name, _)| name.contains(&chosen));
    let fails = |case: fn(&Engine)| panic::catch_unwind(AssertUnwindSafe(|| case(engine))).is_err();
    let failed: Vec<_> = cases.filter(|(_, case)| fails(*case)).map(|(name, _)| name).collect();
    assert!(failed.is_empty(), "{failed:#?}");
}

#[test]
fn at_10_frames_a_second() {
    run("at_10_frames_a_second", 10);
}

#[test]
fn at_30_frames_a_second() {
    run("at_30_frames_a_second", 30);
}

#[test]
fn at_60_frames_a_second() {
    run("at_60_frames_a_second", 60);
}

#[test]
fn at_144_frames_a_second() {
    run("at_144_frames_a_second", 144);
}

#[test]
fn headless() {
    run("headless", 0);
}
