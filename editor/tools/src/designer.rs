//! The editor plugin: the Footwork menu, its windows, and what is drawn in the scene.

use std::{
    path::{Path, PathBuf},
    process::Child,
    time::{Duration, Instant},
};

use footwork::{Project, SolidModel};
use footwork_controller::{
    glam::{DVec2, DVec3},
    math::yaw_of,
};
use fyrox::{
    core::{Uuid, log::Log, pool::Handle},
    engine::ApplicationLoopController,
    graph::SceneGraph,
    gui::{
        UserInterface,
        button::ButtonMessage,
        dropdown_list::DropdownListMessage,
        file_browser::{FileSelector, FileSelectorMessage},
        menu::{MenuItem, MenuItemMessage, MenuItemPlacement},
        message::UiMessage,
        widget::WidgetMessage,
        window::{WindowAlignment, WindowMessage},
    },
    scene::{Scene, node::Node},
};
use fyroxed_base::{
    Editor,
    menu::{create_menu_item, create_root_menu_item},
    message::Message,
    plugin::EditorPlugin,
    scene::GameScene,
};

use crate::{
    checklist::Checklist,
    compare::Compare,
    make_solid::MakeSolid,
    new_level::NewLevel,
    obstacle_menu::{self, ObstacleMenu},
    preview::Preview,
    reach_map::ReachMap,
    set_model, widgets, work_light,
};

/// The compared files are read again this often.
const COMPARE_EVERY: Duration = Duration::from_millis(300);

/// After an edit, its files and all that follows from them are up to date within this.
const SETTLING: Duration = Duration::from_secs(2);

#[derive(Clone, Copy)]
enum Choice {
    NewLevel,
    Check,
    Reach,
    MakeSolid,
    SetModel,
    PlayFromHere,
    Compare,
}

const MENU: [(Choice, &str); 7] = [
    (Choice::NewLevel, "New Level"),
    (Choice::Check, "Run the Checklist"),
    (Choice::PlayFromHere, "Play From Here"),
    (Choice::Compare, "Compare Resources..."),
    (Choice::Reach, "Map the Reach"),
    (Choice::MakeSolid, "Make Solid"),
    (Choice::SetModel, "Put a Model on the Player..."),
];

/// Whose editor it is. Only the gym's program takes the arguments of Play From Here.
#[derive(Clone, Copy, PartialEq)]
pub enum Host {
    Gym,
    Game,
}

pub struct Designer {
    project: Project,
    items: Vec<(Handle<MenuItem>, Choice)>,
    obstacles: ObstacleMenu,
    /// For the scene that the editor has been asked to make.
    new_level: Option<NewLevel>,
    checklist: Checklist,
    reach: ReachMap,
    compare: Compare,
    model_selector: Handle<FileSelector>,
    last_compared: Instant,
    preview: Preview,
    last_edit: Instant,
    /// The arguments of a game to start once the scene has been saved, and the last that was.
    wanted_game: Option<Vec<String>>,
    game: Option<Child>,
}

/// The scene that is being edited.
struct Open<'a> {
    scene: &'a mut Scene,
    ui: &'a mut UserInterface,
    path: Option<PathBuf>,
    selected: Vec<Handle<Node>>,
    camera: Handle<Node>,
    /// What is under this node is the editor's own, and is not saved.
    unsaved: Handle<Node>,
}

impl<'a> Open<'a> {
    fn in_editor(editor: &'a mut Editor) -> Option<Self> {
        let entry = editor.scenes.current_scene_entry_ref();
        let game_scene = entry.controller.downcast_ref::<GameScene>()?;
        Some(Self {
            scene: editor.engine.scenes.try_get_mut(game_scene.scene).ok()?,
            ui: editor.engine.user_interfaces.first_mut(),
            path: entry.path.clone(),
            selected: entry.selection.as_graph().map(|it| it.nodes().to_vec()).unwrap_or_default(),
            camera: game_scene.camera_controller.camera.to_base(),
            unsaved: game_scene.editor_objects_root.to_base(),
        })
    }

    fn name(&self) -> PathBuf {
        self.path.clone().unwrap_or("the scene".into())
    }
}

