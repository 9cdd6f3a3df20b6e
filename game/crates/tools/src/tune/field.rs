//! The fields of a tuning that metrics depend on, and the rules that tie them together.

use std::sync::LazyLock;

use footwork_controller::movement::Tuning;
use strum::IntoEnumIterator;
use strum_macros::{EnumIter, IntoStaticStr};

use super::values::Param;

/// A field that the search moves. One that is optional reads as zero while it is off.
#[derive(Clone, Copy, Debug, PartialEq, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub(super) enum Field {
    WalkSpeed,
    SprintSpeed,
    CrouchSpeed,
    Acceleration,
    Braking,
    JumpSpeed,
    GravityScale,
    CoyoteTime,
    StepHeight,
    PerchRadius,
    CapsuleRadius,
    CapsuleHeight,
    CrouchedHeight,
    AirJumps,
    MinJumpHeight,
    FallGravityScale,
    TerminalSpeed,
}

const COUNT: usize = Field::TerminalSpeed as usize + 1;

impl Field {
    pub fn param(self) -> Param {
        static PARAMS: LazyLock<Vec<Param>> = LazyLock::new(|| {
            let find = |field: Field| Param::all().find(|it| it.name == <&str>::from(field));
            Field::iter().map(|it| find(it).expect("each is a field of `Tuning`")).collect()
        });
        PARAMS[self as usize]
    }

    /// A value to start from, when it is zero or off in `values`.
    pub fn usual(self, values: &Values) -> f64 {
        let default = Values::of(&Tuning::default());
        match self {
            Self::AirJumps => 1.0,
            Self::MinJumpHeight => default[Self::StepHeight],
            Self::FallGravityScale => values[Self::GravityScale],
            Self::TerminalSpeed => self.param().range[1] / 2.0,
            _ => default[self],
        }
    }
}

/// The value of every [`Field`]. Unlike a tuning, it can hold a fraction of an air jump.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Values([f64; COUNT]);

impl Values {
    pub fn from_fn(mut value: impl FnMut(Field) -> f64) -> Self {
        let mut values = Self([0.0; COUNT]);
        Field::iter().for_each(|field| values[field] = value(field));
        values
    }

    pub fn of(tuning: &Tuning) -> Self {
        Self::from_fn(|field| field.param().of(tuning))
    }

    /// A copy of `tuning` with these values. It may be invalid.
    pub fn applied_to(&self, tuning: &Tuning) -> Tuning {
        let before = Self::of(tuning);
        let changed = Field::iter().filter(|&field| self[field] != before[field]);
        changed.fold(tuning.clone(), |tuning, field| field.param().set(&tuning, self[field]))
    }

    pub fn with(mut self, field: Field, value: f64) -> Self {
        self[field] = value;
        self
    }

    pub fn obey_rules(&self) -> bool {
        RULES.iter().all(|rule| match rule.is_strict {
            true => rule.sum(self) < self[rule.limit],
            false => rule.sum(self) <= self[rule.limit],
        })
    }
}

impl std::ops::Index<Field> for Values {
    type Output = f64;

    fn index(&self, field: Field) -> &f64 {
        &self.0[field as usize]
    }
}

impl std::ops::IndexMut<Field> for Values {
    fn index_mut(&mut self, field: Field) -> &mut f64 {
        &mut self.0[field as usize]
    }
}

/// The sum of `terms` may not exceed `limit`.
pub(super) struct Rule {
    pub terms: &'static [Field],
    pub limit: Field,
    /// It may not equal it either.
    is_strict: bool,
}

impl Rule {
    pub fn sum(&self, values: &Values) -> f64 {
        self.terms.iter().map(|&field| values[field]).sum()
    }
}

/// What `Tuning::validate` requires of fields that depend on each other.
pub(super) const RULES: [Rule; 6] = {
    use Field::*;
    [
        Rule { terms: &[CrouchSpeed], limit: WalkSpeed, is_strict: true },
        Rule { terms: &[WalkSpeed], limit: SprintSpeed, is_strict: true },
        Rule { terms: &[PerchRadius], limit: CapsuleRadius, is_strict: false },
        Rule { terms: &[CapsuleRadius, CapsuleRadius], limit: CrouchedHeight, is_strict: false },
        Rule { terms: &[StepHeight, CapsuleRadius], limit: CrouchedHeight, is_strict: false },
        Rule { terms: &[CrouchedHeight], limit: CapsuleHeight, is_strict: false },
    ]
};
