//! The list of bindings, and the dialogs for changing one.

use footwork_input::{Action, BindingSlot, Bindings, Control, Prompts, Slot};
use strum::IntoEnumIterator;

use super::super::{
    Page,
    page_model::{Badge, Cell, CellKind, Column, PageModel, Row, RowKind, UiAction},
    rebinding::{BindingConflict, Capture, Proposal},
};

const COLUMNS: &[Column] = &[
    Column { title: "Key or mouse", fraction: 0.2 },
    Column { title: "Second", fraction: 0.2 },
    Column { title: "Gamepad", fraction: 0.22 },
    Column { title: "", fraction: 0.11 },
];

/// The action that each group starts with.
const HEADINGS: [(Action, &str); 5] = [
    (Action::MoveForward, "Moving"),
    (Action::LookUp, "Camera"),
    (Action::Attack, "Hands"),
    (Action::Menu, "The gym"),
    (Action::SwapTuning, "Workbench"),
];

/// A game's actions after the camera's are all under one heading.
const GAME_HEADINGS: [(Action, &str); 3] =
    [(Action::MoveForward, "Moving"), (Action::LookUp, "Camera"), (Action::Attack, "Actions")];

pub(super) fn list(prompts: Prompts, is_gym: bool) -> PageModel {
    let headings = if is_gym { &HEADINGS[..] } else { &GAME_HEADINGS };
    // A game may have removed the action that a group starts with.
    let heading_of = |action| {
        let so_far = Action::iter().take_while(|&it| it != action).chain([action]);
        so_far.filter_map(|it| headings.iter().find(|(first, _)| *first == it)).last()
    };
    let (mut rows, mut last_heading) = (Vec::new(), None);
    for action in prompts.bindings.all_actions() {
        let heading = heading_of(action);
        if std::mem::replace(&mut last_heading, heading) != heading {
            rows.extend(heading.map(|&(_, title)| Row::new(title, RowKind::Heading)));
        }
        let slots = BindingSlot::of(action).map(|place| {
            let bound = prompts.bindings.get(place).map(|control| prompts.binding(action, control));
            let kind = bound.map_or(CellKind::Unbound, CellKind::Key);
            Cell {
                kind,
                action: UiAction::Capture(place),
                help: help_text(action, prompts, is_gym),
            }
        });
        let reset = Cell {
            kind: CellKind::Link(Badge::dim("Reset")),
            action: UiAction::Reset(action),
            help: format!("Gives {} its default bindings.", prompts.bindings.label(action)),
        };
        let cells = slots.into_iter().chain([reset]).map(Some).collect();
        rows.push(Row::new(prompts.bindings.label(action), RowKind::Cells(cells)));
    }
    rows.push(Row::link("Reset all bindings", Page::ResetBindings));
    PageModel { columns: COLUMNS, ..PageModel::new("Bindings", rows) }
}

fn help_text(action: Action, prompts: Prompts, is_gym: bool) -> String {
    match (action, action.pair()) {
        (Action::Menu, _) => {
            let [key, pad] = Control::RESERVED.map(|control| prompts.names.label(control));
            format!("{key} and {pad} always open the menu, whatever is bound here.")
        }
        (Action::RETRY, _) if is_gym => "Goes back to the start of the timed course.".to_owned(),
        (Action::Attack | Action::Ability4, _) if is_gym => {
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

pub(super) fn reset_all(bindings: Bindings) -> PageModel {
    let reset = UiAction::Rebind(Box::new(Proposal { bindings }));
    PageModel::new(
        "Reset all bindings",
        [Row::button("Cancel", UiAction::Back), Row::button("Reset", reset)],
    )
    .summary("Every action goes back to its default keys and buttons.")
}

pub(super) fn capture(Capture { place, seconds_left }: Capture, prompts: Prompts) -> PageModel {
    let ask = match place.slot {
        Slot::Pad => "Press a button or a trigger, or push a stick",
        _ => "Press a key or a mouse button, or turn the wheel",
    };
    let row =
        Row::new(ask, RowKind::Text(None)).badge(Badge::dim(format!("{} s", seconds_left.ceil())));
    PageModel::new(format!("Bind {}", prompts.bindings.label(place.action)), [row])
        .summary("If you wait, nothing changes.")
}

pub(super) fn conflict(conflict: &BindingConflict, prompts: Prompts) -> PageModel {
    let taken = conflict.wanted.iter().map(|&control| {
        let holders: Vec<_> =
            prompts.bindings.actions(control).map(|it| prompts.bindings.label(it)).collect();
        format!("{} is in use for {}.", prompts.names.label(control), holders.join(" and "))
    });
    let choice = |label, proposal: &Proposal| {
        Row::button(label, UiAction::Rebind(Box::new(proposal.clone())))
    };
    let share = conflict.share.as_ref().map(|it| choice("Share it", it).help(outcome(it, prompts)));
    let rows =
        [Some(choice("Swap", &conflict.swap)), share, Some(Row::button("Cancel", UiAction::Back))];
    let summary = format!(
        "{} A swap gives: {}",
        taken.collect::<Vec<_>>().join(" "),
        outcome(&conflict.swap, prompts)
    );
    PageModel::new(
        format!("Bind {}", prompts.bindings.label(conflict.action)),
        rows.into_iter().flatten(),
    )
    .summary(summary)
}

/// Describes the new binding of each action that a proposal changes.
fn outcome(proposal: &Proposal, now: Prompts) -> String {
    let then = Prompts { bindings: &proposal.bindings, ..now };
    let label = |prompts: Prompts, place: BindingSlot| {
        prompts.bindings.get(place).map(|control| prompts.binding(place.action, control))
    };
    let changed = now.bindings.slots().filter(|&place| label(now, place) != label(then, place));
    let changes = changed.map(|place| match label(then, place) {
        Some(control) => format!("{} on {control}", now.bindings.label(place.action)),
        None => format!("{} unbound", now.bindings.label(place.action)),
    });
    changes.collect::<Vec<_>>().join("; ") + "."
}
