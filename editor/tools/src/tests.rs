//! The Inspector's widgets, in an interface with no window.

use std::{
    fs,
    path::Path,
    sync::{Arc, mpsc},
};

use footwork::{Footwork, Project, SceneReader, StairsShape};
use footwork_forms::Form;
use fyrox::{
    core::{algebra::Vector2, futures::executor::block_on, pool::Handle, reflect::Reflect},
    graph::SceneGraph,
    gui::{
        UiNode, UserInterface,
        button::ButtonMessage,
        inspector::{
            InspectorBuilder, InspectorContext, InspectorContextArgs,
            editors::PropertyEditorDefinitionContainer,
        },
        menu::MenuItem,
        numeric::NumericUpDownMessage,
        text::{Text, TextMessage},
        text_box::TextBox,
        widget::{WidgetBuilder, WidgetMessage},
    },
    plugin::Plugin,
    walkdir::WalkDir,
};
use fyroxed_base::{
    Editor, message::MessageSender, plugins::inspector::editors::make_property_editors_container,
    world::WorldViewerItemContextMenu,
};

use crate::{
    form::{FormEditor, FormMessage},
    preview::Preview,
};

fn interface() -> UserInterface {
    UserInterface::new(Vector2::repeat(800.0))
}

/// Lets every message pass, and gives the last form that was sent out.
fn settle(ui: &mut UserInterface) -> Option<Form> {
    let messages: Vec<_> = std::iter::from_fn(|| ui.poll_message()).collect();
    messages
        .iter()
        .rev()
        .find_map(|it| it.data_from::<FormMessage>(it.destination()))
        .map(|it| it.0.clone())
}

fn words(ui: &UserInterface) -> String {
    ui.nodes().iter().filter_map(|node| Some(node.cast::<Text>()?.text() + "\n")).collect()
}

fn inspect(
    object: &dyn Reflect,
    editors: Arc<PropertyEditorDefinitionContainer>,
    ui: &mut UserInterface,
) -> InspectorContext {
    InspectorContext::from_object(InspectorContextArgs {
        object,
        ctx: &mut ui.build_ctx(),
        definition_container: editors,
        environment: None,
        layer_index: 0,
        generate_property_string_values: false,
        filter: Default::default(),
        name_column_width: 150.0,
        base_path: String::new(),
        has_parent_object: false,
    })
}

fn input(ui: &UserInterface, key: &str) -> Handle<UiNode> {
    ui.nodes().pair_iter().find(|(_, node)| node.name() == key).unwrap().0
}

#[test]
fn every_field_of_every_script_and_resource_has_an_editor_and_a_tooltip() {
    Project::enter().unwrap();
    let reader = SceneReader::headless();
    let sender = MessageSender(mpsc::channel().0);
    let editors =
        Arc::new(make_property_editors_container(sender.clone(), reader.resources().clone()));
    crate::properties::register(&editors, &sender);
    Footwork::default().register_property_editors(editors.clone());
    let has_editors = |object: &dyn Reflect, editors: &PropertyEditorDefinitionContainer| {
        object.fields_ref(&mut |fields| {
            for field in fields {
                let is_known = editors.definitions().contains_key(&field.value.type_id());
                assert!(
                    is_known && !field.doc.is_empty(),
                    "{} of {}",
                    field.name,
                    object.type_name()
                );
            }
        });
    };
    let mut kinds = Vec::new();
    let obstacles = fs::read_dir("data/prefabs/obstacles").unwrap().map(|it| it.unwrap().path());
    let obstacles = obstacles.filter(|path| path.extension().is_some_and(|it| it == "rgs"));
    for file in obstacles.chain(["data/gym.rgs".into(), "data/prefabs/marker.rgs".into()]) {
        for script in
            reader.scene(&file).unwrap().graph.linear_iter().flat_map(|node| node.scripts())
        {
            script.as_reflect(&mut |script| has_editors(script, &editors));
            kinds.push(script.id());
        }
    }
    kinds.sort();
    kinds.dedup();
    assert_eq!(kinds.len(), 21);

    let files = WalkDir::new("data").into_iter().map(|it| it.unwrap().into_path());
    let resources: Vec<_> = files.filter(|path| Form::blank(path).is_ok()).collect();
    assert!(resources.len() > 20);
    for path in resources {
        let (resource, mut ui) =
            (block_on(reader.resources().request_untyped(&path)).unwrap(), interface());
        inspect(&*resource.lock().state.data_ref().unwrap().0, editors.clone(), &mut ui);
        assert_eq!(settle(&mut ui), None, "{} was changed by being shown", path.display());
        let (shown, entries) = (words(&ui), Form::load(&path).unwrap().entries());
        assert!(
            entries.iter().all(|it| shown.contains(&it.label) && shown.contains(it.help)),
            "{}",
            path.display()
        );
        assert!(!shown.contains("Missing") && !shown.contains("Not saved"));
    }
}

