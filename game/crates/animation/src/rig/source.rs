//! A glTF file's nodes and clips, before retargeting.

use std::path::{Path, PathBuf};

use footwork_controller::files::FileError;
use glam::{DAffine3, DQuat, DVec3, DVec4, Vec4};
use gltf::{
    accessor::{DataType, Dimensions},
    animation::{Interpolation, Property},
};

use crate::gltf_data::{GltfData, refusal};

/// The deepest that nodes may nest.
const MAX_DEPTH: usize = 256;

/// A node's translation, rotation and scale.
#[derive(Clone, Copy, Debug)]
pub(super) struct LocalTransform {
    translation: DVec3,
    rotation: DQuat,
    scale: DVec3,
}

impl LocalTransform {
    fn affine(&self) -> DAffine3 {
        DAffine3::from_scale_rotation_translation(self.scale, self.rotation, self.translation)
    }
}

pub(super) struct GltfNode {
    pub name: String,
    pub parent: Option<usize>,
    rest: LocalTransform,
}

struct Channel {
    node: usize,
    property: Property,
    interpolation: Interpolation,
    times: Vec<f32>,
    values: Vec<Vec4>,
}

impl Channel {
    fn at(&self, time: f64) -> DVec4 {
        let last = self.times.len() - 1;
        let to = self.times.partition_point(|&key| f64::from(key) <= time).min(last);
        let from = to.max(1) - 1;
        let span = f64::from(self.times[to] - self.times[from]);
        let t = if span > 0.0 {
            ((time - f64::from(self.times[from])) / span).clamp(0.0, 1.0)
        } else {
            0.0
        };
        let value = |index: usize| self.values[index].as_dvec4();
        match self.interpolation {
            Interpolation::Step => value(if t < 1.0 { from } else { to }),
            Interpolation::Linear if self.property == Property::Rotation => {
                let [from, to] =
                    [from, to].map(|key| DQuat::from_vec4(value(key).normalize_or(DVec4::W)));
                from.slerp(to, t).into()
            }
            Interpolation::Linear => value(from).lerp(value(to), t),
            // Each key is three values: the slope in, the value, and the slope out.
            Interpolation::CubicSpline => {
                value(3 * from + 1).lerp(value(3 * to + 1), t * t * (3.0 - 2.0 * t))
                    + (value(3 * from + 2) * (1.0 - t) - value(3 * to) * t) * (t * (1.0 - t) * span)
            }
        }
    }
}

/// One clip of a file.
pub(super) struct SourceClip {
    channels: Vec<Channel>,
    pub start: f64,
    pub seconds: f64,
}

pub(super) struct GltfFile {
    pub path: PathBuf,
    pub nodes: Vec<GltfNode>,
    document: gltf::Document,
    buffers: Vec<Vec<u8>>,
}

impl GltfFile {
    pub fn load(path: &Path) -> Result<Self, FileError> {
        // Only nodes and clips are read, each with checks of its own, so meshes may use anything.
        let mut data = GltfData::load(path)?;
        let (buffers, document) = (data.take_buffers(path)?, data.document);
        let nodes = nodes(&document).map_err(|cause| refusal(path, cause))?;
        Ok(Self { path: path.to_owned(), nodes, document, buffers })
    }

    pub fn node(&self, name: &str) -> Option<usize> {
        self.nodes.iter().position(|node| node.name == name)
    }

