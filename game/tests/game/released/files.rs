//! The files in `game/tests/released`.

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use footwork::Project;
use footwork_core::{
    animation::Rig,
    camera::{CameraRig, Linked, View},
    course::BestTimes,
    files::RonFile,
    glam::Vec2,
    input::{InputEvent, InputMapper, Key},
    movement::Tuning,
    ui::{Build, Font, Mark, Menu, Ruler, Screen, Venue},
};
use fyrox::core::visitor::Visitor;
use tempfile::TempDir;

use crate::play::reader;

fn released(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released").join(name)
}

fn folder_with(files: &[PathBuf]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for file in files {
        fs::copy(file, folder.path().join(file.file_name().unwrap())).unwrap();
    }
    folder
}

struct Monospace;

impl Ruler for Monospace {
    fn width(&self, text: &str, font: Font) -> f32 {
        0.45 * font.size * text.len() as f32
    }
}

/// Opens the gym's menu on a player's folder, presses `keys`, and gives the text that is then shown.
fn menu_text(home: &Path, keys: &[Key]) -> String {
    let (mut venue, mut input) = (Venue::default(), InputMapper::default());
    (venue.home, venue.level_name) = (Some(home.to_owned()), "gym".to_owned());
    let screen =
        Screen { size: Vec2::new(1280.0, 720.0), display_scale: 1.0, ruler: Arc::new(Monospace) };
    let mut menu = Menu::new(venue, screen, &mut input);
    let project = Project::enter().unwrap();
    let loadout = project.loadout(&project.chosen_tuning(None).unwrap()).unwrap();
    menu.follow(Build { tuning: "gym".to_owned(), loadout, ..Build::default() }, View::FirstPerson);
    for (&key, is_down) in keys.iter().flat_map(|key| [(key, true), (key, false)]) {
        menu.handle(InputEvent::Key(key, is_down), &mut input);
        menu.frame(0.01, &mut input);
    }
    let text = |mark| if let Mark::Text { text, .. } = mark { Some(text + "\n") } else { None };
    menu.draw(&input).into_iter().filter_map(text).collect()
}

#[test]
fn every_setting_and_binding_is_still_there_after_one_is_changed() {
    use Key::{ArrowDown as Down, ArrowRight as Right, Enter, Escape};
    let home = folder_with(&[released("player_settings.ron")]);
    // To Settings, Comfort and the field of view, which is 95.
    let keys = [Escape, Down, Down, Down, Enter, Enter, Down, Down, Right, Escape];
    assert!(!menu_text(home.path(), &keys).contains("Notices"));

    let old = fs::read_to_string(released("player_settings.ron")).unwrap();
    let new = fs::read_to_string(home.path().join("player_settings.ron")).unwrap();
    let values = old.lines().map(str::trim).filter(|line| !line.starts_with("//"));
    let changed: Vec<_> = values.filter(|line| !new.contains(line)).collect();
    assert!(changed == ["first_person_fov: 95,"] && new.contains("first_person_fov: 96,"), "{new}");
}

#[test]
fn the_checklist_has_both_of_its_check_marks() {
    use Key::{ArrowDown as Down, Enter, Escape};
    let home = folder_with(&[released("checklist.ron")]);
    let text = menu_text(home.path(), &[Escape, Down, Down, Down, Down, Enter]);
    assert!(text.contains("\n2 of "), "{text}");
}

#[test]
fn the_best_time_is_read() {
    let home = folder_with(&[released("best_times.ron")]);
    let times = BestTimes::open(home.path().join("best_times.ron")).unwrap();
    assert_eq!(times.get("course", "gym"), Some(5.3833333333333195));
}

#[test]
fn a_tuning_has_every_value_of_its_file() {
    let read = Tuning::load(&released("mine.tuning")).unwrap().to_ron().unwrap();
    let text = fs::read_to_string(released("mine.tuning")).unwrap();
    let fields = text.lines().filter_map(|line| line.trim().strip_suffix(',')?.split_once(": "));
    let kept = fields.filter(|(name, value)| {
        value.parse::<f64>().is_ok_and(|value| read.contains(&format!("{name}: {value:?},")))
    });
    assert_eq!(kept.count(), 19);
}

#[test]
fn a_rig_and_a_camera_load() {
    let mannequin = Project::enter().unwrap().root().join("data/mannequin");
    let [model, clips] = ["mannequin.glb", "clips.glb"].map(|name| mannequin.join(name));
    let folder = folder_with(&[released("mannequin.rig"), model, clips]);
    let rig = Rig::load(&folder.path().join("mannequin.rig")).unwrap();
    assert!(footwork_core::animation::Bone::ALL.iter().all(|&bone| rig.bone_name(bone).is_some()));

    let camera = CameraRig::load(&released("third_person.camera")).unwrap();
    let text = format!("{camera:?}");
    for value in ["length: 3.0", "-0.237037037037", "resting: -12.0", "travel: 0.7"] {
        assert!(text.contains(value), "{value} is not in {text}");
    }
}

/// Each value in a scene's text, after the names of the regions that it is in.
fn values(scene: &str) -> BTreeSet<String> {
    let (mut path, mut values) = (Vec::new(), BTreeSet::new());
    for line in scene.lines() {
        let Some((name, fields)) = line.trim().split_once('[') else { continue };
        path.truncate(line.len() - line.trim_start().len());
        path.push(name);
        let fields = fields.split_inclusive('>').filter(|field| field.ends_with('>'));
        values.extend(fields.map(|field| format!("{}/{field}", path.join("/"))));
    }
    values
}

#[test]
fn a_scene_is_saved_again_with_every_value_that_it_had() {
    let (path, mut visitor) = (released("scene.rgs"), Visitor::new());
    reader().scene(&path).unwrap().save("Scene", &mut visitor).unwrap();
    let (old, new) =
        (values(&fs::read_to_string(path).unwrap()), values(&visitor.save_ascii_to_string()));
    assert!(old.iter().any(|value| value.ends_with("DegreesPerSecond/Value<f32:-30>")));
    assert_eq!(old.difference(&new).collect::<Vec<_>>(), [""; 0]);
}
