use footwork_controller::movement::Button;
use footwork_input::Bindings;

use super::{TestDevice::*, *};

fn at_bindings(device: TestDevice, home: Option<&Path>) -> TestMenu {
    let mut ui = TestMenu::paused(device, home);
    ui.choose(&["Settings", "Bindings"]);
    ui
}

#[test]
fn each_device_alone_rebinds_swaps_cancels_unbinds_and_resets() {
    let right = [true, false].map(|is_down| InputEvent::MouseButton(MouseButton::Left, is_down));
    let pad = [1.0, 0.0].map(|depth| InputEvent::PadButton(PAD, PadButton::RightTrigger, depth));
    let key = [true, false].map(|is_down| InputEvent::Key(Key::KeyF, is_down));
    for (device, column, taken, changes) in [
        (Mouse, 0, right, ["bindings.jump.first=MouseLeft", "bindings.attack.first=Space"]),
        (Keyboard, 0, key, ["bindings.jump.first=KeyF", "bindings.interact.first=Space"]),
        (Pad, 2, pad, ["bindings.jump.pad=PadRightTrigger", "bindings.attack.pad=PadA"]),
    ] {
        let mut ui = at_bindings(device, None);
        assert!(ui.focus_on("Jump", column).select().send(&taken).shows("is in use for"));
        assert_eq!(ui.choose(&["Cancel"]).changes(), [""; 0]);
        assert_eq!(
            ui.focus_on("Jump", column).select().send(&taken).choose(&["Swap"]).changes(),
            changes
        );

        ui.focus_on("Jump", 3).select().choose(&["Swap"]);
        assert_eq!(ui.menu.bindings(), Bindings::default());
        ui.changes();
        assert_eq!(ui.focus_on("Tour", 0).clear().changes(), ["bindings.tour.first=None"]);
        ui.choose(&["Reset all bindings", "Reset"]);
        assert_eq!(ui.menu.bindings(), Bindings::default());
    }
}

#[test]
fn a_binding_and_the_name_of_its_key_are_in_force_after_a_restart() {
    let home = tempfile::tempdir().unwrap();
    let mut ui = at_bindings(Keyboard, Some(home.path()));
    ui.focus_on("Jump", 1)
        .select()
        .send(&[InputEvent::KeyName(Key::Semicolon, 'm')])
        .key(Key::Semicolon);
    ui.focus_on("Jump", 0).clear();
    let mut again = TestMenu::new(Keyboard, Some(home.path()));
    assert_eq!(again.input.prompt(Action::Jump).unwrap(), "M");
    assert!(!again.key(Key::Space).input.take_buttons().has(Button::Jump));
    assert!(again.key(Key::Semicolon).input.take_buttons().has(Button::Jump));
}

#[test]
fn a_capture_ignores_a_stuck_axis_and_takes_a_stick_that_is_pushed() {
    let stuck = |jitter: f64| {
        [
            InputEvent::PadButton(PAD, PadButton::LeftTrigger, 0.5 + jitter),
            InputEvent::PadButton(PAD, PadButton::RightTrigger, 0.9 + jitter),
        ]
    };
    let mut ui = at_bindings(Keyboard, None);
    ui.send(&stuck(0.0)).focus_on("Tour", 2).select().send(&stuck(0.02)).send(&stuck(-0.02));
    assert!(ui.shows("Bind Tour") && ui.shows("Escape Cancel"));
    ui.send(&[InputEvent::PadAxis(PAD, PadAxis::RightX, -1.0)]).wait(2.0);
    assert!(ui.shows("Right stick left is in use for Look left") && ui.shows("Look left unbound"));
}

#[test]
fn a_capture_ends_unchanged_on_the_menus_own_control_a_loss_of_focus_or_a_wait() {
    let ways: [fn(&mut TestMenu) -> &mut TestMenu; 5] = [
        |ui| ui.key(Key::Escape),
        |ui| ui.pad(PadButton::Start),
        |ui| ui.pad(PadButton::B),
        |ui| ui.send(&[InputEvent::Focus(true), InputEvent::Focus(false)]),
        |ui| ui.wait(6.1),
    ];
    for leave in ways {
        let mut ui = at_bindings(Keyboard, None);
        assert!(leave(ui.choose(&["Jump"])).shows("Move forward") && ui.changes().is_empty());
    }
}

#[test]
fn a_pair_is_offered_one_control_to_share() {
    let mut ui = at_bindings(Keyboard, None);
    ui.choose(&["Dodge, wall dash"]).key(Key::ControlLeft).choose(&["Share it"]);
    assert!(ui.shows("Hold Left Ctrl") && ui.shows("Tap Left Ctrl"));
}

#[test]
fn with_the_menu_unbound_it_still_opens_and_its_prompt_says_how() {
    let mut ui = at_bindings(Keyboard, None);
    (0..3).for_each(|column| _ = ui.focus_on("Menu", column).clear());
    assert!(!ui.pad(PadButton::Start).menu.is_open() && ui.key(Key::Escape).menu.is_open());
    assert_eq!(ui.input.prompt(Action::Menu).unwrap(), "Escape");
}

#[test]
fn with_the_sticks_swapped_a_capture_binds_the_control_that_was_pressed() {
    let mut ui = TestMenu::paused(Pad, None);
    ui.choose(&["Settings", "Controls", "Swap sticks"]).back().choose(&["Bindings"]);
    assert!(ui.focus_on("Jump", 2).select().pad(PadButton::RightStick).shows("in use for Sprint"));
    ui.choose(&["Swap"]).pad(PadButton::Start).pad(PadButton::RightStick);
    assert!(ui.input.take_buttons().has(Button::Jump));
}

#[test]
fn a_player_with_only_a_mouse_cannot_unbind_its_menu_button() {
    let mut ui = TestMenu::paused(Mouse, None);
    ui.choose(&["Settings", "Bindings"]).focus_on("Menu", 1).clear();
    assert!(ui.shows("could not open the menu again") && ui.changes().is_empty());
    ui.focus_on("Jump", 1).select().mouse(MouseButton::Middle).choose(&["Swap"]);
    assert!(ui.changes().is_empty());
    ui.key(Key::ShiftLeft).focus_on("Menu", 1).clear();
    assert_eq!(ui.changes(), ["bindings.menu.second=None"]);
}

#[test]
fn escape_cancels_a_capture_for_the_menu_too() {
    let mut ui = TestMenu::paused(Keyboard, None);
    ui.choose(&["Settings", "Bindings"]).focus_on("Menu", 0).select().key(Key::KeyM);
    ui.select().key(Key::Escape);
    assert_eq!(ui.changes(), ["bindings.menu.first=KeyM"]);
}
