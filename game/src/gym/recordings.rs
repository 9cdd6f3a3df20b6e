//! Saving the last half minute, and running it as a ghost.

use footwork_controller::movement::Loadout;
use footwork_tools::{scenario::Scenario, workbench::Ghost};
use fyrox::scene::graph::Graph;

use super::launch_context::LaunchContext;
use crate::Runtime;

#[derive(Clone, Copy, Default, PartialEq)]
enum Showing {
    #[default]
    Nothing,
    AsRecorded,
    OnTheOtherTuning,
}

#[derive(Default)]
pub(super) struct Recordings {
    last: Option<Scenario>,
    showing: Showing,
}

/// What to tell the player, either way.
pub(super) type Notice = Result<String, String>;

impl Recordings {
    pub fn save(&mut self, runtime: &Runtime, launched: &LaunchContext) -> Notice {
        let level = launched
            .level_for_scenario()
            .ok_or("Play in a scenario's own solids cannot be recorded.")?;
        let home =
            launched.launch.home.as_deref().ok_or("There is no folder to keep a recording in.")?;
        let recording = runtime.history().recording().ok_or("Nothing has been played yet.")?;
        let path = recording.save_in(home, &level).map_err(|error| error.to_string())?;
        self.last = Scenario::load(&path).ok();
        Ok(format!("Saved {:.1} s as {}", recording.seconds(), path.display()))
    }

    /// Runs `scenario` with `loadout`, and keeps it as the last recording.
    pub fn show(
        &mut self,
        scenario: Scenario,
        loadout: Loadout,
        runtime: &mut Runtime,
        graph: &mut Graph,
        launched: &LaunchContext,
    ) -> Result<(), String> {
        let prefab = launched.mannequin().map_err(|error| error.to_string())?;
        runtime.play_ghost(graph, Ghost::new(scenario.clone(), &launched.level, loadout), &prefab);
        (self.last, self.showing) = (Some(scenario), Showing::AsRecorded);
        Ok(())
    }

    /// From no ghost, to one as it was recorded, to one that moves by `other`, to none.
    pub fn next_ghost(
        &mut self,
        other: (String, Loadout),
        runtime: &mut Runtime,
        graph: &mut Graph,
        launched: &LaunchContext,
    ) -> Notice {
        let scenario =
            self.last.clone().ok_or("Save a recording first, and it can run as a ghost.")?;
        let (next, notice, loadout) = match self.showing {
            Showing::Nothing => {
                let own = launched
                    .project
                    .scenario_loadout(&scenario)
                    .map_err(|error| error.to_string())?;
                (Showing::AsRecorded, "as it was recorded".to_owned(), own)
            }
            Showing::AsRecorded => {
                (Showing::OnTheOtherTuning, format!("on tuning B, {}", other.0), other.1)
            }
            Showing::OnTheOtherTuning => {
                runtime.dismiss_ghost(graph);
                self.showing = Showing::Nothing;
                return Ok("Ghost: off".to_owned());
            }
        };
        self.show(scenario, loadout, runtime, graph, launched)?;
        self.showing = next;
        Ok(format!("Ghost: {notice}"))
    }
}
