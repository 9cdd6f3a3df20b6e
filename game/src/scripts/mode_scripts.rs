//! A game's own scripts that are movement modes.

use std::{any::TypeId, collections::BTreeMap};

use footwork_controller::movement::{Loadout, MovementMode, register_mode};
use fyrox::{core::parking_lot::RwLock, scene::node::Node, script::ScriptTrait};

/// Adds one kind of mode to a loadout, if the node has its script.
type AddMode = fn(Loadout, &Node) -> Loadout;

static MODE_SCRIPTS: RwLock<BTreeMap<TypeId, AddMode>> = RwLock::new(BTreeMap::new());

/// Gives the movement mode `S` to each character whose node has the script `S`. The script's fields are
/// the mode's tuning. Call it from `Plugin::register`, where the script is registered with Fyrox.
pub fn register_mode_script<S: ScriptTrait + MovementMode + Clone>() {
    register_mode::<S>();
    MODE_SCRIPTS.write().insert(TypeId::of::<S>(), |loadout, node| {
        node.try_get_script::<S>().cloned().into_iter().fold(loadout, Loadout::with_mode)
    });
}

pub(super) fn add_modes(loadout: Loadout, node: &Node) -> Loadout {
    MODE_SCRIPTS.read().values().fold(loadout, |loadout, add| add(loadout, node))
}
