//! glTF, GLB and VRM files.

mod clips;
mod data;
mod meshes;

use std::{collections::HashMap, path::Path};

use data::{MAX_BYTES, refusal};
use footwork_controller::{files, files::FileError};
use glam::{DAffine3, DMat3, DQuat, DVec3, DVec4, Mat4, Vec4};
use serde_json::Value;

use crate::{Format, LocalTransform, Meshes, ModelFile, Node, Nodes, SourceClip};

/// Skinning matrices that differ by less than this fraction of their scale are the same.
const SAME_POSE: f64 = 0.01;

/// The document has not been validated, since a file of clips needs only a part of it to be sound.
struct Gltf {
    document: gltf::Document,
    buffers: Vec<Vec<u8>>,
}

pub(crate) fn load(path: &Path) -> Result<ModelFile, FileError> {
    from_bytes(&files::read(path, MAX_BYTES)?, path)
}

pub(crate) fn from_bytes(bytes: &[u8], path: &Path) -> Result<ModelFile, FileError> {
    let bytes = bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes);
    let file = Gltf::parse(bytes, path)?;
    let (root, nodes) = (file.document.as_json(), file.nodes().map_err(|it| refusal(path, it))?);
    let is_vrm = root.extensions_used.iter().any(|it| it.starts_with("VRM"));
    let mut vrm_bones = is_vrm.then(|| vrm_bones(bytes)).flatten().unwrap_or_default();
    vrm_bones.retain(|it| it.1 < nodes.len());
    let name = |(index, clip): (usize, &gltf::json::Animation)| {
        clip.name.clone().unwrap_or_else(|| format!("#{index}"))
    };
    Ok(ModelFile {
        path: path.to_owned(),
        nodes,
        clip_names: root.animations.iter().enumerate().map(name).collect(),
        vrm_bones,
        other_files: file.other_files(),
        format: Box::new(file),
    })
}

impl Format for Gltf {
    fn clip(&self, index: usize) -> Result<SourceClip, String> {
        SourceClip::new(self.channels(index)?)
    }

    fn meshes(&self, path: &Path, nodes: &Nodes) -> Result<Meshes, FileError> {
        meshes::read(self, path, nodes)
    }
}

impl Gltf {
    fn nodes(&self) -> Result<Nodes, String> {
        let node = |node: gltf::Node| {
            let (translation, rotation, scale) = node.transform().decomposed();
            let [translation, scale] = [translation, scale].map(|v| DVec3::from(v.map(f64::from)));
            let rotation = DQuat::from_vec4(Vec4::from(rotation).as_dvec4().normalize_or(DVec4::W));
            let local = LocalTransform { translation, rotation, scale };
            Node::new(node.name().unwrap_or_default(), None, local)
        };
        let mut nodes: Vec<_> = self.document.nodes().map(node).collect();
        for (parent, node) in self.document.as_json().nodes.iter().enumerate() {
            for child in node.children.iter().flatten() {
                let child = nodes.get_mut(child.value()).ok_or("a node's child is missing")?;
                child.parent = Some(parent);
            }
        }
        let skins: Vec<_> = (0..self.document.skins().len()).map(|it| self.skin(it)).collect();
        skins.iter().flatten().for_each(|&(node, _)| nodes[node].is_joint = true);
        let mut nodes = Nodes::new(nodes)?;
        let bound: HashMap<_, _> =
            skins.iter().rev().flat_map(|it| bind_pose(it, &nodes)).collect();
        nodes.set_rest_pose(|node| bound.get(&node).copied());
        Ok(nodes)
    }

    /// Each joint's node and inverse bind matrix; nothing if the skin is damaged.
    fn skin(&self, index: usize) -> Vec<(usize, DAffine3)> {
        let skin = &self.document.as_json().skins[index];
        let joints = || skin.joints.iter().map(|it| it.value());
        let matrices = match skin.inverse_bind_matrices {
            Some(accessor) => self.numbers(accessor.value()).unwrap_or_default(),
            None => vec![Mat4::IDENTITY.to_cols_array(); joints().count()],
        };
        let matrices = matrices.iter().map(|it| Mat4::from_cols_array(it).as_dmat4());
        let is_sound = joints().all(|it| it < self.document.nodes().len());
        joints().zip(matrices.map(DAffine3::from_mat4)).filter(|_| is_sound).collect()
    }
}

/// Where a skin's joints were bound, if the file was saved in some other pose.
fn bind_pose(skin: &[(usize, DAffine3)], nodes: &Nodes) -> Vec<(usize, DAffine3)> {
    let to_saved = |&(node, inverse_bind): &(usize, DAffine3)| nodes[node].rest * inverse_bind;
    let top = skin.iter().min_by_key(|it| nodes.ancestry(it.0).count());
    let Some(top) = top.map(|it| to_saved(it).matrix3) else { return Vec::new() };
    let scale = top.x_axis.length();
    if skin.iter().all(|it| to_saved(it).matrix3.abs_diff_eq(top, SAME_POSE * scale)) {
        return Vec::new();
    }
    // An exporter may leave the mesh in other units and axes than the nodes. Those are all that is
    // kept of the top joint's pose.
    let snap = |axis: DVec3| {
        DVec3::select(axis.abs().cmpeq(DVec3::splat(axis.abs().max_element())), axis, DVec3::ZERO)
            .normalize_or_zero()
    };
    let (x, y) = (snap(top.x_axis), snap(top.y_axis));
    let axes = Some(DMat3::from_cols(x, y, x.cross(y))).filter(|it| it.determinant() > 0.99);
    let to_model = DAffine3::from_mat3(axes.unwrap_or(DMat3::IDENTITY) * scale);
    skin.iter().map(|&(node, inverse_bind)| (node, to_model * inverse_bind.inverse())).collect()
}

/// The `gltf` crate drops the extensions that it does not know, so the JSON is read again.
fn vrm_bones(bytes: &[u8]) -> Option<Vec<(String, usize)>> {
    let json = gltf::Glb::from_slice(bytes).map_or(bytes.into(), |it| it.json);
    let root: Value = serde_json::from_slice(&json).ok()?;
    let bone = |name: &str, it: &Value| Some((name.to_owned(), it["node"].as_u64()? as usize));
    let table = |extension: &str| &root["extensions"][extension]["humanoid"]["humanBones"];
    Some(match (table("VRMC_vrm"), table("VRM")) {
        (Value::Object(bones), _) => bones.iter().filter_map(|(name, it)| bone(name, it)).collect(),
        (_, bones) => {
            bones.as_array()?.iter().filter_map(|it| bone(it["bone"].as_str()?, it)).collect()
        }
    })
}
