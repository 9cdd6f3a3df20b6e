//! Spring arm collision.

use footwork_controller::{
    collision::World,
    movement::{Button::Crouch, Tuning},
};
use footwork_player::level::Level;
use footwork_tools::soak::CameraSoak;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;

#[test]
fn turning_at_540_degrees_a_second_against_a_wall_never_puts_the_near_plane_in_it() {
    for (fps, rate, side) in [30.0, 144.0].into_iter().flat_map(|fps| {
        [(fps, 540.0, 1.0), (fps, -540.0, 1.0), (fps, 540.0, -1.0), (fps, 270.0, -1.0)]
    }) {
        let mut sim = CameraSim {
            fps,
            ..CameraSim::at([block([0.425 * side, 0.0, -9.0], [3.0 * side, 9.0, 9.0])], [0.0; 3])
        };
        let frames = sim
            .turning(rate, 0.0)
            .watch(3.0, |sim, shot| (sim.is_clear(&shot), shot.position.x * side));
        assert!(frames.iter().all(|&(is_clear, x)| is_clear && x < 0.425));
    }
}

#[test]
fn backed_into_a_corner_at_the_widest_view_all_four_corners_are_clear() {
    for aspect in [16.0 / 9.0, 32.0 / 9.0] {
        let corner = [
            block([-3.0, 0.0, -3.0], [3.0, 9.0, -0.425]),
            block([-3.0, 0.0, -3.0], [-0.425, 9.0, 3.0]),
        ];
        let mut sim =
            CameraSim { aspect, ..CameraSim::at(corner, [0.0; 3]) }.with_rig(third_person(
                "field_of_view: 140, collision: (probe_radius: 0), composition: (max_slide: 0)",
            ));
        assert!(
            sim.turning(50.0, 20.0)
                .watch(8.0, |sim, shot| sim.is_clear(&shot))
                .iter()
                .all(|&is| is)
        );
    }
}

#[test]
fn a_probe_that_starts_in_a_beam_shrinks_and_the_arm_still_stops_before_a_wall() {
    // The full-size probe does not fit under the beam even at the capsule's own middle.
    let solids =
        [block([-5.0, 1.93, -0.2], [5.0, 2.3, 0.2]), block([-5.0, 0.0, -2.5], [5.0, 5.0, -2.0])];
    let mut sim =
        CameraSim::at(solids, [0.0; 3]).with_rig(third_person("collision: (probe_radius: 0.5)"));
    let shot = sim.after(1.0);
    assert!(
        sim.report().abstained && arm(&shot) > 1.0 && shot.position.z > -2.0 && sim.is_clear(&shot)
    );
}

#[test]
fn a_pivot_that_is_truly_buried_keeps_the_camera_with_it() {
    let mut sim = CameraSim::in_the_open();
    let pose = sim.character.pose(1.0);
    let world = World::new([block([-1.0, 1.0, -1.0], [1.0, 3.0, 1.0])]);
    assert_eq!(arm(&sim.player.shoot(&pose, &sim.cameras, &world, Frame::wide(0.0))), 0.0);
}

#[test]
fn the_arm_shortens_at_once_and_grows_back_gently() {
    let mut sim = CameraSim::at([block([-0.7, 0.0, -2.0], [5.0, 4.0, -1.0])], [0.0; 3]);
    assert_near(sim.after(1.0 / 60.0).position.z, -1.0 + 0.15, 1e-4);
    let path = sim.go([-1.0, 0.0], &[]).run(3.0);
    assert!(path.windows(2).all(|pair| (pair[0].position.z - pair[1].position.z).abs() < 0.2));
    assert_near(path[179].position.z, -3.0, 0.01);
}

