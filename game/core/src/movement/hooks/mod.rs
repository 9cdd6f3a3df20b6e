//! The ways in which other systems move a body: effects on its stats, root motion, launches, being
//! downed, and carrying. All of them live in the body, so they replay and predict.

mod abilities;
mod carry;
mod impulses;
mod root_motion;
mod stats;

use glam::DVec3;

use crate::collision::{Contact, Nearby};

pub(super) use abilities::use_abilities;
pub use abilities::{Abilities, Burst};
pub(super) use carry::handle_load;
pub(super) use impulses::{feel_ground, launch, lie_downed};
pub(super) use root_motion::drive;
pub use root_motion::{RootMotion, Window};
pub use stats::{Change, Effect, EffectId, EffectsFull, Lasting, Stat};
pub(super) use stats::{Effects, run_down};

/// Whether nothing stands between `from` and the place that `contact` touches.
fn is_in_view(near: &Nearby, from: DVec3, contact: &Contact) -> bool {
    near.ray(from, contact.point - from)
        .is_none_or(|hit| hit.solid == contact.solid || hit.share > 0.99)
}
