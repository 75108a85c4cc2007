//! The queries, through the public API.

mod brute_force;
mod cases;
mod casts;
mod crossings;
mod hostile;
mod manifolds;
mod properties;
mod shapes;
