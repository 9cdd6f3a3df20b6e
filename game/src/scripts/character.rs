//! The script that makes a node a character.

use footwork_controller::{feedback::Feedback, movement::Command};
use fyrox::{
    core::{
        pool::Handle, reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    graph::SceneGraph,
    scene::{collider::InteractionGroups, graph::Graph, node::Node},
    script::ScriptTrait,
};

choice! {
    /// Who tells a character what to do.
    #[type_uuid(id = "5f6f0c1e-7d52-4b86-8a55-0d7c3e1b92a4")]
    #[non_exhaustive]
    pub enum Controller {
        /// The player's devices. Of several such characters the first has them, and the rest are
        /// controlled as by `Script`.
        #[default]
        Player,
        /// Whatever sets [`Character::command`].
        Script,
    }
}

/// Makes its node a character. The node's origin is the feet; move the node to teleport it.
#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "c1a7d3b8-94e0-4f6a-a2c7-58be10f47d33")]
#[visit(optional)]
#[non_exhaustive]
pub struct Character {
    /// Who tells it what to do.
    pub controller: InheritableVariable<Controller>,
    /// What its body collides with, and the groups of its own collider.
    pub collision_groups: InheritableVariable<InteractionGroups>,
    /// What it does on every tick unless the player controls it. Each press goes to exactly one tick.
    /// It turns as a player does: to the command's facing if one is given, or else to where it is going.
    #[visit(skip)]
    #[reflect(hidden)]
    pub command: Option<Command>,
    /// A number of the game's own, such as health. On a server, it is sent to every client's copy of
    /// this character.
    #[visit(skip)]
    #[reflect(hidden)]
    pub replicated: u32,
    #[visit(skip)]
    #[reflect(hidden)]
    pub(crate) local_player: Option<usize>,
    #[visit(skip)]
    #[reflect(hidden)]
    pub(crate) feedback: Vec<Feedback>,
}

impl Character {
    /// The character that a node belongs to: the node itself, or the nearest above it that has this
    /// script. Use it to tell whom a ray or a sensor has met, and to leave oneself out.
    pub fn owning(graph: &Graph, node: Handle<Node>) -> Option<Handle<Node>> {
        let mut lineage = crate::level::lineage(graph, graph.try_get_node(node).ok()?);
        lineage.find(|it| it.has_script::<Self>()).map(|it| it.handle())
    }

    /// The index of the player at this computer who controls it, if one does. It is 0 except in split
    /// screen.
    pub fn local_player(&self) -> Option<usize> {
        self.local_player
    }

    /// Has whoever plays it feel something. For a character that nobody plays, it does nothing.
    pub fn feel(&mut self, feedback: Feedback) {
        self.feedback.push(feedback);
    }
}

impl ScriptTrait for Character {}
