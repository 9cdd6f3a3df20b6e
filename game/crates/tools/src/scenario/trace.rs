//! The trace format: one line of JSON per tick, for other programs to read.

use std::{
    fs::File,
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use footwork_animation::{Bone, Footstep, SkeletonPose};
use footwork_camera::Shot;
use footwork_controller::{
    files::FileError,
    look::Look,
    movement::{Body, Event, Events, Mode, Side, Tuning},
};
use glam::DVec3;
use serde::{Serialize, Serializer};

#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct CameraLine {
    pub position: DVec3,
    pub yaw: f64,
    pub pitch: f64,
    pub roll: f64,
    pub fov: f64,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct JointsLine {
    pub head: DVec3,
    pub left_foot: DVec3,
    pub right_foot: DVec3,
}

/// One line of a trace. It serialises to the trace's JSON.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct TraceLine {
    /// The tick that it follows, from 1.
    pub tick: u64,
    /// The lowest point of the capsule.
    pub feet: DVec3,
    /// The velocity in world space.
    pub velocity: DVec3,
    /// On the ground or in the air.
    #[serde(serialize_with = "mode_name")]
    pub mode: Mode,
    /// The capsule's full height.
    pub height: f64,
    /// The yaw that the body faces.
    pub body_yaw: f64,
    pub(crate) camera: CameraLine,
    #[serde(skip_serializing_if = "Option::is_none")]
    joints: Option<JointsLine>,
    /// What happened in the tick.
    #[serde(serialize_with = "event_names")]
    pub events: Events,
    #[serde(skip_serializing_if = "<[_]>::is_empty", serialize_with = "footstep_lines")]
    footsteps: Vec<Footstep>,
}

impl TraceLine {
    /// The line for a tick.
    pub fn new(
        tick: u64,
        body: &Body,
        tuning: &Tuning,
        look: &Look,
        shot: &Shot,
        events: Events,
    ) -> Self {
        let Shot { position, yaw, pitch, roll, fov, .. } = *shot;
        Self {
            tick,
            feet: body.feet,
            // Adding zero turns -0.0 into 0.0.
            velocity: body.velocity + 0.0,
            mode: body.mode,
            height: body.stance.height(tuning),
            body_yaw: look.body_yaw,
            camera: CameraLine { position, yaw, pitch, roll, fov },
            joints: None,
            events,
            footsteps: Vec::new(),
        }
    }

    /// The same line, with the joints and the footsteps of the pose that is drawn after the tick.
    #[must_use]
    pub fn with_figure(self, pose: &SkeletonPose) -> Self {
        let [head, left_foot, right_foot] =
            [Bone::Head, Bone::LeftFoot, Bone::RightFoot].map(|bone| pose.joints.places[bone]);
        Self {
            joints: Some(JointsLine { head, left_foot, right_foot }),
            footsteps: pose.footsteps.to_vec(),
            ..self
        }
    }

    /// The joints. A line with no pose has ones that meet no condition.
    pub(super) fn joints(&self) -> JointsLine {
        let unknown = DVec3::NAN;
        self.joints.unwrap_or(JointsLine { head: unknown, left_foot: unknown, right_foot: unknown })
    }
}

/// Writes a trace as JSON Lines.
pub struct TraceWriter {
    path: PathBuf,
    out: BufWriter<Box<dyn Write + Send>>,
}

impl TraceWriter {
    /// Starts a trace in the file at `path`, or on standard output if that is `-`.
    pub fn create(path: &Path) -> Result<Self, FileError> {
        let out: Box<dyn Write + Send> = if path == Path::new("-") {
            Box::new(io::stdout())
        } else {
            Box::new(File::create(path).map_err(|error| unwritable(path, &error))?)
        };
        Ok(Self { path: path.to_owned(), out: BufWriter::new(out) })
    }

    /// Adds a line.
    pub fn write(&mut self, line: &TraceLine) -> Result<(), FileError> {
        let written = serde_json::to_writer(&mut self.out, line).map_err(io::Error::from);
        let written = written.and_then(|()| self.out.write_all(b"\n"));
        self.check(written)
    }

    /// Makes sure that every line so far has been written.
    pub fn flush(&mut self) -> Result<(), FileError> {
        let flushed = self.out.flush();
        self.check(flushed)
    }

    /// A closed pipe, as when piping into `head`, is not an error.
    fn check(&self, written: io::Result<()>) -> Result<(), FileError> {
        match written {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                Err(unwritable(&self.path, &error))
            }
            _ => Ok(()),
        }
    }
}

fn unwritable(path: &Path, error: &io::Error) -> FileError {
    FileError::new(path, format_args!("cannot be written: {error}"))
}

fn mode_name<S: Serializer>(mode: &Mode, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(mode.name())
}

fn event_names<S: Serializer>(events: &Events, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(events.iter().map(Event::name))
}

fn footstep_lines<S: Serializer>(steps: &[Footstep], serializer: S) -> Result<S::Ok, S::Error> {
    let line = |step: &Footstep| {
        let foot = if step.side == Side::Left { "left" } else { "right" };
        serde_json::json!({ "foot": foot, "on": step.on.name() })
    };
    serializer.collect_seq(steps.iter().map(line))
}
