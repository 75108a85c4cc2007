//! math101, through its public API.

use math101_collide::prelude::*;
use math101_collide::{Convex, Posed};

use crate::entry::{Answer, Entry, entry, gap, yes_or_no};
use crate::inputs::Case;

/// A shape type. `at` is an inherent method, which generic code cannot name without this.
pub(crate) trait Own: Convex + Clone + 'static {
    fn posed(&self, pose: Pose) -> Posed<'_, Self>;
}

macro_rules! own {
    ($($shape:ty),*) => {$(
        impl Own for $shape {
            fn posed(&self, pose: Pose) -> Posed<'_, Self> {
                self.at(pose)
            }
        }
    )*};
}

own!(Circle, Capsule, Polygon, Shape);

fn pairs<A: Own, B: Own>(cases: &[Case<A, B>]) -> impl Iterator<Item = (A, Pose, B, Pose)> {
    cases.iter().map(|case| (case.a.clone(), case.pose_a, case.b.clone(), case.pose_b))
}

fn world_circles(cases: &[Case<Circle, Circle>]) -> impl Iterator<Item = (Circle, Circle)> {
    let place = |circle: Circle, pose: Pose| Circle::new(pose.position, circle.radius);
    pairs(cases).map(move |(a, p, b, q)| (place(a, p), place(b, q)))
}

fn depth<I>(_: &I, found: Option<Manifold>) -> Answer {
    Some(found?.depth)
}

pub(crate) fn overlap<A: Own, B: Own>(cases: &[Case<A, B>]) -> Box<dyn Entry> {
    entry(pairs(cases), |(a, p, b, q)| overlaps(&a.posed(*p), &b.posed(*q)), yes_or_no)
}

pub(crate) fn circle_overlap(cases: &[Case<Circle, Circle>]) -> Box<dyn Entry> {
    entry(world_circles(cases), |(a, b)| overlaps(a, b), yes_or_no)
}

pub(crate) fn box_overlap(cases: &[(Aabb, Aabb)]) -> Box<dyn Entry> {
    entry(cases.iter().copied(), |(a, b)| overlaps(a, b), yes_or_no)
}

pub(crate) fn distance<A: Own, B: Own>(cases: &[Case<A, B>]) -> Box<dyn Entry> {
    entry(
        pairs(cases),
        |(a, p, b, q)| separation(&a.posed(*p), &b.posed(*q)),
        |_, found| gap(found.distance),
    )
}

pub(crate) fn manifold<A: Own, B: Own>(cases: &[Case<A, B>]) -> Box<dyn Entry> {
    entry(pairs(cases), |(a, p, b, q)| contact(&a.posed(*p), &b.posed(*q)), depth)
}

pub(crate) fn unturned_circles(cases: &[Case<Circle, Circle>]) -> Box<dyn Entry> {
    entry(world_circles(cases), |(a, b)| contact(a, b), depth)
}

pub(crate) fn boxes(cases: &[(Aabb, Aabb)]) -> Box<dyn Entry> {
    entry(cases.iter().copied(), |(a, b)| contact(a, b), depth)
}

pub(crate) fn boxes_as_polygons(cases: &[(Aabb, Aabb)]) -> Box<dyn Entry> {
    let polygon = |from: &Aabb| {
        let corners = from.corners().map(|corner| corner - from.center());
        (Polygon::new(&corners).expect("a box is convex"), from.center())
    };
    let inputs = cases.iter().map(|(a, b)| (polygon(a), polygon(b)));
    entry(inputs, |((a, p), (b, q))| contact(&a.at(*p), &b.at(*q)), depth)
}

pub(crate) fn point(cases: &[Case<Circle, Polygon>]) -> Box<dyn Entry> {
    let inputs = pairs(cases).map(|(_, p, b, q)| (p.position, b, q));
    entry(inputs, |(point, b, q)| contains(&b.at(*q), *point), yes_or_no)
}

/// The ray is built in the timed loop: that normalizes it, which the peers do in their casts.
pub(crate) fn ray<B: Own>(cases: &[Case<Circle, B>]) -> Box<dyn Entry> {
    entry(
        cases.iter().map(|case| (case.pose_a.position, case.motion, case.b.clone(), case.pose_b)),
        |(from, motion, b, q)| raycast(&Ray::between(*from, *from + *motion), &b.posed(*q)),
        |(_, motion, ..), hit| Some(hit?.distance / motion.length()),
    )
}

pub(crate) fn unturned_ray(cases: &[Case<Circle, Circle>]) -> Box<dyn Entry> {
    entry(
        world_circles(cases).zip(cases).map(|((a, b), case)| (a.center, case.motion, b)),
        |(from, motion, b)| raycast(&Ray::between(*from, *from + *motion), b),
        |(_, motion, _), hit| Some(hit?.distance / motion.length()),
    )
}

pub(crate) fn cast(cases: &[Case<Polygon, Polygon>]) -> Box<dyn Entry> {
    entry(
        pairs(cases).zip(cases.iter().map(|case| case.motion)),
        |((a, p, b, q), motion)| sweep(&a.at(*p), *motion, &b.at(*q)),
        |_, hit| Some(hit?.fraction),
    )
}
