//! math101, through its public API.

use math101_collide::prelude::*;
use math101_collide::{Convex, Posed};

use crate::entry::{Entry, entry};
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

own!(Circle, Capsule, Polygon);

fn pairs<A: Own, B: Own>(cases: &[Case<A, B>]) -> impl Iterator<Item = (A, Pose, B, Pose)> {
    cases.iter().map(|case| (case.a.clone(), case.pose_a, case.b.clone(), case.pose_b))
}

pub(crate) fn overlap<A: Own, B: Own>(cases: &[Case<A, B>]) -> Box<dyn Entry> {
    entry(pairs(cases), |(a, p, b, q)| overlaps(&a.posed(*p), &b.posed(*q)), |&hit| hit)
}

/// Circles in world space, since the peers' fastest calls use no rotation either.
pub(crate) fn circle_overlap(cases: &[Case<Circle, Circle>]) -> Box<dyn Entry> {
    let place = |circle: Circle, pose: Pose| Circle::new(pose.position, circle.radius);
    let circles = pairs(cases).map(|(a, p, b, q)| (place(a, p), place(b, q)));
    entry(circles, |(a, b)| overlaps(a, b), |&hit| hit)
}

pub(crate) fn box_overlap(cases: &[(Aabb, Aabb)]) -> Box<dyn Entry> {
    entry(cases.iter().copied(), |(a, b)| overlaps(a, b), |&hit| hit)
}

pub(crate) fn distance<A: Own, B: Own>(cases: &[Case<A, B>]) -> Box<dyn Entry> {
    entry(
        pairs(cases),
        |(a, p, b, q)| separation(&a.posed(*p), &b.posed(*q)),
        |s| s.distance <= 0.0,
    )
}

pub(crate) fn manifold<A: Own, B: Own>(cases: &[Case<A, B>]) -> Box<dyn Entry> {
    entry(pairs(cases), |(a, p, b, q)| contact(&a.posed(*p), &b.posed(*q)), Option::is_some)
}

pub(crate) fn point(cases: &[Case<Circle, Polygon>]) -> Box<dyn Entry> {
    let inputs = pairs(cases).map(|(_, p, b, q)| (p.position, b, q));
    entry(inputs, |(point, b, q)| contains(&b.at(*q), *point), |&hit| hit)
}

pub(crate) fn ray<B: Own>(cases: &[Case<Circle, B>]) -> Box<dyn Entry> {
    let inputs = cases.iter().map(|case| {
        let from = case.pose_a.position;
        (Ray::between(from, from + case.motion), case.b.clone(), case.pose_b)
    });
    entry(inputs, |(ray, b, q)| raycast(ray, &b.posed(*q)), Option::is_some)
}

pub(crate) fn cast(cases: &[Case<Polygon, Polygon>]) -> Box<dyn Entry> {
    let inputs = pairs(cases).zip(cases.iter().map(|case| case.motion));
    entry(inputs, |((a, p, b, q), motion)| sweep(&a.at(*p), *motion, &b.at(*q)), Option::is_some)
}
