//! The list of bindings, and the questions that changing one leads to.

use strum::IntoEnumIterator;

use super::super::{
    Page,
    rebinding::{Capture, Conflict, Proposal},
    sheet::{Aside, Body, Cell, Column, Face, Press, Row, Sheet},
};
use crate::input::{Action, Bindings, Control, Place, Prompts, Slot};

const COLUMNS: &[Column] = &[
    Column { title: "Key or mouse", share: 0.2 },
    Column { title: "Second", share: 0.2 },
    Column { title: "Gamepad", share: 0.22 },
    Column { title: "", share: 0.11 },
];

/// The action that each group starts with.
const HEADINGS: [(Action, &str); 5] = [
    (Action::MoveForward, "Moving"),
    (Action::LookUp, "Camera"),
    (Action::Attack, "Hands"),
    (Action::Menu, "The gym"),
    (Action::SwapTuning, "Workbench"),
];

pub(super) fn list(prompts: Prompts) -> Sheet {
    let mut rows = Vec::new();
    for action in Action::iter() {
        let heading = HEADINGS.iter().find(|(first, _)| *first == action);
        rows.extend(heading.map(|&(_, title)| Row::new(title, Body::Heading)));
        let slots = Place::of(action).map(|place| {
            let bound = prompts.bindings.get(place).map(|control| prompts.binding(action, control));
            let face = bound.map_or(Face::Unbound, Face::Key);
            Cell { face, press: Press::Capture(place), help: remark(action, prompts) }
        });
        let reset = Cell {
            face: Face::Link(Aside::quiet("Reset")),
            press: Press::Reset(action),
            help: format!("Gives {} its default bindings.", action.label()),
        };
        let cells = slots.into_iter().chain([reset]).map(Some).collect();
        rows.push(Row::new(action.label(), Body::Cells(cells)));
    }
    rows.push(Row::link("Reset all bindings", Page::ResetBindings));
    Sheet { columns: COLUMNS, ..Sheet::new("Bindings", rows) }
}

fn remark(action: Action, prompts: Prompts) -> String {
    match (action, action.pair()) {
        (Action::Menu, _) => {
            let [key, pad] = Control::RESERVED.map(|control| prompts.names.label(control));
            format!("{key} and {pad} always open the menu, whatever is bound here.")
        }
        (Action::Attack | Action::Ability3 | Action::Ability4, _) => {
            "It reaches the controller for a game to use, and does nothing in the gym.".to_owned()
        }
        (_, Some(pair)) => format!(
            "One control can serve two: a tap for {}, and a hold for {}.",
            pair.tapped.label(),
            pair.held.label()
        ),
        _ => String::new(),
    }
}

pub(super) fn reset_all(bindings: Bindings) -> Sheet {
    let reset = Press::Rebind(Box::new(Proposal { bindings }));
    Sheet::new(
        "Reset all bindings",
        [Row::button("Cancel", Press::Back), Row::button("Reset", reset)],
    )
    .summary("Every action goes back to its default keys and buttons.")
}

pub(super) fn capture(Capture { place, seconds_left }: Capture) -> Sheet {
    let ask = match place.slot {
        Slot::Pad => "Press a button or a trigger, or push a stick",
        _ => "Press a key or a mouse button, or turn the wheel",
    };
    let row =
        Row::new(ask, Body::Text(None)).aside(Aside::quiet(format!("{} s", seconds_left.ceil())));
    Sheet::new(format!("Bind {}", place.action.label()), [row])
        .summary("If you wait, nothing changes.")
}

pub(super) fn conflict(conflict: &Conflict, prompts: Prompts) -> Sheet {
    let taken = conflict.wanted.iter().map(|&control| {
        let holders: Vec<_> = prompts.bindings.actions(control).map(Action::label).collect();
        format!("{} is in use for {}.", prompts.names.label(control), holders.join(" and "))
    });
    let choice =
        |label, proposal: &Proposal| Row::button(label, Press::Rebind(Box::new(proposal.clone())));
    let share = conflict.share.as_ref().map(|it| choice("Share it", it).help(outcome(it, prompts)));
    let rows =
        [Some(choice("Swap", &conflict.swap)), share, Some(Row::button("Cancel", Press::Back))];
    let summary = format!(
        "{} A swap gives: {}",
        taken.collect::<Vec<_>>().join(" "),
        outcome(&conflict.swap, prompts)
    );
    Sheet::new(format!("Bind {}", conflict.action.label()), rows.into_iter().flatten())
        .summary(summary)
}

/// What each action that a proposal changes would have.
fn outcome(proposal: &Proposal, now: Prompts) -> String {
    let then = Prompts { bindings: &proposal.bindings, ..now };
    let label = |prompts: Prompts, place: Place| {
        prompts.bindings.get(place).map(|control| prompts.binding(place.action, control))
    };
    let changed = Place::all().filter(|&place| label(now, place) != label(then, place));
    let changes = changed.map(|place| match label(then, place) {
        Some(control) => format!("{} on {control}", place.action.label()),
        None => format!("{} unbound", place.action.label()),
    });
    changes.collect::<Vec<_>>().join("; ") + "."
}
