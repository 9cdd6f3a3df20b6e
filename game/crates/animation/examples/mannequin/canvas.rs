//! A small renderer with no perspective, for contact sheets.

use footwork_animation::Joints;
use glam::{DMat3, DVec2, DVec3, Vec3Swizzles, dvec3};
use image::{Rgb, RgbImage, imageops};

use crate::{
    body,
    mesh::{Material, Surface},
};

/// Pixels to the metre. The picture is drawn at twice its final size.
const SCALE: f64 = 280.0;

/// A cell shows this much of the world, in metres.
pub const CELL: DVec2 = DVec2::new(1.7, 2.35);

pub struct Canvas {
    picture: RgbImage,
    depths: Vec<f64>,
    /// From the world to (right, up, towards the viewer), and the point in the middle.
    axes: DMat3,
    middle: DVec3,
}

impl Canvas {
    /// A cell that looks level at `middle`, from the side that `right` runs across.
    pub fn new(middle: DVec3, right: DVec3) -> Self {
        let size = (CELL * SCALE).as_uvec2();
        Self {
            picture: RgbImage::from_pixel(size.x, size.y, Rgb([150, 172, 196])),
            depths: vec![f64::MIN; size.element_product() as usize],
            axes: DMat3::from_cols(right, DVec3::Y, right.cross(DVec3::Y)).transpose(),
            middle,
        }
    }

    pub fn character(&mut self, skin: &[Surface; 3], joints: &Joints) {
        let rest = body::rest();
        for (surface, material) in skin.iter().zip(Material::ALL) {
            for corners in &surface.triangles {
                let skinned = corners.map(|corner| {
                    let vertex = &surface.vertices[corner];
                    let [from, to] = vertex.bones.map(|bone| {
                        joints.places[bone] + joints.turns[bone] * (vertex.position - rest[bone])
                    });
                    (from.lerp(to, vertex.weight), joints.turns[vertex.bones[0]] * vertex.normal)
                });
                self.triangle(skinned, material.colour());
            }
        }
    }

    /// A box, behind everything else, with a line every half metre to show sliding by.
    pub fn block(&mut self, [low, high]: [DVec3; 2]) {
        let (size, back) = (self.size(), self.axes.transpose());
        let hidden = back.z_axis.abs();
        for (x, y, pixel) in self.picture.enumerate_pixels_mut() {
            let seen =
                (DVec2::new(x.into(), y.into()) - size / 2.0) * DVec2::new(1.0, -1.0) / SCALE;
            let point = self.middle + back * seen.extend(0.0);
            if ((point.clamp(low, high) - point) * (1.0 - hidden)).length() < 1e-9 {
                let is_line = point.dot(back.x_axis).rem_euclid(0.5) < 0.012;
                *pixel = Rgb(if is_line { [200, 200, 200] } else { [92, 98, 108] });
            }
        }
    }

    pub fn finish(self) -> RgbImage {
        let (width, height) = self.picture.dimensions();
        imageops::resize(&self.picture, width / 2, height / 2, imageops::FilterType::Triangle)
    }

    fn size(&self) -> DVec2 {
        DVec2::new(self.picture.width().into(), self.picture.height().into())
    }

    /// Each corner is a position and a normal.
    fn triangle(&mut self, corners: [(DVec3, DVec3); 3], colour: [u8; 3]) {
        let size = self.size();
        let [a, b, c] = corners.map(|(position, _)| {
            self.axes * (position - self.middle) * dvec3(SCALE, -SCALE, 1.0)
                + (size / 2.0).extend(0.0)
        });
        let area = (b - a).xy().perp_dot((c - a).xy());
        if area >= 0.0 {
            return;
        }
        let low = a.min(b).min(c).xy().max(DVec2::ZERO).as_uvec2();
        let high = a.max(b).max(c).xy().min(size - 1.0).as_uvec2();
        for (x, y) in (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| (x, y))) {
            let pixel = DVec2::new(x.into(), y.into());
            let barycentric = DVec3::from(
                [(b, c), (c, a), (a, b)]
                    .map(|(from, to)| (to - from).xy().perp_dot(pixel - from.xy()) / area),
            );
            let (depth, nearest) = (
                barycentric.dot(dvec3(a.z, b.z, c.z)),
                &mut self.depths[(y * self.picture.width() + x) as usize],
            );
            if barycentric.min_element() >= 0.0 && depth > *nearest {
                *nearest = depth;
                let normal = self.axes
                    * (DMat3::from_cols(corners[0].1, corners[1].1, corners[2].1) * barycentric)
                        .normalize();
                // The far limbs are darker, to tell them from the near ones.
                let light = (0.5 + 0.5 * normal.dot(dvec3(0.35, 0.55, 0.75)).max(0.0))
                    * (0.85 + depth).clamp(0.65, 1.0);
                self.picture.put_pixel(
                    x,
                    y,
                    Rgb(colour.map(|value| (f64::from(value) * light) as u8)),
                );
            }
        }
    }
}