#[test]
fn a_widgets_edit_comes_out_as_the_whole_form_and_an_invalid_one_is_flagged() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut ui) = (folder.path().join("a.shake"), interface());
    fs::write(&path, "(wave: Spring(hertz: 4, damping: 0.5)) // mine").unwrap();
    let editor = FormEditor::build(Form::load(&path).unwrap(), &mut ui.build_ctx());
    settle(&mut ui);
    ui.send(input(&ui, "world.inner"), NumericUpDownMessage::Value(30.0_f64));
    let edited = settle(&mut ui).unwrap();
    assert_eq!(edited.text(), "(wave: Spring(hertz: 4, damping: 0.5), world: (inner: 30)) // mine");
    assert!(words(&ui).contains("Not saved: `outer` is 20, but must be above `inner` (30)."));

    ui.post(input(&ui, "envelope"), ButtonMessage::Click);
    assert!(settle(&mut ui).unwrap().text().contains("envelope: [(0, 0)]"));
    // As an undo does. It must not come back out as an edit.
    ui.send_sync(editor, FormMessage(Form::load(&path).unwrap()));
    assert!(settle(&mut ui).is_none() && !words(&ui).contains("Not saved"));
}

#[test]
fn one_call_gives_a_games_editor_the_footwork_menu_and_a_sign_in_both_create_menus() {
    Project::enter().unwrap();
    let mut editor = Editor::new(None);
    editor.add_game_plugin(Footwork::default());
    crate::install(&mut editor);
    let ui = editor.engine.user_interfaces.first_mut();
    settle(ui);
    assert!(words(ui).contains("Run the Checklist"));
    let popup = editor.scene_node_context_menu.borrow().menu().handle();
    let of_the_tree = ui.traverse_handle_iter(popup).collect();
    for mut items in [vec![editor.menu.create_entity_menu.menu.to_base()], of_the_tree] {
        let mut labels = Vec::new();
        while let Some(handle) = items.pop() {
            let Some(item) = ui[handle].cast::<MenuItem>() else { continue };
            items.extend(item.items_container.iter().map(|item| item.to_base()));
            let texts = ui.traverse_iter(handle).filter_map(|(_, node)| node.cast::<Text>());
            labels.extend(texts.map(Text::text));
        }
        assert!(labels.contains(&"Sign".to_owned()), "{labels:?}");
    }
}

#[test]
fn stairs_follow_a_number_as_it_is_typed_and_keep_their_own_until_it_is_entered() {
    let project = Project::enter().unwrap();
    let (reader, path) = (SceneReader::headless(), Path::new("data/prefabs/obstacles/stairs.rgs"));
    let (mut scene, mut ui) = (reader.scene(path).unwrap(), interface());
    let (stairs, node) =
        scene.graph.pair_iter().find(|it| it.1.has_script::<StairsShape>()).unwrap();
    let sender = MessageSender(mpsc::channel().0);
    let editors = make_property_editors_container(sender, reader.resources().clone());
    let context =
        inspect(node.try_get_script::<StairsShape>().unwrap(), Arc::new(editors), &mut ui);
    let count = context.find_property_editor_widget("count");
    InspectorBuilder::new(WidgetBuilder::new()).with_context(context).build(&mut ui.build_ctx());
    let (field, _) = ui.find(count, &mut |it| it.cast::<TextBox>().is_some()).unwrap();
    let mut preview = Preview::default();
    let mut height = |ui: &mut UserInterface| {
        settle(ui);
        preview.follow_typing(ui);
        preview.show(&mut scene, path, &[stairs], &project);
        assert_eq!(*scene.graph[stairs].try_get_script::<StairsShape>().unwrap().count, 8);
        (preview.world().bounds().unwrap().max.y / 0.2).round()
    };
    assert_eq!(height(&mut ui), 8.0);
    ui.send(field, WidgetMessage::Focus);
    for (text, steps) in [("1", 1.0), ("12", 12.0), ("", 8.0), ("3", 3.0)] {
        ui.send(field, TextMessage::Text(text.into()));
        assert_eq!(height(&mut ui), steps, "{text}");
    }
    ui.send(ui.root(), WidgetMessage::Focus);
    assert_eq!(height(&mut ui), 8.0);
}
