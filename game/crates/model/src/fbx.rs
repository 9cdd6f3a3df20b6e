//! FBX files, binary or text, as the `ufbx` library reads them.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
};

use footwork_controller::{
    collision::{MAX_TRIANGLES, SolidError},
    files::{self, FileError},
};
use glam::{DAffine3, DQuat, DVec3, Vec2};
use gltf::animation::{Interpolation, Property};

use crate::{
    Format, LocalTransform, Material, Meshes, ModelFile, Node, Nodes, Part, SourceClip,
    clip::Channel, meshes::SkinJoint, nodes::MAX_DEPTH,
};

/// The largest file that is read, and the most memory that its contents may take, in bytes.
const MAX_BYTES: u64 = 512 << 20;
const MAX_MEMORY: usize = 2 << 30;

/// Curves are baked to this many keys a second.
const BAKE_RATE: f64 = 60.0;

struct Fbx {
    scene: ufbx::SceneRoot,
    /// The animation stacks that move anything. Mixamo's files each have an empty one as well.
    stacks: Vec<usize>,
}

pub(crate) fn load(path: &Path) -> Result<ModelFile, FileError> {
    let refuse = |cause: &str| FileError::new(path, format!("is not a usable FBX file: {cause}"));
    let options = ufbx::LoadOpts {
        file_format: ufbx::FileFormat::Fbx,
        node_depth_limit: MAX_DEPTH as u32,
        inherit_mode_handling: ufbx::InheritModeHandling::Compensate,
        temp_allocator: limited(),
        result_allocator: limited(),
        ..Default::default()
    };
    let scene = ufbx::load_memory(&files::read(path, MAX_BYTES)?, options)
        .map_err(|error| refuse(&error.description))?;
    let moves = |&stack: &usize| {
        scene.anim_stacks[stack].layers.iter().any(|layer| layer.anim_props.count > 0)
    };
    let stacks: Vec<_> = (0..scene.anim_stacks.count).filter(moves).collect();
    let textures = scene.textures.iter().filter(|it| it.content.is_empty());
    Ok(ModelFile {
        path: path.to_owned(),
        nodes: nodes(&scene).map_err(|cause| refuse(&cause))?,
        clip_names: stacks
            .iter()
            .map(|&it| scene.anim_stacks[it].element.name.to_string())
            .collect(),
        vrm_bones: Vec::new(),
        other_files: textures.map(|it| texture_file(it, path)).collect(),
        format: Box::new(Fbx { scene, stacks }),
    })
}

fn limited() -> ufbx::AllocatorOpts {
    ufbx::AllocatorOpts { memory_limit: MAX_MEMORY, ..Default::default() }
}

fn nodes(scene: &ufbx::Scene) -> Result<Nodes, String> {
    let bind = |cluster: &ufbx::Ref<ufbx::SkinCluster>| {
        Some((index_of(&cluster.bone_node.as_ref()?.element), affine(&cluster.bind_to_world)))
    };
    let bound: HashMap<_, _> = scene.skin_clusters.iter().filter_map(bind).collect();
    let node = |node: &ufbx::Ref<ufbx::Node>| {
        let ufbx::Transform { translation, rotation, scale } = node.local_transform;
        let (translation, scale) = (vector(translation), vector(scale));
        let local = LocalTransform { translation, rotation: quaternion(rotation), scale };
        let parent = node.parent.as_ref().map(|it| index_of(&it.element));
        let is_joint = node.bone.is_some() || bound.contains_key(&index_of(&node.element));
        Node { is_joint, ..Node::new(&node.element.name, parent, local) }
    };
    let mut nodes = Nodes::new(scene.nodes.iter().map(node).collect())?;
    nodes.set_rest_pose(|node| bound.get(&node).copied());
    Ok(nodes)
}

impl Format for Fbx {
    fn clip(&self, index: usize) -> Result<SourceClip, String> {
        let options = ufbx::BakeOpts {
            resample_rate: BAKE_RATE,
            temp_allocator: limited(),
            result_allocator: limited(),
            ..Default::default()
        };
        let stack = &self.scene.anim_stacks[self.stacks[index]];
        let baked = ufbx::bake_anim(&self.scene, &stack.anim, options)
            .map_err(|error| error.description.to_string())?;
        let mut channels = Vec::new();
        for node in &baked.nodes {
            let vectors = |keys: &[ufbx::BakedVec3]| {
                keys.iter()
                    .map(|it| (it.time as f32, vector(it.value).as_vec3().extend(0.0)))
                    .unzip()
            };
            let key = |it: &ufbx::BakedQuat| {
                (it.time as f32, glam::Vec4::from(quaternion(it.value).as_quat()))
            };
            let tracks: [(_, (Vec<_>, Vec<_>)); 3] = [
                (Property::Translation, vectors(&node.translation_keys)),
                (Property::Rotation, node.rotation_keys.iter().map(key).unzip()),
                (Property::Scale, vectors(&node.scale_keys)),
            ];
            let (node, interpolation) = (node.typed_id as usize, Interpolation::Linear);
            for (property, (times, values)) in tracks.into_iter().filter(|it| !it.1.0.is_empty()) {
                channels.push(Channel { node, property, interpolation, times, values });
            }
        }
        SourceClip::new(channels)
    }

