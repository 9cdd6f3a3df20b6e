//! An exact nearest-neighbour search: a bounding volume hierarchy over rows of features.

use glam::Vec4;

/// The features of one frame, four at a time.
pub type Features = [Vec4; 7];

/// A box is split until it holds no more rows than this.
const LEAF_SIZE: usize = 32;

/// A box's split axis is estimated from about this many of its rows.
const SAMPLE: usize = 256;

/// A row, and its squared distance from the query.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Nearest {
    /// Its position in the rows that the index was made from.
    pub row: usize,
    /// The squared distance.
    pub cost: f32,
}

impl Nearest {
    const NONE: Self = Self { row: usize::MAX, cost: f32::INFINITY };

    /// Among equal costs the earlier row wins, so that the search order does not matter.
    fn consider(&mut self, row: usize, cost: f32) {
        if cost < self.cost || cost == self.cost && row < self.row {
            *self = Self { row, cost };
        }
    }
}

#[derive(Clone, Debug)]
struct FeatureBounds {
    low: Features,
    high: Features,
}

impl FeatureBounds {
    /// No row inside costs less. It sums in the same order as [`cost`], so rounding agrees too.
    fn lower_bound(&self, query: &Features) -> f32 {
        cost(query, &std::array::from_fn(|i| query[i].max(self.low[i]).min(self.high[i])))
    }
}

/// A nearest-neighbour index: rows of features, ordered so that each subtree is contiguous.
#[derive(Clone, Debug)]
pub struct Index {
    rows: Vec<Features>,
    /// Each row's original index.
    origins: Vec<u32>,
    /// The root is at 1, and the children of box n are at 2n and 2n + 1.
    boxes: Vec<FeatureBounds>,
}

impl Index {
    /// Indexes `rows`.
    pub fn new(rows: &[Features]) -> Self {
        let mut origins: Vec<_> = (0..rows.len() as u32).collect();
        let empty = FeatureBounds { low: [Vec4::INFINITY; 7], high: [Vec4::NEG_INFINITY; 7] };
        let mut boxes = vec![empty; 2 * rows.len().div_ceil(LEAF_SIZE).next_power_of_two()];
        split(rows, &mut origins, 1, &mut boxes);
        Self { rows: origins.iter().map(|&row| rows[row as usize]).collect(), origins, boxes }
    }

    /// The row nearest to `query`; `None` if there is none, or the query is not a number.
    pub fn nearest(&self, query: &Features) -> Option<Nearest> {
        self.nearest_within(query, f32::INFINITY)
    }

    /// The same, if it costs at most `limit`. The lower that is, the fewer rows are looked at.
    pub(super) fn nearest_within(&self, query: &Features, limit: f32) -> Option<Nearest> {
        let mut best = Nearest { cost: limit, ..Nearest::NONE };
        self.descend(query, 1, 0..self.rows.len(), &mut best);
        (best.row != Nearest::NONE.row).then_some(best)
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
        if rows.len() <= LEAF_SIZE {
            return self.scan(query, rows, best);
        }
        let middle = rows.start + rows.len() / 2;
        let mut halves = [(2 * at, rows.start..middle), (2 * at + 1, middle..rows.end)]
            .map(|(at, rows)| (self.boxes[at].lower_bound(query), at, rows));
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

fn dot(a: &Features, b: &Features) -> f32 {
    a.iter().zip(b).map(|(a, b)| *a * *b).sum::<Vec4>().element_sum()
}

/// Bounds `part`, and halves it across the direction in which it is longest.
fn split(rows: &[Features], part: &mut [u32], at: usize, boxes: &mut [FeatureBounds]) {
    let FeatureBounds { low, high } = &mut boxes[at];
    for (i, &value) in part.iter().flat_map(|&row| rows[row as usize].iter().enumerate()) {
        (low[i], high[i]) = (low[i].min(value), high[i].max(value));
    }
    if part.len() <= LEAF_SIZE {
        return;
    }
    let (axis, middle) = (long_axis(rows, part), part.len() / 2);
    let along = |row: &u32| dot(&axis, &rows[*row as usize]);
    part.select_nth_unstable_by(middle, |a, b| along(a).total_cmp(&along(b)));
    let (lower, upper) = part.split_at_mut(middle);
    split(rows, lower, 2 * at, boxes);
    split(rows, upper, 2 * at + 1, boxes);
}

/// Roughly the first principal axis of some rows. Features move together, so a cut across it narrows
/// many of them at once, where a cut across one feature narrows that one.
fn long_axis(rows: &[Features], part: &[u32]) -> Features {
    let sample = || part.iter().step_by(1 + part.len() / SAMPLE).map(|&row| &rows[row as usize]);
    let mean_of = |value: &dyn Fn(&Features) -> Features| {
        let sum = sample()
            .map(value)
            .fold(Features::default(), |sum, next| std::array::from_fn(|i| sum[i] + next[i]));
        sum.map(|part| part / sample().count() as f32)
    };
    let mean = mean_of(&|row| *row);
    let offset = |row: &Features| -> Features { std::array::from_fn(|i| row[i] - mean[i]) };
    let spread = mean_of(&|row| offset(row).map(|part| part * part));
    let widest = spread.iter().map(|part| part.max_element()).fold(0.0, f32::max);
    let start =
        spread.map(|part| Vec4::select(part.cmpeq(Vec4::splat(widest)), Vec4::ONE, Vec4::ZERO));
    (0..2).fold(start, |axis, _| {
        mean_of(&|row| {
            let along = dot(&axis, &offset(row));
            offset(row).map(|part| part * along)
        })
    })
}
