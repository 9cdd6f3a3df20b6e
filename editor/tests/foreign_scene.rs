//! The gym's editor, asked to open a scene of another game.

use std::{fs, path::Path, process::Command};

#[test]
fn a_scene_with_another_games_scripts_is_refused_and_one_with_only_ours_is_not() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let error_for = |scene: &str| {
        let mut editor = Command::new(env!("CARGO_BIN_EXE_editor"));
        editor.current_dir(&root).arg(scene).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        let (before, output) = (fs::read(root.join(scene)).unwrap(), editor.output().unwrap());
        assert!(output.status.code() == Some(2) && fs::read(root.join(scene)).unwrap() == before);
        String::from_utf8(output.stderr).unwrap()
    };
    let error = error_for("examples/warden/data/warden/hall.rgs");
    assert!(error.contains("hall.rgs: has scripts that this editor does not know"), "{error}");
    let error = error_for("game/tests/released/scene.rgs");
    assert!(error.contains("cannot open a window"), "{error}");
}