impl Designer {
    pub fn add(editor: &mut Editor, project: Project, host: Host) {
        let obstacles = ObstacleMenu::add_to(editor);
        let ui = editor.engine.user_interfaces.first_mut();
        let ctx = &mut ui.build_ctx();
        let is_offered =
            |it: &(Choice, &str)| host == Host::Gym || !matches!(it.0, Choice::PlayFromHere);
        let item =
            |(choice, title)| (create_menu_item(title, Uuid::new_v4(), Vec::new(), ctx), choice);
        let items: Vec<_> = MENU.into_iter().filter(is_offered).map(item).collect();
        let handles = items.iter().map(|it| it.0).collect();
        let menu = create_root_menu_item("Footwork", Uuid::new_v4(), handles, ctx);
        *ctx[menu].placement = MenuItemPlacement::Bottom;
        let (checklist, compare, reach) =
            (Checklist::new(ctx), Compare::new(ctx), ReachMap::new(ctx));
        let model_selector = set_model::file_selector(ctx);
        ui.send(menu, WidgetMessage::LinkWith(ui[editor.menu.utils_menu.menu].parent()));
        let (preview, wanted_game, game) = Default::default();
        editor.add_editor_plugin(Self {
            project,
            items,
            obstacles,
            new_level: None,
            checklist,
            reach,
            compare,
            model_selector,
            last_compared: Instant::now(),
            last_edit: Instant::now(),
            preview,
            wanted_game,
            game,
        });
    }

    fn choose(&mut self, choice: Choice, editor: &mut Editor) -> Option<()> {
        let (view, id) =
            (editor.scene_viewer.frame().to_base(), editor.scenes.current_scene_entry_ref().id);
        let (sender, resources) =
            (editor.message_sender.clone(), editor.engine.resource_manager.clone());
        let open = Open::in_editor(editor);
        match choice {
            Choice::NewLevel => {
                let level = NewLevel::load(&resources).inspect_err(|it| Log::err(it.to_string()));
                self.new_level = Some(level.ok()?);
                sender.send(Message::NewScene);
            }
            Choice::Check => {
                let open = open?;
                self.checklist.start(&open.scene.graph, &open.name(), &self.project, open.ui);
                widgets::open(self.checklist.window, view, open.ui);
            }
            Choice::Reach => {
                let open = open?;
                self.reach.start(&open.scene.graph, &open.name(), &self.project, open.ui);
                widgets::open(self.reach.window, view, open.ui);
            }
            Choice::MakeSolid => {
                let open = open?;
                let (graph, mut nodes) = (&open.scene.graph, open.selected);
                nodes.retain(|&it| {
                    graph.try_get_node(it).is_ok_and(|it| !it.has_script::<SolidModel>())
                });
                match nodes.is_empty() {
                    true => Log::err("Select a model that is not solid yet."),
                    false => sender.do_command(MakeSolid(nodes)),
                }
            }
            Choice::SetModel => {
                let open = open?;
                if set_model::character_in(&open.scene.graph, &open.selected).is_none() {
                    Log::err(
                        "The scene has no player. Open the player's prefab, or select a character.",
                    );
                    return None;
                }
                let alignment = WindowAlignment::Center;
                open.ui.send(
                    self.model_selector,
                    FileSelectorMessage::Path(self.project.root().join("data")),
                );
                open.ui.send(
                    self.model_selector,
                    WindowMessage::Open { alignment, modal: true, focus_content: true },
                );
            }
            Choice::Compare => {
                let open = open?;
                self.compare.restock(open.ui);
                widgets::open(self.compare.window, view, open.ui);
            }
            Choice::PlayFromHere => {
                let open = open?;
                let path = open.path.clone().or_else(|| {
                    Log::err("Save the scene first.");
                    None
                })?;
                self.wanted_game = Some(vec![
                    "--level".into(),
                    path.display().to_string(),
                    "--at".into(),
                    here(&open),
                ]);
                sender.send(Message::SaveScene { id, path });
            }
        }
        Some(())
    }

    fn set_model(&self, file: &Path, editor: &mut Editor) -> Option<()> {
        let (sender, resources) =
            (editor.message_sender.clone(), editor.engine.resource_manager.clone());
        let open = Open::in_editor(editor)?;
        let character = set_model::character_in(&open.scene.graph, &open.selected)?;
        let files = set_model::import(file, self.project.root());
        match files.and_then(|it| set_model::command(&it, open.scene, character, &resources)) {
            Ok(command) => sender.do_command(command),
            Err(error) => Log::err(error.to_string()),
        }
        Some(())
    }

    /// As the Play button would, in place of the last that was started here.
    fn start_game(&mut self, arguments: Vec<String>, editor: &Editor) {
        let build = &editor.settings.build;
        let Some(run) = build.profiles.get(build.selected_profile).map(|it| &it.run_command) else {
            return;
        };
        if let Some(mut last) = self.game.take() {
            last.kill().and_then(|()| last.wait()).ok();
        }
        let marker = (!run.skip_passthrough_marker).then_some("--");
        let started = run.make_command().args(marker).args(arguments).spawn();
        self.game =
            started.inspect_err(|error| Log::err(format!("Cannot run `{run}`: {error}"))).ok();
    }
}

