//! What the demos share: a command line and a palette.

mod launch;
mod options;
pub mod palette;

pub use launch::launch;

/// Runs every Rust block of the README and the manual as a test.
#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../../README.md")]
    struct Readme;
    #[doc = include_str!("../../docs/how-do-i.md")]
    struct HowDoI;
    #[doc = include_str!("../../docs/queries.md")]
    struct Queries;
    #[doc = include_str!("../../docs/conventions.md")]
    struct Conventions;
    #[doc = include_str!("../../docs/drawing.md")]
    struct Drawing;
    #[doc = include_str!("../../docs/geometry.md")]
    struct Geometry;
    #[doc = include_str!("../../docs/world.md")]
    struct World;
    #[doc = include_str!("../../docs/broad-phase.md")]
    struct BroadPhase;
    #[doc = include_str!("../../docs/mover.md")]
    struct Mover;
}
