//! The modes that one character has, and how they are stored and sent.

use std::{any::Any, fmt::Debug, panic::RefUnwindSafe, sync::Arc};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::{ModePose, MovementMode, Mover, active::PackedState, register_mode, registry};
use crate::{
    files::InvalidValue,
    movement::{Button, Command, Tuning},
};

/// A character's movement modes. See [`MovementMode`].
#[derive(Clone, Debug, Default)]
pub struct Modes(
    /// Highest priority first.
    Vec<Arc<dyn AnyMode>>,
);

impl Modes {
    /// No modes.
    pub const NONE: Self = Self(Vec::new());

    /// The same modes and `mode`, which replaces any of its kind.
    #[must_use]
    pub fn with<M: MovementMode>(mut self, mode: M) -> Self {
        register_mode::<M>();
        self.insert(Arc::new(mode));
        self
    }

    /// The tuning of the mode `M`, if it is one of these.
    pub fn get<M: MovementMode>(&self) -> Option<&M> {
        (self.named(M::NAME)? as &dyn Any).downcast_ref()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    #[doc(hidden)]
    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.iter().map(AnyMode::name)
    }

    /// The buttons that start any of them.
    #[doc(hidden)]
    pub fn buttons(&self) -> impl Iterator<Item = Button> {
        self.iter().flat_map(AnyMode::buttons).copied()
    }

    #[doc(hidden)]
    pub fn top_speed(&self, name: &str, tuning: &Tuning) -> Option<f64> {
        Some(self.named(name)?.top_speed(tuning))
    }

    pub(in crate::movement) fn validate(&self) -> Result<(), InvalidValue> {
        self.iter().try_for_each(AnyMode::check)
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &dyn AnyMode> {
        self.0.iter().map(|mode| &**mode)
    }

    pub(super) fn named(&self, name: &str) -> Option<&dyn AnyMode> {
        self.iter().find(|mode| mode.name() == name)
    }

    /// The order does not depend on that of the calls, so that a server and its clients agree on it.
    fn insert(&mut self, mode: Arc<dyn AnyMode>) {
        self.0.retain(|other| other.name() != mode.name());
        self.0.push(mode);
        self.0.sort_by_key(|mode| (std::cmp::Reverse(mode.priority()), mode.name()));
    }
}

impl PartialEq for Modes {
    fn eq(&self, other: &Self) -> bool {
        self.0.len() == other.0.len() && self.iter().zip(other.iter()).all(|(a, b)| a.equals(b))
    }
}

/// A mode's tuning in a file, where it must outlast new fields, or in a message, where it must be small.
#[derive(Serialize, Deserialize)]
pub(super) enum Settings {
    Ron(String),
    Packed(Vec<u8>),
}

impl Settings {
    pub fn read<M: MovementMode>(&self) -> Result<M, String> {
        let read = match self {
            Self::Ron(text) => ron::from_str(text).map_err(|error| error.code.to_string()),
            Self::Packed(bytes) => postcard::from_bytes(bytes).map_err(|error| error.to_string()),
        };
        read.map_err(|cause| {
            format!("the tuning of the movement mode {:?} is wrong: {cause}", M::NAME)
        })
    }
}

impl Serialize for Modes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let as_text = serializer.is_human_readable();
        serializer.collect_seq(self.0.iter().map(|mode| (mode.name(), mode.settings(as_text))))
    }
}

impl<'de> Deserialize<'de> for Modes {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut modes = Self::NONE;
        for (name, settings) in Vec::<(String, Settings)>::deserialize(deserializer)? {
            let mode = registry::find(&name).and_then(|kind| (kind.read)(&settings));
            modes.insert(mode.map_err(Error::custom)?);
        }
        Ok(modes)
    }
}

/// [`MovementMode`] with its types erased.
pub(super) trait AnyMode: Any + Debug + RefUnwindSafe + Send + Sync {
    fn name(&self) -> &'static str;
    fn priority(&self) -> i32;
    fn buttons(&self) -> &'static [Button];
    fn start(&self, mover: &Mover) -> Option<PackedState>;
    fn step(&self, state: &PackedState, mover: &mut Mover) -> Option<PackedState>;
    fn top_speed(&self, tuning: &Tuning) -> f64;
    fn pose(&self, state: &PackedState, mover: &Mover) -> Option<ModePose>;
    fn steer(&self, mover: &Mover) -> Command;
    fn check(&self) -> Result<(), InvalidValue>;
    fn settings(&self, as_text: bool) -> Settings;
    fn equals(&self, other: &dyn AnyMode) -> bool;
}

impl<M: MovementMode> AnyMode for M {
    fn name(&self) -> &'static str {
        M::NAME
    }

    fn priority(&self) -> i32 {
        M::PRIORITY
    }

    fn buttons(&self) -> &'static [Button] {
        M::BUTTONS
    }

    fn start(&self, mover: &Mover) -> Option<PackedState> {
        PackedState::pack(&MovementMode::start(self, mover)?)
    }

    fn step(&self, state: &PackedState, mover: &mut Mover) -> Option<PackedState> {
        PackedState::pack(&MovementMode::step(self, state.unpack::<M>()?, mover)?)
    }

    fn top_speed(&self, tuning: &Tuning) -> f64 {
        MovementMode::top_speed(self, tuning)
    }

    fn pose(&self, state: &PackedState, mover: &Mover) -> Option<ModePose> {
        MovementMode::pose(self, state.unpack::<M>()?, mover)
    }

    fn steer(&self, mover: &Mover) -> Command {
        MovementMode::steer(self, mover)
    }

    fn check(&self) -> Result<(), InvalidValue> {
        MovementMode::check(self)
    }

    fn settings(&self, as_text: bool) -> Settings {
        match as_text {
            true => Settings::Ron(ron::to_string(self).unwrap_or_default()),
            false => Settings::Packed(postcard::to_stdvec(self).unwrap_or_default()),
        }
    }

    fn equals(&self, other: &dyn AnyMode) -> bool {
        (other as &dyn Any).downcast_ref() == Some(self)
    }
}
