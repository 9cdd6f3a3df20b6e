//! The script that gives a character's movement its sounds.

use footwork_animation::sound_cues::SoundCause;
use footwork_controller::collision::Surface;
use fyrox::{
    core::{
        reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    scene::sound::SoundBufferResource,
    script::ScriptTrait,
};

type Sample = InheritableVariable<Option<SoundBufferResource>>;

/// Plays sounds for the character on the same node. One that is not set is silent.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "d93b5a07-1c6e-48f2-a7d4-20e8b6c3f591")]
#[visit(optional)]
#[non_exhaustive]
pub struct Sounds {
    /// The gain of the loudest of them.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub volume: InheritableVariable<f32>,
    /// A footstep on ordinary ground. Footsteps need the Animation script.
    pub step: Sample,
    /// A footstep in mud.
    pub mud_step: Sample,
    /// A footstep on ice.
    pub ice_step: Sample,
    /// A footstep on a wall.
    pub wall_step: Sample,
    /// The start of a wall run.
    pub wall_enter: Sample,
    /// A jump, a dodge or a dash.
    pub jump: Sample,
    /// A landing, which is louder after a longer fall.
    pub landing: Sample,
}

impl Default for Sounds {
    fn default() -> Self {
        let (step, mud_step, ice_step, wall_step, wall_enter, jump, landing) = Default::default();
        Self { volume: 0.35.into(), step, mud_step, ice_step, wall_step, wall_enter, jump, landing }
    }
}

impl Sounds {
    pub(crate) fn sample(&self, cause: SoundCause) -> Option<SoundBufferResource> {
        let sample = match cause {
            SoundCause::Step(Surface::Mud) => &self.mud_step,
            SoundCause::Step(Surface::Ice) => &self.ice_step,
            SoundCause::WallStep => &self.wall_step,
            SoundCause::WallEnter => &self.wall_enter,
            SoundCause::Jump => &self.jump,
            SoundCause::Landing => &self.landing,
            _ => &self.step,
        };
        (**sample).clone()
    }
}

impl ScriptTrait for Sounds {}
