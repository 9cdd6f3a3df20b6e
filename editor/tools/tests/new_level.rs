//! A designer's first level, in the editor of a game that has taken the character, with no window.

#![cfg(unix)]

use std::{collections::VecDeque, env, fs, path::Path, process::Command, time::Instant};

use footwork::{Blueprint, DVec3, SceneReader, Stage};
use fyrox::{
    engine::ApplicationLoopController,
    graph::SceneGraph,
    gui::{
        menu::{MenuItem, MenuItemMessage},
        numeric::{NumericUpDown, NumericUpDownMessage},
        text::Text,
    },
    scene::Scene,
};
use fyroxed_base::{Editor, Message, StartupData, plugin::EditorPlugin, scene::GameScene};

/// It is repeated until it returns true.
type Step = Box<dyn FnMut(&mut Editor) -> bool>;

/// Takes one step after every few of the editor's updates, and then closes the editor.
struct User {
    steps: VecDeque<Step>,
    updates: u32,
    step_began: Instant,
}

impl EditorPlugin for User {
    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        self.updates += 1;
        if !self.updates.is_multiple_of(5) {
            return;
        }
        assert!(self.step_began.elapsed().as_secs() < 120, "{} steps are left", self.steps.len());
        let Some(step) = self.steps.front_mut() else {
            return editor.message_sender.send(Message::Exit { force: true });
        };
        if step(editor) {
            self.steps.pop_front();
            self.step_began = Instant::now();
        }
    }
}

fn once(mut act: impl FnMut(&mut Editor) + 'static) -> Step {
    Box::new(move |editor| {
        act(editor);
        true
    })
}

fn send(message: fn() -> Message) -> Step {
    once(move |editor| editor.message_sender.send(message()))
}

fn choose(title: &'static str) -> Step {
    once(move |editor| {
        let ui = editor.engine.user_interfaces.first();
        let labels =
            ui.pair_iter().filter(|it| it.1.cast::<Text>().is_some_and(|it| it.text() == title));
        let mut items =
            labels.filter_map(|it| ui.find_up(it.0, &mut |it| it.cast::<MenuItem>().is_some()));
        ui.post(items.next().expect(title).0, MenuItemMessage::Click);
    })
}

/// Sets the Inspector's field that has this label.
fn enter(label: &'static str, value: f32) -> Step {
    once(move |editor| {
        let ui = editor.engine.user_interfaces.first();
        let (_, text) = ui
            .find_from_root(&mut |it| it.cast::<Text>().is_some_and(|it| it.text() == label))
            .expect(label);
        let (field, _) =
            ui.find(text.parent(), &mut |it| it.cast::<NumericUpDown<f32>>().is_some()).unwrap();
        ui.send(field, NumericUpDownMessage::Value(value));
    })
}

fn wait_for_text(words: &'static str) -> Step {
    Box::new(move |editor| {
        let nodes = editor.engine.user_interfaces.first().nodes();
        nodes.iter().any(|it| it.cast::<Text>().is_some_and(|it| it.text().contains(words)))
    })
}

fn save_as(path: &'static str) -> Step {
    once(move |editor| {
        let id = editor.scenes.current_scene_entry_ref().id;
        editor.message_sender.send(Message::SaveScene { id, path: path.into() });
    })
}

fn scene(editor: &Editor) -> Option<&Scene> {
    let open = editor.scenes.current_scene_entry_ref().controller.downcast_ref::<GameScene>()?;
    Some(&editor.engine.scenes[open.scene])
}

/// The height of the stairs' landing in centimetres, or of the floor if there are none.
fn landing_height(level: &footwork::player::level::Level) -> Option<f64> {
    let floor = level.world.floor_below(DVec3::new(0.0, 20.0, 13.0), 30.0)?;
    Some((100.0 * floor).round())
}

fn expect_height(height: f64) -> Step {
    once(move |editor| {
        let blueprint = Blueprint::read(&scene(editor).unwrap().graph, "scene".as_ref()).unwrap();
        assert_eq!(landing_height(&blueprint.level), Some(height));
    })
}

#[test]
fn a_level_is_made_from_the_menus_and_a_sections_backdrop_is_not_saved() {
    let (footwork, project) =
        (Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."), tempfile::tempdir().unwrap());
    env::set_current_dir(&project).unwrap();
    fs::create_dir("data").unwrap();
    assert!(
        Command::new(footwork.join("scripts/add-character")).arg(".").status().unwrap().success()
    );
    fs::copy(footwork.join("data/sections/doorways.rgs"), "data/section.rgs").unwrap();

    let steps = [
        Box::new(|editor: &mut Editor| editor.scenes.current_scene_entry_ref().path.is_some())
            as Step,
        once(|editor| {
            let scene = scene(editor).unwrap();
            assert!(
                scene.skybox_ref().is_some()
                    && scene.graph.find_by_name_from_root("Work floor").is_some()
            );
        }),
        // An item that is in no menu is drawn in the window's corner, over the File menu.
        once(|editor| {
            let ui = editor.engine.user_interfaces.first();
            let mut items = ui.nodes().iter().filter(|it| it.cast::<MenuItem>().is_some());
            assert!(!items.any(|it| it.parent() == ui.root() && it.visibility()));
        }),
        save_as("data/saved_section.rgs"),
        choose("New Level"),
        expect_height(0.0),
        choose("Stairs"),
        expect_height(160.0),
        enter("Riser (m)", 0.25),
        expect_height(200.0),
        send(|| Message::UndoCurrentSceneCommand),
        expect_height(160.0),
        send(|| Message::UndoCurrentSceneCommand),
        expect_height(0.0),
        send(|| Message::RedoCurrentSceneCommand),
        send(|| Message::RedoCurrentSceneCommand),
        expect_height(200.0),
        choose("Run the Checklist"),
        wait_for_text("stairs.25.view_speed"),
        save_as("data/level.rgs"),
        once(|_| fs::rename("data/prefabs/daylight.rgs", "daylight.rgs").unwrap()),
        choose("New Level"),
        save_as("data/plain.rgs"),
        once(|_| fs::rename("daylight.rgs", "data/prefabs/daylight.rgs").unwrap()),
    ];
    let (working_directory, scenes) =
        (env::current_dir().unwrap(), vec!["data/section.rgs".into()]);
    let mut editor =
        Editor::new(Some(StartupData { working_directory, scenes, named_objects: false }));
    footwork_editor::install(&mut editor);
    editor.add_editor_plugin(User { steps: steps.into(), updates: 0, step_began: Instant::now() });
    editor.run_headless();

    let reader = SceneReader::headless();
    let section = reader.scene("data/saved_section.rgs".as_ref()).unwrap();
    assert!(section.skybox_ref().is_none());
    assert!(section.graph.linear_iter().all(|it| !it.name().starts_with("Work ")));
    for (path, height) in [("data/level.rgs", 200.0), ("data/plain.rgs", 0.0)] {
        let scene = reader.scene(path.as_ref()).unwrap();
        assert!(
            scene.skybox_ref().is_some()
                && scene.graph.linear_iter().any(|it| it.is_directional_light())
        );
        let level = Stage::of(scene, path.as_ref()).unwrap().live.level;
        assert!(level.player.is_some() && landing_height(&level) == Some(height), "{path}");
    }
}
