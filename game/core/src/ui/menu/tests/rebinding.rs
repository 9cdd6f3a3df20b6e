use super::*;
use crate::{input::Bindings, movement::Button};

fn at_bindings(hand: Hand, home: Option<&Path>) -> Desk {
    let mut desk = Desk::paused(hand, home);
    desk.choose(&["Settings", "Bindings"]);
    desk
}

#[test]
fn each_device_alone_rebinds_swaps_cancels_unbinds_and_resets() {
    let right = [true, false].map(|is_down| InputEvent::MouseButton(MouseButton::Left, is_down));
    let pad = [1.0, 0.0].map(|depth| InputEvent::PadButton(PAD, PadButton::RightTrigger, depth));
    let key = [true, false].map(|is_down| InputEvent::Key(Key::KeyF, is_down));
    for (hand, column, taken, changes) in [
        (Hand::Mouse, 0, right, ["bindings.jump.first=MouseLeft", "bindings.attack.first=Space"]),
        (Hand::Keyboard, 0, key, ["bindings.jump.first=KeyF", "bindings.interact.first=Space"]),
        (Hand::Pad, 2, pad, ["bindings.jump.pad=PadRightTrigger", "bindings.attack.pad=PadA"]),
    ] {
        let mut desk = at_bindings(hand, None);
        assert!(desk.reach("Jump", column).select().send(&taken).reads("is in use for"));
        assert_eq!(desk.choose(&["Cancel"]).changes(), [""; 0]);
        assert_eq!(
            desk.reach("Jump", column).select().send(&taken).choose(&["Swap"]).changes(),
            changes
        );

        desk.reach("Jump", 3).select().choose(&["Swap"]);
        assert_eq!(desk.menu.bindings(), Bindings::default());
        desk.changes();
        assert_eq!(desk.reach("Tour", 0).clear().changes(), ["bindings.tour.first=None"]);
        desk.choose(&["Reset all bindings", "Reset"]);
        assert_eq!(desk.menu.bindings(), Bindings::default());
    }
}

#[test]
fn a_binding_and_the_name_of_its_key_are_in_force_after_a_restart() {
    let home = tempfile::tempdir().unwrap();
    let mut desk = at_bindings(Hand::Keyboard, Some(home.path()));
    desk.reach("Jump", 1)
        .select()
        .send(&[InputEvent::KeyName(Key::Semicolon, 'm')])
        .key(Key::Semicolon);
    desk.reach("Jump", 0).clear();
    let mut again = Desk::new(Hand::Keyboard, Some(home.path()));
    assert_eq!(again.input.prompt(Action::Jump).unwrap(), "M");
    assert!(!again.key(Key::Space).input.take_buttons().has(Button::Jump));
    assert!(again.key(Key::Semicolon).input.take_buttons().has(Button::Jump));
}

#[test]
fn a_capture_ignores_a_stuck_axis_and_takes_a_stick_that_is_pushed() {
    let stuck = |shiver: f64| {
        [
            InputEvent::PadButton(PAD, PadButton::LeftTrigger, 0.5 + shiver),
            InputEvent::PadButton(PAD, PadButton::RightTrigger, 0.9 + shiver),
        ]
    };
    let mut desk = at_bindings(Hand::Keyboard, None);
    desk.send(&stuck(0.0)).reach("Tour", 2).select().send(&stuck(0.02)).send(&stuck(-0.02));
    assert!(desk.reads("Bind Tour") && desk.reads("Escape Cancel"));
    desk.send(&[InputEvent::PadAxis(PAD, PadAxis::RightX, -1.0)]).wait(2.0);
    assert!(
        desk.reads("Right stick left is in use for Look left") && desk.reads("Look left unbound")
    );
}

#[test]
fn a_capture_ends_unchanged_on_the_menus_own_control_a_loss_of_focus_or_a_wait() {
    let ways: [fn(&mut Desk) -> &mut Desk; 5] = [
        |desk| desk.key(Key::Escape),
        |desk| desk.pad(PadButton::Start),
        |desk| desk.pad(PadButton::B),
        |desk| desk.send(&[InputEvent::Focus(true), InputEvent::Focus(false)]),
        |desk| desk.wait(6.1),
    ];
    for leave in ways {
        let mut desk = at_bindings(Hand::Keyboard, None);
        assert!(leave(desk.choose(&["Jump"])).reads("Move forward") && desk.changes().is_empty());
    }
}

#[test]
fn a_pair_is_offered_one_control_to_share() {
    let mut desk = at_bindings(Hand::Keyboard, None);
    desk.choose(&["Dodge, wall dash"]).key(Key::ControlLeft).choose(&["Share it"]);
    assert!(desk.reads("Hold Left Ctrl") && desk.reads("Tap Left Ctrl"));
}

#[test]
fn with_the_menu_unbound_it_still_opens_and_its_prompt_says_how() {
    let mut desk = at_bindings(Hand::Keyboard, None);
    (0..3).for_each(|column| _ = desk.reach("Menu", column).clear());
    assert!(!desk.pad(PadButton::Start).menu.is_open() && desk.key(Key::Escape).menu.is_open());
    assert_eq!(desk.input.prompt(Action::Menu).unwrap(), "Escape");
}

#[test]
fn with_the_sticks_swapped_a_capture_binds_the_control_that_was_pressed() {
    let mut desk = Desk::paused(Hand::Pad, None);
    desk.choose(&["Settings", "Controls", "Swap sticks"]).back().choose(&["Bindings"]);
    assert!(desk.reach("Jump", 2).select().pad(PadButton::RightStick).reads("in use for Sprint"));
    desk.choose(&["Swap"]).pad(PadButton::Start).pad(PadButton::RightStick);
    assert!(desk.input.take_buttons().has(Button::Jump));
}

#[test]
fn a_player_with_only_a_mouse_cannot_take_its_way_into_the_menu_away() {
    let mut desk = Desk::paused(Hand::Mouse, None);
    desk.choose(&["Settings", "Bindings"]).reach("Menu", 1).clear();
    assert!(desk.reads("could not open the menu again") && desk.changes().is_empty());
    desk.reach("Jump", 1).select().mouse(MouseButton::Middle).choose(&["Swap"]);
    assert!(desk.changes().is_empty());
    desk.key(Key::ShiftLeft).reach("Menu", 1).clear();
    assert_eq!(desk.changes(), ["bindings.menu.second=None"]);
}

#[test]
fn escape_cancels_a_capture_for_the_menu_too() {
    let mut desk = Desk::paused(Hand::Keyboard, None);
    desk.choose(&["Settings", "Bindings"]).reach("Menu", 0).select().key(Key::KeyM);
    desk.select().key(Key::Escape);
    assert_eq!(desk.changes(), ["bindings.menu.first=KeyM"]);
}
