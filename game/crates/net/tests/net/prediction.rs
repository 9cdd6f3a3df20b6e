use std::collections::BTreeSet;

use footwork_animation::sound_cues::{SoundCause, SoundCue};
use footwork_camera::View;
use footwork_controller::movement::{Change, Effect, EffectId, Lasting, Mode, Stat};
use footwork_tools::telemetry::Recorder;

use super::*;

#[test]
fn with_nothing_lost_every_way_of_moving_is_predicted_to_the_last_bit() {
    let (mut happened, mut underfoot) = (BTreeSet::new(), BTreeSet::new());
    for (seed, latency) in [(1, 0.0), (2, 100.0), (3, 250.0)] {
        let mut net = net(seed).with_props(&yard());
        net.join(Conditions::new(latency, latency / 5.0, 0.0), random_tour(&yard(), 3.0, seed));
        for _ in 0..600 {
            happened.extend(net.watch(0.25).iter().map(|event| match event {
                Event::Jump { buffered: true, .. } => "buffered",
                _ => event.name(),
            }));
            underfoot.extend(net.server.players().filter_map(|(_, body, _)| match body.mode {
                Mode::Ground(on) if net.world.motion(on.solid).is_some() => Some("platform"),
                Mode::Ground(on) => Some(on.surface.name()),
                _ => None,
            }));
        }
        assert_eq!((net.client(0).stats().corrections, net.server.invented()), (0, 0));
    }
    for name in "jump buffered wall_enter dodge blink charge launch".split(' ') {
        assert!(happened.contains(name), "no {name} in {happened:?}");
    }
    assert_eq!(underfoot.len(), 4, "{underfoot:?}");
}

#[test]
fn a_coyote_jump_is_the_same_at_both_ends() {
    let mut net = net(1);
    let late = |tick| if tick == 24 { forward().with(Button::Jump) } else { forward() };
    let (driver, client_events) = from(LEDGE, late);
    net.join(link(200.0, 5.0), driver);
    let happened = net.watch(3.0);
    assert_eq!(happened[0], Event::Jump { coyote: true, buffered: false });
    assert_eq!((&happened, net.client(0).stats().corrections), (&*client_events.borrow(), 0));
}

#[test]
fn five_per_cent_of_loss_costs_no_correction_that_could_be_seen() {
    for (seed, latency) in (1..=4).flat_map(|seed| [(seed, 100.0), (seed, 200.0)]) {
        let mut net = net(seed).with_props(&yard());
        net.join(Conditions::new(latency, 10.0, 5.0), random_tour(&yard(), 3.0, seed));
        let stats = *net.run(60.0).client(0).stats();
        assert!(stats.corrections_over_1cm <= 1 && stats.largest_correction <= 0.1, "{stats:?}");
        assert!(stats.ticks > 3550, "{stats:?}");
        assert_near(stats.round_trip, latency / 1e3 + 0.01, 0.02);
        assert_near(stats.loss, 0.05, 0.045);
    }
}

#[test]
fn a_sprint_that_is_toggled_every_three_tenths_of_a_second_is_never_corrected() {
    let toggled = |tick| {
        if tick / 18 % 2 == 0 { circling(tick).with(Button::Sprint) } else { circling(tick) }
    };
    let mut net = net(1);
    net.join(link(100.0, 5.0), from(OPEN, toggled).0);
    let sprints: Vec<_> = (0..100).map(|_| net.run(0.3).server_body(0).sprinting).collect();
    assert!(sprints.windows(2).filter(|pair| pair[0] != pair[1]).count() > 90);
    assert_eq!(net.client(0).stats().corrections, 0);
}

/// The server shifts the body in every flight, so that each jump is in a replay.
#[test]
fn fifty_jumps_under_loss_and_replays_are_fifty_events_sounds_and_telemetry_rows() {
    let (driver, client_events) =
        from(OPEN, |tick| if tick % 60 == 30 && tick < 3000 { jump() } else { idle() });
    let mut net = net(1);
    net.join(link(200.0, 5.0), driver);
    let mut happened = net.watch(0.5);
    for _ in 0..520 {
        net.server.body_mut(PlayerId(0)).unwrap().feet.x += 0.001;
        happened.extend(net.watch(0.1));
    }
    assert!(net.client(0).stats().corrections > 400);

    let client_events = client_events.borrow();
    let jumps = |events: &[Event]| events.iter().filter(|it| it.name() == "jump").count();
    let sounds = client_events
        .iter()
        .filter_map(SoundCue::of_event)
        .filter(|it| it.cause == SoundCause::Jump);
    let mut recorder = Recorder::new(0, View::FirstPerson);
    recorder.follow(&net.predicted(0), &Tuning::default(), &client_events, View::FirstPerson, 0.0);
    let rows = recorder.take_rows().map(|row| serde_json::to_string(&row).unwrap());
    let rows = rows.filter(|row| row.contains("\"jump\""));
    assert_eq!([jumps(&happened), jumps(&client_events), sounds.count(), rows.count()], [50; 4]);
}

#[test]
fn a_stat_change_costs_one_small_correction_which_fades_from_view() {
    let mut net = net(1);
    net.join(link(100.0, 0.0), from(OPEN, |_| forward()).0);
    let change = Change::Multiply(0.8);
    let slow =
        Effect { id: EffectId(1), stat: Stat::MoveSpeed, change, lasting: Lasting::For(2.0) };
    net.run(2.0).server.body_mut(PlayerId(0)).unwrap().apply_effect(slow).unwrap();

    let drawn = |net: &SimulatedNetwork| {
        let client = net.client(0);
        client.character().unwrap().pose(client.blend()).feet.z
    };
    let path: Vec<_> = (0..240).map(|_| drawn(net.run(1.0 / RATE))).collect();
    assert!(path.windows(2).all(|pair| pair[1] >= pair[0]), "the view went back");
    // It goes on too fast for the round trip, the buffered commands and the wait for a snapshot.
    let (stats, lost_speed) = (net.client(0).stats(), 0.2 * Tuning::default().walk_speed);
    assert_eq!(stats.corrections, 1);
    assert!((0.05..0.25).contains(&(stats.largest_correction / lost_speed)), "{stats:?}");
    assert_eq!(net.client(0).character().unwrap().pose(1.0).feet, net.predicted(0).feet);
}

