//! The ids that checks can have, and the patterns that a limits file names them by.

use footwork_controller::files;
use footwork_player::level::Level;

use super::{TOPICS, markers};

/// In a pattern, this stands for one or more parts of an id.
const WILDCARD: &str = "*";

/// A longer pattern is refused, since matching takes more time with each wildcard.
const MAX_PARTS: usize = 16;

/// The start of an id, where `*` is a station's label, and the measures that can follow it.
const IDS: &[(&str, &[&str])] = &[
    (
        "stairs.*",
        &[
            "reached",
            "airborne",
            "pace",
            "view_reversal",
            "view_overshoot",
            "view_speed",
            "view_lag",
            "view_settling",
        ],
    ),
    ("slopes.*", &["reached", "airborne", "pace", "climbed", "jumped", "slides_off"]),
    ("gaps.*", &["walk", "sprint"]),
    ("jump", &["coyote", "coyote.outside", "buffer", "buffer.outside"]),
    ("landing.*", &["knee_bend", "view_dip", "recovery", "damage"]),
    ("stopping", &["walk", "sprint", "turn"]),
    ("air", &["reversal"]),
    ("air.*", &["steering"]),
    ("doorways.*", &["sprinting", "clearance", "standing", "crouched", "arm_lost"]),
    ("first_person", &["glance", "bob", "feet_in_frame", "neck_out_of_frame"]),
    (
        "third_person",
        &["head_follows", "faces_travel", "body_in_frame", "body_hidden", "near_plane"],
    ),
    ("wall_run.*", &["duration", "drift", "peels", "refused", "dash", "finished"]),
    ("ladders.*", &["up", "down", "view_speed", "jumped_off", "caught_passing"]),
    ("water.*", &["damage", "eyes_above", "view_crossings", "dive", "got_out"]),
    ("circuit.*", &["finished", "time"]),
    ("network.tour", &["corrections"]),
    ("network.lossless", &["corrections", "bandwidth"]),
    ("network.100ms", LOSSY),
    ("network.200ms", LOSSY),
    ("network.head_on", &["touching"]),
    ("network.doorway", &["touching"]),
    ("network.chase", &["touching"]),
    ("network.crate", &["touching"]),
    ("network.lift", &["touching"]),
    ("network.turntable", &["touching"]),
    ("network.wall_run", &["touching"]),
    ("network.stairs", &["touching"]),
    ("comfort", &["five_minutes"]),
    ("reach.*", &["reachable", "out_of_reach"]),
];

const LOSSY: &[&str] = &["corrections", "largest", "remote_stalls", "remote_backwards"];

/// Every id, with `*` for a station's label.
fn templates() -> impl Iterator<Item = String> {
    IDS.iter().flat_map(|(start, names)| names.iter().map(move |name| format!("{start}.{name}")))
}

/// Whether [`IDS`] has this id.
pub(super) fn is_listed(id: &str) -> bool {
    templates().any(|template| overlap(&template, id))
}

/// The first part of an id.
pub(super) fn group(id: &str) -> &str {
    id.split('.').next().unwrap_or_default()
}

/// The ids that the stations and markers of `level` can give to one group's checks.
fn in_level(level: &Level, wanted: &str) -> Vec<String> {
    let topic = TOPICS.iter().find(|topic| topic.id == wanted);
    let stations =
        level.stations.iter().filter(|it| topic.is_some_and(|topic| topic.is_proved_at(it.claim)));
    let claims = level.reach_claims.iter().filter(|_| wanted == markers::GROUP);
    let labels = stations.map(|it| it.name.clone()).chain(claims.map(markers::label));
    let of_group = || templates().filter(|template| group(template) == wanted);
    labels.flat_map(|label| of_group().map(move |it| it.replace(WILDCARD, &label))).collect()
}

