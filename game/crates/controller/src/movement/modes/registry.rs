//! The modes that this program has, by name. It is used to read files and messages, and never in a step.

use std::sync::{Arc, PoisonError, RwLock};

use super::{
    MovementMode,
    active::MAX_STATE,
    set::{AnyMode, Settings},
};

#[derive(Clone, Copy)]
pub(super) struct Kind {
    pub name: &'static str,
    events: &'static [&'static str],
    pub read: fn(&Settings) -> Result<Arc<dyn AnyMode>, String>,
}

static KINDS: RwLock<Vec<Kind>> = RwLock::new(Vec::new());

/// Lets this program read recordings, saved games and servers that use the mode `M`. Giving the mode to
/// a character does this too.
pub fn register_mode<M: MovementMode>() {
    const {
        assert!(size_of::<M::State>() <= MAX_STATE, "a mode's state may take up to 32 bytes");
    }
    let mut kinds = KINDS.write().unwrap_or_else(PoisonError::into_inner);
    if kinds.iter().all(|kind| kind.name != M::NAME) {
        let read = |settings: &Settings| Ok(Arc::new(settings.read::<M>()?) as _);
        kinds.push(Kind { name: M::NAME, events: M::EVENTS, read });
    }
}

fn kinds() -> Vec<Kind> {
    KINDS.read().unwrap_or_else(PoisonError::into_inner).clone()
}

pub(super) fn find(name: &str) -> Result<Kind, String> {
    let found = kinds().into_iter().find(|kind| kind.name == name);
    found.ok_or_else(|| format!("this program has no movement mode called {name:?}"))
}

#[doc(hidden)]
pub fn registered_modes() -> impl Iterator<Item = &'static str> {
    kinds().into_iter().map(|kind| kind.name)
}

#[doc(hidden)]
pub fn registered_events() -> impl Iterator<Item = &'static str> {
    kinds().into_iter().flat_map(|kind| kind.events).copied()
}
