use footwork_camera::{CameraRig, Linked, Sources};
use footwork_controller::files::RonFile;
use footwork_testing::data;
use rand::{Rng, SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;
use strum::IntoEnumIterator;

use super::*;

fn form(file: &str) -> Form {
    Form::load(&data(file)).unwrap()
}

fn shipped() -> Vec<Form> {
    let folders = ["tuning", "cameras", "shakes", "sequences", "mannequin", "surfaces"];
    let files = folders.into_iter().flat_map(|folder| fs::read_dir(data(folder)).unwrap());
    let mut paths: Vec<_> = files.map(|file| file.unwrap().path()).collect();
    paths.sort();
    paths
        .iter()
        .filter(|path| FileKind::of(path).is_ok())
        .map(|path| Form::load(path).unwrap())
        .collect()
}

fn entry(form: &Form, key: &str) -> Entry {
    form.entries().into_iter().find(|entry| entry.key == key).unwrap()
}

fn names(names: &str) -> Vec<String> {
    names.split(',').map(str::to_owned).collect()
}

#[test]
fn every_field_of_every_kind_has_help_and_every_number_a_range() {
    fn visit(shape: &Schema, is_ranged: bool, name: &str) {
        match shape {
            Schema::Numbers { .. } => assert!(is_ranged, "{name} has no range"),
            Schema::Span(it) | Schema::Optional(it) | Schema::List(it) => {
                visit(it, is_ranged, name)
            }
            Schema::Record(fields) | Schema::Choice(fields) => {
                for field in fields {
                    assert!(!field.help.is_empty(), "{} has no help", field.name);
                    visit(&field.shape, field.range.is_some(), field.name);
                }
            }
            Schema::Flag | Schema::Text | Schema::Wrapped(_) => {}
        }
    }
    FileKind::iter().for_each(|kind| visit(kind.schema(), false, ""));
    assert!(FileKind::iter().all(|kind| shipped().iter().any(|form| form.kind == kind)));
}

/// So a default or an inherited value that is shown is the one that the game uses.
#[test]
fn writing_out_the_value_that_is_shown_changes_no_camera() {
    let read = |it: &Form| {
        CameraRig::read(&it.path, &mut Sources::with_draft(&it.path, &it.text)).unwrap()
    };
    for form in shipped().iter().filter(|form| form.kind == FileKind::Camera) {
        for entry in form.entries() {
            let Input::Numbers { values, .. } = entry.input else { continue };
            let edited = form.edited(&entry.key, Edit::Numbers(values));
            assert_eq!(read(&edited), read(form), "{}", entry.key);
            assert!(
                self::entry(&edited, &entry.key).is_own
                    && edited.differences(form).unwrap().is_empty()
            );
        }
    }
}

#[test]
fn an_edit_changes_one_value_and_keeps_every_comment_and_line_ending() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.TUNING");
    let text =
        form("tuning/gym.tuning").text.replace("5.0,", "5.0, // é (fast").replace('\n', "\r\n");
    fs::write(&path, &text).unwrap();
    let edited = Form::load(&path).unwrap().edited("sprint_speed", Edit::Numbers(vec![6.25]));
    edited.save(&path).unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), text.replace("5.0,", "6.25,"));

    let error = edited.edited("sprint_speed", Edit::Numbers(vec![1.0])).save(&path).unwrap_err();
    assert!(error.to_string().contains(":5: `sprint_speed` is 1, but must be above `walk_speed`"));
    assert_eq!(
        (error.field(), Tuning::load(&path).unwrap().sprint_speed),
        (Some("sprint_speed"), 6.25)
    );
}

#[test]
fn options_sections_and_list_items_are_switched_added_and_removed() {
    let eyes = form("cameras/third_person.camera").edited("mount", Edit::Choose(0));
    assert_eq!(
        (eyes.validate(), entry(&eyes, "mount.stabilisation").shown()),
        (Ok(()), "0.98".into())
    );
    let lit = eyes.edited("exposure", Edit::Add).edited("exposure.bias", Edit::Numbers(vec![1.0]));
    assert_eq!((lit.validate(), lit.edited("exposure", Edit::Remove)), (Ok(()), eyes));

    let tour = form("sequences/tour.sequence");
    let longer = tour.edited("sections", Edit::Add).edited("sections.11.track", Edit::Choose(0));
    let longer = longer.edited("sections.11.track.aim.1", Edit::Numbers(vec![1.0, 2.0, 3.0]));
    assert_eq!(
        (longer.validate(), entry(&longer, "sections.11.track.aim.1").shown()),
        (Ok(()), "(1, 2, 3) m".into())
    );
    assert_eq!(longer.edited("sections.11", Edit::Remove), tour);

    let preset = form("cameras/third_person.preset");
    assert!(preset.edited("rig", Edit::Text("nope.camera".into())).validate().is_err());
    assert!(!preset.edited("pad", Edit::Text(String::new())).text.contains("pad"));
}