/// Whether some id fits both patterns.
fn overlap(a: &str, b: &str) -> bool {
    fn parts_overlap(a: &[&str], b: &[&str]) -> bool {
        let ([first_a, rest_a @ ..], [first_b, rest_b @ ..]) = (a, b) else {
            return a.is_empty() && b.is_empty();
        };
        let [is_wild_a, is_wild_b] = [first_a, first_b].map(|part| *part == WILDCARD);
        (first_a == first_b || is_wild_a || is_wild_b)
            && (parts_overlap(rest_a, rest_b)
                || is_wild_a && parts_overlap(a, rest_b)
                || is_wild_b && parts_overlap(rest_a, b))
    }
    let [a, b] = [a, b].map(|id| id.split('.').collect::<Vec<_>>());
    parts_overlap(&a, &b)
}

/// An id, in which `*` stands for one or more parts. It fits at least one kind of check.
#[derive(Clone, Debug, PartialEq, serde::Deserialize)]
#[serde(try_from = "String")]
pub(super) struct IdPattern(String);

impl IdPattern {
    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn matches(&self, id: &str) -> bool {
        overlap(&self.0, id)
    }

    /// Whether it names a measure, so that its checks share a unit.
    pub fn names_a_measure(&self) -> bool {
        !self.0.ends_with(WILDCARD)
    }

    /// Refuses a label that none of the level's stations has. A level with no station of that kind
    /// at all, such as one section of a larger level, is let through.
    pub fn find_in(&self, level: &Level) -> Result<(), String> {
        let ids = in_level(level, group(&self.0));
        if ids.is_empty() || self.fits_any(&ids) {
            return Ok(());
        }
        Err(format!("`{}` names no station of this level{}", self.0, self.suggestion(&ids)))
    }

    /// A copy of a station has a number after its ids.
    fn fits_any(&self, ids: &[String]) -> bool {
        let unnumbered = self.0.rsplit_once('.').filter(|(_, last)| last.parse::<u32>().is_ok());
        let pattern = unnumbered.map_or(&self.0[..], |(id, _)| id);
        ids.iter().any(|id| overlap(pattern, id))
    }

    /// The end of a message, with the one of `ids` that was likely meant, if there is one.
    pub fn suggestion(&self, ids: &[String]) -> String {
        let ids: Vec<_> = ids.iter().map(String::as_str).collect();
        files::nearest(&self.0, &ids)
            .map(|id| format!("; did you mean `{id}`?"))
            .unwrap_or_default()
    }
}

impl TryFrom<String> for IdPattern {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let (pattern, templates) = (Self(text), templates().collect::<Vec<_>>());
        let (text, parts) = (pattern.as_str(), pattern.0.split('.').collect::<Vec<_>>());
        if parts.len() > MAX_PARTS {
            return Err(format!("a check's id has at most {MAX_PARTS} parts"));
        }
        if pattern.fits_any(&templates) {
            return Ok(pattern);
        }
        let mut groups: Vec<_> = IDS.iter().map(|(start, _)| group(start)).collect();
        groups.dedup();
        if parts[0] != WILDCARD && !groups.contains(&parts[0]) {
            return Err(format!("in `{text}`: {}", files::unknown("group", parts[0], &groups)));
        }
        // The label that it gives is taken to be right.
        let label = parts.get(1..parts.len() - 1).filter(|it| !it.is_empty());
        let label = label.map_or(WILDCARD.to_owned(), |parts| parts.join("."));
        let siblings = templates.iter().filter(|it| [WILDCARD, group(it)].contains(&parts[0]));
        let siblings: Vec<_> = siblings.map(|it| it.replace(WILDCARD, &label)).collect();
        let advice = match pattern.suggestion(&siblings) {
            suggestion if !suggestion.is_empty() => suggestion,
            _ if parts.len() == 1 => format!("; write `{text}.*` for all of the group"),
            _ => format!("; expected one of {}", siblings.join(", ")),
        };
        Err(format!("unknown check `{text}`{advice}"))
    }
}
