//! Writes the mannequin and its clips as binary glTF.

use std::{borrow::Cow, error::Error};

use footwork_animation::{Bone, Joints};
use footwork_controller::math::yaw_turn;
use glam::{DMat4, DQuat, DVec3};
use gltf::binary::{Glb, Header};
use serde_json::{Value, json};

use crate::{
    BakedClip, body,
    mesh::{self, Material, Surface},
    path::RATE,
};

// glTF's numbers for the types of components.
const U8: u32 = 5121;
const I16: u32 = 5122;
const U16: u32 = 5123;
const F32: u32 = 5126;

/// The nodes are the bones in order, then the root that they hang from, then any mesh.
const ROOT: usize = Bone::ALL.len();

/// The skinned mesh, at rest.
pub fn model() -> Result<Vec<u8>, Box<dyn Error>> {
    let (mut file, rest) = (GlbWriter::default(), body::rest());
    let primitives: Vec<_> =
        mesh::skin().iter().enumerate().map(|(i, surface)| file.primitive(surface, i)).collect();
    let inverse_binds = Bone::ALL.map(|bone| DMat4::from_translation(-rest[bone]).to_cols_array());
    let material = |kind: Material| {
        // glTF means this to be linear, but Fyrox takes it for sRGB.
        let [r, g, b] = kind.colour().map(|value| f32::from(value) / 255.0);
        let look =
            json!({ "baseColorFactor": [r, g, b, 1], "metallicFactor": 0, "roughnessFactor": 0.6 });
        json!({ "name": format!("{kind:?}"), "pbrMetallicRoughness": look })
    };
    let mut nodes = skeleton();
    nodes.push(json!({ "name": "Skin", "mesh": 0, "skin": 0 }));
    let document = json!({
        "scenes": [{ "nodes": [ROOT, ROOT + 1] }],
        "nodes": nodes,
        "meshes": [{ "name": "Skin", "primitives": primitives }],
        "skins": [{ "joints": Vec::from_iter(0..ROOT), "inverseBindMatrices": file.floats("MAT4", &inverse_binds) }],
        "materials": Material::ALL.map(material),
    });
    file.finish(document)
}

/// The skeleton alone, with `clips`.
pub fn clips(clips: &[BakedClip]) -> Result<Vec<u8>, Box<dyn Error>> {
    let mut file = GlbWriter::default();
    let animations: Vec<_> = clips.iter().map(|clip| file.animation(clip)).collect();
    file.finish(
        json!({ "scenes": [{ "nodes": [ROOT] }], "nodes": skeleton(), "animations": animations }),
    )
}

fn skeleton() -> Vec<Value> {
    let rest = body::rest();
    let node = |bone: Bone| {
        let position = rest[bone] - bone.parent().map_or(DVec3::ZERO, |parent| rest[parent]);
        let mut node = json!({ "name": format!("{bone:?}"), "translation": position.as_vec3() });
        let children = Vec::from_iter((0..ROOT).filter(|&i| Bone::ALL[i].parent() == Some(bone)));
        if !children.is_empty() {
            node["children"] = children.into();
        }
        node
    };
    Bone::ALL.into_iter().map(node).chain([json!({ "name": "Root", "children": [0] })]).collect()
}

#[derive(Default)]
struct GlbWriter {
    bytes: Vec<u8>,
    accessors: Vec<Value>,
    /// The first is all of the buffer, for what is not a vertex's.
    views: Vec<Value>,
}

impl GlbWriter {
    fn accessor(
        &mut self,
        kind: &str,
        component: u32,
        count: usize,
        bytes: impl Iterator<Item = u8>,
    ) -> usize {
        let accessor = json!({ "bufferView": 0, "byteOffset": self.bytes.len(), "componentType": component, "type": kind, "count": count });
        self.bytes.extend(bytes);
        self.bytes.resize(self.bytes.len().next_multiple_of(4), 0);
        self.accessors.push(accessor);
        self.accessors.len() - 1
    }

    fn floats<const N: usize>(&mut self, kind: &str, values: &[[f64; N]]) -> usize {
        let bytes = values.iter().flatten().flat_map(|&value| (value as f32).to_le_bytes());
        self.accessor(kind, F32, values.len(), bytes)
    }

    /// The same, with the bounds that positions and times must have.
    fn bounded<const N: usize>(&mut self, kind: &str, values: &[[f64; N]]) -> usize {
        let index = self.floats(kind, values);
        for (name, pick) in [("min", f32::min as fn(f32, f32) -> f32), ("max", f32::max)] {
            let bound = |i: usize| values.iter().map(|value| value[i] as f32).reduce(pick);
            self.accessors[index][name] = (0..N).map(bound).collect();
        }
        index
    }

    fn rotations(&mut self, rotations: &[DQuat]) -> usize {
        let bytes = rotations
            .iter()
            .flat_map(DQuat::to_array)
            .flat_map(|value| ((value * 32767.0).round() as i16).to_le_bytes());
        let index = self.accessor("VEC4", I16, rotations.len(), bytes);
        self.accessors[index]["normalized"] = true.into();
        index
    }

