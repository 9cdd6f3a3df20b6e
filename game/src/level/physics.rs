//! Fyrox's own physics, which moves its dynamic bodies. In a scene with no dynamic body it is left alone.
//!
//! It is stepped on the controller's ticks, so that crates behave the same at any frame rate and in
//! `sim`. Fyrox's colliders ignore their node's scale, so each scaled one, and each platform's, is
//! switched off for physics and given a proxy of the right size. Characters get proxies too.

use std::{
    collections::{BTreeMap, BTreeSet},
    time::{Duration, Instant},
};

use footwork_controller::{
    collision::{Motion, SolidId},
    glam::{DAffine3, DVec3},
    movement::{Body, Tuning},
};
use fyrox::{
    core::{
        algebra::{Isometry3, Vector2, Vector3},
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{
        base::BaseBuilder,
        collider::{BitMask, Collider, ColliderBuilder, ColliderShape, InteractionGroups},
        graph::{Graph, GraphUpdateSwitches},
        node::Node,
        rigidbody::{RigidBody, RigidBodyBuilder, RigidBodyType},
    },
};

use super::{
    colliders::{ColliderDesc, Role},
    platforms::Platforms,
};
use crate::convert::{set_world_pose, to_engine, to_engine_rotation, world_transform};

/// A character is this much of its width to physics. A crate that it drives into a wall sinks in a
/// little, and needs room to come back out.
const CHARACTER_WIDTH: f64 = 0.98;

/// Physics looks at least this far ahead for contacts, in metres: a tick of a sprinting push.
const PREDICTION_DISTANCE: f32 = 0.12;

/// The tag of the nodes that are made here, which the controller must not collide with.
const TAG: &str = "footwork stand-in";

/// A collider that Fyrox's physics uses in place of one of the scene's.
struct Proxy {
    /// The node to remove when it is no longer needed.
    root: Handle<Node>,
    original: Handle<Node>,
    groups: InteractionGroups,
    motion: Option<Motion>,
    /// The solid's pose when the proxy was made, and when it was last moved.
    made_at: DAffine3,
    moved_to: DAffine3,
}

#[derive(Default)]
pub(super) struct Physics {
    /// The dynamic bodies. There are none until physics is taken over.
    dynamic_bodies: Vec<Handle<Node>>,
    is_taken_over: bool,
    proxies: BTreeMap<SolidId, Proxy>,
    characters: Vec<Handle<Collider>>,
    /// In the engine's steps, so far.
    pub time_taken: Duration,
}

impl Physics {
    pub fn owns(&self, node: &Node) -> bool {
        node.tag() == TAG
    }

    /// Brings the proxies into line with the solids, each given with its collider and its pose.
    pub fn follow<'a>(
        &mut self,
        graph: &mut Graph,
        solids: impl Iterator<Item = (SolidId, Handle<Node>, &'a ColliderDesc, DAffine3)> + Clone,
        platforms: &Platforms,
    ) {
        let bodies = solids.clone().filter_map(|(_, _, desc, _)| {
            if let Role::Dynamic(body) = desc.role { Some(body) } else { None }
        });
        self.dynamic_bodies = bodies.collect();
        if self.dynamic_bodies.is_empty() && !self.is_taken_over {
            return;
        }
        let present: BTreeSet<_> = solids.clone().map(|(solid, ..)| solid).collect();
        self.proxies.retain(|id, proxy| {
            let is_needed = present.contains(id);
            if !is_needed {
                proxy.retire(graph);
            }
            is_needed
        });
        for (id, node, desc, pose) in solids {
            match self.proxies.get_mut(&id) {
                Some(proxy) if proxy.moved_to != pose && desc.role == Role::Fixed => {
                    proxy.moved_to = pose;
                    set_world_pose(graph, proxy.root, pose * proxy.made_at.inverse());
                }
                Some(_) => {}
                None => self
                    .proxies
                    .extend(Proxy::new(graph, node, desc, pose, platforms).map(|made| (id, made))),
            }
        }
        if !std::mem::replace(&mut self.is_taken_over, true) {
            let settings = &mut *graph.physics.integration_parameters;
            settings.prediction_distance = settings.prediction_distance.max(PREDICTION_DISTANCE);
            // A collider that comes before its body in the scene needs two updates to exist.
            *graph.physics.enabled = false;
            (0..2).for_each(|_| self.update(graph, 0.0));
        }
    }

    /// Steps to `time`. `false` if there is no dynamic body, so that nothing was done.
    pub fn step<'a>(
        &mut self,
        graph: &mut Graph,
        time: f64,
        dt: f64,
        characters: impl Iterator<Item = (&'a Body, &'a Tuning)>,
    ) -> bool {
        if !self.is_taken_over {
            return false;
        }
        self.place_characters(graph, characters);
        for proxy in self.proxies.values() {
            if let (Some(motion), Ok(body)) =
                (proxy.motion, graph.try_get_mut_of_type::<RigidBody>(proxy.root))
            {
                let (_, rotation, position) =
                    (motion.at(time) * proxy.made_at.inverse()).to_scale_rotation_translation();
                body.set_next_kinematic_position(Isometry3::from_parts(
                    to_engine(position).into(),
                    to_engine_rotation(rotation),
                ));
            }
        }
        *graph.physics.enabled = true;
        let began = Instant::now();
        self.update(graph, dt);
        self.time_taken += began.elapsed();
        *graph.physics.enabled = false;
        for &body in self
            .dynamic_bodies
            .iter()
            .filter(|&&body| graph.is_valid_handle(body))
            .collect::<Vec<_>>()
        {
            graph.update_hierarchical_data_for_descendants(body);
        }
        true
    }

    /// Updates physics and the dynamic bodies, and no other node.
    fn update(&self, graph: &mut Graph, dt: f64) {
        let node_overrides = Some(self.dynamic_bodies.iter().copied().collect());
        let switches = GraphUpdateSwitches {
            physics2d: false,
            node_overrides,
            delete_dead_nodes: false,
            ..Default::default()
        };
        graph.update(Vector2::repeat(1.0), dt as f32, switches);
    }

    fn place_characters<'a>(
        &mut self,
        graph: &mut Graph,
        characters: impl Iterator<Item = (&'a Body, &'a Tuning)>,
    ) {
        let mut count = 0;
        for (body, tuning) in characters {
            let (radius, height) = (
                (tuning.capsule_radius * CHARACTER_WIDTH) as f32,
                body.stance.height(tuning) as f32,
            );
            let shape = ColliderShape::capsule(
                Vector3::y() * radius,
                Vector3::y() * (height - radius),
                radius,
            );
            if self.characters.len() == count {
                let collider = ColliderBuilder::new(tagged())
                    .with_shape(shape.clone())
                    .with_friction(0.0)
                    .build(graph);
                RigidBodyBuilder::new(tagged().with_child(collider))
                    .with_body_type(RigidBodyType::Static)
                    .build(graph);
                self.characters.push(collider);
            }
            if let Ok(collider) = graph.try_get_mut(self.characters[count]) {
                if *collider.shape() != shape {
                    collider.set_shape(shape);
                }
                let holder = collider.parent();
                graph[holder].set_position(to_engine(body.feet));
            }
            count += 1;
        }
        for collider in self.characters.drain(count..) {
            if let Ok(holder) = graph.try_get(collider).map(|collider| collider.parent()) {
                graph.remove_node(holder);
            }
        }
    }
}

