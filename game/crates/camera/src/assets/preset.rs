//! A `.preset` file: a set of rigs, and the priorities that decide which one is live.

use std::{collections::BTreeMap, path::Path, sync::Arc};

use footwork_controller::{
    files::{FileError, InvalidValue},
    look::Device,
    movement::{Body, Stance},
    schema::described,
};
use serde::Deserialize;

use super::{AssetFile, CameraRig, Linked, Sources};

/// A movement state that a preset can have a rig for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum State {
    Sprint,
    Crouch,
    WallRun,
    Downed,
}

impl State {
    /// The state that `body` is in, if any.
    pub(crate) fn of(body: &Body) -> Option<Self> {
        let wall = body.wall_query();
        let states = [
            (body.is_downed(), Self::Downed),
            (wall.active || wall.dash_transfer, Self::WallRun),
            (body.stance == Stance::Crouched, Self::Crouch),
            (body.sprinting, Self::Sprint),
        ];
        states.into_iter().find_map(|(is, state)| is.then_some(state))
    }
}

/// What the character is doing, for choosing a rig.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct BodyState {
    pub movement: Option<State>,
    pub is_ragdoll: bool,
    /// The name of its movement mode.
    pub mode: Option<&'static str>,
    pub is_aiming: bool,
}

/// A source that can request a rig.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rung {
    /// The device that the player touched last.
    Device,
    /// First or third person.
    ViewMode,
    /// The character's movement state.
    State,
    /// A volume in the level, or a script.
    Volume,
    /// A sequence's preset track.
    Sequence,
}

impl Rung {
    /// Every rung.
    pub const ALL: [Self; 5] =
        [Self::Device, Self::ViewMode, Self::State, Self::Volume, Self::Sequence];

    /// The name of its field in [`Ladder`].
    pub fn name(self) -> &'static str {
        ["device", "view_mode", "state", "volume", "sequence"][self as usize]
    }
}

described! {
    /// The priority of each [`Rung`]. Of those that request a rig, the highest wins.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
    #[serde(default, deny_unknown_fields)]
    pub struct Ladder {
        /// Priority of the mouse or pad rig. It must be the lowest.
        device: i32 ["", -1000000.0..=1000000.0] = Self::default().device,
        /// Priority of the preset's own rig. It must be the next lowest.
        view_mode: i32 ["", -1000000.0..=1000000.0] = Self::default().view_mode,
        /// Priority of the rigs for what the body is doing, such as sprinting or aiming.
        state: i32 ["", -1000000.0..=1000000.0] = Self::default().state,
        /// Priority of a volume or a script.
        volume: i32 ["", -1000000.0..=1000000.0] = Self::default().volume,
        /// Priority of a sequence's preset track.
        sequence: i32 ["", -1000000.0..=1000000.0] = Self::default().sequence,
    }
}

impl Default for Ladder {
    fn default() -> Self {
        Self { device: 10, view_mode: 20, state: 30, volume: 40, sequence: 50 }
    }
}

impl Ladder {
    /// The priority of a rung.
    pub(crate) fn priority(&self, rung: Rung) -> i32 {
        [self.device, self.view_mode, self.state, self.volume, self.sequence][rung as usize]
    }

    /// The device and the view mode always request a rig, so a lower priority could never win.
    fn validate(&self) -> Result<(), InvalidValue> {
        let check = |rung: Rung, holds, must: &dyn std::fmt::Display| {
            InvalidValue::unless(holds, rung.name(), self.priority(rung).into(), must)
        };
        let (device, view_mode) = (self.device, self.view_mode);
        check(
            Rung::ViewMode,
            view_mode > device,
            &format_args!("above `device` ({device}), or a change of mode would do nothing"),
        )?;
        for (i, &rung) in Rung::ALL.iter().enumerate().skip(2) {
            check(
                rung,
                self.priority(rung) > view_mode,
                &format_args!("above `view_mode` ({view_mode}), or it could never win"),
            )?;
            for &other in &Rung::ALL[..i] {
                check(
                    rung,
                    self.priority(rung) != self.priority(other),
                    &format_args!("other than `{}`, so that there is one winner", other.name()),
                )?;
            }
        }
        Ok(())
    }
}

