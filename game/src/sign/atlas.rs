//! Every letter that signs use, in one texture, drawn from the engine's own font.

use std::{collections::HashMap, io::Cursor, sync::LazyLock};

use fyrox::{
    asset::{Resource, untyped::ResourceKind},
    core::{algebra::Vector2, uuid::Uuid},
    material::{
        Material, MaterialResource,
        shader::{ShaderResource, ShaderResourceExtension},
    },
    resource::texture::{CompressionOptions, Texture, TextureImportOptions},
};
use fyrox_ui::font::BUILT_IN_BOLD;
use image::{GrayImage, ImageFormat, imageops};

/// The font's size in the atlas, and the cell that each letter gets, in pixels.
const EM: f32 = 72.0;
const CELL: u32 = 96;
const COLUMNS: u32 = 16;
const SIDE: u32 = CELL * COLUMNS;

/// Empty pixels round a letter, so that smaller mipmaps do not run into the next one.
const MARGIN: u32 = 8;

/// The baseline's depth below the middle of a line, as a fraction of its height.
const BASELINE: f32 = 0.36;

pub(super) static ATLAS: LazyLock<Atlas> = LazyLock::new(Atlas::new);

/// A corner of a letter: right and up in line heights, and its place in the texture.
#[derive(Clone, Copy)]
pub(super) struct Corner {
    pub at: Vector2<f32>,
    pub uv: Vector2<f32>,
}

struct Glyph {
    corners: [Corner; 4],
    advance: f32,
}

pub(super) struct Atlas {
    pub material: MaterialResource,
    glyphs: HashMap<char, Glyph>,
}

impl Atlas {
    fn new() -> Self {
        let mut pixels = GrayImage::new(SIDE, SIDE);
        let mut glyphs = HashMap::new();
        let font = BUILT_IN_BOLD.resource();
        let font = font.data_ref();
        let font = font.inner.as_ref().expect("the engine's font is built in");
        for (letter, cell) in (' '..='~').chain('\u{a0}'..='ÿ').zip(0..) {
            let (metrics, coverage) = font.rasterize(letter, EM);
            let (left, top) = (cell % COLUMNS * CELL + MARGIN, cell / COLUMNS * CELL + MARGIN);
            if let Some(image) =
                GrayImage::from_raw(metrics.width as u32, metrics.height as u32, coverage)
            {
                imageops::replace(&mut pixels, &image, left.into(), top.into());
            }
            let (width, height, edge) =
                (metrics.width as f32, metrics.height as f32, MARGIN as f32 / 2.0);
            let corner = |(x, y)| Corner {
                at: Vector2::new(metrics.xmin as f32 + x, metrics.ymin as f32 + y) / EM,
                uv: Vector2::new(left as f32 + x, top as f32 + height - y) / SIDE as f32,
            };
            let (right, up) = (width + edge, height + edge);
            let corners = [(-edge, -edge), (right, -edge), (right, up), (-edge, up)].map(corner);
            glyphs.insert(letter, Glyph { corners, advance: metrics.advance_width / EM });
        }
        Self { material: material(&pixels), glyphs }
    }

    /// The corners of each letter of `text`, with every line centred.
    pub fn lay_out<'a>(&'a self, text: &'a str) -> impl Iterator<Item = [Corner; 4]> + 'a {
        let middle = (text.lines().count() as f32 - 1.0) / 2.0;
        text.lines().enumerate().flat_map(move |(row, line)| {
            let glyphs =
                line.chars().map(|letter| self.glyphs.get(&letter).unwrap_or(&self.glyphs[&'?']));
            let width: f32 = glyphs.clone().map(|glyph| glyph.advance).sum();
            let mut pen = Vector2::new(-width / 2.0, (middle - row as f32) * 1.15 - BASELINE);
            glyphs.map(move |glyph| {
                let corners = glyph.corners.map(|corner| Corner { at: corner.at + pen, ..corner });
                pen.x += glyph.advance;
                corners
            })
        })
    }
}

fn material(pixels: &GrayImage) -> MaterialResource {
    // Only a texture loaded from an encoded image gets mipmaps.
    let mut png = Cursor::new(Vec::new());
    pixels.write_to(&mut png, ImageFormat::Png).expect("writing to memory cannot fail");
    let options =
        TextureImportOptions::default().with_compression(CompressionOptions::NoCompression);
    let texture = Texture::load_from_memory(png.get_ref(), options).expect("the image is our own");
    let shader = ShaderResource::from_str(
        Uuid::new_v4(),
        include_str!("sign.shader"),
        ResourceKind::Embedded,
    );
    let mut material = Material::from_shader(shader.expect("the shader is our own"));
    material.bind("atlas", Resource::new_embedded(texture));
    Resource::new_embedded(material)
}
