//! Every query on concrete shape types gives the same bits as through `Shape`.
//!
//! Only a build without debug assertions compiles a query for the caller's own types, so run this
//! with `cargo test --profile shipped -p math101-collide --test typed`.

#![cfg(not(debug_assertions))]

mod common;

use std::fmt::Debug;

use common::Rng;
use math101_collide::prelude::*;
use math101_collide::{Convex, Posed};

const CASES: usize = 2000;

/// Random inputs. A third of the numbers are multiples of a half, which makes ties.
struct Inputs(Rng);

impl Inputs {
    fn point(&mut self) -> Vec2 {
        let point = self.0.point(1.5);
        self.0.pick(&[point, point, (point * 2.0).round() / 2.0])
    }

    fn radius(&mut self) -> f32 {
        let radius = self.0.between(0.0, 1.0);
        self.0.pick(&[radius, 0.5, 0.0])
    }

    fn pose(&mut self) -> Pose {
        let rotations = [self.0.rotation(), Rot2::IDENTITY, Rot2::from_direction(Vec2::Y)];
        Pose::new(self.point(), self.0.pick(&rotations))
    }

    fn polygon(&mut self) -> Polygon {
        // The hull of 60 points mostly has over 8 vertices, which takes another path.
        let points = self.0.pick(&[3, 5, 8, 60]);
        let (polygon, center) = (self.0.polygon(points, 1.0), self.point());
        let moved: Vec<Vec2> = polygon.vertices().map(|vertex| vertex + center).collect();
        convex_hull(&moved).unwrap().rounded(self.radius())
    }
}

trait ShapeType: Convex + Clone + Debug + Into<Shape> {
    fn random(inputs: &mut Inputs) -> Self;

    /// `at` is an inherent method, which generic code cannot name.
    fn posed(&self, pose: Pose) -> Posed<'_, Self>;
}

/// `Debug` prints two numbers the same only if they have the same bits.
fn pair_answers(a: &impl Convex, b: &impl Convex, motion: Vec2) -> String {
    let at_rest = (overlaps(a, b), contact(a, b), contact_within(a, b, 0.25), separation(a, b));
    let lists = (contacts(a, b), contacts_within(a, b, 0.25), overlapping_parts(a, b));
    let casts = (sweep(a, motion, b), time_of_impact(a, motion, 1.0, b, Vec2::ZERO, 0.0));
    let batch: Vec<usize> = overlapping_among(a, std::slice::from_ref(b)).collect();
    format!("{:?}", (at_rest, lists, casts, batch))
}

fn single_answers(shape: &impl Convex, from: Vec2, to: Vec2) -> String {
    let ray = Ray::between(from, to);
    let points = (contains(shape, to), closest_point(shape, to));
    let lines = (raycast(&ray, shape), clip_segment(&Segment::new(from, to), shape));
    let batches = (raycast_among(&ray, std::slice::from_ref(shape)), raycast_many(&[ray], shape));
    format!("{:?}", (points, lines, batches))
}

fn check_pair<A: ShapeType, B: ShapeType>() {
    let (inputs, mut hits) = (&mut Inputs(Rng::new(1)), 0);
    for _ in 0..CASES {
        let (a, b, motion) = (&A::random(inputs), &B::random(inputs), inputs.point() * 2.0);
        let (p, q) = (inputs.pose(), inputs.pose());
        let typed = [
            pair_answers(a, b, motion),
            pair_answers(&a.posed(p), b, motion),
            pair_answers(a, &b.posed(q), motion),
            pair_answers(&a.posed(p), &b.posed(q), motion),
        ];
        let (a, b): (&Shape, &Shape) = (&a.clone().into(), &b.clone().into());
        let through_shape = [
            pair_answers(a, b, motion),
            pair_answers(&a.at(p), b, motion),
            pair_answers(a, &b.at(q), motion),
            pair_answers(&a.at(p), &b.at(q), motion),
        ];
        assert_eq!(typed, through_shape, "{a:?} at {p:?}, {b:?} at {q:?}, {motion}");
        hits += usize::from(overlaps(a, b));
    }
    assert!((CASES / 10..CASES * 9 / 10).contains(&hits), "{hits} hits test too little");
}

fn check_single<S: ShapeType>() {
    let inputs = &mut Inputs(Rng::new(2));
    for _ in 0..CASES {
        let (shape, pose) = (&S::random(inputs), inputs.pose());
        let (from, to) = (inputs.point() * 2.0, inputs.point());
        let typed = [single_answers(shape, from, to), single_answers(&shape.posed(pose), from, to)];
        let shape: &Shape = &shape.clone().into();
        let through_shape =
            [single_answers(shape, from, to), single_answers(&shape.at(pose), from, to)];
        assert_eq!(typed, through_shape, "{shape:?} at {pose:?}, from {from} to {to}");
    }
}

macro_rules! shape_types {
    ($($test:ident: $type:ty = |$inputs:ident| $random:expr;)*) => {
        fn check_all_pairs<A: ShapeType>() {
            $(check_pair::<A, $type>();)*
        }

        $(
            impl ShapeType for $type {
                fn random($inputs: &mut Inputs) -> Self {
                    $random
                }

                fn posed(&self, pose: Pose) -> Posed<'_, Self> {
                    self.at(pose)
                }
            }

            #[test]
            fn $test() {
                check_single::<$type>();
                check_all_pairs::<$type>();
            }
        )*
    };
}

shape_types! {
    a_circle_answers_as_a_shape: Circle = |inputs| Self::new(inputs.point(), inputs.radius());
    a_box_answers_as_a_shape: Aabb = |inputs| Self::from_corners(inputs.point(), inputs.point());
    a_segment_answers_as_a_shape: Segment = |inputs| Self::new(inputs.point(), inputs.point());
    a_capsule_answers_as_a_shape: Capsule =
        |inputs| Self::new(inputs.point(), inputs.point(), inputs.radius());
    a_polygon_answers_as_a_shape: Polygon = |inputs| inputs.polygon();
}