#[test]
fn any_sequence_of_edits_leaves_ron_that_shows_what_was_set() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for mut form in shipped() {
        for _ in 0..40 {
            let entry = form.entries().choose(&mut random).cloned().unwrap();
            let edit = match &entry.input {
                _ if entry.is_removable && random.gen_bool(0.3) => Edit::Remove,
                Input::Numbers { values, .. } => {
                    Edit::Numbers(vec![random.gen_range(-9..9).into(); values.len()])
                }
                Input::Flag(flag) => Edit::Flag(!flag),
                Input::Text(_) => Edit::Text("a \"b\", (c // d".into()),
                Input::Choice { options, .. } => Edit::Choose(random.gen_range(0..options.len())),
                Input::List | Input::Absent => Edit::Add,
                Input::Group => continue,
            };
            form = form.edited(&entry.key, edit.clone());
            assert!(
                RawValue::from_ron(&form.text).is_ok(),
                "{edit:?} of {}: {}",
                entry.key,
                form.text
            );
            match edit {
                Edit::Text(text) => {
                    assert_eq!(self::entry(&form, &entry.key).input, Input::Text(text))
                }
                Edit::Numbers(set) => assert!(
                    self::entry(&form, &entry.key).shown().starts_with(&entries::numbers(&set))
                ),
                _ => {}
            }
        }
    }
}

#[test]
fn a_new_resource_of_any_kind_that_names_no_other_file_is_valid() {
    for kind in FileKind::iter().filter(|kind| ![FileKind::Rig, FileKind::Camera].contains(kind)) {
        assert_eq!(
            Form::blank(&data("new").with_extension(kind.extension())).unwrap().validate(),
            Ok(())
        );
    }
}

#[test]
fn differences_are_grouped_and_see_through_bases() {
    let listed = |a: &str, b: &str| -> Vec<String> {
        let all = form(a).differences(&form(b)).unwrap().into_iter();
        all.map(|it| format!("{} {} {} > {}", it.group, it.field, it.a, it.b)).collect()
    };
    let tunings = listed("tuning/gym.tuning", "tuning/athletic.tuning");
    assert_eq!((tunings.len(), &*tunings[0]), (5, "Speeds walk_speed 4 m/s > 4.5 m/s"));
    let cameras = listed("cameras/third_person.camera", "cameras/sprint.camera");
    assert!(
        cameras.iter().any(|it| it.starts_with("Mount mount.length 3 m"))
            && !cameras.concat().contains("look.")
    );
    let mounts = listed("cameras/first_person.camera", "cameras/third_person.camera");
    assert!(mounts.concat().contains("mount Eyes > Arm") && !mounts.concat().contains("mount."));
    assert!(form("tuning/gym.tuning").differences(&form("shakes/dash.shake")).is_err());
}

#[test]
fn a_copy_takes_fields_groups_or_all_and_is_refused_if_the_result_is_not_valid() {
    let (gym, athletic) = (form("tuning/gym.tuning"), form("tuning/athletic.tuning"));
    let left = |picked: &str| {
        gym.copying(&athletic, &names(picked)).unwrap().differences(&athletic).unwrap().len()
    };
    assert_eq!(
        ["jump_speed", "speeds", "Speeds,gravity_scale,braking", "all"].map(left),
        [4, 2, 1, 0]
    );
    let error = gym.copying(&athletic, &names("jump_sped")).unwrap_err();
    assert!(error.to_string().contains("did you mean `jump_speed`?"));
    let fast = athletic.edited("walk_speed", Edit::Numbers(vec![6.0]));
    assert_eq!(gym.copying(&fast, &names("walk_speed")).unwrap_err().field(), Some("sprint_speed"));

    let tour = form("sequences/tour.sequence");
    let short = tour
        .edited("sections.10", Edit::Remove)
        .edited("sections.9", Edit::Remove)
        .edited("sections.0", Edit::Remove);
    for (to, from) in [(&tour, &short), (&short, &tour)] {
        assert_eq!(to.copying(from, &names("all")).unwrap().differences(from).unwrap(), []);
    }
}

