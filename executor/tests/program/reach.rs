//! `executor reach`, and the markers that `check` holds a level to.

use std::{fs, path::Path};

use footwork::{Marker, MarkerClaim, SolidModel};
use fyrox::{
    core::algebra::Vector3,
    graph::SceneGraph,
    scene::{Scene, base::BaseBuilder, pivot::PivotBuilder},
};
use serde_json::{Value, json};

use crate::{level_files::*, run::*};

/// A wall across the room, which shuts off the last 3 m.
fn barrier(height: f32) -> Block {
    [[-3.0, 0.0, 4.9], [3.0, height, 5.0]]
}

fn room_with(block: Block) -> String {
    Mesh::of(ROOM.into_iter().chain([block])).obj()
}

fn report(folder: &Path, arguments: &[&str]) -> Value {
    let Finished { status, out, err } =
        finish(executor(folder, &["reach", "--json"]).args(arguments));
    assert_eq!(status, 0, "{err}");
    serde_json::from_str(&out).unwrap()
}

#[test]
fn a_point_is_reached_with_a_route_that_sim_replays_or_the_status_is_1() {
    let folder = folder_with(&[
        ("low.obj", &room_with(barrier(0.6))),
        ("high.obj", &room_with(barrier(2.0))),
        ("mine.ron", "()"),
    ]);
    let to = |level, route| {
        executor(folder.path(), &["reach", "--level", level, "--to", "-2,0,7", "--route", route])
    };
    for _ in 0..2 {
        let Finished { status, out, .. } = finish(&mut to("low.obj", "out/way.ron"));
        assert!(status == 0 && out.contains("reached by jumping"), "{out}");
    }
    let trace = json_lines(
        &finish(&mut executor(folder.path(), &["sim", "out/way.ron", "--trace", "-"])).out,
    );
    let end = [0, 1, 2].map(|axis| number(trace.last().unwrap(), &format!("/feet/{axis}")));
    assert!(Vector3::from(end).metric_distance(&Vector3::new(-2.0, 0.0, 7.0)) < 0.1, "{end:?}");

    assert_eq!(finish(&mut to("high.obj", "none.ron")).status, 1);
    assert!(!folder.path().join("none.ron").exists());
    assert_refused(&mut to("low.obj", "mine.ron"), "is not replaced");
}

#[test]
fn a_trap_and_a_leak_are_listed_drawn_and_replayed() {
    // The floor ends at z = 6. Beyond it, the left half is a pit and the right half has no bottom.
    let floors = [
        [[-3.0, -4.0, -4.0], [3.0, 0.0, 6.0]],
        [[-3.0, -4.0, 6.0], [0.0, -3.0, 8.0]],
        [[0.0, -4.0, 6.0], [0.1, 3.0, 8.0]],
    ];
    let walls = ROOM[1..].iter().map(|&[[x, _, z], to]| [[x, -4.0, z], to]);
    let folder = folder_with(&[("<b>.obj", &Mesh::of(walls.chain(floors)).obj())]);
    let report = report(folder.path(), &["--level", "<b>.obj", "--report", "map.html"]);
    for (kind, side) in [("traps", -1.0), ("leaks", 1.0)] {
        assert_eq!(report[kind].as_array().unwrap().len(), 1, "{report:#}");
        assert!(
            number(&report[kind], "/0/at/0") * side > 0.0 && number(&report[kind], "/0/at/2") > 6.0,
            "{report:#}"
        );
    }
    let page = fs::read_to_string(folder.path().join("map.html")).unwrap();
    assert!(
        page.contains("Storey 1")
            && page.contains("trap-1.ron")
            && page.contains("&lt;b&gt;")
            && !page.contains("<b>")
    );
    let Finished { status, out, .. } =
        finish(&mut executor(folder.path(), &["sim", "map.scenarios"]));
    assert!(status == 0 && out.contains("trap-1.ron") && out.contains("leak-1.ron"), "{out}");
}

#[test]
fn comparing_tunings_or_levels_lists_what_was_opened_and_lost() {
    let springy = gym_tuning_with("jump_speed", "8");
    let folder = folder_with(&[
        ("high.obj", &room_with(barrier(1.3))),
        ("low.obj", &room_with(barrier(0.6))),
        ("springy.tuning", &springy),
    ]);
    let changes = |arguments: &[&str]| {
        let comparison =
            &report(folder.path(), &[&["--level", "high.obj"], arguments].concat())["comparison"];
        ["lost", "opened"].map(|kind| {
            comparison[kind]
                .as_array()
                .unwrap()
                .iter()
                .map(|it| it["area_m2"].clone())
                .collect::<Value>()
        })
    };
    assert_eq!(
        changes(&["--tuning", "springy.tuning", "--before-tuning", "gym"]),
        [json!([]), json!([18.0])]
    );
    assert_eq!(changes(&["--before-level", "low.obj"]), [json!([18.0]), json!([])]);
    assert_eq!(changes(&["--before-level", "high.obj"]), [json!([]), json!([])]);
}

#[test]
fn check_holds_a_level_with_no_stations_to_its_markers() {
    let folder = folder_with(&[]);
    let check = |height: f32| {
        let mut scene = Scene::new();
        ROOM.into_iter()
            .chain([barrier(height)])
            .for_each(|block| _ = add_block(&mut scene, block));
        for (name, z, claim) in [
            ("Exit", 3.0, MarkerClaim::MustBeReachable),
            ("Vault", 7.0, MarkerClaim::MustNotBeReachable),
        ] {
            let mut marker = Marker::default();
            marker.claim = claim;
            let node = PivotBuilder::new(BaseBuilder::new().with_name(name).with_script(marker))
                .build(&mut scene.graph);
            scene.graph[node].set_position_xyz(0.0, 0.0, z);
        }
        let root = scene.graph.root();
        scene.graph[root].add_script(SolidModel::default());
        save(&mut scene, &folder.path().join("level.rgs"));
        finish(&mut executor(folder.path(), &["check", "--level", "level.rgs"]))
    };
    let (shut, open) = (check(2.0), check(0.6));
    assert!(shut.status == 0 && shut.out.contains("2 pass, 0 fail"), "{}{}", shut.out, shut.err);
    assert!(
        open.status == 1 && open.out.contains("Failed: reach.vault.out_of_reach"),
        "{}",
        open.out
    );
}
