//! The scripts for things that a character can use: pads and loads.

use footwork_controller::{collision, glam::DAffine3};
use fyrox::{
    core::{
        algebra::Vector3, reflect::prelude::*, type_traits::prelude::*,
        variable::InheritableVariable, visitor::prelude::*,
    },
    script::ScriptTrait,
};

use crate::convert::to_core;

choice! {
    /// What a pad does.
    #[type_uuid(id = "97c05e2b-31f8-4ad6-8b04-7a6e9d53c1f2")]
    #[non_exhaustive]
    pub enum PadKind {
        /// Throws a body.
        #[default]
        Launch,
        /// Downs a body.
        Down,
    }
}

/// Acts on a body that stands on any collider at or below its node.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3f8d6a14-e972-40bc-a153-c92b04e7d86f")]
#[visit(optional)]
#[non_exhaustive]
pub struct Pad {
    /// What it does.
    pub kind: InheritableVariable<PadKind>,
    /// A launch's velocity, in m/s along the node's own axes. Scale does not change it.
    #[reflect(display_name = "Velocity, m/s", min_value = -200.0, max_value = 200.0, step = 0.5)]
    pub velocity: InheritableVariable<Vector3<f32>>,
    /// How long a body stays downed.
    #[reflect(min_value = 0.0, max_value = 3600.0, step = 0.1)]
    pub seconds: InheritableVariable<f32>,
}

impl Default for Pad {
    fn default() -> Self {
        Self {
            kind: PadKind::default().into(),
            velocity: Vector3::new(0.0, 10.0, 5.0).into(),
            seconds: 2.0.into(),
        }
    }
}

impl Pad {
    /// What it does in the world, on a node with this transform.
    pub(crate) fn in_world(&self, transform: &DAffine3) -> collision::Pad {
        match *self.kind {
            PadKind::Launch => {
                let velocity =
                    transform.to_scale_rotation_translation().1 * to_core(*self.velocity);
                // Rounded, so that f32 noise in a turning node does not count as an edit.
                collision::Pad::Launch((velocity * 1000.0).round() / 1000.0)
            }
            PadKind::Down => collision::Pad::Down { seconds: (*self.seconds).into() },
        }
    }
}

impl ScriptTrait for Pad {}

/// Lets a character pick up a dynamic body at or below its node, in both hands.
#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "c84b13f6-0d57-4e9a-b62e-19f7a5d3e078")]
#[visit(optional)]
#[non_exhaustive]
pub struct Carryable {}

impl ScriptTrait for Carryable {}
