use glam::DVec2;

use super::*;
use crate::movement::{Button, Buttons};

const PAD: PadId = PadId(0);

fn after(events: &[InputEvent]) -> InputMapper {
    let mut mapper = InputMapper::default();
    events.iter().for_each(|&event| mapper.handle(event));
    mapper
}

fn tap(key: Key) -> [InputEvent; 2] {
    [InputEvent::Key(key, true), InputEvent::Key(key, false)]
}

fn click(button: PadButton) -> [InputEvent; 2] {
    [InputEvent::PadButton(PAD, button, 1.0), InputEvent::PadButton(PAD, button, 0.0)]
}

#[test]
fn each_default_control_presses_its_action_and_no_other() {
    let mouse = [true, false].map(|down| InputEvent::MouseButton(MouseButton::Left, down));
    for (action, keyboard, pad) in [
        (Action::Jump, tap(Key::Space), PadButton::A),
        (Action::Dodge, tap(Key::AltLeft), PadButton::B),
        (Action::Attack, mouse, PadButton::RightTrigger),
        (Action::Interact, tap(Key::KeyF), PadButton::X),
        (Action::Drop, tap(Key::KeyG), PadButton::Y),
        (Action::Ability1, tap(Key::KeyQ), PadButton::LeftBumper),
        (Action::Ability2, tap(Key::KeyE), PadButton::RightBumper),
        (Action::Ability3, tap(Key::KeyR), PadButton::Up),
        (Action::Ability4, tap(Key::KeyC), PadButton::LeftTrigger),
        (Action::CameraToggle, tap(Key::KeyV), PadButton::Down),
        (Action::Recentre, tap(Key::KeyZ), PadButton::RightStick),
        (Action::Menu, tap(Key::Escape), PadButton::Start),
    ] {
        assert_eq!(after(&keyboard).frame(0.01).pressed, [action]);
        assert_eq!(after(&click(pad)).frame(0.01).pressed, [action]);
    }
}

#[test]
fn a_diagonal_is_no_faster_than_straight_ahead() {
    let mut mapper = after(&[InputEvent::Key(Key::KeyW, true), InputEvent::Key(Key::KeyD, true)]);
    assert!(mapper.frame(0.01).stick.abs_diff_eq(DVec2::ONE.normalize(), 1e-12));
}

#[test]
fn mouse_motion_ignores_the_frame_time_and_a_stick_follows_it() {
    let moved = [InputEvent::MouseMotion(DVec2::new(60.0, 20.0)); 2];
    assert_eq!(after(&moved).frame(0.5).turn, DVec2::new(-12.0, -4.0));
    assert_eq!(after(&moved).frame(0.001).turn, DVec2::new(-12.0, -4.0));
    let tilted = [InputEvent::PadAxis(PAD, PadAxis::RightX, 1.0)];
    assert_eq!(after(&tilted).frame(0.5).turn, DVec2::new(-110.0, 0.0));
}

#[test]
fn the_crouch_key_toggles_and_the_pad_button_crouches_only_when_held() {
    let mut mapper = after(&tap(Key::ControlLeft));
    assert!(mapper.take_buttons().has(Button::Crouch));
    tap(Key::ControlLeft).into_iter().for_each(|event| mapper.handle(event));
    assert!(!mapper.take_buttons().has(Button::Crouch));

    let [down, up] = click(PadButton::B);
    mapper.handle(down);
    mapper.frame(0.1);
    assert_eq!(mapper.take_buttons(), Buttons::default());
    mapper.frame(0.15);
    assert!(mapper.take_buttons().has(Button::Crouch));
    mapper.handle(up);
    assert_eq!(mapper.take_buttons(), Buttons::default(), "a long hold is not a dodge");
}

#[test]
fn a_stick_click_sprints_until_the_stick_is_let_go() {
    let [down, up] = click(PadButton::LeftStick);
    let mut mapper = after(&[InputEvent::PadAxis(PAD, PadAxis::LeftY, 1.0), down, up]);
    mapper.frame(1.0);
    assert!(mapper.take_buttons().has(Button::Sprint));
    mapper.handle(InputEvent::PadAxis(PAD, PadAxis::LeftY, 0.0));
    mapper.frame(0.01);
    assert!(!mapper.take_buttons().has(Button::Sprint));
}

#[test]
fn short_presses_are_neither_dropped_nor_doubled() {
    let mut mapper = after(&[tap(Key::Space); 3].concat());
    mapper.handle(InputEvent::Key(Key::Space, true));
    mapper.handle(InputEvent::Key(Key::Space, true));
    assert_eq!((0..10).filter(|_| mapper.take_buttons().has(Button::Jump)).count(), 4);
}

#[test]
fn drift_and_trigger_noise_do_nothing() {
    let drift = [(PadAxis::LeftX, 0.08), (PadAxis::LeftY, 0.05), (PadAxis::RightX, 0.08)];
    let mut mapper = after(&drift.map(|(axis, value)| InputEvent::PadAxis(PAD, axis, value)));
    mapper.handle(InputEvent::PadButton(PAD, PadButton::RightTrigger, 0.03));
    assert_eq!(mapper.frame(60.0), FrameInput::default());
    for depth in [0.56, 0.54, 0.57, 0.5, 0.58] {
        mapper.handle(InputEvent::PadButton(PAD, PadButton::RightTrigger, depth));
    }
    assert_eq!(mapper.frame(0.01).pressed, [Action::Attack]);
}

#[test]
fn nothing_stays_held_when_the_pad_or_the_focus_goes() {
    let tilt = InputEvent::PadAxis(PAD, PadAxis::LeftY, 1.0);
    assert_eq!(after(&[tilt, InputEvent::PadLost(PAD)]).frame(0.01).stick, DVec2::ZERO);
    let away =
        [InputEvent::Key(Key::KeyW, true), InputEvent::Focus(false), tilt, InputEvent::Focus(true)];
    assert_eq!(after(&away).frame(0.01), FrameInput::default());
}

#[test]
fn prompts_follow_the_device_touched_last() {
    assert_eq!(after(&[]).prompt(Action::Crouch).unwrap(), "Left Ctrl");
    assert_eq!(after(&click(PadButton::A)).prompt(Action::Crouch).unwrap(), "Hold B");
}

#[test]
fn a_long_stick_click_swaps_the_shoulder_once_and_does_not_recentre() {
    let [down, up] = click(PadButton::RightStick);
    let mut mapper = after(&[down]);
    let mut pressed: Vec<_> = (0..100).flat_map(|_| mapper.frame(0.01).pressed).collect();
    mapper.handle(up);
    pressed.extend(mapper.frame(0.01).pressed);
    assert_eq!(pressed, [Action::SwapShoulder]);
}

#[test]
fn mouse_motion_during_loading_does_not_turn_the_view_and_a_held_key_is_kept() {
    let (mut warm_up, mut mapper) = (WarmUp::default(), InputMapper::default());
    let events = [InputEvent::MouseMotion(DVec2::X * 5000.0), InputEvent::Key(Key::KeyW, true)];
    for (played, turn) in [(0.0, 0.0), (0.0, 0.0), (3.0, -500.0)] {
        events
            .into_iter()
            .filter(|&event| warm_up.admits(event))
            .for_each(|event| mapper.handle(event));
        let dt = warm_up.frame(3.0);
        let input = mapper.frame(dt);
        assert_eq!((dt, input.turn, input.stick), (played, DVec2::X * turn, DVec2::Y));
    }
}
