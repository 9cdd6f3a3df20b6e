//! Stepping Fyrox's physics on the controller's ticks, and not on the engine's updates.
//!
//! The gym, its server and `sim` do this, so that crates behave the same at any frame rate and with no
//! engine loop. In any other game Fyrox steps its physics as usual.

use std::{
    collections::HashSet,
    mem::swap,
    ops::{Deref, DerefMut},
    sync::{Mutex, PoisonError},
    time::{Duration, Instant},
};

use footwork_controller::movement::{Body, Tuning};
use fyrox::{
    core::{
        algebra::{Matrix4, Vector2},
        math::aabb::AxisAlignedBoundingBox,
        pool::Handle,
        reflect::prelude::*,
        type_traits::prelude::*,
        visitor::prelude::*,
    },
    graph::SceneGraph,
    scene::{
        base::Base,
        collider::Collider,
        graph::{Graph, GraphUpdateSwitches},
        node::{Node, NodeTrait, SyncContext, UpdateContext},
        pivot::Pivot,
        rigidbody::RigidBodyType,
    },
};

use super::{
    character_collider::{capsule_node, fit_capsule},
    real_size::sync_with_physics,
};
use crate::convert::to_engine;

/// A character is this much of its width here. A crate that it drives into a wall sinks in a little,
/// and needs room to come back out.
const CHARACTER_WIDTH: f64 = 0.98;

/// Physics looks at least this far ahead for contacts, in metres: a tick of a sprinting push.
const PREDICTION_DISTANCE: f32 = 0.12;

#[derive(Default)]
pub(super) struct TickLockedPhysics {
    pub is_locked: bool,
    /// The collider of each character.
    characters: Vec<Handle<Collider>>,
    /// [`Unsynced`] nodes, which are kept because building a node is slow. The mutex is never locked: it keeps a level `Sync`.
    wrappers: Mutex<Vec<Node>>,
    /// In the engine's steps, so far.
    pub time_taken: Duration,
}

impl TickLockedPhysics {
    /// Stops the engine's own updates from stepping the scene's physics.
    pub fn lock(&mut self, graph: &mut Graph) {
        if !std::mem::replace(&mut self.is_locked, true) {
            let settings = &mut *graph.physics.integration_parameters;
            settings.prediction_distance = settings.prediction_distance.max(PREDICTION_DISTANCE);
            *graph.physics.enabled = false;
            sync_with_physics(graph);
        }
    }

    pub fn place_characters<'a>(
        &mut self,
        graph: &mut Graph,
        characters: impl Iterator<Item = (&'a Body, &'a Tuning)>,
    ) {
        let before = std::mem::take(&mut self.characters);
        for (index, character) in characters.enumerate() {
            let known = before.get(index).copied().filter(|&it| graph.is_valid_handle(it));
            let capsule = known.unwrap_or_else(|| {
                let name = format!("Character {index}");
                capsule_node(graph, graph.get_root(), &name, RigidBodyType::Static)
            });
            fit_capsule(&mut graph[capsule], character, CHARACTER_WIDTH);
            let holder = graph[capsule].parent();
            graph[holder].set_position(to_engine(character.0.feet));
            self.characters.push(capsule);
        }
        for &gone in before.iter().skip(self.characters.len()) {
            if let Ok(holder) = graph.try_get(gone).map(|it| it.parent()) {
                graph.remove_node(holder);
            }
        }
    }

    /// Steps by `dt`, and updates the nodes of `moving` and no others. The bodies of `unsynced` keep
    /// the forces that the engine's last update gave them.
    pub fn step(
        &mut self,
        graph: &mut Graph,
        dt: f64,
        moving: &[Handle<Node>],
        unsynced: &[Handle<Node>],
    ) {
        let switches = GraphUpdateSwitches {
            physics2d: false,
            node_overrides: Some(HashSet::from_iter(moving.iter().copied())),
            delete_dead_nodes: false,
            ..Default::default()
        };
        let wrappers = self.wrappers.get_mut().unwrap_or_else(PoisonError::into_inner);
        wrappers.resize_with(unsynced.len(), || Node::new(Unsynced(Node::new(Pivot::default()))));
        for (&body, wrapper) in unsynced.iter().zip(&mut *wrappers) {
            swap(&mut graph[body], wrapper);
            swap_contents(&mut graph[body], wrapper);
        }
        *graph.physics.enabled = true;
        let began = Instant::now();
        graph.update(Vector2::repeat(1.0), dt as f32, switches);
        self.time_taken += began.elapsed();
        *graph.physics.enabled = false;
        for (&body, wrapper) in unsynced.iter().zip(&mut *wrappers) {
            swap_contents(&mut graph[body], wrapper);
            swap(&mut graph[body], wrapper);
        }
    }
}

/// Swaps `node` with the one inside an [`Unsynced`].
fn swap_contents(unsynced: &mut Node, node: &mut Node) {
    unsynced.cast_mut::<Unsynced>().into_iter().for_each(|it| swap(&mut it.0, node));
}

/// A rigid body that is not synced to the physics engine for one step.
///
/// The engine's update hands a script's force to the physics engine, and the next sync takes it away
/// again. Fyrox syncs before every step, so the force would never last until one of ours.
#[derive(Clone, Debug, Visit, Reflect, ComponentProvider, TypeUuidProvider)]
#[type_uuid(id = "5a9d3e71-c84b-4260-b1f7-0e62d8a4c953")]
#[reflect(derived_type = "Node")]
struct Unsynced(
    #[visit(skip)]
    #[reflect(hidden)]
    Node,
);

impl Deref for Unsynced {
    type Target = Base;

    fn deref(&self) -> &Base {
        &self.0
    }
}

impl DerefMut for Unsynced {
    fn deref_mut(&mut self) -> &mut Base {
        &mut self.0
    }
}

impl NodeTrait for Unsynced {
    fn local_bounding_box(&self) -> AxisAlignedBoundingBox {
        self.0.local_bounding_box()
    }

    fn world_bounding_box(&self) -> AxisAlignedBoundingBox {
        self.0.world_bounding_box()
    }

    fn id(&self) -> Uuid {
        <Self as TypeUuidProvider>::type_uuid()
    }

    fn on_global_transform_changed(&self, transform: &Matrix4<f32>, context: &mut SyncContext) {
        self.0.on_global_transform_changed(transform, context);
    }

    fn update(&mut self, context: &mut UpdateContext) {
        self.0.update(context);
    }
}
