use std::{
    env, fs,
    io::{BufRead, BufReader},
    path::{Path, PathBuf},
    process::{Command, Stdio},
    thread,
    time::Duration,
};

use footwork_input::{Action, BindingSlot, Bindings, Control, Key, Slot};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use tempfile::TempDir;

use super::*;

const JUMP: BindingSlot = BindingSlot { action: Action::Jump, slot: Slot::First };

/// A player's folder that holds a settings file.
struct Home(TempDir);

impl Home {
    fn with(text: impl AsRef<[u8]>) -> Self {
        let home = Self(tempfile::tempdir().unwrap());
        fs::write(home.file(), text).unwrap();
        home
    }

    fn file(&self) -> PathBuf {
        self.0.path().join(FILE_NAME)
    }

    fn kept(&self, number: u32) -> Vec<u8> {
        fs::read(self.0.path().join(format!("player_settings.kept{number}.ron"))).unwrap()
    }

    fn open(&self) -> Store {
        Store::open(Some(self.0.path()))
    }
}

/// Every setting moved from its default by a seeded amount.
fn scrambled(seed: u64) -> Settings {
    let (mut random, mut settings) = (ChaCha8Rng::seed_from_u64(seed), Settings::default());
    for setting in table::settings() {
        let unset = match setting.kind {
            SettingKind::Switch => Value::Flag(false),
            SettingKind::Choice(_) => Value::Choice(0),
            _ => setting.at_fraction(0.5),
        };
        let start = (setting.get)(&settings).unwrap_or(unset);
        let is_up = random.r#gen();
        let value =
            (0..random.gen_range(1..40)).fold(start, |value, _| setting.stepped(value, is_up));
        (setting.set)(&mut settings, Some(value));
        assert_eq!((setting.get)(&settings), Some(value), "{}", setting.id);
    }
    let controls = &mut settings.controls;
    for (place, control) in
        Bindings::default().slots().skip(random.gen_range(0..60)).zip(Control::besides_keys())
    {
        controls.bindings =
            controls.bindings.swapped(place, control).unwrap_or(controls.bindings.clone());
    }
    controls.bindings.clear(JUMP);
    [(Key::KeyW, 'z'), (Key::Digit4, '\''), (Key::Digit2, 'é')]
        .into_iter()
        .for_each(|(key, typed)| controls.key_names.learn(key, typed));
    settings
}

#[test]
fn whatever_the_menu_can_set_comes_back_from_the_file() {
    for settings in (0..30).map(scrambled).chain([Settings::default()]) {
        let store = Home::with(file::write(&settings)).open();
        assert_eq!((store.settings, store.file.notices), (settings, vec![]));
    }
}

#[test]
fn a_file_as_a_person_saves_it_reads_the_same() {
    let text = "\u{feff}Settings( // mine\r\n\tfirst_person_fov: 100, /* wide */\r\n\tquality: \"low\",\r\n\tbindings: (jump: (first: \"j\",),),\r\n)";
    let store = Home::with(text).open();
    let mut expected = Settings::default();
    (expected.comfort.first_person_fov, expected.display.quality) = (Some(100.0), Quality::Low);
    expected.controls.bindings.bind(JUMP, Control::Key(Key::KeyJ)).unwrap();
    expected.controls.bindings.clear(BindingSlot { slot: Slot::Pad, ..JUMP });
    assert_eq!((store.settings, store.file.notices), (expected, vec![]));
}

#[test]
fn a_file_with_a_latin_1_comment_is_read_whole_and_is_kept_before_it_is_replaced() {
    let bytes = b"(\n    first_person_fov: 100, // 100\xb0\n)";
    let home = Home::with(bytes);
    let mut store = home.open();
    assert_eq!(store.settings.comfort.first_person_fov, Some(100.0));
    assert!(store.file.notices[0].contains("player_settings.ron:2: a character is not UTF-8"));
    store.settings.display.vsync = false;
    store.commit();
    assert_eq!(home.kept(1), bytes);
}

