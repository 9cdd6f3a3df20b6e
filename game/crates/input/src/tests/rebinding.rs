use rand::{Rng, SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;
use strum::IntoEnumIterator;

use super::*;

fn bound(action: Action, slot: Slot, control: Control) -> InputMapper {
    with(|it| it.bindings = it.bindings.swapped(BindingSlot { action, slot }, control).unwrap())
}

#[test]
fn every_kind_of_control_can_jump() {
    let side = [true, false].map(|is_down| InputEvent::MouseButton(MouseButton::Back, is_down));
    for (slot, control, events) in [
        (Slot::Second, Control::Key(Key::KeyJ), tap(Key::KeyJ)),
        (Slot::First, Control::Mouse(MouseButton::Back), side),
        (Slot::Second, Control::WheelDown, [InputEvent::Wheel(-0.5); 2]),
        (Slot::Pad, Control::Pad(PadButton::LeftTrigger), click(PadButton::LeftTrigger)),
        (
            Slot::Pad,
            Control::Stick(Stick::Right, Direction::Up),
            [1.0, 0.0].map(|at| tilt(PadAxis::RightY, at)),
        ),
    ] {
        let mut mapper = bound(Action::Jump, slot, control);
        assert_eq!(mapper.then(&events).frame(0.01).pressed, [Action::Jump], "{control}");
        assert_eq!(control.to_string().parse(), Ok(control));
    }
}

#[test]
fn a_trigger_that_moves_is_analogue_and_a_wheel_that_crouches_toggles() {
    let mut mapper = bound(Action::MoveForward, Slot::Pad, Control::Pad(PadButton::RightTrigger));
    mapper.handle(InputEvent::PadButton(PAD, PadButton::RightTrigger, 0.75));
    assert_eq!(mapper.frame(0.01).stick, DVec2::Y * 0.75);

    let mut mapper = bound(Action::Sprint, Slot::First, Control::WheelUp);
    for is_on in [true, false] {
        assert_eq!(
            mapper.then(&[InputEvent::Wheel(1.0)]).take_buttons().has(Button::Sprint),
            is_on
        );
    }
}

#[test]
fn one_of_a_pair_that_is_given_its_own_control_acts_at_once_and_so_does_the_other() {
    let mut mapper = bound(Action::Throw, Slot::First, Control::Key(Key::KeyJ));
    assert!(mapper.then(&tap(Key::KeyJ)).take_buttons().has(Button::Throw));
    assert!(mapper.then(&tap(Key::KeyG)[..1]).take_buttons().has(Button::Drop));
    assert_eq!(mapper.prompt(Action::Drop).unwrap(), "G");
}

#[test]
fn a_swap_with_a_shared_control_moves_the_pair_together() {
    let [a, b] = [PadButton::A, PadButton::B].map(Control::Pad);
    for (action, control) in [(Action::Jump, b), (Action::Dodge, a)] {
        let swapped =
            Bindings::default().swapped(BindingSlot { action, slot: Slot::Pad }, control).unwrap();
        assert_eq!(swapped.actions(a).collect::<Vec<_>>(), [Action::Crouch, Action::Dodge]);
        assert_eq!(swapped.actions(b).collect::<Vec<_>>(), [Action::Jump]);
        assert_eq!(swapped.with_reset(action, &Bindings::default()), Bindings::default());
    }
}

#[test]
fn no_rebinding_doubles_a_control_or_locks_out_the_menu_and_resets_undo_them_all() {
    let (defaults, places) = (Bindings::default(), Bindings::default().slots().collect::<Vec<_>>());
    let controls: Vec<_> = (Bindings::default().slots().filter_map(|place| defaults.get(place)))
        .chain(Control::besides_keys())
        .collect();
    for seed in 0..40 {
        let (mut random, mut bindings) = (ChaCha8Rng::seed_from_u64(seed), defaults.clone());
        for _ in 0..150 {
            let (place, control) =
                (*places.choose(&mut random).unwrap(), *controls.choose(&mut random).unwrap());
            match random.gen_range(0..8) {
                0 => bindings.clear(place),
                1 => _ = bindings.bind(place, control),
                2 => bindings = bindings.with_reset(place.action, &defaults),
                _ => bindings = bindings.swapped(place, control).unwrap_or(bindings),
            }
            for &control in &controls {
                match bindings.actions(control).collect::<Vec<_>>()[..] {
                    [] | [_] => {}
                    [one, other] => assert!(one.partner() == Some(other) && control.can_be_held()),
                    ref more => panic!("seed {seed}: {control} works {more:?}"),
                }
            }
            for control in Control::RESERVED {
                assert_eq!(bindings.actions(control).collect::<Vec<_>>(), [Action::Menu]);
            }
        }
        for action in Action::iter() {
            bindings = bindings.with_reset(action, &defaults);
        }
        assert_eq!(bindings.differences(&defaults).next(), None, "seed {seed}");
    }
}
