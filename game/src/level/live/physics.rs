//! Keeping Fyrox's physics and the controller's world in step: dynamic and kinematic bodies.

use footwork_controller::{
    clock::TickRate,
    collision::SolidId,
    glam::{DAffine3, DQuat},
    movement::{Body, Event, Tuning},
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{
        graph::Graph,
        node::Node,
        rigidbody::{RigidBody, RigidBodyType},
    },
};

use super::LiveLevel;
use crate::{
    convert::{set_world_pose, to_core, world_transform},
    level::{body_action::BodyAction, colliders::Role},
};

/// Two poses that are within this of each other differ only by the engine's rounding.
const STILL: f64 = 1e-4;

impl LiveLevel {
    /// Moves the solids of velocity-based kinematic bodies to where the engine's next `seconds` of
    /// physics will take them. A rider then has the body's real velocity on every tick.
    pub(crate) fn predict_kinematic_bodies(&mut self, graph: &Graph, seconds: f64) {
        for tracked in self.tracked.values() {
            let (Role::Kinematic(body), Ok(solid)) = (tracked.desc.role, &tracked.solid) else {
                continue;
            };
            let Ok(body) = graph.try_get_of_type::<RigidBody>(body) else { continue };
            if body.body_type() == RigidBodyType::KinematicVelocityBased {
                let origin = to_core(body.global_position());
                let rotation = DQuat::from_scaled_axis(to_core(body.ang_vel()) * seconds);
                let translation = origin + to_core(body.lin_vel()) * seconds - rotation * origin;
                let shift = DAffine3::from_rotation_translation(rotation, translation);
                self.level.world.place(*solid, shift * tracked.rigid_pose());
            }
        }
    }

    /// Has the engine's next physics step move the platforms' bodies between these two times.
    pub(crate) fn drive_platforms(&mut self, graph: &mut Graph, times: [f64; 2]) {
        self.platforms.drive(graph, times);
    }

    /// Stops the engine's updates from stepping the scene's physics. From then on only
    /// [`run_physics`](Self::run_physics) does, which makes dynamic bodies replay exactly.
    pub fn lock_physics_to_ticks(&mut self, graph: &mut Graph) {
        self.physics.lock(graph);
    }

    /// Locks physics to the ticks and steps it up to `tick`, with these characters in the way of its
    /// dynamic bodies. The world itself is advanced by the caller.
    pub fn run_physics<'a>(
        &mut self,
        graph: &mut Graph,
        time: (u64, TickRate),
        characters: impl Iterator<Item = (&'a Body, &'a Tuning)>,
    ) {
        self.step_physics(graph, time, characters, |_| false);
    }

    /// The same. The dynamic bodies that `keeps_forces` is true of are synced only by the engine's
    /// updates, so that a script's force on one lasts until the next update.
    pub(crate) fn step_physics<'a>(
        &mut self,
        graph: &mut Graph,
        (tick, rate): (u64, TickRate),
        characters: impl Iterator<Item = (&'a Body, &'a Tuning)>,
        keeps_forces: impl Fn(Handle<Node>) -> bool,
    ) {
        self.physics.lock(graph);
        self.physics.place_characters(graph, characters);
        self.platforms.drive(graph, [tick.saturating_sub(1), tick].map(|it| it as f64 * rate.dt()));
        self.refresh_moving_bodies(graph);
        let is_dynamic = |&body: &Handle<Node>| {
            graph[body]
                .cast::<RigidBody>()
                .is_some_and(|it| it.body_type() == RigidBodyType::Dynamic)
        };
        let unsynced: Vec<_> = self
            .moving_bodies
            .iter()
            .copied()
            .filter(|it| is_dynamic(it) && keeps_forces(*it))
            .collect();
        self.physics.step(graph, rate.dt(), &self.moving_bodies, &unsynced);
        self.refresh_moving_bodies(graph);
        for key in &self.movable {
            if let Some(tracked) = self.tracked.get_mut(key)
                && let Role::Dynamic(_) | Role::Kinematic(_) = tracked.desc.role
            {
                tracked.follow(graph, &mut self.level.world);
            }
        }
    }

    /// Passes what a character did in a tick on to the dynamic bodies that it did it to: pushes,
    /// hits, throws, and holding its load.
    pub fn act(
        &self,
        graph: &mut Graph,
        character: (&Body, &Tuning),
        events: &[Event],
        rate: TickRate,
    ) {
        self.act_over(graph, character, events, rate.dt());
    }

    /// The same, for a physics step of `dt` seconds. Returns the bodies that it acted on.
    pub(crate) fn act_over(
        &self,
        graph: &mut Graph,
        (body, tuning): (&Body, &Tuning),
        events: &[Event],
        dt: f64,
    ) -> Vec<Handle<Node>> {
        let body_of = |solid| {
            let tracked = self.tracked.values().find(|tracked| tracked.solid == Ok(solid))?;
            if let Role::Dynamic(body) = tracked.desc.role { Some(body) } else { None }
        };
        // A push is worked out from the body's velocity, which does not change until the step.
        let last_push = events.iter().rposition(|event| matches!(event, Event::Push { .. }));
        let actions = events.iter().enumerate().filter_map(|(index, event)| match *event {
            Event::Push { solid, point, velocity } if Some(index) == last_push => {
                Some((solid, BodyAction::Push { point, velocity }))
            }
            Event::Hit { solid, velocity, .. } => Some((solid?, BodyAction::Hit(velocity))),
            Event::Throw { solid, velocity } => Some((solid, BodyAction::Throw(velocity))),
            _ => None,
        });
        let hold = |grip| BodyAction::Hold { grip, velocity: body.velocity, yaw: body.facing };
        let actions = actions.chain(body.carrying().zip(body.grip(tuning).map(hold)));
        let apply = |(solid, action): (SolidId, BodyAction)| {
            body_of(solid).inspect(|&node| action.apply(graph, node, dt))
        };
        actions.filter_map(apply).collect()
    }

    /// Stops a dynamic or kinematic body at `pose`, which is relative to where it began.
    #[cfg_attr(not(feature = "net"), allow(dead_code))]
    pub(crate) fn place_dynamic_body(&mut self, graph: &mut Graph, solid: SolidId, pose: DAffine3) {
        let tracked = self.tracked.values_mut().find(|tracked| tracked.solid == Ok(solid));
        let Some(tracked) = tracked.filter(|it| !it.pose().abs_diff_eq(pose, STILL)) else {
            return;
        };
        let (Role::Dynamic(node) | Role::Kinematic(node)) = tracked.desc.role else { return };
        let Ok(body) = graph.try_get_mut_of_type::<RigidBody>(node) else { return };
        body.set_lin_vel(Default::default());
        body.set_ang_vel(Default::default());
        let wanted = pose * tracked.pose().inverse() * world_transform(&graph[node]);
        set_world_pose(graph, node, wanted);
        graph.update_hierarchical_data_for_descendants(node);
        // However far it has gone, it must stay the solid that the server knows it as.
        tracked.last_seen_at = tracked.desc.anchor(graph, &graph[tracked.node]);
        self.level.world.place(solid, pose);
    }
}
