use super::*;

#[test]
fn losing_the_focus_pauses_but_never_having_had_it_does_not() {
    let mut desk = Desk::new(Hand::Keyboard, None);
    assert!(!desk.send(&[InputEvent::Focus(false), InputEvent::Focus(true)]).menu.is_open());
    assert!(desk.send(&[InputEvent::Focus(false)]).menu.is_open());
    assert!(desk.pad(PadButton::A).menu.is_open(), "the pad is another window's now");
    assert!(!desk.send(&[InputEvent::Focus(true)]).pad(PadButton::A).menu.is_open());

    desk.menu.pauses_by_itself = false;
    assert!(!desk.send(&[InputEvent::Focus(false)]).menu.is_open());
}

#[test]
fn losing_the_pad_in_use_pauses_and_losing_another_does_not() {
    let (mut desk, spare) = (Desk::new(Hand::Pad, None), PadId(9));
    desk.pad(PadButton::A).send(&[InputEvent::PadFound(spare), InputEvent::PadLost(spare)]);
    assert!(!desk.menu.is_open());
    assert!(desk.send(&[InputEvent::PadLost(PAD)]).reads("The gamepad was unplugged"));
    assert!(!desk.send(&[InputEvent::PadButton(spare, PadButton::A, 1.0)]).menu.is_open());
    assert!(!desk.key(Key::KeyW).send(&[InputEvent::PadLost(spare)]).menu.is_open());
}

#[test]
fn nothing_that_is_pressed_for_the_menu_reaches_play() {
    let mut desk = Desk::new(Hand::Pad, None);
    desk.send(&[InputEvent::Key(Key::KeyD, true)]).pad(PadButton::Start);
    desk.send(&[
        InputEvent::MouseMotion(DVec2::ONE),
        InputEvent::PadAxis(PAD, PadAxis::LeftX, 0.4),
    ]);
    assert_eq!(desk.input.frame(0.1), FrameInput::default());
    // B closes the menu on its way down, and must not dodge on its way up.
    assert!(!desk.pad(PadButton::B).menu.is_open());
    assert_eq!(
        (desk.input.frame(0.1), desk.input.take_buttons()),
        (FrameInput::default(), Buttons::default())
    );
}

#[test]
fn a_toggled_crouch_outlasts_a_pause() {
    let mut desk = Desk::new(Hand::Keyboard, None);
    desk.key(Key::ControlLeft).key(Key::Escape).key(Key::Escape);
    assert!(desk.input.take_buttons().has(crate::movement::Button::Crouch));
}

#[test]
fn a_gentle_tilt_is_use_of_the_pad_and_a_stick_that_rests_off_centre_is_not() {
    let tilt = |by| InputEvent::PadAxis(PAD, PadAxis::LeftY, by);
    let mut desk = Desk::new(Hand::Keyboard, None);
    assert_eq!(desk.send(&[tilt(0.1), tilt(0.3)]).input.pad_in_use(), Some(PAD));
    assert_eq!(desk.key(Key::KeyW).send(&[tilt(0.2), tilt(0.3)]).input.pad_in_use(), None);
    assert!(desk.send(&[tilt(0.0), tilt(0.3), InputEvent::PadLost(PAD)]).menu.is_open());
}

#[test]
fn a_cursor_that_jumps_with_the_window_leaves_the_focus_and_one_that_moves_takes_it() {
    let mut desk = Desk::paused(Hand::Pad, None);
    let first_row = desk.focus();
    let third_row = first_row.min.midpoint(first_row.max) + vec2(0.0, 2.0 * first_row.size().y);
    let jump = [vec2(1200.0, 700.0), third_row].map(|at| InputEvent::Pointer(at.as_dvec2()));
    assert_eq!(desk.send(&jump).focus(), first_row);
    assert!(desk.point(third_row).focus().min.y > first_row.max.y);
}
