//! Fyrox's own physics, which moves whatever is loose. In a scene with nothing loose it is left be.
//!
//! It is stepped on the controller's ticks, so that crates behave the same at any frame rate and in
//! `sim`. Fyrox's colliders ignore their node's scale, so each scaled one, and each platform's, is
//! switched off for physics and given a stand-in of the right size. Characters get stand-ins too.

use std::{
    collections::{BTreeMap, BTreeSet},
    time::{Duration, Instant},
};

use footwork_core::{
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
    colliders::{Recipe, Role},
    platforms::Platforms,
};
use crate::convert::{set_world_pose, to_engine, to_engine_rotation, world_transform};

/// A character is this much of its width to physics. A crate that it drives into a wall sinks in a
/// little, and needs room to come back out.
const SLIMMER: f64 = 0.98;

/// Physics looks at least this far ahead for contacts, in metres: a tick of a sprinting push.
const FORESIGHT: f32 = 0.12;

/// The tag of the nodes that are made here, which the controller must not collide with.
const TAG: &str = "footwork stand-in";

/// A collider that Fyrox's physics uses in place of one of the scene's.
struct StandIn {
    /// The node to remove when it is no longer needed.
    root: Handle<Node>,
    original: Handle<Node>,
    groups: InteractionGroups,
    motion: Option<Motion>,
    /// The solid's pose when the stand-in was made, and when it was last moved.
    made_at: DAffine3,
    moved_to: DAffine3,
}

#[derive(Default)]
pub(super) struct Physics {
    /// The dynamic bodies. There are none until physics is taken over.
    loose: Vec<Handle<Node>>,
    is_taken_over: bool,
    stand_ins: BTreeMap<SolidId, StandIn>,
    characters: Vec<Handle<Collider>>,
    /// In the engine's steps, so far.
    pub time_taken: Duration,
}

impl Physics {
    pub fn owns(&self, node: &Node) -> bool {
        node.tag() == TAG
    }

    /// Brings the stand-ins into line with the solids, each given with its collider and its pose.
    pub fn follow<'a>(
        &mut self,
        graph: &mut Graph,
        solids: impl Iterator<Item = (SolidId, Handle<Node>, &'a Recipe, DAffine3)> + Clone,
        platforms: &Platforms,
    ) {
        let bodies = solids.clone().filter_map(|(_, _, recipe, _)| {
            if let Role::Loose(body) = recipe.role { Some(body) } else { None }
        });
        self.loose = bodies.collect();
        if self.loose.is_empty() && !self.is_taken_over {
            return;
        }
        let present: BTreeSet<_> = solids.clone().map(|(solid, ..)| solid).collect();
        self.stand_ins.retain(|id, stand_in| {
            let is_needed = present.contains(id);
            if !is_needed {
                stand_in.retire(graph);
            }
            is_needed
        });
        for (id, node, recipe, pose) in solids {
            match self.stand_ins.get_mut(&id) {
                Some(stand_in) if stand_in.moved_to != pose && recipe.role == Role::Fixed => {
                    stand_in.moved_to = pose;
                    set_world_pose(graph, stand_in.root, pose * stand_in.made_at.inverse());
                }
                Some(_) => {}
                None => self.stand_ins.extend(
                    StandIn::new(graph, node, recipe, pose, platforms).map(|made| (id, made)),
                ),
            }
        }
        if !std::mem::replace(&mut self.is_taken_over, true) {
            let settings = &mut *graph.physics.integration_parameters;
            settings.prediction_distance = settings.prediction_distance.max(FORESIGHT);
            // A collider that comes before its body in the scene needs two updates to exist.
            *graph.physics.enabled = false;
            (0..2).for_each(|_| self.update(graph, 0.0));
        }
    }

    /// Steps to `time`. `false` if nothing is loose, so that nothing was done.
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
        for stand_in in self.stand_ins.values() {
            if let (Some(motion), Ok(body)) =
                (stand_in.motion, graph.try_get_mut_of_type::<RigidBody>(stand_in.root))
            {
                let (_, turn, place) =
                    (motion.at(time) * stand_in.made_at.inverse()).to_scale_rotation_translation();
                body.set_next_kinematic_position(Isometry3::from_parts(
                    to_engine(place).into(),
                    to_engine_rotation(turn),
                ));
            }
        }
        *graph.physics.enabled = true;
        let began = Instant::now();
        self.update(graph, dt);
        self.time_taken += began.elapsed();
        *graph.physics.enabled = false;
        for &body in
            self.loose.iter().filter(|&&body| graph.is_valid_handle(body)).collect::<Vec<_>>()
        {
            graph.update_hierarchical_data_for_descendants(body);
        }
        true
    }

    /// Updates physics and the loose bodies, and no other node.
    fn update(&self, graph: &mut Graph, dt: f64) {
        let node_overrides = Some(self.loose.iter().copied().collect());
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
            let (radius, height) =
                ((tuning.capsule_radius * SLIMMER) as f32, body.stance.height(tuning) as f32);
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

impl StandIn {
    /// `None` for a collider that Fyrox gets right by itself.
    fn new(
        graph: &mut Graph,
        node: Handle<Node>,
        recipe: &Recipe,
        pose: DAffine3,
        platforms: &Platforms,
    ) -> Option<Self> {
        let (scale, turn, place) = world_transform(&graph[node]).to_scale_rotation_translation();
        let platform =
            if let Role::Platform(node, _) = recipe.role { platforms.get(node) } else { None };
        if scale.abs_diff_eq(DVec3::ONE, 1e-4) && platform.is_none() {
            return None;
        }
        let original = graph[node].cast_mut::<Collider>()?;
        let groups = original.set_collision_groups(InteractionGroups::new(BitMask(0), BitMask(0)));
        let mut copy = ColliderBuilder::new(tagged())
            .with_shape(recipe.scaled_shape(scale.abs()))
            .with_friction(original.friction())
            .with_restitution(original.restitution())
            .with_density(original.density())
            .with_collision_groups(groups)
            .with_solver_groups(original.solver_groups())
            .build_node();

        // Meshes bring their own place in the world, and a primitive is put there by its node.
        let (holder_place, holder_turn) = match recipe.role {
            Role::Loose(body) => {
                let (_, turn, place) =
                    world_transform(&graph[body]).to_scale_rotation_translation();
                (place, turn)
            }
            _ => Default::default(),
        };
        if recipe.is_placed_by_its_node() {
            copy.set_position(to_engine(holder_turn.inverse() * (place - holder_place)));
            copy.set_rotation(to_engine_rotation(holder_turn.inverse() * turn));
        }
        let root = if let Role::Loose(body) = recipe.role {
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
