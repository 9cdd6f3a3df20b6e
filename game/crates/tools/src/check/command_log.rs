//! Logs each run's commands, so that the run which decided a check can be replayed.

use std::{cell::RefCell, rc::Rc, sync::Arc};

use footwork_camera::View;
use footwork_controller::{
    clock::TickRate,
    movement::{Body, Command, Loadout, Tuning},
};
use footwork_input::Device;

use crate::scenario::{Played, Recording};

/// A replay ends with this many ticks of no input.
const IDLE_TICKS: usize = 45;

/// A node of a persistent linked list. Runs branch at every tick, so they share earlier commands.
struct CommandNode {
    command: Command,
    previous: Option<Rc<CommandNode>>,
}

impl Drop for CommandNode {
    /// Drops the list iteratively, since recursion would overflow the stack on a long run.
    fn drop(&mut self) {
        while let Some(mut node) = self.previous.take().and_then(Rc::into_inner) {
            self.previous = node.previous.take();
        }
    }
}

/// How a run begins.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct RunStart {
    pub body: Body,
    pub view: View,
    pub device: Device,
    /// A check may turn off a part of the subject's tuning.
    pub tuning: Tuning,
}

#[derive(Clone)]
struct CommandChain {
    start: Rc<RunStart>,
    last: Option<Rc<CommandNode>>,
}

/// A shared handle to the run that was last ticked or passed to `mark_latest`.
#[derive(Clone, Default)]
pub(super) struct LatestRun(Rc<RefCell<Option<CommandChain>>>);

impl LatestRun {
    pub fn replay(&self) -> Option<Arc<Replay>> {
        let CommandChain { start, last } = self.0.borrow().clone()?;
        let nodes = std::iter::successors(last.as_deref(), |node| node.previous.as_deref());
        let mut commands: Vec<_> = nodes.map(|node| node.command).collect();
        commands.reverse();
        Some(Arc::new(Replay::Commands { start: Box::new((*start).clone()), commands }))
    }

    pub fn clear(&self) {
        self.0.take();
    }
}

/// The commands of one run so far.
#[derive(Clone)]
pub(super) struct CommandLog {
    chain: CommandChain,
    latest: LatestRun,
}

impl CommandLog {
    pub fn new(start: RunStart, latest: &LatestRun) -> Self {
        Self { chain: CommandChain { start: start.into(), last: None }, latest: latest.clone() }
    }

    pub fn add(&mut self, command: Command) {
        self.chain.last = Some(Rc::new(CommandNode { command, previous: self.chain.last.take() }));
        self.mark_latest();
    }

    /// Makes this the run that the next recorded check replays.
    pub fn mark_latest(&self) {
        self.latest.0.replace(Some(self.chain.clone()));
    }
}

/// A finished run.
#[derive(Debug, PartialEq)]
pub(super) enum Replay {
    Commands {
        start: Box<RunStart>,
        commands: Vec<Command>,
    },
    /// A run that was recorded in a networked game.
    Recorded(Box<Recording>),
}

impl Replay {
    pub fn recording(&self, loadout: &Loadout) -> Recording {
        let (RunStart { body, view, device, tuning }, commands) = match self {
            Self::Commands { start, commands } => ((**start).clone(), commands),
            Self::Recorded(recording) => return (**recording).clone(),
        };
        let rest = commands.last().copied().unwrap_or_default().without_input();
        let commands = commands.iter().copied().chain([rest; IDLE_TICKS]);
        Recording {
            loadout: loadout.with_tuning(tuning),
            rate: TickRate::default(),
            ticks_before: 0,
            start: body,
            device,
            played: commands.map(|command| Played { command, view }).collect(),
            cuts: Vec::new(),
            moves: Vec::new(),
            end: None,
        }
    }
}
