//! Rig maps and glTF files as other people make them, and get them wrong.

use std::fs;

use footwork_animation::Rig as Skeleton;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

use super::*;

/// The shipped map with few clips, so that it loads quickly.
fn map() -> String {
    let text = fs::read_to_string(data("mannequin/mannequin.rig")).unwrap();
    let clips = r#"clips: (standing: (idle: "Idle", cycles: ["Cycle_4.0_*"]), fall: "Fall"))"#;
    format!("{}{clips}", &text[..text.find("clips: (").unwrap()])
}

fn shipped_file(name: &str) -> Vec<u8> {
    fs::read(data("mannequin").join(name)).unwrap()
}

fn load_with(map: &str, edit: impl Fn(Vec<u8>) -> Vec<u8>) -> Result<Skeleton, String> {
    let folder = tempfile::tempdir().unwrap();
    for name in ["mannequin.glb", "clips.glb"] {
        fs::write(folder.path().join(name), edit(shipped_file(name))).unwrap();
    }
    fs::write(folder.path().join("hero.rig"), map).unwrap();
    Skeleton::load(&folder.path().join("hero.rig")).map_err(|error| error.to_string())
}

fn error(from: &str, to: &str) -> String {
    assert!(map().contains(from));
    load_with(&map().replace(from, to), |bytes| bytes).err().unwrap()
}

/// A file with its JSON changed by `edit`.
fn edited(bytes: &[u8], edit: impl FnOnce(&mut Value)) -> Vec<u8> {
    let mut glb = gltf::Glb::from_slice(bytes).unwrap();
    let mut document = serde_json::from_slice(&glb.json).unwrap();
    edit(&mut document);
    glb.json = serde_json::to_vec(&document).unwrap().into();
    glb.to_vec().unwrap()
}

fn running(rig: Skeleton) -> PoseSample {
    let mut sim = AnimSim::on_the_flat(View::ThirdPerson);
    sim.animator = Animator::new(rig.into());
    let samples = sim.play(1.0, press(AHEAD, &[])).record(2.0, press(AHEAD, &[]));
    assert!(drifts(&samples).len() >= 5 && percentile_95(drifts(&samples)) < 0.01);
    // With no clips for them, a jump and a crouch still give a pose.
    sim.play(1.0, press(AHEAD, &[Button::Jump])).play(1.0, press(STILL, &[Button::Crouch]));
    assert!(sim.last().joint(Bone::Head).y < 1.25);
    samples[0].clone()
}

#[test]
fn a_missing_bone_error_gives_the_line_and_lists_the_files_bones() {
    let error = error("\"LeftShin\"", "\"LeftShim\"");
    let line = map().lines().position(|line| line.contains("LeftShin")).unwrap() + 1;
    assert!(error.contains(&format!("hero.rig:{line}")), "{error}");
    assert!(
        error.contains("no bone `LeftShim` in mannequin.glb. Did you mean `LeftShin`?"),
        "{error}"
    );
    assert!(Bone::ALL.iter().all(|bone| error.contains(&format!(" {bone:?},"))));
}

#[test]
fn a_missing_clip_or_an_empty_pattern_lists_the_files_clips() {
    for (from, to) in [("\"Fall\"", "\"Plummet\""), ("\"Cycle_4.0_*\"", "\"Jog*\"")] {
        let error = error(from, to);
        assert!(
            error.contains(&format!(
                "no clip `{}` in mannequin.glb or clips.glb",
                to.trim_matches('"')
            )),
            "{error}"
        );
        assert!(mannequin().clips.iter().all(|clip| error.contains(&*clip.name)));
    }
}

#[test]
fn other_mistakes_each_say_what_is_wrong() {
    for (from, to, cause) in [
        ("\"clips.glb\"", "\"gone.glb\"", "gone.glb"),
        ("\"clips.glb\"", "\"hero.rig\"", "is not a usable glTF file"),
        ("shin: \"LeftShin\"", "shin: \"RightShin\"", "`RightShin` must hang from `LeftThigh`"),
        ("Cycle_4.0_*", "Idle", "stays on the spot"),
        ("[\"Cycle_4.0_*\"]", "[]", "at least one clip"),
        ("height: 1.92", "height: 6.9", "of `height`"),
        ("height: 1.92", "hieght: 1.92", "did you mean `height`"),
        ("version: 1", "version: 2", "a newer Footwork"),
    ] {
        let error = error(from, to);
        assert!(error.contains("hero.rig") && error.contains(cause), "{error}");
    }
}

#[test]
fn a_model_in_other_units_and_axes_gives_the_same_pose() {
    let plain = running(load_with(&map(), |bytes| bytes).unwrap());
    // An armature in centimetres, under two turns that cancel, as exporters leave them.
    let wrapped = |bytes: Vec<u8>| {
        edited(&bytes, |document| {
            let nodes = document["nodes"].as_array_mut().unwrap();
            nodes.push(json!({ "rotation": [0.6, 0, 0, 0.8], "children": [Bone::ALL.len()] }));
            nodes.push(json!({ "rotation": [-0.6, 0, 0, 0.8], "scale": [100, 100, 100], "children": [nodes.len() - 1] }));
        })
    };
    let lengths = [("1.92", "192"), ("1.75, 0.1", "175, 10"), ("0.065", "6.5"), ("0.07", "7")];
    let large = running(
        load_with(&lengths.iter().fold(map(), |map, (from, to)| map.replace(from, to)), wrapped)
            .unwrap(),
    );
    assert!(Bone::ALL.into_iter().all(|bone| large.joint(bone).distance(plain.joint(bone)) < 1e-3));
}

#[test]
fn a_skeleton_with_no_root_and_a_shorter_spine_still_runs() {
    let left_out =
        ["root: \"Root\",", " chest: \"Chest\",", "neck: \"Neck\",", "shoulder: \"LeftShoulder\","];
    let rig =
        load_with(&left_out.iter().fold(map(), |map, field| map.replace(field, "")), |bytes| bytes)
            .unwrap();
    assert_eq!([Bone::Chest, Bone::Head].map(|bone| rig.bone_name(bone)), [None, Some("Head")]);
    assert_near(running(rig).joint(Bone::Head).y, 1.6, 0.1);
}

#[test]
fn a_damaged_file_is_refused_or_read_and_never_panics() {
    let mut random = ChaCha8Rng::seed_from_u64(5);
    let whole = shipped_file("mannequin.glb");
    let json = u32::from_le_bytes(whole[12..16].try_into().unwrap()) as usize;
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("hero.rig");
    fs::write(&path, map().replace("[\"clips.glb\"]", "[]")).unwrap();
    for round in 0..300 {
        let mut bytes = whole.clone();
        match round % 3 {
            0 => bytes.truncate(random.gen_range(0..2 * json)),
            1 => bytes[random.gen_range(0..24)] = random.r#gen(),
            _ => {
                let digits: Vec<_> = (20..json).filter(|&i| bytes[i].is_ascii_digit()).collect();
                (0..6).for_each(|_| {
                    bytes[digits[random.gen_range(0..digits.len())]] = random.gen_range(b'1'..=b'9')
                });
            }
        }
        fs::write(folder.path().join("mannequin.glb"), bytes).unwrap();
        // The model has no clips, so even an unharmed one is refused.
        assert!(Skeleton::load(&path).unwrap_err().to_string().contains("hero.rig:"));
    }
}
