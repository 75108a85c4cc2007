//! The queries, through the public API.

mod api;
mod batches;
mod brute_force;
mod cases;
mod casts;
#[path = "../common/mod.rs"]
mod common;
mod crossings;
mod hostile;
mod manifolds;
mod properties;
mod shapes;
