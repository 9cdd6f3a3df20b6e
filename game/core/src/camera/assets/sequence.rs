//! A `.sequence` file: timed sections on the camera's tracks.

use std::{path::Path, sync::Arc};

use glam::DVec3;
use serde::Deserialize;

use super::{Linked, Preset, Shake, Sheet, Sources};
use crate::{
    collision::MAX_EXTENT,
    files::{FileError, InvalidValue},
    math::smoothstep,
};

/// The most sections in a sequence.
const MOST_SECTIONS: usize = 1000;

/// A place in the world for the view to attend to.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[non_exhaustive]
pub enum Subject {
    /// It turns to look straight at it.
    Centre(DVec3),
    /// It turns just enough to have both it and the body in the frame.
    Frame(DVec3),
}

impl Subject {
    pub(in crate::camera) fn place(self) -> DVec3 {
        let (Self::Centre(place) | Self::Frame(place)) = self;
        place
    }
}

/// What a section does. Files are names as they are written, and values once they are read.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::camera) enum Track<P = Arc<Preset>, S = Arc<Shake>> {
    /// A camera of its own, which goes from the first place and aim to the second.
    Shot {
        path: (DVec3, DVec3),
        aim: (DVec3, DVec3),
        field_of_view: f64,
        #[serde(default)]
        caption: String,
    },
    /// Holds the last shot, and blends it back to play.
    Transition,
    Shake(S),
    Preset(P),
    LookAt(Subject),
    EffectsScale(f64),
    Cinematic,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::camera) struct Section<T = Track> {
    pub from: f64,
    pub to: f64,
    /// The seconds that a shot or an effects scale takes to come in.
    #[serde(default)]
    pub ease: f64,
    pub track: T,
}

impl Section {
    pub fn holds(&self, time: f64) -> bool {
        (self.from..self.to).contains(&time)
    }

    pub fn progress(&self, time: f64) -> f64 {
        ((time - self.from) / (self.to - self.from)).clamp(0.0, 1.0)
    }

    pub fn eased_in(&self, time: f64) -> f64 {
        if self.ease > 0.0 { smoothstep((time - self.from) / self.ease) } else { 1.0 }
    }
}

/// A timed run of the camera.
#[derive(Clone, Debug, PartialEq)]
pub struct Sequence {
    pub(in crate::camera) name: Arc<str>,
    /// In order of their starts.
    pub(in crate::camera) sections: Vec<Section>,
    pub(in crate::camera) skippable: bool,
}

impl Sequence {
    /// How long it lasts.
    pub fn seconds(&self) -> f64 {
        self.sections.iter().map(|section| section.to).fold(0.0, f64::max)
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename = "Sequence")]
struct Written {
    skippable: Option<bool>,
    sections: Vec<Section<Track<String, String>>>,
}

fn validate(&Section { from, to, ease, ref track }: &Section) -> Result<(), InvalidValue> {
    let within = InvalidValue::within;
    within("from", from, 0.0, 86_400.0)?;
    InvalidValue::unless(
        to > from && to <= 86_400.0,
        "to",
        to,
        format_args!("after `from` ({from}), and within a day"),
    )?;
    within("ease", ease, 0.0, to - from)?;
    let place = |field, place: DVec3| {
        place
            .to_array()
            .into_iter()
            .try_for_each(|value| within(field, value, -MAX_EXTENT, MAX_EXTENT))
    };
    match *track {
        Track::Shot { path, aim, field_of_view, .. } => {
            [("path", path.0), ("path", path.1), ("aim", aim.0), ("aim", aim.1)]
                .into_iter()
                .try_for_each(|(field, at)| place(field, at))?;
            within("field_of_view", field_of_view, 5.0, 140.0)
        }
        Track::LookAt(subject) => place("LookAt", subject.place()),
        Track::EffectsScale(scale) => within("EffectsScale", scale, 0.0, 4.0),
        _ => Ok(()),
    }
}

impl Linked for Sequence {
    const EXTENSIONS: &'static [&'static str] = &["sequence"];

    fn read(path: &Path, sources: &mut Sources) -> Result<Self, FileError> {
        let (sheet, file): (_, Written) = Sheet::open(path, sources)?;
        if file.sections.len() > MOST_SECTIONS {
            return Err(
                sheet.error("sections", format_args!("there are over {MOST_SECTIONS} sections"))
            );
        }
        let mut sections = Vec::new();
        for (index, Section { from, to, ease, track }) in file.sections.into_iter().enumerate() {
            let track = match track {
                Track::Shot { path, aim, field_of_view, caption } => {
                    Track::Shot { path, aim, field_of_view, caption }
                }
                Track::Shake(name) => Track::Shake(Arc::new(sheet.follow(&name, sources)?)),
                Track::Preset(name) => Track::Preset(Arc::new(sheet.follow(&name, sources)?)),
                Track::Transition => Track::Transition,
                Track::LookAt(subject) => Track::LookAt(subject),
                Track::EffectsScale(scale) => Track::EffectsScale(scale),
                Track::Cinematic => Track::Cinematic,
            };
            let section = Section { from, to, ease, track };
            validate(&section).map_err(|fault| {
                FileError::at_nth_field(
                    path,
                    &sheet.text,
                    "from",
                    index,
                    format_args!("in section {}, {fault}", index + 1),
                )
            })?;
            sections.push(section);
        }
        sections.sort_by(|a, b| a.from.total_cmp(&b.from));
        Ok(Self { name: sheet.name().into(), sections, skippable: file.skippable.unwrap_or(true) })
    }
}
