//! The window that compares two resources, and copies fields from one to the other.

use std::path::PathBuf;

use footwork_controller::files::{FileError, has_extension};
use footwork_forms::Form;
use fyrox::{
    core::{log::Log, pool::Handle},
    gui::{
        BuildContext, UiNode, UserInterface,
        button::{Button, ButtonMessage},
        check_box::{CheckBox, CheckBoxBuilder},
        dropdown_list::{DropdownList, DropdownListBuilder, DropdownListMessage},
        grid::Column,
        message::UiMessage,
        text::TextMessage,
        utils::make_dropdown_list_option,
        window::Window,
    },
    walkdir::WalkDir,
};
use fyroxed_base::command::{CommandContext, CommandTrait};

use crate::widgets::{HEADING, PLAIN, button, padded, refill, row, stack, text, window};

/// Some fields copied into a file, as one step to undo.
#[derive(Debug)]
pub struct CopyFields {
    before: Form,
    after: Form,
}

impl CommandTrait for CopyFields {
    /// The scene itself has not changed.
    fn is_significant(&self) -> bool {
        false
    }

    fn name(&mut self, _: &dyn CommandContext) -> String {
        format!("Copy fields into {}", self.after.path().display())
    }

    fn execute(&mut self, _: &mut dyn CommandContext) {
        Log::verify(self.after.save(self.after.path()));
    }

    fn revert(&mut self, _: &mut dyn CommandContext) {
        Log::verify(self.before.save(self.before.path()));
    }
}

pub struct Compare {
    pub window: Handle<Window>,
    pickers: [Handle<DropdownList>; 2],
    /// What each picker offers, and which it has.
    offered: [Vec<PathBuf>; 2],
    chosen: [usize; 2],
    /// Into B, and into A.
    copy: [Handle<Button>; 2],
    list: Handle<UiNode>,
    status: Handle<UiNode>,
    /// What the list was made from, and its boxes.
    shown: Option<Result<[Form; 2], FileError>>,
    boxes: Vec<(Handle<CheckBox>, String)>,
}

impl Compare {
    pub fn new(ctx: &mut BuildContext) -> Self {
        let pickers = [(); 2].map(|()| {
            DropdownListBuilder::new(padded().with_height(22.0))
                .with_close_on_selection(true)
                .build(ctx)
        });
        let copy = ["Copy ticked from A to B", "Copy ticked from B to A"]
            .map(|it| button(padded(), it, ctx));
        let labelled = ["A", "B"].into_iter().zip(pickers).flat_map(|(name, picker)| {
            [
                (text(padded(), name, PLAIN, ctx), Column::strict(18.0)),
                (picker.to_base(), Column::stretch()),
            ]
        });
        let (cells, list, status) =
            (labelled.collect(), stack([], ctx), text(padded(), "", PLAIN, ctx));
        let buttons = row(padded(), copy.map(|it| (it.to_base(), Column::stretch())).into(), ctx);
        let parts = [row(padded(), cells, ctx), list, stack([status, buttons], ctx)];
        let (offered, chosen, shown, boxes) = Default::default();
        Self {
            window: window("Compare resources", parts, ctx),
            pickers,
            offered,
            chosen,
            copy,
            list,
            status,
            shown,
            boxes,
        }
    }

    /// Looks for the project's resources again, and starts from the tunings.
    pub fn restock(&mut self, ui: &mut UserInterface) {
        let files =
            WalkDir::new("data").sort_by_file_name().into_iter().flatten().map(|it| it.into_path());
        let mut files: Vec<_> = files.filter(|path| Form::blank(path).is_ok()).collect();
        files.sort_by_key(|path| !has_extension(path, "tuning"));
        self.offer(0, files, ui);
        self.offer_partners(ui);
    }

