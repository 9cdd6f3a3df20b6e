//! The camera on ladders and in water.

use footwork_controller::movement::Modes;
use footwork_modes::{Climb, Swim};

use super::*;

/// Of the test pool.
const SURFACE: f64 = 4.0;

fn with_modes(solids: Vec<Solid>, feet: [f64; 3], view: View) -> CameraSim {
    let mut sim = CameraSim::at(solids, feet).looking(view, 0.0, 0.0);
    sim.fixture.modes = Modes::NONE.with(Climb::default()).with(Swim::default());
    sim
}

#[test]
fn a_climb_has_its_own_rig_leaves_the_view_free_and_never_clips() {
    for view in [View::FirstPerson, View::ThirdPerson] {
        let mut sim = with_modes(tower(), [0.0; 3], view);
        sim.go([0.0, 1.0], &[]).run(1.0);
        assert_eq!(sim.winner().contains("climb"), view == View::ThirdPerson);
        sim.go([0.0; 2], &[]).turning(120.0, 0.0);
        assert!(sim.watch(3.0, |sim, shot| sim.is_clear(&shot)).into_iter().all(|it| it));
        assert_near(sim.player.look().view_yaw(), 0.0, 1e-6);
        assert_eq!(sim.character.body().mode.name(), "ladder");
        let shots = sim.go([0.0, 1.0], &[]).turning(0.0, 0.0).run(3.0);
        assert!(sim.character.body().feet.y > 4.0 && shots.iter().all(|it| sim.is_clear(it)));
    }
}

#[test]
fn the_near_plane_is_never_cut_by_the_surface_and_a_wavering_view_stays_on_one_side() {
    for view in [View::FirstPerson, View::ThirdPerson] {
        let mut sim = with_modes(pool(), [0.0, 2.6, 0.0], view);
        sim.run(3.0);
        let mut shots = sim.turning(0.0, 30.0).run(2.0);
        shots.extend(sim.turning(0.0, -30.0).go([0.0; 2], &[Button::Crouch]).run(2.0));
        shots.extend(sim.turning(0.0, 0.0).go([0.0; 2], &[]).run(4.0));
        let is_under = |shot: &Shot| shot.near_corners(sim.aspect).map(|it| it.y < SURFACE);
        assert!(shots.iter().map(is_under).all(|it| it == [it[0]; 4]));
        assert!(shots.iter().any(|it| is_under(it)[0]) && !is_under(&shots[shots.len() - 1])[0]);
    }

    let mut sim = with_modes(pool(), [0.0, 2.6, 0.0], View::ThirdPerson);
    sim.run(3.0);
    while sim.turning(0.0, 10.0).frame(1.0 / 60.0).position.y > SURFACE {}
    let mut waver =
        |frame: i32| sim.turning(0.0, 30.0 * f64::from(frame / 4 % 2 * 2 - 1)).frame(1.0 / 60.0);
    assert!((0..240).all(|frame| waver(frame).position.y < SURFACE));
}
