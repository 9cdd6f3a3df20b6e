//! The window that maps where the player can go in the open scene, and paints that on the level.

use std::{
    path::Path,
    thread::{self, JoinHandle},
};

use footwork::{Blueprint, Cast, Project, ReachPaint};
use footwork_controller::files::FileError;
use footwork_tools::reach::{Options, Reach, ReachError, coordinates};
use fyrox::{
    core::{color::Color, pool::Handle},
    gui::{
        BuildContext, UiNode, UserInterface, button::Button, grid::Column, message::UiMessage,
        text::TextMessage, window::Window,
    },
    scene::{graph::Graph, node::Node},
};

use crate::widgets::{
    HEADING, PLAIN, button, clicked_node, padded, refill, row, stack, text, window,
};

/// The window lists this many findings of each kind.
const LISTED: usize = 50;

pub struct ReachMap {
    pub window: Handle<Window>,
    pub again: Handle<Button>,
    summary: Handle<UiNode>,
    list: Handle<UiNode>,
    running: Option<JoinHandle<Result<Reach, ReachError>>>,
    /// Each finding's button, and its pin in the scene.
    findings: Vec<(Handle<Button>, Handle<Node>)>,
}

impl ReachMap {
    pub fn new(ctx: &mut BuildContext) -> Self {
        let (summary, list) = (text(padded(), "", PLAIN, ctx), stack([], ctx));
        let again = button(padded(), "Map again", ctx);
        let window = window("Reach", [summary, list, again.to_base()], ctx);
        Self { window, again, summary, list, running: None, findings: Vec::new() }
    }

    /// Drops a result that is another scene's.
    pub fn forget(&mut self, ui: &UserInterface) {
        self.running = None;
        self.say("This scene has not been mapped.".to_owned(), ui);
    }

    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    pub fn start(&mut self, graph: &Graph, path: &Path, project: &Project, ui: &UserInterface) {
        let mut start = || -> Result<_, FileError> {
            let (level, loadout) =
                (Blueprint::read(graph, path)?.level, Cast::loadout_of(graph, project)?);
            if level.world.bounds().is_none() {
                return Ok(
                    "Nothing here is solid. Select a model, and choose Footwork, Make Solid.",
                );
            }
            self.running = Some(thread::spawn(move || {
                let options = Options { from: level.spawn(&loadout.tuning), ..Options::default() };
                Reach::explore(&level.world, &loadout, &options, &mut |_| {})
            }));
            Ok("Mapping. You can go on working.")
        };
        let said = start().map_or_else(|it| it.to_string(), str::to_owned);
        self.say(said, ui);
    }

    fn say(&mut self, summary: String, ui: &UserInterface) {
        self.findings.clear();
        ui.send(self.summary, TextMessage::Text(summary));
        refill(self.list, Vec::new(), ui);
    }

    /// Paints and lists the result, once there is one. The paint shows while the window is open.
    pub fn follow(&mut self, graph: &mut Graph, unsaved: Handle<Node>, ui: &mut UserInterface) {
        if let Some(paint) = ReachPaint::find(graph, unsaved) {
            graph[paint].set_visibility(ui[self.window].visibility());
        }
        let Some(finished) = self.running.take_if(|it| it.is_finished()) else { return };
        let reach = match finished.join() {
            Ok(Ok(reach)) => reach,
            Ok(Err(error)) => return self.say(error.to_string(), ui),
            Err(_) => {
                return self.say("The search broke off. The terminal says why.".to_owned(), ui);
            }
        };
        let (report, mut pins) =
            (&reach.report, ReachPaint::add(graph, unsaved, &reach).pins.into_iter());
        self.say(
            format!(
                "{:.0} m² can be reached. Choose a finding to go to it.",
                report.reachable_area_m2
            ),
            ui,
        );
        let (ctx, mut rows) = (&mut ui.build_ctx(), Vec::new());
        for (cover, area) in report.legend() {
            let [r, g, b] = cover.color();
            rows.push(text(
                padded(),
                &format!("{}: {area:.0} m²", cover.label()),
                Color::opaque(r, g, b),
                ctx,
            ));
        }
        for section in report.sections() {
            rows.push(text(
                padded(),
                &format!("{}: {}", section.title, section.findings.len()),
                HEADING,
                ctx,
            ));
            let pins: Vec<_> = pins.by_ref().take(section.findings.len()).collect();
            for (finding, pin) in section.findings.iter().zip(pins).take(LISTED) {
                let go = button(padded(), &coordinates(finding.at), ctx);
                let what = text(padded(), &finding.kind.to_string(), PLAIN, ctx);
                rows.push(row(
                    padded(),
                    vec![(go.to_base(), Column::strict(160.0)), (what, Column::stretch())],
                    ctx,
                ));
                self.findings.push((go, pin));
            }
        }
        refill(self.list, rows, ui);
    }

    /// The pin of the finding that a message is a click on.
    pub fn chosen_in(&self, message: &UiMessage) -> Option<Handle<Node>> {
        clicked_node(&self.findings, message)
    }
}