/// A set of rigs. A `.camera` file is read as a preset of that one rig.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Preset {
    /// Its file's name, without the extension.
    pub name: Arc<str>,
    /// The rig for any device. Without one, the device decides.
    pub rig: Option<Arc<CameraRig>>,
    /// The rig for a keyboard and mouse.
    pub mouse: Option<Arc<CameraRig>>,
    /// The rig for a gamepad.
    pub pad: Option<Arc<CameraRig>>,
    /// The rig for each [`State`].
    pub states: [Option<Arc<CameraRig>>; 4],
    /// The rig while a ragdoll or an animation player has the skeleton. It comes before any state's.
    pub ragdoll: Option<Arc<CameraRig>>,
    /// The rig while the player aims. It comes before the sprint and crouch rigs.
    pub aim: Option<Arc<CameraRig>>,
    /// The rig for each movement mode, by the mode's name. It comes before any but the ragdoll's.
    pub modes: BTreeMap<String, Arc<CameraRig>>,
    /// The priorities that apply while this is the view mode's preset.
    pub ladder: Ladder,
}

impl From<CameraRig> for Preset {
    fn from(rig: CameraRig) -> Self {
        Self { name: rig.name.clone(), rig: Some(rig.into()), ..Self::default() }
    }
}

impl Preset {
    pub(crate) fn for_device(&self, device: Device) -> Option<&Arc<CameraRig>> {
        if device == Device::Pad { &self.pad } else { &self.mouse }.as_ref()
    }

    pub(crate) fn for_state(&self, state: BodyState) -> Option<&Arc<CameraRig>> {
        let moving = || self.states[state.movement? as usize].as_ref();
        let can_aim = !matches!(state.movement, Some(State::WallRun | State::Downed));
        (self.ragdoll.as_ref().filter(|_| state.is_ragdoll))
            .or_else(|| self.modes.get(state.mode?))
            .or(self.aim.as_ref().filter(|_| state.is_aiming && can_aim))
            .or_else(moving)
    }

    /// The state's rig, or else the preset's own, or else the device's.
    pub(crate) fn pick(&self, device: Device, state: BodyState) -> Option<&Arc<CameraRig>> {
        self.for_state(state).or(self.rig.as_ref()).or(self.for_device(device))
    }
}

described! {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    pub(crate) struct ModeRig {
        /// The mode's name, such as `ladder` or `swim`.
        mode: String,
        /// Its rig.
        rig: String [".camera"],
    }
}

described! {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields, rename = "Preset")]
    pub(crate) struct Written {
        /// For any device. Without one, the device decides.
        rig: Option<String> [".camera"],
        /// For a keyboard and mouse.
        mouse: Option<String> [".camera"],
        /// For a gamepad.
        pad: Option<String> [".camera"],
        /// While sprinting.
        sprint: Option<String> [".camera"],
        /// While crouched.
        crouch: Option<String> [".camera"],
        /// On a wall.
        wall_run: Option<String> [".camera"],
        /// While downed.
        downed: Option<String> [".camera"],
        /// While a ragdoll or an animation player has the skeleton.
        ragdoll: Option<String> [".camera"],
        /// While aiming.
        aim: Option<String> [".camera"],
        /// In movement modes.
        #[serde(default)]
        modes: Vec<ModeRig> = Vec::<String>::new(),
        /// Priorities. Of all sources that request a rig, the highest wins.
        #[serde(default)]
        ladder: Ladder = (),
    }
}

impl Linked for Preset {
    const EXTENSIONS: &'static [&'static str] = &["preset", "camera"];

    fn read(path: &Path, sources: &mut Sources) -> Result<Self, FileError> {
        if path.extension().is_some_and(|found| found.eq_ignore_ascii_case("camera")) {
            return CameraRig::read(path, sources).map(Self::from);
        }
        let (asset, file): (_, Written) = AssetFile::open(path, sources)?;
        asset.check(file.ladder.validate())?;
        let mut rig = |name: &Option<String>| asset.load_optional(name, sources);
        let mut modes = BTreeMap::new();
        for ModeRig { mode, rig: name } in file.modes {
            modes.extend(rig(&Some(name))?.map(|rig| (mode, rig)));
        }
        Ok(Self {
            name: asset.name().into(),
            rig: rig(&file.rig)?,
            mouse: rig(&file.mouse)?,
            pad: rig(&file.pad)?,
            states: [
                rig(&file.sprint)?,
                rig(&file.crouch)?,
                rig(&file.wall_run)?,
                rig(&file.downed)?,
            ],
            ragdoll: rig(&file.ragdoll)?,
            aim: rig(&file.aim)?,
            modes,
            ladder: file.ladder,
        })
    }
}
