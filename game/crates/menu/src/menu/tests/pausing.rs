use super::*;

#[test]
fn losing_the_focus_pauses_but_never_having_had_it_does_not() {
    let mut ui = TestMenu::new(TestDevice::Keyboard, None);
    assert!(!ui.send(&[InputEvent::Focus(false), InputEvent::Focus(true)]).menu.is_open());
    assert!(ui.send(&[InputEvent::Focus(false)]).menu.is_open());
    assert!(ui.pad(PadButton::A).menu.is_open(), "the pad is another window's now");
    assert!(!ui.send(&[InputEvent::Focus(true)]).pad(PadButton::A).menu.is_open());

    ui.menu.pauses_by_itself = false;
    assert!(!ui.send(&[InputEvent::Focus(false)]).menu.is_open());
}

#[test]
fn losing_the_pad_in_use_pauses_and_losing_another_does_not() {
    let (mut ui, spare) = (TestMenu::new(TestDevice::Pad, None), PadId(9));
    ui.pad(PadButton::A).send(&[InputEvent::PadFound(spare), InputEvent::PadLost(spare)]);
    assert!(!ui.menu.is_open());
    assert!(ui.send(&[InputEvent::PadLost(PAD)]).shows("The gamepad was unplugged"));
    assert!(!ui.send(&[InputEvent::PadButton(spare, PadButton::A, 1.0)]).menu.is_open());
    assert!(!ui.key(Key::KeyW).send(&[InputEvent::PadLost(spare)]).menu.is_open());
}

#[test]
fn nothing_that_is_pressed_for_the_menu_reaches_play() {
    let mut ui = TestMenu::new(TestDevice::Pad, None);
    ui.send(&[InputEvent::Key(Key::KeyD, true)]).pad(PadButton::Start);
    ui.send(&[InputEvent::MouseMotion(DVec2::ONE), InputEvent::PadAxis(PAD, PadAxis::LeftX, 0.4)]);
    assert_eq!(ui.input.frame(0.1), FrameInput::default());
    // B closes the menu on its way down, and must not dodge on its way up.
    assert!(!ui.pad(PadButton::B).menu.is_open());
    assert_eq!(
        (ui.input.frame(0.1), ui.input.take_buttons()),
        (FrameInput::default(), Buttons::default())
    );
}

#[test]
fn a_toggled_crouch_outlasts_a_pause() {
    let mut ui = TestMenu::new(TestDevice::Keyboard, None);
    ui.key(Key::ControlLeft).key(Key::Escape).key(Key::Escape);
    assert!(ui.input.take_buttons().has(footwork_controller::movement::Button::Crouch));
}

#[test]
fn a_gentle_tilt_is_use_of_the_pad_and_a_stick_that_rests_off_centre_is_not() {
    let tilt = |by| InputEvent::PadAxis(PAD, PadAxis::LeftY, by);
    let mut ui = TestMenu::new(TestDevice::Keyboard, None);
    assert_eq!(ui.send(&[tilt(0.1), tilt(0.3)]).input.pad_in_use(), Some(PAD));
    assert_eq!(ui.key(Key::KeyW).send(&[tilt(0.2), tilt(0.3)]).input.pad_in_use(), None);
    assert!(ui.send(&[tilt(0.0), tilt(0.3), InputEvent::PadLost(PAD)]).menu.is_open());
}

#[test]
fn a_cursor_that_jumps_with_the_window_leaves_the_focus_and_one_that_moves_takes_it() {
    let mut ui = TestMenu::paused(TestDevice::Pad, None);
    let first_row = ui.focus();
    let third_row = first_row.min.midpoint(first_row.max) + vec2(0.0, 2.0 * first_row.size().y);
    let jump = [vec2(1200.0, 700.0), third_row].map(|at| InputEvent::Pointer(at.as_dvec2()));
    assert_eq!(ui.send(&jump).focus(), first_row);
    assert!(ui.point(third_row).focus().min.y > first_row.max.y);
}
