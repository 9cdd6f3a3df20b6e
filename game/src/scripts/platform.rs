//! The script that makes a lift, a shuttle or a turntable.

use footwork_controller::{collision::Motion, glam::DAffine3};
use fyrox::{
    core::{
        algebra::Vector3, reflect::prelude::*, type_traits::prelude::*,
        variable::InheritableVariable, visitor::prelude::*,
    },
    script::ScriptTrait,
};

use super::Saved;
use crate::{convert::to_core, level::PlatformStart};

choice! {
    /// How a platform moves.
    #[type_uuid(id = "4a7c1e58-d093-4b26-8f7e-61c5b3a9d0e4")]
    #[non_exhaustive]
    pub enum PlatformKind {
        /// There and back.
        #[default]
        Shuttle,
        /// Round the vertical through its node.
        Spin,
    }
}

/// Moves its node, and every collider below it, as a function of the tick.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "d52f9a06-7b81-4e3c-a5d4-2c80e6f1b79a")]
#[visit(optional)]
#[non_exhaustive]
pub struct Platform {
    /// How it moves.
    pub kind: InheritableVariable<PlatformKind>,
    /// A shuttle's far end, in metres along the node's own axes. Scale does not change it.
    #[reflect(display_name = "Travel, m", step = 0.1)]
    pub travel: InheritableVariable<Vector3<f32>>,
    /// A shuttle's time for one way.
    #[reflect(min_value = 0.1, max_value = 3600.0, step = 0.1)]
    pub seconds: InheritableVariable<f32>,
    /// A shuttle's wait at each end, in seconds.
    #[reflect(display_name = "Pause, s", min_value = 0.0, max_value = 3600.0, step = 0.1)]
    pub pause: InheritableVariable<f32>,
    /// A spin's rate. Positive turns left.
    #[reflect(min_value = -1800.0, max_value = 1800.0, step = 5.0)]
    pub degrees_per_second: InheritableVariable<f32>,
    #[reflect(hidden)]
    pub(crate) start: Saved<PlatformStart>,
}

impl Default for Platform {
    fn default() -> Self {
        Self {
            kind: PlatformKind::default().into(),
            travel: (Vector3::y() * 3.0).into(),
            seconds: 3.0.into(),
            pause: 1.0.into(),
            degrees_per_second: 45.0.into(),
            start: Saved::default(),
        }
    }
}

impl Platform {
    /// Its motion in the world, for a node that starts at `start`.
    pub(crate) fn motion(&self, start: &DAffine3) -> Motion {
        match *self.kind {
            PlatformKind::Shuttle => Motion::Shuttle {
                by: start.to_scale_rotation_translation().1 * to_core(*self.travel),
                seconds: (*self.seconds).into(),
                pause: (*self.pause).into(),
            },
            PlatformKind::Spin => Motion::Spin {
                center: start.translation,
                degrees_per_second: (*self.degrees_per_second).into(),
            },
        }
    }
}

impl ScriptTrait for Platform {}
