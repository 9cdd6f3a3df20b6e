//! The real window, played with a gamepad that is mocked beneath gilrs.

mod circuit;
mod device;
mod layouts;

use std::{fs, path::PathBuf};

use device::{MockPad, Stick};
use footwork_input::{PadButton, PadButton::*};
use layouts::Layout;
use serde_json::Value;
use tempfile::TempDir;

use crate::{display::*, run::*};

const FLOOR: &str = "v -500 0 -500\nv 500 0 -500\nv 0 0 500\nf 1 3 2\n";

/// The cap leaves some time for the other tests, and the cut shows a change of camera at once.
const SETTINGS: &str = "(frame_cap: 30, instant_mode_switch: true)";

/// Up, left, down and right.
const TILTS: [[f64; 2]; 4] = [[0.0, 1.0], [-1.0, 0.0], [0.0, -1.0], [1.0, 0.0]];

/// A game with a pad plugged in, once it is being played.
struct Session {
    game: Running,
    pad: MockPad,
    trace: Watch,
    folder: TempDir,
    display: Display,
}

impl Session {
    fn start(layout: &'static Layout, arguments: &[&str]) -> Self {
        let folder = folder_with(&[("floor.obj", FLOOR), ("home/player_settings.ron", SETTINGS)]);
        let (display, pad) = (Display::start(&[]), MockPad::new(layout, folder.path()));
        let mut game = executor(folder.path(), arguments);
        game.args(["--size", "128x72", "--quality", "low", "--trace", "trace.jsonl"]);
        game.env("DISPLAY", &display.name).env("FOOTWORK_HOME", "home");
        let game = Running(pad.plugged_into(&game).spawn().expect("umockdev is installed"));
        let mut trace = Watch::new(folder.path().join("trace.jsonl"));
        trace.until(|_| true);
        display.focus();
        trace.a_second();
        Self { game, pad, trace, folder, display }
    }

    fn on_a_floor(layout: &'static Layout) -> Self {
        Self::start(layout, &["--level", "floor.obj"])
    }

    fn home(&self, file: &str) -> PathBuf {
        self.folder.path().join("home").join(file)
    }

    #[track_caller]
    fn await_setting(&self, text: &str) {
        await_text(&self.home("player_settings.ron"), text);
    }

    #[track_caller]
    fn await_event(&mut self, name: &str) {
        self.trace.until(|line| line["events"].as_array().unwrap().contains(&name.into()));
    }

    /// Holds a stick over until `holds`, which is given the line before and the line now.
    #[track_caller]
    fn hold_until(&mut self, stick: Stick, tilt: [f64; 2], holds: impl Fn(&Value, &Value) -> bool) {
        let before = self.trace.ticks(6);
        self.pad.tilt(stick, tilt);
        self.trace.until(|now| holds(&before, now));
        self.pad.tilt(stick, [0.0; 2]);
    }
}

fn is_third_person(line: &Value) -> bool {
    let apart = |axis| {
        number(line, &format!("/feet/{axis}")) - number(line, &format!("/camera/position/{axis}"))
    };
    apart(0).hypot(apart(2)) > 1.0
}

fn speed(line: &Value) -> f64 {
    number(line, "/velocity/0").hypot(number(line, "/velocity/2"))
}

fn sticks_move_and_look(layout: &'static Layout) {
    let mut session = Session::on_a_floor(layout);
    let log = fs::read_to_string(session.home("footwork.log")).unwrap();
    assert!(log.contains("gamepad: ") && log.contains("guessed") != layout.is_mapped, "{log}");

    // The body faces +Z, so its right is -X. It walks at 4 m/s.
    for tilt @ [right, up] in TILTS.repeat(2) {
        session.hold_until(Stick::Left, tilt, |_, now| {
            number(now, "/velocity/2") * up - number(now, "/velocity/0") * right > 3.99
        });
        session.trace.until(|line| speed(line) == 0.0);
    }
    for tilt @ [right, up] in TILTS.repeat(2) {
        session.hold_until(Stick::Right, tilt, |before, now| {
            let [yaw, pitch] =
                ["/camera/yaw", "/camera/pitch"].map(|it| number(now, it) - number(before, it));
            let yaw = (yaw + 180.0).rem_euclid(360.0) - 180.0;
            let (along, across) = (pitch * up - yaw * right, pitch * right + yaw * up);
            (5.0..120.0).contains(&along) && across.abs() < 1.0
        });
        session.trace.ticks(12);
    }
    let (before, after) = (session.trace.ticks(6), session.trace.ticks(30));
    assert_eq!(before["camera"]["yaw"], after["camera"]["yaw"], "a stick at rest does nothing");
}

