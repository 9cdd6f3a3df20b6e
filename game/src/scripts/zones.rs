//! The scripts that mark zones for movement modes. A zone is a 1 m cube about its node, scaled with it.

use footwork_controller::{collision::ZoneKind, glam::DVec3};
use fyrox::{
    core::{
        reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    scene::node::Node,
    script::ScriptTrait,
};

/// Makes its node's box a ladder, with its rungs along X. It is climbed from either side.
#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "c2f84a17-6e3b-4d59-90a8-7b15d3e6c04f")]
#[visit(optional)]
pub struct Ladder {
    /// Whether the node's mesh is replaced by rails and rungs that fit its size.
    pub builds_mesh: InheritableVariable<bool>,
    /// The size that the mesh was last built for.
    #[visit(skip)]
    #[reflect(hidden)]
    pub(crate) built_for: DVec3,
}

impl ScriptTrait for Ladder {}

/// Fills its node's box with water.
#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5b90e6d2-1a47-4c83-a6f5-e28c7d41b930")]
#[visit(optional)]
#[non_exhaustive]
pub struct Water {}

impl ScriptTrait for Water {}

/// Makes its node's box a zone for one of the game's own movement modes.
#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "e8163d5a-b072-4f9e-8c24-49a7f0b3d6e1")]
#[visit(optional)]
#[non_exhaustive]
pub struct Zone {
    /// The name that the mode gives to `ZoneKind::named`.
    pub kind: InheritableVariable<String>,
}

impl ScriptTrait for Zone {}

/// The kind of zone that a node is, if it is one.
pub(crate) fn zone_kind(node: &Node) -> Option<ZoneKind> {
    node.scripts().find_map(|script| {
        (script.cast::<Ladder>().map(|_| ZoneKind::LADDER))
            .or(script.cast::<Water>().map(|_| ZoneKind::WATER))
            .or(script.cast::<Zone>().map(|zone| ZoneKind::named(&zone.kind)))
    })
}
