//! The sound nodes that one character's sounds are played on.

use footwork_animation::sound_cues::SoundCue;
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{
        base::BaseBuilder,
        graph::Graph,
        node::Node,
        sound::{Sound, SoundBuilder},
    },
};

use crate::Sounds;

/// So many play at once. They are used in turn, because with no audio device none ever ends.
const VOICES: usize = 4;

/// Within this many metres a sound is at its full volume, so that both cameras hear the same.
const NEAR: f32 = 4.0;

#[derive(Default)]
pub(super) struct SoundNodes {
    nodes: [Handle<Sound>; VOICES],
}

impl SoundNodes {
    pub fn play(&mut self, graph: &mut Graph, character: Handle<Node>, cue: SoundCue) {
        let Some(script) = graph[character].try_get_script::<Sounds>() else { return };
        let (Some(sample), volume) = (script.sample(cue.cause), *script.volume) else { return };
        self.nodes.rotate_left(1);
        if graph.try_get(self.nodes[0]).is_err() {
            self.nodes[0] = SoundBuilder::new(BaseBuilder::new().with_name("Voice"))
                .with_radius(NEAR)
                .build(graph);
            graph.link_nodes(self.nodes[0], character);
        }
        let voice = &mut graph[self.nodes[0]];
        voice.set_buffer(Some(sample));
        voice.set_gain(volume * cue.gain as f32);
        voice.set_pitch(cue.pitch);
        voice.set_playback_time(0.0);
        voice.play();
    }
}
