//! Turns play into log rows.

use footwork_camera::View;
use footwork_controller::movement::{Body, Event, Tuning};

use super::{CameraName, Row, RowEvent, VERSION};

/// A sample is taken after every this many seconds of moving.
const SAMPLE_EVERY: f64 = 5.0;

/// A body slower than this is not moving, in m/s.
const STILL: f64 = 0.05;

/// Records one player's session.
#[derive(Debug)]
pub struct Recorder {
    play: u64,
    time: f64,
    moving_for: f64,
    camera: CameraName,
    rows: Vec<Row>,
}

impl Recorder {
    /// Starts a session, with `play` as its unique id.
    pub fn new(play: u64, view: View) -> Self {
        let mut recorder =
            Self { play, time: 0.0, moving_for: 0.0, camera: view.into(), rows: Vec::new() };
        recorder.add(RowEvent::PlayStart { camera_mode: view.into() });
        recorder
    }

    /// Records `dt` seconds of play, and the events in them.
    pub fn follow(&mut self, body: &Body, tuning: &Tuning, events: &[Event], view: View, dt: f64) {
        self.time += dt;
        let (from, to) = (std::mem::replace(&mut self.camera, view.into()), view.into());
        if from != to {
            self.add(RowEvent::CameraModeChanged { from, to });
        }
        for (index, event) in events.iter().enumerate() {
            self.add(match *event {
                Event::Jump { coyote, buffered } => RowEvent::Jump { coyote, buffered },
                Event::Land { fall_height } => RowEvent::Land {
                    fall_height: rounded(fall_height),
                    hard: events.get(index + 1) == Some(&Event::HardLand),
                },
                Event::WallEnter { side } => RowEvent::WallEnter { side },
                Event::WallPeel { reason } => RowEvent::WallPeel { reason },
                Event::WallJump => RowEvent::WallJump,
                Event::WallDash => RowEvent::WallDash,
                _ => continue,
            });
        }
        if body.speed() > STILL {
            self.moving_for += dt;
        }
        if self.moving_for >= SAMPLE_EVERY - 1e-9 {
            self.moving_for -= SAMPLE_EVERY;
            let (speed, mode) = (rounded(body.speed()), body.mode.name().to_owned());
            let (sprinting, sprint_speed) = (body.sprinting, tuning.sprint_speed);
            self.add(RowEvent::MovementSample {
                speed,
                mode,
                camera_mode: to,
                sprinting,
                sprint_speed,
            });
        }
    }

    /// Records that the player changed a setting.
    pub fn setting_changed(&mut self, setting_id: &str, value: &str) {
        self.add(RowEvent::SettingsChanged {
            setting_id: setting_id.to_owned(),
            value: value.to_owned(),
        });
    }

    /// Records that the game is ending.
    pub fn end(&mut self) {
        self.add(RowEvent::PlayEnd);
    }

    /// The rows since the last call.
    pub fn take_rows(&mut self) -> impl Iterator<Item = Row> {
        self.rows.drain(..)
    }

    fn add(&mut self, happening: RowEvent) {
        self.rows.push(Row {
            version: VERSION,
            play: self.play,
            time: rounded(self.time),
            happening,
        });
    }
}

fn rounded(value: f64) -> f64 {
    (value * 1000.0).round() / 1000.0
}
