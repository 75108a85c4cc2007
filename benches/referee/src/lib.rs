//! Judges a 2D collision library against brute-force `f64` geometry.
//!
//! [`cases`] makes hard inputs, a [`Subject`] answers them, [`judge`] holds each answer to the
//! contract in `docs/conventions.md`, and [`Tally`] counts the faults.

mod arguments;
pub mod cases;
pub mod exact;
pub mod judge;
pub mod subject;
mod tally;

pub use arguments::count_and_seed;
pub use tally::Tally;

/// A position or a vector, as the libraries take it.
pub type Point = [f32; 2];

/// Which of a library's shape types a [`Body`] becomes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// One point and a radius.
    Circle,
    /// An axis-aligned box.
    Aabb,
    /// Two points.
    Segment,
    /// Two points and a radius.
    Capsule,
    /// Three or more points, and perhaps a radius.
    Polygon,
}

/// The convex hull of `points`, grown by `radius` and placed by `pose`.
#[derive(Clone, Debug)]
pub struct Body {
    /// The shape type to ask with.
    pub kind: Kind,
    /// Counter-clockwise. An `Aabb` lists its four corners, the minimum first.
    pub points: Vec<Point>,
    /// Zero for sharp corners.
    pub radius: f32,
    /// Position and angle; `None` where the points are already in world space.
    pub pose: Option<(Point, f32)>,
}

/// The input of a ray cast.
#[derive(Clone, Copy, Debug)]
pub struct Ray {
    /// Where it starts.
    pub origin: Point,
    /// Not normalized.
    pub direction: Point,
    /// How far it reaches, which may be zero or infinite.
    pub length: f32,
}

/// The answer to a contact query.
#[derive(Clone, Debug)]
pub struct Manifold {
    /// From the first body towards the second.
    pub normal: Point,
    /// The penetration depth.
    pub depth: f32,
    /// Each point's position, midway between the surfaces, and its depth.
    pub points: Vec<(Point, f32)>,
}

/// The answer to a distance query.
#[derive(Clone, Copy, Debug)]
pub struct Separation {
    /// Negative where the bodies overlap.
    pub distance: f32,
    /// From the first body towards the second.
    pub normal: Point,
    /// The closest point on the first body.
    pub point_a: Point,
    /// The closest point on the second body.
    pub point_b: Point,
}

/// The answer to a ray cast or a sweep.
#[derive(Clone, Copy, Debug)]
pub struct Hit {
    /// A distance for a ray, a fraction of the motion for a sweep.
    pub at: f32,
    /// Where the bodies meet.
    pub point: Point,
    /// Out of the body that was hit.
    pub normal: Point,
    /// Whether they overlapped before the cast.
    pub started_inside: bool,
}

/// The library under test.
pub trait Subject {
    /// Whether the bodies touch or overlap.
    fn overlaps(&self, a: &Body, b: &Body) -> bool;
    /// The manifold, if they touch or overlap.
    fn contact(&self, a: &Body, b: &Body) -> Option<Manifold>;
    /// The signed distance and the closest points.
    fn separation(&self, a: &Body, b: &Body) -> Separation;
    /// Where the ray first meets the body.
    fn raycast(&self, ray: Ray, body: &Body) -> Option<Hit>;
    /// Where `a`, moving by `motion`, first meets `b`.
    fn sweep(&self, a: &Body, motion: Point, b: &Body) -> Option<Hit>;
}
