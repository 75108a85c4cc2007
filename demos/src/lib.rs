//! The demos. Each binary only launches one of [`PROGRAMS`], so that tests, benchmarks and the
//! manual's pictures can run them too.

mod demo;
mod embed;
mod explore;
mod games;
mod lessons;
mod lissajous;
pub mod palette;
mod playground;
#[cfg(feature = "program")]
mod program;
mod rng;
mod shapes;
mod shortcut;
mod stopwatch;
mod ui;

pub use demo::{HZ, Program, Run, STEP};
pub use embed::{Embed, catalog};
pub use explore::EXPLORE;
pub use games::asteroids::ASTEROIDS;
pub use games::beam::BEAM;
pub use games::craters::CRATERS;
pub use games::platformer::PLATFORMER;
pub use games::slicer::SLICER;
pub use games::spacewar::SPACEWAR;
pub use games::swarm::SWARM;
pub use games::toy::TOY;
pub use lessons::LESSONS;
pub use playground::PLAYGROUND;
#[cfg(feature = "program")]
pub use program::launch;
pub use stopwatch::set_clock;
pub use ui::LAYOUT;

/// All demos.
pub const PROGRAMS: [Program; 11] = [
    PLAYGROUND, LESSONS, ASTEROIDS, BEAM, SPACEWAR, PLATFORMER, SLICER, SWARM, TOY, EXPLORE,
    CRATERS,
];

/// Each demo and each lesson, freshly started, with its name.
pub fn every_run() -> impl Iterator<Item = (&'static str, Run)> {
    entries().map(|(program, page, name)| (name, Run::new(program, 0, page)))
}

/// Each demo and lesson: its program, its page in that, and its name.
fn entries() -> impl Iterator<Item = (&'static Program, usize, &'static str)> {
    PROGRAMS.iter().flat_map(|program| {
        let pages = (program.pages)();
        let names = if pages.is_empty() { vec![program.name] } else { pages };
        names.into_iter().enumerate().map(move |(page, name)| (program, page, name))
    })
}

/// Runs every Rust block of the README and the manual as a test.
#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../../README.md")]
    struct Readme;
    #[doc = include_str!("../../crates/math101-core/README.md")]
    struct CoreReadme;
    #[doc = include_str!("../../crates/math101-collide/README.md")]
    struct CollideReadme;
    #[doc = include_str!("../../crates/math101-draw/README.md")]
    struct DrawReadme;
    #[doc = include_str!("../../crates/math101-levels/README.md")]
    struct LevelsReadme;
    #[doc = include_str!("../../docs/levels.md")]
    struct Levels;
    #[doc = include_str!("../../docs/saving.md")]
    struct Saving;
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
    #[doc = include_str!("../../docs/terrain.md")]
    struct Terrain;
    #[doc = include_str!("../../docs/world.md")]
    struct World;
    #[doc = include_str!("../../docs/broad-phase.md")]
    struct BroadPhase;
    #[doc = include_str!("../../docs/mover.md")]
    struct Mover;
    #[doc = include_str!("../../docs/course/1-vectors.md")]
    struct CourseVectors;
    #[doc = include_str!("../../docs/course/2-angles.md")]
    struct CourseAngles;
    #[doc = include_str!("../../docs/course/3-products.md")]
    struct CourseProducts;
    #[doc = include_str!("../../docs/course/4-curves.md")]
    struct CourseCurves;
    #[doc = include_str!("../../docs/course/5-transforms.md")]
    struct CourseTransforms;
    #[doc = include_str!("../../docs/course/6-collision.md")]
    struct CourseCollision;
    #[doc = include_str!("../../docs/course/7-motion.md")]
    struct CourseMotion;
    #[doc = include_str!("../../docs/course/8-numbers.md")]
    struct CourseNumbers;
}
