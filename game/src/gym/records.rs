//! The telemetry that the game keeps in the player's folder.

use std::{
    path::Path,
    time::{SystemTime, UNIX_EPOCH},
};

use footwork_menu::Hud;
use footwork_tools::{
    telemetry,
    telemetry::{Recorder, Sink},
};
use fyrox::scene::graph::Graph;

use crate::{Movement, Runtime};

pub(super) struct Records {
    sink: Option<Sink>,
    recorder: Option<Recorder>,
    has_warned: bool,
}

impl Records {
    /// With no `folder`, none is kept.
    pub fn open(folder: Option<&Path>) -> Self {
        let sink = folder.map(|folder| Sink::open(folder.join(telemetry::FILE_NAME)));
        Self { sink, recorder: None, has_warned: false }
    }

    /// Takes in one frame of the player's own play.
    pub fn follow(&mut self, runtime: &Runtime, graph: &Graph, dt: f64, hud: &mut Hud) {
        let movement =
            runtime.player().and_then(|player| graph[player].try_get_script::<Movement>());
        let (Some(sink), Some(movement), Some(view)) = (&self.sink, movement, runtime.view())
        else {
            return;
        };
        let Some((body, tuning)) = movement.body().zip(runtime.player_tuning()) else { return };
        let started = || {
            SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |time| time.as_millis() as u64)
        };
        let recorder = self.recorder.get_or_insert_with(|| Recorder::new(started(), view));
        recorder.follow(body, tuning, movement.events(), view, dt);
        recorder.take_rows().for_each(|row| sink.send(row));
        if let Some(problem) = sink.problem().filter(|_| !self.has_warned) {
            self.has_warned = true;
            hud.announce(&format!("Telemetry is not being kept. {problem}"));
        }
    }

    pub fn setting_changed(&mut self, setting: &str, value: &str) {
        self.recorder.iter_mut().for_each(|recorder| recorder.setting_changed(setting, value));
    }
}

impl Drop for Records {
    fn drop(&mut self) {
        if let Some((recorder, sink)) = self.recorder.as_mut().zip(self.sink.as_ref()) {
            recorder.end();
            recorder.take_rows().for_each(|row| sink.send(row));
        }
    }
}
