//! The mannequin's skin: tapered shells on ball joints, like an artist's dummy.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use footwork_animation::{Bone, PerBone};
use glam::{DAffine3, DQuat, DVec3, dvec3};

use crate::{
    body::{self, SIDES},
    curves::{ease, through},
};

/// Points round each ring.
const SEGMENTS: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Material {
    Shell,
    Joint,
    Accent,
}

impl Material {
    pub const ALL: [Self; 3] = [Self::Shell, Self::Joint, Self::Accent];

    /// In sRGB.
    pub fn colour(self) -> [u8; 3] {
        match self {
            Self::Shell => [228, 224, 214],
            Self::Joint => [52, 57, 68],
            Self::Accent => [238, 116, 40],
        }
    }
}

#[derive(Clone, Copy)]
pub struct Vertex {
    pub position: DVec3,
    pub normal: DVec3,
    /// It follows the first bone, and the second by `weight`.
    pub bones: [Bone; 2],
    pub weight: f64,
}

#[derive(Default)]
pub struct Surface {
    pub vertices: Vec<Vertex>,
    pub triangles: Vec<[usize; 3]>,
}

/// A cross-section: how far along it is, half its width, half its depth, and how far forwards.
type Section = [f64; 4];

/// One surface for each [`Material`].
pub fn skin() -> [Surface; 3] {
    let mut builder = MeshBuilder { rest: body::rest(), surfaces: Default::default() };
    builder.trunk();
    for (side, out) in SIDES {
        builder.arm(Bone::arm(side), out);
        builder.leg(Bone::leg(side));
    }
    builder.surfaces
}

struct MeshBuilder {
    rest: PerBone<DVec3>,
    surfaces: [Surface; 3],
}

impl MeshBuilder {
    #[rustfmt::skip]
    fn trunk(&mut self) {
        let upright = DAffine3::IDENTITY;
        self.loft(Material::Shell, &[Bone::Hips], upright, 2.4, &[
            [0.885, 0.035, 0.055, -0.005], [0.95, 0.1, 0.1, -0.012], [1.02, 0.162, 0.112, -0.012],
            [1.065, 0.152, 0.103, -0.005], [1.1, 0.132, 0.092, 0.0],
        ]);
        self.loft(Material::Joint, &[Bone::Hips, Bone::Spine, Bone::Chest], upright, 2.2, &[
            [1.04, 0.125, 0.085, 0.0], [1.1, 0.122, 0.085, 0.0], [1.17, 0.118, 0.084, 0.002],
            [1.29, 0.13, 0.09, 0.004],
        ]);
        self.loft(Material::Shell, &[Bone::Chest, Bone::UpperChest], upright, 2.5, &[
            [1.215, 0.13, 0.094, 0.004], [1.3, 0.154, 0.112, 0.004], [1.41, 0.178, 0.124, 0.0],
            [1.5, 0.176, 0.106, -0.012], [1.555, 0.14, 0.075, -0.022], [1.585, 0.06, 0.05, -0.026],
        ]);
        self.loft(Material::Accent, &[Bone::UpperChest], upright, 3.5, &[
            [1.335, 0.06, 0.016, -0.108], [1.41, 0.088, 0.026, -0.115], [1.51, 0.1, 0.024, -0.102],
        ]);
        self.loft(Material::Joint, &[Bone::Neck], upright, 2.0, &[
            [1.56, 0.05, 0.048, -0.026], [1.63, 0.043, 0.045, -0.018], [1.71, 0.045, 0.048, -0.008],
        ]);
        self.loft(Material::Shell, &[Bone::Head], upright, 2.1, &[
            [1.645, 0.028, 0.03, 0.052], [1.68, 0.06, 0.07, 0.03], [1.74, 0.082, 0.1, 0.008],
            [1.8, 0.088, 0.106, 0.0], [1.855, 0.074, 0.09, -0.002], [1.888, 0.04, 0.05, -0.004],
        ]);
        self.loft(Material::Joint, &[Bone::Head], upright, 2.5, &[
            [1.738, 0.07, 0.05, 0.062], [1.765, 0.083, 0.062, 0.056], [1.795, 0.08, 0.058, 0.054],
        ]);
    }

