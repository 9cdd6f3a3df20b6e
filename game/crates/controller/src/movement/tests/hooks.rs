//! Stats, surfaces, root motion, launches, being downed, and carrying.

use glam::{DAffine3, DVec2, DVec3};

use super::RATES;
use crate::{
    collision::{Pad, Shape, Solid, Surface, Traits},
    math::{cos, rotation},
    movement::*,
    testing::*,
};

fn effect(id: u32, change: Change, lasting: Lasting) -> Effect {
    Effect { id: EffectId(id), stat: Stat::MoveSpeed, change, lasting }
}

fn flat_ground() -> Rig {
    Rig::new([floor()], [0.0; 3])
}

fn made_of(surface: Surface) -> Rig {
    let ground = Solid::new(
        &Shape::Box { size: DVec3::new(200.0, 1.0, 200.0) },
        DAffine3::from_translation(DVec3::Y * -0.5),
        surface,
    );
    Rig::new([ground.unwrap()], [0.0; 3])
}

fn pad(pad: Pad) -> Solid {
    block([-2.0, 0.0, 2.0], [2.0, 0.05, 4.0])
        .with_traits(Traits { pad: Some(pad), ..Traits::default() })
}

#[test]
fn the_shipped_abilities_are_the_defaults() {
    assert_eq!(shipped::<Abilities>("tuning/default.abilities"), Abilities::default());
}

#[test]
fn adds_sum_multiplies_compound_and_the_latest_override_wins() {
    let mut body = flat_ground().body;
    let mut apply = |id, change| {
        body.apply_effect(effect(id, change, Lasting::Held)).unwrap();
        body.stat(Stat::MoveSpeed)
    };
    assert_eq!(
        [apply(1, Change::Multiply(0.5)), apply(2, Change::Add(0.5)), apply(3, Change::Add(0.5))],
        [0.5, 0.75, 1.0]
    );
    assert_eq!(
        [apply(4, Change::Multiply(3.0)), apply(4, Change::Multiply(2.0))],
        [3.0, 2.0],
        "one cause does not stack"
    );
    assert_eq!([apply(5, Change::Override(0.1)), apply(6, Change::Override(-4.0))], [0.1, 0.0]);
    body.remove_effects(EffectId(6));
    assert_eq!([body.stat(Stat::MoveSpeed), body.stat(Stat::JumpPower)], [0.1, 1.0]);
    let applied = (10..20).map(|id| body.apply_effect(effect(id, Change::Add(0.0), Lasting::Held)));
    assert_eq!(applied.filter(Result::is_ok).count(), 3);
}

#[test]
fn a_timed_effect_changes_the_speed_for_exactly_its_time() {
    let mut rig = flat_ground();
    rig.body.apply_effect(effect(1, Change::Multiply(2.0), Lasting::For(1.0))).unwrap();
    assert_near(rig.run(1.0, forward()).body.speed(), 9.0, 1e-9);
    assert!(rig.tick(forward()).body.speed() < 9.0);
    assert_near(rig.run(0.5, forward()).body.speed(), 4.5, 1e-9);
}

#[test]
fn jump_power_scales_the_jump_speed() {
    let mut rig = flat_ground();
    rig.body
        .apply_effect(Effect {
            stat: Stat::JumpPower,
            ..effect(1, Change::Multiply(1.5), Lasting::Held)
        })
        .unwrap();
    rig.tick(jump());
    assert_near(rig.run(1.5, idle()).highest(), 1.0667 * 1.5 * 1.5, 0.003);
}

#[test]
fn mud_slows_even_a_hopping_body_and_ice_slides() {
    assert_near(made_of(Surface::Mud).run(1.0, forward()).body.speed(), 2.25, 1e-9);
    assert!(
        made_of(Surface::Mud)
            .run(3.0, forward().with(Button::Jump))
            .steps
            .iter()
            .all(|step| step.body.speed() < 2.26)
    );
    let mut ice = made_of(Surface::Ice);
    let from = ice.run(3.0, forward()).body.feet.z;
    assert_near(ice.run(3.0, idle()).body.feet.z - from, 4.5 * 4.5 / (2.0 * 20.48 * 0.12), 0.01);
}