#[test]
fn a_change_of_tuning_reaches_the_client_through_loss() {
    let mut net = net(1);
    net.join(link(100.0, 30.0), from(OPEN, circling).0);
    let slow =
        Rules::new("slow", with_everything(changed(Tuning::default(), |it| it.walk_speed = 3.0)));
    net.run(3.0).server.set_rules(slow.clone());
    let settled = net.run(1.5).client(0).stats().corrections;
    assert_eq!(net.client(0).rules(), Some(&slow));
    assert_eq!(net.run(3.0).client(0).stats().corrections, settled);
}

#[test]
fn play_goes_on_and_converges_at_300_ms_with_a_fifth_lost_in_bursts() {
    for seed in 1..=3 {
        let mut net = net(seed);
        let bursts = changed(Conditions::new(300.0, 30.0, 20.0), |it| it.burst = 8.0);
        net.join(bursts, random_tour(&yard(), 3.0, seed));
        assert!(net.run(60.0).server.invented() > 0 && net.client(0).stats().corrections > 0);
        assert!(net.client(0).stats().ticks > 3400 && net.client(0).ending().is_none());
        net.peer(0).driver = Box::new(|client| {
            if client.stats().ticks % 1000 == 700 {
                client.go_to_station(OPEN);
            }
            client.play(|character, context| character.tick(&idle(), context));
        });
        assert_eq!(net.run(8.0).predicted(0), net.server_body(0));
    }
}

#[test]
fn the_command_buffer_is_steady_and_recovers_within_two_seconds_of_a_stall() {
    let buffered = |net: &mut SimulatedNetwork| -> Vec<u8> {
        (0..40).map(|_| net.run(0.05).client(0).stats().buffered).collect()
    };
    for is_own in [true, false] {
        let mut net = net(1);
        net.join(link(100.0, 0.0), from(OPEN, circling).0);
        let before = buffered(net.run(2.0));
        assert!(before.iter().all(|count| (2..=5).contains(count)), "{before:?}");
        if is_own {
            net.peer(0).next_frame += 0.5;
            net.run(0.5);
        } else {
            net.peer(0).conditions.loss = 100.0;
            net.run(0.5).peer(0).conditions.loss = 0.0;
        }
        let (stats, invented) = (*net.run(2.0).client(0).stats(), net.server.invented());
        let after = buffered(&mut net);
        assert!(invented > 0 && after.iter().all(|count| (2..=5).contains(count)), "{after:?}");
        assert_eq!(net.client(0).stats().corrections, stats.corrections);
        assert_eq!(net.server.invented(), invented);
    }
}

#[test]
fn a_jump_whose_packets_are_200_ms_late_is_waited_for() {
    let mut net = net(1);
    net.join(link(50.0, 0.0), from(OPEN, |tick| if tick == 120 { jump() } else { idle() }).0);
    net.run(2.0).peer(0).conditions.latency_ms += 2.0 * 200.0;
    let mut happened = net.watch(0.3);
    net.peer(0).conditions.latency_ms = 50.0;
    happened.extend(net.watch(2.0));
    assert_eq!(happened.iter().map(Event::name).collect::<Vec<_>>(), ["jump", "land"]);
    assert_eq!((net.server.invented(), net.client(0).stats().corrections), (0, 0));
}

#[test]
fn a_client_at_any_frame_rate_is_never_corrected() {
    for frames in [1.0, 4.0, 24.0, 240.0] {
        let mut net = net(1);
        net.join(link(100.0, 0.0), random_tour(&yard(), 3.0, 1)).frame = 1.0 / frames;
        let settled = *net.run(6.0).client(0).stats();
        let stats = *net.run(20.0).client(0).stats();
        assert_eq!(stats.corrections, settled.corrections, "{frames} frames a second");
        assert_near((stats.ticks - settled.ticks) as f64, 1200.0, 61.0);
    }
}

#[test]
fn a_client_that_has_slept_for_longer_than_its_history_takes_the_servers_body() {
    let mut net = net(1);
    net.join(link(100.0, 0.0), from(OPEN, circling).0);
    net.run(2.0).peer(0).next_frame += 9.0;
    let settled = net.run(12.0).client(0).stats().corrections;
    assert_eq!(
        (net.run(3.0).client(0).stats().corrections, net.client(0).ending()),
        (settled, None)
    );
    assert!(net.server_body(0).speed() > 3.0);
}

#[test]
fn of_two_who_reach_for_one_crate_only_one_has_it() {
    let mut net = net(1);
    for side in [-1.0, 1.0] {
        let reach = move |tick| match tick {
            0..10 => idle().toward(glam::DVec2::X * side),
            120 => idle().with(Button::Interact),
            _ => idle(),
        };
        net.join(link(100.0, 0.0), from(CRATE, reach).0);
    }
    let reaches = net.watch(4.0).iter().filter(|event| event.name() == "pick_up").count();
    let carried = [0, 1].map(|index| net.server_body(index).carrying().is_some());
    assert!(reaches == 2 && carried[0] != carried[1], "{reaches} {carried:?}");
    assert_eq!([0, 1].map(|index| net.predicted(index).carrying().is_some()), carried);
}
