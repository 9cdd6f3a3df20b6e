//! The last half minute of one character's play.

use std::{
    collections::{BTreeMap, VecDeque},
    path::{Path, PathBuf},
};

use footwork_camera::View;
use footwork_controller::{
    character::Character,
    clock::TickRate,
    collision::SolidId,
    files::FileError,
    movement::{Body, Context, Event, Loadout},
};
use footwork_player::home;
use glam::{DAffine3, DVec3};

use crate::scenario::{Moved, Played, Recording};

/// How many seconds are kept.
const KEPT_SECONDS: f64 = 30.0;

/// A marked point on a jump's trail.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum TrailMarker {
    TakeOff,
    Apex,
    Landing,
}

/// One tick, as a graph or a trail shows it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Moment {
    /// Where the feet were after it.
    pub feet: DVec3,
    /// The horizontal speed.
    pub speed: f64,
    /// Whether the body was teleported here, so that no line should join it to the previous tick.
    pub is_cut: bool,
    /// The trail marker for this tick, if any, and its position.
    pub waymark: Option<(TrailMarker, DVec3)>,
}

#[derive(Clone, Debug)]
struct HistoryEntry {
    before: Body,
    /// Whether `before` differs from the result of the previous tick.
    is_cut: bool,
    played: Played,
    moves: Vec<(SolidId, DAffine3)>,
    moment: Moment,
}

/// The last half minute of one character's play.
#[derive(Clone, Debug, Default)]
pub struct History {
    entries: VecDeque<HistoryEntry>,
    /// How many of the latest entries are consecutive ticks with the current loadout.
    continuous: usize,
    /// More seconds to keep than usual, for a timed run.
    extra_seconds: f64,
    loadout: Loadout,
    rate: TickRate,
    tick: u64,
    after: Option<Body>,
    /// The pose of each dynamic body that has moved: before the first entry, and now.
    first_poses: BTreeMap<SolidId, DAffine3>,
    poses: BTreeMap<SolidId, DAffine3>,
}

impl History {
    /// Records world tick `tick`, which took the body from `before` to the state in `character`.
    pub fn note(
        &mut self,
        tick: u64,
        before: Body,
        character: &Character,
        events: &[Event],
        view: View,
        context: &Context,
    ) {
        let (after, loadout) = (*character.body(), Loadout::of(context));
        let is_continuous =
            (tick, context.rate, &loadout) == (self.tick + 1, self.rate, &self.loadout);
        self.continuous = if is_continuous { self.continuous + 1 } else { 1 };
        (self.tick, self.rate, self.loadout) = (tick, context.rate, loadout);
        let has_moved = |&(solid, pose): &(SolidId, DAffine3)| {
            pose != self.poses.get(&solid).copied().unwrap_or_default()
        };
        let moves: Vec<_> = context.world.dynamic_poses().filter(has_moved).collect();
        self.poses.extend(moves.iter().copied());

        let has = |wanted: &[&str]| events.iter().any(|event| wanted.contains(&event.name()));
        let waymark = match () {
            () if has(&["jump", "wall_jump", "launch"]) => {
                Some((TrailMarker::TakeOff, before.feet))
            }
            () if has(&["land"]) => Some((TrailMarker::Landing, after.feet)),
            () if !before.is_grounded() && before.velocity.y > 0.0 && after.velocity.y <= 0.0 => {
                Some((
                    TrailMarker::Apex,
                    if after.feet.y > before.feet.y { after.feet } else { before.feet },
                ))
            }
            () => None,
        };
        let last = self.after.replace(after);
        let teleported = has(&["respawn"]) || last.is_none_or(|last| last.feet != before.feet);
        let moment = Moment { feet: after.feet, speed: after.speed(), is_cut: teleported, waymark };
        let played = Played { command: character.command(), view };
        self.entries.push_back(HistoryEntry {
            before,
            is_cut: last != Some(before),
            played,
            moves,
            moment,
        });
        let kept = self.rate.ticks_in(KEPT_SECONDS + self.extra_seconds) as usize;
        let surplus = self.entries.len().saturating_sub(kept);
        self.first_poses.extend(self.entries.drain(..surplus).flat_map(|entry| entry.moves));
    }

    /// The ticks of the last `seconds`, oldest first.
    pub fn last(&self, seconds: f64) -> impl ExactSizeIterator<Item = Moment> + Clone {
        let skipped = self.entries.len().saturating_sub(self.rate.ticks_in(seconds) as usize);
        self.entries.iter().skip(skipped).map(|entry| entry.moment)
    }

    /// A recording of the history since the tuning last changed; `None` before the first tick.
    pub fn recording(&self) -> Option<Recording> {
        self.record_last(self.continuous.min(self.rate.ticks_in(KEPT_SECONDS) as usize))
    }

    /// What the character moved by in the last tick.
    #[doc(hidden)]
    pub fn loadout(&self) -> &Loadout {
        &self.loadout
    }

    /// Keeps a timed run that has lasted `seconds` whole, however long it is.
    #[doc(hidden)]
    pub fn keep_run(&mut self, seconds: f64) {
        self.extra_seconds = seconds;
    }

    /// A recording of a run that has just ended after `seconds`, from the tick after it left the
    /// start. `None` if the tuning changed during it.
    #[doc(hidden)]
    pub fn recording_of_run(&self, seconds: f64) -> Option<Recording> {
        let ticks = (self.rate.ticks_in(seconds) as usize).checked_sub(1)?;
        (ticks <= self.continuous).then(|| self.record_last(ticks))?
    }

    fn record_last(&self, ticks: usize) -> Option<Recording> {
        let skipped = self.entries.len().saturating_sub(ticks);
        let (entries, mut poses) = (self.entries.range(skipped..), self.first_poses.clone());
        poses.extend(self.entries.range(..skipped).flat_map(|entry| entry.moves.iter().copied()));
        let moves = (1..)
            .zip(entries.clone())
            .flat_map(|(tick, it)| it.moves.iter().map(move |&it| (tick, it)));
        let moves = poses.into_iter().map(|it| (0, it)).chain(moves);
        Some(Recording {
            device: Default::default(),
            loadout: self.loadout.clone(),
            rate: self.rate,
            ticks_before: self.tick - entries.len() as u64,
            start: entries.clone().next()?.before,
            played: entries.clone().map(|entry| entry.played).collect(),
            cuts: (1..)
                .zip(entries)
                .skip(1)
                .filter(|it| it.1.is_cut)
                .map(|(tick, it)| (tick, it.before))
                .collect(),
            moves: moves.map(|(tick, (solid, pose))| Moved { tick, solid, pose }).collect(),
            end: self.after,
        })
    }
}

impl Recording {
    /// Saves it in the player's folder under a new name, and returns the path.
    pub fn save(&self, home: &Path, level: &str) -> Result<PathBuf, FileError> {
        self.save_in(home, &level.into())
    }

    /// The same, for a level that is scaled or turned as it is loaded.
    #[doc(hidden)]
    pub fn save_in(
        &self,
        home: &Path,
        level: &crate::import::LevelReference,
    ) -> Result<PathBuf, FileError> {
        let path = home::numbered(&home.join("recordings").join("recording.ron"), "");
        let title = format!(
            "{:.1} s of play. `sim` runs it, and `--scenario` or `--ghost` shows it.",
            self.seconds()
        );
        home::write(&path, &self.to_scenario(&title, level)).map(|()| path)
    }
}
