//! The few shapes that are not boxes.

use std::f32::consts::TAU;

use fyrox::{
    asset::Resource,
    core::{
        algebra::{Vector2, Vector3},
        math::TriangleDefinition,
    },
    scene::mesh::{
        buffer::{TriangleBuffer, VertexBuffer},
        surface::{SurfaceData, SurfaceResource},
        vertex::StaticVertex,
    },
};

type Point = Vector3<f32>;

/// The grid material draws an edge where a texture coordinate is 0 or 1, and none at one half.
const EDGED: [f32; 2] = [0.0, 1.0];
const SMOOTH: [f32; 2] = [0.5, 0.5];

/// A spiral's treads run between these radii, in metres.
pub const SPIRAL_RADII: [f32; 2] = [1.35, 3.65];

#[derive(Default)]
struct Faces {
    vertices: Vec<StaticVertex>,
    triangles: Vec<TriangleDefinition>,
}

impl Faces {
    /// A face whose corners run anticlockwise, with its texture ranges along its first two sides.
    fn quad(&mut self, corners: [Point; 4], u: [f32; 2], v: [f32; 2]) {
        let normal = (corners[2] - corners[0]).cross(&(corners[3] - corners[1])).normalize();
        self.shaded(corners, [normal; 4], u, v);
    }

    fn shaded(&mut self, corners: [Point; 4], normals: [Point; 4], u: [f32; 2], v: [f32; 2]) {
        let first = self.vertices.len() as u32;
        for (i, [along, across]) in [[0, 0], [1, 0], [1, 1], [0, 1]].into_iter().enumerate() {
            let uv = Vector2::new(u[along], v[across]);
            self.vertices.push(StaticVertex::from_pos_uv_normal(corners[i], uv, normals[i]));
        }
        for triangle in [[0, 1, 2], [0, 2, 3]] {
            let [a, b, c] = triangle.map(|i| corners[i as usize]);
            if (b - a).cross(&(c - a)).norm() > 1e-9 {
                self.triangles.push(TriangleDefinition(triangle.map(|i| first + i)));
            }
        }
    }

    fn finish(self) -> SurfaceResource {
        let vertices = VertexBuffer::new(self.vertices.len(), self.vertices)
            .expect("the count is the list's own");
        Resource::new_embedded(SurfaceData::new(vertices, TriangleBuffer::new(self.triangles)))
    }
}

/// Half of a unit cube, rising towards +Z.
pub fn wedge() -> SurfaceResource {
    let [foot, base, crest] = [[-0.5, -0.5], [-0.5, 0.5], [0.5, 0.5]]
        .map(|[y, z]| [-0.5, 0.5].map(|x| Point::new(x, y, z)));
    let mut faces = Faces::default();
    faces.quad([foot[0], crest[0], crest[1], foot[1]], EDGED, EDGED);
    faces.quad([base[0], base[1], crest[1], crest[0]], EDGED, EDGED);
    faces.quad([foot[0], foot[1], base[1], base[0]], SMOOTH, SMOOTH);
    faces.quad([foot[0], base[0], crest[0], crest[0]], SMOOTH, SMOOTH);
    faces.quad([foot[1], crest[1], base[1], base[1]], SMOOTH, SMOOTH);
    faces.finish()
}

/// Where a spiral about the origin is after turning left by `angle` radians from -X.
pub fn on_spiral(radius: f32, angle: f32, height: f32) -> Point {
    Point::new(-radius * angle.cos(), height, radius * angle.sin())
}

