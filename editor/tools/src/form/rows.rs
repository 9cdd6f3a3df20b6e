//! A widget for each of a form's entries.

use std::mem::discriminant;

use footwork_forms::{Edit, Entry, Input};
use fyrox::{
    core::pool::Handle,
    gui::{
        BuildContext, Thickness, UiNode, UserInterface, VerticalAlignment,
        brush::Brush,
        button::ButtonMessage,
        check_box::{CheckBoxBuilder, CheckBoxMessage},
        dropdown_list::{DropdownListBuilder, DropdownListMessage},
        grid::Column,
        message::UiMessage,
        numeric::{NumericUpDownBuilder, NumericUpDownMessage},
        text::TextMessage,
        text_box::{TextBoxBuilder, TextCommitMode},
        utils::{make_dropdown_list_option, make_simple_tooltip},
        widget::{WidgetBuilder, WidgetMessage},
    },
};

use crate::widgets::{FAULT, HEADING, PLAIN, QUIET, button, padded, row, text};

#[derive(Clone, Debug)]
struct Row {
    entry: Entry,
    label: Handle<UiNode>,
    /// One for each number, and otherwise at most one.
    inputs: Vec<Handle<UiNode>>,
    remove: Handle<UiNode>,
}

#[derive(Clone, Debug, Default)]
pub struct Rows(Vec<Row>);

impl Rows {
    /// With the widgets to stack, headings included.
    pub fn build(entries: &[Entry], ctx: &mut BuildContext) -> (Self, Vec<Handle<UiNode>>) {
        let (mut rows, mut widgets, mut heading) = (Vec::new(), Vec::new(), "");
        for entry in entries {
            if std::mem::replace(&mut heading, entry.heading) != entry.heading {
                widgets.push(text(padded().with_height(24.0), heading, HEADING, ctx));
            }
            let indent = Thickness::left(4.0 + 10.0 * entry.depth() as f32);
            let name = if entry.unit.is_empty() {
                entry.label.clone()
            } else {
                format!("{} ({})", entry.label, entry.unit)
            };
            let tooltip = make_simple_tooltip(ctx, &help(entry));
            let label = text(WidgetBuilder::new().with_margin(indent), &name, PLAIN, ctx);
            let inputs = inputs(entry, ctx);
            let remove =
                button(padded().with_width(20.0).with_visibility(entry.is_removable), "×", ctx)
                    .to_base();
            let cells = inputs.iter().map(|&input| (input, Column::stretch()));
            let cells = [(label, Column::strict(150.0))]
                .into_iter()
                .chain(cells)
                .chain([(remove, Column::auto())]);
            widgets.push(row(WidgetBuilder::new().with_tooltip(tooltip), cells.collect(), ctx));
            rows.push(Row { entry: entry.clone(), label, inputs, remove });
        }
        (Self(rows), widgets)
    }

    /// Whether they can show these entries as they are.
    pub fn fit(&self, entries: &[Entry]) -> bool {
        let kind = |it: &Entry| (it.key.clone(), it.help, it.range, discriminant(&it.input));
        self.0.iter().map(|row| kind(&row.entry)).eq(entries.iter().map(kind))
    }

    /// What is only inherited is dimmed, and a field with the name `faulty` is marked.
    pub fn show(&mut self, entries: Vec<Entry>, faulty: Option<&str>, ui: &UserInterface) {
        for (row, entry) in self.0.iter_mut().zip(entries) {
            let is_faulty = entry.key.rsplit('.').next() == faulty;
            let colour = if is_faulty {
                FAULT
            } else if entry.is_own {
                PLAIN
            } else {
                QUIET
            };
            ui.send(row.label, WidgetMessage::Foreground(Brush::Solid(colour).into()));
            ui.send(row.remove, WidgetMessage::Visibility(entry.is_removable));
            for (index, &input) in
                row.inputs.iter().enumerate().filter(|_| entry.input != row.entry.input)
            {
                match &entry.input {
                    Input::Numbers { values, .. } => {
                        ui.send_sync(input, NumericUpDownMessage::Value(values[index]))
                    }
                    &Input::Flag(flag) => ui.send_sync(input, CheckBoxMessage::Check(Some(flag))),
                    Input::Text(text) => ui.send_sync(input, TextMessage::Text(text.clone())),
                    &Input::Choice { chosen, .. } => {
                        ui.send_sync(input, DropdownListMessage::Selection(Some(chosen)))
                    }
                    _ => {}
                }
            }
            row.entry = entry;
        }
    }

