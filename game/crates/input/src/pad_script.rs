//! A scripted gamepad, read from a file, for tests that have no real one.

use std::{collections::VecDeque, path::Path};

use footwork_controller::{
    files,
    files::{FileError, InvalidValue},
};
use serde::Deserialize;

use super::{InputEvent, PadAxis, PadButton, PadId};

const VERSION: u32 = 1;

#[derive(Clone, Copy, Debug, Deserialize)]
enum Step {
    /// Plugs the pad in, under an id that it has not had before.
    Connect,
    /// Plugs in one more pad, which the later steps use. The last stays as it is.
    Another,
    Disconnect,
    Tap(PadButton),
    Button(PadButton, f64),
    Axis(PadAxis, f64),
    /// Seconds, and at least one frame.
    Wait(f64),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename = "PadScript")]
struct Written {
    version: Option<u32>,
    steps: VecDeque<Step>,
}

/// A scripted pad. It starts plugged in.
#[derive(Clone, Debug)]
pub struct PadScript {
    steps: VecDeque<Step>,
    pad: PadId,
    waiting: f64,
}

impl PadScript {
    /// Reads a script.
    pub fn load(path: &Path) -> Result<Self, FileError> {
        let text = files::read_ron_text(path)?;
        let Written { version, mut steps } = files::parse(&text, path)?;
        let version = version.unwrap_or(VERSION);
        InvalidValue::unless(version == VERSION, "version", version.into(), VERSION)
            .map_err(|fault| FileError::at_field(path, &text, "version", fault))?;
        let mut is_connected = true;
        for (index, &step) in steps.iter().enumerate() {
            let refuse = |cause: &dyn std::fmt::Display| {
                FileError::new(path, format_args!("step {}, {step:?}: {cause}", index + 1))
            };
            let checked = match (step, is_connected) {
                (Step::Wait(seconds), _) => InvalidValue::within("seconds", seconds, 0.0, 3600.0),
                (Step::Connect, true) => return Err(refuse(&"the pad is plugged in already")),
                (Step::Connect, false) | (Step::Disconnect, true) => {
                    is_connected = !is_connected;
                    Ok(())
                }
                (_, false) => return Err(refuse(&"the pad is unplugged. `Connect` it first")),
                (Step::Button(_, depth), _) => InvalidValue::within("depth", depth, 0.0, 1.0),
                (Step::Axis(_, tilt), _) => InvalidValue::within("tilt", tilt, -1.0, 1.0),
                (Step::Tap(_) | Step::Another, _) => Ok(()),
            };
            checked.map_err(|fault| refuse(&fault))?;
        }
        steps.push_front(Step::Connect);
        // Real pads are numbered from 0.
        Ok(Self { steps, pad: PadId(1000), waiting: 0.0 })
    }

    /// What the pad does after a frame that lasted `dt` seconds.
    pub fn advance(&mut self, dt: f64) -> Vec<InputEvent> {
        self.waiting -= dt;
        let mut events = Vec::new();
        while self.waiting <= 0.0
            && let Some(step) = self.steps.pop_front()
        {
            let pad = &mut self.pad;
            match step {
                Step::Connect | Step::Another => {
                    pad.0 += 1;
                    events.push(InputEvent::PadFound(*pad));
                }
                Step::Disconnect => events.push(InputEvent::PadLost(*pad)),
                Step::Tap(button) => {
                    events.extend([1.0, 0.0].map(|at| InputEvent::PadButton(*pad, button, at)))
                }
                Step::Button(button, at) => events.push(InputEvent::PadButton(*pad, button, at)),
                Step::Axis(axis, at) => events.push(InputEvent::PadAxis(*pad, axis, at)),
                Step::Wait(seconds) => self.waiting = seconds.max(f64::MIN_POSITIVE),
            }
        }
        events
    }
}
