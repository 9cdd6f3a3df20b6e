//! A glTF or GLB file as a level: its triangles in the world, and what to draw them with.
//!
//! Fyrox's own importer is not used. It gives a node the wrong mesh when meshes are shared, and loses
//! external textures and every primitive that has no material.

use std::path::Path;

use footwork_animation::gltf_data::{GltfData, read_uri, refusal};
use footwork_controller::{
    collision::{MAX_TRIANGLES, Shape, SolidError},
    files::FileError,
};
use glam::{DAffine3, DVec3, Mat4, Vec2, Vec3};
use gltf::{
    Accessor, Document, Primitive, Semantic,
    accessor::{DataType, Dimensions},
    json::Root,
    mesh::Mode,
};

/// Extensions that change only how a model looks, so a file that needs one still plays.
const COSMETIC: [&str; 3] = ["KHR_materials_", "KHR_lights_", "KHR_texture_transform"];

#[derive(Clone, Debug, Default)]
pub struct Model {
    pub parts: Vec<Part>,
    pub materials: Vec<Material>,
    /// Encoded as PNG or JPEG. One that cannot be read leaves its material plain.
    pub images: Vec<Result<Vec<u8>, FileError>>,
}

/// The triangles of one node that have one material.
#[derive(Clone, Debug)]
pub struct Part {
    pub positions: Vec<DVec3>,
    /// One for each position. Without them the part is flat shaded.
    pub normals: Option<Vec<Vec3>>,
    pub uvs: Option<Vec<Vec2>>,
    pub triangles: Vec<[u32; 3]>,
    pub material: Option<usize>,
}

#[derive(Clone, Debug)]
pub struct Material {
    /// Linear RGBA.
    pub color: [f32; 4],
    pub image: Option<usize>,
    pub is_double_sided: bool,
}

impl Model {
    /// Reads the file's default scene, and moves it by `transform`.
    pub fn load(path: &Path, transform: DAffine3) -> Result<Self, FileError> {
        let mut data = GltfData::load(path)?;
        let document = validated(data.document.as_json().clone())
            .map_err(|cause| FileError::new(path, cause))?;
        let buffers = data.take_buffers(path)?;
        let parts = parts(&document, &buffers, transform).map_err(|cause| refusal(path, cause))?;
        if parts.iter().all(|it| it.triangles.is_empty()) {
            return Err(FileError::new(path, "has no triangles"));
        }
        let material = |material: gltf::Material| {
            let pbr = material.pbr_metallic_roughness();
            let image = pbr.base_color_texture().map(|it| it.texture().source().index());
            Material {
                color: pbr.base_color_factor(),
                image,
                is_double_sided: material.double_sided(),
            }
        };
        let root = document.as_json();
        let image = |image: &gltf::json::Image| match (&image.uri, image.buffer_view) {
            (Some(uri), _) => read_uri(uri, path),
            (None, view) => {
                let view = view.and_then(|it| document.views().nth(it.value()));
                let bytes = view.and_then(|it| {
                    buffers[it.buffer().index()].get(it.offset()..)?.get(..it.length())
                });
                bytes
                    .map(<[u8]>::to_vec)
                    .ok_or_else(|| FileError::new(path, "has an image that is cut short"))
            }
        };
        let (materials, images) =
            (document.materials().map(material), root.images.iter().map(image));
        Ok(Self { parts, materials: materials.collect(), images: images.collect() })
    }

    /// All of its triangles as one mesh.
    pub fn shape(&self) -> Shape {
        let (mut vertices, mut triangles) = (Vec::new(), Vec::new());
        for part in &self.parts {
            let first = vertices.len() as u32;
            vertices.extend(&part.positions);
            triangles.extend(part.triangles.iter().map(|it| it.map(|index| first + index)));
        }
        Shape::Mesh { vertices, triangles }
    }
}

fn validated(mut root: Root) -> Result<Document, String> {
    let is_cosmetic = |name: &String| COSMETIC.iter().any(|it| name.starts_with(it));
    if let Some(name) = root.extensions_required.iter().find(|it| !is_cosmetic(it)) {
        let what = match name.as_str() {
            "KHR_draco_mesh_compression" => "Draco compression",
            "EXT_meshopt_compression" | "KHR_meshopt_compression" => "meshopt compression",
            _ => "an extension",
        };
        return Err(format!(
            "needs {what} ({name}), which cannot be read. Export it again without that"
        ));
    }
    root.extensions_required.clear();
    // The validator looks these up before it checks them.
    let primitives = root.meshes.iter().flat_map(|it| &it.primitives);
    if primitives.flat_map(|it| it.attributes.values()).any(|&it| root.get(it).is_none()) {
        return Err(
            "is not a usable glTF file: a mesh names an accessor that is missing".to_owned()
        );
    }
    if root.scene.is_some_and(|it| root.get(it).is_none()) {
        root.scene = None;
    }
    Document::from_json(root).map_err(|error| format!("is not a usable glTF file: {error}"))
}

