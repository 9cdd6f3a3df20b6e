//! What a scenario expects of its run.

use std::{fmt, marker::PhantomData};

use footwork_controller::{
    files::unknown,
    movement::{Event, Mode, registered_events, registered_modes},
};
use glam::Vec3Swizzles;
use serde::{
    Deserialize, Deserializer,
    de::{EnumAccess, MapAccess, VariantAccess, Visitor, value::MapAccessDeserializer},
};

use super::TraceLine;

const KINDS: [&str; 6] = ["Always", "Ever", "End", "Steady", "Count", "Sound"];

/// What a number must be. Limits are inclusive.
#[derive(Clone, Copy, Debug, Deserialize)]
pub(super) enum Bound {
    Near(f64, f64),
    Between(f64, f64),
    AtLeast(f64),
    AtMost(f64),
    Exactly(f64),
}

impl Bound {
    pub fn range(self) -> std::ops::RangeInclusive<f64> {
        match self {
            Self::Near(value, within) => value - within..=value + within,
            Self::Between(low, high) => low..=high,
            Self::AtLeast(low) => low..=f64::MAX,
            Self::AtMost(high) => f64::MIN..=high,
            Self::Exactly(value) => value..=value,
        }
    }

    fn validate(self, name: &str) -> Result<(), String> {
        let range = self.range();
        let is_valid = range.start().is_finite() && range.end().is_finite() && !range.is_empty();
        if is_valid { Ok(()) } else { Err(format!("`{name}` can never be {self}")) }
    }
}

impl fmt::Display for Bound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Near(value, within) => write!(f, "{value} ± {within}"),
            Self::Between(low, high) => write!(f, "between {low} and {high}"),
            Self::AtLeast(low) => write!(f, "at least {low}"),
            Self::AtMost(high) => write!(f, "at most {high}"),
            Self::Exactly(value) => write!(f, "exactly {value}"),
        }
    }
}

/// Whether a two-sided bound on an angle contains `degrees` plus or minus 360.
fn contains_wrapped(bound: Bound, degrees: f64) -> bool {
    !matches!(bound, Bound::AtLeast(_) | Bound::AtMost(_))
        && [-360.0, 360.0].iter().any(|turn| bound.range().contains(&(degrees + turn)))
}

/// Conditions on the body, its joints and its camera, over one step or the whole run.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename = "Conditions")]
pub(super) struct BodyConditions {
    step: Option<usize>,
    mode: Option<String>,
    x: Option<Bound>,
    y: Option<Bound>,
    z: Option<Bound>,
    radius: Option<Bound>,
    speed: Option<Bound>,
    vx: Option<Bound>,
    vy: Option<Bound>,
    vz: Option<Bound>,
    height: Option<Bound>,
    yaw: Option<Bound>,
    #[serde(default)]
    camera: CameraConditions,
    #[serde(default)]
    head: JointConditions,
    #[serde(default)]
    left_foot: JointConditions,
    #[serde(default)]
    right_foot: JointConditions,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, rename = "Camera")]
struct CameraConditions {
    x: Option<Bound>,
    y: Option<Bound>,
    z: Option<Bound>,
    yaw: Option<Bound>,
    pitch: Option<Bound>,
    roll: Option<Bound>,
    fov: Option<Bound>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, rename = "Joint")]
struct JointConditions {
    x: Option<Bound>,
    y: Option<Bound>,
    z: Option<Bound>,
}

/// One value of a trace line, and the bound on it.
pub(super) struct Condition {
    pub name: &'static str,
    pub bound: Bound,
    pub read: fn(&TraceLine) -> f64,
}

impl BodyConditions {
    pub fn numbers(&self) -> impl Iterator<Item = Condition> {
        let condition =
            |name, bound: Option<Bound>, read| Some(Condition { name, bound: bound?, read });
        [
            condition("x", self.x, |line| line.feet.x),
            condition("y", self.y, |line| line.feet.y),
            condition("z", self.z, |line| line.feet.z),
            condition("radius", self.radius, |line| line.feet.xz().length()),
            condition("speed", self.speed, |line| line.velocity.xz().length()),
            condition("vx", self.vx, |line| line.velocity.x),
            condition("vy", self.vy, |line| line.velocity.y),
            condition("vz", self.vz, |line| line.velocity.z),
            condition("height", self.height, |line| line.height),
            condition("yaw", self.yaw, |line| line.body_yaw),
            condition("camera.x", self.camera.x, |line| line.camera.position.x),
            condition("camera.y", self.camera.y, |line| line.camera.position.y),
            condition("camera.z", self.camera.z, |line| line.camera.position.z),
            condition("camera.yaw", self.camera.yaw, |line| line.camera.yaw),
            condition("camera.pitch", self.camera.pitch, |line| line.camera.pitch),
            condition("camera.roll", self.camera.roll, |line| line.camera.roll),
            condition("camera.fov", self.camera.fov, |line| line.camera.fov),
            condition("head.x", self.head.x, |line| line.joints().head.x),
            condition("head.y", self.head.y, |line| line.joints().head.y),
            condition("head.z", self.head.z, |line| line.joints().head.z),
            condition("left_foot.x", self.left_foot.x, |line| line.joints().left_foot.x),
            condition("left_foot.y", self.left_foot.y, |line| line.joints().left_foot.y),
            condition("left_foot.z", self.left_foot.z, |line| line.joints().left_foot.z),
            condition("right_foot.x", self.right_foot.x, |line| line.joints().right_foot.x),
            condition("right_foot.y", self.right_foot.y, |line| line.joints().right_foot.y),
            condition("right_foot.z", self.right_foot.z, |line| line.joints().right_foot.z),
        ]
        .into_iter()
        .flatten()
    }

