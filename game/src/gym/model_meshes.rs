//! Draws a glTF level with its base colours and textures.

use footwork_controller::glam::{DVec3, Vec2, Vec3};
use footwork_tools::import::{self, Model, Part};
use fyrox::{
    asset::Resource,
    core::{algebra::Vector4, color::Color, math::TriangleDefinition},
    material::{Material, MaterialResource},
    resource::texture::{CompressionOptions, Texture, TextureImportOptions, TextureResource},
    scene::{
        base::BaseBuilder,
        graph::Graph,
        mesh::{
            MeshBuilder,
            buffer::{TriangleBuffer, VertexBuffer},
            surface::{SurfaceBuilder, SurfaceData},
            vertex::StaticVertex,
        },
    },
};

use crate::convert::to_engine;

/// `plain` is for the parts that have no material.
pub(super) fn add(graph: &mut Graph, model: &Model, plain: &MaterialResource) {
    let options =
        || TextureImportOptions::default().with_compression(CompressionOptions::NoCompression);
    let texture = |bytes: &Vec<u8>| {
        Texture::load_from_memory(bytes, options()).ok().map(Resource::new_embedded)
    };
    let textures: Vec<_> = model.images.iter().map(|it| texture(it.as_ref().ok()?)).collect();
    let materials: Vec<_> = model.materials.iter().map(|it| material(it, &textures)).collect();
    for part in model.parts.iter().filter(|it| !it.triangles.is_empty()) {
        let is_double_sided = part.material.is_none_or(|it| model.materials[it].is_double_sided);
        let material = part.material.map_or(plain, |it| &materials[it]).clone();
        let data = Resource::new_embedded(surface(part, is_double_sided));
        let surface = SurfaceBuilder::new(data).with_material(material).build();
        MeshBuilder::new(BaseBuilder::new()).with_surfaces(vec![surface]).build(graph);
    }
}

fn material(source: &import::Material, textures: &[Option<TextureResource>]) -> MaterialResource {
    let mut material = Material::standard();
    material
        .set_property("diffuseColor", Color::from(Vector4::from(source.color)).linear_to_srgb());
    if let Some(texture) = source.image.and_then(|it| textures[it].clone()) {
        material.bind("diffuseTexture", texture);
    }
    Resource::new_embedded(material)
}

/// A vertex with some tangent, which the standard shader needs even with no normal map.
pub(super) fn vertex(position: DVec3, normal: Vec3, uv: Vec2) -> StaticVertex {
    StaticVertex {
        position: to_engine(position),
        tex_coord: uv.to_array().into(),
        normal: normal.to_array().into(),
        tangent: normal.any_orthonormal_vector().extend(1.0).to_array().into(),
    }
}

pub(super) fn surface_data(
    vertices: Vec<StaticVertex>,
    triangles: impl Iterator<Item = [u32; 3]>,
) -> SurfaceData {
    let buffer = VertexBuffer::new(vertices.len(), vertices).expect("the count is the list's own");
    SurfaceData::new(buffer, TriangleBuffer::new(triangles.map(TriangleDefinition).collect()))
}

pub(super) fn surface(part: &Part, is_double_sided: bool) -> SurfaceData {
    let corner = |index: u32, normal| {
        let uv = part.uvs.as_ref().map_or(Vec2::splat(0.5), |it| it[index as usize]);
        vertex(part.positions[index as usize], normal, uv)
    };
    let (mut vertices, mut triangles): (Vec<_>, Vec<_>) = match &part.normals {
        Some(normals) => (
            (0..).zip(normals).map(|(index, &it)| corner(index, it)).collect(),
            part.triangles.clone(),
        ),
        None => {
            let flat = |face: &[u32; 3]| {
                let [a, b, c] = face.map(|index| part.positions[index as usize]);
                face.map(|index| {
                    corner(index, (b - a).cross(c - a).normalize_or(DVec3::Y).as_vec3())
                })
            };
            let faces = (0..part.triangles.len() as u32).map(|it| [3 * it, 3 * it + 1, 3 * it + 2]);
            (part.triangles.iter().flat_map(flat).collect(), faces.collect())
        }
    };
    if is_double_sided {
        let count = vertices.len() as u32;
        vertices.extend(
            vertices.clone().into_iter().map(|it| StaticVertex { normal: -it.normal, ..it }),
        );
        triangles
            .extend(triangles.clone().into_iter().map(|[a, b, c]| [a, c, b].map(|it| it + count)));
    }
    surface_data(vertices, triangles.into_iter())
}
