//! The ways in which other systems move a body: effects on its stats, root motion, launches, being
//! downed, and carrying. All of them live in the body, so they replay and predict.

mod abilities;
mod carry;
mod impulses;
mod root_motion;
mod stats;

pub(super) use abilities::use_abilities;
pub use abilities::{Abilities, Burst};
pub(super) use carry::handle_load;
use glam::DVec3;
pub(super) use impulses::{apply_downed, apply_surface, launch};
pub(super) use root_motion::apply_root_motion;
pub use root_motion::{RootMotion, Window};
pub use stats::{Change, Effect, EffectId, EffectsFull, Lasting, Stat};
pub(super) use stats::{Effects, update_timers};

use crate::collision::{Contact, Nearby};

/// Whether nothing stands between `from` and the contact point.
fn has_line_of_sight(near: &Nearby, from: DVec3, contact: &Contact) -> bool {
    near.ray(from, contact.point - from)
        .is_none_or(|hit| hit.solid == contact.solid || hit.fraction > 0.99)
}
