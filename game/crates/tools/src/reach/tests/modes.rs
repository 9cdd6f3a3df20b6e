//! Ladders, water and air jumps.

use footwork_controller::collision::ZoneKind;
use footwork_modes::{Climb, Swim};
use footwork_testing::{changed, zone};

use super::*;

fn with_modes() -> Loadout {
    gym_loadout().with_mode(Climb::default()).with_mode(Swim::default())
}

#[test]
fn a_ladder_leads_up_only_for_a_character_that_can_climb() {
    let ladder = zone(ZoneKind::LADDER, [-0.25, 0.0, 4.8], [0.25, 4.0, 5.0]);
    let solids = room([block([-3.0, 0.0, 5.0], [3.0, 4.0, 8.0]), ladder]);
    assert_eq!(map(solids.clone(), &with_modes()).move_to([2.0, 4.0, 7.0]), Some(Move::Mode));
    assert_eq!(map(solids, &gym_loadout()).move_to([2.0, 4.0, 7.0]), None);
}

#[test]
fn a_pool_is_crossed_if_its_edge_is_low_and_is_a_trap_if_not() {
    let pool = |surface| {
        let banks = [-4.0..1.0, 9.0..12.0].map(|z| block([-3.0, -6.0, z.start], [3.0, 0.0, z.end]));
        let bed = block([-3.0, -6.0, 1.0], [3.0, -5.0, 9.0]);
        let water = zone(ZoneKind::WATER, [-3.0, -5.0, 1.0], [3.0, surface, 9.0]);
        let solids = walls(3.0, -4.0, 12.0).into_iter().chain(banks).chain([bed, water]);
        map(solids.collect(), &with_modes())
    };
    let (low, high) = (pool(-0.3), pool(-1.5));
    assert_eq!(low.move_to([0.0, 0.0, 11.0]), Some(Move::Mode));
    assert!(low.reach.report.traps.is_empty(), "{}", low.reach.report);
    assert_eq!(high.move_to([0.0, 0.0, 11.0]), None);
    assert_eq!(high.reach.report.traps.len(), 1, "{}", high.reach.report);
}

#[test]
fn an_air_jump_gains_one_more_apex() {
    // The gym's apex is 60 cm.
    let double = with_everything(changed(gym_loadout().tuning, |it| it.air_jumps = 1));
    for (loadout, height, expected) in
        [(&double, 1.1, Some(Move::Jump)), (&double, 1.5, None), (&gym_loadout(), 1.1, None)]
    {
        let mapped = map(room([block([-3.0, 0.0, 5.0], [3.0, height, 8.0])]), loadout);
        assert_eq!(mapped.move_to([0.0, height, 7.0]), expected, "{height}");
    }
}
