//! A guard that patrols a navigational mesh, and goes for the nearest player that it sees.

use super::{is_in_charge, players, Fighter};
use footwork::prelude::*;
use fyrox::{
    core::{
        algebra::Vector3, pool::Handle, reflect::prelude::*, type_traits::prelude::*,
        visitor::prelude::*,
    },
    graph::SceneGraph,
    plugin::error::GameResult,
    scene::{
        collider::Collider,
        graph::{physics::RayCastOptions, Graph},
        navmesh::NavigationalMesh,
        node::Node,
    },
    script::{ScriptContext, ScriptTrait},
};

const SIGHT: f32 = 8.0;
const EYE_HEIGHT: f32 = 1.6;
const ATTACK_RANGE: f32 = 1.8;
const SECONDS_BETWEEN_ATTACKS: f32 = 1.5;

/// It patrols at this fraction of its walking speed.
const PATROL_PACE: f64 = 0.45;

#[derive(Visit, Reflect, Default, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5876de5e-3c93-498f-9194-081eb860c291")]
#[visit(optional)]
pub struct Guard {
    pub navmesh: Handle<NavigationalMesh>,
    /// It walks to each of these in turn.
    pub route: Vec<Handle<Node>>,
    #[reflect(hidden)]
    next: u32,
    #[reflect(hidden)]
    until_attack: f32,
    #[visit(skip)]
    #[reflect(hidden)]
    path: PathFollower,
}

/// Whether `target` is ahead of `guard`, with nothing solid between them.
fn sees(graph: &Graph, guard: &Node, target: &Node) -> bool {
    let offset = target.global_position() - guard.global_position();
    let ray = RayCastOptions {
        ray_origin: (guard.global_position() + Vector3::y() * EYE_HEIGHT).into(),
        ray_direction: offset,
        max_len: SIGHT,
        groups: Default::default(),
        sort_results: true,
    };
    let mut hits = Vec::new();
    graph.physics.cast_ray(ray, &mut hits);
    let is_solid =
        |&collider: &Handle<Collider>| graph.try_get(collider).is_ok_and(|it| !it.is_sensor());
    let solid = hits.iter().map(|hit| hit.collider).filter(is_solid);
    let mut owners = solid.map(|collider| Character::owning(graph, collider.to_base()));
    // The ray starts inside the guard's own collider.
    offset.dot(&guard.look_vector()) > 0.0
        && owners.find(|&owner| owner != Some(guard.handle())) == Some(Some(target.handle()))
}

impl ScriptTrait for Guard {
    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        if !is_in_charge(context) {
            return Ok(());
        }
        let graph = &mut context.scene.graph;
        let (guard, navmesh) = (&graph[context.handle], graph.try_get(self.navmesh)?.navmesh_ref());
        let position = guard.global_position();
        let prey = players(graph)
            .filter(|player| sees(graph, guard, player))
            .map(|it| it.global_position())
            .min_by(|a, b| a.metric_distance(&position).total_cmp(&b.metric_distance(&position)));
        let command = match (prey, self.route.get(self.next as usize)) {
            _ if guard.try_get_script::<Animation>().is_some_and(Animation::is_released) => None,
            (Some(prey), _) => self.path.steer(&navmesh, position, prey),
            (None, Some(&point)) => {
                let command =
                    self.path.steer(&navmesh, position, graph.try_get(point)?.global_position());
                self.next = (self.next + u32::from(command.is_none())) % self.route.len() as u32;
                command.map(|it| it.toward(it.wish() * PATROL_PACE))
            }
            (None, None) => None,
        };
        drop(navmesh);

        let guard = &mut graph[context.handle];
        if let Some(character) = guard.try_get_script_mut::<Character>() {
            character.command = command;
        }
        // It puts its fists up while it sees the player.
        if let Some(animation) = guard.try_get_script_mut::<Animation>() {
            match (prey, animation.clip_on(Layer::Overlay)) {
                (Some(_), None) => animation.play(ClipRequest::overlay("Ready"))?,
                (None, Some(_)) => animation.stop(Layer::Overlay),
                _ => {}
            }
        }
        self.until_attack -= context.dt;
        if self.until_attack <= 0.0
            && prey.is_some_and(|it| it.metric_distance(&position) < ATTACK_RANGE)
        {
            self.until_attack = SECONDS_BETWEEN_ATTACKS;
            Fighter::attack(guard, ClipRequest::whole_body("Lunge").with_root_motion())?;
        }
        Ok(())
    }
}
