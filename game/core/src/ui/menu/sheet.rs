//! What a page holds, before it is laid out.

use super::{Order, Page, rebinding::Proposal};
use crate::{
    camera::View,
    check::Topic,
    input::{Action, Place},
    settings::{Group, Setting, Value},
    ui::{Colour, theme::SOFT},
};

/// What choosing something does.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Press {
    Open(Page),
    Back,
    Resume,
    Order(Order),
    /// By its place among the level's stations.
    GoTo(usize),
    Join,
    Type(char),
    /// Answers the first launch's question, and plays.
    Begin {
        reduce_motion: bool,
    },
    ReduceMotion,
    Defaults(&'static [Group]),
    Capture(Place),
    Reset(Action),
    Rebind(Box<Proposal>),
    Tick(&'static Topic, View),
    Export,
}

/// A word at the end of a row.
#[derive(Clone, Debug)]
pub(super) struct Aside {
    pub text: String,
    pub colour: Colour,
}

impl Aside {
    pub fn quiet(text: impl Into<String>) -> Self {
        Self { text: text.into(), colour: SOFT }
    }
}

#[derive(Clone, Debug)]
pub(super) enum Face {
    Key(String),
    Unbound,
    Link(Aside),
    /// One that opens a page.
    Onward(Aside),
    Unticked,
    Ticked,
    Stale,
}

#[derive(Clone, Debug)]
pub(super) struct Cell {
    pub face: Face,
    pub press: Press,
    pub help: String,
}

#[derive(Clone, Debug)]
pub(super) enum Body {
    /// With the titles of the columns that the next row has.
    Heading,
    /// It takes the focus only so that a keyboard or a pad can scroll to it.
    Text(Option<Aside>),
    Button(Press, Option<Aside>),
    Setting(&'static Setting, Value),
    /// One for each of the sheet's columns, or `None` for a gap.
    Cells(Vec<Option<Cell>>),
}

#[derive(Clone, Debug)]
pub(super) struct Row {
    pub label: String,
    pub help: String,
    pub body: Body,
}

impl Row {
    pub fn new(label: impl Into<String>, body: Body) -> Self {
        Self { label: label.into(), help: String::new(), body }
    }

    pub fn button(label: impl Into<String>, press: Press) -> Self {
        Self::new(label, Body::Button(press, None))
    }

    pub fn link(label: impl Into<String>, page: Page) -> Self {
        Self::button(label, Press::Open(page))
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: help.into(), ..self }
    }

    pub fn aside(mut self, aside: impl Into<Option<Aside>>) -> Self {
        if let Body::Button(_, own) | Body::Text(own) = &mut self.body {
            *own = aside.into();
        }
        self
    }

    /// The columns in which it can have the focus. Any other row is all one column.
    pub fn stops(&self) -> Vec<usize> {
        match &self.body {
            Body::Heading => Vec::new(),
            Body::Cells(cells) => (0..cells.len()).filter(|&at| cells[at].is_some()).collect(),
            _ => vec![0],
        }
    }

    pub fn cell(&self, column: usize) -> Option<&Cell> {
        if let Body::Cells(cells) = &self.body { cells.get(column)?.as_ref() } else { None }
    }

    pub fn press(&self, column: usize) -> Option<&Press> {
        match &self.body {
            Body::Button(press, _) => Some(press),
            _ => self.cell(column).map(|cell| &cell.press),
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
    /// Of a row's width.
    pub share: f32,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Diagram {
    Sticks,
    Pad,
}

/// How much of the scene a page leaves in view.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Shape {
    Narrow,
    /// The scene beside it is not shaded, since the page changes how it looks.
    Preview,
    #[default]
    Wide,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Sheet {
    pub title: String,
    pub summary: String,
    /// Text that is being typed, shown in a box above the rows.
    pub field: Option<String>,
    pub shape: Shape,
    pub diagram: Option<Diagram>,
    pub columns: &'static [Column],
    pub rows: Vec<Row>,
}

impl Sheet {
    pub fn new(title: impl Into<String>, rows: impl IntoIterator<Item = Row>) -> Self {
        Self { title: title.into(), rows: rows.into_iter().collect(), ..Self::default() }
    }

    pub fn summary(self, summary: impl Into<String>) -> Self {
        Self { summary: summary.into(), ..self }
    }

    pub fn shape(self, shape: Shape) -> Self {
        Self { shape, ..self }
    }
}
