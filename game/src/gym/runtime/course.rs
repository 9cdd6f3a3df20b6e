//! Timing the player on a course, putting them back after a fall, and showing their best run.

use std::mem::discriminant;

use footwork_controller::movement::Loadout;
use footwork_menu::split_screen::MAX_LOCAL_PLAYERS;
use footwork_player::level::{Claim, Station};
use footwork_tools::{
    course::{Attempt, Stopwatch, Timing, has_floor},
    scenario::Recording,
    workbench::Ghost,
};
use fyrox::{resource::model::ModelResource, scene::graph::Graph};

use super::{NO_TELEPORTS, Runtime, ghost::GhostPlayback};

/// What happened on a course.
pub(in crate::gym) enum CourseEvent {
    Started,
    /// The player has been put back, at the checkpoint with this name or else at the start.
    Fell(Option<String>),
    /// The attempt is over, for this reason.
    Void(&'static str),
    Finished {
        attempt: Box<Attempt>,
        /// `None` if its ticks were not consecutive, as on a server that was caught up with.
        recording: Option<Box<Recording>>,
        is_scripted: bool,
    },
}

pub(super) struct Race {
    stopwatch: Stopwatch,
    /// What the player moved by when the clock started.
    loadout: Loadout,
    events: Vec<CourseEvent>,
    /// The best run, and the seconds that it has left.
    best_run: Option<(GhostPlayback, f64)>,
}

impl Race {
    pub fn new(stations: &[Station]) -> Self {
        let (loadout, events, best_run) = Default::default();
        Self { stopwatch: Stopwatch::new(stations), loadout, events, best_run }
    }

    pub fn cancel(&mut self) {
        self.stopwatch.cancel();
    }
}

impl Runtime {
    /// The player's attempt at a course, while it lasts.
    pub(in crate::gym) fn attempt(&self) -> Option<&Attempt> {
        self.race.stopwatch.attempt()
    }

    /// Where a retry goes.
    pub(in crate::gym) fn course_start(&self) -> Option<Station> {
        self.race.stopwatch.course_to_retry().map(|course| course.start().clone())
    }

    /// What has happened on a course since the last call.
    pub(in crate::gym) fn take_course_events(&mut self) -> Vec<CourseEvent> {
        std::mem::take(&mut self.race.events)
    }

    /// Moves the player to the start of the course that they last tried, if the level has one.
    pub(in crate::gym) fn retry(&mut self) -> Result<(), &'static str> {
        let Some(start) = self.course_start() else { return Ok(()) };
        self.return_to(&start)?;
        self.race.cancel();
        Ok(())
    }

    /// Runs a best run beside the attempt that has just started, until either ends.
    pub(in crate::gym) fn race_against(
        &mut self,
        graph: &mut Graph,
        ghost: Ghost,
        prefab: &ModelResource,
    ) {
        self.race.best_run.take().into_iter().for_each(|(it, _)| it.remove(graph));
        let (Some(attempt), clock) = (self.attempt(), &self.simulation.clock) else { return };
        // The recording starts after the attempt's first tick.
        let head_start = attempt.seconds + (clock.blend() - 1.0) * clock.rate().dt();
        let seconds = ghost.seconds();
        self.race.best_run = Some((GhostPlayback::new(graph, ghost, prefab), seconds));
        self.move_best_run(graph, head_start.max(0.0));
    }

    pub(super) fn move_best_run(&mut self, graph: &mut Graph, dt: f64) {
        let is_racing = self.attempt().is_some_and(|attempt| attempt.seconds > 0.0);
        let ended = self.race.best_run.take_if(|(_, left)| !is_racing || *left <= dt);
        ended.into_iter().for_each(|(playback, _)| playback.remove(graph));
        let Some((playback, left)) = &mut self.race.best_run else { return };
        *left -= dt;
        playback.fade_near(graph, &self.simulation);
        playback.advance(graph, dt, &self.simulation);
    }

    pub(super) fn time_course(&mut self) {
        let Some(player) = self.simulation.player() else { return };
        let (dt, is_scripted) = (self.simulation.clock.rate().dt(), self.input.is_scripted());
        let was_running = self.attempt().is_some_and(|attempt| attempt.seconds > 0.0);
        if !was_running && self.attempt().is_some() {
            self.race.loadout.clone_from(self.history.loadout());
        }
        let event = match self.race.stopwatch.advance(player.character.body(), dt) {
            // A best time is for one tuning.
            _ if was_running && self.race.loadout != *self.history.loadout() => {
                Some(self.void_attempt("The run has ended, because the tuning changed."))
            }
            // A scenario plays as it does in `sim`, where nothing puts it back or restarts a platform.
            Some(Timing::Started) if !is_scripted => Some(self.start_attempt()),
            Some(Timing::Fell) if !is_scripted => self.recover_from_fall(),
            Some(Timing::Finished(attempt)) => {
                let recording = self.history.recording_of_run(attempt.seconds).map(Box::new);
                Some(CourseEvent::Finished { attempt, recording, is_scripted })
            }
            _ => None,
        };
        // Only the latest of each kind is kept, since a game may never take them.
        if let Some(event) = event {
            self.race.events.retain(|it| discriminant(it) != discriminant(&event));
            self.race.events.push(event);
        }
        self.history.keep_run(self.attempt().map_or(0.0, |attempt| attempt.seconds));
    }

    /// Restarts the moving platforms for a circuit, so that every run meets them alike, unless that
    /// could throw another player off one.
    fn start_attempt(&mut self) -> CourseEvent {
        let is_circuit = self.attempt().is_some_and(|it| it.course.start().claim == Claim::Circuit);
        let is_alone = !self.is_online()
            && (1..MAX_LOCAL_PLAYERS).all(|it| self.simulation.local_player(it).is_none());
        if is_circuit && is_alone {
            self.simulation.world_tick = 0;
        }
        CourseEvent::Started
    }

    fn recover_from_fall(&mut self) -> Option<CourseEvent> {
        let attempt = self.attempt()?;
        // From a checkpoint with no floor, the player would only fall again.
        let is_start = attempt.splits.is_empty()
            || !has_floor(attempt.checkpoint(), &self.simulation.live.level.world);
        let to = if is_start { attempt.course.start() } else { attempt.checkpoint() }.clone();
        if let Err(why) = self.return_to(&to) {
            return Some(self.void_attempt(why));
        }
        if is_start {
            self.race.cancel();
        }
        Some(CourseEvent::Fell((!is_start).then_some(to.name)))
    }

    fn void_attempt(&mut self, why: &'static str) -> CourseEvent {
        self.race.cancel();
        CourseEvent::Void(why)
    }

    /// Moves the player to a station, and leaves the attempt running.
    fn return_to(&mut self, station: &Station) -> Result<(), &'static str> {
        let index = self.simulation.live.level.stations.iter().position(|it| it == station);
        if !index.is_some_and(|index| self.ask_server_to_teleport(index)) {
            return Err(NO_TELEPORTS);
        }
        self.simulation.teleport_player(station.placement);
        Ok(())
    }
}
