//! A line chart, as SVG. Its classes are styled by the page.

use std::fmt::Write;

use glam::DVec2;

use crate::html::escaped;

const SIZE: DVec2 = DVec2::new(560.0, 220.0);

/// The corners of the plotted area in the picture, at the lowest values and at the highest.
const LOW_CORNER: DVec2 = DVec2::new(46.0, SIZE.y - 36.0);
const HIGH_CORNER: DVec2 = DVec2::new(SIZE.x - 14.0, 24.0);

/// The space above and below the values, as a fraction of their range.
const PADDING: f64 = 0.08;

/// Values that differ by less than this are drawn as one flat line, on an axis of one unit.
const FLAT: f64 = 1e-3;

/// An axis has at most this many steps between its numbers.
const MAX_STEPS: f64 = 7.0;

pub(super) struct Chart {
    svg: String,
    /// The values at the corners of the plotted area.
    pub low: DVec2,
    pub high: DVec2,
}

impl Chart {
    /// Labelled axes that hold `points`, of which there must be at least one.
    pub fn new(x_label: &str, y_label: &str, points: &[DVec2]) -> Self {
        let low = points.iter().copied().fold(DVec2::MAX, DVec2::min);
        let high = points.iter().copied().fold(DVec2::MIN, DVec2::max);
        let high = DVec2::select((high - low).cmplt(DVec2::splat(FLAT)), low + 1.0, high);
        let padding = DVec2::Y * (high - low) * PADDING;
        let svg = format!(
            "<svg viewBox=\"0 0 {} {}\" role=\"img\" aria-label=\"{}\">",
            SIZE.x,
            SIZE.y,
            escaped(&format!("{y_label}, by {x_label}"))
        );
        let mut chart = Self { svg, low: low - padding, high: high + padding };
        chart.text("title", "start", DVec2::new(2.0, 12.0), y_label);
        chart.text("", "end", DVec2::new(HIGH_CORNER.x, SIZE.y - 4.0), x_label);
        let are_counts = [0, 1].map(|axis| points.iter().all(|it| it[axis].fract() == 0.0));
        let (low, high) = (chart.low, chart.high);
        for x in axis_ticks(low.x, high.x, are_counts[0]) {
            let position = chart.to_picture(low.with_x(x)) + DVec2::Y * 15.0;
            chart.text("", "middle", position, &x.to_string());
        }
        for y in axis_ticks(low.y, high.y, are_counts[1]) {
            chart.line("grid", [low.with_y(y), high.with_y(y)]);
            let position = chart.to_picture(low.with_y(y)) + DVec2::new(-5.0, 4.0);
            chart.text("", "end", position, &y.to_string());
        }
        chart
    }

    pub fn line(&mut self, class: &str, points: impl IntoIterator<Item = DVec2>) {
        let mut kept: Vec<DVec2> = Vec::new();
        for point in points {
            let point = (self.to_picture(point) * 10.0).round() / 10.0;
            // A level stretch needs only its ends.
            if matches!(kept[..], [.., a, b] if a.y == b.y && b.y == point.y) {
                kept.pop();
            }
            kept.push(point);
        }
        let points: Vec<_> = kept.iter().map(|it| format!("{},{}", it.x, it.y)).collect();
        write!(self.svg, "<polyline class=\"{class}\" points=\"{}\"/>", points.join(" ")).ok();
    }

    pub fn dot(&mut self, class: &str, point: DVec2) {
        let DVec2 { x, y } = self.to_picture(point);
        write!(self.svg, "<circle class=\"{class}\" cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"2.5\"/>").ok();
    }

    /// Writes in the top right corner.
    pub fn legend(&mut self, class: &str, text: &str) {
        self.text(class, "end", DVec2::new(HIGH_CORNER.x, 12.0), text);
    }

    pub fn into_svg(self) -> String {
        self.svg + "</svg>"
    }

    fn text(&mut self, class: &str, anchor: &str, DVec2 { x, y }: DVec2, text: &str) {
        write!(
            self.svg,
            "<text class=\"{class}\" x=\"{x:.0}\" y=\"{y:.0}\" text-anchor=\"{anchor}\">{}</text>",
            escaped(text)
        )
        .ok();
    }

    fn to_picture(&self, point: DVec2) -> DVec2 {
        LOW_CORNER + (HIGH_CORNER - LOW_CORNER) * (point - self.low) / (self.high - self.low)
    }
}

/// A few round numbers in a range.
fn axis_ticks(low: f64, high: f64, are_whole: bool) -> Vec<f64> {
    let least = ((high - low) / MAX_STEPS).max(if are_whole { 1.0 } else { 0.0 });
    let power = libm::exp10(libm::log10(least).floor());
    let step = [1.0, 2.0, 5.0].into_iter().find(|it| it * power >= least).unwrap_or(10.0) * power;
    let ticks = (0..=MAX_STEPS as u8).map(|count| ((low / step).ceil() + f64::from(count)) * step);
    // Rounding turns 0.30000000000000004 into 0.3, and adding zero turns -0 into 0.
    ticks.map(|it| (it * 1e6).round() / 1e6 + 0.0).filter(|&it| it <= high).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_axis_has_round_numbers_at_any_scale_and_whole_ones_for_a_count() {
        assert_eq!(axis_ticks(-0.01, 0.45, false), [0.0, 0.1, 0.2, 0.3, 0.4]);
        assert_eq!(
            axis_ticks(-900.0, 2500.0, false),
            [-500.0, 0.0, 500.0, 1e3, 1500.0, 2e3, 2500.0]
        );
        assert_eq!(axis_ticks(-0.08, 1.08, true), [0.0, 1.0]);
    }

    #[test]
    fn a_single_point_is_drawn_inside_the_picture() {
        let point = DVec2::new(3.0, -7.5);
        let position = Chart::new("", "", &[point]).to_picture(point);
        assert_eq!(position.clamp(DVec2::ZERO, SIZE), position);
    }
}
