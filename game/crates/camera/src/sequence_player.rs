//! Plays a sequence. Its effects are all derived from the current time, so there is nothing to clean
//! up: each ends with its section, however the sequence ends.

use std::sync::Arc;

use footwork_controller::math::{lerp, smoothstep};
use glam::DVec3;

use super::{
    Preset, Sequence, Shot, Subject,
    assets::{Section, Track},
    auto_rotate::aim_at,
    shake_mixer::ShakeMixer,
};

/// A skip blends back to play in this many seconds.
const SKIP_SECONDS: f64 = 0.5;

/// From further than this, in metres, a skip cuts instead: so fast a blend would look worse.
const MAX_SKIP_BLEND: f64 = 20.0;

#[derive(Clone, Debug, Default)]
pub(super) struct SequencePlayer {
    playing: Option<(Arc<Sequence>, f64)>,
    /// The last shot shown, if the sequence's own camera had any weight in it.
    shown: Option<Shot>,
    /// After a skip: the shot being blended out, and the seconds that are left.
    outgoing: Option<(Shot, f64)>,
}

impl SequencePlayer {
    pub fn play(&mut self, sequence: &Arc<Sequence>, mixer: &mut ShakeMixer) {
        self.stop(mixer);
        self.playing = Some((sequence.clone(), 0.0));
        self.trigger_shakes([-1.0, 0.0], mixer);
    }

    /// Ends all of its effects, and gives the input back at once.
    pub fn stop(&mut self, mixer: &mut ShakeMixer) {
        if let Some((_, time)) = self.playing {
            self.trigger_shakes([time, f64::INFINITY], mixer);
        }
        self.playing = None;
        self.outgoing = self.shown.take().map(|shot| (shot, SKIP_SECONDS)).or(self.outgoing);
    }

    pub fn skip(&mut self, mixer: &mut ShakeMixer) {
        if self.is_skippable() {
            self.stop(mixer);
        }
    }

    pub fn advance(&mut self, dt: f64, mixer: &mut ShakeMixer) {
        self.outgoing =
            self.outgoing.map(|(shot, left)| (shot, left - dt)).filter(|&(_, left)| left > 0.0);
        let Some((sequence, time)) = &mut self.playing else { return };
        let span = [*time, *time + dt];
        *time += dt;
        let is_over = *time >= sequence.seconds();
        self.trigger_shakes(span, mixer);
        if is_over {
            // One that ends on a shot, with no transition, still blends back.
            self.stop(mixer);
        }
    }

    /// Starts the shakes whose sections are entered between two times, and stops those that are left.
    fn trigger_shakes(&self, [before, now]: [f64; 2], mixer: &mut ShakeMixer) {
        for section in self.playing.iter().flat_map(|(sequence, _)| &sequence.sections) {
            match (&section.track, section.is_active(before), section.is_active(now)) {
                (Track::Shake(shake), false, true) => mixer.play(shake, 1.0),
                (Track::Shake(shake), true, false) => mixer.stop(shake),
                _ => {}
            }
        }
    }

    /// Its name and its time.
    pub fn now(&self) -> Option<(&Arc<str>, f64)> {
        self.playing.as_ref().map(|(sequence, time)| (&sequence.name, *time))
    }

    /// The active sections, the latest to begin first.
    fn current(&self) -> impl Iterator<Item = (&Section, f64)> {
        let all = self.playing.iter().flat_map(|(sequence, time)| {
            sequence.sections.iter().rev().map(move |section| (section, *time))
        });
        all.filter(|(section, time)| section.is_active(*time))
    }

    pub fn is_skippable(&self) -> bool {
        self.playing.as_ref().is_some_and(|(sequence, _)| sequence.skippable)
    }

    pub fn is_cinematic(&self) -> bool {
        self.current().any(|(section, _)| section.track == Track::Cinematic)
    }

    pub fn preset(&self) -> Option<&Preset> {
        self.current().find_map(|(section, _)| {
            if let Track::Preset(preset) = &section.track { Some(&**preset) } else { None }
        })
    }

    pub fn subject(&self) -> Option<Subject> {
        self.current().find_map(|(section, _)| {
            if let Track::LookAt(subject) = section.track { Some(subject) } else { None }
        })
    }

    pub fn caption(&self) -> Option<&str> {
        self.current().find_map(|(section, _)| {
            if let Track::Shot { caption, .. } = &section.track {
                Some(caption.as_str())
            } else {
                None
            }
        })
    }

    pub fn effects_scale(&self) -> f64 {
        let scale = |(section, time): (&Section, f64)| match section.track {
            Track::EffectsScale(scale) => lerp(
                1.0,
                scale,
                section.eased_in(time).min(section.eased_in(section.from + section.to - time)),
            ),
            _ => 1.0,
        };
        self.current().map(scale).product()
    }

    /// The shot to show instead of `gameplay`, if the sequence has any weight in it.
    pub fn override_shot(&mut self, gameplay: &Shot) -> Option<Shot> {
        self.outgoing
            .take_if(|(shot, _)| shot.position.distance(gameplay.position) > MAX_SKIP_BLEND);
        let left =
            self.outgoing.map(|(shot, left)| gameplay.lerp(&shot, smoothstep(left / SKIP_SECONDS)));
        self.shown = self.scripted_shot(left.as_ref().unwrap_or(gameplay));
        self.shown.or(left)
    }

    fn scripted_shot(&self, gameplay: &Shot) -> Option<Shot> {
        let (sequence, time) = self.playing.as_ref()?;
        let (mut shown, mut until) = (None, 0.0);
        for section in sequence.sections.iter().take_while(|section| section.from <= *time) {
            let before =
                shown.filter(|_| section.from <= until || section.track == Track::Transition);
            match section.track {
                Track::Shot { path, aim, field_of_view, .. } => {
                    let along = |(from, to): (DVec3, DVec3)| from.lerp(to, section.progress(*time));
                    let (position, aim) = (along(path), aim_at(along(aim) - along(path)));
                    let scripted = Shot {
                        position,
                        yaw: aim.x,
                        pitch: aim.y,
                        roll: 0.0,
                        fov: field_of_view,
                        body_opacity: 1.0,
                        ..*gameplay
                    };
                    shown =
                        Some(before.unwrap_or(*gameplay).lerp(&scripted, section.eased_in(*time)));
                }
                Track::Transition if section.to <= *time => shown = None,
                Track::Transition => {
                    shown =
                        before.map(|shot| shot.lerp(gameplay, smoothstep(section.progress(*time))))
                }
                _ => continue,
            }
            until = section.to;
        }
        // A shot is held until its transition, however late that is.
        let is_camera =
            |section: &&Section| matches!(section.track, Track::Shot { .. } | Track::Transition);
        let next = sequence.sections.iter().filter(is_camera).find(|section| section.from > *time);
        shown.filter(|_| {
            *time < until || next.is_some_and(|section| section.track == Track::Transition)
        })
    }
}
