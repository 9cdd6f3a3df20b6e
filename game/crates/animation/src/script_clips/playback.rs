//! One playing of a script's clip: its time, its weight and its events.

use footwork_controller::math::smoothstep;

use super::{ClipEvent, ClipEventKind, ClipRequest, Layer, request::Ending};
use crate::{Rig, matching::Playhead};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    Playing,
    /// Another clip is blending in over it.
    Covered,
    FadingOut,
}

#[derive(Clone, Debug)]
pub(super) struct Playback {
    /// Its index among the rig's script clips.
    pub clip: usize,
    request: ClipRequest,
    phase: Phase,
    /// In the clip's own seconds, counting every loop.
    time: f64,
    /// How many named events it has passed, counting every loop.
    events_passed: usize,
    /// From 0 to 1, before easing.
    blend: f64,
    is_ending: bool,
    has_reported_end: bool,
}

impl Playback {
    pub fn new(clip: usize, request: &ClipRequest) -> Self {
        Self {
            clip,
            request: request.clone(),
            phase: Phase::Playing,
            time: 0.0,
            events_passed: 0,
            blend: if request.blend_in > 0.0 { 0.0 } else { 1.0 },
            is_ending: false,
            has_reported_end: false,
        }
    }

    pub fn layer(&self) -> Layer {
        self.request.layer
    }

    pub fn speed(&self) -> f64 {
        self.request.speed
    }

    pub fn weight(&self) -> f64 {
        smoothstep(self.blend)
    }

    pub fn moves_the_capsule(&self) -> bool {
        self.request.has_root_motion && self.layer() == Layer::WholeBody
    }

    pub fn is_running(&self) -> bool {
        !self.has_reported_end
    }

    pub fn is_covered(&self) -> bool {
        self.phase == Phase::Covered
    }

    pub fn is_fading_out(&self) -> bool {
        self.phase == Phase::FadingOut || self.is_ending
    }

    pub fn is_spent(&self) -> bool {
        self.phase == Phase::FadingOut && self.blend == 0.0
    }

    pub fn current(&self) -> Option<&ClipRequest> {
        (self.phase == Phase::Playing).then_some(&self.request)
    }

    fn seconds(&self, rig: &Rig) -> f64 {
        rig.clip(rig.script_clips[self.clip].clip).seconds()
    }

    pub fn playhead(&self, rig: &Rig) -> Playhead {
        let is_looped = self.request.ending == Ending::Loop;
        let time = if is_looped { self.time % self.seconds(rig) } else { self.time };
        Playhead { clip: rig.script_clips[self.clip].clip, time }
    }

    /// Degrees from the character's facing. It turns in the second half, once it is on its feet.
    pub fn yaw(&self, rig: &Rig) -> f64 {
        self.request.start_yaw * (1.0 - smoothstep(2.0 * self.time / self.seconds(rig) - 1.0))
    }

    pub fn cover(&mut self) {
        self.phase = if self.phase == Phase::Playing { Phase::Covered } else { self.phase };
    }

    pub fn fade_out(&mut self) {
        self.phase = Phase::FadingOut;
    }

    pub fn interrupt(&mut self, events: &mut Vec<ClipEvent>) {
        self.report_end(ClipEventKind::Interrupted, events);
    }

    fn report_end(&mut self, kind: ClipEventKind, events: &mut Vec<ClipEvent>) {
        if !std::mem::replace(&mut self.has_reported_end, true) {
            events.push(self.event(kind));
        }
    }

    fn event(&self, kind: ClipEventKind) -> ClipEvent {
        ClipEvent { clip: self.request.clip.clone(), layer: self.layer(), kind }
    }

    /// Returns whether a loop began again.
    pub fn advance(&mut self, rig: &Rig, dt: f64, events: &mut Vec<ClipEvent>) -> bool {
        let ClipRequest { ending, speed, blend_in, blend_out, .. } = self.request;
        let (seconds, before) = (self.seconds(rig), self.time);
        self.time =
            (before + speed * dt).min(if ending == Ending::Loop { f64::MAX } else { seconds });
        self.report_named_events(rig, events);
        let step = |over: f64| if over > 0.0 { dt / over } else { 1.0 };
        self.blend = match self.phase {
            Phase::Playing => (self.blend + step(blend_in)).min(1.0),
            Phase::Covered => self.blend,
            Phase::FadingOut => (self.blend - step(blend_out)).max(0.0),
        };
        if ending == Ending::BlendOut && self.phase == Phase::Playing {
            // It has blended out by its last frame, though never before its middle.
            let (left, over) =
                ((seconds - self.time) / speed, blend_out.min(seconds / speed / 2.0));
            self.is_ending = left <= over;
            self.blend =
                if self.is_ending { self.blend.min(left / over.max(1e-9)) } else { self.blend };
        }
        if ending != Ending::Loop && self.time >= seconds {
            self.report_end(ClipEventKind::Finished, events);
            if ending == Ending::BlendOut {
                self.fade_out();
            }
        }
        ending == Ending::Loop && (before / seconds).floor() < (self.time / seconds).floor()
    }

    fn report_named_events(&mut self, rig: &Rig, events: &mut Vec<ClipEvent>) {
        let named = &rig.script_clips[self.clip].events;
        while self.is_running() && !named.is_empty() {
            let (lap, (time, name)) =
                (self.events_passed / named.len(), &named[self.events_passed % named.len()]);
            if lap > 0 && self.request.ending != Ending::Loop
                || lap as f64 * self.seconds(rig) + time > self.time
            {
                return;
            }
            events.push(self.event(ClipEventKind::Named(name.clone())));
            self.events_passed += 1;
        }
    }
}
