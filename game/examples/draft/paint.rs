//! The materials and the sky.

use footwork::SceneReader;
use fyrox::{
    asset::ResourceData,
    core::{algebra::Vector3, color::Color, futures::executor::block_on},
    material::{Material, shader::Shader},
};
use image::{Rgb, RgbImage};

use crate::{Drafted, draft_file};

/// A colour for each kind of problem, after Okabe and Ito's set for colour-blind readers.
const PROBLEMS: [(&str, [u8; 3]); 11] = [
    ("stairs", [230, 159, 0]),
    ("slopes", [0, 158, 115]),
    ("gaps", [213, 94, 0]),
    ("ledges", [0, 114, 178]),
    ("doorways", [204, 121, 167]),
    ("beams", [240, 228, 66]),
    ("corridor", [86, 180, 233]),
    ("arena", [96, 88, 150]),
    ("camera", [122, 150, 62]),
    ("trouble", [150, 52, 84]),
    ("pool", [132, 196, 200]),
];

#[derive(Clone, Copy)]
struct Finish {
    grid: f32,
    edges: f32,
    mottle: f32,
    bands: f32,
    roughness: f32,
}

const GRID: Finish = Finish { grid: 0.2, edges: 0.4, mottle: 0.0, bands: 0.0, roughness: 0.9 };
const PLAIN: Finish = Finish { grid: 0.0, edges: 0.0, ..GRID };

const OTHERS: [(&str, [u8; 3], Finish); 16] = [
    ("ground", [112, 122, 130], Finish { grid: 0.12, edges: 0.0, ..GRID }),
    ("lawn", [104, 128, 84], Finish { mottle: 0.06, ..PLAIN }),
    ("paving", [190, 176, 154], Finish { grid: 0.16, edges: 0.0, mottle: 0.015, ..GRID }),
    ("brick", [164, 104, 82], Finish { grid: 0.3, edges: 0.15, ..GRID }),
    ("timber", [122, 88, 60], Finish { edges: 0.1, ..PLAIN }),
    ("leaves", [74, 122, 70], Finish { mottle: 0.12, ..PLAIN }),
    ("floor", [176, 176, 172], GRID),
    ("wall", [150, 158, 166], GRID),
    ("board", [56, 68, 86], Finish { edges: 0.08, ..PLAIN }),
    ("line", [245, 245, 240], PLAIN),
    ("mud", [96, 68, 44], Finish { grid: 0.08, mottle: 0.35, ..GRID }),
    ("ice", [176, 222, 240], Finish { grid: 0.06, mottle: 0.08, roughness: 0.25, ..GRID }),
    ("crate", [196, 154, 104], Finish { grid: 0.0, mottle: 0.0, ..GRID }),
    ("runnable", [20, 150, 160], Finish { bands: 0.6, edges: 0.15, ..GRID }),
    ("ladder", [244, 186, 32], Finish { roughness: 0.55, ..PLAIN }),
    ("accent", [226, 88, 40], Finish { roughness: 0.55, ..PLAIN }),
];

pub const SKY_FACES: [&str; 3] = ["data/sky/side.png", "data/sky/top.png", "data/sky/bottom.png"];

pub fn draft(reader: &SceneReader) -> Drafted {
    let shader = block_on(reader.resources().request::<Shader>("data/shaders/grid.shader"))
        .map_err(|error| error.to_string())?;
    for (name, [r, g, b], finish) in
        PROBLEMS.map(|(name, color)| (name, color, GRID)).into_iter().chain(OTHERS)
    {
        draft_file(reader, &format!("data/materials/{name}.material"), |path| {
            let mut material = Material::from_shader(shader.clone());
            material.set_property("color", Color::opaque(r, g, b));
            material.set_property("grid", finish.grid);
            material.set_property("edges", finish.edges);
            material.set_property("mottle", finish.mottle);
            material.set_property("bands", finish.bands);
            material.set_property("roughness", finish.roughness);
            material.save(path)
        })?;
    }
    draft_file(reader, "data/materials/water.material", |path| {
        let shader = block_on(reader.resources().request::<Shader>("data/shaders/water.shader"));
        Material::from_shader(shader.map_err(|error| error.to_string())?).save(path)
    })?;
    let heights: [fn(f32) -> f32; 3] = [|down| -down, |_| 1.0, |_| -1.0];
    for (face, height) in SKY_FACES.into_iter().zip(heights) {
        draft_file(reader, face, |path| Ok(sky_face(height).save(path)?))?;
    }
    Ok(())
}

/// One face of a clear sky. `height` gives a row's height on a cube that reaches 1 each way.
fn sky_face(height: fn(f32) -> f32) -> RgbImage {
    const SIDE: u32 = 256;
    let (haze, zenith) = (Vector3::new(186.0, 200.0, 212.0), Vector3::new(66.0, 112.0, 176.0));
    RgbImage::from_fn(SIDE, SIDE, |x, y| {
        let [across, down] = [x, y].map(|pixel| (pixel as f32 + 0.5) / SIDE as f32 * 2.0 - 1.0);
        let rise = height(down) / Vector3::new(across, down, 1.0).norm();
        let color = haze.lerp(&zenith, 1.0 - (-3.2 * rise.max(0.0)).exp());
        Rgb(color.map(|channel| channel.round() as u8).into())
    })
}
