//! A second copy of the level that uses only parry's general queries, so that a bug in the
//! controller's own queries or index cannot hide itself.

use footwork_controller::collision::{Bounds, Motion, ParryShape, SolidId, World};
use glam::{DAffine3, DVec3};
use parry3d_f64::{
    math::Pose,
    partitioning::{Bvh, BvhBuildStrategy},
    query::{self, Ray},
    shape::{Segment, SharedShape},
};

pub(super) struct Collider {
    shape: SharedShape,
    pose: Pose,
    rounding: f64,
    pub motion: Option<Motion>,
    pub solid: SolidId,
}

impl Collider {
    /// Maps a world point at `time` into the collider's initial frame.
    fn to_initial(&self, time: f64) -> DAffine3 {
        self.motion.map_or(DAffine3::IDENTITY, |motion| motion.at(time).inverse())
    }

    /// The distance to a segment at `time`; zero or less inside.
    pub fn distance(&self, ends: [DVec3; 2], time: f64) -> f64 {
        let [a, b] = ends.map(|end| self.to_initial(time).transform_point3(end));
        let at = Pose::from_translation(a);
        query::distance(&self.pose, &*self.shape, &at, &Segment::new(DVec3::ZERO, b - a))
            .unwrap_or(0.0)
            - self.rounding
    }

    /// Whether a point that moves between `points` over `times` passes through the collider.
    pub fn is_crossed(&self, points: [DVec3; 2], times: [f64; 2]) -> bool {
        let [from, to] = [0, 1].map(|i| self.to_initial(times[i]).transform_point3(points[i]));
        from != to && self.shape.intersects_ray(&self.pose, &Ray::new(from, to - from), 1.0)
    }

    /// How far the collider moves at `point` between the two times.
    pub fn travel(&self, point: DVec3, times: [f64; 2]) -> f64 {
        self.to_initial(times[0])
            .transform_point3(point)
            .distance(self.to_initial(times[1]).transform_point3(point))
    }
}

pub(super) struct ReferenceWorld {
    colliders: Vec<Collider>,
    tree: Bvh,
}

impl ReferenceWorld {
    pub fn new(world: &World) -> Self {
        let colliders: Vec<_> = world
            .colliders()
            .flat_map(|(collider, motion)| {
                collider.to_parry().into_iter().map(move |ParryShape { shape, pose, rounding }| {
                    Collider { shape, pose, rounding, motion, solid: collider.solid }
                })
            })
            .collect();
        let reach = |collider: &Collider| {
            let aabb = collider.shape.compute_aabb(&collider.pose);
            let bounds =
                Bounds::between(aabb.mins, aabb.maxs).grown(DVec3::splat(collider.rounding));
            collider.motion.map_or(bounds, |motion| motion.envelope(bounds)).into()
        };
        Self {
            tree: Bvh::from_iter(BvhBuildStrategy::Binned, colliders.iter().map(reach).enumerate()),
            colliders,
        }
    }

    /// The colliders that ever come within `bounds`.
    pub fn near(&self, bounds: Bounds) -> Vec<&Collider> {
        self.tree.intersect_aabb(&bounds.into()).map(|i| &self.colliders[i as usize]).collect()
    }
}