#[test]
fn one_bad_value_is_named_and_costs_no_other_and_the_file_is_kept_before_it_is_replaced() {
    for (line, cause) in [
        (
            "first_person_fov: 500,",
            "`first_person_fov` is 500, but must be a number from 60 to 120",
        ),
        ("first_person_fov: \"wide\",", "`first_person_fov` is \"wide\""),
        ("first_person_fov: NaN,", "`first_person_fov` is NaN"),
        ("first_person_fov: 9O,", "the value of `first_person_fov` cannot be read"),
        ("first_person_fov: ,", "the value of `first_person_fov` cannot be read"),
        (
            "first_person_fov: 150% // with no comma",
            "the value of `first_person_fov` cannot be read",
        ),
        ("quality: \"High,", "the value of `quality` cannot be read"),
        ("bindings: (tour: (first: \"KeyP\", pad: Pad A)),", "the value of `pad` cannot be read"),
        ("version: one,", "`version` must be a number"),
        ("first_persn_fov: 99,", "did you mean `first_person_fov`?"),
        ("vsync: 1,", "`vsync` is 1, but must be true or false"),
        ("quality: Hihg,", "did you mean `High`?"),
        ("pad_crouch: UntilStill,", "expected one of Hold, Toggle"),
        ("bindings: 7,", "`bindings` must be named values"),
        ("bindings: (jmup: ()),", "did you mean `jump`?"),
        ("bindings: (jump: (first: \"Spcae\", pad: \"PadA\")),", "did you mean `Space`?"),
        ("bindings: (jump: (first: \"Escape\", pad: \"PadA\")),", "`Escape` is kept for the menu"),
        ("bindings: (jump: (first: \"PadA\", pad: \"PadA\")),", "wrong device for `first`"),
        (
            "bindings: (tour: (first: \"p\"), jump: (first: \"p\", pad: \"PadA\")),",
            "to `tour` already",
        ),
    ] {
        let text = format!("(\n    volume: 0.5,\n    {line}\n    centre_dot: true,\n)");
        let (home, mut expected) = (Home::with(&text), Settings::default());
        (expected.display.volume, expected.centre_dot) = (0.5, true);
        let mut store = home.open();
        assert_eq!(store.settings, expected, "{line}");
        let [notice] = &store.file.notices[..] else { panic!("{line}: {:?}", store.file.notices) };
        assert!(notice.contains("player_settings.ron:3: ") && notice.contains(cause), "{notice}");

        store.settings.display.vsync = false;
        store.commit();
        assert_eq!((home.kept(1), home.open().settings), (text.into_bytes(), store.settings));
    }
}

#[test]
fn a_missing_comma_costs_nothing_and_a_file_on_one_line_loses_only_its_bad_value() {
    let mut expected = scrambled(1);
    let text = file::write(&expected);
    assert_eq!(Home::with(text.replace(",\n", "\n")).open().settings, expected);

    expected = Settings { centre_dot: true, ..Settings::default() };
    let store = Home::with("/* é: ( */ (version: \"1\", centre_dot: true, volume: 1O)").open();
    assert_eq!((store.settings, store.file.notices.len()), (expected, 1));
}

#[test]
fn a_rebinding_keeps_the_bindings_that_were_changed_in_the_file_meanwhile_and_wins_a_conflict() {
    let home = Home::with("()");
    let mut store = home.open();
    fs::write(home.file(), "(bindings: (tour: (first: \"KeyO\", second: \"KeyJ\")))").unwrap();
    let [_, second, _] = footwork_input::BindingSlot::of(Action::Jump);
    store.settings.controls.bindings.bind(second, Control::Key(Key::KeyJ)).unwrap();
    store.commit();
    let bindings = home.open().settings.controls.bindings;
    let actions =
        [Key::KeyO, Key::KeyJ].map(|key| Vec::from_iter(bindings.actions(Control::Key(key))));
    assert_eq!(actions, [[Action::Tour], [Action::Jump]]);
}

#[test]
fn a_default_gives_way_to_a_binding_in_the_file() {
    let store = Home::with("(bindings: (jump: (first: \"KeyF\")))").open();
    let actions = store.settings.controls.bindings.actions(Control::Key(Key::KeyF));
    assert_eq!(actions.collect::<Vec<_>>(), [Action::Jump]);
}