    /// Describes the first condition that `line` violates.
    pub fn violation(&self, line: &TraceLine) -> Option<String> {
        let (tick, mode) = (line.tick, line.mode.name());
        if let Some(wanted) = self.mode.as_deref().filter(|&wanted| wanted != mode) {
            return Some(format!("at tick {tick} the mode is {mode}, not {wanted}"));
        }
        self.numbers().find_map(|Condition { name, bound, read }| {
            let value = read(line);
            let holds = bound.range().contains(&value)
                || (name.ends_with("yaw") && contains_wrapped(bound, value));
            (!holds).then(|| format!("at tick {tick} `{name}` is {value:.4}, not {bound}"))
        })
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename = "Tally")]
pub(super) struct EventCount {
    step: Option<usize>,
    pub event: String,
    pub times: Bound,
}

#[derive(Clone, Debug)]
pub(super) enum Expectation {
    /// The conditions hold on every tick.
    Always(BodyConditions),
    /// They all hold together on some tick.
    Ever(BodyConditions),
    /// They hold on the last tick.
    End(BodyConditions),
    /// Each condition bounds the spread of its value: the highest minus the lowest.
    Steady(BodyConditions),
    /// How often an event happens.
    Count(EventCount),
    /// The soak test's invariants hold on every tick.
    Sound,
}

#[derive(Deserialize)]
#[serde(variant_identifier, rename = "Kind")]
enum ExpectationKind {
    Always,
    Ever,
    End,
    Steady,
    Count,
    Sound,
}

// With a derived impl, `Always(step: 1)` would need a second pair of brackets.
impl<'de> Deserialize<'de> for Expectation {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Fields<T>(PhantomData<T>);

        impl<'de, T: Deserialize<'de>> Visitor<'de> for Fields<T> {
            type Value = T;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("named fields")
            }

            fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<T, A::Error> {
                T::deserialize(MapAccessDeserializer::new(fields))
            }
        }

        struct Variant;

        impl<'de> Visitor<'de> for Variant {
            type Value = Expectation;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("an expectation")
            }

            fn visit_enum<A: EnumAccess<'de>>(self, data: A) -> Result<Expectation, A::Error> {
                let (kind, rest) = data.variant()?;
                let wrap = match kind {
                    ExpectationKind::Always => Expectation::Always,
                    ExpectationKind::Ever => Expectation::Ever,
                    ExpectationKind::End => Expectation::End,
                    ExpectationKind::Steady => Expectation::Steady,
                    ExpectationKind::Count => {
                        return rest
                            .struct_variant(&[], Fields(PhantomData))
                            .map(Expectation::Count);
                    }
                    ExpectationKind::Sound => {
                        return rest.unit_variant().map(|()| Expectation::Sound);
                    }
                };
                rest.struct_variant(&[], Fields(PhantomData)).map(wrap)
            }
        }

        deserializer.deserialize_enum("Expectation", &KINDS, Variant)
    }
}

impl Expectation {
    pub fn step(&self) -> Option<usize> {
        match self {
            Self::Always(on) | Self::Ever(on) | Self::End(on) | Self::Steady(on) => on.step,
            Self::Count(EventCount { step, .. }) => *step,
            Self::Sound => None,
        }
    }

    /// Rejects an expectation that could never fail, or could never hold.
    pub fn validate(&self, steps: usize) -> Result<(), String> {
        let step = self.step().unwrap_or(1);
        if !(1..=steps).contains(&step) {
            return Err(format!("there is no step {step}: there are {steps}, numbered from 1"));
        }
        let events: Vec<_> = Event::NAMES.into_iter().chain(registered_events()).collect();
        let modes: Vec<_> = Mode::NAMES.into_iter().chain(registered_modes()).collect();
        match self {
            Self::Sound => Ok(()),
            Self::Count(EventCount { event, .. }) if !events.contains(&event.as_str()) => {
                Err(unknown("event", event, &events))
            }
            Self::Count(EventCount { times, .. }) => times.validate("times"),
            Self::Steady(on) if on.mode.is_some() => {
                Err("a mode has no spread: use `Always`".to_owned())
            }
            Self::Always(on) | Self::Ever(on) | Self::End(on) | Self::Steady(on) => {
                match &on.mode {
                    Some(mode) if !modes.contains(&mode.as_str()) => {
                        Err(unknown("mode", mode, &modes))
                    }
                    None if on.numbers().next().is_none() => {
                        Err("this expectation has no condition".to_owned())
                    }
                    _ => on
                        .numbers()
                        .try_for_each(|condition| condition.bound.validate(condition.name)),
                }
            }
        }
    }
}

/// The line of `text` that each expectation starts on.
pub(super) fn lines(text: &str) -> Vec<usize> {
    let starts = text.lines().zip(1..).flat_map(|(line, number)| {
        // Outside quotes and comments, only an expectation can hold one of these words.
        let code = line
            .split('"')
            .step_by(2)
            .flat_map(|part| part.split_inclusive("//"))
            .scan(true, |live, part| {
                std::mem::replace(live, *live && !part.ends_with("//")).then_some(part)
            });
        let words = code.flat_map(|part| part.split(|c: char| !c.is_alphanumeric()));
        words.filter(|word| KINDS.contains(word)).map(move |_| number)
    });
    starts.collect()
}
