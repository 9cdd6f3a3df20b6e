//! The extra data of a recorded scenario, and the writer for such scenarios.

use std::fmt::Write;

use footwork_camera::View;
use footwork_controller::{
    clock::TickRate,
    collision::{MAX_EXTENT, SolidId},
    files::InvalidValue,
    movement::{Body, Command, Loadout},
    schema::written,
};
use footwork_input::Device;
use glam::DAffine3;
use serde::{Deserialize, Serialize};

use super::fields::SavedBody;
use crate::import::LevelReference;

const VERSION: u32 = 1;

/// A dynamic body's pose in a tick, relative to its initial pose. Tick 0 is before the first tick.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Moved {
    pub tick: u64,
    pub solid: SolidId,
    pub pose: DAffine3,
}

/// The state that the body was set to before a tick, by something other than its commands.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Cut {
    pub tick: u64,
    pub state: SavedBody,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Recorded {
    version: u32,
    pub loadout: Loadout,
    #[serde(default)]
    pub cuts: Vec<Cut>,
    #[serde(default)]
    pub moves: Vec<Moved>,
}

impl Recorded {
    pub fn validate(&self) -> Result<(), InvalidValue> {
        let must = format!("{VERSION}; a newer Footwork wrote this file");
        InvalidValue::unless(self.version == VERSION, "version", self.version.into(), must)?;
        for &Moved { tick, pose, .. } in &self.moves {
            let is_rotation =
                (pose.matrix3 * pose.matrix3.transpose()).abs_diff_eq(glam::DMat3::IDENTITY, 1e-3);
            let is_valid = is_rotation
                && pose.translation.abs().max_element() <= 4.0 * MAX_EXTENT
                && pose.is_finite();
            InvalidValue::unless(
                is_valid,
                "moves",
                tick as f64,
                "a tick whose pose is a turn and a place",
            )?;
        }
        self.loadout.validate()
    }

    /// Sorts by tick, for binary search.
    pub fn sort(&mut self) {
        self.cuts.sort_by_key(|cut| cut.tick);
        self.moves.sort_by_key(|moved| moved.tick);
    }
}

/// One tick of a [`Recording`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Played {
    pub command: Command,
    pub view: View,
}

/// A recorded span of play.
#[derive(Clone, Debug, PartialEq)]
pub struct Recording {
    pub(crate) loadout: Loadout,
    pub(crate) rate: TickRate,
    /// How many ticks the moving platforms had run for at the start.
    pub(crate) ticks_before: u64,
    pub(crate) start: Body,
    /// Chooses the camera's rig.
    pub(crate) device: Device,
    pub(crate) played: Vec<Played>,
    pub(crate) cuts: Vec<(u64, Body)>,
    pub(crate) moves: Vec<Moved>,
    /// The expected final body, if it is known.
    pub(crate) end: Option<Body>,
}

impl Recording {
    /// How long it lasts.
    pub fn seconds(&self) -> f64 {
        self.played.len() as f64 * self.rate.dt()
    }

    /// The text of a scenario that replays it. `level` is relative to that file's folder.
    pub(crate) fn to_scenario(&self, title: &str, level: &LevelReference) -> String {
        let mut text = format!("// {}\n(\n", title.replace(['\n', '\r'], " "));
        let mut line = |line: std::fmt::Arguments| _ = writeln!(text, "    {line}");
        let (mut view, start) =
            (self.played.first().map_or(View::ThirdPerson, |it| it.view), &self.start);
        line(format_args!("{},", level.fields()));
        line(format_args!("tick_rate: {},", f64::from(self.rate)));
        let device = if self.device == Device::Pad { ", device: Pad" } else { "" };
        line(format_args!(
            "start: (tick: {}, camera: {view:?}{device}, yaw: {:?}, state: {}),",
            self.ticks_before,
            start.facing,
            written(start)
        ));
        line(format_args!("steps: ["));
        for run in self.played.chunk_by(|a, b| a == b) {
            let is_switched = std::mem::replace(&mut view, run[0].view) != run[0].view;
            let (seconds, press) = (
                run.len() as f64 * self.rate.dt(),
                if is_switched { ", press: [CameraToggle]" } else { "" },
            );
            line(format_args!(
                "    (seconds: {seconds:.4}, command: {}{press}),",
                written(&run[0].command)
            ));
        }
        line(format_args!("],"));
        if let Some([x, y, z]) = self.end.map(|end| end.feet.to_array()) {
            line(format_args!(
                "expect: [End(x: Exactly({x:?}), y: Exactly({y:?}), z: Exactly({z:?}))],"
            ));
        }
        line(format_args!(
            "recorded: (\n        version: {VERSION},\n        loadout: {},\n        cuts: [",
            written(&self.loadout)
        ));
        self.cuts.iter().for_each(|(tick, state)| {
            line(format_args!("        (tick: {tick}, state: {}),", written(state)))
        });
        line(format_args!("    ],\n        moves: ["));
        self.moves.iter().for_each(|moved| line(format_args!("        {},", written(moved))));
        text + "        ],\n    ),\n)\n"
    }
}
