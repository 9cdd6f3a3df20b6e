//! A test character as a text FBX file. Like Mixamo's, it has an empty take before its clips.

use glam::{DAffine3, DMat4, DQuat, DVec3, EulerRot};

use super::{TestCharacter, TestClip, walk::KEYS};

/// FBX's units of time in a second.
const TICKS: f64 = 46_186_158_000.0;

#[derive(Default)]
struct Document {
    objects: String,
    connections: String,
    count: usize,
}

fn array(name: &str, values: impl IntoIterator<Item = impl ToString>) -> String {
    let values: Vec<_> = values.into_iter().map(|it| it.to_string()).collect();
    format!("{name}: *{} {{\na: {}\n}}\n", values.len(), values.join(","))
}

fn degrees(rotation: DQuat) -> DVec3 {
    let (z, y, x) = rotation.to_euler(EulerRot::ZYX);
    DVec3::new(x, y, z).map(f64::to_degrees)
}

impl Document {
    /// Returns its id. The scene's is 0.
    fn add(&mut self, class: &str, name: &str, kind: &str, body: &str) -> usize {
        self.count += 1;
        self.objects +=
            &format!("{class}: {}, \"{class}::{name}\", \"{kind}\" {{\n{body}}}\n", self.count);
        self.count
    }

    fn link(&mut self, child: usize, parent: usize) {
        self.connections += &format!("C: \"OO\",{child},{parent}\n");
    }

    fn drive(&mut self, child: usize, parent: usize, property: &str) {
        self.connections += &format!("C: \"OP\",{child},{parent}, \"{property}\"\n");
    }

    fn mesh(&mut self, character: &TestCharacter, bones: &[usize]) {
        let corners = character.corners();
        let indices = (0..corners.len() as i64).map(|it| if it % 3 == 2 { !it } else { it });
        let body = array("Vertices", corners.iter().flat_map(|it| it.0.to_array()))
            + &array("PolygonVertexIndex", indices);
        let (model, geometry) =
            (self.add("Model", "Body", "Mesh", ""), self.add("Geometry", "", "Mesh", &body));
        let skin = self.add("Deformer", "", "Skin", "");
        [(model, 0), (geometry, model), (skin, geometry)]
            .into_iter()
            .for_each(|(child, parent)| self.link(child, parent));
        for (joint, global) in character.rest_globals().into_iter().enumerate() {
            let own = Vec::from_iter((0..corners.len()).filter(|&it| corners[it].1 == joint));
            let matrix = |name, it: DAffine3| array(name, DMat4::from(it).to_cols_array());
            let weights = array("Indexes", &own) + &array("Weights", own.iter().map(|_| 1));
            let body =
                weights + &matrix("Transform", global.inverse()) + &matrix("TransformLink", global);
            let cluster = self.add("Deformer", "", "Cluster", &body);
            self.link(cluster, skin);
            self.link(bones[joint], cluster);
        }
    }

    fn clip(&mut self, character: &TestCharacter, clip: &TestClip, bones: &[usize]) {
        let (stack, layer) = (
            self.add("AnimationStack", &clip.name, "", ""),
            self.add("AnimationLayer", "", "", ""),
        );
        self.link(layer, stack);
        let keys: Vec<_> =
            (0..=KEYS).map(|key| character.locals(&clip.globals(character, key))).collect();
        let times = array("KeyTime", (0..=KEYS).map(|key| (clip.time(key) * TICKS) as i64));
        let linear = array("KeyAttrFlags", [4])
            + &array("KeyAttrDataFloat", [0; 4])
            + &array("KeyAttrRefCount", [KEYS + 1]);
        for (joint, &bone) in bones.iter().enumerate() {
            let mut angles: Vec<_> = keys.iter().map(|it| degrees(it[joint].1)).collect();
            for key in 1..angles.len() {
                let turns = ((angles[key] - angles[key - 1]) / 360.0).round();
                angles[key] -= turns * 360.0;
            }
            let positions = keys.iter().map(|it| it[joint].2).collect();
            for (property, values) in [("Lcl Rotation", angles), ("Lcl Translation", positions)] {
                let node = self.add("AnimationCurveNode", "", "", "");
                self.link(node, layer);
                self.drive(node, bone, property);
                for (axis, name) in ["d|X", "d|Y", "d|Z"].into_iter().enumerate() {
                    let body = format!(
                        "{times}{}{linear}",
                        array("KeyValueFloat", values.iter().map(|it| it[axis]))
                    );
                    let curve = self.add("AnimationCurve", "", "", &body);
                    self.drive(curve, node, name);
                }
            }
        }
    }
}

pub(super) fn text(character: &TestCharacter) -> String {
    let (mut file, mut bones) = (Document::default(), Vec::new());
    for (joint, (scale, rotation, position)) in
        character.joints().iter().zip(character.saved_locals())
    {
        let property = |(name, DVec3 { x, y, z })| {
            format!("P: \"{name}\", \"{name}\", \"\", \"A\",{x},{y},{z}\n")
        };
        let all = [
            ("Lcl Translation", position),
            ("Lcl Rotation", degrees(rotation)),
            ("Lcl Scaling", scale),
        ];
        let bone = file.add(
            "Model",
            &joint.name,
            "LimbNode",
            &format!(
                "Properties70: {{\nP: \"InheritType\", \"enum\", \"\", \"\",1\n{}}}\n",
                all.map(property).concat()
            ),
        );
        let attribute = file.add("NodeAttribute", "", "LimbNode", "");
        file.link(attribute, bone);
        file.link(bone, joint.parent.map_or(0, |it| bones[it]));
        bones.push(bone);
    }
    if character.has_mesh {
        file.mesh(character, &bones);
    }
    file.add("AnimationStack", "Take 001", "", "");
    character.clips.iter().for_each(|clip| file.clip(character, clip, &bones));
    let Document { objects, connections, .. } = file;
    format!(
        "; FBX 7.4.0 project file\nFBXHeaderExtension: {{\nFBXVersion: 7400\n}}\nObjects: {{\n{objects}}}\nConnections: {{\n{connections}}}\n"
    )
}
