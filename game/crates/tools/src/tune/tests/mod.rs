mod random;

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

/// The tuning that `solve` finds, and a way to measure it.
fn solved(
    start: Tuning,
    wants: &str,
    kept: &str,
) -> (Vec<Changed>, impl Fn(Metric) -> f64 + use<>) {
    let changes = solve(start.clone(), wants, "", kept).unwrap();
    let set = |tuning, it: &Changed| Param::named(it.field).unwrap()[0].set(&tuning, it.to);
    let loadout = with_everything(changes.iter().fold(start, set));
    assert_eq!(loadout.validate(), Ok(()));
    (changes, move |metric: Metric| metric.measure(&loadout).unwrap())
}

fn gym() -> Tuning {
    shipped("tuning/gym.tuning")
}

#[test]
fn fields_that_limit_each_other_move_together() {
    let (changes, measure) = solved(gym(), "max_step_m=1", "");
    assert_eq!(fields(&changes), ["step_height", "capsule_radius", "crouched_height"]);
    assert_near(measure(Metric::MaxStep), 1.0, 0.004);

    let (changes, measure) = solved(gym(), "min_door_m<=0.2", "");
    assert_eq!(fields(&changes), ["perch_radius", "capsule_radius"]);
    assert!((0.19..=0.2).contains(&measure(Metric::MinDoor)));

    let (changes, measure) = solved(gym(), "max_gap_walk_m=12", "");
    assert!(fields(&changes).starts_with(&["walk_speed", "sprint_speed", "jump_speed"]));
    assert_near(measure(Metric::MaxGapWalk), 12.0, 0.05);
}

#[test]
fn a_character_that_cannot_jump_is_given_the_speed_and_keeps_its_gravity() {
    let (changes, _) = solved(changed(gym(), |it| it.jump_speed = 0.0), "jump_height_m=1", "");
    assert_eq!(fields(&changes), ["jump_speed"]);
    assert_near(changes[0].to, (2.0 * gym().gravity()).sqrt(), 0.02);
}

#[test]
fn coyote_time_changes_only_if_nothing_else_will_do() {
    assert!(!fields(&solved(gym(), "max_gap_walk_m>=2.9", "").0).contains(&"coyote_time"));
    let (changes, measure) = solved(gym(), "max_gap_walk_m>=2.48", "speeds jump ground");
    assert_eq!(fields(&changes), ["coyote_time"]);
    assert!(measure(Metric::MaxGapWalk) >= 2.48);
}

#[test]
fn a_goal_for_a_jump_option_turns_on_that_option_alone() {
    let only = |wants, field, value, within| {
        let (changes, _) = solved(gym(), wants, "");
        assert_eq!((fields(&changes), changes[0].from), (vec![field], 0.0));
        assert_near(changes[0].to, value, within);
        changes[0].to_string()
    };
    assert!(only("tap_height_m=0.25", "min_jump_height", 0.25, 0.003).contains(" off -> 0.25"));
    only("tap_height_m<=0.2", "min_jump_height", 0.2, 0.003);
    only("max_fall_speed_mps=12", "terminal_speed", 12.0, 0.05);
    let apex = gym().apex();
    only("fall_time_s=0.15", "fall_gravity_scale", 2.0 * apex / (0.15 * 0.15 * 9.8), 0.06);

    let (changes, measure) = solved(gym(), "air_jump_ledge_m>=2.2", "jump_speed gravity_scale");
    assert_eq!((fields(&changes), changes[0].to), (vec!["air_jumps"], (2.2 / apex).floor()));
    assert!(measure(Metric::AirJumpLedge) >= 2.2);
}

#[test]
fn a_goal_is_called_impossible_only_with_a_reason() {
    let refusal = |wants, kept| solve(gym(), wants, "", kept).unwrap_err().remove(0);
    for (wants, kept, reason, culprits) in [
        ("min_door_m<=0.05", "", "No valid tuning gives less than ", &[][..]),
        ("max_step_m=1", "capsule", "more than 80 cm", &["capsule_radius", "crouched_height"]),
        ("tap_height_m=0.2", "jump_options", "needs a `min_jump_height`", &["min_jump_height"]),
        ("stop_walk_m<=1 stop_walk_m>=2", "", "No value meets both", &[]),
        (
            "max_gap_walk_m<=1",
            "speeds jump",
            "less than",
            &["walk_speed", "jump_speed", "gravity_scale"],
        ),
    ] {
        let conflict = refusal(wants, kept);
        let text = conflict.to_string();
        assert!(text.starts_with("This cannot be done") && text.contains(reason), "{text}");
        assert_eq!(conflict.kept, culprits);
    }
    let unproved = refusal("stop_walk_m=2 stop_sprint_m=1", "").to_string();
    assert!(unproved.contains("not found") && !unproved.contains("cannot"), "{unproved}");
}