    /// Shows the two files as they are now.
    pub fn follow(&mut self, ui: &mut UserInterface) {
        let Some(paths) =
            self.offered[0].get(self.chosen[0]).zip(self.offered[1].get(self.chosen[1]))
        else {
            return refill(self.list, Vec::new(), ui);
        };
        let forms = Form::load(paths.0).and_then(|a| Ok([a, Form::load(paths.1)?]));
        if self.shown.replace(forms.clone()).as_ref() == Some(&forms) {
            return;
        }
        let differences = forms.and_then(|[a, b]| a.differences(&b));
        let (ctx, mut rows) = (&mut ui.build_ctx(), Vec::new());
        self.boxes.clear();
        for group in differences.as_deref().unwrap_or_default().chunk_by(|a, b| a.group == b.group)
        {
            rows.push(text(padded(), &group[0].group, HEADING, ctx));
            for it in group {
                let tick = CheckBoxBuilder::new(padded().with_name(&it.field))
                    .checked(Some(false))
                    .build(ctx);
                let cells = [&it.field, &it.a, &it.b]
                    .map(|words| (text(padded(), words, PLAIN, ctx), Column::stretch()));
                rows.push(row(
                    padded(),
                    [(tick.to_base(), Column::strict(24.0))].into_iter().chain(cells).collect(),
                    ctx,
                ));
                self.boxes.push((tick, it.field.clone()));
            }
        }
        refill(self.list, rows, ui);
        self.say(
            differences
                .map_or_else(|it| it.to_string(), |all| format!("Differences: {}", all.len())),
            ui,
        );
    }

    /// Answers a message, and gives the copy that it asks for, if that is valid.
    pub fn handle(&mut self, message: &UiMessage, ui: &mut UserInterface) -> Option<CopyFields> {
        for side in 0..2 {
            if let Some(&DropdownListMessage::Selection(Some(index))) =
                message.data_from(self.pickers[side])
                && std::mem::replace(&mut self.chosen[side], index) != index
                && side == 0
            {
                self.offer_partners(ui);
            }
        }
        let from = self
            .copy
            .iter()
            .position(|&it| message.data_from(it) == Some(&ButtonMessage::Click))?;
        let forms = self.shown.as_ref()?.as_ref().ok()?;
        let ticked = self.boxes.iter().filter(|(tick, _)| *ui[*tick].checked == Some(true));
        let fields: Vec<_> = ticked.map(|(_, field)| field.clone()).collect();
        let before = forms[1 - from].clone();
        match before.copying(&forms[from], &fields) {
            Ok(after) if !fields.is_empty() => return Some(CopyFields { before, after }),
            Ok(_) => self.say("Tick the fields to copy.".to_owned(), ui),
            Err(error) => self.say(format!("Nothing was copied: {}.", error.cause()), ui),
        }
        None
    }

    fn offer_partners(&mut self, ui: &mut UserInterface) {
        let Some(a) = self.offered[0].get(self.chosen[0]) else { return };
        let kind = a.extension().unwrap_or_default().to_string_lossy();
        let partners = self.offered[0].iter().filter(|it| has_extension(it, &kind) && *it != a);
        self.offer(1, partners.cloned().collect(), ui);
    }

    fn offer(&mut self, side: usize, files: Vec<PathBuf>, ui: &mut UserInterface) {
        let name = |path: &PathBuf| path.strip_prefix("data").unwrap_or(path).display().to_string();
        let items = files
            .iter()
            .map(|path| make_dropdown_list_option(&mut ui.build_ctx(), &name(path)))
            .collect();
        ui.send_sync(self.pickers[side], DropdownListMessage::Selection(None));
        ui.send(self.pickers[side], DropdownListMessage::Items(items));
        ui.send_sync(self.pickers[side], DropdownListMessage::Selection(files.first().map(|_| 0)));
        (self.offered[side], self.chosen[side], self.shown) = (files, 0, None);
    }

    fn say(&self, words: String, ui: &UserInterface) {
        ui.send(self.status, TextMessage::Text(words));
    }
}