    /// A node and then its ancestors.
    pub fn ancestry(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(node), |&node| self.nodes[node].parent)
    }

    pub fn clip_names(&self) -> impl Iterator<Item = &str> {
        self.document.animations().map(|clip| clip.name().unwrap_or_default())
    }

    /// The clip at `index` among [`Self::clip_names`].
    pub fn clip(&self, index: usize) -> Result<SourceClip, &'static str> {
        let clip = &self.document.as_json().animations[index];
        let mut channels = Vec::new();
        for channel in &clip.channels {
            let property = channel.target.path.ok().ok_or("it moves an unknown property")?;
            if property == Property::MorphTargetWeights {
                continue;
            }
            let sampler =
                clip.samplers.get(channel.sampler.value()).ok_or("a sampler is missing")?;
            let interpolation = sampler.interpolation.ok().ok_or("its interpolation is unknown")?;
            let times: Vec<_> = self.numbers(sampler.input.value())?.iter().map(|v| v.x).collect();
            let (node, values) =
                (channel.target.node.value(), self.numbers(sampler.output.value())?);
            let each = if interpolation == Interpolation::CubicSpline { 3 } else { 1 };
            if times.is_empty() || !times.is_sorted() || values.len() != times.len() * each {
                return Err("its times and values do not agree");
            }
            if node >= self.nodes.len() {
                return Err("it moves a node that is missing");
            }
            channels.push(Channel { node, property, interpolation, times, values });
        }
        let times = || channels.iter().flat_map(|channel| &channel.times).copied();
        let start = times().reduce(f32::min).ok_or("it moves nothing")?;
        let seconds = times().fold(start, f32::max) - start;
        Ok(SourceClip { channels, start: start.into(), seconds: seconds.into() })
    }

    fn numbers(&self, accessor: usize) -> Result<Vec<Vec4>, &'static str> {
        const DAMAGED: &str = "its data is damaged or cut short";
        let root = self.document.as_json();
        let accessor = root.accessors.get(accessor).ok_or(DAMAGED)?;
        if accessor.sparse.is_some() {
            return Err("it is stored as a sparse accessor");
        }
        let view = accessor.buffer_view.and_then(|view| root.get(view)).ok_or(DAMAGED)?;
        let kind = accessor.component_type.as_ref().ok().ok_or(DAMAGED)?.0;
        let width = accessor.type_.ok().as_ref().map(Dimensions::multiplicity).filter(|&n| n <= 4);
        let size = width.ok_or(DAMAGED)? * kind.size();
        let stride = view.byte_stride.map_or(size, |stride| stride.0).max(size);
        let start =
            [view.byte_offset, accessor.byte_offset].map(|at| at.map_or(0, |at| at.0 as usize));
        let buffer = self.buffers.get(view.buffer.value()).ok_or(DAMAGED)?;
        let bytes = buffer.get(start[0].saturating_add(start[1])..).ok_or(DAMAGED)?;
        let number = |bytes: &[u8]| match (kind, bytes) {
            (DataType::F32, &[a, b, c, d]) => f32::from_le_bytes([a, b, c, d]),
            (DataType::I16, &[a, b]) => f32::from(i16::from_le_bytes([a, b])) / 32767.0,
            (DataType::I8, &[a]) => f32::from(a as i8) / 127.0,
            _ => f32::NAN,
        };
        let element = |bytes: &[u8]| {
            let mut value = Vec4::ZERO;
            let parts = bytes.get(..size)?.chunks(kind.size());
            parts.enumerate().for_each(|(i, part)| value[i] = number(part));
            value.is_finite().then_some(value)
        };
        let count = accessor.count.0 as usize;
        let values: Option<Vec<_>> = bytes.chunks(stride).take(count).map(element).collect();
        values.filter(|values| values.len() == count).ok_or(DAMAGED)
    }

    /// A sampler of the model-space transforms of `wanted` nodes: at rest, or at a time of a clip.
    pub fn sampler(
        &self,
        wanted: &[usize],
    ) -> impl FnMut(Option<(&SourceClip, f64)>) -> Vec<DAffine3> {
        let mut needed: Vec<_> = wanted.iter().flat_map(|&node| self.ancestry(node)).collect();
        needed.sort_by_cached_key(|&node| (self.ancestry(node).count(), node));
        needed.dedup();
        let mut locals: Vec<_> = self.nodes.iter().map(|node| node.rest).collect();
        let mut globals = vec![DAffine3::IDENTITY; self.nodes.len()];
        move |when| {
            needed.iter().for_each(|&node| locals[node] = self.nodes[node].rest);
            for (channel, time) in when
                .iter()
                .flat_map(|(clip, time)| clip.channels.iter().map(move |channel| (channel, *time)))
            {
                let (local, value) = (&mut locals[channel.node], channel.at(time));
                match channel.property {
                    Property::Rotation => {
                        local.rotation = DQuat::from_vec4(value.normalize_or(DVec4::W))
                    }
                    Property::Translation => local.translation = value.truncate(),
                    _ => local.scale = value.truncate(),
                }
            }
            for &node in &needed {
                let parent =
                    self.nodes[node].parent.map_or(DAffine3::IDENTITY, |parent| globals[parent]);
                globals[node] = parent * locals[node].affine();
            }
            wanted.iter().map(|&node| globals[node]).collect()
        }
    }
}

fn nodes(document: &gltf::Document) -> Result<Vec<GltfNode>, String> {
    let node = |node: gltf::Node| {
        let (translation, rotation, scale) = node.transform().decomposed();
        let [translation, scale] = [translation, scale].map(|v| DVec3::from(v.map(f64::from)));
        let rotation = DQuat::from_vec4(Vec4::from(rotation).as_dvec4().normalize_or(DVec4::W));
        GltfNode {
            name: node.name().unwrap_or_default().to_owned(),
            parent: None,
            rest: LocalTransform { translation, rotation, scale },
        }
    };
    let mut nodes: Vec<_> = document.nodes().map(node).collect();
    for (parent, node) in document.as_json().nodes.iter().enumerate() {
        for child in node.children.iter().flatten() {
            nodes.get_mut(child.value()).ok_or("a node's child is missing")?.parent = Some(parent);
        }
    }
    let ancestors = |node| std::iter::successors(Some(node), |&node: &usize| nodes[node].parent);
    match (0..nodes.len()).find(|&node| ancestors(node).nth(MAX_DEPTH).is_some()) {
        Some(node) => Err(format!(
            "`{}` is its own ancestor, or is nested over {MAX_DEPTH} deep",
            nodes[node].name
        )),
        None => Ok(nodes),
    }
}

/// Converts glTF's `Checked` to an `Option`.
trait CheckedExt<T> {
    fn ok(self) -> Option<T>;
}

impl<T> CheckedExt<T> for gltf::json::validation::Checked<T> {
    fn ok(self) -> Option<T> {
        if let Self::Valid(value) = self { Some(value) } else { None }
    }
}
