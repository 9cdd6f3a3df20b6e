//! A `.sequence` file: timed sections on the camera's tracks.

use std::{path::Path, sync::Arc};

use footwork_controller::{
    collision::MAX_EXTENT,
    files::{FileError, InvalidValue},
    math::smoothstep,
    schema::{Described, described},
};
use glam::DVec3;
use serde::Deserialize;

use super::{AssetFile, Linked, Preset, Shake, Sources};

/// The most sections in a sequence.
const MAX_SECTIONS: usize = 1000;

described! {
    /// A look-at target in the world.
    #[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
    #[non_exhaustive]
    pub enum Subject {
        /// The view turns to look straight at it.
        Centre(DVec3),
        /// The view turns just enough to have both it and the body in the frame.
        Frame(DVec3),
    }
}

impl Subject {
    #[doc(hidden)]
    pub fn place(self) -> DVec3 {
        let (Self::Centre(position) | Self::Frame(position)) = self;
        position
    }
}

described! {
    /// What a section does. Files are names as they are written, and values once they are read.
    #[derive(Clone, Debug, PartialEq, Deserialize)]
    #[serde(deny_unknown_fields)]
    pub(crate) enum Track<P = Arc<Preset>, S = Arc<Shake>> {
        /// A scripted camera, which moves from the first position and aim to the second.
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
        /// Switches the camera to a `.preset` or `.camera` file.
        Preset(P),
        /// Sets the look-at target for automatic follow.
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
    pub(crate) struct Section<T = Track> {
        /// When it starts.
        pub from: f64 ["s", 0.0..=86400.0],
        /// When it ends.
        pub to: f64 ["s", 0.0..=86400.0] = 1.0,
        /// The ease-in time of a shot or an effects scale.
        #[serde(default)]
        pub ease: f64 ["s", 0.0..=86400.0] = 0.0,
        /// What it does.
        pub track: T,
    }
}

impl Section {
    pub(crate) fn is_active(&self, time: f64) -> bool {
        (self.from..self.to).contains(&time)
    }

    pub(crate) fn progress(&self, time: f64) -> f64 {
        ((time - self.from) / (self.to - self.from)).clamp(0.0, 1.0)
    }

    pub(crate) fn eased_in(&self, time: f64) -> f64 {
        if self.ease > 0.0 { smoothstep((time - self.from) / self.ease) } else { 1.0 }
    }
}

/// A camera timeline, such as a cutscene.
#[derive(Clone, Debug, PartialEq)]
pub struct Sequence {
    pub(crate) name: Arc<str>,
    /// In order of their starts.
    pub(crate) sections: Vec<Section>,
    pub(crate) skippable: bool,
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
    let position = |field, position: DVec3| {
        position
            .to_array()
            .into_iter()
            .try_for_each(|value| within(field, value, -MAX_EXTENT, MAX_EXTENT))
    };
    match *track {
        Track::LookAt(subject) => position("LookAt", subject.place()),
        Track::EffectsScale(scale) => within("EffectsScale", scale, 0.0, 4.0),
        _ => Ok(()),
    }
}

impl Linked for Sequence {
    const EXTENSIONS: &'static [&'static str] = &["sequence"];

    fn read(path: &Path, sources: &mut Sources) -> Result<Self, FileError> {
        let (asset, file): (_, Written) = AssetFile::open(path, sources)?;
        if file.sections.len() > MAX_SECTIONS {
            return Err(
                asset.error("sections", format_args!("there are over {MAX_SECTIONS} sections"))
            );
        }
        let mut sections = Vec::new();
        for (index, section) in file.sections.into_iter().enumerate() {
            validate(&section).map_err(|invalid| {
                FileError::at_nth_field(
                    path,
                    &asset.text,
                    "from",
                    index,
                    format_args!("in section {}, {invalid}", index + 1),
                )
            })?;
            let Section { from, to, ease, track } = section;
            let track = match track {
                Track::Shot { path, aim, field_of_view, caption } => {
                    Track::Shot { path, aim, field_of_view, caption }
                }
                Track::Shake(name) => Track::Shake(Arc::new(asset.load(&name, sources)?)),
                Track::Preset(name) => Track::Preset(Arc::new(asset.load(&name, sources)?)),
                Track::Transition => Track::Transition,
                Track::LookAt(subject) => Track::LookAt(subject),
                Track::EffectsScale(scale) => Track::EffectsScale(scale),
                Track::Cinematic => Track::Cinematic,
            };
            sections.push(Section { from, to, ease, track });
        }
        sections.sort_by(|a, b| a.from.total_cmp(&b.from));
        Ok(Self { name: asset.name().into(), sections, skippable: file.skippable.unwrap_or(true) })
    }
}