    /// Gives the last accessor a view of its own, as a mesh's must have.
    fn own_view(&mut self, accessor: usize) -> usize {
        let start = self.accessors[accessor]["byteOffset"].as_u64().unwrap_or_default() as usize;
        self.views.push(
            json!({ "buffer": 0, "byteOffset": start, "byteLength": self.bytes.len() - start }),
        );
        self.accessors[accessor]["byteOffset"] = 0.into();
        self.accessors[accessor]["bufferView"] = self.views.len().into();
        accessor
    }

    fn primitive(&mut self, Surface { vertices, triangles }: &Surface, material: usize) -> Value {
        let mut own_view = |write: &dyn Fn(&mut Self) -> usize| {
            let accessor = write(self);
            self.own_view(accessor)
        };
        let each = || vertices.iter();
        let joints = || {
            each().flat_map(|vertex| {
                [
                    vertex.bones[0] as u8,
                    if vertex.weight > 0.0 { vertex.bones[1] as u8 } else { 0 },
                    0,
                    0,
                ]
            })
        };
        let corners =
            || triangles.iter().flatten().flat_map(|&corner| (corner as u16).to_le_bytes());
        json!({
            "attributes": {
                "POSITION": own_view(&|file| file.bounded("VEC3", &Vec::from_iter(each().map(|vertex| vertex.position.to_array())))),
                "NORMAL": own_view(&|file| file.floats("VEC3", &Vec::from_iter(each().map(|vertex| vertex.normal.to_array())))),
                "TEXCOORD_0": own_view(&|file| file.floats("VEC2", &Vec::from_iter(each().map(|vertex| [vertex.position.x + vertex.position.z, vertex.position.y])))),
                "JOINTS_0": own_view(&|file| file.accessor("VEC4", U8, vertices.len(), joints())),
                "WEIGHTS_0": own_view(&|file| file.floats("VEC4", &Vec::from_iter(each().map(|vertex| [1.0 - vertex.weight, vertex.weight, 0.0, 0.0])))),
            },
            "indices": own_view(&|file| file.accessor("SCALAR", U16, 3 * triangles.len(), corners())),
            "material": material,
        })
    }

    fn animation(&mut self, clip: &BakedClip) -> Value {
        let times = self.bounded(
            "SCALAR",
            &Vec::from_iter((0..clip.frames.len()).map(|frame| [frame as f64 / RATE])),
        );
        let roots = || clip.frames.iter().map(|(root, _)| root);
        let poses: Vec<_> = clip.frames.iter().map(|(_, pose)| pose.joints()).collect();
        let hips = Vec::from_iter(poses.iter().map(|pose| pose.places[Bone::Hips].to_array()));
        let mut tracks = vec![
            (
                ROOT,
                "translation",
                self.floats("VEC3", &Vec::from_iter(roots().map(|root| root.position.to_array()))),
            ),
            (
                ROOT,
                "rotation",
                self.rotations(&Vec::from_iter(roots().map(|root| yaw_turn(root.yaw)))),
            ),
            (0, "translation", self.floats("VEC3", &hips)),
        ];
        for bone in Bone::ALL {
            let local = |pose: &Joints| {
                bone.parent().map_or(DQuat::IDENTITY, |parent| pose.turns[parent].inverse())
                    * pose.turns[bone]
            };
            let rotations: Vec<_> = poses.iter().map(local).collect();
            if !rotations.iter().all(|rotation| rotation.abs_diff_eq(DQuat::IDENTITY, 1e-6)) {
                tracks.push((bone as usize, "rotation", self.rotations(&rotations)));
            }
        }
        let channel = |(i, (node, path, _)): (usize, &(usize, &str, usize))| json!({ "sampler": i, "target": { "node": node, "path": path } });
        json!({
            "name": clip.name,
            "samplers": Vec::from_iter(tracks.iter().map(|(.., values)| json!({ "input": times, "output": values }))),
            "channels": Vec::from_iter(tracks.iter().enumerate().map(channel)),
        })
    }

    fn finish(mut self, mut document: Value) -> Result<Vec<u8>, Box<dyn Error>> {
        self.views.insert(0, json!({ "buffer": 0, "byteLength": self.bytes.len() }));
        document["asset"] = json!({ "version": "2.0", "generator": "Footwork" });
        document["scene"] = 0.into();
        document["buffers"] = json!([{ "byteLength": self.bytes.len() }]);
        document["bufferViews"] = self.views.into();
        document["accessors"] = self.accessors.into();
        let header = Header { magic: *b"glTF", version: 2, length: 0 };
        Ok(Glb {
            header,
            json: serde_json::to_vec(&document)?.into(),
            bin: Some(Cow::Owned(self.bytes)),
        }
        .to_vec()?)
    }
}
