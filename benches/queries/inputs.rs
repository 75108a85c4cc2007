//! Seeded inputs, which every library converts to its own types before it is timed.

use std::f32::consts::TAU;

use fastrand::Rng;
use math101_collide::prelude::*;

/// On fewer pairs, the branch predictor learns the answers.
pub(crate) const PAIRS: usize = 65_536;

/// Large polygons take too long for more.
pub(crate) const LARGE_PAIRS: usize = 64;

/// No input comes nearer than this to changing its answer. It is more than the peers' own
/// tolerances, so they have to agree on every one.
const CLEARANCE: f32 = 0.03;

/// Two posed shapes. In casts, the first one moves by `motion`.
pub(crate) struct Case<A, B> {
    pub(crate) a: A,
    pub(crate) pose_a: Pose,
    pub(crate) b: B,
    pub(crate) pose_b: Pose,
    pub(crate) motion: Vec2,
}

pub(crate) type Maker<S> = fn(&mut Rng) -> S;

fn between(rng: &mut Rng, low: f32, high: f32) -> f32 {
    low + (high - low) * rng.f32()
}

fn scatter(rng: &mut Rng, reach: f32) -> Vec2 {
    vec2(between(rng, -reach, reach), between(rng, -reach, reach))
}

fn pose(rng: &mut Rng, position: Vec2) -> Pose {
    Pose::new(position, Rot2::from_angle(between(rng, 0.0, TAU)))
}

pub(crate) fn point(_: &mut Rng) -> Circle {
    Circle::new(Vec2::ZERO, 0.0)
}

pub(crate) fn circle(rng: &mut Rng) -> Circle {
    Circle::new(Vec2::ZERO, between(rng, 0.4, 1.0))
}

pub(crate) fn capsule(rng: &mut Rng) -> Capsule {
    let end = vec2(between(rng, 0.3, 0.8), 0.0);
    Capsule::new(-end, end, between(rng, 0.2, 0.5))
}

pub(crate) fn polygon(rng: &mut Rng) -> Polygon {
    let count = rng.u16(3..=8);
    polygon_of(rng, count)
}

pub(crate) fn large_polygon<const COUNT: u16>(rng: &mut Rng) -> Polygon {
    polygon_of(rng, COUNT)
}

/// A circle, a capsule or a polygon, at random.
pub(crate) fn any_shape(rng: &mut Rng) -> Shape {
    match rng.u8(..3) {
        0 => circle(rng).into(),
        1 => capsule(rng).into(),
        _ => polygon(rng).into(),
    }
}

fn polygon_of(rng: &mut Rng, count: u16) -> Polygon {
    let size = vec2(between(rng, 0.5, 1.0), between(rng, 0.5, 1.0));
    let corner = |index: u16| {
        let angle = (f32::from(index) + between(rng, 0.0, 0.6)) * TAU / f32::from(count);
        Rot2::from_angle(angle).direction() * size
    };
    Polygon::new(&(0..count).map(corner).collect::<Vec<_>>()).expect("points on an ellipse")
}

/// `count` cases, `hit_share` of them hits, in random order. `draw` gives a case and its gap.
fn choose<T>(count: usize, hit_share: f32, mut draw: impl FnMut(&mut Rng) -> (T, f32)) -> Vec<T> {
    let mut rng = Rng::with_seed(101);
    let hits = (count as f32 * hit_share) as usize;
    let mut wanted: Vec<bool> = (0..count).map(|index| index < hits).collect();
    rng.shuffle(&mut wanted);
    let next = |is_hit: bool| loop {
        let (case, gap) = draw(&mut rng);
        if gap.abs() > CLEARANCE && (gap < 0.0) == is_hit {
            return case;
        }
    };
    wanted.into_iter().map(next).collect()
}

fn place<A, B>(rng: &mut Rng, a: A, b: B, reach: f32) -> Case<A, B> {
    let position = scatter(rng, 50.0);
    let offset = scatter(rng, reach);
    let (pose_a, pose_b) = (pose(rng, position + offset), pose(rng, position));
    Case { a, pose_a, b, pose_b, motion: (scatter(rng, 3.0) - offset) * between(rng, 0.5, 2.0) }
}

