use footwork_camera::View;
use footwork_controller::{
    character::Character,
    clock::{Clock, TickRate},
    collision::{Motion, World},
    math::rotation,
    movement::{Body, Command, Loadout, Placement, Tuning},
};
use footwork_player::level::{Claim, Level, Station};
use footwork_testing::*;
use glam::{DAffine3, DVec3};

use super::*;
use crate::{
    scenario::{Run, Scenario},
    soak::RandomPlayer,
};

/// A small floor to fall off, with a turntable and a crate.
fn island() -> Level {
    let spin = Motion::Spin { center: DVec3::X * 4.0, degrees_per_second: 60.0 };
    let turntable = block([2.0, 0.0, -2.0], [6.0, 0.2, 2.0]).with_motion(spin).unwrap();
    let station = |x: f64| {
        Station::new(
            String::new(),
            Placement { feet: DVec3::X * x, yaw: 0.0 },
            vec![],
            Claim::Checkpoint,
        )
    };
    Level::new(
        World::new([block([-9.0, -1.0, -9.0], [9.0, 0.0, 9.0]), turntable, load()]),
        vec![station(0.0), station(-5.0)],
    )
}

struct Session {
    level: Level,
    loadout: Loadout,
    character: Character,
    history: History,
    bodies: Vec<Body>,
}

impl Session {
    fn new() -> Self {
        let (level, loadout) = (island(), with_everything(Tuning::default()));
        let context = loadout.context(&level.world);
        let character = Character::new(Body::at(Placement::default(), &context), &context);
        Self { level, loadout, character, history: History::default(), bodies: Vec::new() }
    }

    fn tick(&mut self, command: Command) {
        let (tick, checkpoints) = (self.bodies.len() as u64 + 1, self.level.checkpoints());
        self.level.world.advance_to(tick, TickRate::default());
        let context = self.loadout.context(&self.level.world).with_checkpoints(&checkpoints);
        let before = *self.character.body();
        let events = self.character.tick(&command, &context);
        let view = if tick / 100 % 2 == 0 { View::FirstPerson } else { View::ThirdPerson };
        self.history.note(tick, before, &self.character, &events, view, &context);
        self.bodies.push(*self.character.body());
    }

    fn saved(&self) -> Scenario {
        let home = tempfile::tempdir().unwrap();
        Scenario::load(&self.history.recording().unwrap().save(home.path(), "a \"b\".rgs").unwrap())
            .unwrap()
    }
}

#[test]
fn the_last_thirty_seconds_replay_to_the_bit_through_falls_hooks_platforms_and_crates() {
    for seed in 0..6 {
        let mut session = Session::new();
        let (mut player, solid) = (
            RandomPlayer::new(&session.level.world, seed),
            session.level.world.ids().last().unwrap(),
        );
        while session.bodies.len() < 2500 {
            let burst = player.burst();
            if burst.ticks % 9 == 0 {
                session.character.body_mut().launch(DVec3::Y * 6.0);
            }
            for tick in 0..burst.ticks {
                let angle = (session.bodies.len() / 200 * 200
                    + session.bodies.len() % 200 / 150 * tick as usize)
                    as f64;
                session
                    .level
                    .world
                    .place(solid, DAffine3::from_mat3(rotation(angle * 0.37, 0.0, 0.0)));
                session.tick(burst.command(tick));
            }
        }
        let (scenario, mut level, cameras) = (session.saved(), island(), cameras());
        let mut run =
            Run::new(&scenario, &mut level, scenario.loadout().unwrap(), &cameras, mannequin());
        let replayed: Vec<_> =
            std::iter::from_fn(|| run.tick(&mut level.world).map(|_| *run.body())).collect();
        assert!(replayed.len() == 1800 && session.bodies.ends_with(&replayed), "seed {seed}");
        assert_eq!((run.expectations(), run.failures()), (1, vec![]));
    }
}

#[test]
fn a_recording_starts_where_the_tuning_last_changed_and_a_ghost_can_take_another() {
    let mut session = Session::new();
    (0..100).for_each(|_| session.tick(idle()));
    session.loadout.tuning.walk_speed = 3.0;
    (0..90).for_each(|_| session.tick(idle().toward(-glam::DVec2::Y)));
    assert_eq!(session.saved().ticks(), 90);

    let ends_at = |loadout: &Loadout, seconds| {
        let mut ghost = Ghost::new(session.saved(), &island(), loadout.clone());
        ghost.pass(seconds, &cameras());
        ghost.character().body().feet
    };
    assert_eq!([1.5, 3.0].map(|it| ends_at(&session.loadout, it)), [session.bodies[189].feet; 2]);
    assert_near(
        ends_at(&with_everything(Tuning::default()), 1.5).z,
        -(4.5 * 1.5 - 4.5 * 4.5 / 40.96),
        0.05,
    );
}

#[test]
fn a_jump_is_marked_at_its_take_off_apex_and_landing() {
    let mut session = Session::new();
    (0..90).for_each(|tick| session.tick(if tick == 10 { jump() } else { idle() }));
    let (markers, positions): (Vec<_>, Vec<DVec3>) =
        session.history.last(5.0).filter_map(|it| it.waymark).unzip();
    assert_eq!(markers, [TrailMarker::TakeOff, TrailMarker::Apex, TrailMarker::Landing]);
    assert_near(positions[1].y - positions[0].y, 5.6 * 5.6 / (2.0 * 14.7), 0.002);
}

#[test]
fn time_stops_steps_by_one_tick_and_slows() {
    let (mut tempo, mut clock) = (Tempo::default(), Clock::default());
    let mut second = |tempo: &mut Tempo| -> u32 {
        (0..144).map(|_| clock.advance(tempo.pass(1.0 / 144.0, 1.0 / 60.0))).sum()
    };
    tempo.slow_down();
    assert_eq!(second(&mut tempo), 15);
    tempo.step();
    assert_eq!([second(&mut tempo), second(&mut tempo)], [1, 0]);
    tempo.toggle_freeze();
    (0..2).for_each(|_| tempo.slow_down());
    assert_eq!((second(&mut tempo), tempo.label()), (60, None));
}
