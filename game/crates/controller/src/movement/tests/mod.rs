//! The controller's behaviour. Expected values are worked out from the `athletic` numbers.

mod crowds;
mod depenetration;
mod edges;
mod hooks;
mod jumping;
mod platforms;
mod running;
mod slopes;
mod steps;
mod sweeps;
mod tuning;
mod walls;

const RATES: [f64; 4] = [30.0, 60.0, 144.0, 240.0];
