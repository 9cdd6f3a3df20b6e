//! The result of a search, as JSON and as text.

use std::{collections::BTreeMap, fmt};

use glam::DVec3;
use serde::{Serialize, Serializer};

use super::{Cover, Finding, Kind, Move, Obstacle};

/// The text lists this many findings of each kind. The JSON and the page have them all.
const LISTED: usize = 10;

/// What a search found.
#[derive(Clone, Debug, Serialize)]
pub struct Report {
    #[serde(serialize_with = "point")]
    pub from: DVec3,
    /// The side of a column. One body position in each is explored from.
    #[serde(serialize_with = "millimetres")]
    pub resolution_m: f64,
    #[serde(serialize_with = "centimetres")]
    pub reachable_area_m2: f64,
    pub area_by_move_m2: BTreeMap<Move, f64>,
    #[serde(serialize_with = "centimetres")]
    pub not_reached_area_m2: f64,
    pub traps: Vec<Finding>,
    pub leaks: Vec<Finding>,
    pub one_way_drops: Vec<Finding>,
    pub near_misses: Vec<Finding>,
    pub not_reached: Vec<Finding>,
}

/// The findings of one kind.
pub struct Section<'a> {
    pub title: &'static str,
    /// Starts the file names of their scenarios.
    pub file_stem: &'static str,
    pub findings: &'a [Finding],
}

impl Report {
    pub fn sections(&self) -> [Section<'_>; 5] {
        let section = |title, file_stem, findings| Section { title, file_stem, findings };
        [
            section("Traps", "trap", &self.traps[..]),
            section("Leaks", "leak", &self.leaks),
            section("One-way drops", "drop", &self.one_way_drops),
            section("Near misses", "near_miss", &self.near_misses),
            section("Floor that was not reached", "not_reached", &self.not_reached),
        ]
    }

    /// Each colour of the map, with its area. A trap's floor is also counted under its move.
    pub fn legend(&self) -> Vec<(Cover, f64)> {
        let area = |finding: &Finding| {
            if let Kind::Trap { area_m2, .. } = finding.kind { area_m2 } else { 0.0 }
        };
        let reached =
            self.area_by_move_m2.iter().map(|(&easiest, &area)| (Cover::Reached(easiest), area));
        let others = [
            (Cover::Trap, self.traps.iter().map(area).sum()),
            (Cover::NotReached, self.not_reached_area_m2),
        ];
        reached.chain(others).filter(|it| it.1 > 0.0).collect()
    }

    /// What "not found" means.
    pub fn caveat(&self) -> String {
        format!(
            "The search starts from one position in every {:.0} cm square. What it did not reach may \
             still be reachable.",
            100.0 * self.resolution_m
        )
    }
}

pub(super) fn rounded(value: f64, parts: f64) -> f64 {
    (value * parts).round() / parts + 0.0
}

pub(super) fn centimetres<S: Serializer>(value: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    rounded(*value, 100.0).serialize(serializer)
}

pub(super) fn millimetres<S: Serializer>(value: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    rounded(*value, 1000.0).serialize(serializer)
}

pub(super) fn point<S: Serializer>(point: &DVec3, serializer: S) -> Result<S::Ok, S::Error> {
    point.map(|it| rounded(it, 100.0)).serialize(serializer)
}

/// A position as `--to` and `--from` take it.
pub fn coordinates(point: DVec3) -> String {
    let [x, y, z] = point.map(|it| rounded(it, 100.0)).to_array();
    format!("{x},{y},{z}")
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Trap { area_m2, entered_by } => {
                write!(f, "a trap of {area_m2:.1} m², entered by {}", entered_by.label())
            }
            Self::Leak { extent_m, entered_by } => {
                write!(
                    f,
                    "a fall out of the world, {extent_m:.1} m across, by {}",
                    entered_by.label()
                )
            }
            Self::OneWayDrop { height_m } => {
                write!(f, "a drop of {height_m:.1} m with no way back")
            }
            Self::NotReached { area_m2 } => write!(f, "{area_m2:.1} m² not reached"),
            Self::Lost { area_m2, was } => write!(f, "{area_m2:.1} m² that {} got to", was.label()),
            Self::Opened { area_m2, now } => {
                write!(f, "{area_m2:.1} m² that {} now gets to", now.label())
            }
            Self::Changed { area_m2, was, now } => {
                write!(
                    f,
                    "{area_m2:.1} m² reached by {}, and before by {}",
                    now.label(),
                    was.label()
                )
            }
            Self::NearMiss { obstacle, short_by_m, size_m } => {
                let (name, fault) = match obstacle {
                    Obstacle::Step => ("step", "high to walk up"),
                    Obstacle::Door => ("door", "narrow"),
                    Obstacle::Ceiling => ("ceiling", "low to stand under"),
                    Obstacle::Crawlspace => ("ceiling", "low to crouch under"),
                    Obstacle::Gap => ("gap", "wide to jump"),
                    Obstacle::Ledge => ("ledge", "high to jump onto"),
                };
                let size =
                    size_m.map(|it| format!(" of {:.0} cm,", 100.0 * it)).unwrap_or_default();
                write!(f, "a {name}{size} {:.1} cm too {fault}", 100.0 * short_by_m)
            }
        }
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", coordinates(self.at), self.kind)
    }
}

impl fmt::Display for Section<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.title, self.findings.len())?;
        self.findings.iter().take(LISTED).try_for_each(|it| write!(f, "\n  {it}"))?;
        match self.findings.len().saturating_sub(LISTED) {
            0 => Ok(()),
            more => write!(f, "\n  and {more} more"),
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Reachable from {}: {:.1} m²", coordinates(self.from), self.reachable_area_m2)?;
        for (easiest, area) in &self.area_by_move_m2 {
            writeln!(f, "  {area:>10.1} m²  by {}", easiest.label())?;
        }
        writeln!(f, "Walkable but not reached: {:.1} m²", self.not_reached_area_m2)?;
        self.sections().iter().try_for_each(|section| writeln!(f, "\n{section}"))?;
        write!(f, "\n{}", self.caveat())
    }
}