#[test]
fn a_value_in_a_nested_comment_is_not_the_value() {
    let folder = tempfile::tempdir().unwrap();
    let (path, text) = (folder.path().join("a.tuning"), form("tuning/gym.tuning").text);
    let text = text.replace("jump_speed:", "/* a /* b */ jump_speed: 4, */ jump_speed:");
    fs::write(&path, text).unwrap();
    Form::load(&path).unwrap().edited("jump_speed", Edit::Numbers(vec![6.5])).save(&path).unwrap();
    assert_eq!(Tuning::load(&path).unwrap().jump_speed, 6.5);
}

#[test]
fn a_file_with_a_latin_1_comment_loads_and_is_not_saved_over() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.tuning");
    let bytes = [b"\n// 45\xb0\n", form("tuning/gym.tuning").text.as_bytes()].concat();
    fs::write(&path, &bytes).unwrap();
    assert_eq!(Tuning::load(&path), Tuning::load(&data("tuning/gym.tuning")));

    let edited = Form::load(&path).unwrap().edited("jump_speed", Edit::Numbers(vec![6.5]));
    let error = edited.save(&path).unwrap_err().to_string();
    assert!(error.contains("a.tuning:2: is not saved") && error.contains("UTF-8"), "{error}");
    assert_eq!(fs::read(&path).unwrap(), bytes);
}

#[test]
fn a_copy_that_would_leave_the_bases_value_showing_is_refused() {
    let (eyes, sprint) = (form("cameras/first_person.camera"), form("cameras/sprint.camera"));
    let refusal = sprint.copying(&eyes, &names("composition")).unwrap_err();
    assert!(refusal.cause().contains("comes from its base"), "{refusal}");
}

#[test]
fn common_typos_get_errors_that_a_designer_understands() {
    for (file, from, to, expected) in [
        ("tuning/gym.tuning", "20.48", "20,48", "Decimals take a point"),
        ("cameras/sprint.camera", "\"third", "\"..\\cameras\\third", "paths with `/`"),
    ] {
        let form = form(file);
        let error = form.kind.validate(&form.text.replace(from, to), &form.path).unwrap_err();
        assert!(error.cause().contains(expected), "{error}");
    }
}

fn tuning_of(form: &Form) -> Tuning {
    Tuning::from_bytes(form.text.as_bytes(), &form.path).unwrap()
}

#[test]
fn a_jump_option_is_added_with_a_usable_value_and_removed_without_a_trace() {
    let gym = form("tuning/gym.tuning");
    // A tap is a third of the 60 cm jump, and falls start with the gravity that they had.
    for (key, shown) in [
        ("min_jump_height", "0.2 m"),
        ("fall_gravity_scale", "2.25 ×"),
        ("terminal_speed", "50 m/s"),
    ] {
        assert_eq!(entry(&gym, key).input, Input::Absent);
        let on = gym.edited(key, Edit::Add);
        assert_eq!((on.validate(), entry(&on, key).shown()), (Ok(()), shown.into()));
        assert!(entry(&on, key).is_removable);
        assert_eq!(on.edited(key, Edit::Remove), gym);
    }
    assert_eq!(tuning_of(&gym.edited("air_jumps", Edit::Numbers(vec![2.0]))).air_jumps, 2);
}

#[test]
fn jump_options_are_written_into_a_file_that_lacks_them_compared_and_copied() {
    let gym = form("tuning/gym.tuning");
    let mut lively = tuning_of(&gym);
    assert_eq!(gym.with_tuning(&lively), gym);
    (lively.air_jumps, lively.min_jump_height) = (1, Some(0.25));
    let written = gym.with_tuning(&lively);
    assert_eq!(tuning_of(&written), lively);
    assert_eq!(tuning_of(&written.with_tuning(&tuning_of(&gym))), tuning_of(&gym));

    let listed = gym.differences(&written).unwrap().into_iter();
    let listed: Vec<_> = listed.map(|it| format!("{} {} > {}", it.field, it.a, it.b)).collect();
    assert_eq!(listed, ["air_jumps 0 > 1", "min_jump_height not set > 0.25 m"]);
    for (to, from) in [(&gym, &written), (&written, &gym)] {
        assert_eq!(tuning_of(&to.copying(from, &names("jump_options")).unwrap()), tuning_of(from));
    }
}
