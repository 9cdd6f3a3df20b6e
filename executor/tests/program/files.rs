//! Files as people save them, and outputs that must not replace them.

use std::fs;

use crate::run::*;

const SOAK: [&str; 3] = ["soak", "--ticks", "50"];

#[test]
fn the_engines_own_text_files_are_read_with_a_mark_or_in_utf16_and_keep_their_ids() {
    let project = project_copy();
    let clean = finish(&mut executor(project.path(), &["verify"])).out;
    for file in [
        "gym.rgs",
        "prefabs/block.rgs",
        "prefabs/block.rgs.meta",
        "materials/wall.material",
        "shaders/grid.shader",
    ] {
        let path = project.path().join("data").join(file);
        let text = format!("\u{feff}{}", fs::read_to_string(&path).unwrap().replace('\n', "\r\n"));
        let wide = || text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        fs::write(path, if file.ends_with("rgs") { wide() } else { text.clone().into_bytes() })
            .unwrap();
    }
    assert_eq!(finish(&mut executor(project.path(), &["verify"])).out, clean);
    assert_eq!(finish(&mut executor(project.path(), &SOAK)).status, 0);
}

#[test]
fn a_scene_or_a_prefab_that_is_nested_too_deep_is_refused() {
    let deep = format!("FTAX:0;\n{}{}", "a[]{".repeat(200_000), "}".repeat(200_000));
    for file in ["data/gym.rgs", "data/prefabs/ramp.rgs"] {
        let project = project_copy();
        fs::write(project.path().join(file), &deep).unwrap();
        assert_refused(&mut executor(project.path(), &SOAK), file);
    }
}

#[test]
fn verify_names_every_file_that_does_not_load() {
    let (project, files) =
        (project_copy(), ["data/tuning/athletic.tuning", "data/shakes/blast.shake"]);
    files.iter().for_each(|file| fs::write(project.path().join(file), "(speling: 1)").unwrap());
    let Finished { status, out, .. } = finish(&mut executor(project.path(), &["verify"]));
    assert!(status == 1 && files.iter().all(|file| out.contains(file)), "{out}");
}

#[test]
fn a_preset_is_found_by_name_with_its_extension_in_any_case() {
    let project = project_copy();
    let presets = project.path().join("data/tuning");
    fs::copy(presets.join("athletic.tuning"), presets.join("Mine.TUNING")).unwrap();
    let [mine, athletic] = ["Mine", "athletic"].map(|name| {
        finish(&mut executor(project.path(), &["metrics", "--json", "--tuning", name]))
    });
    assert_eq!((mine.status, mine.out), (0, athletic.out), "{}", mine.err);
}

#[test]
fn an_output_replaces_only_an_output() {
    let folder = folder_with(&[("a.ron", "(steps: [(seconds: 0)])"), ("notes.md", "mine")]);
    let trace = |to| executor(folder.path(), &["sim", "a.ron", "--trace", to]);
    assert_eq!(["out", "out"].map(|to| finish(&mut trace(to)).status), [0, 0]);
    assert_refused(&mut trace("notes.md"), "is not replaced");
    assert_refused(&mut executor(folder.path(), &["check", "--report", "new.md"]), "end in .html");
    assert_eq!(fs::read_to_string(folder.path().join("notes.md")).unwrap(), "mine");
}
