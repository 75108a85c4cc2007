//! Judges a 2D collision library against brute-force `f64` geometry.
//!
//! [`cases`] makes hard inputs, a [`Subject`] answers them, [`judge`] holds each answer to the
//! contract in the manual's conventions, and [`Tally`] counts the faults.

pub mod cases;
pub mod exact;
pub mod judge;
pub mod subject;
mod tally;

pub use tally::Tally;

pub type Point = [f32; 2];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Circle,
    Aabb,
    Segment,
    Capsule,
    Polygon,
}

/// The convex hull of `points`, grown by `radius` and placed by `pose`.
#[derive(Clone, Debug)]
pub struct Body {
    pub kind: Kind,
    /// Counter-clockwise. An `Aabb` lists its four corners, the minimum first.
    pub points: Vec<Point>,
    pub radius: f32,
    /// Position and angle; `None` where the points are already in world space.
    pub pose: Option<(Point, f32)>,
}

#[derive(Clone, Copy, Debug)]
pub struct Ray {
    pub origin: Point,
    /// Not normalized.
    pub direction: Point,
    pub length: f32,
}

#[derive(Clone, Debug)]
pub struct Manifold {
    /// From the first body towards the second.
    pub normal: Point,
    pub depth: f32,
    /// Each point's position, midway between the surfaces, and its depth.
    pub points: Vec<(Point, f32)>,
}

#[derive(Clone, Copy, Debug)]
pub struct Separation {
    /// Negative where the bodies overlap.
    pub distance: f32,
    pub normal: Point,
    pub point_a: Point,
    pub point_b: Point,
}

#[derive(Clone, Copy, Debug)]
pub struct Hit {
    /// A distance for a ray, a fraction of the motion for a sweep.
    pub at: f32,
    pub point: Point,
    /// Out of the body that was hit.
    pub normal: Point,
    pub started_inside: bool,
}

/// The library under test.
pub trait Subject {
    fn overlaps(&self, a: &Body, b: &Body) -> bool;
    fn contact(&self, a: &Body, b: &Body) -> Option<Manifold>;
    fn separation(&self, a: &Body, b: &Body) -> Separation;
    fn raycast(&self, ray: Ray, body: &Body) -> Option<Hit>;
    fn sweep(&self, a: &Body, motion: Point, b: &Body) -> Option<Hit>;
}
