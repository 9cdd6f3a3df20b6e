//! The curves that shapes and movement are drawn with.

pub use footwork_controller::math::lerp;
use footwork_controller::math::smoothstep;

/// Rises from 0 at `from` to 1 at `to`, starting and ending level.
pub fn ease(from: f64, to: f64, at: f64) -> f64 {
    smoothstep((at - from) / (to - from))
}

/// An arch from 0 to 1 whose top, of height 1, is at `rise / (rise + fall)`.
pub fn arch(fraction: f64, rise: f64, fall: f64) -> f64 {
    let (fraction, top) = (fraction.clamp(0.0, 1.0), rise / (rise + fall));
    (fraction / top).powf(rise) * ((1.0 - fraction) / (1.0 - top)).powf(fall)
}

/// A smooth curve through `(at, value)` keys that never overshoots one. It is level at both ends.
pub fn through(keys: &[(f64, f64)], at: f64) -> f64 {
    let last = keys.len() - 1;
    let from = keys.partition_point(|key| key.0 <= at).clamp(1, last) - 1;
    let chord = |i: usize| (keys[i + 1].1 - keys[i].1) / (keys[i + 1].0 - keys[i].0);
    let slope = |i: usize| match i > 0 && i < last && chord(i - 1) * chord(i) > 0.0 {
        true => 2.0 / (1.0 / chord(i - 1) + 1.0 / chord(i)),
        false => 0.0,
    };
    let span = keys[from + 1].0 - keys[from].0;
    let t = ((at - keys[from].0) / span).clamp(0.0, 1.0);
    lerp(keys[from].1, keys[from + 1].1, ease(0.0, 1.0, t))
        + (slope(from) * (1.0 - t) - slope(from + 1) * t) * t * (1.0 - t) * span
}

/// The values within `reach` of each, with their offsets. The ends are held.
fn windows(
    values: &[f64],
    reach: isize,
) -> impl Iterator<Item = impl Iterator<Item = (isize, f64)>> {
    let last = values.len() as isize - 1;
    (0..=last).map(move |i| {
        (-reach..=reach).map(move |by| (by, values[(i + by).clamp(0, last) as usize]))
    })
}

/// Each value's weighted mean with those within `reach` of it.
pub fn blurred(values: &[f64], reach: isize) -> Vec<f64> {
    let weight = |by: isize| (reach + 1 - by.abs()) as f64 / ((reach + 1) * (reach + 1)) as f64;
    windows(values, reach).map(|near| near.map(|(by, value)| value * weight(by)).sum()).collect()
}

/// A smooth curve that is nowhere above `values`.
pub fn under(values: &[f64], reach: isize) -> Vec<f64> {
    let least = windows(values, reach)
        .map(|near| near.fold(f64::MAX, |least, (_, value)| least.min(value)));
    blurred(&least.collect::<Vec<_>>(), reach)
}
