//! How other players look.

use footwork_animation::Animator;
use footwork_controller::{
    math::{flat, wrap_degrees},
    movement::{Mode, Stance},
};
use glam::DVec2;

use super::*;

type Script = fn(u64) -> Command;

/// A watcher, and one other player who starts from a station.
fn watched(conditions: Conditions, station: usize, script: Script) -> SimulatedNetwork {
    let mut net = net(7);
    net.join(conditions, from(CRATE, |_| idle()).0);
    net.join(conditions, from(station, script).0);
    net
}

fn seen(net: &SimulatedNetwork) -> &Remote {
    net.client(0).remotes().next().unwrap()
}

fn there_and_back(tick: u64) -> Command {
    idle().toward(if (tick / 150).is_multiple_of(2) { DVec2::Y } else { -DVec2::Y })
}

#[test]
fn a_remote_body_never_stalls_or_goes_back_on_stairs_slopes_or_jumps() {
    let hops =
        |tick| if tick % 70 == 0 { circling(tick).with(Button::Jump) } else { circling(tick) };
    let runs: [(_, Script); 3] = [(STAIRS, there_and_back), (SLOPE, there_and_back), (OPEN, hops)];
    for ((station, script), latency) in runs.into_iter().flat_map(|it| [(it, 100.0), (it, 200.0)]) {
        let score = watched(link(latency, 5.0), station, script).run(60.0).smoothness;
        assert!(
            score.judged > 2000 && score.stalled + score.backwards == 0,
            "{station}: {score:?}"
        );
    }
    let score = watched(link(100.0, 70.0), STAIRS, there_and_back).run(60.0).smoothness;
    assert!(score.stalled > 0, "the judge sees nothing wrong with most packets lost");
}

#[test]
fn it_is_drawn_150_ms_behind_and_extrapolated_for_100_ms_more() {
    let (mut net, speed) =
        (watched(link(0.0, 0.0), OPEN, |_| forward()), Tuning::default().walk_speed);
    net.run(3.0);
    assert_near(
        (net.server_body(1).feet.z - seen(&net).character.body().feet.z) / speed,
        0.16,
        0.03,
    );

    net.peer(0).conditions.loss = 100.0;
    let last_heard = net.server_body(1).feet.z;
    let waiting = *seen(net.run(0.45)).character.body();
    assert_near((waiting.feet.z - last_heard) / speed, 0.1, 0.001);
    assert_eq!(waiting.speed(), 0.0);
}

#[test]
fn its_head_stance_jumps_and_steps_come_across() {
    let glancing = |tick| {
        let command = forward().with_facing(10.0).with_aim(DVec2::new(55.0, -30.0));
        match tick {
            120 => command.with(Button::Jump),
            240.. => command.with(Button::Crouch),
            _ => command,
        }
    };
    let mut net = watched(link(100.0, 0.0), OPEN, glancing);
    let (mut animator, mut steps, mut events) = (Animator::new(mannequin()), 0, Vec::new());
    net.peer(0).frame = 1.0 / RATE;
    net.run(1.0);
    for _ in 0..300 {
        let remote = seen(net.run(1.0 / RATE)).clone();
        let loadout = rules().loadout;
        let context = loadout.context(net.client(0).world());
        steps += animator.animate(&remote.character, 1.0, remote.gaze, &context).footsteps.len();
        events.extend(remote.events.iter().map(Event::name));
    }
    // A byte holds a turn to within half of 360/256 degrees, and a pitch to half of that.
    let remote = seen(&net);
    assert_near(wrap_degrees(remote.gaze.yaw), 55.0, 0.71);
    assert_near(remote.gaze.pitch, -30.0, 0.36);
    assert_eq!((remote.character.body().stance, events), (Stance::Crouched, vec!["jump", "land"]));
    assert!((8..20).contains(&steps), "{steps}");
}

