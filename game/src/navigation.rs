//! Walking a character along a Fyrox navigational mesh.

use footwork_controller::{
    glam::{DVec2, DVec3, Vec3Swizzles},
    movement::Command,
};
use footwork_player::navmesh::MeshPoint;
use fyrox::{core::algebra::Vector3, utils::navmesh::Navmesh};

use crate::convert::to_core;

/// A corner of the path is passed within this distance of it, in metres.
const CORNER_REACH: f64 = 0.3;

/// The path is found again when the target has moved this far, or the character twice as far from
/// where it last was, in metres.
const REPATH_DISTANCE: f64 = 0.5;

/// A character slows down within this distance of its target, in metres.
const SLOWING_DISTANCE: f64 = 1.0;

/// Turns a path over a navigational mesh into commands. Keep one in each script that steers a character.
#[derive(Clone, Debug)]
pub struct PathFollower {
    /// It has arrived within this distance of the path's end, in metres.
    pub stopping_distance: f64,
    /// How far the path keeps from the mesh's corners, in metres.
    pub clearance: f64,
    /// The corners that are still ahead, the next one last.
    path: Vec<DVec3>,
    target: DVec3,
    last_position: DVec3,
}

impl Default for PathFollower {
    fn default() -> Self {
        Self {
            stopping_distance: 0.2,
            clearance: 0.5,
            path: Vec::new(),
            target: DVec3::INFINITY,
            last_position: DVec3::ZERO,
        }
    }
}

impl PathFollower {
    /// The command that takes a character at `position` on towards `target`. Call it on every update.
    /// `None` once the character is there, or is as near as the mesh lets it get.
    pub fn steer(
        &mut self,
        navmesh: &Navmesh,
        position: Vector3<f32>,
        target: Vector3<f32>,
    ) -> Option<Command> {
        let feet = to_core(position);
        let moved = std::mem::replace(&mut self.last_position, feet).distance(feet);
        if self.target.distance(to_core(target)) > REPATH_DISTANCE || moved > 2.0 * REPATH_DISTANCE
        {
            let [from, to] = [position, target].map(|point| {
                let (position, triangle) = navmesh.query_closest(point)?;
                Some(MeshPoint { position: to_core(position), triangle })
            });
            let vertices: Vec<_> = navmesh.vertices().iter().copied().map(to_core).collect();
            let triangles: Vec<_> = navmesh.triangles().iter().map(|it| it.0).collect();
            let mesh =
                footwork_player::navmesh::Navmesh { vertices: &vertices, triangles: &triangles };
            self.path = mesh.path(from?, to?, self.clearance);
            self.path.reverse();
            self.target = to_core(target);
        }
        let offset = |corner: &DVec3| corner.xz() - feet.xz();
        while self.path.len() > 1 && self.path.last().map(offset)?.length() < CORNER_REACH {
            self.path.pop();
        }
        let ahead: DVec2 = self.path.last().map(offset)?;
        let pace = match self.path.len() {
            1 if ahead.length() <= self.stopping_distance => return None,
            1 => (ahead.length() / SLOWING_DISTANCE).min(1.0),
            _ => 1.0,
        };
        Some(Command::default().toward(ahead.normalize() * pace))
    }
}
