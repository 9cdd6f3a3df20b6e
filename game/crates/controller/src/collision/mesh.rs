//! Triangle meshes: shared vertices, and a tree that finds the few triangles that a query needs.

use std::{fmt, hash::BuildHasher, sync::Arc};

use glam::{DAffine3, DVec3, Vec3A, Vec4};
use hashbrown::{DefaultHashBuilder, HashTable};

use super::{
    Bounds, Capsule, SLOP,
    bvh::{Aabb, Boxes, Bvh, Item},
    contact::ShapeHit,
    culling::{MovingBox, QueryBox},
    triangle::Triangle,
};

/// Queries are padded by this fraction of their largest coordinate: about 16 roundings of an `f32`.
const RELATIVE_PADDING: f64 = 1e-6;

struct Face {
    corners: [u32; 3],
    /// Its index in the mesh as that was given.
    index: u32,
}

struct MeshData {
    vertices: Vec<DVec3>,
    /// In the order of the tree's leaves.
    faces: Vec<Face>,
    /// Its boxes are relative to `origin`, so they are as precise far from the world's origin.
    tree: Bvh,
    origin: DVec3,
    bounds: Bounds,
    /// A hash of the triangles, which a server and its clients compare.
    digest: u64,
}

/// A mesh where it now is. Moving it or cloning it copies no triangles.
#[derive(Clone)]
pub(super) struct Mesh {
    data: Arc<MeshData>,
    /// The rigid transform from where it was built, once it has moved.
    pose: Option<DAffine3>,
}

impl fmt::Debug for Mesh {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "Mesh({} triangles, {:x}, {:?})",
            self.data.faces.len(),
            self.data.digest,
            self.pose
        )
    }
}

impl Mesh {
    /// Every index must be in range. Triangles with no area are skipped, and `None` is left of a
    /// mesh that has no others.
    pub fn new(vertices: &[DVec3], triangles: &[[u32; 3]], transform: DAffine3) -> Option<Self> {
        let placed = |index: u32| transform.transform_point3(vertices[index as usize]);
        let origin = placed(triangles.get(triangles.len() / 2)?[0]);
        let (mut items, mut bounds) = (Vec::with_capacity(triangles.len()), None);
        let mut digest = 0_u64;
        for (corners, index) in triangles.iter().map(|corners| corners.map(placed)).zip(0..) {
            if Triangle::has_area(corners) {
                let own = Bounds::of_triangle(corners);
                let [min, max] = [own.min, own.max].map(|corner| (corner - origin).as_vec3());
                items.push(Item { min, max, index });
                bounds = Some(own.union(bounds.unwrap_or(own)));
                digest = corners.iter().flat_map(DVec3::to_array).fold(digest, mix);
            }
        }
        let (bounds, tree) = (bounds?, Bvh::new(&mut items));
        let order: Vec<u32> = items.iter().map(|item| item.index).collect();
        drop(items);

        let mut welder = Welder::new(vertices.len());
        let face = |index: u32| Face {
            corners: triangles[index as usize].map(|corner| welder.index_of(corner, placed)),
            index,
        };
        let faces = order.into_iter().map(face).collect();
        let data = MeshData { vertices: welder.finish(), faces, tree, origin, bounds, digest };
        Some(Self { data: Arc::new(data), pose: None })
    }

    pub fn moved(&self, by: &DAffine3) -> Self {
        Self { data: self.data.clone(), pose: Some(*by) }
    }

    pub fn bounds(&self) -> Bounds {
        self.pose.as_ref().map_or(self.data.bounds, |pose| self.data.bounds.transformed(pose))
    }

    pub fn triangles(&self) -> impl ExactSizeIterator<Item = Triangle> {
        self.data.faces.iter().map(|face| self.triangle(face))
    }

    /// Visits the triangles that may be within `reach` of the capsule's core, and in `within`.
    /// `visit` returns the new reach.
    #[inline]
    pub fn near(
        &self,
        capsule: &Capsule,
        within: &Bounds,
        reach: &mut f64,
        visit: impl FnMut(&Triangle, u32) -> f64,
    ) {
        let core = self.query_box(Bounds { min: capsule.base, max: capsule.top() }, *reach);
        let within = self.query_box(*within, 0.0);
        let distances = |boxes: &Boxes| {
            Vec4::select(within.overlaps(boxes), core.distances_squared(boxes), Vec4::INFINITY)
        };
        // A core that pierces a triangle is at a negative distance from it, but not from its box.
        let squared = |reach: f64| (reach.max(0.0) as f32).powi(2).min(f32::MAX);
        self.search(distances, reach, squared, visit);
    }

    /// Visits the triangles in `within` that the capsule may meet before the fraction `limit` of
    /// `motion`. `visit` returns the new limit.
    #[inline]
    pub fn along(
        &self,
        capsule: &Capsule,
        motion: DVec3,
        within: &Bounds,
        limit: &mut f64,
        visit: impl FnMut(&Triangle, u32) -> f64,
    ) {
        let core = Bounds { min: capsule.base, max: capsule.top() };
        let (core, within) =
            (self.moving_box(core, motion, capsule.radius), self.query_box(*within, 0.0));
        let entries = |boxes: &Boxes| {
            let entries = core.rounded_entries(boxes, capsule.radius as f32);
            Vec4::select(within.overlaps(boxes), entries, Vec4::INFINITY)
        };
        self.search(entries, limit, |limit| limit as f32, visit);
    }

