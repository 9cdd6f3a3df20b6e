//! Animation on a wall: one test for each row of the specification's acceptance table.

use super::*;
use crate::{
    animation::{Choice, Underfoot},
    math::{wrap_degrees, yaw_of},
    movement::{
        Button::{Dodge, Jump, Sprint},
        Side,
    },
};

/// The blend window, in frames.
const WINDOW: usize = 12;

fn sprint() -> Cue {
    cue(AHEAD, &[Sprint])
}

/// A jump at a wall after a run-up of `seconds`. The wall is on the left, or at -1 on the right.
fn mounted(solids: Vec<Solid>, side: f64, tuning: &Tuning, seconds: f64) -> Film {
    let start = [0.5 * side, 0.0, -tuning.sprint_speed * seconds];
    let set =
        Rig { tuning: tuning.clone(), ..Rig::new(solids.into_iter().chain([floor()]), start) };
    let mut film = Film::new(set, View::FirstPerson);
    film.play(seconds, sprint()).play(1.0 / 60.0, cue(AHEAD, &[Sprint, Jump]));
    assert!(on_wall(film.last()));
    film
}

fn right_wall(x: f64) -> Solid {
    runnable(block([x - 0.5, 0.0, -5.0], [x, 9.0, 50.0]))
}

fn on_left_wall() -> Film {
    mounted(vec![wall(-5.0, 50.0)], 1.0, &Tuning::default(), 1.5)
}

fn on_wall(still: &Still) -> bool {
    still.body.wall_query().active
}

/// The clips that are played, in order, with no repeats.
fn clips<'a>(stills: impl IntoIterator<Item = &'a Still>) -> Vec<&'a str> {
    let mut clips: Vec<_> = stills.into_iter().map(Still::clip).collect();
    clips.dedup();
    clips
}

fn searches(stills: &[Still]) -> u64 {
    stills[stills.len() - 1].figure.playing.searches - stills[0].figure.playing.searches
}

/// Runs onto a wall at each point of a stride and off it in each way, and gives the fastest frame of
/// a foot where `is_edge`, over its fastest at a sprint.
fn fastest_at(is_edge: impl Fn(&[Still]) -> bool) -> f64 {
    let mut worst = 0.0_f64;
    for tuning in presets() {
        let steady = fastest_foot(
            &Film::among([floor()], &tuning, View::FirstPerson)
                .play(1.5, sprint())
                .take(2.0, sprint()),
        );
        for (phase, side) in (0..20).map(f64::from).zip([1.0, -1.0].into_iter().cycle()) {
            let solid = if side > 0.0 { wall(-5.0, 50.0) } else { right_wall(-1.0) };
            let on = mounted(vec![solid], side, &tuning, 1.5 + phase / 30.0);
            for leave in [sprint(), cue(AHEAD, &[Sprint, Jump]), cue([side, 0.0], &[])] {
                let mut film = on.clone();
                film.play(0.5 + phase / 30.0, sprint())
                    .play(1.0 / 60.0, leave)
                    .play(2.0, Cue { buttons: sprint().buttons, ..leave });
                let edge = film.stills.windows(2).position(&is_edge).unwrap();
                worst =
                    worst.max(fastest_foot(&film.stills[edge - 1..=edge + 2 * WINDOW]) / steady);
            }
        }
    }
    println!("fastest foot at a wall's edge: {worst:.2} of a sprint's");
    worst
}

#[test]
fn mid_stint_one_cycle_plays_for_each_side_and_nothing_is_searched() {
    for (solid, side, name) in
        [(wall(-5.0, 50.0), 1.0, "WallLeft"), (right_wall(-1.0), -1.0, "WallRight")]
    {
        let stills = mounted(vec![solid], side, &Tuning::default(), 1.5).take(1.4, sprint());
        assert_eq!(clips(&stills), [format!("{name}Enter"), format!("{name}Cycle")]);
        assert!(searches(&stills) == 0 && stills.iter().all(on_wall));

        // The feet tread on the wall in turn, and nothing goes into it.
        let steps: Vec<_> =
            stills.iter().flat_map(|still| still.figure.footsteps.clone()).collect();
        assert!(
            (4..=6).contains(&steps.len())
                && steps.windows(2).all(|pair| pair[0].side != pair[1].side),
            "{steps:?}"
        );
        assert!(steps.iter().all(|step| step.on == Underfoot::Wall));
        for foot in 0..2 {
            assert_near(
                most(
                    stills
                        .iter()
                        .flat_map(|still| still.figure.soles[foot].map(|point| point.x * side)),
                ),
                0.98,
                0.02,
            );
        }
        assert!(
            most(stills.iter().flat_map(|still| Bone::ALL.map(|bone| still.place(bone).x * side)))
                < 0.98
        );
    }
}

