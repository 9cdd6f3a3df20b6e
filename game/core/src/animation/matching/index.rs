//! An exact nearest-neighbour search: a tree of boxes round rows of features.

use glam::Vec4;

/// The features of one frame, four at a time.
pub type Features = [Vec4; 7];

/// A box is split until it holds no more rows than this.
const LEAF: usize = 32;

/// A row, and its squared distance from what was looked for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Nearest {
    /// Its place among the rows that the index was made from.
    pub row: usize,
    /// The squared distance.
    pub cost: f32,
}

impl Nearest {
    const NONE: Self = Self { row: usize::MAX, cost: f32::INFINITY };

    /// Of equal costs the earlier row wins, so that the order of looking does not matter.
    fn consider(&mut self, row: usize, cost: f32) {
        if cost < self.cost || cost == self.cost && row < self.row {
            *self = Self { row, cost };
        }
    }
}

#[derive(Clone, Debug)]
struct Bounds {
    low: Features,
    high: Features,
}

impl Bounds {
    /// No row inside costs less. It sums in the same order as [`cost`], so rounding agrees too.
    fn least_cost(&self, query: &Features) -> f32 {
        cost(query, &std::array::from_fn(|i| query[i].max(self.low[i]).min(self.high[i])))
    }
}

/// Rows of features, ordered so that each half of any part of the tree lies together.
#[derive(Clone, Debug)]
pub struct Index {
    rows: Vec<Features>,
    /// Where each of them came from.
    origins: Vec<u32>,
    /// The whole at 1, and the halves of box n at 2n and 2n + 1.
    boxes: Vec<Bounds>,
}

impl Index {
    /// Indexes `rows`.
    pub fn new(rows: &[Features]) -> Self {
        let mut origins: Vec<_> = (0..rows.len() as u32).collect();
        let empty = Bounds { low: [Vec4::INFINITY; 7], high: [Vec4::NEG_INFINITY; 7] };
        let mut boxes = vec![empty; 2 * rows.len().div_ceil(LEAF).next_power_of_two()];
        split(rows, &mut origins, 1, &mut boxes);
        Self { rows: origins.iter().map(|&row| rows[row as usize]).collect(), origins, boxes }
    }

    /// The row nearest to `query`; `None` if there is none, or the query is not a number.
    pub fn nearest(&self, query: &Features) -> Option<Nearest> {
        let mut best = Nearest::NONE;
        self.descend(query, 1, 0..self.rows.len(), &mut best);
        (best != Nearest::NONE).then_some(best)
    }

    /// The same answer, from looking at every row.
    pub fn nearest_by_brute_force(&self, query: &Features) -> Option<Nearest> {
        let mut best = Nearest::NONE;
        self.scan(query, 0..self.rows.len(), &mut best);
        (best != Nearest::NONE).then_some(best)
    }

    fn scan(&self, query: &Features, rows: std::ops::Range<usize>, best: &mut Nearest) {
        for (row, &origin) in self.rows[rows.clone()].iter().zip(&self.origins[rows]) {
            best.consider(origin as usize, cost(query, row));
        }
    }

    fn descend(
        &self,
        query: &Features,
        at: usize,
        rows: std::ops::Range<usize>,
        best: &mut Nearest,
    ) {
        if rows.len() <= LEAF {
            return self.scan(query, rows, best);
        }
        let middle = rows.start + rows.len() / 2;
        let mut halves = [(2 * at, rows.start..middle), (2 * at + 1, middle..rows.end)]
            .map(|(at, rows)| (self.boxes[at].least_cost(query), at, rows));
        if halves[1].0 < halves[0].0 {
            halves.swap(0, 1);
        }
        for (least, at, rows) in halves {
            if least <= best.cost {
                self.descend(query, at, rows, best);
            }
        }
    }
}

pub(super) fn cost(a: &Features, b: &Features) -> f32 {
    a.iter().zip(b).fold(Vec4::ZERO, |sum, (a, b)| sum + (*a - *b) * (*a - *b)).element_sum()
}

/// Bounds `part`, and halves it across the feature that varies most.
fn split(rows: &[Features], part: &mut [u32], at: usize, boxes: &mut [Bounds]) {
    let (mut sums, mut squares) = ([Vec4::ZERO; 7], [Vec4::ZERO; 7]);
    for row in part.iter().map(|&row| &rows[row as usize]) {
        let Bounds { low, high } = &mut boxes[at];
        for (i, &value) in row.iter().enumerate() {
            (low[i], high[i]) = (low[i].min(value), high[i].max(value));
            (sums[i], squares[i]) = (sums[i] + value, squares[i] + value * value);
        }
    }
    if part.len() <= LEAF {
        return;
    }
    let spread = |n: usize| squares[n / 4][n % 4] - sums[n / 4][n % 4].powi(2) / part.len() as f32;
    let widest = (0..28).max_by(|&a, &b| spread(a).total_cmp(&spread(b))).unwrap_or_default();
    let value = |row: &u32| rows[*row as usize][widest / 4][widest % 4];
    let middle = part.len() / 2;
    part.select_nth_unstable_by(middle, |a, b| value(a).total_cmp(&value(b)));
    let (lower, upper) = part.split_at_mut(middle);
    split(rows, lower, 2 * at, boxes);
    split(rows, upper, 2 * at + 1, boxes);
}
