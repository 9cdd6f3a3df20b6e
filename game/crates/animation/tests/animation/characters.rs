//! Characters that are not the mannequin, in each convention that people's files have.

use std::{
    env,
    f64::consts::{FRAC_PI_2, PI},
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use footwork_animation::{CharacterModel, DraftRequest, Rig as Skeleton, RigDraft};
use footwork_controller::{
    math::{heading, yaw_turn},
    movement::{
        Button::{Crouch, Sprint},
        Side,
    },
};
use footwork_testing::characters::{Naming, TEST_HEIGHT, TestCharacter, TestClip};
use glam::{DAffine3, DQuat};
use tempfile::{TempDir, tempdir};

use super::{feet::weaving, *};

fn placed(scale: f64, rotation: DQuat, offset: [f64; 3]) -> DAffine3 {
    DAffine3::from_scale_rotation_translation(DVec3::splat(scale), rotation, offset.into())
}

/// Each file's name, and its character.
fn cast() -> Vec<(&'static str, TestCharacter)> {
    let plain = TestCharacter::default;
    let (z_up, backwards) = (DQuat::from_rotation_x(FRAC_PI_2), DQuat::from_rotation_y(PI));
    vec![
        (
            "mixamo.fbx",
            TestCharacter { placement: placed(100.0, DQuat::IDENTITY, [0.0; 3]), ..plain() },
        ),
        (
            "unreal.fbx",
            TestCharacter {
                naming: Naming::Unreal,
                arms_down: 48.0,
                elbows: 35.0,
                placement: placed(100.0, z_up, [0.0; 3]),
                ..plain()
            },
        ),
        (
            "rigify.glb",
            TestCharacter { naming: Naming::Rigify, arms_down: 30.0, legs: 0.58, ..plain() },
        ),
        (
            "old.vrm",
            TestCharacter {
                naming: Naming::Vrm(0),
                placement: placed(0.8, backwards, [0.0; 3]),
                ..plain()
            },
        ),
        (
            "new.vrm",
            TestCharacter {
                naming: Naming::Vrm(1),
                without: vec![Bone::UpperChest, Bone::LeftToe],
                ..plain()
            },
        ),
        (
            "nameless.glb",
            TestCharacter {
                naming: Naming::Numbers,
                placement: placed(39.0, z_up * yaw_turn(90.0), [50.0, 8.0, -30.0]),
                ..plain()
            },
        ),
        (
            "dwarf.glb",
            TestCharacter {
                naming: Naming::Numbers,
                legs: 0.22,
                girth: 0.27,
                without: vec![Bone::Neck, Bone::Chest, Bone::LeftShoulder],
                ..plain()
            },
        ),
        (
            "stumps.glb",
            TestCharacter {
                without: vec![Bone::Neck, Bone::LeftHand, Bone::LeftToe],
                has_extras: false,
                ..plain()
            },
        ),
    ]
}

fn written(folder: &TempDir, name: &str, character: &TestCharacter) -> PathBuf {
    character.write(&folder.path().join(name));
    folder.path().join(name)
}

fn loaded(name: &str, character: &TestCharacter) -> Arc<Skeleton> {
    Skeleton::load(&written(&tempdir().unwrap(), name, character)).unwrap().into()
}

fn draft(model: &Path, clip_files: &[PathBuf]) -> RigDraft {
    RigDraft::new(DraftRequest { model, clip_files, use_own_clips: true, output: model }).unwrap()
}

fn playing(rig: &Arc<Skeleton>, solids: Vec<Solid>, view: View) -> AnimSim {
    AnimSim {
        animator: Animator::new(rig.clone()),
        ..AnimSim::among(solids, &Tuning::default(), view)
    }
}

/// The 95th percentile of drift: in the worst steady run, and in the worse view of random input.
fn drift_of(rig: &Arc<Skeleton>) -> [f64; 2] {
    let mut steady = 0.0_f64;
    for (push, buttons) in
        [(0.3, &[][..]), (0.6, &[]), (1.0, &[]), (1.0, &[Sprint]), (1.0, &[Crouch])]
    {
        for direction in [0.0, 45.0, -90.0, 180.0] {
            let going = press((heading(direction) * push).into(), buttons);
            let samples =
                playing(rig, vec![floor()], View::FirstPerson).play(1.5, going).record(3.0, going);
            let (drifts, case) = (
                drifts(&samples),
                format!("{push} {buttons:?} towards {direction} in {}", samples[0].clip()),
            );
            // Feet that never touch the ground would not drift either.
            assert!(drifts.len() >= 4, "{} steps at {case}", drifts.len());
            steady = steady.max(percentile_95(drifts));
        }
    }
    let changing = [View::FirstPerson, View::ThirdPerson]
        .map(|view| percentile_95(weaving(&mut playing(rig, vec![floor()], view), 3)));
    [steady, most(changing)]
}

fn assert_feet_hold(name: &str, rig: &Arc<Skeleton>) {
    let [steady, changing] = drift_of(rig);
    println!("{name}: {:.1} cm steady, {:.1} cm changing", 100.0 * steady, 100.0 * changing);
    assert!(steady <= 0.02 && changing <= 0.04, "{name}");
}

#[test]
#[ignore = "it measures the model or rig in FOOTWORK_CHARACTER"]
fn drift_of_your_character() {
    let path = env::var("FOOTWORK_CHARACTER").unwrap();
    assert_feet_hold(&path, &Skeleton::load(path.as_ref()).unwrap().into());
}

#[test]
fn every_bone_is_found_and_no_helper_is_taken_for_one() {
    for (name, character) in cast() {
        let rig = loaded(name, &character);
        for bone in Bone::ALL {
            // A spine of two bones has a top one, whatever that is called.
            let wanted = match (bone, character.without.contains(&Bone::UpperChest)) {
                (Bone::Chest, true) => None,
                (Bone::UpperChest, true) => character.name_of(Bone::Chest),
                _ => character.name_of(bone),
            };
            assert_eq!(rig.bone_name(bone), wanted.as_deref(), "{bone:?} of {name}");
        }
    }
}

#[test]
fn on_borrowed_clips_a_planted_foot_drifts_under_2_cm_and_4_in_changes() {
    cast().iter().for_each(|(name, character)| assert_feet_hold(name, &loaded(name, character)));
}

/// Every vertex of the model, skinned as an engine would, and the node that it follows.
fn skin(rig: &Skeleton, model: &CharacterModel, pose: &SkeletonPose) -> Vec<(String, DVec3)> {
    let skinning = model.skinning(rig, pose);
    let vertices = model.meshes.parts.iter().flat_map(|part| {
        (0..part.positions.len()).map(|it| (part.influences_on(it)[0].node, part.positions[it]))
    });
    vertices
        .map(|(node, it)| (model.nodes[node].name.clone(), skinning[node].transform_point3(it)))
        .collect()
}

#[test]
fn the_skinned_mesh_stands_on_the_floor_fills_the_capsule_and_faces_ahead() {
    for (name, character) in cast() {
        let folder = tempdir().unwrap();
        let rig = Arc::new(Skeleton::load(&written(&folder, name, &character)).unwrap());
        let pose = playing(&rig, vec![floor()], View::ThirdPerson)
            .play(0.5, press(STILL, &[]))
            .last()
            .skeleton
            .clone();
        let vertices = skin(&rig, &CharacterModel::load(&rig).unwrap(), &pose);
        let of = |bone| {
            let own: Vec<_> = vertices
                .iter()
                .filter(|it| Some(&*it.0) == rig.bone_name(bone))
                .map(|it| it.1)
                .collect();
            own.iter().sum::<DVec3>() / own.len() as f64
        };
        assert_near(most(vertices.iter().map(|it| -it.1.y)), 0.0, 0.012);
        assert_near(most(vertices.iter().map(|it| it.1.y)), Tuning::default().capsule_height, 0.04);
        assert!(of(Bone::LeftShin).x > 0.05 && of(Bone::RightShin).x < -0.05, "{name}");
        assert!(
            rig.bone_name(Bone::LeftToe).is_none()
                || of(Bone::LeftToe).z > of(Bone::LeftFoot).z + 0.1,
            "{name}"
        );
        // From a T pose or an A pose, the arms hang beside the body and not in it.
        let (girth, forearm) = (character.girth * 1.92 / TEST_HEIGHT, of(Bone::LeftForearm));
        assert!(
            forearm.x > girth + 0.02 && forearm.y < pose.joints.places[Bone::LeftUpperArm].y - 0.2,
            "{name}: {forearm}"
        );
    }
}

#[test]
fn in_every_gait_knees_bend_forwards_elbows_backwards_and_legs_do_not_cross() {
    for (name, character) in cast() {
        let rig = loaded(name, &character);
        let mut samples = Vec::new();
        for (solids, buttons) in
            [(vec![floor()], &[Sprint][..]), (vec![floor()], &[Crouch]), (stairs(0.17, 0.3), &[])]
        {
            samples.extend(
                playing(&rig, solids, View::ThirdPerson).record(2.0, press(AHEAD, buttons)),
            );
        }
        for (sample, side) in samples.iter().flat_map(|it| [(it, Side::Left), (it, Side::Right)]) {
            let ([hip, knee, ankle, _], [_, shoulder, elbow, wrist]) = (
                Bone::leg(side).map(|it| sample.joint(it)),
                Bone::arm(side).map(|it| sample.joint(it)),
            );
            let case = format!("{name} at {} in {}", sample.body.feet, sample.clip());
            assert!((knee - hip).cross(ankle - knee).x > 0.0, "{case}");
            assert!((elbow - shoulder).cross(wrist - elbow).x < 0.01, "{case}");
            assert!(
                sample.joint(Bone::LeftFoot).x > sample.joint(Bone::RightFoot).x + 0.04,
                "{case}"
            );
            assert!(sample.lowest(side as usize) > -0.02, "{case}");
        }
    }
}

#[test]
fn flat_fingers_curl_towards_the_palm() {
    let (folder, character) = (tempdir().unwrap(), TestCharacter::default());
    let rig = Skeleton::load(&written(&folder, "hero.glb", &character)).unwrap();
    let model = CharacterModel::load(&rig).unwrap();
    for name in ["LeftHandIndex2", "RightHandRing2"] {
        let node = model.nodes.iter().find(|it| it.name == name).unwrap();
        // In a T pose the palms face down. Two joints of 3 cm turn by 24 and 48 degrees.
        assert_near(node.bound.translation.y - node.relaxed.translation.y, 0.0345, 0.001);
    }
}

fn cycles() -> Vec<TestClip> {
    vec![
        TestClip::in_place("Idle", 0.0, 2.0),
        TestClip::in_place("Walk", 1.0, 1.0),
        TestClip::in_place("Run", 3.5, 0.7),
    ]
}

/// In m/s, at the character's own size.
fn speed_of(rig: &Skeleton, clip: &str) -> f64 {
    rig.clips.iter().find(|it| it.is_looped && &*it.name == clip).unwrap().pace().z * TEST_HEIGHT
        / 1.92
}

#[test]
fn a_cycle_that_runs_in_place_gets_its_speed_from_its_feet_and_they_hold() {
    for (name, character) in cast().into_iter().take(4) {
        let folder = tempdir().unwrap();
        let model = written(&folder, name, &TestCharacter { clips: cycles(), ..character });
        let rig = Arc::new(draft(&model, &[]).rig(&model).unwrap());
        assert_near(speed_of(&rig, "Walk"), 1.0, 0.02);
        assert_near(speed_of(&rig, "Run"), 3.5, 0.07);
        let mut sim = playing(&rig, vec![floor()], View::FirstPerson);
        for (stick, clip) in
            [(STILL, "Idle"), ([0.0, 0.25], "Walk"), (AHEAD, "Run"), ([0.0, -1.0], "Cycle_")]
        {
            assert!(
                sim.play(2.5, press(stick, &[])).last().clip().starts_with(clip),
                "{name}: {}",
                sim.last().clip()
            );
        }
        assert_feet_hold(&format!("{name} on its own cycles"), &rig);
    }
}

/// A model, and a file for each clip, as Mixamo gives them but with another skeleton.
fn downloads(folder: &TempDir) -> (PathBuf, Vec<PathBuf>) {
    let file = |clip: TestClip| {
        let name = format!("{}.fbx", clip.name);
        let clips =
            vec![TestClip { name: "mixamo.com".to_owned(), is_in_place: clip.speed < 2.0, ..clip }];
        written(folder, &name, &TestCharacter { clips, has_mesh: false, ..cast().swap_remove(0).1 })
    };
    let model = TestCharacter {
        naming: Naming::Unreal,
        arms_down: 45.0,
        legs: 0.4,
        ..TestCharacter::default()
    };
    (written(folder, "hero.glb", &model), cycles().into_iter().map(file).collect())
}

#[test]
fn clips_of_one_name_from_other_files_and_skeletons_are_told_apart() {
    let folder = tempdir().unwrap();
    let (model, files) = downloads(&folder);
    let rig = Arc::new(draft(&model, &files).rig(&model).unwrap());
    // Speed scales with the length from hip to ankle.
    let ratio = (0.4 * TEST_HEIGHT - 0.08) / (0.5 * TEST_HEIGHT - 0.08);
    assert_near(speed_of(&rig, "Walk"), ratio, 0.03);
    assert_near(speed_of(&rig, "Run"), 3.5 * ratio, 0.07);
    assert!(
        ["Idle", "Walk", "Run"].iter().all(|name| rig.script_clip_names().any(|it| it == *name))
    );
    // The idle's arms hang at 15 degrees, though it was made from a T pose and the model in an A.
    let idle =
        playing(&rig, vec![floor()], View::ThirdPerson).play(1.0, press(STILL, &[])).last().clone();
    let arm = idle.joint(Bone::LeftForearm) - idle.joint(Bone::LeftUpperArm);
    assert_near(arm.angle_between(DVec3::NEG_Y).to_degrees(), 15.0, 1.0);
    assert_feet_hold("clips from other files", &rig);
}

#[test]
fn a_name_that_several_clips_have_is_never_silently_used_for_the_first() {
    let folder = tempdir().unwrap();
    let (model, files) = downloads(&folder);
    let (text, path) = (draft(&model, &files).text, folder.path().join("hero.rig"));
    let load = |clips: &str| {
        fs::write(&path, format!("{}clips: ({clips}))", &text[..text.find("clips: (").unwrap()]))
            .unwrap();
        Skeleton::load(&path)
    };
    let choices = "3 clips match `mixamo.com`. Name one of them by its file: `Idle.fbx`, `Walk.fbx`, `Run.fbx`";
    assert!(load(r#"fall: "mixamo.com""#).unwrap().notices()[0].to_string().contains(choices));
    let error =
        load(r#"fall: "mixamo.com", standing: (idle: "mixamo.com")"#).unwrap_err().to_string();
    assert!(error.contains("hero.rig:") && error.contains(choices), "{error}");
    assert!(load(r#"fall: "Idle.fbx#mixamo.com""#).unwrap().notices().is_empty());
}

#[test]
fn a_model_that_is_no_humanoid_is_refused_with_the_reason() {
    let arms = Bone::arm(Side::Left).to_vec();
    for (without, reason) in [
        (arms, "two legs and two arms"),
        (vec![Bone::Spine, Bone::Chest, Bone::UpperChest, Bone::Neck], "no spine bone"),
        (vec![Bone::Neck, Bone::Head], "no head bone"),
        (Bone::ALL[3..].to_vec(), "no skeleton"),
    ] {
        let folder = tempdir().unwrap();
        let path = written(
            &folder,
            "thing.glb",
            &TestCharacter { without, has_extras: false, ..TestCharacter::default() },
        );
        let error = Skeleton::load(&path).unwrap_err().to_string();
        assert!(
            error.contains("thing.glb: is not a humanoid") && error.contains(reason),
            "{error}"
        );
    }
}

#[test]
fn a_damaged_model_is_refused_or_read_and_never_panics() {
    use rand::{Rng, SeedableRng};
    let (folder, mut random) = (tempdir().unwrap(), rand_chacha::ChaCha8Rng::seed_from_u64(2));
    for name in ["hero.glb", "hero.fbx"] {
        let character = TestCharacter {
            naming: Naming::Numbers,
            has_extras: false,
            ..TestCharacter::default()
        };
        let path = written(&folder, name, &character);
        let whole = fs::read(&path).unwrap();
        let text = if name.ends_with("glb") {
            20 + u32::from_le_bytes(whole[12..16].try_into().unwrap()) as usize
        } else {
            whole.len()
        };
        let digits: Vec<_> = (20..text).filter(|&it| whole[it].is_ascii_digit()).collect();
        for round in 0..300 {
            let mut bytes = whole.clone();
            (0..=round % 40).for_each(|_| {
                bytes[digits[random.gen_range(0..digits.len())]] = random.gen_range(b'1'..=b'9')
            });
            fs::write(&path, bytes).unwrap();
            let request =
                DraftRequest { model: &path, clip_files: &[], use_own_clips: false, output: &path };
            assert!(RigDraft::new(request).err().is_none_or(|it| it.to_string().contains(name)));
        }
    }
}

#[test]
fn a_clip_that_cannot_be_used_is_left_out_and_namesakes_are_all_kept() {
    let (folder, clip) =
        (tempdir().unwrap(), |name, seconds| TestClip::in_place(name, 0.0, seconds));
    let clips =
        vec![clip("A|Wave", 1.0), clip("Endless", 1e5), clip("B|Wave", 2.0), clip("Bow", 1.0)];
    let rig = Skeleton::load(&written(
        &folder,
        "hero.glb",
        &TestCharacter { clips, ..TestCharacter::default() },
    ))
    .unwrap();
    assert!(rig.notices()[0].to_string().contains("the clip `Endless`"));
    let own: Vec<_> =
        rig.script_clip_names().skip(mannequin().script_clip_names().count()).collect();
    assert_eq!(own, ["hero.glb#A|Wave", "hero.glb#B|Wave", "Bow"]);
}

#[test]
fn a_model_that_was_saved_in_mid_stride_moves_as_it_would_from_its_rest_pose() {
    for (name, character) in [cast().swap_remove(1), cast().swap_remove(2)] {
        let posed = TestCharacter {
            saved_in: Some(TestClip::in_place("Run", 3.5, 0.7)),
            ..character.clone()
        };
        let [posed, plain] = [posed, character].map(|it| {
            playing(&loaded(name, &it), vec![floor()], View::ThirdPerson)
                .play(0.3, press(STILL, &[]))
                .last()
                .clone()
        });
        assert!(
            Bone::ALL.iter().all(|&it| posed.joint(it).distance(plain.joint(it)) < 0.002),
            "{name}"
        );
    }
}
