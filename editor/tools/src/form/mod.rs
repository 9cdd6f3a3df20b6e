//! A resource's fields in the Inspector. The whole file is one property, so an edit is one undo step.

mod rows;

use std::{
    any::TypeId,
    ops::{Deref, DerefMut},
};

use footwork::FormField;
use footwork_forms::Form;
use fyrox::{
    core::{pool::Handle, reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    gui::{
        BuildContext, Control, UiNode, UserInterface,
        inspector::{
            FieldAction, InspectorError, PropertyChanged,
            editors::{
                PropertyEditorBuildContext, PropertyEditorDefinition, PropertyEditorInstance,
                PropertyEditorMessageContext, PropertyEditorTranslationContext,
            },
        },
        message::{MessageData, UiMessage},
        text::TextMessage,
        widget::{Widget, WidgetBuilder, WidgetMessage},
    },
};
use rows::Rows;

use crate::widgets::{FAULT, padded, refill, stack, text};

#[derive(Clone, Debug, PartialEq)]
pub struct FormMessage(pub Form);

impl MessageData for FormMessage {}

#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[reflect(derived_type = "UiNode")]
#[type_uuid(id = "c2e95b1a-7f43-4d08-a6b9-0e58d31f7c64")]
pub struct FormEditor {
    widget: Widget,
    /// The line that says why the form is not valid, and the stack of rows.
    fault: Handle<UiNode>,
    list: Handle<UiNode>,
    #[visit(skip)]
    #[reflect(hidden)]
    form: Form,
    #[visit(skip)]
    #[reflect(hidden)]
    rows: Rows,
}

impl Deref for FormEditor {
    type Target = Widget;

    fn deref(&self) -> &Widget {
        &self.widget
    }
}

impl DerefMut for FormEditor {
    fn deref_mut(&mut self) -> &mut Widget {
        &mut self.widget
    }
}

impl FormEditor {
    pub fn build(form: Form, ctx: &mut BuildContext) -> Handle<Self> {
        let fault = text(padded().with_visibility(false), "", FAULT, ctx);
        let list = stack([], ctx);
        let widget = WidgetBuilder::new().with_child(stack([fault, list], ctx)).build(ctx);
        let editor = ctx.add(Self { widget, fault, list, ..Self::default() });
        ctx.inner().send_sync(editor, FormMessage(form));
        editor
    }

    fn show(&mut self, form: Form, ui: &mut UserInterface) {
        let (entries, fault) = (form.entries(), form.validate().err());
        if !self.rows.fit(&entries) {
            let (rows, widgets) = Rows::build(&entries, &mut ui.build_ctx());
            refill(self.list, widgets, ui);
            self.rows = rows;
        }
        self.rows.show(entries, fault.as_ref().and_then(|it| it.field()), ui);
        ui.send(self.fault, WidgetMessage::Visibility(fault.is_some()));
        let said = fault.map(|fault| format!("Not saved: {}.", fault.cause()));
        ui.send(self.fault, TextMessage::Text(said.unwrap_or_default()));
        self.form = form;
    }
}

impl Control for FormEditor {
    fn handle_routed_message(&mut self, ui: &mut UserInterface, message: &mut UiMessage) {
        self.widget.handle_routed_message(ui, message);
        if let Some(FormMessage(form)) = message.data_for(self.handle) {
            if *form != self.form {
                self.show(form.clone(), ui);
            }
        } else if let Some((key, edit)) = self.rows.edit_in(message) {
            self.show(self.form.edited(&key, edit), ui);
            ui.post(self.handle, FormMessage(self.form.clone()));
        }
    }
}

#[derive(Debug)]
pub struct FormDefinition;

impl PropertyEditorDefinition for FormDefinition {
    fn value_type_id(&self) -> TypeId {
        TypeId::of::<FormField>()
    }

    fn create_instance(
        &self,
        ctx: PropertyEditorBuildContext,
    ) -> Result<PropertyEditorInstance, InspectorError> {
        let FormField(form) = ctx.property_info.cast_value()?;
        let editor = FormEditor::build(form.clone(), ctx.build_context).to_base();
        Ok(PropertyEditorInstance::Custom { container: editor, editor })
    }

    fn create_message(
        &self,
        ctx: PropertyEditorMessageContext,
    ) -> Result<Option<UiMessage>, InspectorError> {
        let FormField(form) = ctx.property_info.cast_value()?;
        Ok(Some(UiMessage::for_widget(ctx.instance, FormMessage(form.clone()))))
    }

    fn translate_message(&self, ctx: PropertyEditorTranslationContext) -> Option<PropertyChanged> {
        let FormMessage(form) = ctx.message.data_from(ctx.message.destination())?;
        Some(PropertyChanged {
            name: ctx.name.to_owned(),
            action: FieldAction::object(FormField(form.clone())),
        })
    }
}