    #[rustfmt::skip]
    fn arm(&mut self, [_, upper, fore, hand]: [Bone; 4], out: f64) {
        let along = self.rest[fore] - self.rest[upper];
        self.ball(upper, 0.058);
        self.loft(Material::Accent, &[upper], self.frame(upper, along), 2.0, &[
            [-0.05, 0.036, 0.038, 0.0], [-0.01, 0.062, 0.065, 0.0], [0.05, 0.06, 0.064, 0.0],
            [0.095, 0.053, 0.057, 0.0],
        ]);
        self.loft(Material::Shell, &[upper], self.frame(upper, along), 2.0, &[
            [0.07, 0.047, 0.05, 0.0], [0.15, 0.049, 0.054, 0.0], [0.28, 0.037, 0.04, 0.0],
        ]);
        self.ball(fore, 0.038);
        self.loft(Material::Shell, &[fore], self.frame(fore, along), 2.0, &[
            [0.028, 0.037, 0.039, 0.0], [0.085, 0.043, 0.046, 0.0], [0.25, 0.025, 0.029, 0.0],
        ]);
        self.ball(hand, 0.027);
        // The fingers curl in towards the thigh.
        let frame = self.frame(hand, along);
        self.loft(Material::Shell, &[hand], frame, 2.6, &[
            [0.018, 0.018, 0.028, 0.0], [0.06, 0.021, 0.043, 0.0], [0.1, 0.018, 0.044, 0.0],
        ]);
        let knuckles = frame.transform_point3(DVec3::Y * 0.09) - self.rest[hand];
        let fingers = DAffine3::from_translation(knuckles) * self.frame(hand, along.with_x(-0.2 * out));
        self.loft(Material::Shell, &[hand], fingers, 2.6, &[[0.0, 0.017, 0.043, 0.0], [0.075, 0.012, 0.034, 0.0]]);
        let thumb = self.frame(hand, dvec3(-0.2 * out, -1.0, 0.65));
        self.loft(Material::Shell, &[hand], thumb, 2.0, &[[0.04, 0.016, 0.017, 0.0], [0.115, 0.01, 0.011, 0.0]]);
    }

    #[rustfmt::skip]
    fn leg(&mut self, [thigh, shin, foot, toe]: [Bone; 4]) {
        self.ball(thigh, 0.076);
        self.loft(Material::Shell, &[thigh], self.frame(thigh, DVec3::NEG_Y), 2.0, &[
            [0.04, 0.072, 0.08, 0.0], [0.13, 0.082, 0.091, 0.006], [0.28, 0.068, 0.076, 0.01],
            [0.41, 0.052, 0.056, 0.008],
        ]);
        self.ball(shin, 0.053);
        self.loft(Material::Shell, &[shin], self.frame(shin, DVec3::NEG_Y), 2.0, &[
            [0.038, 0.049, 0.052, 0.0], [0.135, 0.057, 0.065, -0.014], [0.28, 0.041, 0.045, -0.011],
            [0.405, 0.032, 0.035, -0.008],
        ]);
        self.ball(foot, 0.036);
        // Along the floor, where a ring's depth is its height.
        let floor = DAffine3::from_rotation_translation(DQuat::from_rotation_x(FRAC_PI_2), self.rest[foot].with_y(0.0));
        let standing = |[z, width, height]: [f64; 3]| [z, width, height / 2.0, -height / 2.0];
        self.loft(Material::Accent, &[foot], floor, 3.2, &[
            [-0.058, 0.03, 0.06], [-0.02, 0.04, 0.074], [0.045, 0.044, 0.082], [0.148, 0.052, 0.05],
        ].map(standing));
        self.loft(Material::Accent, &[toe], floor, 3.2, &[
            [0.148, 0.051, 0.049], [0.185, 0.048, 0.042], [0.213, 0.032, 0.028],
        ].map(standing));
    }

    /// At a joint, with Y running `along` and Z forwards.
    fn frame(&self, bone: Bone, along: DVec3) -> DAffine3 {
        let y = along.normalize();
        let x = y.cross(DVec3::Z).normalize();
        DAffine3::from_cols(x, y, x.cross(y), self.rest[bone])
    }

