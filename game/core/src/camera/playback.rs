//! A sequence as it plays. All that it claims is read from the time, so there is nothing to clean up:
//! a claim expires when its section does, however the sequence ends.

use std::sync::Arc;

use glam::DVec3;

use super::{
    Preset, Sequence, Shot, Subject,
    assets::{Section, Track},
    follow::aim_at,
    mixer::Mixer,
};
use crate::math::{lerp, smoothstep};

/// A skip blends back to play in this many seconds.
const SKIP_SECONDS: f64 = 0.5;

/// From further than this it cuts, in metres. A flight that fast is worse than a cut.
const FURTHEST_SKIP: f64 = 20.0;

#[derive(Clone, Debug, Default)]
pub(super) struct Playback {
    playing: Option<(Arc<Sequence>, f64)>,
    /// What a sequence last showed, if its own shot had any share of that.
    shown: Option<Shot>,
    /// After a skip: what was showing, and the seconds that are left of the way back.
    leaving: Option<(Shot, f64)>,
}

impl Playback {
    pub fn play(&mut self, sequence: &Arc<Sequence>, mixer: &mut Mixer) {
        self.stop(mixer);
        self.playing = Some((sequence.clone(), 0.0));
        self.cue_shakes([-1.0, 0.0], mixer);
    }

    /// Drops every claim, and gives the input back at once.
    pub fn stop(&mut self, mixer: &mut Mixer) {
        if let Some((_, time)) = self.playing {
            self.cue_shakes([time, f64::INFINITY], mixer);
        }
        self.playing = None;
        self.leaving = self.shown.take().map(|shot| (shot, SKIP_SECONDS)).or(self.leaving);
    }

    pub fn skip(&mut self, mixer: &mut Mixer) {
        if self.is_skippable() {
            self.stop(mixer);
        }
    }

    pub fn advance(&mut self, dt: f64, mixer: &mut Mixer) {
        self.leaving =
            self.leaving.map(|(shot, left)| (shot, left - dt)).filter(|&(_, left)| left > 0.0);
        let Some((sequence, time)) = &mut self.playing else { return };
        let span = [*time, *time + dt];
        *time += dt;
        let is_over = *time >= sequence.seconds();
        self.cue_shakes(span, mixer);
        if is_over {
            // One that ends on a shot, with no transition, still blends back.
            self.stop(mixer);
        }
    }

    /// Starts the shakes whose sections are entered between two times, and stops those that are left.
    fn cue_shakes(&self, [before, now]: [f64; 2], mixer: &mut Mixer) {
        for section in self.playing.iter().flat_map(|(sequence, _)| &sequence.sections) {
            match (&section.track, section.holds(before), section.holds(now)) {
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

    /// The sections that hold now, the latest to begin first.
    fn current(&self) -> impl Iterator<Item = (&Section, f64)> {
        let all = self.playing.iter().flat_map(|(sequence, time)| {
            sequence.sections.iter().rev().map(move |section| (section, *time))
        });
        all.filter(|(section, time)| section.holds(*time))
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

    /// What the sequence shows in place of `play`, if it has any share of the shot.
    pub fn over(&mut self, play: &Shot) -> Option<Shot> {
        self.leaving.take_if(|(shot, _)| shot.position.distance(play.position) > FURTHEST_SKIP);
        let left =
            self.leaving.map(|(shot, left)| play.toward(&shot, smoothstep(left / SKIP_SECONDS)));
        self.shown = self.own_shot(left.as_ref().unwrap_or(play));
        self.shown.or(left)
    }

    fn own_shot(&self, play: &Shot) -> Option<Shot> {
        let (sequence, time) = self.playing.as_ref()?;
        let (mut shown, mut until) = (None, 0.0);
        for section in sequence.sections.iter().take_while(|section| section.from <= *time) {
            let before =
                shown.filter(|_| section.from <= until || section.track == Track::Transition);
            match section.track {
                Track::Shot { path, aim, field_of_view, .. } => {
                    let along = |(from, to): (DVec3, DVec3)| from.lerp(to, section.progress(*time));
                    let (position, aim) = (along(path), aim_at(along(aim) - along(path)));
                    let own = Shot {
                        position,
                        yaw: aim.x,
                        pitch: aim.y,
                        roll: 0.0,
                        fov: field_of_view,
                        body_opacity: 1.0,
                        ..*play
                    };
                    shown = Some(before.unwrap_or(*play).toward(&own, section.eased_in(*time)));
                }
                Track::Transition if section.to <= *time => shown = None,
                Track::Transition => {
                    shown =
                        before.map(|shot| shot.toward(play, smoothstep(section.progress(*time))))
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
