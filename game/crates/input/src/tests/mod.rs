mod faults;
mod rebinding;

use footwork_controller::movement::{Button, Buttons};
use glam::DVec2;

use super::*;

const PAD: PadId = PadId(0);

fn after(events: &[InputEvent]) -> InputMapper {
    let mut mapper = InputMapper::default();
    events.iter().for_each(|&event| mapper.handle(event));
    mapper
}

fn with(change: impl FnOnce(&mut Controls)) -> InputMapper {
    let (mut mapper, mut controls) = (InputMapper::default(), Controls::default());
    change(&mut controls);
    mapper.set_controls(&controls);
    mapper
}

impl InputMapper {
    fn then(&mut self, events: &[InputEvent]) -> &mut Self {
        events.iter().for_each(|&event| self.handle(event));
        self
    }
}

fn tilt(axis: PadAxis, value: f64) -> InputEvent {
    InputEvent::PadAxis(PAD, axis, value)
}

fn tap(key: Key) -> [InputEvent; 2] {
    [InputEvent::Key(key, true), InputEvent::Key(key, false)]
}

fn click(button: PadButton) -> [InputEvent; 2] {
    [InputEvent::PadButton(PAD, button, 1.0), InputEvent::PadButton(PAD, button, 0.0)]
}

#[test]
fn each_default_control_presses_its_action_and_no_other() {
    let mouse = |button| [true, false].map(|down| InputEvent::MouseButton(button, down));
    for (action, keyboard, pad) in [
        (Action::Jump, tap(Key::Space), PadButton::A),
        (Action::Dodge, tap(Key::AltLeft), PadButton::B),
        (Action::Attack, mouse(MouseButton::Left), PadButton::RightTrigger),
        (Action::Interact, tap(Key::KeyF), PadButton::X),
        (Action::Drop, tap(Key::KeyG), PadButton::Y),
        (Action::Ability1, tap(Key::KeyQ), PadButton::LeftBumper),
        (Action::Ability2, tap(Key::KeyE), PadButton::RightBumper),
        (Action::Ability3, tap(Key::KeyR), PadButton::Up),
        (Action::Aim, mouse(MouseButton::Right), PadButton::LeftTrigger),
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

#[test]
fn each_axis_of_each_device_has_its_own_sensitivity_and_inversion() {
    let mut mapper = with(|controls| {
        controls.mouse.sensitivity = DVec2::new(2.0, 0.5);
        controls.stick.sensitivity = DVec2::new(0.5, 2.0);
        (controls.mouse.invert_y, controls.stick.invert_x) = (true, true);
    });
    let mut turn = |events: &[InputEvent]| mapper.then(events).frame(1.0).turn;
    assert_eq!(turn(&[InputEvent::MouseMotion(DVec2::splat(100.0))]), DVec2::new(-20.0, 5.0));
    assert_eq!(turn(&[tilt(PadAxis::RightX, 1.0)]), DVec2::new(110.0, 0.0));
    let up = [tilt(PadAxis::RightX, 0.0), tilt(PadAxis::RightY, 1.0)];
    assert_eq!(turn(&up), DVec2::new(0.0, 280.0));
}

#[test]
fn a_dead_zone_is_round_and_the_curve_keeps_the_direction() {
    for degrees in (0..360).step_by(15) {
        let dir = DVec2::from_angle(f64::from(degrees).to_radians());
        let moved = |length: f64| {
            let mut mapper = with(|controls| {
                (controls.left.inner, controls.left.outer, controls.move_curve) = (0.2, 0.8, 3.0)
            });
            let to = dir * length;
            mapper.then(&[tilt(PadAxis::LeftX, to.x), tilt(PadAxis::LeftY, to.y)]).frame(0.01).stick
        };
        for (length, expected) in [(0.19, 0.0), (0.5, 0.125), (0.8, 1.0), (1.0, 1.0)] {
            assert!(moved(length).abs_diff_eq(dir * expected, 1e-12), "{degrees}°, {length}");
        }
    }
}

#[test]
fn swapped_sticks_take_their_clicks_and_their_prompts_with_them() {
    let mut mapper = with(|controls| controls.swap_sticks = true);
    mapper.then(&[tilt(PadAxis::RightY, 1.0), tilt(PadAxis::LeftX, 1.0)]);
    let input = mapper.then(&click(PadButton::RightStick)).frame(1.0);
    assert_eq!((input.stick, input.turn), (DVec2::Y, DVec2::X * -220.0));
    assert!(mapper.take_buttons().has(Button::Sprint));
    assert_eq!(mapper.prompts().pointing(Pointing::Move).unwrap(), "Right stick");
}

#[test]
fn sprint_and_crouch_hold_or_toggle_as_they_are_set() {
    let mut mapper = with(|it| {
        (it.key_sprint, it.key_crouch, it.pad_crouch) =
            (HoldMode::Toggle, HoldMode::Hold, HoldMode::Toggle)
    });
    mapper.then(&tap(Key::ShiftLeft)).then(&tap(Key::ControlLeft)).frame(1.0);
    assert_eq!(mapper.take_buttons(), Buttons::default().with(Button::Sprint));
    mapper.then(&tap(Key::ShiftLeft)).then(&tap(Key::ControlLeft)[..1]);
    assert_eq!(mapper.take_buttons(), Buttons::default().with(Button::Crouch));
    mapper.then(&tap(Key::ControlLeft)[1..]);

    // The pad's button is shared with the dodge, so it is a long press that toggles.
    let [down, up] = click(PadButton::B);
    for is_crouched in [true, false] {
        mapper.then(&[down]).frame(0.3);
        assert_eq!(mapper.then(&[up]).take_buttons().has(Button::Crouch), is_crouched);
    }
}

#[test]
fn a_landing_rumbles_by_its_speed_and_by_the_setting() {
    use footwork_controller::{feedback::Rumble, movement::Event};
    let strength = |fall_height, scale| {
        Rumble::of(&[Event::Land { fall_height }], scale).map(|rumble| rumble.strength)
    };
    assert_eq!([strength(5.0, 1.0), strength(1.25, 1.0)], [Some(1.0), Some(0.5)]);
    assert_eq!(
        [strength(50.0, 0.4), strength(5.0, 0.0), strength(0.1, 1.0)],
        [Some(0.4), None, None]
    );
}

#[test]
fn a_pad_script_plays_in_order_and_comes_back_under_a_new_id() {
    let load = |text: &str| {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("pad.ron"), text).unwrap();
        PadScript::load(&folder.path().join("pad.ron")).map_err(|error| error.to_string())
    };
    let mut script = load("(steps: [Tap(A), Wait(1), Disconnect, Wait(0), Connect])").unwrap();
    let [found, down, up] = script.advance(0.1)[..] else { panic!() };
    let InputEvent::PadFound(first) = found else { panic!() };
    assert_eq!([down, up], [1.0, 0.0].map(|at| InputEvent::PadButton(first, PadButton::A, at)));
    assert_eq!(script.advance(0.9), []);
    assert_eq!(script.advance(9.0), [InputEvent::PadLost(first)]);
    assert!(matches!(script.advance(0.1)[..], [InputEvent::PadFound(second)] if second != first));

    for (text, cause) in [
        ("(steps: [\nTap(Strat)])", "pad.ron:2: unknown name `Strat`; did you mean `Start`?"),
        ("(steps: [Disconnect, Tap(A)])", "step 2, Tap(A): the pad is unplugged"),
        ("(steps: [Axis(LeftX, 2)])", "`tilt` is 2, but must be from -1 to 1"),
        ("(version: 2, steps: [])", "`version` is 2, but must be 1"),
    ] {
        assert!(load(text).unwrap_err().contains(cause), "{:?}", load(text));
    }
}

#[test]
fn a_jump_is_cut_once_its_key_is_up_even_if_no_tick_saw_it_down() {
    let (cut, jump) = (Buttons::NONE.with(Button::CutJump), Buttons::NONE.with(Button::Jump));
    let [down, up] = tap(Key::Space);
    let mut mapper = after(&[down]);
    assert_eq!([mapper.take_tick_buttons(), mapper.take_tick_buttons()], [jump, Buttons::NONE]);
    assert_eq!(mapper.then(&[up]).take_tick_buttons(), cut);
    assert_eq!(mapper.then(&[down, up]).take_tick_buttons(), cut.with(Button::Jump));
}

#[test]
fn walk_and_aim_last_while_they_are_held() {
    let both = |down| {
        [InputEvent::Key(Key::CapsLock, down), InputEvent::MouseButton(MouseButton::Right, down)]
    };
    let mut mapper = after(&both(true));
    assert_eq!(mapper.take_buttons(), Buttons::NONE.with(Button::Walk).with(Button::Aim));
    assert_eq!(mapper.then(&both(false)).take_buttons(), Buttons::NONE);
}