#[test]
fn enter_no_foot_outruns_a_sprinters() {
    assert!(fastest_at(|pair| on_wall(&pair[1])) <= 1.25);
}

#[test]
fn exit_no_foot_outruns_a_sprinters() {
    assert!(fastest_at(|pair| on_wall(&pair[0]) && !on_wall(&pair[1])) <= 1.25);
}

#[test]
fn exit_motion_matching_resumes_within_a_blend_window_on_the_same_trajectory() {
    let stills = on_left_wall().take(2.5, sprint());
    let landed = stills.iter().position(|still| still.body.is_grounded()).unwrap();
    let resumed = stills
        .iter()
        .position(|still| matches!(still.figure.playing.choice, Choice::Matched { .. }))
        .unwrap();
    assert!(
        stills[..landed].iter().rev().take(WINDOW).any(on_wall)
            && (landed..=landed + WINDOW).contains(&resumed)
    );
    for playing in stills[resumed..].iter().map(|still| &still.figure.playing) {
        assert!(playing.matched[1].place.distance(playing.wished[1].place) < 0.45, "{playing:?}");
    }
}

#[test]
fn look_free_the_mesh_keeps_the_tangent_through_a_half_turn_of_the_view() {
    let mut film = on_left_wall();
    let stills =
        [film.take(0.5, turning(sprint(), [360.0, 0.0])), film.take(0.6, sprint())].concat();
    assert!(stills.iter().all(|still| on_wall(still) && still.figure.yaw.abs() < 1.0));
    assert_near(film.last().shot.yaw.abs(), 180.0, 1e-6);
}

#[test]
fn curve_and_lip_the_cycle_follows_the_tangent_and_plays_until_the_peel() {
    let stills = mounted(curve(-5.0, 5), 1.0, &Tuning::default(), 1.5).take(1.4, sprint());
    let peel = stills.iter().position(|still| !on_wall(still)).unwrap();
    assert_eq!(clips(&stills[..=peel]), ["WallLeftEnter", "WallLeftCycle", "WallLeftPeel"]);
    assert!(stills[peel].figure.yaw < -15.0 && searches(&stills[..peel]) == 0);
    for still in &stills[..peel] {
        let tangent = still.body.wall_query().run_tangent;
        assert!(
            wrap_degrees(still.figure.yaw - yaw_of(DVec2::new(tangent.x, tangent.z))).abs() < 7.0
        );
    }
}

#[test]
fn opposite_dash_an_air_clip_leads_to_the_far_walls_cycle() {
    let mut film = mounted(vec![wall(-5.0, 50.0), right_wall(-3.0)], 1.0, &Tuning::default(), 1.5);
    let from = film.play(0.3, sprint()).stills.len() - 1;
    film.play(1.0 / 60.0, cue(AHEAD, &[Sprint, Dodge])).play(0.8, sprint());
    assert_eq!(
        clips(&film.stills[from..]),
        ["WallLeftCycle", "WallDash", "WallRightEnter", "WallRightCycle"]
    );
    assert!(
        searches(&film.stills[from..]) == 0 && film.last().body.wall_query().side == Side::Right
    );
}

#[test]
fn authority_the_body_and_the_look_are_the_same_with_no_animation_at_all() {
    let mut film = on_left_wall();
    let (mut character, mut pilot, cameras) =
        (film.character.clone(), film.pilot.clone(), cameras());
    let going = turning(sprint(), [20.0, -15.0]);
    for still in film.take(3.0, going) {
        pilot.play(&going, &mut character, &cameras, &film.set.context());
        let plain =
            pilot.shoot(&character.pose(1.0), &cameras, &film.set.world, Frame::wide(1.0 / 60.0));
        assert_eq!(*character.body(), still.body);
        assert_eq!(
            [plain.yaw, plain.pitch, plain.roll],
            [still.shot.yaw, still.shot.pitch, still.shot.roll]
        );
    }
}
