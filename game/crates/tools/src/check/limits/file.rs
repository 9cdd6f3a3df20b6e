//! The format of a `.limits` file.

use std::fmt;

use serde::{
    Deserialize, Deserializer,
    de::{DeserializeSeed, EnumAccess, Error, MapAccess, SeqAccess, VariantAccess, Visitor},
};

use crate::check::{Limit, ids::IdPattern};

const RULES: &str = "write AtMost(n), AtLeast(n), Under(n), Over(n), Exactly(n), Between(low, high) \
                     or Waived(\"the reason\")";

/// A file's contents. Its errors are raised while it is parsed, so that they have a line.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename = "Limits")]
pub(super) struct LimitsFile {
    /// Another file, whose entries come before this one's.
    pub base: Option<String>,
    pub checks: Entries,
}

/// What a file does to the checks that a pattern matches.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::check) enum Rule {
    Limit(Limit),
    Waived { reason: String },
}

/// A map, in the order of the file.
#[derive(Default)]
pub(super) struct Entries(pub Vec<(IdPattern, Rule)>);

impl<'de> Deserialize<'de> for Entries {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for Entries {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("checks in braces, as in {\"stopping.walk\": Under(80)}")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(pattern) = map.next_key::<IdPattern>()? {
            if self.0.iter().any(|(other, _)| *other == pattern) {
                return Err(Error::custom(format_args!("`{}` is given twice", pattern.as_str())));
            }
            let rule = map.next_value_seed(RuleFor(pattern.as_str()))?;
            self.0.push((pattern, rule));
        }
        Ok(self)
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(variant_identifier)]
enum RuleName {
    AtMost,
    AtLeast,
    Under,
    Over,
    Exactly,
    Between,
    Waived,
}

/// Reads the rule for this id.
struct RuleFor<'a>(&'a str);

impl<'de> DeserializeSeed<'de> for RuleFor<'_> {
    type Value = Rule;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Rule, D::Error> {
        deserializer.deserialize_enum("Rule", &[], self)
    }
}

impl<'de> Visitor<'de> for RuleFor<'_> {
    type Value = Rule;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a limit or a waiver")
    }

    fn visit_enum<A: EnumAccess<'de>>(self, data: A) -> Result<Rule, A::Error> {
        let refuse = |cause: &str| A::Error::custom(format_args!("for `{}`, {cause}", self.0));
        let (name, values) = data.variant::<RuleName>().map_err(|_| refuse(RULES))?;
        let number = |values: A::Variant, limit: fn(f64) -> Limit| {
            let number = values.newtype_variant().ok().filter(|it: &f64| it.is_finite());
            number
                .map(|it| Rule::Limit(limit(it)))
                .ok_or_else(|| format!("`{name:?}` takes one number, as in {name:?}(0.5)"))
        };
        let rule = match name {
            RuleName::AtMost => number(values, Limit::AtMost),
            RuleName::AtLeast => number(values, Limit::AtLeast),
            RuleName::Under => number(values, Limit::Under),
            RuleName::Over => number(values, Limit::Over),
            RuleName::Exactly => number(values, Limit::Exactly),
            RuleName::Between => {
                let range = values.tuple_variant(2, RangeVisitor).ok().flatten();
                let usage = "`Between` takes two numbers, the lower first, as in Between(0.5, 2)";
                range.map(Rule::Limit).ok_or_else(|| usage.to_owned())
            }
            RuleName::Waived => {
                let reason: String = values.newtype_variant().unwrap_or_default();
                // A reason may be wrapped over several lines.
                let reason = reason.split_whitespace().collect::<Vec<_>>().join(" ");
                let usage =
                    "a waiver needs a reason in quotes, as in Waived(\"Falls do no harm here\")";
                if reason.is_empty() { Err(usage.to_owned()) } else { Ok(Rule::Waived { reason }) }
            }
        };
        rule.map_err(|cause| refuse(&cause))
    }
}

struct RangeVisitor;

impl<'de> Visitor<'de> for RangeVisitor {
    type Value = Option<Limit>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("two numbers")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut ends: A) -> Result<Self::Value, A::Error> {
        let range = ends.next_element::<f64>()?.zip(ends.next_element::<f64>()?);
        let range = range.filter(|(low, high)| (0.0..f64::INFINITY).contains(&(high - low)));
        Ok(range.map(|(low, high)| Limit::Between(low, high)))
    }
}