#[test]
fn each_ability_covers_its_distance_and_leaves_no_speed_for_a_jump() {
    for (button, distance, seconds) in
        [(Button::Dodge, 2.5, 0.25), (Button::Ability1, 5.0, 0.1), (Button::Ability2, 4.5, 0.5)]
    {
        for hertz in RATES {
            let mut rig = flat_ground().at_rate(hertz);
            rig.tick(forward().with_aim(DVec2::new(0.0, -60.0)).with(button));
            rig.until(forward().with(Button::Jump), |body| body.root_motion().is_none());
            assert_near(
                rig.body.feet.z,
                distance,
                if button == Button::Ability1 { 1e-6 } else { distance / seconds / hertz },
            );
            assert!(rig.stayed_grounded());
            let jumping = rig.tick(forward().with(Button::Jump)).body;
            assert!(!jumping.is_grounded() && jumping.speed() <= 4.5 + 1e-9);
        }
    }
}

#[test]
fn a_dodge_goes_backwards_by_default_is_invulnerable_for_its_window_and_cools_down() {
    let mut rig = flat_ground();
    rig.run(1.0, idle().with(Button::Dodge));
    let invulnerable = rig.steps.iter().take(45).filter(|step| step.body.is_invulnerable()).count();
    assert_eq!((invulnerable, rig.events().len()), (12, 2));
    assert_near(rig.body.feet.z, -5.0, 1e-6);
}

#[test]
fn a_dodge_off_a_ledge_gives_no_coyote_jump() {
    let mut rig = Rig::new([block([-5.0, -1.0, -5.0], [5.0, 0.0, 2.2])], [0.0; 3]);
    rig.tick(forward().with(Button::Dodge));
    assert_eq!(rig.run(0.6, forward().with(Button::Jump)).events(), ["dodge"]);
}

#[test]
fn a_blink_never_ends_in_or_beyond_a_wall_but_climbs_stairs_and_crosses_gaps() {
    for yaw in (0..80).step_by(5).map(f64::from) {
        let axes = rotation(yaw, 0.0, 0.0);
        let pane = solid(
            &Shape::Box { size: DVec3::new(2.0, 6.0, 0.02) },
            DAffine3::from_mat3_translation(axes, DVec3::Z * 3.0),
        );
        let mut rig = Rig::new([floor(), pane], [0.0; 3]);
        rig.tick(idle().with(Button::Ability1));
        let feet = rig
            .run(0.1, idle())
            .steps
            .iter()
            .find(|step| step.body.root_motion().is_none())
            .unwrap()
            .body
            .feet;
        assert!(
            axes.z_axis.dot(feet - DVec3::Z * 3.0) < 0.0
                && feet.z > 3.0 - 0.44 / cos(yaw) - 0.1
                && feet.z < 3.0,
            "{yaw}: {feet}"
        );
    }
    let stairs = (1..8)
        .map(f64::from)
        .map(|i| block([-5.0, 0.0, 0.5 * i], [5.0, 0.3 * i, 9.0]))
        .chain([floor()])
        .collect();
    let gap =
        vec![block([-5.0, -1.0, -5.0], [5.0, 0.0, 1.0]), block([-5.0, -1.0, 4.0], [5.0, 0.0, 9.0])];
    for (solids, height) in [(stairs, 2.1), (gap, 0.0)] {
        let mut rig = Rig::new(solids, [0.0; 3]);
        rig.tick(idle().with(Button::Ability1));
        assert_near(rig.run(1.0, idle()).body.feet.z, 5.0, 1e-6);
        assert_near(rig.height(), height, 1e-6);
    }
}