    pub fn ray(&self, origin: DVec3, along: DVec3, mut limit: f64) -> Option<ShapeHit> {
        let ray = self.moving_box(Bounds { min: origin, max: origin }, along, 0.0);
        let (mut first, mut best) = (None, (limit, u32::MAX));
        let visit = |triangle: &Triangle, index| {
            if let Some(hit) = triangle.ray(origin, along)
                && (hit.fraction, index) < best
            {
                (first, best) = (Some(hit), (hit.fraction, index));
            }
            best.0
        };
        self.search(|boxes| ray.entries(boxes), &mut limit, |limit| limit as f32, visit);
        first
    }

    /// Visits every triangle that a ray crosses, in no order.
    pub fn ray_all(&self, origin: DVec3, along: DVec3, mut visit: impl FnMut(ShapeHit, &Triangle)) {
        let ray = self.moving_box(Bounds { min: origin, max: origin }, along, 0.0);
        let visit = |triangle: &Triangle, _| {
            triangle.ray(origin, along).into_iter().for_each(|hit| visit(hit, triangle));
            1.0
        };
        self.search(|boxes| ray.entries(boxes), &mut 1.0, |limit| limit as f32, visit);
    }

    /// Searches the tree, and then the boxes of each leaf's own triangles. `scaled` turns a limit
    /// into the units of `distances`.
    #[inline]
    fn search(
        &self,
        distances: impl Fn(&Boxes) -> Vec4,
        limit: &mut f64,
        scaled: impl Fn(f64) -> f32,
        mut visit: impl FnMut(&Triangle, u32) -> f64,
    ) {
        let data = &*self.data;
        data.tree.search(&distances, scaled(*limit), |leaf, bound| {
            let faces = &data.faces[leaf];
            let mut boxes = [Aabb::UNUSED; 4];
            for (aabb, face) in boxes.iter_mut().zip(faces) {
                let corner =
                    |i: usize| (data.vertices[face.corners[i] as usize] - data.origin).as_vec3a();
                let [a, b, c]: [Vec3A; 3] = [corner(0), corner(1), corner(2)];
                *aabb = Aabb { min: a.min(b).min(c), max: a.max(b).max(c) };
            }
            for (face, distance) in faces.iter().zip(distances(&boxes.into()).to_array()) {
                if distance <= *bound {
                    *limit = visit(&self.triangle(face), face.index);
                    *bound = scaled(*limit);
                }
            }
        });
    }

    #[inline]
    fn triangle(&self, face: &Face) -> Triangle {
        let corner = |i: usize| self.data.vertices[face.corners[i] as usize];
        let triangle = Triangle::new([corner(0), corner(1), corner(2)]);
        match &self.pose {
            Some(pose) => triangle.moved(pose),
            None => triangle,
        }
    }

    /// A box of the world in the tree's space, padded for a query that reaches `further` from it.
    #[inline]
    fn query_box(&self, bounds: Bounds, further: f64) -> QueryBox {
        let Bounds { min, max } =
            self.pose.as_ref().map_or(bounds, |pose| bounds.transformed(&pose.inverse()));
        let (min, max) = (min - self.data.origin, max - self.data.origin);
        let padding = 2.0 * SLOP + RELATIVE_PADDING * (max.max(-min).max_element() + further.abs());
        QueryBox::new((min - padding).as_vec3(), (max + padding).as_vec3())
    }

    #[inline]
    fn moving_box(&self, start: Bounds, motion: DVec3, radius: f64) -> MovingBox {
        let local = self.pose.as_ref().map_or(motion, |pose| pose.matrix3.inverse() * motion);
        MovingBox::new(self.query_box(start, radius + motion.abs().element_sum()), local.as_vec3())
    }
}

fn mix(digest: u64, coordinate: f64) -> u64 {
    (digest.rotate_left(23) ^ coordinate.to_bits()).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

/// Keeps one copy of each position that is used. Models repeat a vertex for each normal that it has.
struct Welder {
    vertices: Vec<DVec3>,
    by_position: HashTable<u32>,
    /// The new index of each of the given vertices that has been seen.
    by_index: Vec<u32>,
    hasher: DefaultHashBuilder,
}

impl Welder {
    const UNSEEN: u32 = u32::MAX;

    fn new(given: usize) -> Self {
        let (vertices, by_position, hasher) = Default::default();
        Self { vertices, by_position, by_index: vec![Self::UNSEEN; given], hasher }
    }

    fn index_of(&mut self, given: u32, position: impl Fn(u32) -> DVec3) -> u32 {
        let Self { vertices, by_position, by_index, hasher } = self;
        let index = &mut by_index[given as usize];
        if *index == Self::UNSEEN {
            let bits = |position: DVec3| position.to_array().map(f64::to_bits);
            let (position, next) = (position(given), vertices.len() as u32);
            let entry = by_position.entry(
                hasher.hash_one(bits(position)),
                |&other| bits(vertices[other as usize]) == bits(position),
                |&other| hasher.hash_one(bits(vertices[other as usize])),
            );
            *index = *entry.or_insert(next).get();
            vertices.extend((*index == next).then_some(position));
        }
        *index
    }

    fn finish(mut self) -> Vec<DVec3> {
        self.vertices.shrink_to_fit();
        self.vertices
    }
}
