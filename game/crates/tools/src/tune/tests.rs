use footwork_controller::{collision::World, movement::Placement};
use footwork_player::level::{Claim, Level, Station};
use footwork_testing::*;
use glam::DVec3;

use super::*;

/// On a level with one flight of 40 cm stairs.
fn solve(
    start: Tuning,
    wants: &str,
    groups: &str,
    kept: &str,
) -> Result<Vec<Changed>, Vec<Conflict>> {
    let placement = Placement { feet: DVec3::NEG_Z * 3.0, yaw: 0.0 };
    let station =
        Station::new("40".into(), placement, vec![DVec3::new(0.0, 4.8, 12.0)], Claim::Stairs);
    let (level, mut brief) =
        (Level::new(World::new(stairs(0.4, 0.5)), vec![station]), Brief::default());
    wants.split_whitespace().for_each(|want| brief.want(want.parse().unwrap()));
    groups.split_whitespace().for_each(|group| brief.pass(group).unwrap());
    kept.split_whitespace().for_each(|name| brief.keep(name).unwrap());
    let subject = Subject {
        level: &level,
        loadout: &with_everything(start.clone()),
        cameras: &cameras(),
        rig: &mannequin(),
    };
    brief.solve(subject, &|_| ()).map(|tuning| changes(&start, &tuning))
}

fn fields(changes: &[Changed]) -> Vec<&str> {
    changes.iter().map(|change| change.field).collect()
}

#[test]
fn a_height_and_a_time_give_the_one_jump_that_has_both_and_change_nothing_else() {
    let changes = solve(Tuning::default(), "jump_height_m=1.5 air_time_s=0.6", "", "").unwrap();
    assert_eq!(fields(&changes), ["jump_speed", "gravity_scale"]);
    assert_near(changes[0].to, 4.0 * 1.5 / 0.6, 0.1);
    assert_near(changes[1].to * 9.8, 8.0 * 1.5 / 0.36, 0.5);
}

/// Height is speed squared over gravity, so the nearest tuning splits the log change two to one.
#[test]
fn the_change_is_the_least_and_a_kept_value_stays() {
    let (start, twice) = (Tuning::default(), format!("jump_height_m={}", 5.6 * 5.6 / 14.7));
    let changes = solve(start.clone(), &twice, "", "").unwrap();
    assert_near(changes[0].to / 5.6, 2_f64.powf(0.4), 0.02);
    assert_near(changes[1].to / 1.5, 2_f64.powf(-0.2), 0.02);
    let changes = solve(start.clone(), &twice, "", "gravity_scale").unwrap();
    assert_eq!(fields(&changes), ["jump_speed"]);
    assert_eq!(solve(start, "stop_walk_m<=2", "stairs", ""), Ok(Vec::new()));
}

#[test]
fn a_pass_or_fail_check_is_fixed_by_one_value_or_blamed_on_a_locked_one() {
    let low = changed(Tuning::default(), |it| it.step_height = 0.2);
    let changes = solve(low.clone(), "", "stairs", "").unwrap();
    assert_eq!((fields(&changes), changes[0].to), (vec!["step_height"], 0.4));
    let conflicts =
        solve(low, "", "stairs", "speeds handling jump grace ground landings capsule").unwrap_err();
    assert!(
        conflicts[0].outcomes[0].starts_with("stairs.40.") && conflicts[0].kept == ["step_height"]
    );
}

#[test]
fn of_several_outcomes_only_those_that_conflict_are_named() {
    let wants = "stop_sprint_m<=0.8 jump_height_m=2 air_time_s=0.5";
    let [conflict] = &solve(Tuning::default(), wants, "", "gravity_scale speeds").unwrap_err()[..]
    else {
        panic!()
    };
    assert!(conflict.outcomes.len() == 2 && !conflict.to_string().contains("Stop"), "{conflict}");
    assert_eq!(conflict.kept, ["gravity_scale"]);
}

#[test]
fn a_misspelt_name_gets_a_suggestion() {
    assert!("jump_hieght_m=1".parse::<Goal>().unwrap_err().contains("`jump_height_m`"));
    assert!(
        ["jump_height_m", "air_time_s=-1", "air_time_s=NaN"]
            .iter()
            .all(|it| it.parse::<Goal>().is_err())
    );
    assert!(
        Brief::default().keep("sped").is_err()
            && Brief::default().pass("gap").unwrap_err().contains("`gaps`")
    );
}
