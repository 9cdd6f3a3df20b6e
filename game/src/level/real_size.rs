//! Gives scaled colliders their real size in Fyrox's physics, which ignores a node's scale.
//!
//! Only the physics engine's copy of a collider is changed. The node keeps the shape and the position
//! that it was given, so scripts read them as usual and a saved scene is not scaled twice.

use std::collections::HashMap;

use fyrox::{
    core::{
        algebra::{UnitQuaternion, Vector2, Vector3},
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{
        base::{Base, BaseBuilder},
        collider::{Collider, ColliderShape},
        graph::{Graph, GraphUpdateSwitches, NodePool},
        node::{Node, NodeTrait, SyncContext},
        pivot::Pivot,
        transform::{Transform, TransformBuilder},
    },
};

use super::platforms::physics_pose;
use crate::{
    convert::{to_engine, to_engine_rotation, world_transform},
    helper_nodes::{edit_quietly, is_helper},
};

/// Scales that differ by less than this fraction are the same.
const TOLERANCE: f32 = 1e-3;

/// All that decides how a collider is corrected.
#[derive(Clone, PartialEq)]
struct Source {
    shape: ColliderShape,
    body: Handle<Node>,
    position: Vector3<f32>,
    rotation: UnitQuaternion<f32>,
}

/// The colliders that have been corrected, and the scale that each had.
#[derive(Default)]
pub(crate) struct RealSizes(HashMap<Handle<Node>, (Source, Vector3<f32>)>);

impl RealSizes {
    /// Corrects each of `colliders` whose scale or shape is new. Any other is forgotten.
    pub fn follow(&mut self, graph: &mut Graph, colliders: &[Handle<Node>]) {
        let (mut known, mut due) = (std::mem::take(&mut self.0), Vec::new());
        for &handle in colliders {
            let node = &graph[handle];
            let Some(collider) = node.cast::<Collider>().filter(|_| !is_helper(node)) else {
                continue;
            };
            let scale = to_engine(world_transform(node).to_scale_rotation_translation().0.abs());
            let is_near = |other: Vector3<f32>| (scale - other).abs() <= other * TOLERANCE;
            let old = known.remove(&handle);
            let Some(shape) = scaled(collider.shape(), scale) else { continue };
            if old.is_none() && is_near(Vector3::repeat(1.0)) {
                continue;
            }
            let source = Source {
                shape: collider.shape().clone(),
                body: node.parent(),
                position: **node.local_transform().position(),
                rotation: **node.local_transform().rotation(),
            };
            let same = old.filter(|(old, old_scale)| *old == source && is_near(*old_scale));
            due.extend(same.is_none().then_some((handle, shape)));
            self.0.insert(handle, same.unwrap_or((source, scale)));
        }
        if due.is_empty() {
            return;
        }
        sync_with_physics(graph);
        due.into_iter().for_each(|(handle, shape)| correct(graph, handle, shape));
    }
}

/// Has Fyrox make the physics engine's copy of every new body and collider, without stepping.
pub(super) fn sync_with_physics(graph: &mut Graph) {
    let switches = GraphUpdateSwitches {
        physics: false,
        physics2d: false,
        node_overrides: Some(Default::default()),
        ..Default::default()
    };
    // A collider that comes before its body in the scene needs two updates to exist.
    (0..2).for_each(|_| graph.update(Vector2::repeat(1.0), 0.0, switches.clone()));
}

/// Sends `shape`, and the collider's real offset from its body, to the physics engine.
fn correct(graph: &mut Graph, handle: Handle<Node>, shape: ColliderShape) {
    let Some(offset) = real_offset(graph, &graph[handle]) else { return };
    let mut node = std::mem::replace(&mut graph[handle], Node::new(Pivot::default()));
    // Fyrox looks a collider up in the pool, but uses what it finds only for a mesh's shape.
    let mut pool = NodePool::new();
    let in_pool = pool.spawn(Node::new(Pivot::default()));
    let mut context = SyncContext {
        nodes: &pool,
        physics: &mut graph.physics,
        physics2d: &mut graph.physics2d,
        sound_context: &mut graph.sound_context,
        switches: None,
    };
    if let Some(collider) = node.cast_mut::<Collider>() {
        edit_quietly(collider, Collider::SHAPE, |collider| {
            let own = collider.set_shape(shape);
            collider.sync_native(in_pool, &mut context);
            collider.set_shape(own);
        });
        // Setting the node's own transform would tell the graph, which would undo this.
        let detached = BaseBuilder::new().with_local_transform(offset).build_base();
        let own = std::mem::replace::<Base>(collider, detached);
        collider.on_local_transform_changed(&mut context);
        **collider = own;
    }
    graph[handle] = node;
}

/// Where a collider is, from the pose that Fyrox gives its body.
fn real_offset(graph: &Graph, collider: &Node) -> Option<Transform> {
    let body = physics_pose(graph.try_get_node(collider.parent()).ok()?);
    let (_, rotation, position) = world_transform(collider).to_scale_rotation_translation();
    let offset = TransformBuilder::new()
        .with_local_position(body.inverse_transform_point(&to_engine(position).into()).coords)
        .with_local_rotation(body.rotation.inverse() * to_engine_rotation(rotation));
    Some(offset.build())
}

/// A shape at a scale, as near as Fyrox's own shapes come. `None` for one that is taken from a mesh
/// or a terrain, whose scale Fyrox does apply.
fn scaled(shape: &ColliderShape, by: Vector3<f32>) -> Option<ColliderShape> {
    let across = by.x.max(by.z);
    let stretch = |point: &mut Vector3<f32>| point.component_mul_assign(&by);
    let mut shape = match shape {
        ColliderShape::Trimesh(_)
        | ColliderShape::Heightfield(_)
        | ColliderShape::Polyhedron(_) => {
            return None;
        }
        _ => shape.clone(),
    };
    match &mut shape {
        ColliderShape::Cuboid(cuboid) => stretch(&mut cuboid.half_extents),
        ColliderShape::Ball(ball) => ball.radius *= by.max(),
        ColliderShape::Cylinder(it) => {
            (it.half_height, it.radius) = (it.half_height * by.y, it.radius * across)
        }
        ColliderShape::Cone(it) => {
            (it.half_height, it.radius) = (it.half_height * by.y, it.radius * across)
        }
        ColliderShape::Capsule(it) => {
            [&mut it.begin, &mut it.end].into_iter().for_each(stretch);
            it.radius *= across;
        }
        ColliderShape::Segment(it) => [&mut it.begin, &mut it.end].into_iter().for_each(stretch),
        ColliderShape::Triangle(it) => {
            [&mut it.a, &mut it.b, &mut it.c].into_iter().for_each(stretch)
        }
        _ => {}
    }
    (by.min() > 0.0).then_some(shape)
}
