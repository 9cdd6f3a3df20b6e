//! What solids are made of, and what that does to a body that stands on them.

use std::{path::Path, sync::LazyLock};

use serde::{Deserialize, Serialize};

use crate::{
    files::{InvalidValue, RonFile},
    schema::{Described, described},
};

/// A built-in surface. A solid's [`Traits`](super::Traits) can give it any other effects.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Surface {
    /// Ordinary ground.
    #[default]
    Default,
    /// Mud.
    Mud,
    /// Ice.
    Ice,
}

impl Surface {
    /// Its name in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Default => "default",
            Self::Mud => "mud",
            Self::Ice => "ice",
        }
    }

    /// Its effects, as the files in `data/surfaces` had them when this was compiled.
    pub(crate) fn effects(self) -> SurfaceEffects {
        static EFFECTS: LazyLock<[SurfaceEffects; 2]> = LazyLock::new(|| {
            let files: [&[u8]; 2] = [
                include_bytes!("../../../../../data/surfaces/mud.ground"),
                include_bytes!("../../../../../data/surfaces/ice.ground"),
            ];
            files.map(|it| RonFile::from_bytes(it, Path::new("")).expect("the tests load both"))
        });
        match self {
            Self::Default => SurfaceEffects::default(),
            Self::Mud => EFFECTS[0],
            Self::Ice => EFFECTS[1],
        }
    }
}

described! {
    /// What standing on a surface multiplies a body's movement by. It lasts through a jump.
    #[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
    #[serde(default, deny_unknown_fields)]
    #[non_exhaustive]
    pub struct SurfaceEffects {
        @ "Effects"
        /// Every gait's speed. At 0 a body that steps on it is stuck.
        pub move_speed: f64 ["×", 0.0..=10.0],
        /// The speed of a jump. At 0 there is no jump.
        pub jump_power: f64 ["×", 0.0..=10.0],
        /// Acceleration and braking. Near 0 a body slides on and on.
        pub grip: f64 ["×", 0.0..=10.0],
    }
}

impl Default for SurfaceEffects {
    fn default() -> Self {
        Self { move_speed: 1.0, jump_power: 1.0, grip: 1.0 }
    }
}

impl RonFile for SurfaceEffects {
    // Fyrox has `.surface` for its meshes.
    const EXTENSION: &'static str = "ground";

    fn validate(&self) -> Result<(), InvalidValue> {
        self.is_in_range()
    }
}
