//! Fills in the placeholders in a sign's text.

use super::{Metric, Size};

/// What a placeholder in braces stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Blank {
    /// A dimension of the obstacle at the sign's station.
    Size(Size),
    /// One of the character's metrics.
    Metric(Metric),
    /// `width`, `height` or `length`: the scale of the sign's parent along axis 0, 1 or 2.
    Scale(usize),
}

/// Fills in `text`. Lengths are in centimetres, a missing value is `?`, and unknown names are kept.
pub fn caption(text: &str, mut value: impl FnMut(Blank) -> Option<f64>) -> String {
    let mut filled = |name: &str| {
        let scale =
            ["width", "height", "length"].iter().position(|it| *it == name).map(Blank::Scale);
        let metric = || Metric::all().find(|metric| metric.id() == name).map(Blank::Metric);
        let blank = scale.or(name.parse().ok().map(Blank::Size)).or_else(metric)?;
        Some(match (blank, value(blank)) {
            (_, None) => "?".to_owned(),
            (Blank::Metric(metric), Some(value)) if metric.unit() != "m" => format!("{value:.2}"),
            (Blank::Size(Size::Slope), Some(degrees)) => format!("{degrees:.0}"),
            (_, Some(metres)) => format!("{:.0}", 100.0 * metres),
        })
    };
    let mut parts = text.split('{');
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |result, part| {
        let known = part.split_once('}').and_then(|(name, rest)| Some(filled(name)? + rest));
        result + &known.unwrap_or_else(|| format!("{{{part}"))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn known_names_are_filled_and_all_else_stays() {
        let value = |blank| (blank != Blank::Size(Size::Drop)).then_some(2.504);
        let text = "{gap} cm, {slope}°, {air_time_s} s, {height}, {drop}, {nope} {{ } {gap";
        assert_eq!(caption(text, value), "250 cm, 3°, 2.50 s, 250, ?, {nope} {{ } {gap");
    }
}
