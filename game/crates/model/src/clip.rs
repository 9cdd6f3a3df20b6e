//! A clip as its file has it, and sampling of it.

use glam::{DAffine3, DQuat, DVec4, Vec4};
use gltf::animation::{Interpolation, Property};

use crate::{LocalTransform, Nodes};

/// The keys of one property of one node.
pub(crate) struct Channel {
    pub node: usize,
    pub property: Property,
    pub interpolation: Interpolation,
    pub times: Vec<f32>,
    pub values: Vec<Vec4>,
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

pub struct SourceClip {
    channels: Vec<Channel>,
    start: f64,
    pub seconds: f64,
}

impl SourceClip {
    /// Each channel must have a key.
    pub(crate) fn new(channels: Vec<Channel>) -> Result<Self, String> {
        let times = || channels.iter().flat_map(|channel| &channel.times).copied();
        let start = times().reduce(f32::min).ok_or("it moves nothing")?;
        let seconds = times().fold(start, f32::max) - start;
        Ok(Self { channels, start: start.into(), seconds: seconds.into() })
    }
}

/// Gives the model-space transforms of some nodes at any time of a clip.
pub struct Sampler<'a> {
    nodes: &'a Nodes,
    start: f64,
    /// The wanted nodes and their ancestors, parents first, and the channels that move those.
    needed: Vec<usize>,
    channels: Vec<&'a Channel>,
    locals: Vec<LocalTransform>,
    globals: Vec<DAffine3>,
}

impl<'a> Sampler<'a> {
    pub fn new(nodes: &'a Nodes, clip: &'a SourceClip, wanted: &[usize]) -> Self {
        let mut is_needed = vec![false; nodes.len()];
        wanted.iter().flat_map(|&it| nodes.ancestry(it)).for_each(|it| is_needed[it] = true);
        Self {
            nodes,
            start: clip.start,
            needed: nodes.parents_first().iter().copied().filter(|&it| is_needed[it]).collect(),
            channels: clip.channels.iter().filter(|it| is_needed[it.node]).collect(),
            locals: nodes.iter().map(|node| node.local).collect(),
            globals: vec![DAffine3::IDENTITY; nodes.len()],
        }
    }

    /// Each node's transform, `seconds` after the clip's first key. Only the wanted ones are right.
    pub fn at(&mut self, seconds: f64) -> &[DAffine3] {
        for channel in &self.channels {
            let (local, value) = (&mut self.locals[channel.node], channel.at(self.start + seconds));
            match channel.property {
                Property::Rotation => {
                    local.rotation = DQuat::from_vec4(value.normalize_or(DVec4::W))
                }
                Property::Translation => local.translation = value.truncate(),
                _ => local.scale = value.truncate(),
            }
        }
        for &node in &self.needed {
            let parent = self.nodes[node].parent.map_or(DAffine3::IDENTITY, |it| self.globals[it]);
            self.globals[node] = parent * self.locals[node].affine();
        }
        &self.globals
    }
}