/// At the selected station or marker, or else under the editor's camera.
fn here(open: &Open) -> String {
    let graph = &open.scene.graph;
    let selected =
        open.selected.iter().find_map(|&it| crate::gizmos::placement(graph.try_get_node(it).ok()?));
    let (eye, look) =
        (graph[open.camera].global_position().cast(), graph[open.camera].look_vector().cast());
    let (feet, yaw) = selected.map_or_else(
        || {
            let (eye, level) = (
                DVec3::from_array(eye.into()),
                footwork::Blueprint::read(graph, &open.name()).unwrap_or_default().level,
            );
            (
                eye.with_y(level.world.floor_below(eye, 1000.0).unwrap_or(eye.y)),
                yaw_of(DVec2::new(look.x, look.z)),
            )
        },
        |at| (at.feet, at.yaw),
    );
    format!("{:.3},{:.3},{:.3},{yaw:.1}", feet.x, feet.y, feet.z)
}

impl EditorPlugin for Designer {
    fn on_sync_to_model(&mut self, _: &mut Editor) {
        self.last_edit = Instant::now();
        self.preview.forget();
    }

    fn on_scene_changed(&mut self, editor: &mut Editor) {
        if let Some(level) = self.new_level.take() {
            level.fill(editor);
        }
        if let Some(open) = Open::in_editor(editor) {
            footwork::inherit_scripts(&mut open.scene.graph);
        }
        self.checklist.forget(editor.engine.user_interfaces.first());
        self.reach.forget(editor.engine.user_interfaces.first());
        self.preview.forget();
    }

    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        let is_chosen =
            |item| message.destination() == item && message.data() == Some(&MenuItemMessage::Click);
        let chosen = self.items.iter().find(|it| is_chosen(it.0)).map(|it| it.1);
        let again = [(self.checklist.again, Choice::Check), (self.reach.again, Choice::Reach)];
        let again = again
            .into_iter()
            .find(|it| message.data_from(it.0) == Some(&ButtonMessage::Click))
            .map(|it| it.1);
        if chosen.is_some() || matches!(message.data(), Some(DropdownListMessage::Selection(_))) {
            self.last_edit = Instant::now();
        }
        chosen.or(again).and_then(|choice| self.choose(choice, editor));
        if let Some(title) = self.obstacles.chosen_in(message) {
            let created = obstacle_menu::create(title, self.preview.world(), editor);
            created.unwrap_or_else(|error| Log::err(error.to_string()));
        }
        if let Some(FileSelectorMessage::Commit(file)) =
            message.data().filter(|_| message.destination() == self.model_selector)
        {
            self.set_model(file, editor);
        }
        if let Some(copy) = self.compare.handle(message, editor.engine.user_interfaces.first_mut())
        {
            editor.message_sender.do_command(copy);
        }
        let is_there = |&node: &Handle<Node>| {
            Open::in_editor(editor).is_some_and(|it| it.scene.graph.is_valid_handle(node))
        };
        let pin = self.reach.chosen_in(message);
        if let Some(node) = self.checklist.chosen_in(message).or(pin).filter(is_there) {
            // A pin is the editor's own node, so it is looked at but not selected.
            if pin.is_some() {
                return editor.message_sender.send(Message::FocusObject(node));
            }
            let handle = node.into();
            for message in [
                Message::SelectObject { handle },
                Message::LocateObject { handle },
                Message::FocusObject(node),
            ] {
                editor.message_sender.send(message);
            }
        }
    }

    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        if let Some(arguments) =
            self.wanted_game.take_if(|_| !editor.scenes.current_scene_entry_ref().need_save())
        {
            self.start_game(arguments, editor);
        }
        if footwork::sync_forms(&editor.engine.resource_manager) {
            editor.message_sender.send(Message::ForceSync);
        }
        let Some(open) = Open::in_editor(editor) else { return };
        self.checklist.follow(open.ui);
        self.reach.follow(&mut open.scene.graph, open.unsaved, open.ui);
        if open.ui[self.compare.window].visibility() && self.last_compared.elapsed() > COMPARE_EVERY
        {
            self.compare.follow(open.ui);
            self.last_compared = Instant::now();
        }
        let name = open.name();
        work_light::follow(&mut open.scene.graph, open.unsaved);
        if self.preview.follow_typing(open.ui) {
            self.last_edit = Instant::now();
        }
        self.preview.show(open.scene, &name, &open.selected, &self.project);
        // The editor sleeps when no message passes.
        if self.checklist.is_running()
            || self.reach.is_running()
            || self.preview.is_measuring()
            || self.last_edit.elapsed() < SETTLING
        {
            open.ui.send(self.items[0].0, WidgetMessage::Enabled(true));
        }
    }
}
