//! A file's triangles, and what to draw them with.

use footwork_controller::{collision::Shape, files::FileError};
use glam::{DAffine3, DMat4, DVec3, Vec2, Vec3};

#[derive(Clone, Debug, Default)]
pub struct Meshes {
    pub parts: Vec<Part>,
    pub materials: Vec<Material>,
    /// Encoded, as in a PNG or JPEG file. One that cannot be read leaves its material plain.
    pub images: Vec<Result<Vec<u8>, FileError>>,
}

/// The triangles of one node that have one material, in model space and in the rest pose.
#[derive(Clone, Debug, Default)]
pub struct Part {
    pub node: usize,
    pub positions: Vec<DVec3>,
    /// One for each position. Without them the part is flat shaded.
    pub normals: Option<Vec<Vec3>>,
    pub uvs: Option<Vec<Vec2>>,
    /// If it is skinned, the nodes that move each position, with the heaviest first.
    pub influences: Option<Vec<[Influence; 4]>>,
    pub triangles: Vec<[u32; 3]>,
    pub material: Option<usize>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Influence {
    pub node: usize,
    pub weight: f32,
}

#[derive(Clone, Debug)]
pub struct Material {
    /// Linear RGBA.
    pub color: [f32; 4],
    pub image: Option<usize>,
    pub normal_map: Option<usize>,
    pub is_double_sided: bool,
}

/// A joint of a skin: its node, and the transform from the mesh's own space to the rest pose.
pub(crate) struct SkinJoint {
    pub node: usize,
    pub to_rest: DAffine3,
}

impl Meshes {
    #[must_use]
    pub fn transformed(mut self, transform: DAffine3) -> Self {
        self.parts.iter_mut().for_each(|part| part.transform(|_| transform));
        self
    }

    /// All of the triangles as one mesh.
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

impl Part {
    /// The nodes that move a vertex. In a part that is not skinned, that is the part's own node.
    pub fn influences_on(&self, vertex: usize) -> [Influence; 4] {
        let rigid = [1.0, 0.0, 0.0, 0.0].map(|weight| Influence { node: self.node, weight });
        self.influences.as_ref().map_or(rigid, |all| all[vertex])
    }

    /// Moves each vertex by the transform for its index.
    pub fn transform(&mut self, of_vertex: impl Fn(usize) -> DAffine3) {
        for (index, position) in self.positions.iter_mut().enumerate() {
            *position = of_vertex(index).transform_point3(*position);
        }
        for (index, normal) in self.normals.iter_mut().flatten().enumerate() {
            let to_normal = of_vertex(index).matrix3.inverse().transpose();
            *normal = (to_normal * normal.as_dvec3()).normalize_or(DVec3::Y).as_vec3();
        }
        if !self.positions.is_empty() && of_vertex(0).matrix3.determinant() < 0.0 {
            self.triangles.iter_mut().for_each(|it| it.swap(1, 2));
        }
    }

    /// Skins a part that is in its mesh's own space. `weights` gives a vertex's joints, by their index
    /// in `joints`. The four heaviest are kept, and a vertex with none follows the first joint.
    pub(crate) fn skin<W: Iterator<Item = (usize, f32)>>(
        &mut self,
        joints: &[SkinJoint],
        weights: impl Fn(usize) -> W,
    ) {
        let heaviest = |vertex| {
            let is_valid = |it: &(usize, f32)| it.0 < joints.len() && it.1 > 0.0 && it.1 < 1e6;
            let mut all: Vec<_> = weights(vertex).filter(is_valid).collect();
            all.sort_by(|a, b| b.1.total_cmp(&a.1));
            let (first, rest) = (all.first().copied().unwrap_or((0, 1.0)), all.iter().skip(1));
            let mut kept = [(first.0, 0.0); 4];
            kept.iter_mut().zip([&first].into_iter().chain(rest)).for_each(|(to, it)| *to = *it);
            let total: f32 = kept.iter().map(|it| it.1).sum();
            kept.map(|(joint, weight)| (&joints[joint], weight / total))
        };
        let kept: Vec<_> = (0..self.positions.len()).map(heaviest).collect();
        self.transform(|vertex| {
            let each = kept[vertex].map(|(it, weight)| DMat4::from(it.to_rest) * f64::from(weight));
            DAffine3::from_mat4(each.into_iter().sum())
        });
        let influence = |(joint, weight): (&SkinJoint, f32)| Influence { node: joint.node, weight };
        self.influences = Some(kept.into_iter().map(|it| it.map(influence)).collect());
    }
}
