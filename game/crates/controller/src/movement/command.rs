//! What a player, a bot or a recording asks of a body for one tick.

use glam::DVec2;
use serde::{Deserialize, Serialize};

/// One unit of a quantised angle, in degrees.
const ANGLE_UNIT: f64 = 360.0 / 65536.0;

/// One unit of a quantised direction.
const AXIS_UNIT: f64 = 1.0 / i16::MAX as f64;

/// A button of a [`Command`]. `Sprint`, `Crouch`, `Throw`, `CutJump`, `Walk` and `Aim` are set for as
/// long as they are wanted; the others only on the tick of a press.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Button {
    Sprint,
    Crouch,
    Throw,
    Jump,
    Dodge,
    Attack,
    Interact,
    Drop,
    Ability1,
    Ability2,
    Ability3,
    Ability4,
    /// Jump is not held down. With a `min_jump_height`, this shortens the jump. A command without it
    /// jumps to the full height.
    CutJump,
    /// Moves at two fifths of the speed, unless sprinting.
    Walk,
    /// The player is aiming. The step does not read it; scripts and the camera do.
    Aim,
}

/// A set of [`Button`]s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Buttons(u16);

impl Buttons {
    /// The empty set.
    pub const NONE: Self = Self(0);

    /// This set and `button`.
    #[must_use]
    pub fn with(self, button: Button) -> Self {
        Self(self.0 | 1 << button as u16)
    }

    /// This set without `button`.
    #[must_use]
    pub fn without(self, button: Button) -> Self {
        Self(self.0 & !Self::NONE.with(button).0)
    }

    /// The buttons that are in either set.
    #[must_use]
    #[doc(hidden)]
    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Only the buttons that are held, and not those that last for one tick.
    #[must_use]
    #[doc(hidden)]
    pub fn without_presses(self) -> Self {
        use Button::{Aim, Crouch, CutJump, Sprint, Throw, Walk};
        [Sprint, Crouch, Throw, CutJump, Walk, Aim].into_iter().filter(|&it| self.has(it)).collect()
    }

    /// These buttons, and the presses of `earlier` that no tick has taken.
    #[must_use]
    #[doc(hidden)]
    pub fn with_presses_of(self, earlier: Self) -> Self {
        Self(self.0 | earlier.0 & !earlier.without_presses().0)
    }

    /// Whether `button` is in the set.
    pub fn has(self, button: Button) -> bool {
        self.with(button) == self
    }
}

impl FromIterator<Button> for Buttons {
    fn from_iter<I: IntoIterator<Item = Button>>(buttons: I) -> Self {
        buttons.into_iter().fold(Self::default(), Self::with)
    }
}

/// One tick's input. It is quantised, so that a stored or sent copy steps exactly as the original.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Command {
    #[serde(skip, default = "FacingGiven::yes")]
    facing_given: FacingGiven,
    wish: [i16; 2],
    stick: [i16; 2],
    facing: i16,
    aim: [i16; 2],
    /// The buttons that are down.
    pub buttons: Buttons,
}

/// Whether a command was given a facing. The step does not read it, so it is neither stored nor
/// compared.
#[derive(Clone, Copy, Debug, Default, Eq)]
struct FacingGiven(bool);

impl FacingGiven {
    fn yes() -> Self {
        Self(true)
    }
}

impl PartialEq for FacingGiven {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Command {
    /// Asks to move in a direction given as (x, z) in the world. A length under 1 asks for that
    /// fraction of the speed.
    #[must_use]
    pub fn toward(self, direction: DVec2) -> Self {
        Self { wish: pack_direction(direction), ..self }
    }

    /// Records the move stick as (right, forward).
    #[must_use]
    pub fn with_stick(self, stick: DVec2) -> Self {
        Self { stick: pack_direction(stick), ..self }
    }

    /// Turns the body to a yaw, in degrees.
    #[must_use]
    pub fn with_facing(self, yaw: f64) -> Self {
        Self { facing: pack_angle(yaw), facing_given: FacingGiven::yes(), ..self }
    }

    /// Aims at (yaw, pitch), in degrees.
    #[must_use]
    pub fn with_aim(self, aim: DVec2) -> Self {
        Self { aim: aim.to_array().map(pack_angle), ..self }
    }

    /// Adds a button.
    #[must_use]
    pub fn with(self, button: Button) -> Self {
        Self { buttons: self.buttons.with(button), ..self }
    }

    /// The requested move direction as (x, z), at most 1 long.
    pub fn wish(&self) -> DVec2 {
        unpack_direction(self.wish)
    }

    /// The move stick as (right, forward).
    pub fn stick(&self) -> DVec2 {
        unpack_direction(self.stick)
    }

    /// The body's yaw, in degrees.
    pub fn facing(&self) -> f64 {
        f64::from(self.facing) * ANGLE_UNIT
    }

    /// Whether it was given no facing. A script's character then faces where it is going.
    #[doc(hidden)]
    pub fn faces_travel(&self) -> bool {
        !self.facing_given.0
    }

    /// The same command, as if it had been given no facing.
    #[must_use]
    #[doc(hidden)]
    pub fn without_facing(self) -> Self {
        Self { facing: 0, facing_given: FacingGiven::default(), ..self }
    }

    /// The buttons that last for one tick.
    #[doc(hidden)]
    pub fn presses(&self) -> Buttons {
        Buttons(self.buttons.0 & !self.without_presses().buttons.0)
    }

    /// The aim as (yaw, pitch), in degrees.
    pub fn aim(&self) -> DVec2 {
        DVec2::from(self.aim.map(f64::from)) * ANGLE_UNIT
    }

    /// The command for the ticks after this one, if nothing changes: only held buttons remain.
    #[must_use]
    pub fn without_presses(self) -> Self {
        Self { buttons: self.buttons.without_presses(), ..self }
    }

    /// The same facing and aim, with no movement and no buttons.
    #[doc(hidden)]
    pub fn without_input(self) -> Self {
        Self { wish: [0; 2], stick: [0; 2], buttons: Buttons::NONE, ..self }
    }
}

fn pack_direction(direction: DVec2) -> [i16; 2] {
    direction.clamp_length_max(1.0).to_array().map(|axis| (axis / AXIS_UNIT).round() as i16)
}

fn unpack_direction(packed: [i16; 2]) -> DVec2 {
    (DVec2::from(packed.map(f64::from)) / f64::from(i16::MAX)).clamp_length_max(1.0)
}

fn pack_angle(degrees: f64) -> i16 {
    (degrees / ANGLE_UNIT).round() as i64 as i16
}
