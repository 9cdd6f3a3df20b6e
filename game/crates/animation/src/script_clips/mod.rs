//! Clips that a game's scripts play over the character's own movement.

mod packed;
mod playback;
mod request;

use footwork_controller::{
    math::{lerp, yaw_turn},
    movement::{Body, RootMotion, Tuning},
};
use glam::{DVec2, Vec3Swizzles};
pub use packed::PackedClip;
use playback::Playback;
pub use request::{ClipEvent, ClipEventKind, ClipRequest, Layer, UnknownClip};

use crate::{Bone, Rig, matching::Playhead, rig::STANDARD_HEIGHT, skeleton::Posture};

/// From the bottom up.
#[doc(hidden)]
pub const LAYERS: [Layer; 3] = [Layer::Overlay, Layer::WholeBody, Layer::UpperBody];

/// How much of an upper-body clip the spine and the chest take. The bones above take all of it.
const SPINE_WEIGHT: f64 = 0.3;
const CHEST_WEIGHT: f64 = 0.65;

/// The whole-body clip that has the most weight.
#[derive(Clone, Copy, Debug)]
pub(crate) struct WholeBodyClip {
    pub playhead: Playhead,
    pub rate: f64,
    /// Degrees from the character's facing to the clip's.
    pub yaw: f64,
}

/// What the body's root motion should become.
#[derive(Clone, Debug)]
enum MotionChange {
    Start { clip: usize, speed: f64 },
    Stop,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct ScriptClips {
    /// Oldest first. A layer has several only while they blend.
    playing: Vec<Playback>,
    events: Vec<ClipEvent>,
    motion: Option<MotionChange>,
}

impl ScriptClips {
    pub fn play(&mut self, rig: &Rig, request: &ClipRequest) -> Result<(), UnknownClip> {
        let playback = Playback::new(rig.script_clip(&request.clip)?, request);
        self.end(request.layer, Playback::cover);
        if playback.moves_the_capsule() {
            self.motion =
                Some(MotionChange::Start { clip: playback.clip, speed: playback.speed() });
        }
        self.playing.push(playback);
        Ok(())
    }

    pub fn stop(&mut self, layer: Layer) {
        self.end(layer, Playback::fade_out);
    }

    fn end(&mut self, layer: Layer, then: fn(&mut Playback)) {
        for playback in self.playing.iter_mut().filter(|it| it.layer() == layer) {
            if playback.is_running() && playback.moves_the_capsule() {
                self.motion = Some(MotionChange::Stop);
            }
            playback.interrupt(&mut self.events);
            then(playback);
        }
    }

    /// The clip on `layer`, unless it has ended or been stopped.
    pub fn current(&self, layer: Layer) -> Option<&ClipRequest> {
        self.playing.iter().rfind(|it| it.layer() == layer).and_then(Playback::current)
    }

    pub fn take_events(&mut self) -> Vec<ClipEvent> {
        std::mem::take(&mut self.events)
    }

    pub fn take_root_motion(
        &mut self,
        rig: &Rig,
        body: &Body,
        tuning: &Tuning,
    ) -> Option<RootMotion> {
        match self.motion.take()? {
            MotionChange::Stop => body
                .root_motion()
                .filter(|it| it.is_a_path())
                .map(|_| RootMotion::force(DVec2::ZERO, 0.0)),
            MotionChange::Start { clip, speed } => {
                let (clip, scale) = (
                    rig.clip(rig.script_clips[clip].clip),
                    tuning.capsule_height / STANDARD_HEIGHT,
                );
                let offset = |fraction: f64| {
                    clip.root(fraction * clip.seconds()).place - clip.root(0.0).place
                };
                Some(RootMotion::along(
                    |it| offset(it).xz() * scale,
                    body.facing,
                    clip.seconds() / speed,
                ))
            }
        }
    }

    pub fn advance(&mut self, rig: &Rig, dt: f64) {
        for playback in &mut self.playing {
            let has_looped = playback.advance(rig, dt, &mut self.events);
            if has_looped && playback.is_running() && playback.moves_the_capsule() {
                self.motion =
                    Some(MotionChange::Start { clip: playback.clip, speed: playback.speed() });
            }
        }
        // A covered clip goes once the one above it is at full weight, or begins to fade.
        for index in (0..self.playing.len()).rev() {
            let (it, later) = (&self.playing[index], &self.playing[index + 1..]);
            let above = later.iter().find(|other| other.layer() == it.layer());
            if it.is_spent() || above.is_some_and(|it| it.weight() == 1.0) {
                self.playing.remove(index);
            } else if it.is_covered() && above.is_none_or(Playback::is_fading_out) {
                self.playing[index].fade_out();
            }
        }
    }

    /// How much of a layer's bones its clips have, from 0 to 1.
    pub fn weight(&self, layer: Layer) -> f64 {
        let weights = self.playing.iter().filter(|it| it.layer() == layer).map(Playback::weight);
        weights.fold(0.0, |below, weight| lerp(below, 1.0, weight))
    }

    /// The clip that the feet follow, if one has over half of the legs.
    pub fn whole_body(&self, rig: &Rig) -> Option<WholeBodyClip> {
        let it =
            self.playing.iter().rfind(|it| it.layer() == Layer::WholeBody && it.weight() > 0.5)?;
        Some(WholeBodyClip { playhead: it.playhead(rig), rate: it.speed(), yaw: it.yaw(rig) })
    }

    /// Blends the clips over `posture`. `twist` is in degrees, from the legs to the character's facing.
    pub fn apply(&self, rig: &Rig, mut posture: Posture, twist: f64) -> Posture {
        let of_layer = |layer| self.playing.iter().filter(move |it| it.layer() == layer);
        for playback in LAYERS.into_iter().flat_map(of_layer) {
            let (playhead, weight) = (playback.playhead(rig), playback.weight());
            let mut clip = rig.clip(playhead.clip).posture(playhead.time);
            posture = match playback.layer() {
                Layer::WholeBody => {
                    let turn = yaw_turn(twist + playback.yaw(rig));
                    (clip.hips, clip.turns[Bone::Hips]) =
                        (turn * clip.hips, turn * clip.turns[Bone::Hips]);
                    posture.blend(&clip, weight)
                }
                layer => blend_upper_body(&posture, &clip, weight, layer),
            };
        }
        posture
    }
}

/// The spine is blended in model space, so that a blow goes straight ahead however the hips swing.
/// The arms are blended relative to the chest, so that they take the short way round.
fn blend_upper_body(base: &Posture, clip: &Posture, weight: f64, layer: Layer) -> Posture {
    let (from, to) = (base.global_turns(), clip.global_turns());
    let mut global = from;
    for bone in Bone::ALL.into_iter().take_while(|&it| it != Bone::LeftThigh) {
        let fraction = match bone {
            Bone::Hips => 0.0,
            Bone::Spine => SPINE_WEIGHT,
            Bone::Chest => CHEST_WEIGHT,
            Bone::Neck | Bone::Head if layer == Layer::Overlay => 0.0,
            _ => 1.0,
        };
        global[bone] = match bone.parent().filter(|_| !bone.is_spine()) {
            Some(parent) => global[parent] * base.turns[bone].lerp(clip.turns[bone], weight),
            None => from[bone].lerp(to[bone], weight * fraction),
        };
    }
    Posture::from_global(base.hips, &global)
}