#[test]
fn a_rider_stays_on_the_platform_as_this_client_draws_it() {
    for station in [LIFT, TURNTABLE] {
        let mut net = watched(link(200.0, 0.0), station, |_| idle());
        net.run(1.0);
        net.server.body_mut(PlayerId(1)).unwrap().feet.x += if station == LIFT { 2.0 } else { 0.0 };
        net.run(5.0);
        let on_platform = |_| {
            let (body, client) = (*seen(net.run(0.05)).character.body(), net.client(0));
            let Mode::Ground(support) = body.mode else { panic!("{body:?}") };
            let seconds = (client.tick() as f64 + client.blend() - 1.0) / RATE;
            assert!(flat(body.velocity).length() < 0.1, "it would be drawn walking");
            client
                .world()
                .motion(support.solid)
                .unwrap()
                .at(seconds)
                .inverse()
                .transform_point3(body.feet)
        };
        let positions: Vec<_> = (0..100).map(on_platform).collect();
        let wander = most(positions.iter().map(|place| place.distance(positions[0])));
        assert!(wander < 0.04, "{station}: {wander}");
    }
}

#[test]
fn a_teleport_is_not_interpolated() {
    let mut net = watched(link(100.0, 5.0), OPEN, |_| idle());
    net.run(2.0).peer(1).client.go_to_station(STAIRS);
    let mut positions: Vec<_> =
        (0..60).map(|_| seen(net.run(1.0 / RATE)).character.body().feet.x.round()).collect();
    positions.dedup();
    assert_eq!(positions, [0.0, -60.0]);
}

#[test]
fn a_crowd_fits_one_packet_and_each_is_told_of_the_nearest() {
    let mut net = SimulatedNetwork::new(&yard(), rules(), 64, 1);
    (0..64).for_each(|_| _ = net.add_bot(link(50.0, 0.0), &Default::default()));
    net.run(3.0);
    let own = net.server_body(0).feet;
    let mut gaps: Vec<_> = net.server.players().map(|(_, it, _)| it.feet.distance(own)).collect();
    gaps.sort_by(f64::total_cmp);
    let remotes: Vec<_> = net.client(0).remotes().collect();
    let furthest = most(remotes.iter().map(|it| it.character.body().feet.distance(own)));
    assert!(remotes.len() >= 32 && furthest < gaps[32] + 2.0, "{} to {furthest}", remotes.len());
    assert!(net.clients().all(|client| client.stats().corrections == 0));
}

#[test]
fn a_player_who_steps_up_and_jumps_at_once_is_never_drawn_below_the_floor() {
    let placement = Placement { feet: DVec3::ZERO, yaw: 0.0 };
    let station = Station::new(String::new(), placement, Vec::new(), Claim::Checkpoint);
    let solids = [floor(), block([-1.0, 0.0, 2.0], [1.0, 0.4, 9.0])];
    let level = Level::new(World::new(solids), vec![station]);
    // The kerb is about 30 ticks away. Some of these put the step and the jump between two snapshots.
    for (start, delay) in (60..63).flat_map(|start| (27..40).map(move |it| (start, it))) {
        let mut net = SimulatedNetwork::new(&level, rules(), 2, 1);
        let script = move |tick| match tick {
            _ if tick < start => idle(),
            _ if tick < start + delay => forward(),
            _ => forward().with(Button::Jump),
        };
        net.join(link(100.0, 0.0), from(0, script).0);
        net.join(
            link(100.0, 0.0),
            Box::new(|client| _ = client.play(|it, at| it.tick(&idle(), at))),
        );
        net.run(1.0);
        let heights: Vec<_> = (0..90)
            .map(|_| {
                net.run(1.0 / RATE)
                    .client(1)
                    .remotes()
                    .next()
                    .unwrap()
                    .character
                    .pose(1.0)
                    .eased_feet()
                    .y
            })
            .collect();
        assert!(
            heights.iter().all(|&it| it > 0.0) && heights.iter().any(|&it| it > 0.4),
            "{start}, {delay}: {heights:?}"
        );
    }
}
