//! The timer of a course, with its split times.

use footwork_input::Prompts;
use footwork_tools::course::Attempt;
use glam::vec2;

use super::{
    Readout,
    layout::{HudLayout, PADDING, TOP_RIGHT},
};
use crate::{paint::Align, theme::*};

/// The splits that are shown during a run. At the finish, there are up to `SPLITS_AT_FINISH`.
const SPLITS_IN_RUN: usize = 2;
const SPLITS_AT_FINISH: usize = 10;

pub(super) fn draw(layout: &mut HudLayout, attempt: &Attempt, readout: &Readout, prompts: Prompts) {
    let par = attempt.course.start().par.map(|par| format!("Par {par:.1} s · "));
    let best = readout.best_time.map(|best| format!("Best {best:.2} s"));
    let targets = par.unwrap_or_default() + best.as_deref().unwrap_or("No best time yet");
    let (time, retry) = (format!("{:.2} s", attempt.seconds), prompts.fill("{retry} Retry"));
    let texts = [(&*time, TITLE, BRIGHT), (&targets, SMALL, SOFT), (&retry, SMALL, SOFT)];
    layout.add(TOP_RIGHT, HUD_PANEL, &texts);
    if attempt.course.goals().count() > 1 && !attempt.splits.is_empty() {
        draw_splits(layout, attempt, readout.best_splits);
    }
}

/// Each split, and how far it is ahead of the best run's, or of par before there is a best run.
fn draw_splits(layout: &mut HudLayout, attempt: &Attempt, best: &[f64]) {
    let shown = if attempt.is_finished() { SPLITS_AT_FINISH } else { SPLITS_IN_RUN };
    let splits = attempt.course.goals().zip(&attempt.splits).enumerate();
    let splits = splits.skip(attempt.splits.len().saturating_sub(shown));
    let rows = splits.map(|(index, (goal, &seconds))| {
        let lead = best.get(index).copied().or(goal.par).map(|target| target - seconds);
        let (lead, colour) = match lead {
            Some(lead) if lead >= 0.0 => (format!("{lead:.2} ahead"), GOOD),
            Some(lead) => (format!("{:.2} behind", -lead), BAD),
            None => (String::new(), SOFT),
        };
        [(goal.name.to_owned(), SOFT), (format!("{seconds:.2}"), BRIGHT), (lead, colour)]
    });
    let against = if best.is_empty() { "against par" } else { "against best" };
    let heading = ["Split", "s", against].map(|text| (text.to_owned(), SOFT));
    let rows: Vec<_> = std::iter::once(heading)
        .chain(rows)
        .map(|row| row.map(|(text, ink)| (layout.painter.truncated(&text, SMALL, 200.0, 1), ink)))
        .collect();

    let widths = [0, 1, 2].map(|at| rows.iter().map(|row| row[at].0.size.x).fold(0.0, f32::max));
    let height = rows[0][0].0.size.y;
    let size = vec2(widths.iter().sum::<f32>() + 2.0 * PADDING.x, height * rows.len() as f32);
    let Some(mut area) = layout.panel(TOP_RIGHT, size, HUD_PANEL) else { return };
    for row in &rows {
        let mut line = area.cut_top(height);
        let aligns = [Align::Left, Align::Right, Align::Right];
        for (((block, ink), width), align) in row.iter().zip(widths).zip(aligns) {
            layout.painter.draw_block(block, line.cut_left(width), align, *ink);
            line.cut_left(PADDING.x);
        }
    }
}