#[test]
fn feelers_begin_to_shorten_an_arm_that_is_swinging_at_a_wall_and_only_then() {
    let swing = |feelers: f64, rate: f64| {
        let mut sim = CameraSim::at([block([0.9, 0.0, -9.0], [3.0, 9.0, -1.2])], [0.0; 3])
            .with_rig(third_person(&format!(
                "collision: (feelers: {feelers}), sideways: (shoulder: Fixed, gap_reach: 0)"
            )))
            .looking(View::ThirdPerson, 70.0, 0.0);
        let frames = sim.turning(rate, 0.0).watch(0.8, |sim, shot| {
            (arm(&shot), sim.report().probes.iter().any(|probe| probe.purpose == Purpose::Feeler))
        });
        (
            most(frames.windows(2).map(|pair| pair[0].0 - pair[1].0)),
            frames.iter().any(|&(_, was_hit)| was_hit),
        )
    };
    let [(abrupt, _), (eased, was_hit)] = [0.0, 1.0].map(|feelers| swing(feelers, -150.0));
    assert!(was_hit && eased < 0.6 * abrupt, "{eased} against {abrupt}");
    assert_eq!(swing(1.0, 0.0), (0.0, false));
}

#[test]
fn a_passing_pillar_does_not_pull_the_camera_in_but_a_lasting_occluder_does() {
    let shortest = |occluder: Solid, seconds: f64| {
        let mut sim = CameraSim::at([occluder], [2.0, 0.0, 0.0])
            .with_rig(third_person("composition: (), sideways: (shoulder: Fixed, gap_reach: 0)"));
        let shots =
            [sim.go([-1.0, 0.0], &[]).run(seconds), sim.go([0.0; 2], &[]).run(2.0)].concat();
        assert!(shots.iter().all(|shot| sim.is_clear(shot)));
        -most(shots.iter().map(|shot| -arm(shot)))
    };
    let pillar = || block([-0.2, 0.0, -1.7], [0.2, 4.0, -1.3]);
    assert!(shortest(pillar(), 1.5) > 2.95);
    assert!(shortest(pillar(), 0.45) < 1.3);
    assert!(shortest(block([-2.0, 0.0, -1.7], [0.2, 4.0, -1.3]), 1.5) < 1.3);
}

#[test]
fn the_body_fades_as_a_wall_brings_the_camera_close() {
    let opacity = |behind: f64| {
        CameraSim::at([block([-5.0, 0.0, -9.0], [5.0, 9.0, -behind])], [0.0; 3])
            .after(0.2)
            .body_opacity
    };
    assert_eq!([5.0, 1.3, 0.45].map(opacity), [1.0, 1.0, 0.0]);
    assert!((0.2..0.8).contains(&opacity(0.9)));
    assert_eq!(
        CameraSim::in_the_open().looking(View::FirstPerson, 0.0, 0.0).after(0.2).body_opacity,
        1.0
    );
}

#[test]
fn a_body_that_is_thinner_than_the_probe_keeps_its_camera_in_a_tunnel() {
    let mut sim = CameraSim::at([block([-9.0, 0.45, -9.0], [9.0, 2.0, 9.0])], [0.0; 3])
        .with_rig(third_person("mount: Arm(below_top: 0.1, length: 1.5), composition: ()"));
    sim.fixture.tuning = changed(Tuning::default(), |it| {
        it.capsule_radius = 0.12;
        it.capsule_height = 0.44;
        it.crouched_height = 0.3;
        it.step_height = 0.1;
        it.perch_radius = 0.05;
    });
    sim.teleport([0.0; 3]);
    let shot = sim.go([0.0, 0.3], &[Crouch]).after(1.0);
    assert!(arm(&shot) > 1.0 && sim.is_clear(&shot));
}

