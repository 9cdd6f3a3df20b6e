//! What a body holds of the movement mode that it is in.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::{MovementMode, registry};
use crate::collision::SolidId;

/// A mode's state may be this large in memory. Packed, it may be half as large again.
pub(super) const MAX_STATE: usize = 32;
const MAX_PACKED: usize = MAX_STATE * 3 / 2;

/// The [`MovementMode`] that a body is in, and its state.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ActiveMode {
    pub(super) name: ModeName,
    pub(super) state: PackedState,
    /// The solid or zone that carries the body.
    pub(in crate::movement) platform: Option<SolidId>,
    /// The mode decides which way the body faces.
    pub(in crate::movement) holds_facing: bool,
}

impl ActiveMode {
    /// The mode's [`NAME`](MovementMode::NAME).
    pub fn name(&self) -> &'static str {
        self.name.0
    }

    /// Its state, if it is the mode `M`.
    pub fn state<M: MovementMode>(&self) -> Option<M::State> {
        (self.name() == M::NAME).then(|| self.state.unpack::<M>()).flatten()
    }

    /// The solid or zone that carries the body, if any.
    pub fn platform(&self) -> Option<SolidId> {
        self.platform
    }

    #[doc(hidden)]
    pub fn holds_facing(&self) -> bool {
        self.holds_facing
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(transparent)]
pub(super) struct ModeName(pub &'static str);

impl<'de> Deserialize<'de> for ModeName {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let kind = registry::find(&String::deserialize(deserializer)?).map_err(Error::custom)?;
        Ok(Self(kind.name))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct PackedState {
    length: u8,
    bytes: [u8; MAX_PACKED],
}

impl PackedState {
    pub fn pack(state: &impl Serialize) -> Option<Self> {
        let mut bytes = [0; MAX_PACKED];
        let length = postcard::to_slice(state, &mut bytes).ok()?.len() as u8;
        Some(Self { length, bytes })
    }

    pub fn unpack<M: MovementMode>(&self) -> Option<M::State> {
        postcard::from_bytes(&self.bytes[..self.length.into()]).ok()
    }
}

impl Serialize for PackedState {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.bytes[..self.length.into()].serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for PackedState {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (given, mut bytes) = (Vec::<u8>::deserialize(deserializer)?, [0; MAX_PACKED]);
        let too_long =
            || Error::custom(format_args!("a mode's state has at most {MAX_PACKED} bytes"));
        bytes.get_mut(..given.len()).ok_or_else(too_long)?.copy_from_slice(&given);
        Ok(Self { length: given.len() as u8, bytes })
    }
}
