//! The level again, for parry's general queries alone, so that a fault in the controller's own
//! queries or index cannot hide itself.

use glam::{DAffine3, DVec3};
use parry3d_f64::{
    math::Pose,
    partitioning::{Bvh, BvhBuildStrategy},
    query::{self, Ray},
    shape::{Segment, SharedShape},
};

use crate::collision::{Bounds, Motion, SolidId, World};

pub(super) struct Part {
    shape: SharedShape,
    pose: Pose,
    rounding: f64,
    pub motion: Option<Motion>,
    pub solid: SolidId,
}

impl Part {
    /// Takes a point of the world at `time` to where it would be with the part back at its start.
    fn undo(&self, time: f64) -> DAffine3 {
        self.motion.map_or(DAffine3::IDENTITY, |motion| motion.at(time).inverse())
    }

    /// The distance to a segment at `time`; zero or less inside.
    pub fn distance(&self, ends: [DVec3; 2], time: f64) -> f64 {
        let [a, b] = ends.map(|end| self.undo(time).transform_point3(end));
        let at = Pose::from_translation(a);
        query::distance(&self.pose, &*self.shape, &at, &Segment::new(DVec3::ZERO, b - a))
            .unwrap_or(0.0)
            - self.rounding
    }

    /// Whether a point that goes from one place and time to another passes through the part.
    pub fn is_crossed(&self, places: [DVec3; 2], times: [f64; 2]) -> bool {
        let [from, to] = [0, 1].map(|i| self.undo(times[i]).transform_point3(places[i]));
        from != to && self.shape.intersects_ray(&self.pose, &Ray::new(from, to - from), 1.0)
    }

    /// How far the part moves at `point` from one time to another.
    pub fn travel(&self, point: DVec3, times: [f64; 2]) -> f64 {
        self.undo(times[0])
            .transform_point3(point)
            .distance(self.undo(times[1]).transform_point3(point))
    }
}

pub(super) struct Geometry {
    parts: Vec<Part>,
    tree: Bvh,
}

impl Geometry {
    pub fn new(world: &World) -> Self {
        let parts: Vec<_> = world
            .pieces()
            .filter_map(|(piece, motion)| {
                piece.general().map(|(shape, pose, rounding)| Part {
                    shape,
                    pose,
                    rounding,
                    motion,
                    solid: piece.solid,
                })
            })
            .collect();
        let reach = |part: &Part| {
            let aabb = part.shape.compute_aabb(&part.pose);
            let bounds = Bounds::between(aabb.mins, aabb.maxs).grown(DVec3::splat(part.rounding));
            part.motion.map_or(bounds, |motion| motion.envelope(bounds)).into()
        };
        Self {
            tree: Bvh::from_iter(BvhBuildStrategy::Binned, parts.iter().map(reach).enumerate()),
            parts,
        }
    }

    /// The parts that ever come within `bounds`.
    pub fn near(&self, bounds: Bounds) -> Vec<&Part> {
        self.tree.intersect_aabb(&bounds.into()).map(|index| &self.parts[index as usize]).collect()
    }
}
