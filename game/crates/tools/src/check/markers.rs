//! Markers that claim the player can, or cannot, get to them.

use footwork_player::level::ReachClaim;

use super::{
    Limit, Subject,
    checks::{Checks, Measure},
};
use crate::reach::{Options, Reach, coordinates};

pub(super) const GROUP: &str = "reach";

const REACHABLE: Measure = Measure::new(
    "reachable",
    Limit::Exactly(1.0),
    "",
    "the search from the spawn gets to this marker",
);

const OUT_OF_REACH: Measure = Measure::new(
    "out_of_reach",
    Limit::Exactly(1.0),
    "",
    "the search from the spawn finds no way to this marker",
);

/// The middle of the id of a marker's check.
pub(super) fn label(claim: &ReachClaim) -> String {
    claim.name.to_lowercase().replace([' ', '.'], "_")
}

pub(super) fn check(
    Subject { level, loadout, .. }: Subject,
    checks: &mut Checks,
    progress: &dyn Fn(&str),
) {
    for with_abilities in [false, true] {
        let claims: Vec<_> =
            level.reach_claims.iter().filter(|it| it.with_abilities == with_abilities).collect();
        if claims.is_empty() {
            continue;
        }
        let options = Options { from: level.spawn(&loadout.tuning), with_abilities, within: None };
        let explored = Reach::explore(&level.world, loadout, &options, &mut |_| {
            progress("Searching for the markers")
        });
        for claim in claims {
            let prefix = format!("{GROUP}.{}", label(claim));
            let measure = if claim.is_reachable { REACHABLE } else { OUT_OF_REACH };
            match &explored {
                Err(error) => checks.record(&prefix, measure, None, error),
                Ok(reach) => {
                    let found = reach.route_to(claim.position);
                    let holds = f64::from(u8::from(found.is_some() == claim.is_reachable));
                    let case = match &found {
                        Some(route) => format!("reached by {}", route.hardest.label()),
                        None => format!(
                            "came no nearer than {}",
                            coordinates(reach.nearest_to(claim.position))
                        ),
                    };
                    let route = found.unwrap_or_else(|| reach.route_towards(claim.position));
                    checks.record_with_replay(
                        (&prefix, measure),
                        holds,
                        &case,
                        Some(&route.recording),
                    );
                }
            }
            checks.finish_station(None);
        }
    }
}
