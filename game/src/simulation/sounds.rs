//! The sound nodes that one character's sounds are played on.

use footwork_animation::sound_cues::SoundCue;
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{
        graph::Graph,
        node::Node,
        sound::{Sound, SoundBufferResource, SoundBuilder},
    },
};

use crate::{Sounds, helper_nodes::helper_node};

/// So many play at once. They are used in turn, because with no audio device none ever ends.
const VOICES: usize = 4;

/// Within this many metres a sound is at its full volume, so that both cameras hear the same.
const NEAR: f32 = 4.0;

#[derive(Default)]
pub(super) struct SoundNodes {
    nodes: [Handle<Sound>; VOICES],
}

impl SoundNodes {
    /// Finds or makes the nodes, if the character has sounds.
    pub fn follow(&mut self, graph: &mut Graph, character: Handle<Node>) {
        if graph[character].has_script::<Sounds>()
            && self.nodes.iter().any(|&it| graph.try_get(it).is_err())
        {
            let sound = |base| SoundBuilder::new(base).with_radius(NEAR).build_node();
            self.nodes = std::array::from_fn(|index| {
                helper_node(graph, character, &format!("Voice {index}"), sound).to_variant()
            });
        }
    }

    /// `own_sample` replaces the one that the character's script has for the cue.
    pub fn play(
        &mut self,
        graph: &mut Graph,
        character: Handle<Node>,
        cue: SoundCue,
        own_sample: Option<SoundBufferResource>,
    ) {
        let Some(script) = graph[character].try_get_script::<Sounds>() else { return };
        let (sample, volume) = (own_sample.or_else(|| script.sample(cue.cause)), *script.volume);
        let Some(sample) = sample else { return };
        let Ok(voice) = graph.try_get_mut(self.nodes[0]) else { return };
        self.nodes.rotate_left(1);
        voice.set_buffer(Some(sample));
        voice.set_gain(volume * cue.gain as f32);
        voice.set_pitch(cue.pitch);
        voice.set_playback_time(0.0);
        voice.play();
    }
}