fn tagged() -> BaseBuilder {
    BaseBuilder::new().with_name("Physics stand-in").with_tag(TAG.to_owned())
}

impl Proxy {
    /// `None` for a collider that Fyrox gets right by itself.
    fn new(
        graph: &mut Graph,
        node: Handle<Node>,
        desc: &ColliderDesc,
        pose: DAffine3,
        platforms: &Platforms,
    ) -> Option<Self> {
        let (scale, rotation, position) =
            world_transform(&graph[node]).to_scale_rotation_translation();
        let platform =
            if let Role::Platform(node, _) = desc.role { platforms.get(node) } else { None };
        if scale.abs_diff_eq(DVec3::ONE, 1e-4) && platform.is_none() {
            return None;
        }
        let original = graph[node].cast_mut::<Collider>()?;
        let groups = original.set_collision_groups(InteractionGroups::new(BitMask(0), BitMask(0)));
        let mut copy = ColliderBuilder::new(tagged())
            .with_shape(desc.scaled_shape(scale.abs()))
            .with_friction(original.friction())
            .with_restitution(original.restitution())
            .with_density(original.density())
            .with_collision_groups(groups)
            .with_solver_groups(original.solver_groups())
            .build_node();

        // Meshes bring their own world transform, and a primitive is put there by its node.
        let (holder_position, holder_rotation) = match desc.role {
            Role::Dynamic(body) => {
                let (_, rotation, position) =
                    world_transform(&graph[body]).to_scale_rotation_translation();
                (position, rotation)
            }
            _ => Default::default(),
        };
        if desc.is_placed_by_its_node() {
            copy.set_position(to_engine(holder_rotation.inverse() * (position - holder_position)));
            copy.set_rotation(to_engine_rotation(holder_rotation.inverse() * rotation));
        }
        let root = if let Role::Dynamic(body) = desc.role {
            let copy = graph.add_node(copy);
            graph.link_nodes(copy, body);
            copy
        } else {
            let kind = if platform.is_some() {
                RigidBodyType::KinematicPositionBased
            } else {
                RigidBodyType::Static
            };
            let holder =
                RigidBodyBuilder::new(tagged()).with_body_type(kind).build(graph).to_base();
            let copy = graph.add_node(copy);
            graph.link_nodes(copy, holder);
            holder
        };
        let made_at = platform.map_or(pose, |platform| platform.shown);
        Some(Self {
            root,
            original: node,
            groups,
            motion: platform.map(|platform| platform.motion),
            made_at,
            moved_to: pose,
        })
    }

    fn retire(&self, graph: &mut Graph) {
        if let Ok(original) = graph.try_get_mut_of_type::<Collider>(self.original) {
            original.set_collision_groups(self.groups);
        }
        if graph.is_valid_handle(self.root) {
            graph.remove_node(self.root);
        }
    }
}