    /// The key and the change that a message from one of the widgets asks for.
    pub fn edit_in(&self, message: &UiMessage) -> Option<(String, Edit)> {
        let from = message.destination();
        let row = self.0.iter().find(|row| row.remove == from || row.inputs.contains(&from))?;
        let edit = match (&row.entry.input, message.data_from(from)) {
            (_, Some(ButtonMessage::Click)) => {
                if from == row.remove {
                    Edit::Remove
                } else {
                    Edit::Add
                }
            }
            (Input::Numbers { values, is_whole }, _) => {
                let &NumericUpDownMessage::<f64>::Value(value) = message.data_from(from)? else {
                    return None;
                };
                // Steps of a tenth must not add up to 0.30000000000000004.
                let value = if *is_whole { value.round() } else { (value * 1e6).round() / 1e6 };
                let (index, mut values) =
                    (row.inputs.iter().position(|&it| it == from)?, values.clone());
                (std::mem::replace(&mut values[index], value) != value)
                    .then_some(Edit::Numbers(values))?
            }
            (&Input::Flag(was), _) => {
                let &CheckBoxMessage::Check(flag) = message.data_from(from)?;
                Edit::Flag(flag.filter(|&flag| flag != was)?)
            }
            (Input::Text(was), _) => match message.data_from(from)? {
                TextMessage::Text(text) if text != was => Edit::Text(text.clone()),
                _ => return None,
            },
            (&Input::Choice { chosen, .. }, _) => match message.data_from(from)? {
                &DropdownListMessage::Selection(Some(option)) if option != chosen => {
                    Edit::Choose(option)
                }
                _ => return None,
            },
            _ => return None,
        };
        Some((row.entry.key.clone(), edit))
    }
}

fn help(entry: &Entry) -> String {
    let range = entry.range.map(|[low, high]| format!("\nFrom {low} to {high}."));
    format!("{}{}", entry.help, range.unwrap_or_default())
}

fn inputs(entry: &Entry, ctx: &mut BuildContext) -> Vec<Handle<UiNode>> {
    let widget = || {
        WidgetBuilder::new()
            .with_name(&entry.key)
            .with_height(22.0)
            .with_margin(Thickness::uniform(1.0))
    };
    let one = match &entry.input {
        Input::Numbers { values, is_whole } => {
            let [low, high] = entry.range.unwrap_or([f64::MIN, f64::MAX]);
            let step = if *is_whole { 1.0 } else { ((high - low) / 100.0).min(0.1) };
            let number = |&value| {
                let builder =
                    NumericUpDownBuilder::new(widget()).with_min_value(low).with_max_value(high);
                builder
                    .with_value(value)
                    .with_step(step)
                    .with_precision(if *is_whole { 0 } else { 3 })
                    .build(ctx)
                    .to_base()
            };
            return values.iter().map(number).collect();
        }
        &Input::Flag(flag) => {
            CheckBoxBuilder::new(widget()).checked(Some(flag)).build(ctx).to_base()
        }
        Input::Text(text) => TextBoxBuilder::new(widget())
            .with_text(text)
            .with_text_commit_mode(TextCommitMode::LostFocusPlusEnter)
            .with_vertical_text_alignment(VerticalAlignment::Center)
            .build(ctx)
            .to_base(),
        Input::Choice { chosen, options } => {
            let items =
                options.iter().map(|option| make_dropdown_list_option(ctx, option)).collect();
            let list =
                DropdownListBuilder::new(widget()).with_items(items).with_close_on_selection(true);
            list.with_selected(*chosen).build(ctx).to_base()
        }
        Input::List | Input::Absent => button(widget(), "Add", ctx).to_base(),
        _ => text(widget(), "", PLAIN, ctx),
    };
    vec![one]
}
