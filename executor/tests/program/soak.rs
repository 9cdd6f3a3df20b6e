use std::fs;

use crate::run::*;

#[test]
fn a_short_soak_of_the_gym_finds_nothing() {
    for tuning in ["gym", "athletic"] {
        let run = finish(&mut executor(
            &root(),
            &["soak", "--ticks", "200000", "--seed", "7", "--tuning", tuning],
        ));
        assert_eq!(
            (run.status, run.out.as_str()),
            (0, "ok   data/gym.rgs: nothing found in 200000 ticks with seed 7\n")
        );
    }
}

#[test]
fn a_failure_is_written_as_a_small_scenario_that_fails_too() {
    // A shaft that a body can drop into and barely move in, played with no jump to leave it by.
    let shaft = "v -0.55 0 -0.55\nv 0.55 0 -0.55\nv 0.55 0 0.55\nv -0.55 0 0.55\n\
                 v -0.55 9 -0.55\nv 0.55 9 -0.55\nv 0.55 9 0.55\nv -0.55 9 0.55\n\
                 f 1 2 3 4\nf 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\nf 4 1 5 8\n";
    let folder =
        folder_with(&[("shaft.obj", shaft), ("flat.tuning", &gym_tuning_with("jump_speed", "0"))]);
    let run = finish(&mut executor(
        folder.path(),
        &["soak", "--level", "shaft.obj", "--tuning", "flat.tuning"],
    ));
    assert!(run.status == 1 && run.out.contains("cannot leave"), "{}{}", run.out, run.err);

    let files = fs::read_dir(folder.path()).unwrap().map(|entry| entry.unwrap().path());
    let written = files.into_iter().find(|path| path.extension().unwrap() == "ron").unwrap();
    assert!(fs::read_to_string(&written).unwrap().lines().count() < 20);
    let replay = finish(&mut executor(folder.path(), &["sim", written.to_str().unwrap()]));
    assert!(
        replay.status == 1 && replay.out.contains("cannot leave"),
        "{}{}",
        replay.out,
        replay.err
    );
}

#[test]
fn the_camera_stays_out_of_the_gyms_solids() {
    let run =
        finish(&mut executor(&root(), &["soak", "--camera", "--ticks", "100000", "--seed", "3"]));
    assert!(run.status == 0 && run.out.contains("nothing found in 100000 ticks"), "{}", run.out);
}
