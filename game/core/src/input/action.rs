//! What a player can ask for.

use crate::movement::Button;

/// Something that a control can be bound to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Action {
    MoveForward,
    MoveLeft,
    MoveBack,
    MoveRight,
    Jump,
    Sprint,
    Crouch,
    Dodge,
    Attack,
    Interact,
    Drop,
    Throw,
    Ability1,
    Ability2,
    Ability3,
    Ability4,
    CameraToggle,
    SwapShoulder,
    Recentre,
    Tour,
    Menu,
    NextSection,
    NextTuning,
    Help,
    Overlay,
    MotionMatching,
}

/// Actions that are in a command for as long as they are held.
pub(super) const HELD: [(Action, Button); 3] = [
    (Action::Sprint, Button::Sprint),
    (Action::Crouch, Button::Crouch),
    (Action::Throw, Button::Throw),
];

impl Action {
    /// The button that a press of this action puts in one command.
    pub(super) fn pressed_button(self) -> Option<Button> {
        Some(match self {
            Self::Jump => Button::Jump,
            Self::Dodge => Button::Dodge,
            Self::Attack => Button::Attack,
            Self::Interact => Button::Interact,
            Self::Drop => Button::Drop,
            Self::Ability1 => Button::Ability1,
            Self::Ability2 => Button::Ability2,
            Self::Ability3 => Button::Ability3,
            Self::Ability4 => Button::Ability4,
            _ => return None,
        })
    }
}
