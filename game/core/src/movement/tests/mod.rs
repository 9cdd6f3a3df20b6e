//! The controller's behaviour. Expected values are worked out from the `athletic` numbers.

mod edges;
mod jumping;
mod running;
mod slopes;
mod steps;
mod tuning;
