//! A scenario's timed input.

use footwork_controller::{
    clock::TickRate,
    movement::{Button, Command},
};
use footwork_player::{Steer, TickInput};
use serde::Deserialize;

use super::fields::{Pair, Seconds};

#[derive(Clone, Copy, PartialEq, Deserialize)]
enum Hold {
    Sprint,
    Crouch,
    Drop,
    Walk,
    Aim,
    Jump,
}

impl Hold {
    fn button(self) -> Option<Button> {
        Some(match self {
            Self::Sprint => Button::Sprint,
            Self::Crouch => Button::Crouch,
            Self::Drop => Button::Throw,
            Self::Walk => Button::Walk,
            Self::Aim => Button::Aim,
            Self::Jump => return None,
        })
    }
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
enum Press {
    Jump,
    Dodge,
    Ability1,
    Ability2,
    Ability3,
    Ability4,
    Interact,
    Drop,
    Attack,
    CameraToggle,
    SwapShoulder,
    Recentre,
}

impl Press {
    fn button(self) -> Option<Button> {
        Some(match self {
            Self::Jump => Button::Jump,
            Self::Dodge => Button::Dodge,
            Self::Ability1 => Button::Ability1,
            Self::Ability2 => Button::Ability2,
            Self::Ability3 => Button::Ability3,
            Self::Ability4 => Button::Ability4,
            Self::Interact => Button::Interact,
            Self::Drop => Button::Drop,
            Self::Attack => Button::Attack,
            Self::CameraToggle | Self::SwapShoulder | Self::Recentre => return None,
        })
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename = "Step")]
struct RawStep {
    seconds: Seconds,
    toward: Option<Pair>,
    stick: Option<Pair>,
    #[serde(default)]
    turn: Pair,
    #[serde(default)]
    hold: Vec<Hold>,
    #[serde(default)]
    press: Vec<Press>,
    command: Option<Command>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "RawStep", rename = "Step")]
pub(super) struct InputStep {
    pub seconds: f64,
    /// The input for the first tick, and for every later one. Their `turn` is in degrees a second.
    first: TickInput,
    rest: TickInput,
    holds_jump: bool,
}

impl TryFrom<RawStep> for InputStep {
    type Error = String;

    fn try_from(step: RawStep) -> Result<Self, String> {
        let seconds = step.seconds.0;
        let is_steered = step.toward.or(step.stick).is_some() || step.turn.0 != glam::DVec2::ZERO;
        let presses = !step.hold.is_empty() || step.press.iter().any(|it| it.button().is_some());
        if step.command.is_some() && (is_steered || presses) {
            return Err("a step with a `command` takes no other input but the camera's".to_owned());
        }
        let steer = match (step.toward, step.stick) {
            (Some(_), Some(_)) => {
                return Err("a step takes `toward` or `stick`, not both".to_owned());
            }
            (Some(direction), None) => Steer::Toward(direction.0),
            (None, stick) => Steer::Stick(stick.unwrap_or_default().0),
        };
        let holds_jump = step.hold.contains(&Hold::Jump);
        let held = step.hold.iter().filter_map(|hold| hold.button());
        let held = held.chain((!holds_jump).then_some(Button::CutJump));
        let mut rest = TickInput::default().with_steer(steer).with_turn(step.turn.0);
        (rest.buttons, rest.command) = (held.clone().collect(), step.command);
        let pressed = step.press.iter().filter_map(|press| press.button());
        let mut first = rest.with_buttons(held.chain(pressed).collect());
        first.toggle_camera = step.press.contains(&Press::CameraToggle);
        first.swap_shoulder = step.press.contains(&Press::SwapShoulder);
        first.recentre = step.press.contains(&Press::Recentre);
        Ok(Self { seconds, first, rest, holds_jump })
    }
}

impl InputStep {
    pub fn one_tick(command: Command, rate: TickRate) -> Self {
        let mut input = TickInput::default();
        input.command = Some(command);
        Self { seconds: rate.dt(), first: input, rest: input, holds_jump: false }
    }

    /// A step that starts to hold Jump presses it.
    pub fn press_held_jumps(steps: &mut [Self]) {
        let mut was_held = false;
        for step in steps {
            if !std::mem::replace(&mut was_held, step.holds_jump) && step.holds_jump {
                step.first.buttons = step.first.buttons.with(Button::Jump);
            }
        }
    }

    pub fn ticks(&self, rate: TickRate) -> u64 {
        rate.ticks_in(self.seconds).max(1)
    }

    pub fn inputs(self, rate: TickRate) -> impl Iterator<Item = TickInput> {
        (0..self.ticks(rate))
            .map(move |tick| if tick == 0 { self.first } else { self.rest })
            .map(move |input| input.with_turn(input.turn * rate.dt()))
    }
}
