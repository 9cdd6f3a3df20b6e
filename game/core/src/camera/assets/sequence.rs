//! A `.sequence` file: timed sections on the camera's tracks.

use std::{path::Path, sync::Arc};

use glam::DVec3;
use serde::Deserialize;

use super::{Linked, Preset, Shake, Sheet, Sources};
use crate::{
    collision::MAX_EXTENT,
    files::{FileError, InvalidValue},
    math::smoothstep,
    schema::{Described, described},
};

/// The most sections in a sequence.
const MOST_SECTIONS: usize = 1000;

described! {
    /// A place in the world for the view to attend to.
    #[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
    #[non_exhaustive]
    pub enum Subject {
        /// It turns to look straight at it.
        Centre(DVec3),
        /// It turns just enough to have both it and the body in the frame.
        Frame(DVec3),
    }
}

impl Subject {
    pub(in crate::camera) fn place(self) -> DVec3 {
        let (Self::Centre(place) | Self::Frame(place)) = self;
        place
    }
}

described! {
    /// What a section does. Files are names as they are written, and values once they are read.
    #[derive(Clone, Debug, PartialEq, Deserialize)]
    #[serde(deny_unknown_fields)]
    pub(in crate::camera) enum Track<P = Arc<Preset>, S = Arc<Shake>> {
        /// A camera of its own, which goes from the first place and aim to the second.
        Shot {
            /// Where the camera starts and ends.
            path: (DVec3, DVec3) ["m", -1000000.0..=1000000.0],
            /// What it looks at, at the start and the end.
            aim: (DVec3, DVec3) ["m", -1000000.0..=1000000.0] = (DVec3::Z, DVec3::Z),
            /// Across a 16:9 window.
            field_of_view: f64 ["°", 5.0..=140.0] = 70.0,
            /// Shown under the picture.
            #[serde(default)]
            caption: String = "",
        },
        /// Holds the last shot, and blends it back to play.
        Transition,
        /// Plays a `.shake` file.
        Shake(S),
        /// Claims the camera for a `.preset` or `.camera` file.
        Preset(P),
        /// Gives the follows a subject.
        LookAt(Subject),
        /// Multiplies every shake.
        EffectsScale(f64),
        /// Takes the player's input away.
        Cinematic,
    }
}

described! {
    #[derive(Clone, Debug, PartialEq, Deserialize)]
    #[serde(deny_unknown_fields)]
    pub(in crate::camera) struct Section<T = Track> {
        /// When it starts.
        pub from: f64 ["s", 0.0..=86400.0],
        /// When it ends.
        pub to: f64 ["s", 0.0..=86400.0] = 1.0,
        /// The seconds that a shot or an effects scale takes to come in.
        #[serde(default)]
        pub ease: f64 ["s", 0.0..=86400.0] = 0.0,
        /// What it does.
        pub track: T,
    }
}

impl Section {
    pub(crate) fn holds(&self, time: f64) -> bool {
        (self.from..self.to).contains(&time)
    }

    pub(crate) fn progress(&self, time: f64) -> f64 {
        ((time - self.from) / (self.to - self.from)).clamp(0.0, 1.0)
    }

    pub(crate) fn eased_in(&self, time: f64) -> f64 {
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

described! {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields, rename = "Sequence")]
    pub(crate) struct Written {
        /// Whether a jump ends it.
        skippable: Option<bool> = true,
        /// They may overlap, and be in any order.
        sections: Vec<Section<Track<String, String>>>,
    }
}

fn validate(section: &Section<Track<String, String>>) -> Result<(), InvalidValue> {
    let (&Section { from, to, ease, ref track }, within) = (section, InvalidValue::within);
    section.is_in_range()?;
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
        for (index, section) in file.sections.into_iter().enumerate() {
            validate(&section).map_err(|fault| {
                FileError::at_nth_field(
                    path,
                    &sheet.text,
                    "from",
                    index,
                    format_args!("in section {}, {fault}", index + 1),
                )
            })?;
            let Section { from, to, ease, track } = section;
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
            sections.push(Section { from, to, ease, track });
        }
        sections.sort_by(|a, b| a.from.total_cmp(&b.from));
        Ok(Self { name: sheet.name().into(), sections, skippable: file.skippable.unwrap_or(true) })
    }
}
