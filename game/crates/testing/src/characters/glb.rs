//! A test character as binary glTF. Like many real ones, it has no material, and its mesh has the name
//! of one of its bones.

use footwork_animation::Bone;
use glam::{DMat4, DVec3};
use serde_json::{Value, json};

use super::{Naming, TestCharacter, TestClip, walk::KEYS};

#[derive(Default)]
struct Buffer {
    bytes: Vec<u8>,
    accessors: Vec<Value>,
    views: Vec<Value>,
}

impl Buffer {
    fn add(&mut self, kind: &str, component: u32, count: usize, bytes: Vec<u8>) -> usize {
        self.accessors.push(json!({ "bufferView": self.views.len(), "componentType": component, "type": kind, "count": count }));
        self.views.push(
            json!({ "buffer": 0, "byteOffset": self.bytes.len(), "byteLength": bytes.len() }),
        );
        self.bytes.extend(bytes);
        self.accessors.len() - 1
    }

    fn floats<const N: usize>(
        &mut self,
        kind: &str,
        values: impl Iterator<Item = [f64; N]>,
    ) -> usize {
        let values: Vec<_> = values.collect();
        let bytes = values.iter().flatten().flat_map(|&it| (it as f32).to_le_bytes()).collect();
        let index = self.add(kind, 5126, values.len(), bytes);
        for (name, pick) in [("min", f64::min as fn(f64, f64) -> f64), ("max", f64::max)] {
            self.accessors[index][name] =
                (0..N).map(|it| values.iter().map(|value| value[it]).reduce(pick)).collect();
        }
        index
    }

    fn animation(&mut self, character: &TestCharacter, clip: &TestClip) -> Value {
        let times = self.floats("SCALAR", (0..=KEYS).map(|key| [clip.time(key)]));
        let keys: Vec<_> =
            (0..=KEYS).map(|key| character.locals(&clip.globals(character, key))).collect();
        let (mut samplers, mut channels) = (Vec::new(), Vec::new());
        for node in 0..keys[0].len() {
            let rotations = self.floats("VEC4", keys.iter().map(|it| it[node].1.to_array()));
            let translations = self.floats("VEC3", keys.iter().map(|it| it[node].2.to_array()));
            for (path, output) in [("rotation", rotations), ("translation", translations)] {
                channels.push(
                    json!({ "sampler": samplers.len(), "target": { "node": node, "path": path } }),
                );
                samplers.push(json!({ "input": times, "output": output }));
            }
        }
        json!({ "name": clip.name, "samplers": samplers, "channels": channels })
    }
}

pub(super) fn bytes(character: &TestCharacter) -> Vec<u8> {
    let (joints, globals, mut buffer) =
        (character.joints(), character.rest_globals(), Buffer::default());
    let node = |(index, (scale, rotation, translation)): (usize, (DVec3, _, DVec3))| {
        let children =
            Vec::from_iter((0..joints.len()).filter(|&it| joints[it].parent == Some(index)));
        json!({ "name": joints[index].name, "scale": scale, "rotation": rotation, "translation": translation, "children": children })
    };
    let mut nodes: Vec<_> = character.saved_locals().into_iter().enumerate().map(node).collect();
    let animations: Vec<_> =
        character.clips.iter().map(|it| buffer.animation(character, it)).collect();
    let mut root = json!({ "asset": { "version": "2.0" }, "scenes": [{ "nodes": [0] }], "animations": animations });
    if character.has_mesh {
        let corners = character.corners();
        let normals = corners
            .chunks(3)
            .flat_map(|it| [(it[1].0 - it[0].0).cross(it[2].0 - it[0].0).normalize(); 3]);
        let attributes = json!({
            "POSITION": buffer.floats("VEC3", corners.iter().map(|it| it.0.to_array())),
            "NORMAL": buffer.floats("VEC3", normals.map(|it| it.to_array())),
            "JOINTS_0": buffer.add("VEC4", 5121, corners.len(), corners.iter().flat_map(|it| [it.1 as u8, 0, 0, 0]).collect()),
            "WEIGHTS_0": buffer.floats("VEC4", corners.iter().map(|_| [1.0, 0.0, 0.0, 0.0])),
        });
        let matrices = buffer
            .floats("MAT4", globals.iter().map(|it| DMat4::from(it.inverse()).to_cols_array()));
        root["meshes"] = json!([{ "primitives": [{ "attributes": attributes }] }]);
        root["skins"] =
            json!([{ "joints": Vec::from_iter(0..joints.len()), "inverseBindMatrices": matrices }]);
        root["scenes"][0]["nodes"] = json!([nodes.len(), 0]);
        nodes.push(json!({ "name": character.name_of(Bone::Head), "mesh": 0, "skin": 0 }));
    }
    if let Naming::Vrm(version) = character.naming {
        let name = |bone: Bone| {
            let words = [
                ("Forearm", "LowerArm"),
                ("Thigh", "UpperLeg"),
                ("Shin", "LowerLeg"),
                ("Toe", "Toes"),
            ];
            let name =
                words.iter().fold(format!("{bone:?}"), |name, (from, to)| name.replace(from, to));
            name[..1].to_lowercase() + &name[1..]
        };
        let bones = joints.iter().enumerate().filter_map(|(node, it)| Some((name(it.bone?), node)));
        let (extension, table): (_, Value) = match version {
            0 => ("VRM", bones.map(|(bone, node)| json!({ "bone": bone, "node": node })).collect()),
            _ => ("VRMC_vrm", bones.map(|(bone, node)| (bone, json!({ "node": node }))).collect()),
        };
        root["extensionsUsed"] = json!([extension]);
        root["extensions"] = json!({ extension: { "humanoid": { "humanBones": table } } });
    }
    root["nodes"] = nodes.into();
    root["buffers"] = json!([{ "byteLength": buffer.bytes.len() }]);
    (root["bufferViews"], root["accessors"]) = (buffer.views.into(), buffer.accessors.into());
    let header = gltf::binary::Header { magic: *b"glTF", version: 2, length: 0 };
    gltf::Glb { header, json: root.to_string().into_bytes().into(), bin: Some(buffer.bytes.into()) }
        .to_vec()
        .unwrap()
}