fn every_button_is_rebound_by_pad_alone_and_then_works_twice_in_play(layout: &'static Layout) {
    let mut session = Session::on_a_floor(layout);
    let buttons = [
        A,
        B,
        X,
        Y,
        LeftBumper,
        RightBumper,
        LeftTrigger,
        RightTrigger,
        LeftStick,
        RightStick,
        Select,
        Up,
        Down,
        Left,
        Right,
    ];
    for button in buttons {
        let pad = &mut session.pad;
        // To Settings, Bindings, Switch camera, and its gamepad column.
        pad.tap(&[Start, Down, Down, Down, A, Down, Down, Down, A]);
        pad.tap(&[RightBumper, RightBumper, Down, Right, Right]);
        // Another action has the button, so the menu offers a swap. The second time it has nothing to ask.
        pad.tap(&[A, button, A, A, button, Start]);
        let change =
            format!(r#""setting_id":"bindings.camera_toggle.pad","value":"Pad{button:?}""#);
        await_text(&session.home("telemetry.jsonl"), &change);
        for is_expected in [true, false] {
            session.pad.press(button);
            session.trace.until(|line| is_third_person(line) == is_expected);
            session.pad.release(button);
            assert_eq!(is_third_person(&session.trace.ticks(6)), is_expected, "{button:?}");
        }
    }
}

fn the_menu_answers_each_of_its_controls_more_than_once(layout: &'static Layout) {
    let mut session = Session::on_a_floor(layout);
    // To Settings and Comfort, whose third row is the field of view, at 90.
    session.pad.tap(&[Start, Down, Down, Down, A, A]);
    for (stick, fov) in [None, Some(Stick::Left), Some(Stick::Right)].into_iter().zip(91..) {
        for way in [Down, Down, Right, Right, Right, Left, Left, Up, Up] {
            let tilt = TILTS[[Up, Left, Down, Right].iter().position(|it| *it == way).unwrap()];
            match stick {
                Some(stick) => session.pad.flick(stick, tilt),
                None => session.pad.tap(&[way]),
            }
        }
        session.await_setting(&format!("first_person_fov: {fov}"));
    }
    // A bumper moves by six rows, and the eighth is the motion scale.
    session.pad.tap(&[RightBumper, RightBumper, LeftBumper, LeftBumper, RightBumper, Down]);
    for _ in 0..2 {
        session.pad.tap(&[Left]);
        session.await_setting("motion_scale: 0.95");
        session.pad.tap(&[X]);
        session.await_setting("motion_scale: 1");
    }
    // Out to play, back in, and round the top of the list to Quit.
    session.pad.tap(&[B, B, Start]);
    session.trace.ticks(6);
    session.pad.tap(&[Start, Up, A]);
    await_text(&session.home("telemetry.jsonl"), "play_end");
    assert!(session.game.0.wait().unwrap().success());
}

macro_rules! for_each_layout {
    ($($name:ident: $layout:ident,)*) => {$(
        mod $name {
            use super::layouts::$layout;

            #[test]
            fn sticks_move_and_look() {
                super::sticks_move_and_look(&$layout);
            }

            #[test]
            fn every_button_is_rebound_by_pad_alone_and_then_works_twice_in_play() {
                super::every_button_is_rebound_by_pad_alone_and_then_works_twice_in_play(&$layout);
            }

            #[test]
            fn the_menu_answers_each_of_its_controls_more_than_once() {
                super::the_menu_answers_each_of_its_controls_more_than_once(&$layout);
            }
        }
    )*};
}

for_each_layout! {
    xbox: XBOX,
    playstation: PLAYSTATION,
    unmapped_xbox: UNMAPPED_XBOX,
    unmapped_playstation: UNMAPPED_PLAYSTATION,
    unmapped_generic: UNMAPPED_GENERIC,
    unmapped_generic_gamepad: UNMAPPED_GENERIC_GAMEPAD,
    unmapped_generic_six_axes: UNMAPPED_GENERIC_SIX_AXES,
    unmapped_bluetooth: UNMAPPED_BLUETOOTH,
}

#[test]
fn the_default_bindings_each_work_twice_in_the_gym() {
    // In the arena, facing the crate that can be carried.
    let mut session = Session::start(&layouts::XBOX, &["--at=-43,0,-16,180"]);
    let tap_for = |session: &mut Session, button: PadButton, event| {
        session.pad.tap(&[button]);
        session.await_event(event);
        // Past the landing, or the abilities' cooldown.
        session.trace.ticks(70);
    };
    for (button, event) in [(X, "pick_up"), (Y, "drop")].repeat(2) {
        tap_for(&mut session, button, event);
    }
    for is_expected in [true, false] {
        session.pad.tap(&[Down]);
        session.trace.until(|line| is_third_person(line) == is_expected);
    }
    // The next sections are the trouble wing and then the wall runs, at the two ends of the avenue.
    for x in [49.0, -67.0] {
        session.pad.tap(&[Right]);
        session.trace.until(|line| (number(line, "/feet/0") - x).abs() < 0.1);
    }
    for _ in 0..2 {
        session.pad.press(B);
        session.trace.until(|line| number(line, "/height") < 1.5);
        session.pad.release(B);
        session.trace.until(|line| number(line, "/height") > 1.5);
        session.pad.tilt(Stick::Left, TILTS[0]);
        session.pad.tap(&[LeftStick]);
        session.trace.until(|line| speed(line) > 4.99);
        session.pad.tilt(Stick::Left, [0.0; 2]);
        session.trace.until(|line| speed(line) == 0.0);
        for (button, event) in
            [(A, "jump"), (B, "dodge"), (LeftBumper, "blink"), (RightBumper, "charge")]
        {
            tap_for(&mut session, button, event);
        }
    }
    for tuning in ["platformer", "tactical", "athletic", "gym"] {
        session.pad.tap(&[Left]);
        await_text(&session.home("telemetry.jsonl"), &format!(r#""value":"{tuning}""#));
    }
}

#[test]
fn unplugging_a_pad_lets_go_of_its_stick_and_pauses_and_it_works_when_plugged_in_again() {
    let mut session = Session::on_a_floor(&layouts::XBOX);
    session.pad.tilt(Stick::Left, TILTS[0]);
    session.trace.until(|line| speed(line) > 3.99);
    session.pad.unplug();
    session.trace.await_pause();

    session.pad.plug_in();
    session.pad.tap(&[A]);
    session.trace.until(|line| speed(line) == 0.0);
    session.pad.tap(&[A]);
    session.await_event("jump");
}

#[test]
fn a_pad_climbs_swims_and_aims_in_both_cameras() {
    let scenario = "(solids: [Box(center: (0, -0.5, 0), size: (200, 1, 200)), Box(center: (0, 1.5, 3), size: (9, 3, 2)),
        Ladder(center: (0, 1.5, 1.9), size: (0.5, 3, 0.2)), Water(center: (0, 1.4, 54), size: (100, 2.8, 100))],
        steps: [(seconds: 0.1)])";
    let folder = folder_with(&[("pool.ron", scenario)]);
    let scenario = folder.path().join("pool.ron");
    for switches_camera in [false, true] {
        let mut session =
            Session::start(&layouts::XBOX, &["--scenario", scenario.to_str().unwrap()]);
        if switches_camera {
            session.pad.tap(&[Down]);
        }
        session.trace.until(|line| is_third_person(line) != switches_camera);
        session.pad.tilt(Stick::Left, TILTS[0]);
        for mode in ["ladder", "ground", "swim"] {
            session.trace.until(|line| line["mode"] == mode);
        }
        session.pad.press(B);
        session.trace.until(|line| number(line, "/feet/1") < 0.1);
        session.pad.release(B);
        session.pad.press(LeftTrigger);
        session.pad.tilt(Stick::Left, TILTS[1]);
        let strafing = session.trace.ticks(120);
        assert!(
            number(&strafing, "/velocity/0") > 1.0 && number(&strafing, "/body_yaw").abs() < 5.0
        );
    }
}

#[test]
fn a_pad_joins_from_the_menu_and_plays_beside_the_keyboard() {
    let mut session = Session::on_a_floor(&layouts::XBOX);
    let x = |line: &Value| number(line, "/feet/0");
    let start = session.trace.ticks(6);
    // To Multiplayer, and Split screen. Events from the window and from the pad come in no set order.
    session.display.xdotool("key Escape Up Up Return Up Up Return");
    session.trace.await_pause();
    session.pad.tap(&[A]);
    session.trace.await_pause();
    session.display.xdotool("key Return");

    // The second player has joined on the first's left, and is in the way.
    session.display.xdotool("keydown a");
    session.trace.until(|line| x(line) > x(&start) + 0.5 && speed(line) < 0.01);
    assert!(x(&session.trace.a_second()) < x(&start) + 1.0);
    session.pad.tilt(Stick::Left, TILTS[0]);
    let free = session.trace.until(|line| x(line) > x(&start) + 4.0);
    assert!((number(&free, "/feet/2") - number(&start, "/feet/2")).abs() < 0.9, "{free}");

    // Their menu changes their own settings, and does not pause the first player.
    session.pad.tilt(Stick::Left, [0.0; 2]);
    session.pad.tap(&[Start, Down, A, A, Down, Right]);
    await_text(&session.home("player_2/player_settings.ron"), "first_person_fov: 91");
    assert_eq!(number(&session.trace.ticks(30), "/camera/fov"), 90.0);
}
