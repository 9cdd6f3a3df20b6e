//! Goals that are known to have a solution, since they were measured from random valid tunings.

use footwork_controller::{files::RonFile, movement::Loadout};
use rand::{Rng, SeedableRng, seq::IteratorRandom};
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::tune::{bounds::bounds, field::Values, goal::Relation};

/// Each value is within a factor of `spread` of a lively tuning's, and each option is on half the time.
fn any_tuning(random: &mut ChaCha8Rng, spread: f64) -> Tuning {
    let lively = changed(Tuning::default(), |it| {
        (it.air_jumps, it.min_jump_height) = (2, Some(0.3));
        (it.fall_gravity_scale, it.terminal_speed) = (Some(2.0), Some(10.0));
    });
    Param::all().fold(lively.clone(), |tuning, param| {
        let is_off = param.of(&Tuning::default()) == 0.0 && random.gen_bool(0.5);
        let value = param.of(&lively) * spread.powf(random.gen_range(-1.0..1.0));
        let [low, high] = param.range;
        param.set(&tuning, if is_off { 0.0 } else { value.clamp(low, high) })
    })
}

pub(super) fn valid_loadout(random: &mut ChaCha8Rng, spread: f64) -> Loadout {
    let mut tunings = std::iter::repeat_with(|| any_tuning(random, spread));
    with_everything(tunings.find(|it| it.validate().is_ok()).unwrap())
}

/// Solves `cases` sets of up to `most` exact goals from the `gym` preset, and describes those that fail.
pub(super) fn unsolved(cases: u64, spread: f64, most: usize) -> Vec<String> {
    let gym = with_everything(shipped("tuning/gym.tuning"));
    let solver = Solver { loadout: &gym, anchor: &gym.tuning, fixed: &[], progress: &|_| () };
    let failure = |seed| {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let target = valid_loadout(&mut random, spread);
        let count = random.gen_range(1..=most);
        let metrics = Metric::all().filter(|it| it.applies_to(&target.tuning));
        let goal = |it: Metric| format!("{}={}", it.id(), it.measure(&target)?).parse().ok();
        let goals: Vec<Goal> =
            metrics.choose_multiple(&mut random, count).into_iter().filter_map(goal).collect();
        assert!(goals.iter().all(|goal| goal.relation == Relation::Exactly));
        match solver.solve(&goals) {
            Ok(tuning) => {
                assert_eq!(tuning.validate(), Ok(()));
                for goal in &goals {
                    let measured = goal.metric.measure(&gym.with_tuning(tuning.clone())).unwrap();
                    assert_near(measured / goal.value, 1.0, 0.0041);
                }
                None
            }
            Err(nearest) => {
                let each = goals.iter().zip(&nearest.measured);
                let each =
                    each.map(|(goal, it)| format!("{:?} {:.4} {it:.4?}", goal.metric, goal.value));
                Some(format!("seed {seed}: {}", each.collect::<Vec<_>>().join(", ")))
            }
        }
    };
    (0..cases).filter_map(failure).collect()
}

#[test]
fn at_least_95_percent_of_the_outcomes_of_random_tunings_are_found() {
    let unsolved = unsolved(20, 3.0, 4);
    assert!(unsolved.len() <= 1, "{unsolved:#?}");
}

#[test]
#[ignore = "takes minutes"]
fn so_are_those_of_a_larger_sample() {
    for (cases, spread, most) in [(200, 3.0, 5), (100, 10.0, 5)] {
        let unsolved = unsolved(cases, spread, most);
        let solved = cases - unsolved.len() as u64;
        println!(
            "{solved} of {cases}: up to {most} goals, values within {spread} times\n{unsolved:#?}"
        );
        assert!(20 * solved >= 19 * cases);
    }
}

#[test]
fn no_outcome_of_a_real_tuning_is_outside_the_bounds_that_prove_goals_impossible() {
    let (mut random, everything) = (ChaCha8Rng::seed_from_u64(1), Vec::from_iter(Param::all()));
    for _ in 0..6 {
        let loadout = valid_loadout(&mut random, 6.0);
        for metric in Metric::all() {
            let Some(measured) = metric.measure(&loadout) else { continue };
            let some = Param::all().choose_multiple(&mut random, 12);
            for kept in [&everything, &some] {
                let [least, most] = bounds(metric, &loadout.tuning, kept, &loadout);
                assert!((least..=most).contains(&measured), "{metric:?}: {:?}", loadout.tuning);
            }
        }
    }
}

#[test]
fn the_solvers_rules_accept_the_same_tunings_as_the_controller() {
    let mut random = ChaCha8Rng::seed_from_u64(2);
    let tunings: Vec<_> = (0..300).map(|_| any_tuning(&mut random, 2.0)).collect();
    assert!(tunings.iter().any(|it| it.validate().is_ok()));
    for tuning in tunings {
        assert_eq!(Values::of(&tuning).obey_rules(), tuning.validate().is_ok(), "{tuning:?}");
    }
}