#[test]
fn at_the_widest_view_the_near_plane_stays_in_a_room_that_is_smaller_than_the_arm() {
    let room = [
        mesh_block([-2.0, 0.0, -2.0], [2.0, 2.4, 2.0]),
        block([0.5, 1.3, -2.0], [2.0, 1.35, 2.0]),
        block([-2.0, 0.0, 1.0], [-1.0, 0.45, 2.0]),
    ];
    let sim = CameraSim::at(room, [-0.5, 0.0, 0.0]).with_rig(third_person("field_of_view: 120"));
    let mut sim = CameraSim { aspect: 32.0 / 9.0, ..sim };
    let mut random = ChaCha8Rng::seed_from_u64(5);
    for _ in 0..400 {
        let mut pair = |reach: f64| [(); 2].map(|()| random.gen_range(-reach..reach));
        let (toward, [yaw, pitch]) = (pair(1.0), pair(540.0));
        let buttons: Vec<_> =
            [Button::Crouch, Button::Jump].into_iter().filter(|_| random.r#gen()).collect();
        sim.go(toward, &buttons).turning(yaw, pitch);
        if random.gen_bool(0.3) {
            sim.ask(Request::ToggleView);
        }
        for _ in 0..20 {
            let shot = sim.frame(random.gen_range(0.5..1.5) / 60.0);
            let is_inside =
                |at: DVec3| at.x.abs() < 2.0 && at.z.abs() < 2.0 && (0.0..2.4).contains(&at.y);
            assert!(
                shot.near_corners(sim.aspect).into_iter().all(is_inside) && sim.is_clear(&shot)
            );
        }
    }
}

#[test]
fn random_play_and_looking_in_a_cramped_room_never_puts_the_near_plane_in_a_solid() {
    let room = [
        mesh_block([-3.0, 0.0, -3.0], [3.0, 2.6, 3.0]),
        block([0.5, 1.3, -2.0], [3.0, 1.35, 2.0]),
        block([-3.0, 0.0, 1.0], [-1.0, 0.45, 3.0]),
        block([-1.2, 0.0, -1.2], [-1.0, 2.6, -1.0]),
    ];
    let (loadout, cameras) = (with_everything(Tuning::default()), cameras());
    let mut soak =
        CameraSoak::new(Level::new(World::new(room), Vec::new()), &loadout, &cameras, 5).unwrap();
    (0..40_000).try_for_each(|_| soak.tick()).unwrap();
}

#[test]
fn going_down_stairs_the_arm_shortens_once_and_does_not_jitter() {
    for (riser, pitch) in [(0.45, 0.0), (0.2, 15.0)] {
        let steps = (0..60)
            .map(f64::from)
            .map(|i| block([-3.0, 0.0, -9.0], [3.0, riser * (60.0 - i), 2.0 + 0.5 * i]));
        let mut sim =
            CameraSim::at(steps, [0.0, 60.0 * riser, 0.0]).looking(View::ThirdPerson, 0.0, pitch);
        let arms: Vec<_> = sim.go([0.0, 1.0], &[]).run(5.0).iter().map(arm).collect();
        let changes: Vec<_> = arms.windows(2).map(|pair| (pair[1] - pair[0]).abs()).collect();
        let sharpest = most(changes.clone());
        assert!(arms[299] < 2.9 && sharpest < 0.2, "{} {sharpest}", arms[299]);
        assert!(
            changes[150..].iter().sum::<f64>() < 0.25,
            "{}",
            changes[150..].iter().sum::<f64>()
        );
    }
}

#[test]
fn sprinting_at_a_ledge_does_not_shorten_the_arm_before_the_body_is_over_it() {
    for height in [0.5, 1.0, 1.5, 2.0, 2.4, 6.0] {
        let platform = block([-3.0, 0.0, -9.0], [3.0, height, 8.0]);
        let mut sim = CameraSim::at([platform], [0.0, height, 0.0]).with_rig(third_person(""));
        let frames = sim
            .go([0.0, 1.0], &[Button::Sprint])
            .watch(2.0, |sim, shot| (sim.character.body().feet.z, arm(&shot)));
        let lost = most(frames.iter().filter(|(z, _)| *z < 8.0).map(|(_, arm)| 3.0 - arm));
        assert!(frames[119].0 > 8.0 && lost <= 0.0, "{lost} at {height}");
    }
}

#[test]
fn feelers_see_the_end_of_a_wall_coming_as_the_body_walks() {
    let sharpest = |feelers: f64| {
        let rig = third_person(&format!(
            "collision: (feelers: {feelers}), composition: (), sideways: (shoulder: Fixed, gap_reach: 0)"
        ));
        let mut sim =
            CameraSim::at([block([-9.0, 0.0, -1.4], [-3.0, 4.0, -1.0])], [0.0; 3]).with_rig(rig);
        most(sim.go([-1.0, 0.0], &[]).run(1.5).windows(2).map(|pair| arm(&pair[0]) - arm(&pair[1])))
    };
    assert!(sharpest(0.0) > 1.5 && sharpest(0.9) < 0.5, "{}", sharpest(0.9));
}
