//! The controller's behaviour. Expected values are worked out from the `athletic` numbers.

mod crowds;
mod depenetration;
mod edges;
mod hooks;
mod jump_options;
mod jumping;
mod mounting;
mod pits;
mod platforms;
mod relativity;
mod running;
mod slopes;
mod step_limits;
mod steps;
mod sweeps;
mod tuning;
mod walls;

const RATES: [f64; 4] = [30.0, 60.0, 144.0, 240.0];

/// Each of `cases` at each tick rate.
fn at_every_rate<T: Copy>(cases: impl IntoIterator<Item = T>) -> impl Iterator<Item = (T, f64)> {
    cases.into_iter().flat_map(|case| RATES.map(|hertz| (case, hertz)))
}

/// Each of `first` with each of `second`.
fn pairs<A: Copy, B: Copy, const N: usize>(
    first: impl IntoIterator<Item = A>,
    second: [B; N],
) -> impl Iterator<Item = (A, B)> {
    first.into_iter().flat_map(move |a| second.map(|b| (a, b)))
}
