//! Rapier's kinematic character controller, at the best settings found for the gym.

use glam::DVec3;
use rapier3d::{
    control::{CharacterAutostep, CharacterLength, KinematicCharacterController},
    parry::query::DefaultQueryDispatcher,
    prelude::*,
};

use crate::routes::{LevelPiece, Route, TICKS};

const DT: f32 = 1.0 / 60.0;
const HALF_HEIGHT: f32 = 0.96;

pub struct RapierBench {
    bodies: RigidBodySet,
    colliders: ColliderSet,
    broad_phase: BroadPhaseBvh,
    controller: KinematicCharacterController,
}

impl RapierBench {
    pub fn new(route: &Route) -> Self {
        let mut colliders = ColliderSet::new();
        let handles: Vec<_> =
            route.pieces.iter().map(|piece| colliders.insert(collider(piece))).collect();
        let (bodies, mut broad_phase) = (RigidBodySet::new(), BroadPhaseBvh::new());
        broad_phase.update(
            &IntegrationParameters::default(),
            &colliders,
            &bodies,
            &handles,
            &[],
            &mut Vec::new(),
        );
        let controller = KinematicCharacterController {
            offset: CharacterLength::Absolute(0.025),
            autostep: Some(CharacterAutostep {
                max_height: CharacterLength::Absolute(0.35),
                min_width: CharacterLength::Absolute(0.2),
                include_dynamic_bodies: false,
            }),
            snap_to_ground: Some(CharacterLength::Absolute(0.7)),
            max_slope_climb_angle: 46_f32.to_radians(),
            min_slope_slide_angle: 46_f32.to_radians(),
            ..Default::default()
        };
        Self { bodies, colliders, broad_phase, controller }
    }

    /// One move per tick of the route, at our walking speed and gravity. Returns the final position.
    pub fn run(&self, route: &Route) -> DVec3 {
        let queries = self.broad_phase.as_query_pipeline(
            &DefaultQueryDispatcher,
            &self.bodies,
            &self.colliders,
            QueryFilter::default(),
        );
        let capsule = Capsule::new_y(HALF_HEIGHT - 0.42, 0.42);
        let (mut center, mut fall) = (route.start.as_vec3() + Vector::Y * HALF_HEIGHT, 0.0);
        let walk = route.toward.as_vec2() * 4.5;
        for _ in 0..TICKS {
            fall -= 14.7 * DT;
            let desired = Vector::new(walk.x, fall, walk.y) * DT;
            let moved = self.controller.move_shape(
                DT,
                &queries,
                &capsule,
                &Pose::from_translation(center),
                desired,
                |_| {},
            );
            center += moved.translation;
            if moved.grounded {
                fall = 0.0;
            }
        }
        (center - Vector::Y * HALF_HEIGHT).as_dvec3()
    }
}

fn collider(piece: &LevelPiece) -> ColliderBuilder {
    match piece {
        LevelPiece::Box { center, size } => {
            let half = size.as_vec3() / 2.0;
            ColliderBuilder::cuboid(half.x, half.y, half.z).translation(center.as_vec3())
        }
        LevelPiece::Mesh { vertices, triangles } => {
            let vertices = vertices.iter().map(|vertex| vertex.as_vec3()).collect();
            ColliderBuilder::trimesh(vertices, triangles.clone()).expect("the mesh has triangles")
        }
    }
}
