//! What a page holds, before it is laid out.

#[cfg(feature = "gym")]
use footwork_camera::View;
use footwork_input::{Action, BindingSlot};
use footwork_player::settings::{Group, Setting, Value};
#[cfg(feature = "gym")]
use footwork_tools::check::Topic;

use super::{MenuCommand, Page, rebinding::Proposal};
use crate::{Colour, theme::SOFT};

/// What activating a button or a cell does.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum UiAction {
    Open(Page),
    Back,
    Resume,
    /// Removes the local player with this index.
    RemovePlayer(usize),
    Command(MenuCommand),
    /// Teleports to the station with this index.
    #[cfg(feature = "gym")]
    GoTo(usize),
    #[cfg(feature = "net")]
    Join,
    #[cfg(feature = "net")]
    Type(char),
    /// Answers the welcome page's question, and starts play.
    Begin {
        reduce_motion: bool,
    },
    ReduceMotion,
    Defaults(&'static [Group]),
    Capture(BindingSlot),
    Reset(Action),
    Rebind(Box<Proposal>),
    #[cfg(feature = "gym")]
    ToggleCheck(&'static Topic, View),
    #[cfg(feature = "gym")]
    Export,
}

/// Short text at the right end of a row.
#[derive(Clone, Debug)]
pub(super) struct Badge {
    pub text: String,
    pub colour: Colour,
}

impl Badge {
    pub fn dim(text: impl Into<String>) -> Self {
        Self { text: text.into(), colour: SOFT }
    }
}

#[derive(Clone, Debug)]
pub(super) enum CellKind {
    Key(String),
    Unbound,
    Link(Badge),
    /// A link that opens a page.
    #[cfg(feature = "gym")]
    PageLink(Badge),
    #[cfg(feature = "gym")]
    Unchecked,
    #[cfg(feature = "gym")]
    Checked,
    #[cfg(feature = "gym")]
    Stale,
}

#[derive(Clone, Debug)]
pub(super) struct Cell {
    pub kind: CellKind,
    pub action: UiAction,
    pub help: String,
}

#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "a page has a few dozen rows")]
pub(super) enum RowKind {
    /// A heading, which also shows the column titles for the next row.
    Heading,
    /// It takes the focus only so that a keyboard or a pad can scroll to it.
    Text(Option<Badge>),
    Button(UiAction, Option<Badge>),
    Setting(&'static Setting, Value),
    /// One cell for each of the page's columns, or `None` for a gap.
    Cells(Vec<Option<Cell>>),
}

#[derive(Clone, Debug)]
pub(super) struct Row {
    pub label: String,
    pub help: String,
    pub kind: RowKind,
}

impl Row {
    pub fn new(label: impl Into<String>, kind: RowKind) -> Self {
        Self { label: label.into(), help: String::new(), kind }
    }

    pub fn button(label: impl Into<String>, action: UiAction) -> Self {
        Self::new(label, RowKind::Button(action, None))
    }

    pub fn link(label: impl Into<String>, page: Page) -> Self {
        Self::button(label, UiAction::Open(page))
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: help.into(), ..self }
    }

    pub fn badge(mut self, badge: impl Into<Option<Badge>>) -> Self {
        if let RowKind::Button(_, own) | RowKind::Text(own) = &mut self.kind {
            *own = badge.into();
        }
        self
    }

    /// The columns that can take the focus. A row without cells counts as one column.
    pub fn tab_stops(&self) -> Vec<usize> {
        match &self.kind {
            RowKind::Heading => Vec::new(),
            RowKind::Cells(cells) => (0..cells.len()).filter(|&at| cells[at].is_some()).collect(),
            _ => vec![0],
        }
    }

    pub fn cell(&self, column: usize) -> Option<&Cell> {
        if let RowKind::Cells(cells) = &self.kind { cells.get(column)?.as_ref() } else { None }
    }

    pub fn action(&self, column: usize) -> Option<&UiAction> {
        match &self.kind {
            RowKind::Button(action, _) => Some(action),
            _ => self.cell(column).map(|cell| &cell.action),
        }
    }

    pub fn help_at(&self, column: usize) -> &str {
        self.cell(column).map_or(&self.help, |cell| &cell.help)
    }
}

/// A column of cells.
#[derive(Clone, Copy, Debug)]
pub(super) struct Column {
    pub title: &'static str,
    /// Its fraction of a row's width.
    pub fraction: f32,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Diagram {
    Sticks,
    Pad,
}

/// How much of the scene a page leaves in view.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum PanelStyle {
    Narrow,
    /// The scene beside it is not shaded, since the page changes how it looks.
    Preview,
    #[default]
    Wide,
}

#[derive(Clone, Debug, Default)]
pub(super) struct PageModel {
    pub title: String,
    pub summary: String,
    /// Text that is being typed, shown in a box above the rows.
    pub field: Option<String>,
    pub style: PanelStyle,
    pub diagram: Option<Diagram>,
    pub columns: &'static [Column],
    pub rows: Vec<Row>,
}

impl PageModel {
    pub fn new(title: impl Into<String>, rows: impl IntoIterator<Item = Row>) -> Self {
        Self { title: title.into(), rows: rows.into_iter().collect(), ..Self::default() }
    }

    pub fn summary(self, summary: impl Into<String>) -> Self {
        Self { summary: summary.into(), ..self }
    }

    pub fn style(self, style: PanelStyle) -> Self {
        Self { style, ..self }
    }
}
