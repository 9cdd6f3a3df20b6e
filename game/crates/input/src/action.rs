//! Input actions.

use footwork_controller::movement::Button;
use strum::{IntoEnumIterator, VariantNames};
use strum_macros::{EnumCount, EnumIter, VariantNames};

use super::Direction;

/// Something that a control can be bound to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumCount, EnumIter, VariantNames)]
#[strum(serialize_all = "snake_case")]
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
    Walk,
    Dodge,
    LookUp,
    LookLeft,
    LookDown,
    LookRight,
    CameraToggle,
    SwapShoulder,
    Recentre,
    Aim,
    Attack,
    Interact,
    Drop,
    Throw,
    Ability1,
    Ability2,
    Ability3,
    Ability4,
    Menu,
    Help,
    NextSection,
    NextTuning,
    Tour,
    Overlay,
    MotionMatching,
    SwapTuning,
    Freeze,
    Step,
    SlowMotion,
    SaveRecording,
    Ghost,
    /// One of a game's own. See [`Action::custom`].
    #[strum(disabled)]
    Custom(CustomAction),
}

/// The names of a game's own action.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CustomAction {
    id: &'static str,
    label: &'static str,
}

/// Actions that are in a command for as long as they are held.
pub(super) const HELD: [(Action, Button); 5] = [
    (Action::Walk, Button::Walk),
    (Action::Aim, Button::Aim),
    (Action::Sprint, Button::Sprint),
    (Action::Crouch, Button::Crouch),
    (Action::Throw, Button::Throw),
];

/// Two actions that can share a control: one is tapped, and the other held.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct Pair {
    pub tapped: Action,
    pub held: Action,
}

const PAIRS: [Pair; 5] = [
    Pair { tapped: Action::Dodge, held: Action::Crouch },
    Pair { tapped: Action::Drop, held: Action::Throw },
    Pair { tapped: Action::Recentre, held: Action::SwapShoulder },
    Pair { tapped: Action::Ability3, held: Action::Ability4 },
    Pair { tapped: Action::Help, held: Action::Overlay },
];

/// A 2D axis made of four actions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum Pointing {
    Move,
    Look,
}

impl Pointing {
    pub fn action(self, dir: Direction) -> Action {
        use Action::*;
        match self {
            Self::Move => [MoveForward, MoveLeft, MoveBack, MoveRight][dir as usize],
            Self::Look => [LookUp, LookLeft, LookDown, LookRight][dir as usize],
        }
    }
}

impl Action {
    /// The gym's use for the third ability: it restarts a timed course.
    #[doc(hidden)]
    pub const RETRY: Self = Self::Ability3;

    /// A game's own action. `id` names it in the settings file, in `snake_case`, and must differ from
    /// every other action's. `label` is what the player reads.
    pub const fn custom(id: &'static str, label: &'static str) -> Self {
        Self::Custom(CustomAction { id, label })
    }

    /// Its name in files.
    #[doc(hidden)]
    pub fn id(self) -> &'static str {
        match self {
            Self::Custom(custom) => custom.id,
            _ => Self::VARIANTS[Self::iter().take_while(|&it| it != self).count()],
        }
    }

    /// Its name for a player.
    #[doc(hidden)]
    pub fn label(self) -> &'static str {
        match self {
            Self::MoveForward => "Move forward",
            Self::MoveLeft => "Move left",
            Self::MoveBack => "Move back",
            Self::MoveRight => "Move right",
            Self::Jump => "Jump",
            Self::Sprint => "Sprint",
            Self::Crouch => "Crouch",
            Self::Walk => "Walk slowly",
            Self::Aim => "Aim",
            Self::Dodge => "Dodge, wall dash",
            Self::LookUp => "Look up",
            Self::LookLeft => "Look left",
            Self::LookDown => "Look down",
            Self::LookRight => "Look right",
            Self::CameraToggle => "Switch camera",
            Self::SwapShoulder => "Swap shoulder",
            Self::Recentre => "Recentre",
            Self::Attack => "Attack",
            Self::Interact => "Pick up",
            Self::Drop => "Drop",
            Self::Throw => "Throw",
            Self::Ability1 => "Blink",
            Self::Ability2 => "Charge",
            Self::Ability3 => "Ability 3",
            Self::Ability4 => "Ability 4",
            Self::Menu => "Menu",
            Self::Help => "Controls card",
            Self::NextSection => "Next section",
            Self::NextTuning => "Next tuning",
            Self::Tour => "Tour",
            Self::Overlay => "Next overlay",
            Self::MotionMatching => "Motion matching",
            Self::SwapTuning => "Swap tunings A and B",
            Self::Freeze => "Stop time",
            Self::Step => "Step one tick",
            Self::SlowMotion => "Slow motion",
            Self::SaveRecording => "Save the last 30 s",
            Self::Ghost => "Ghost",
            Self::Custom(custom) => custom.label,
        }
    }

    /// The tap and hold pair that it belongs to, if any.
    #[doc(hidden)]
    pub fn pair(self) -> Option<Pair> {
        PAIRS.into_iter().find(|pair| self == pair.tapped || self == pair.held)
    }

    /// The action that it can share a control with.
    pub(super) fn partner(self) -> Option<Self> {
        self.pair().map(|pair| if self == pair.held { pair.tapped } else { pair.held })
    }

    /// Whether it lasts for as long as its control is down.
    pub(super) fn is_continuous(self) -> bool {
        let points =
            |pointing: Pointing| Direction::ALL.map(|dir| pointing.action(dir)).contains(&self);
        points(Pointing::Move) || points(Pointing::Look) || HELD.iter().any(|held| held.0 == self)
    }

    /// The button that a press of this action puts in one command.
    pub(super) fn pressed_button(self) -> Option<Button> {
        Some(match self {
            Self::Jump => Button::Jump,
            Self::Dodge => Button::Dodge,
            Self::Attack => Button::Attack,
            Self::Interact => Button::Interact,
            Self::Drop => Button::Drop,
            Self::Throw => Button::Throw,
            Self::Ability1 => Button::Ability1,
            Self::Ability2 => Button::Ability2,
            Self::Ability3 => Button::Ability3,
            Self::Ability4 => Button::Ability4,
            _ => return None,
        })
    }
}

impl From<Action> for &'static str {
    fn from(action: Action) -> Self {
        action.id()
    }
}

impl From<&Action> for &'static str {
    fn from(action: &Action) -> Self {
        action.id()
    }
}