#[test]
fn an_unreadable_file_is_set_aside_whole_and_no_earlier_one_is_overwritten() {
    let (cut_off, deep) = (file::write(&scrambled(1))[..600].to_owned(), "(".repeat(50_000));
    let (nested, huge) =
        (format!("(volume: {deep}{})", ")".repeat(50_000)), " ".repeat(2 << 20) + "()");
    let home = Home::with("");
    for (number, text) in (1..).zip(["", "\0\0\0", "volume = 3", &cut_off, &deep, &nested, &huge]) {
        fs::write(home.file(), text).unwrap();
        let mut store = home.open();
        assert_eq!(store.settings, Settings::default());
        assert!(
            store.file.notices[0]
                .contains(&format!("set aside as player_settings.kept{number}.ron"))
        );
        store.save();
        assert!(home.kept(number) == text.as_bytes() && home.open().file.notices.is_empty());
    }
}

#[test]
fn a_newer_file_is_used_as_far_as_it_is_understood_and_never_written() {
    let text = "(version: 2, volume: 0.25, hologram: On(depth: 3), quality: Ultra)";
    let (from_the_start, meanwhile) = (Home::with(text), Home::with("(volume: 0.25)"));
    for home in [from_the_start, meanwhile] {
        let mut store = home.open();
        fs::write(home.file(), text).unwrap();
        assert_eq!(store.settings.display.volume, 0.25);
        store.settings.centre_dot = true;
        assert_eq!(store.commit().len(), 1);
        assert!(store.file.notices.iter().all(|notice| notice.contains("a newer Footwork")));
        assert!(!store.file.notices.is_empty() && fs::read_to_string(home.file()).unwrap() == text);
    }
}

#[test]
fn a_folder_that_cannot_be_written_gives_a_notice_and_a_later_save_catches_up() {
    // Permissions do not hold for the root user, and a file in the folder's place holds for all.
    let blocker = Home::with("");
    let mut store = Store::open(Some(&blocker.file()));
    store.settings.centre_dot = true;
    assert_eq!(store.commit().len(), 1);
    assert!(store.settings.centre_dot && store.file.notices[0].contains("only until you quit"));

    fs::remove_file(blocker.file()).unwrap();
    store.settings.display.volume = 0.0;
    store.commit();
    assert_eq!(Store::open(Some(&blocker.file())).settings, store.settings);
}

#[test]
fn two_games_at_once_keep_each_others_changes() {
    let home = Home::with("()");
    let (mut one, mut other) = (home.open(), home.open());
    (one.settings.centre_dot, other.settings.display.volume) = (true, 0.5);
    one.commit();
    other.commit();
    let both = home.open().settings;
    assert!(both.centre_dot && both.display.volume == 0.5);
}

/// The test runs its own program again, and that copy saves until it is killed.
#[test]
fn two_hundred_kills_during_saves_never_leave_a_broken_file() {
    const FOLDER: &str = "FOOTWORK_TEST_SAVE_IN";
    let versions = [scrambled(1), scrambled(2)];
    if let Some(folder) = env::var_os(FOLDER) {
        let mut store = Store::open(Some(Path::new(&folder)));
        for settings in versions.iter().cycle().take(10_000) {
            store.settings = settings.clone();
            store.commit();
            println!("saved");
        }
        return;
    }
    let home = Home::with(file::write(&versions[0]));
    let (mut random, mut seen) = (ChaCha8Rng::seed_from_u64(0), [0, 0]);
    for _ in 0..200 {
        let mut child = Command::new(env::current_exe().unwrap())
            .args(["two_hundred_kills_during_saves", "--nocapture"])
            .env(FOLDER, home.0.path())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap().ends_with("saved")));
        thread::sleep(Duration::from_micros(random.gen_range(0..20_000)));
        child.kill().unwrap();
        child.wait().unwrap();

        let store = home.open();
        assert_eq!(store.file.notices, [""; 0]);
        seen[versions.iter().position(|version| *version == store.settings).unwrap()] += 1;
    }
    assert!(seen.iter().all(|&count| count > 0), "the saves got nowhere: {seen:?}");
}

#[test]
fn a_new_action_gets_only_the_default_controls_that_the_player_has_left_free() {
    let saved = r#"(bindings: (jump: (first: "CapsLock"), ability4: (pad: "PadLeftTrigger")))"#;
    let store = Home::with(saved).open();
    let controls = |action| {
        let all = store.settings.controls.bindings.controls(action);
        all.map(|it| it.to_string()).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(
        [Action::Jump, Action::Ability4, Action::Walk, Action::Aim].map(controls),
        ["CapsLock", "PadLeftTrigger", "", "MouseRight"]
    );
}
