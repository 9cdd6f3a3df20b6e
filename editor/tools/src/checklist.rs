//! The window that runs the checklist on the open scene, saved or not.

use std::{
    path::Path,
    sync::mpsc::{self, Receiver},
    thread::{self, JoinHandle},
};

use footwork::{Blueprint, Cast, Project};
use footwork_controller::files::FileError;
use footwork_tools::check::{Check, Limits, Report, Verdict};
use fyrox::{
    core::{color::Color, pool::Handle},
    gui::{
        BuildContext, UiNode, UserInterface, button::Button, grid::Column, message::UiMessage,
        text::TextMessage, window::Window,
    },
    scene::{graph::Graph, node::Node},
};

use crate::widgets::{
    FAULT, HEADING, PLAIN, QUIET, button, clicked_node, padded, refill, row, stack, text, window,
};

/// A check that passes with less margin than this fraction of its limit is highlighted.
const TIGHT: f64 = 0.1;

pub struct Checklist {
    pub window: Handle<Window>,
    pub again: Handle<Button>,
    summary: Handle<UiNode>,
    list: Handle<UiNode>,
    running: Option<JoinHandle<(Report, Blueprint)>>,
    /// The running check's status messages.
    progress: Option<Receiver<String>>,
    /// The button of each check, and its station.
    stations: Vec<(Handle<Button>, Handle<Node>)>,
}

impl Checklist {
    pub fn new(ctx: &mut BuildContext) -> Self {
        let (summary, list) = (text(padded(), "", PLAIN, ctx), stack([], ctx));
        let again = button(padded(), "Check again", ctx);
        let window = window("Checklist", [summary, list, again.to_base()], ctx);
        Self { window, again, summary, list, running: None, progress: None, stations: Vec::new() }
    }

    /// Drops a result that is another scene's.
    pub fn forget(&mut self, ui: &UserInterface) {
        (self.running, self.progress, self.stations) = Default::default();
        ui.send(self.summary, TextMessage::Text("This scene has not been checked.".to_owned()));
        refill(self.list, Vec::new(), ui);
    }

    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    pub fn start(&mut self, graph: &Graph, path: &Path, project: &Project, ui: &UserInterface) {
        let mut start = || -> Result<_, FileError> {
            let (blueprint, cast) = (Blueprint::read(graph, path)?, Cast::of(graph, project)?);
            if blueprint.stations.is_empty() && blueprint.level.reach_claims.is_empty() {
                return Ok(
                    "There is nothing to check. Add an obstacle from the Create menu, or give a marker a claim.",
                );
            }
            let tuning = Cast::tuning_file_of(graph, project);
            let limits = Limits::beside(tuning.as_deref(), Some(path), &blueprint.level)?;
            let (sender, receiver) = mpsc::channel();
            self.progress = Some(receiver);
            self.running = Some(thread::spawn(move || {
                let progress = |stage: &str| _ = sender.send(stage.to_owned());
                let report = blueprint.with(&cast).check_against(&limits, &progress);
                (report, blueprint)
            }));
            Ok("Checking. You can go on working.")
        };
        ui.send(
            self.summary,
            TextMessage::Text(start().map_or_else(|it| it.to_string(), str::to_owned)),
        );
        refill(self.list, Vec::new(), ui);
    }

    /// Shows how far the check has got, and lists the result once there is one.
    pub fn follow(&mut self, ui: &mut UserInterface) {
        if let Some(stage) = self.progress.as_ref().and_then(|it| it.try_iter().last()) {
            ui.send(self.summary, TextMessage::Text(format!("{stage}. You can go on working.")));
        }
        let Some(finished) = self.running.take_if(|it| it.is_finished()) else { return };
        self.progress = None;
        let Ok((report, blueprint)) = finished.join() else {
            let said = "The check broke off. The terminal says why.";
            return ui.send(self.summary, TextMessage::Text(said.to_owned()));
        };
        self.stations.clear();
        let (ctx, mut rows) = (&mut ui.build_ctx(), Vec::new());
        rows.extend(report.limits_summary().map(|line| text(padded(), &line, QUIET, ctx)));
        for check in report.tightest_first() {
            let node = check.station().map(|index| blueprint.stations[index]);
            let select = node.map(|_| button(padded(), &check.id, ctx));
            let id =
                select.map_or_else(|| text(padded(), &check.id, PLAIN, ctx), |it| it.to_base());
            let margin = check.margin().map(|it| it.to_string()).unwrap_or_default();
            let cells = vec![
                (text(padded(), &margin, colour(check), ctx), Column::strict(64.0)),
                (id, Column::strict(190.0)),
                (text(padded(), &details(check), colour(check), ctx), Column::stretch()),
            ];
            rows.push(row(padded(), cells, ctx));
            self.stations.extend(select.zip(node));
        }
        let summary = format!(
            "Checks that fail: {} of {}. The least margin to a limit is first. Choose a check to go to its station.",
            report.failures().count(),
            report.lines.len()
        );
        ui.send(self.summary, TextMessage::Text(summary));
        refill(self.list, rows, ui);
    }

    /// The station of the check that a message is a click on.
    pub fn chosen_in(&self, message: &UiMessage) -> Option<Handle<Node>> {
        clicked_node(&self.stations, message)
    }
}

fn colour(check: &Check) -> Color {
    match check.verdict {
        Verdict::Fail => FAULT,
        Verdict::Pass if check.margin().is_some_and(|it| it.fraction() < TIGHT) => HEADING,
        Verdict::Pass => PLAIN,
        _ => QUIET,
    }
}

fn details(check: &Check) -> String {
    let (what, measured, limit) = (&check.what, check.measured_text(), check.limit_text());
    let said = match check.verdict {
        Verdict::Fail => format!("{measured}, and must be {limit}: {what} ({})", check.case),
        Verdict::NeedsPerson => format!("For a person to judge: {what}"),
        _ => format!("{measured} ({limit}): {what}"),
    };
    check.limit_note().map(|note| format!("{said}. {note}")).unwrap_or(said)
}
