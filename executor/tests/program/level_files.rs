//! Levels as other programs write them, for the tests of `reach` and of loading.

use std::{fmt::Write, fs, path::Path};

use fyrox::{
    core::{algebra::Vector3, pool::Handle, visitor::Visitor},
    scene::{
        Scene,
        base::BaseBuilder,
        mesh::{
            MeshBuilder,
            surface::{CUBE, SurfaceBuilder},
        },
        node::Node,
    },
};
use serde_json::json;

/// Two opposite corners.
pub type Block = [[f32; 3]; 2];

/// A closed room of 6 x 12 m round the origin.
pub const ROOM: [Block; 5] = [
    [[-3.0, -1.0, -4.0], [3.0, 0.0, 8.0]],
    [[-3.2, -1.0, -4.0], [-3.0, 3.0, 8.0]],
    [[3.0, -1.0, -4.0], [3.2, 3.0, 8.0]],
    [[-3.2, -1.0, -4.2], [3.2, 3.0, -4.0]],
    [[-3.2, -1.0, 8.0], [3.2, 3.0, 8.2]],
];

pub struct Mesh {
    pub vertices: Vec<[f32; 3]>,
    triangles: Vec<[u32; 3]>,
}

impl Mesh {
    pub fn of(blocks: impl IntoIterator<Item = Block>) -> Self {
        const FACES: [[u32; 4]; 6] =
            [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
        let (mut vertices, mut triangles) = (Vec::new(), Vec::new());
        for block in blocks {
            let first = vertices.len() as u32;
            vertices.extend(
                (0..8).map(|corner: usize| [0, 1, 2].map(|axis| block[corner >> axis & 1][axis])),
            );
            let halves = FACES.iter().flat_map(|&[a, b, c, d]| [[a, b, c], [a, c, d]]);
            triangles.extend(halves.map(|it| it.map(|corner| first + corner)));
        }
        Self { vertices, triangles }
    }

    pub fn in_centimetres_with_z_up(mut self) -> Self {
        self.vertices.iter_mut().for_each(|it| *it = [it[0], -it[2], it[1]].map(|it| 100.0 * it));
        self
    }

    pub fn obj(&self) -> String {
        let mut text = String::new();
        self.vertices.iter().for_each(|[x, y, z]| writeln!(text, "v {x} {y} {z}").unwrap());
        self.triangles
            .iter()
            .for_each(|[a, b, c]| writeln!(text, "f {} {} {}", a + 1, b + 1, c + 1).unwrap());
        text
    }

    pub fn glb(&self) -> Vec<u8> {
        let positions = self.vertices.as_flattened().iter().flat_map(|it| it.to_le_bytes());
        let data: Vec<_> = positions
            .chain(self.triangles.as_flattened().iter().flat_map(|it| it.to_le_bytes()))
            .collect();
        let document = json!({
            "asset": {"version": "2.0"},
            "scenes": [{"nodes": [0]}],
            "nodes": [{"mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
            "accessors": [
                {"bufferView": 0, "componentType": 5126, "count": self.vertices.len(), "type": "VEC3", "min": [0, 0, 0], "max": [0, 0, 0]},
                {"bufferView": 0, "byteOffset": 12 * self.vertices.len(), "componentType": 5125, "count": 3 * self.triangles.len(), "type": "SCALAR"},
            ],
            "bufferViews": [{"buffer": 0, "byteLength": data.len()}],
            "buffers": [{"byteLength": data.len()}],
        });
        let mut text = document.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let size = |bytes: usize| (bytes as u32).to_le_bytes();
        let whole = size(28 + text.len() + data.len());
        [
            b"glTF",
            &size(2),
            &whole,
            &size(text.len()),
            b"JSON",
            &text[..],
            &size(data.len()),
            b"BIN\0",
            &data,
        ]
        .concat()
    }

    /// A text FBX file that says it is in centimetres, with Z up.
    pub fn fbx(&self) -> String {
        let list = |name: &str, items: Vec<String>| {
            format!("\t\t{name}: *{} {{\n\t\t\ta: {}\n\t\t}}\n", items.len(), items.join(","))
        };
        let vertices =
            list("Vertices", self.vertices.as_flattened().iter().map(f32::to_string).collect());
        let corners =
            self.triangles.iter().flat_map(|&[a, b, c]| [a as i32, b as i32, !(c as i32)]);
        let corners = list("PolygonVertexIndex", corners.map(|it| it.to_string()).collect());
        format!(
            "; FBX 7.4.0 project file\nFBXHeaderExtension:  {{\n\tFBXVersion: 7400\n}}\n\
             GlobalSettings:  {{\n\tProperties70:  {{\n\t\tP: \"UpAxis\", \"int\", \"Integer\", \"\",2\n\
             \t\tP: \"UnitScaleFactor\", \"double\", \"Number\", \"\",1\n\t}}\n}}\n\
             Objects:  {{\n\tGeometry: 1, \"Geometry::\", \"Mesh\" {{\n{vertices}{corners}\t}}\n\
             \tModel: 2, \"Model::Room\", \"Mesh\" {{\n\t\tProperties70:  {{\n\t\t}}\n\t}}\n}}\n\
             Connections:  {{\n\tC: \"OO\",2,0\n\tC: \"OO\",1,2\n}}\n"
        )
    }
}

/// Adds a mesh with no collider.
pub fn add_block(scene: &mut Scene, [from, to]: Block) -> Handle<Node> {
    let (from, to) = (Vector3::from(from), Vector3::from(to));
    let surface = SurfaceBuilder::new(CUBE.resource()).build();
    let mesh =
        MeshBuilder::new(BaseBuilder::new()).with_surfaces(vec![surface]).build(&mut scene.graph);
    scene.graph[mesh].local_transform_mut().set_position((from + to) / 2.0).set_scale(to - from);
    mesh.to_base()
}

pub fn save(scene: &mut Scene, path: &Path) {
    let mut visitor = Visitor::new();
    scene.save("Scene", &mut visitor).unwrap();
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    visitor.save_ascii_to_file(path).unwrap();
}
