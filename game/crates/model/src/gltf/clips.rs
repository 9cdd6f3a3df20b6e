//! A glTF file's clips. The document has not been validated, so each index is checked.

use glam::Vec4;
use gltf::{
    accessor::{DataType, Dimensions},
    animation::{Interpolation, Property},
};

use super::Gltf;
use crate::clip::Channel;

impl Gltf {
    pub(super) fn channels(&self, index: usize) -> Result<Vec<Channel>, &'static str> {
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
            let times = self.numbers::<1>(sampler.input.value())?.into_flattened();
            let (node, values) =
                (channel.target.node.value(), self.numbers(sampler.output.value())?);
            let values: Vec<_> = values.into_iter().map(Vec4::from_array).collect();
            let each = if interpolation == Interpolation::CubicSpline { 3 } else { 1 };
            if times.is_empty() || !times.is_sorted() || values.len() != times.len() * each {
                return Err("its times and values do not agree");
            }
            if node >= self.document.nodes().len() {
                return Err("it moves a node that is missing");
            }
            channels.push(Channel { node, property, interpolation, times, values });
        }
        Ok(channels)
    }

    /// An accessor's elements, each padded with zeros to `N` numbers.
    pub(super) fn numbers<const N: usize>(
        &self,
        accessor: usize,
    ) -> Result<Vec<[f32; N]>, &'static str> {
        const DAMAGED: &str = "its data is damaged or cut short";
        let root = self.document.as_json();
        let accessor = root.accessors.get(accessor).ok_or(DAMAGED)?;
        if accessor.sparse.is_some() {
            return Err("it is stored as a sparse accessor");
        }
        let view = accessor.buffer_view.and_then(|view| root.get(view)).ok_or(DAMAGED)?;
        let kind = accessor.component_type.as_ref().ok().ok_or(DAMAGED)?.0;
        let width = accessor.type_.ok().as_ref().map(Dimensions::multiplicity).filter(|&n| n <= N);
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
            let mut value = [0.0; N];
            let parts = bytes.get(..size)?.chunks(kind.size());
            parts.enumerate().for_each(|(i, part)| value[i] = number(part));
            value.iter().all(|it| it.is_finite()).then_some(value)
        };
        let count = accessor.count.0 as usize;
        let values: Option<Vec<_>> = bytes.chunks(stride).take(count).map(element).collect();
        values.filter(|values| values.len() == count).ok_or(DAMAGED)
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
