//! Fyrox's surfaces and materials, for the meshes that `footwork-model` reads.

use std::{collections::HashMap, path::Path};

use footwork_controller::{
    files::FileError,
    glam::{DVec3, Vec2, Vec3},
};
use footwork_model::{Meshes, Part};
use fyrox::{
    asset::Resource,
    core::{algebra::Vector4, color::Color, math::TriangleDefinition},
    material::{Material, MaterialResource},
    resource::texture::{CompressionOptions, Texture, TextureImportOptions},
    scene::mesh::{
        buffer::{TriangleBuffer, VertexBuffer, VertexTrait},
        surface::SurfaceData,
        vertex::{AnimatedVertex, StaticVertex},
    },
};

use crate::convert::to_engine;

/// The colour of a part that has no material.
const PLAIN: Color = Color::opaque(190, 190, 190);

/// A file's materials.
pub(crate) struct Materials<'a> {
    meshes: &'a Meshes,
    resources: Vec<MaterialResource>,
    /// For the parts that have none.
    pub plain: MaterialResource,
    /// The images that could not be read.
    pub faults: Vec<FileError>,
}

impl<'a> Materials<'a> {
    pub fn of(meshes: &'a Meshes, path: &Path) -> Self {
        let mut textures = HashMap::new();
        let mut texture = |index: usize| {
            let options =
                TextureImportOptions::default().with_compression(CompressionOptions::NoCompression);
            let decode = || {
                let texture = Texture::load_from_memory(
                    meshes.images[index].as_ref().map_err(Clone::clone)?,
                    options,
                );
                let refusal = |error| {
                    FileError::new(
                        path,
                        format_args!("has an image that cannot be decoded: {error}"),
                    )
                };
                texture.map(Resource::new_embedded).map_err(refusal)
            };
            textures.entry(index).or_insert_with(decode).clone().ok()
        };
        let material = |source: &footwork_model::Material| {
            let mut material = coloured(Color::from(Vector4::from(source.color)).linear_to_srgb());
            for (name, image) in
                [("diffuseTexture", source.image), ("normalTexture", source.normal_map)]
            {
                image.and_then(&mut texture).into_iter().for_each(|it| material.bind(name, it));
            }
            Resource::new_embedded(material)
        };
        let resources = meshes.materials.iter().map(material).collect();
        let faults =
            (0..meshes.images.len()).filter_map(|it| textures.remove(&it)?.err()).collect();
        Self { meshes, resources, plain: Resource::new_embedded(coloured(PLAIN)), faults }
    }

    pub fn for_part(&self, part: &Part) -> MaterialResource {
        part.material.map_or(&self.plain, |it| &self.resources[it]).clone()
    }

    pub fn is_double_sided(&self, part: &Part) -> bool {
        part.material.is_none_or(|it| self.meshes.materials[it].is_double_sided)
    }
}

fn coloured(colour: Color) -> Material {
    let mut material = Material::standard();
    material.set_property("diffuseColor", colour);
    material
}

/// A vertex with some tangent, which the standard shader needs even with no normal map.
pub(crate) fn vertex(position: DVec3, normal: Vec3, uv: Vec2) -> StaticVertex {
    StaticVertex {
        position: to_engine(position),
        tex_coord: uv.to_array().into(),
        normal: normal.to_array().into(),
        tangent: normal.any_orthonormal_vector().extend(1.0).to_array().into(),
    }
}

pub(crate) fn surface_data<V: VertexTrait>(
    vertices: Vec<V>,
    triangles: impl Iterator<Item = [u32; 3]>,
) -> SurfaceData {
    let buffer = VertexBuffer::new(vertices.len(), vertices).expect("the count is the list's own");
    SurfaceData::new(buffer, TriangleBuffer::new(triangles.map(TriangleDefinition).collect()))
}

pub(crate) fn rigid(part: &Part, is_double_sided: bool) -> SurfaceData {
    build(part, &part.triangles, is_double_sided, |_, vertex| vertex)
}

/// Some of a part's triangles. `bone_index` gives the surface's index for a node.
pub(crate) fn skinned(
    part: &Part,
    triangles: &[[u32; 3]],
    is_double_sided: bool,
    bone_index: impl Fn(usize) -> u8,
) -> SurfaceData {
    build(
        part,
        triangles,
        is_double_sided,
        |index, StaticVertex { position, tex_coord, normal, tangent }| {
            let influences = part.influences_on(index);
            let (bone_weights, bone_indices) =
                (influences.map(|it| it.weight), influences.map(|it| bone_index(it.node)));
            AnimatedVertex { position, tex_coord, normal, tangent, bone_weights, bone_indices }
        },
    )
}

/// Makes only the vertices that the triangles use. Without normals, each triangle has its own.
fn build<V: VertexTrait>(
    part: &Part,
    triangles: &[[u32; 3]],
    is_double_sided: bool,
    finish: impl Fn(usize, StaticVertex) -> V,
) -> SurfaceData {
    let (mut vertices, mut faces) = (Vec::new(), Vec::new());
    for &side in &[1.0, -1.0][..=usize::from(is_double_sided)] {
        let mut made = vec![None; part.positions.len()];
        for &[a, b, c] in triangles {
            let corners = if side > 0.0 { [a, b, c] } else { [a, c, b] }.map(|it| it as usize);
            let ([a, b, c], uvs) =
                (corners.map(|it| part.positions[it]), corners.map(|it| uv_of(part, it)));
            let flat = (b - a).cross(c - a).normalize_or(DVec3::Y).as_vec3();
            faces.push(corners.map(|index| {
                let shared = made[index].filter(|_| part.normals.is_some());
                *made[index].insert(shared.unwrap_or_else(|| {
                    let normal = part.normals.as_ref().map_or(flat, |it| it[index] * side);
                    let mut corner = vertex(part.positions[index], normal, uv_of(part, index));
                    tangent([b - a, c - a], uvs, normal)
                        .into_iter()
                        .for_each(|it| corner.tangent = it);
                    vertices.push(finish(index, corner));
                    vertices.len() as u32 - 1
                }))
            }));
        }
    }
    surface_data(vertices, faces.into_iter())
}

fn uv_of(part: &Part, index: usize) -> Vec2 {
    part.uvs.as_ref().map_or(Vec2::splat(0.5), |it| it[index])
}

/// The direction in which U grows over a triangle. Fyrox's own function gives NaN where it has none.
fn tangent(edges: [DVec3; 2], [a, b, c]: [Vec2; 3], normal: Vec3) -> Option<Vector4<f32>> {
    let ([ab, ac], area) = (edges.map(|it| it.as_vec3()), (b - a).perp_dot(c - a));
    let along = ((ab * (c - a).y - ac * (b - a).y) / area).reject_from(normal).try_normalize()?;
    // V grows down an image, and a normal map's green is up it.
    Some(along.extend(-area.signum()).to_array().into())
}
