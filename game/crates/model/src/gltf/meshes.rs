//! The meshes of a glTF file's default scene.

use std::path::Path;

use footwork_controller::{
    collision::{MAX_TRIANGLES, SolidError},
    files::FileError,
};
use glam::{Vec2, Vec3};
use gltf::{
    Accessor, Document, Primitive, Semantic,
    accessor::{DataType, Dimensions},
    json::Root,
    mesh::Mode,
};

use super::{
    Gltf,
    data::{read_uri, refusal},
};
use crate::{Material, Meshes, Nodes, Part, meshes::SkinJoint};

/// Extensions that change only how a model looks, so a file that needs one still plays.
const COSMETIC: [&str; 4] = ["KHR_materials_", "KHR_lights_", "KHR_texture_transform", "VRM"];

pub(super) fn read(file: &Gltf, path: &Path, nodes: &Nodes) -> Result<Meshes, FileError> {
    let document =
        validated(file.document.as_json().clone()).map_err(|cause| FileError::new(path, cause))?;
    let parts = parts(file, &document, nodes).map_err(|cause| refusal(path, cause))?;
    let material = |material: gltf::Material| {
        let pbr = material.pbr_metallic_roughness();
        Material {
            color: pbr.base_color_factor(),
            image: pbr.base_color_texture().map(|it| it.texture().source().index()),
            normal_map: material.normal_texture().map(|it| it.texture().source().index()),
            is_double_sided: material.double_sided(),
        }
    };
    let image = |image: &gltf::json::Image| match (&image.uri, image.buffer_view) {
        (Some(uri), _) => read_uri(uri, path),
        (None, view) => {
            let view = view.and_then(|it| document.views().nth(it.value()));
            let bytes = view.and_then(|it| {
                file.buffers[it.buffer().index()].get(it.offset()..)?.get(..it.length())
            });
            bytes
                .map(<[u8]>::to_vec)
                .ok_or_else(|| FileError::new(path, "has an image that is cut short"))
        }
    };
    Ok(Meshes {
        parts,
        materials: document.materials().map(material).collect(),
        images: document.as_json().images.iter().map(image).collect(),
    })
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
    // A fault in a clip is reported when the clip is used.
    root.animations.clear();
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

fn parts(file: &Gltf, document: &Document, nodes: &Nodes) -> Result<Vec<Part>, String> {
    let scene = document.default_scene().or_else(|| document.scenes().next());
    let mut stack: Vec<_> = scene.iter().flat_map(gltf::Scene::nodes).collect();
    let (mut parts, mut is_seen, mut size) = (Vec::new(), vec![false; nodes.len()], 0);
    while let Some(node) = stack.pop() {
        let name = &nodes[node.index()].name;
        if std::mem::replace(&mut is_seen[node.index()], true) {
            return Err(format!("node `{name}` has two parents"));
        }
        stack.extend(node.children());
        let skin = node.skin().map_or(Vec::new(), |it| file.skin(it.index()));
        let joint = |&(node, inverse_bind): &(usize, glam::DAffine3)| SkinJoint {
            node,
            to_rest: nodes[node].rest * inverse_bind,
        };
        let joints: Vec<SkinJoint> = skin.iter().map(joint).collect();
        for primitive in node.mesh().iter().flat_map(gltf::Mesh::primitives) {
            // Counted before it is read, since a small file can place one large mesh many times.
            let count = |accessor: Option<Accessor>| accessor.map_or(0, |it| it.count());
            size = count(primitive.indices())
                .max(count(primitive.get(&Semantic::Positions)))
                .saturating_add(size);
            if size / 3 > MAX_TRIANGLES {
                return Err(SolidError::TooManyTriangles.to_string());
            }
            let mut part = part(&primitive, &file.buffers, &joints)
                .ok_or_else(|| format!("the mesh of node `{name}` is damaged or cut short"))?;
            part.node = node.index();
            if part.influences.is_none() {
                part.transform(|_| nodes[node.index()].rest);
            }
            parts.push(part);
        }
    }
    Ok(parts)
}

/// A skinned part is in the rest pose. Any other is still in its node's space.
fn part(primitive: &Primitive, buffers: &[Vec<u8>], joints: &[SkinJoint]) -> Option<Part> {
    let reader = primitive.reader(|buffer| buffers.get(buffer.index()).map(Vec::as_slice));
    // The reader takes an accessor's type on trust.
    let is = |accessor: Option<Accessor>, dimensions, types: &[DataType]| {
        accessor.is_some_and(|it| {
            it.count() > 0 && it.dimensions() == dimensions && types.contains(&it.data_type())
        })
    };
    let has_vectors = |semantic| is(primitive.get(&semantic), Dimensions::Vec3, &[DataType::F32]);
    let positions = has_vectors(Semantic::Positions).then(|| reader.read_positions())??;
    let positions: Vec<_> = positions.map(|it| Vec3::from(it).as_dvec3()).collect();
    let normals = has_vectors(Semantic::Normals).then(|| reader.read_normals()).flatten();
    let normals = normals.map(|all| all.map(Vec3::from).collect::<Vec<_>>());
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
    let count = positions.len();
    let mut part = indices.iter().all(|&it| (it as usize) < count).then(|| Part {
        positions,
        normals: normals.filter(|it| it.len() == count),
        uvs: uvs.filter(|it| it.len() == count),
        triangles: triangles(primitive.mode(), &indices),
        material: primitive.material().index(),
        ..Part::default()
    })?;

    if !joints.is_empty() && primitive.get(&Semantic::Joints(0)).is_some() {
        let has = |semantic, types| is(primitive.get(&semantic), Dimensions::Vec4, types);
        let is_sound = has(Semantic::Joints(0), &[DataType::U8, DataType::U16])
            && has(Semantic::Weights(0), &[DataType::F32, DataType::U8, DataType::U16]);
        let indices = is_sound.then(|| reader.read_joints(0))??.into_u16();
        let all: Vec<_> = indices.zip(reader.read_weights(0)?.into_f32()).collect();
        let weights = |it: usize| all[it].0.map(usize::from).into_iter().zip(all[it].1);
        (all.len() == count).then(|| part.skin(joints, weights))?;
    }
    Some(part)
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
    use footwork_controller::collision::Shape;
    use serde_json::{Value, json};

    use super::*;
    use crate::ModelFile;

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

    fn load(change: impl FnOnce(&mut Value)) -> Result<Meshes, String> {
        let (folder, mut file) = (tempfile::tempdir().unwrap(), two_squares());
        change(&mut file);
        std::fs::write(folder.path().join("wood é.png"), "pixels").unwrap();
        std::fs::write(folder.path().join("level.gltf"), file.to_string()).unwrap();
        ModelFile::load(&folder.path().join("level.gltf"))
            .and_then(|it| it.meshes())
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
        let cases: [(&str, &str, Value); 6] = [
            ("Draco", "/extensionsRequired", json!(["KHR_draco_mesh_compression"])),
            ("accessor that is missing", "/meshes/0/primitives/0/attributes/POSITION", json!(9)),
            ("damaged or cut short", "/accessors/0/count", json!(5)),
            ("damaged or cut short", "/accessors/0/componentType", json!(5121)),
            ("triangles", "/accessors/0/count", json!(4_000_000_000_u64)),
            ("its own ancestor", "/nodes/0/children", json!([0])),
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
