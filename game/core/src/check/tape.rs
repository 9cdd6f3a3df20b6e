//! Keeping the commands of each run, so that the one which decided a line can be watched.

use std::{cell::RefCell, rc::Rc, sync::Arc};

use crate::{
    camera::View,
    clock::TickRate,
    movement::{Body, Command, Loadout},
    scenario::{Played, Recording},
};

/// A run is shown standing still for this many ticks after its last.
const AFTERWARDS: usize = 45;

/// Runs branch at every tick, so they share what came before.
struct Link {
    command: Command,
    before: Option<Rc<Link>>,
}

impl Drop for Link {
    /// One at a time, or a long run would overflow the stack.
    fn drop(&mut self) {
        while let Some(mut link) = self.before.take().and_then(Rc::into_inner) {
            self.before = link.before.take();
        }
    }
}

#[derive(Clone)]
struct Reel {
    start: Rc<Body>,
    view: View,
    last: Option<Rc<Link>>,
}

/// Holds the run that was ticked or shown last.
#[derive(Clone, Default)]
pub(super) struct Deck(Rc<RefCell<Option<Reel>>>);

impl Deck {
    pub fn take(&self) -> Option<Arc<Take>> {
        let Reel { start, view, last } = self.0.borrow().clone()?;
        let links = std::iter::successors(last.as_deref(), |link| link.before.as_deref());
        let mut commands: Vec<_> = links.map(|link| link.command).collect();
        commands.reverse();
        Some(Arc::new(Take::Driven { start: Box::new(*start), view, commands }))
    }

    pub fn clear(&self) {
        self.0.take();
    }
}

/// One run so far.
#[derive(Clone)]
pub(super) struct Tape {
    reel: Reel,
    deck: Deck,
}

impl Tape {
    pub fn new(start: Body, view: View, deck: &Deck) -> Self {
        Self { reel: Reel { start: start.into(), view, last: None }, deck: deck.clone() }
    }

    pub fn add(&mut self, command: Command) {
        self.reel.last = Some(Rc::new(Link { command, before: self.reel.last.take() }));
        self.show();
    }

    /// Makes this the run that the next line is of.
    pub fn show(&self) {
        self.deck.0.replace(Some(self.reel.clone()));
    }
}

/// A finished run.
#[derive(Debug, PartialEq)]
pub(super) enum Take {
    Driven {
        start: Box<Body>,
        view: View,
        commands: Vec<Command>,
    },
    /// On a server.
    Recorded(Box<Recording>),
}

impl Take {
    pub fn recording(&self, loadout: &Loadout) -> Recording {
        let (start, view, commands) = match self {
            Self::Driven { start, view, commands } => (**start, *view, commands),
            Self::Recorded(recording) => return (**recording).clone(),
        };
        let rest = commands.last().copied().unwrap_or_default().hands_off();
        let commands = commands.iter().copied().chain([rest; AFTERWARDS]);
        Recording {
            loadout: loadout.clone(),
            rate: TickRate::default(),
            ticks_before: 0,
            start,
            played: commands.map(|command| Played { command, view }).collect(),
            cuts: Vec::new(),
            moves: Vec::new(),
            end: None,
        }
    }
}