fn parts(
    document: &Document,
    buffers: &[Vec<u8>],
    transform: DAffine3,
) -> Result<Vec<Part>, String> {
    let scene =
        document.default_scene().or_else(|| document.scenes().next()).ok_or("it has no scene")?;
    let mut stack: Vec<_> = scene.nodes().map(|node| (node, transform)).collect();
    let (mut parts, mut is_seen, mut size) = (Vec::new(), vec![false; document.nodes().len()], 0);
    while let Some((node, parent)) = stack.pop() {
        let name = node.name().map_or_else(|| node.index().to_string(), |it| format!("`{it}`"));
        if std::mem::replace(&mut is_seen[node.index()], true) {
            return Err(format!("node {name} has two parents, or is its own ancestor"));
        }
        let local = Mat4::from_cols_array_2d(&node.transform().matrix()).as_dmat4();
        let transform = parent * DAffine3::from_mat4(local);
        stack.extend(node.children().map(|child| (child, transform)));
        for primitive in node.mesh().iter().flat_map(gltf::Mesh::primitives) {
            // Counted before it is read, since a small file can place one large mesh many times.
            let count = |accessor: Option<Accessor>| accessor.map_or(0, |it| it.count());
            size = count(primitive.indices())
                .max(count(primitive.get(&Semantic::Positions)))
                .saturating_add(size);
            if size / 3 > MAX_TRIANGLES {
                return Err(SolidError::TooManyTriangles.to_string());
            }
            let part = part(&primitive, buffers, transform);
            parts.push(
                part.ok_or_else(|| format!("the mesh of node {name} is damaged or cut short"))?,
            );
        }
    }
    Ok(parts)
}

fn part(primitive: &Primitive, buffers: &[Vec<u8>], transform: DAffine3) -> Option<Part> {
    let reader = primitive.reader(|buffer| buffers.get(buffer.index()).map(Vec::as_slice));
    // The reader takes an accessor's type on trust.
    let is = |accessor: Option<Accessor>, dimensions, types: &[DataType]| {
        accessor.is_some_and(|it| {
            it.count() > 0 && it.dimensions() == dimensions && types.contains(&it.data_type())
        })
    };
    let has_vectors = |semantic| is(primitive.get(&semantic), Dimensions::Vec3, &[DataType::F32]);
    let positions = has_vectors(Semantic::Positions).then(|| reader.read_positions())??;
    let positions: Vec<_> =
        positions.map(|it| transform.transform_point3(Vec3::from(it).as_dvec3())).collect();

    let to_normal = transform.matrix3.inverse().transpose().as_mat3();
    let normals = has_vectors(Semantic::Normals).then(|| reader.read_normals()).flatten();
    let normals = normals.map(|all| {
        all.map(|it| (to_normal * Vec3::from(it)).normalize_or(Vec3::Y)).collect::<Vec<_>>()
    });
    let set = primitive
        .material()
        .pbr_metallic_roughness()
        .base_color_texture()
        .map_or(0, |it| it.tex_coord());
    let has_uvs = is(
        primitive.get(&Semantic::TexCoords(set)),
        Dimensions::Vec2,
        &[DataType::F32, DataType::U8, DataType::U16],
    );
    let uvs = has_uvs.then(|| reader.read_tex_coords(set)).flatten();
    let uvs = uvs.map(|all| all.into_f32().map(Vec2::from).collect::<Vec<_>>());

    let indices: Vec<_> = match primitive.indices() {
        None => (0..positions.len() as u32).collect(),
        some => {
            let is_whole =
                is(some, Dimensions::Scalar, &[DataType::U8, DataType::U16, DataType::U32]);
            is_whole.then(|| reader.read_indices())??.into_u32().collect()
        }
    };
    let mut triangles = triangles(primitive.mode(), &indices);
    if transform.matrix3.determinant() < 0.0 {
        triangles.iter_mut().for_each(|it| it.swap(1, 2));
    }
    let count = positions.len();
    indices.iter().all(|&it| (it as usize) < count).then(|| Part {
        positions,
        normals: normals.filter(|it| it.len() == count),
        uvs: uvs.filter(|it| it.len() == count),
        triangles,
        material: primitive.material().index(),
    })
}

