//! Sequences: their tracks, and that nothing of one outlives it.

use footwork_controller::movement::Button::Jump;

use super::*;

const SHOT: &str = "track: Shot(path: ((10, 5, 0), (10, 5, 10)), aim: ((0, 5, 0), (0, 5, 10)), field_of_view: 50, caption: \"Hello\")";

fn sequence(sections: &str) -> Request {
    Request::Play(Arc::new(read(&format!("(sections: [{sections}])")).unwrap()))
}

/// All six tracks, and a shot.
fn everything() -> Request {
    sequence(&format!(
        "(from: 0, to: 2, {SHOT}), (from: 2, to: 3, track: Transition), (from: 0, to: 3, track: Cinematic),
        (from: 0, to: 2.5, track: Preset(\"DATA/cameras/vista.camera\")), (from: 0, to: 2.5, track: Shake(\"DATA/shakes/dazed.shake\")),
        (from: 0, to: 3, track: EffectsScale(0.5)), (from: 0, to: 3, track: LookAt(Centre((-0.6, 2.005, 1e6))))"
    ))
}

#[test]
fn a_shot_goes_along_its_path_and_a_transition_blends_all_of_it_back_to_play() {
    let mut sim = CameraSim::in_the_open();
    let rest = sim.after(0.1);
    let shots = sim
        .ask(sequence(&format!("(from: 0, to: 2, {SHOT}), (from: 2, to: 3, track: Transition)")))
        .run(3.1);
    assert!(
        shots[59].position.abs_diff_eq(DVec3::new(10.0, 5.0, 5.0), 1e-9)
            && (shots[59].yaw, shots[59].fov) == (-90.0, 50.0)
    );
    assert!(
        shots[149].position.abs_diff_eq(DVec3::new(10.0, 5.0, 10.0).midpoint(rest.position), 1e-6)
    );
    assert!(DVec2::new(shots[149].yaw, shots[149].fov).abs_diff_eq(DVec2::new(-45.0, 70.0), 1e-6));
    assert!(most(steps(&shots)) < 1.5 * 17.2 / 60.0 && shots[181] == rest);
}

#[test]
fn playing_out_skipping_stopping_and_being_replaced_all_leave_nothing_behind() {
    for ending in [None, Some(Request::Skip), Some(Request::Stop), Some(sequence(""))] {
        let mut sim = CameraSim::in_the_open();
        let rest = sim.after(0.1);
        let during = sim.ask(everything()).run(1.0);
        assert_eq!(
            (sim.winner().as_str(), sim.player.cinematic().unwrap().caption, sim.report().shakes),
            ("vista", "Hello", 1)
        );
        if let Some(ending) = ending {
            assert!(sim.ask(ending).player.cinematic().is_none());
        }
        let after = sim.run(3.0);
        assert!(most(steps(&[&during[59..], &after].concat())) < 1.0);
        assert!(after[179].position.distance(rest.position) < 1e-4 && after[179].roll == 0.0);
        assert!(
            sim.report().sequence.is_none()
                && sim.report().shakes == 0
                && sim.winner() == "third_person"
        );
    }
}

#[test]
fn a_sequence_with_no_transition_blends_back_too() {
    let mut sim = CameraSim::in_the_open();
    let rest = sim.after(0.1);
    let shots = sim.ask(sequence(&format!("(from: 0, to: 1, ease: 0.5, {SHOT})"))).run(1.6);
    assert!(most(steps(&[&[rest], &shots[..]].concat())) < 1.0 && shots[95] == rest);
}

#[test]
fn cinematic_mode_takes_the_input_and_a_jump_skips_it_without_jumping() {
    for skippable in [true, false] {
        let mut sim = CameraSim::in_the_open();
        let text =
            format!("(skippable: {skippable}, sections: [(from: 0, to: 9, track: Cinematic)])");
        sim.ask(Request::Play(Arc::new(read(&text).unwrap())))
            .go([1.0, 0.0], &[])
            .turning(90.0, 0.0)
            .run(1.0);
        assert_eq!(
            (
                sim.character.body().speed(),
                sim.player.look().view_yaw(),
                sim.character.body().facing
            ),
            (0.0, 0.0, 0.0)
        );
        sim.go([0.0; 2], &[Jump]).run(1.0 / 60.0);
        assert!(
            sim.character.body().is_grounded() && sim.player.cinematic().is_none() == skippable
        );
    }
}

#[test]
fn in_a_cinematic_a_look_at_turns_the_view_on_any_device() {
    let (mut sim, subject) = (CameraSim::in_the_open(), DVec3::new(9.0, 4.0, -2.0));
    sim.run(0.1);
    let shot = sim.ask(sequence("(from: 0, to: 9, track: Cinematic), (from: 0, to: 9, track: LookAt(Centre((9, 4, -2))))")).after(5.0);
    assert!(on_screen(&shot, subject).length() < 0.01);
}

#[test]
fn the_effects_scale_covers_the_ambient_shake_and_the_transient_ones() {
    let roll = |scale: f64| {
        let mut sim = CameraSim::in_the_open().with_rig(rig("downed"));
        sim.ask(sequence(&format!("(from: 0, to: 9, track: EffectsScale({scale})), (from: 0, to: 9, track: Shake(\"DATA/shakes/blast.shake\"))")));
        sim.run(3.0).iter().map(|shot| shot.roll.abs()).sum::<f64>()
    };
    assert_eq!(roll(0.0), 0.0);
    assert_near(roll(0.25) / roll(1.0), 0.25, 1e-9);
}

#[test]
fn a_shot_that_passes_through_a_wall_never_has_its_near_plane_in_it() {
    let mut sim = CameraSim::at([block([5.0, 0.0, 4.0], [15.0, 9.0, 5.0])], [0.0; 3]);
    assert!(sim.ask(everything()).watch(3.5, |sim, shot| sim.is_clear(&shot)).iter().all(|&is| is));
}

#[test]
fn a_trigger_starts_its_sequence_and_its_shake_once_for_each_entry() {
    let (Request::Play(sequence), mut sim) =
        (sequence("(from: 0, to: 0.5, track: EffectsScale(1))"), CameraSim::in_the_open())
    else {
        unreachable!()
    };
    let shake = sim.cameras.settings.blast.clone().map(|shake| (shake, DVec3::ZERO));
    sim.volumes = vec![changed(volume(1, [-5.0, 0.0, 1.0], [5.0, 3.0, 30.0]), |it| {
        it.sequence = Some(sequence);
        it.shake = shake;
    })];
    let mut starts = |way: f64| {
        let playing = sim
            .go([0.0, way], &[])
            .watch(3.0, |sim, _| (sim.report().sequence.is_some(), sim.report().shakes));
        playing.windows(2).filter(|pair| pair == &[(false, 0), (true, 1)]).count()
    };
    assert_eq!([starts(1.0), starts(-1.2), starts(-0.3), starts(1.0)], [1, 0, 0, 1]);
}

#[test]
fn a_shot_is_held_until_a_late_transition_and_a_skip_from_far_away_is_a_cut() {
    let mut sim = CameraSim::in_the_open();
    let rest = sim.after(0.1);
    let shots = sim
        .ask(sequence(&format!("(from: 0, to: 1, {SHOT}), (from: 2, to: 3, track: Transition)")))
        .run(3.1);
    assert!(shots[65] == shots[115] && shots[115].fov == 50.0 && most(steps(&shots)) < 0.5);

    sim.ask(sequence(&format!("(from: 0, to: 9, {})", SHOT.replace("(10, 5,", "(90, 5,"))))
        .run(0.5);
    assert_eq!(sim.ask(Request::Skip).after(1.0 / 60.0), rest);
}
