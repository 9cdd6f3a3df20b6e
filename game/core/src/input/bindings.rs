//! The default layout.

use super::{Action, Key, MouseButton, PadButton, device::Control};

/// How a control works its action.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Gesture {
    /// Pressed on the way down, and held until it is let go.
    Press,
    /// Each press turns the action on or off.
    Toggle,
    /// On from the press until the player stops moving.
    WhileMoving,
    /// Pressed on release, if that came quickly.
    Tap,
    /// Pressed, and held, once it has been down too long for a tap.
    Hold,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Binding {
    pub action: Action,
    pub control: Control,
    pub gesture: Gesture,
}

pub(super) fn defaults() -> Vec<Binding> {
    use Control::{Key as K, Mouse, Pad};
    use Gesture::{Hold, Press, Tap, Toggle, WhileMoving};
    [
        (Action::MoveForward, K(Key::KeyW), Press),
        (Action::MoveLeft, K(Key::KeyA), Press),
        (Action::MoveBack, K(Key::KeyS), Press),
        (Action::MoveRight, K(Key::KeyD), Press),
        (Action::Jump, K(Key::Space), Press),
        (Action::Jump, Pad(PadButton::A), Press),
        (Action::Sprint, K(Key::ShiftLeft), Press),
        (Action::Sprint, Pad(PadButton::LeftStick), WhileMoving),
        (Action::Crouch, K(Key::ControlLeft), Toggle),
        (Action::Crouch, Pad(PadButton::B), Hold),
        (Action::Dodge, K(Key::AltLeft), Press),
        (Action::Dodge, Pad(PadButton::B), Tap),
        (Action::Attack, Mouse(MouseButton::Left), Press),
        (Action::Attack, Pad(PadButton::RightTrigger), Press),
        (Action::Interact, K(Key::KeyF), Press),
        (Action::Interact, Pad(PadButton::X), Press),
        (Action::Drop, K(Key::KeyG), Tap),
        (Action::Drop, Pad(PadButton::Y), Tap),
        (Action::Throw, K(Key::KeyG), Hold),
        (Action::Throw, Pad(PadButton::Y), Hold),
        (Action::Ability1, K(Key::KeyQ), Press),
        (Action::Ability1, Pad(PadButton::LeftBumper), Press),
        (Action::Ability2, K(Key::KeyE), Press),
        (Action::Ability2, Pad(PadButton::RightBumper), Press),
        (Action::Ability3, K(Key::KeyR), Press),
        (Action::Ability3, Pad(PadButton::Up), Press),
        (Action::Ability4, K(Key::KeyC), Press),
        (Action::Ability4, Pad(PadButton::LeftTrigger), Press),
        (Action::CameraToggle, K(Key::KeyV), Press),
        (Action::CameraToggle, Pad(PadButton::Down), Press),
        (Action::SwapShoulder, K(Key::KeyX), Press),
        (Action::SwapShoulder, Pad(PadButton::RightStick), Hold),
        (Action::Recentre, K(Key::KeyZ), Press),
        (Action::Recentre, Pad(PadButton::RightStick), Tap),
        (Action::Tour, K(Key::KeyP), Press),
        (Action::Menu, K(Key::Escape), Press),
        (Action::Menu, Pad(PadButton::Start), Press),
        (Action::NextSection, K(Key::KeyN), Press),
        (Action::NextSection, Pad(PadButton::Right), Press),
        (Action::NextTuning, K(Key::KeyT), Press),
        (Action::NextTuning, Pad(PadButton::Left), Press),
        (Action::Help, K(Key::KeyH), Press),
        (Action::Help, Pad(PadButton::Select), Tap),
        (Action::MotionMatching, K(Key::F4), Press),
        (Action::Overlay, K(Key::F3), Press),
        (Action::Overlay, Pad(PadButton::Select), Hold),
    ]
    .map(|(action, control, gesture)| Binding { action, control, gesture })
    .into()
}
