//! A small renderer with no perspective, for contact sheets.

use footwork_animation::{CharacterModel, Rig, SkeletonPose};
use footwork_controller::files::FileError;
use footwork_model::Part;
use glam::{DMat3, DMat4, DVec2, DVec3, Vec2, Vec3Swizzles, dvec3};
use image::{Rgb, RgbImage, imageops};

/// Pixels to the metre. The picture is drawn at twice its final size.
const SCALE: f64 = 220.0;

/// A cell shows this much of the world, in metres.
const CELL: DVec2 = DVec2::new(1.5, 2.3);

/// A model, with those of its textures that are PNG files.
pub struct Skin {
    model: CharacterModel,
    textures: Vec<Option<RgbImage>>,
}

impl Skin {
    pub fn of(rig: &Rig) -> Result<Self, FileError> {
        let model = CharacterModel::load(rig)?;
        let decode = |bytes: &Vec<u8>| image::load_from_memory(bytes).ok().map(|it| it.to_rgb8());
        let textures = model.meshes.images.iter().map(|it| decode(it.as_ref().ok()?)).collect();
        Ok(Self { model, textures })
    }

    /// A triangle has one colour, from the middle of it.
    fn colour(&self, part: &Part, corners: [usize; 3]) -> [f32; 3] {
        let Some(material) = part.material.map(|it| &self.model.meshes.materials[it]) else {
            return [190.0; 3];
        };
        let texture = material.image.and_then(|it| self.textures[it].as_ref());
        let texel = texture.zip(part.uvs.as_ref()).map_or([255; 3], |(texture, uvs)| {
            let uv = (corners.map(|it| uvs[it]).iter().sum::<Vec2>() / 3.0).rem_euclid(Vec2::ONE);
            imageops::sample_nearest(texture, uv.x, uv.y).map_or([255; 3], |it| it.0)
        });
        [0, 1, 2].map(|it| f32::from(texel[it]) * material.color[it].sqrt())
    }
}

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

    pub fn character(&mut self, skin: &Skin, rig: &Rig, pose: &SkeletonPose) {
        let (model, skinning) = (&skin.model, skin.model.skinning(rig, pose));
        for part in model.meshes.parts.iter().filter(|it| !model.nodes[it.node].is_hidden) {
            let vertex = |index: usize| {
                let each = part
                    .influences_on(index)
                    .map(|it| DMat4::from(skinning[it.node]) * f64::from(it.weight));
                each.into_iter().sum::<DMat4>().transform_point3(part.positions[index])
            };
            let positions: Vec<_> = (0..part.positions.len()).map(vertex).collect();
            for corners in part.triangles.iter().map(|it| it.map(|index| index as usize)) {
                self.triangle(corners.map(|it| positions[it]), skin.colour(part, corners));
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

    fn triangle(&mut self, corners: [DVec3; 3], colour: [f32; 3]) {
        let normal = self.axes
            * (corners[1] - corners[0]).cross(corners[2] - corners[0]).normalize_or_zero();
        let size = self.size();
        let [a, b, c] = corners.map(|position| {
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
