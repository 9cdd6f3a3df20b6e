//! The samples that a check's value is worked out from, which the report plots.

use glam::DVec2;

/// One run's value for a check. A plain number converts to one that has nothing to plot.
#[derive(Clone, Default)]
pub(super) struct Reading {
    /// `None` if the run never got as far as measuring it.
    pub value: Option<f64>,
    pub series: Option<Series>,
}

impl From<Option<f64>> for Reading {
    fn from(value: Option<f64>) -> Self {
        Self { value, series: None }
    }
}

impl From<f64> for Reading {
    fn from(value: f64) -> Self {
        Some(value).into()
    }
}

/// An axis of a plot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Axis {
    X,
    Y,
}

/// A quantity on each tick of a run, or in each of several attempts.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Series {
    /// Each axis's quantity and unit.
    pub x_label: &'static str,
    pub y_label: &'static str,
    pub points: Vec<DVec2>,
    /// The axis that is in the check's unit, so that its limit can be drawn.
    pub limit_axis: Option<Axis>,
    /// The range of x that the check's value is the mean over, if it is a mean.
    pub mean_over: Option<[f64; 2]>,
}

impl Series {
    pub fn new(
        x_label: &'static str,
        y_label: &'static str,
        points: impl IntoIterator<Item = (f64, f64)>,
    ) -> Self {
        let points = points.into_iter().map(DVec2::from).collect();
        Self { x_label, y_label, points, limit_axis: Some(Axis::Y), mean_over: None }
    }

    /// The values at the end of each step of `dt` seconds.
    pub fn over_time(label: &'static str, dt: f64, values: impl IntoIterator<Item = f64>) -> Self {
        Self::new("Time (s)", label, (1..).map(|step| f64::from(step) * dt).zip(values))
    }

    pub fn with_limit_on(self, limit_axis: Option<Axis>) -> Self {
        Self { limit_axis, ..self }
    }

    /// Replaces each value with the sum so far.
    pub fn running_total(mut self) -> Self {
        let mut total = 0.0;
        for point in &mut self.points {
            total += point.y;
            point.y = total;
        }
        self
    }

    pub fn values(&self) -> impl Iterator<Item = f64> {
        self.points.iter().map(|point| point.y)
    }

    /// A reading of its highest value, or of 0 if none is positive.
    pub fn peak(self) -> Reading {
        let peak = self.values().fold(0.0, f64::max);
        self.reading(peak)
    }

    pub fn lowest(self) -> Reading {
        let lowest = self.values().reduce(f64::min);
        self.reading(lowest)
    }

    pub fn last(self) -> Reading {
        let last = self.values().last();
        self.reading(last)
    }

    /// A reading of a value that was worked out from it in some other way.
    pub fn reading(mut self, value: impl Into<Option<f64>>) -> Reading {
        self.points.retain(|point| point.is_finite());
        Reading { value: value.into(), series: Some(self).filter(|it| !it.points.is_empty()) }
    }
}