impl<A: Clone + Into<Shape>, B: Clone + Into<Shape>> Case<A, B> {
    fn gap(&self) -> f32 {
        let (a, b): (Shape, Shape) = (self.a.clone().into(), self.b.clone().into());
        separation(&a.at(self.pose_a), &b.at(self.pose_b)).distance
    }

    /// The gap to all that the first shape covers on its way. NaN, unless it starts well clear.
    fn swept_gap(&self) -> f32 {
        let (start, end) = (self.pose_a.position, self.pose_a.position + self.motion);
        let swept: Shape = match self.a.clone().into() {
            Shape::Polygon(polygon) => {
                let turned = polygon.vertices().map(|point| self.pose_a.rotation * point);
                let points: Vec<Vec2> = turned.flat_map(|p| [start + p, end + p]).collect();
                convex_hull(&points).expect("a polygon has an area").into()
            }
            _ => Segment::new(start, end).into(),
        };
        let b: Shape = self.b.clone().into();
        if self.gap() > CLEARANCE {
            separation(&swept, &b.at(self.pose_b)).distance
        } else {
            f32::NAN
        }
    }
}

/// Pairs that stand near each other, `hit_share` of them overlapping.
pub(crate) fn pairs<A, B>(count: usize, a: Maker<A>, b: Maker<B>, hit_share: f32) -> Vec<Case<A, B>>
where
    A: Clone + Into<Shape>,
    B: Clone + Into<Shape>,
{
    choose(count, hit_share, |rng| {
        let (a, b) = (a(rng), b(rng));
        let case = place(rng, a, b, 2.0);
        let gap = case.gap();
        (case, gap)
    })
}

/// Points or polygons that start apart from a shape and move towards it, half of them hitting.
pub(crate) fn casts<A, B>(count: usize, a: Maker<A>, b: Maker<B>) -> Vec<Case<A, B>>
where
    A: Clone + Into<Shape>,
    B: Clone + Into<Shape>,
{
    choose(count, 0.5, |rng| {
        let (a, b) = (a(rng), b(rng));
        let case = place(rng, a, b, 5.0);
        let gap = case.swept_gap();
        (case, gap)
    })
}

/// Upright boxes in world space, half of them overlapping.
pub(crate) fn boxes() -> Vec<(Aabb, Aabb)> {
    choose(PAIRS, 0.5, |rng| {
        let position = scatter(rng, 50.0);
        let [a, b] = [(); 2].map(|()| {
            Aabb::from_center_size(position + scatter(rng, 1.5), scatter(rng, 0.5) + 1.5)
        });
        ((a, b), separation(&a, &b).distance)
    })
}

/// Unturned boxes, the first lying on the second. Half touch exactly, and half have sunk in a
/// little, as a solver leaves them. The coordinates are multiples of 1/128, so sums are exact.
pub(crate) fn resting_boxes() -> Vec<(Aabb, Aabb)> {
    let mut rng = Rng::with_seed(101);
    let pair = |_| {
        let depth = if rng.bool() { 1.0 / 128.0 } else { 0.0 };
        let mut snapped = |reach: f32| (scatter(&mut rng, reach) * 64.0).round() / 64.0;
        let below = Aabb::from_min_size(snapped(50.0), snapped(0.5) + 1.5);
        let corner = vec2(below.min().x + snapped(0.75).x, below.max().y - depth);
        (Aabb::from_min_size(corner, snapped(0.5) + 1.5), below)
    };
    (0..PAIRS).map(pair).collect()
}

/// The same cases, with each shape in a `Shape`.
pub(crate) fn as_shapes<S: Clone + Into<Shape>>(cases: &[Case<S, S>]) -> Vec<Case<Shape, Shape>> {
    let convert = |&Case { ref a, pose_a, ref b, pose_b, motion }: &Case<S, S>| Case {
        a: a.clone().into(),
        pose_a,
        b: b.clone().into(),
        pose_b,
        motion,
    };
    cases.iter().map(convert).collect()
}

/// A few pairs of polygons with `count` vertices each, half of them overlapping.
pub(crate) fn large_pairs(count: u16) -> Vec<Case<Polygon, Polygon>> {
    choose(LARGE_PAIRS, 0.5, |rng| {
        let (a, b) = (polygon_of(rng, count), polygon_of(rng, count));
        let case = place(rng, a, b, 2.0);
        let gap = case.gap();
        (case, gap)
    })
}