    fn ball(&mut self, bone: Bone, radius: f64) {
        let ring = |i: u32| {
            let (across, along) = (PI * f64::from(i) / 8.0).sin_cos();
            [-radius * along, radius * across, radius * across, 0.0]
        };
        let rings: Vec<_> = (0..=8).map(ring).collect();
        self.tube(
            Material::Joint,
            &[bone],
            DAffine3::from_translation(self.rest[bone]),
            2.0,
            &rings,
        );
    }

    /// A smooth part through `rings`, with rounded ends. Above 2, `squareness` fills out corners.
    fn loft(
        &mut self,
        material: Material,
        bones: &[Bone],
        frame: DAffine3,
        squareness: f64,
        rings: &[Section],
    ) {
        let (first, last) = (rings[0], rings[rings.len() - 1]);
        let halfway = |pair: &[Section]| [pair[0][0], pair[0][0].midpoint(pair[1][0])];
        let smooth = rings.windows(2).flat_map(halfway).chain([last[0]]).map(|along| {
            let column = |i: usize| rings.iter().map(|ring| (ring[0], ring[i])).collect::<Vec<_>>();
            [
                along,
                through(&column(1), along),
                through(&column(2), along),
                through(&column(3), along),
            ]
        });
        let shrunk = |[along, width, depth, forwards]: Section, by: f64, size: f64| {
            [along + by, width * size, depth * size, forwards]
        };
        let start = [shrunk(first, -0.009, 0.0), shrunk(first, -0.007, 0.78)];
        let end = [shrunk(last, 0.007, 0.78), shrunk(last, 0.009, 0.0)];
        let rings: Vec<_> = start.into_iter().chain(smooth).chain(end).collect();
        self.tube(material, bones, frame, squareness, &rings);
    }

    /// Joins rings, of which the first and the last are points. It bends where `bones` meet.
    fn tube(
        &mut self,
        material: Material,
        bones: &[Bone],
        frame: DAffine3,
        squareness: f64,
        rings: &[Section],
    ) {
        let Surface { vertices, triangles } = &mut self.surfaces[material as usize];
        let (start, count) = (vertices.len(), (rings.len() - 2) * SEGMENTS + 2);
        let index = |ring: usize, point: usize| match ring {
            0 => start,
            _ => start + (1 + (ring - 1) * SEGMENTS + point % SEGMENTS).min(count - 1),
        };
        for (i, &[along, width, depth, forwards]) in rings.iter().enumerate() {
            for point in 0..if i == 0 || i == rings.len() - 1 { 1 } else { SEGMENTS } {
                let (x, z) = (TAU * point as f64 / SEGMENTS as f64).sin_cos();
                let filled =
                    (x.abs().powf(squareness) + z.abs().powf(squareness)).powf(-1.0 / squareness);
                let position = frame.transform_point3(dvec3(
                    x * filled * width,
                    along,
                    z * filled * depth + forwards,
                ));
                let reached = |bone: &Bone| ease(-0.06, 0.06, position.y - self.rest[*bone].y);
                let upper = bones.iter().rposition(|bone| reached(bone) > 0.0).unwrap_or(0);
                let weight = if upper > 0 { reached(&bones[upper]) } else { 0.0 };
                let bones = [bones[upper.max(1) - 1], bones[upper]];
                vertices.push(Vertex { position, normal: DVec3::ZERO, bones, weight });
            }
        }
        for (ring, point) in
            (0..rings.len() - 1).flat_map(|ring| (0..SEGMENTS).map(move |point| (ring, point)))
        {
            let [a, b, c, d] =
                [(0, 0), (0, 1), (1, 1), (1, 0)].map(|(up, round)| index(ring + up, point + round));
            for corners in [[a, b, c], [a, c, d]].into_iter().filter(|[a, b, c]| a != b && b != c) {
                let [a, b, c] = corners.map(|corner| vertices[corner].position);
                corners.iter().for_each(|&corner| vertices[corner].normal += (b - a).cross(c - a));
                triangles.push(corners);
            }
        }
        vertices[start..].iter_mut().for_each(|vertex| vertex.normal = vertex.normal.normalize());
    }
}