#[test]
fn a_charge_hits_once_and_only_in_its_window() {
    for (z, hits) in [(2.0, 1), (4.85, 0)] {
        let mut rig =
            Rig::new([floor(), block([-1.0, 0.0, z], [1.0, 1.0, z + 1.0]).dynamic()], [0.0; 3]);
        rig.tick(idle().with(Button::Ability2));
        assert_eq!(
            rig.run(1.0, idle()).events().iter().filter(|&&event| event == "hit").count(),
            hits
        );
    }
}

#[test]
fn a_charge_does_not_hit_through_a_thin_wall() {
    let pane = block([-5.0, 0.0, 2.0], [5.0, 3.0, 2.04]);
    let behind = block([-1.0, 0.0, 2.05], [1.0, 1.0, 3.0]).dynamic();
    let mut rig = Rig::new([floor(), pane, behind], [0.0; 3]);
    rig.tick(idle().with(Button::Ability2));
    assert_eq!(rig.run(1.0, idle()).events(), ["charge"]);
}

#[test]
fn a_body_that_is_downed_in_a_root_motion_stops_where_it_is() {
    for button in [Button::Dodge, Button::Ability1, Button::Ability2] {
        let mut rig = flat_ground();
        let from = rig.tick(forward().with(button)).body.feet;
        rig.body.set_downed(Some(Lasting::Held));
        assert_near(rig.run(1.0, forward()).body.feet.distance(from), 0.0, 1e-9);
    }
}

#[test]
fn a_launch_and_a_launch_pad_follow_a_ballistic_arc() {
    let velocity = DVec3::new(0.0, 8.0, 6.0);
    let mut thrown = flat_ground();
    thrown.body.launch(velocity);
    let mut stepped_on = Rig::new([floor(), pad(Pad::Launch(velocity))], [0.0; 3]);
    stepped_on.until(forward(), |body| body.velocity.y > 1.0);
    for mut rig in [thrown, stepped_on] {
        assert_near(rig.run(1.5, idle()).highest(), 64.0 / 29.4, 0.06);
        assert_eq!(rig.events(), ["launch", "land"]);
    }
}

#[test]
fn a_pad_downs_a_body_once_for_its_time() {
    let mut rig = Rig::new([floor(), pad(Pad::Down { seconds: 2.0 })], [0.0; 3]);
    rig.until(forward(), Body::is_downed);
    assert_eq!(rig.until(forward(), |body| !body.is_downed()), 120);
    assert!(rig.run(2.0, forward()).body.feet.z > 8.0 && rig.events() == ["downed"]);
}

fn beside_a_load(extra: Option<Solid>) -> Rig {
    Rig::new([floor(), load()].into_iter().chain(extra), [0.0; 3])
}

#[test]
fn a_load_slows_its_carrier_until_it_is_dropped_or_thrown() {
    let mut rig = beside_a_load(None);
    rig.tick(idle().with(Button::Interact));
    assert_near(rig.clone().run(0.3, forward()).body.speed(), 4.5 * 0.7, 1e-9);

    assert!(matches!(rig.clone().tick(idle().with(Button::Drop)).events[..], [Event::Drop { .. }]));
    let [Event::Throw { velocity, .. }] = rig.tick(idle().with(Button::Throw)).events[..] else {
        panic!("no throw")
    };
    assert!(
        (velocity.length() - 8.0).abs() < 1e-9
            && velocity.y > 0.0
            && rig.body.stat(Stat::MoveSpeed) == 1.0
    );
}

#[test]
fn a_load_is_not_picked_up_from_behind_or_through_a_wall() {
    assert!(
        beside_a_load(None)
            .tick(idle().with_aim(DVec2::X * 180.0).with(Button::Interact))
            .events
            .is_empty()
    );
    let wall = block([-5.0, 0.0, 0.6], [5.0, 3.0, 0.65]);
    assert!(beside_a_load(Some(wall)).tick(idle().with(Button::Interact)).events.is_empty());
}