    fn meshes(&self, path: &Path, nodes: &Nodes) -> Result<Meshes, FileError> {
        let placed = || self.scene.nodes.iter().filter_map(|it| Some((it, it.mesh.as_ref()?)));
        if placed().map(|(_, mesh)| mesh.num_triangles).sum::<usize>() > MAX_TRIANGLES {
            return Err(FileError::new(path, SolidError::TooManyTriangles));
        }
        let parts = placed().flat_map(|(node, mesh)| {
            mesh.material_parts.iter().map(move |faces| part(node, mesh, faces, nodes))
        });
        let image = |texture: &ufbx::Ref<ufbx::Texture>| match texture.content.is_empty() {
            true => files::read(&path.with_file_name(texture_file(texture, path)), MAX_BYTES),
            false => Ok(texture.content.to_vec()),
        };
        Ok(Meshes {
            parts: parts.collect(),
            materials: self.scene.materials.iter().map(|it| material(it)).collect(),
            images: self.scene.textures.iter().map(image).collect(),
        })
    }
}

/// Each corner of each triangle becomes a vertex.
fn part(node: &ufbx::Node, mesh: &ufbx::Mesh, faces: &ufbx::MeshPart, nodes: &Nodes) -> Part {
    let (mut corners, mut scratch) = (Vec::new(), vec![0; 3 * mesh.max_face_triangles]);
    for &face in &faces.face_indices {
        let count = mesh.triangulate_face(&mut scratch, mesh.faces[face as usize]) as usize;
        corners.extend(scratch[..3 * count].iter().map(|&it| it as usize));
    }
    let normal = |&corner: &usize| vector(mesh.vertex_normal[corner]).as_vec3();
    // FBX counts V upwards from the bottom of an image.
    let uv =
        |&it: &usize| Vec2::new(mesh.vertex_uv[it].x as f32, 1.0 - mesh.vertex_uv[it].y as f32);
    let mut part = Part {
        node: index_of(&node.element),
        positions: corners.iter().map(|&it| vector(mesh.vertex_position[it])).collect(),
        normals: mesh.vertex_normal.exists.then(|| corners.iter().map(normal).collect()),
        uvs: mesh.vertex_uv.exists.then(|| corners.iter().map(uv).collect()),
        influences: None,
        triangles: (0..corners.len() as u32).step_by(3).map(|it| [it, it + 1, it + 2]).collect(),
        material: node.materials.get(faces.index as usize).map(|it| index_of(&it.element)),
    };
    let joint = |cluster: &ufbx::Ref<ufbx::SkinCluster>| {
        let node = cluster.bone_node.as_ref().map_or(part.node, |it| index_of(&it.element));
        SkinJoint { node, to_rest: nodes[node].rest * affine(&cluster.geometry_to_bone) }
    };
    match mesh.skin_deformers.iter().find(|it| it.clusters.count > 0) {
        Some(skin) => {
            let joints: Vec<_> = skin.clusters.iter().map(joint).collect();
            part.skin(&joints, |index| {
                let vertex = skin.vertices.get(mesh.vertex_indices[corners[index]] as usize);
                let range =
                    vertex.map_or(0..0, |it| it.weight_begin..it.weight_begin + it.num_weights);
                let weights = range.map(|it| &skin.weights[it as usize]);
                weights.map(|it| (it.cluster_index as usize, it.weight as f32))
            });
        }
        None => {
            let transform = nodes[part.node].rest * affine(&node.geometry_to_node);
            part.transform(|_| transform);
        }
    }
    part
}

fn material(material: &ufbx::Material) -> Material {
    let texture = |map: &ufbx::MaterialMap| map.texture.as_ref().map(|it| index_of(&it.element));
    let (base, normal_map) = (&material.pbr.base_color, texture(&material.pbr.normal_map));
    let ufbx::Vec4 { x, y, z, .. } = base.value_vec4;
    // A texture replaces the colour, where in glTF the two are multiplied.
    let is_plain = base.has_value && base.texture.is_none();
    let color = if is_plain { [x, y, z, 1.0].map(|it| it as f32) } else { [1.0; 4] };
    // FBX does not say, and a cape or a lock of hair is often one sheet.
    Material { color, image: texture(base), normal_map, is_double_sided: true }
}

/// A texture's path is often that of its author's computer, and the image is then beside the model.
fn texture_file(texture: &ufbx::Texture, model: &Path) -> PathBuf {
    let given = PathBuf::from(texture.relative_filename.replace('\\', "/"));
    match model.with_file_name(&given).is_file() {
        true => given,
        false => given.file_name().unwrap_or_default().into(),
    }
}

fn index_of(element: &ufbx::Element) -> usize {
    element.typed_id as usize
}

fn vector(it: ufbx::Vec3) -> DVec3 {
    DVec3::new(it.x, it.y, it.z)
}

fn quaternion(it: ufbx::Quat) -> DQuat {
    DQuat::from_vec4(glam::DVec4::new(it.x, it.y, it.z, it.w).normalize_or(glam::DVec4::W))
}

fn affine(m: &ufbx::Matrix) -> DAffine3 {
    DAffine3::from_cols_array(&[
        m.m00, m.m10, m.m20, m.m01, m.m11, m.m21, m.m02, m.m12, m.m22, m.m03, m.m13, m.m23,
    ])
}
