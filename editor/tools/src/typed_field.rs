//! The number that is being typed into a script's field, before Enter makes it an edit.

use std::{iter::successors, str::FromStr};

use fyrox::{
    core::{pool::Handle, variable::InheritableVariable},
    graph::SceneGraph,
    gui::{UserInterface, inspector::Inspector, text_box::TextBox},
    scene::{graph::Graph, node::Node},
};

#[derive(Clone, Debug, PartialEq)]
pub struct TypedField {
    name: String,
    text: String,
}

impl TypedField {
    /// The Inspector's field that has the keyboard, if one does.
    pub fn with_focus(ui: &UserInterface) -> Option<Self> {
        let text_box =
            ui.nodes().iter().find_map(|it| it.cast::<TextBox>().filter(|it| it.has_focus))?;
        let parent = |&it: &Handle<_>| Some(ui.try_get_node(it).ok()?.parent());
        let above: Vec<_> = successors(Some(text_box.handle()), parent).collect();
        let inspector =
            above.iter().find_map(|&it| ui.try_get_node(it).ok()?.cast::<Inspector>())?;
        let entry =
            inspector.context.entries.iter().find(|it| above.contains(&it.property_editor))?;
        Some(Self { name: entry.property_name.clone(), text: text_box.text() })
    }

    /// Runs `work` while the scripts of `node` have the typed number, and then gives them their own back.
    /// So the scene has no edit, and nothing to undo.
    pub fn while_applied<R>(
        &self,
        graph: &mut Graph,
        node: Handle<Node>,
        work: impl FnOnce(&mut Graph) -> R,
    ) -> R {
        let own = self.swap_into(graph, node, &self.text);
        let result = work(graph);
        own.and_then(|own| self.swap_into(graph, node, &own));
        result
    }

    /// Gives the field's old value; `None` if there is no such field, or `text` is not a number for it.
    fn swap_into(&self, graph: &mut Graph, node: Handle<Node>, text: &str) -> Option<String> {
        fn swap<T: FromStr + ToString>(
            field: &mut InheritableVariable<T>,
            text: &str,
        ) -> Option<String> {
            Some(field.set_value_silent(text.parse().ok()?).to_string())
        }
        let mut old = None;
        for script in graph.try_get_node_mut(node).ok()?.scripts_mut() {
            script.fields_mut(&mut |fields| {
                if let Some(field) =
                    fields.iter_mut().find(|it| old.is_none() && it.name == self.name)
                {
                    let value = field.value.field_value_as_any_mut();
                    old = match value.downcast_mut() {
                        Some(number) => swap::<f32>(number, text),
                        None => value.downcast_mut().and_then(|count| swap::<u32>(count, text)),
                    };
                }
            });
        }
        old
    }
}