fn triangles(mode: Mode, indices: &[u32]) -> Vec<[u32; 3]> {
    let windows = indices.windows(3).zip(0..);
    match mode {
        Mode::Triangles => indices.chunks_exact(3).map(|it| [it[0], it[1], it[2]]).collect(),
        Mode::TriangleStrip => {
            windows.map(|(it, n)| [it[0], it[1 + n % 2], it[2 - n % 2]]).collect()
        }
        Mode::TriangleFan => windows.map(|(it, _)| [indices[0], it[1], it[2]]).collect(),
        Mode::Points | Mode::Lines | Mode::LineLoop | Mode::LineStrip => Vec::new(),
    }
}

#[cfg(test)]
mod tests {
    use base64::{Engine, engine::general_purpose::STANDARD};
    use serde_json::{Value, json};

    use super::*;

    /// A unit square facing up, as a strip with no material, placed twice.
    fn two_squares() -> Value {
        let corners = [0.0_f32, 0.0, 0.0, 0.0, 0.0, 1.0, 1.0, 0.0, 0.0, 1.0, 0.0, 1.0];
        let bytes: Vec<_> = corners.iter().flat_map(|it| it.to_le_bytes()).collect();
        json!({
            "asset": {"version": "2.0"},
            "scenes": [{"nodes": [0]}],
            "nodes": [
                {"mesh": 0, "children": [1], "translation": [0, 2, 0]},
                {"mesh": 0, "name": "Mirror", "scale": [-3, 1, 1]},
                {"mesh": 0, "name": "In no scene"},
            ],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "mode": 5}]}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3", "min": [0, 0, 0], "max": [1, 0, 1]}],
            "bufferViews": [{"buffer": 0, "byteLength": 48}],
            "buffers": [{"byteLength": 48, "uri": format!("data:;base64,{}", STANDARD.encode(bytes))}],
        })
    }

    fn load(change: impl FnOnce(&mut Value)) -> Result<Model, String> {
        let (folder, mut file) = (tempfile::tempdir().unwrap(), two_squares());
        change(&mut file);
        std::fs::write(folder.path().join("wood é.png"), "pixels").unwrap();
        std::fs::write(folder.path().join("level.gltf"), file.to_string()).unwrap();
        Model::load(&folder.path().join("level.gltf"), DAffine3::IDENTITY)
            .map_err(|it| it.to_string())
    }

    #[test]
    fn shared_and_mirrored_meshes_are_placed_and_still_face_up() {
        let Shape::Mesh { vertices, triangles } = load(|_| {}).unwrap().shape() else { panic!() };
        let area = |it: &[u32; 3]| {
            let [a, b, c] = it.map(|index| vertices[index as usize]);
            (b - a).cross(c - a).y / 2.0
        };
        assert_eq!(triangles.iter().map(area).collect::<Vec<_>>(), [0.5, 0.5, 1.5, 1.5]);
        assert!(vertices.iter().all(|it| it.y == 2.0) && vertices.iter().any(|it| it.x == -3.0));
    }

    #[test]
    fn images_are_read_from_escaped_names_and_a_missing_one_is_no_fault() {
        let images = json!([{"uri": "wood%20%C3%A9.png"}, {"uri": "gone.png"}]);
        let model = load(|it| it["images"] = images).unwrap();
        assert_eq!(model.images[0].as_deref(), Ok(&b"pixels"[..]));
        assert!(model.images[1].as_ref().is_err_and(|it| it.to_string().contains("gone.png")));
    }

    #[test]
    fn what_cannot_be_read_is_refused_with_its_cause() {
        let cases: [(&str, &str, Value); 7] = [
            ("Draco", "/extensionsRequired", json!(["KHR_draco_mesh_compression"])),
            ("accessor that is missing", "/meshes/0/primitives/0/attributes/POSITION", json!(9)),
            ("damaged or cut short", "/accessors/0/count", json!(5)),
            ("damaged or cut short", "/accessors/0/componentType", json!(5121)),
            ("triangles", "/accessors/0/count", json!(4_000_000_000_u64)),
            ("its own ancestor", "/nodes/0/children", json!([0])),
            ("no triangles", "/meshes/0/primitives/0/mode", json!(1)),
        ];
        for (cause, place, value) in cases {
            let error = load(|file| {
                file["extensionsRequired"] = json!(["KHR_materials_unlit"]);
                *file.pointer_mut(place).unwrap() = value;
            });
            assert!(
                error.as_ref().is_err_and(|it| it.contains(cause) && it.contains("level.gltf")),
                "{cause}: {error:?}"
            );
        }
    }
}