/// A piece of a spiral, 1 m high, that turns by `angle` radians in `segments`.
pub fn sector(angle: f32, segments: u16) -> SurfaceResource {
    let [inner, outer] = SPIRAL_RADII;
    let at = |radius, share: f32, height| on_spiral(radius, angle * share, height);
    let mut faces = Faces::default();
    for segment in 0..segments {
        let [a, b] = [segment, segment + 1].map(|i| f32::from(i) / f32::from(segments));
        faces.quad(
            [at(outer, a, 1.0), at(outer, b, 1.0), at(inner, b, 1.0), at(inner, a, 1.0)],
            [a, b],
            EDGED,
        );
        faces.quad(
            [at(outer, a, 0.0), at(outer, b, 0.0), at(outer, b, 1.0), at(outer, a, 1.0)],
            SMOOTH,
            EDGED,
        );
        faces.quad(
            [at(inner, b, 0.0), at(inner, a, 0.0), at(inner, a, 1.0), at(inner, b, 1.0)],
            SMOOTH,
            EDGED,
        );
    }
    for (share, [left, right]) in [(0.0, [inner, outer]), (1.0, [outer, inner])] {
        faces.quad(
            [
                at(left, share, 0.0),
                at(right, share, 0.0),
                at(right, share, 1.0),
                at(left, share, 1.0),
            ],
            EDGED,
            EDGED,
        );
    }
    faces.finish()
}

/// A `profile` of (radius, height), from the bottom up, spun about Y.
pub fn lathe(profile: &[[f32; 2]], sides: u16, smooth: bool) -> SurfaceResource {
    let spun = |[radius, height]: [f32; 2], side: u16| {
        let angle = TAU * f32::from(side) / f32::from(sides);
        Point::new(radius * angle.sin(), height, radius * angle.cos())
    };
    let outward = |from: [f32; 2], to: [f32; 2]| [to[1] - from[1], from[0] - to[0]];
    let mut faces = Faces::default();
    for i in 0..profile.len() - 1 {
        let slant = |at: usize| match smooth {
            true => {
                outward(profile[at.saturating_sub(1)], profile[(at + 1).min(profile.len() - 1)])
            }
            false => outward(profile[i], profile[i + 1]),
        };
        for side in 0..sides {
            let corners = [(i, side), (i, side + 1), (i + 1, side + 1), (i + 1, side)];
            let normals = corners.map(|(at, side)| spun(slant(at), side).normalize());
            faces.shaded(
                corners.map(|(at, side)| spun(profile[at], side)),
                normals,
                SMOOTH,
                SMOOTH,
            );
        }
    }
    faces.finish()
}

/// A tree's crown in flat facets, 1 m across and 1 m tall, standing on the origin.
pub fn foliage() -> SurfaceResource {
    lathe(&[[0.0, 0.0], [0.36, 0.08], [0.5, 0.36], [0.42, 0.68], [0.2, 0.92], [0.0, 1.0]], 7, false)
}

/// A ball 1 m across.
pub fn ball() -> SurfaceResource {
    let profile: Vec<_> = (0..=12_u8)
        .map(|i| f32::from(i) / 24.0 * TAU)
        .map(|angle| [angle.sin().max(0.0) / 2.0, -angle.cos() / 2.0])
        .collect();
    lathe(&profile, 20, true)
}

/// Uneven ground, 5 m by 12 m in cells of 50 cm, which sinks to nothing at its rim.
pub fn rough() -> SurfaceResource {
    let at = |column: u8, row: u8| {
        let (x, z) = (f32::from(column) / 2.0, f32::from(row) / 2.0);
        let from_rim = x.min(5.0 - x).min(z).min(12.0 - z).min(1.0);
        let bumps =
            0.25 + 0.15 * (1.9 * x).sin() * (1.6 * z).sin() + 0.06 * (5.3 * x + 7.1 * z).sin();
        Point::new(x - 2.5, from_rim * bumps - 0.01, z)
    };
    let mut faces = Faces::default();
    for (column, row) in (0..10).flat_map(|column| (0..24).map(move |row| (column, row))) {
        let [a, b, c, d] =
            [at(column, row), at(column, row + 1), at(column + 1, row + 1), at(column + 1, row)];
        faces.quad([a, b, c, c], SMOOTH, SMOOTH);
        faces.quad([a, c, d, d], SMOOTH, SMOOTH);
    }
    faces.finish()
}
