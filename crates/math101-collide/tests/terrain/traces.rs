//! Outlines and hitboxes, against the pixels that they were traced from.

use math101_collide::glam::DVec2;
use math101_collide::prelude::*;
use math101_collide::{TraceError, trace_hitbox, trace_outlines};

use crate::booleans::even_odd;
use crate::common::exact::Exact;
use crate::common::{Rng, block, points};

struct Picture {
    columns: u32,
    rows: u32,
    pixels: Vec<bool>,
}

impl Picture {
    /// Blobs, with more or less noise over them.
    fn random(rng: &mut Rng) -> Self {
        let (columns, rows, noise) =
            (rng.0.u32(1..70), rng.0.u32(1..24), rng.pick(&[0.0, 0.03, 0.5]));
        let size = vec2(columns as f32, rows as f32);
        let blobs = [(); 5].map(|()| ((rng.point(0.5) + 0.5) * size, rng.between(1.0, 9.0)));
        let mut pixel = |index: u32| {
            let at = vec2((index % columns) as f32, (index / columns) as f32);
            let covers = blobs.iter().filter(|(center, radius)| center.distance(at) < *radius);
            (covers.count() % 2 == 1) != (rng.0.f32() < noise)
        };
        Self { columns, rows, pixels: (0..columns * rows).map(&mut pixel).collect() }
    }

    fn is_solid(&self, column: u32, row: u32) -> bool {
        assert!(column < self.columns);
        self.pixels[(row * self.columns + column) as usize]
    }

    /// Each pixel's middle, and whether it is solid.
    fn middles(&self) -> impl Iterator<Item = (Vec2, bool)> {
        let middle =
            |index: u32| vec2((index % self.columns) as f32, (index / self.columns) as f32);
        (0..).zip(&self.pixels).map(move |(index, &is_solid)| (middle(index) + 0.5, is_solid))
    }

    fn trace(&self, tolerance: f32) -> Vec<Vec<Vec2>> {
        trace_outlines(self.columns, self.rows, tolerance, |x, y| self.is_solid(x, y)).unwrap()
    }
}

fn signed_area(ring: &[Vec2]) -> f32 {
    ring.iter().zip(ring.iter().cycle().skip(1)).map(|(a, b)| a.perp_dot(*b) / 2.0).sum()
}

#[test]
fn without_a_tolerance_the_outlines_hold_exactly_the_solid_pixels() {
    let mut rng = Rng::new(18);
    for _ in 0..200 {
        let picture = Picture::random(&mut rng);
        let rings = picture.trace(0.0);
        let solid = Compound::from_rings(&rings).unwrap();
        let count = picture.pixels.iter().filter(|&&own| own).count() as f32;
        assert_eq!(
            (solid.area(), rings.iter().map(|ring| signed_area(ring)).sum()),
            (count, count)
        );
        assert!(picture.middles().all(|(at, is_solid)| contains(&solid, at) == is_solid));
        let outer = rings.iter().filter(|ring| signed_area(ring) > 0.0);
        assert_eq!(outer.count(), solid.islands().len());
    }
}

#[test]
fn simplified_outlines_stay_near_and_keep_their_topology() {
    let (mut rng, mut dropped) = (Rng::new(19), 0);
    for _ in 0..150 {
        let (picture, tolerance) =
            (Picture::random(&mut rng), rng.pick(&[0.5, 0.75, 1.0, 2.5, 99.0]));
        let (exact, rings) = (picture.trace(0.0), picture.trace(tolerance));
        assert_eq!(exact.len(), rings.len());
        for (own, whole) in rings.iter().zip(&exact) {
            assert!(signed_area(own) * signed_area(whole) > 0.0, "{own:?} for {whole:?}");
            let is_near = |at: &Vec2| {
                even_odd(std::slice::from_ref(own), at.as_dvec2(), f64::from(tolerance) + 1e-9)
            };
            assert!(whole.iter().all(|at| is_near(at).is_none()));
            dropped += whole.len() - own.len();
        }
        // Rings that crossed, or a hole that left its island, would count with the wrong sign.
        let solid = Compound::from_rings(&rings).unwrap();
        assert_eq!(
            solid.area(),
            rings.iter().map(|ring| signed_area(ring)).sum::<f32>(),
            "{rings:?}"
        );
        for (at, is_solid) in picture.middles().filter(|&(at, own)| contains(&solid, at) != own) {
            assert_eq!(
                even_odd(&exact, at.as_dvec2(), f64::from(tolerance) + 1e-9),
                None,
                "{is_solid}"
            );
        }
    }
    assert!(dropped > 5000, "{dropped}");
}

#[test]
fn the_tolerance_for_walking_leaves_no_stairs_in_a_slope() {
    for percent in 1..100_u8 {
        let slope = f32::from(percent) / 100.0;
        let rings =
            trace_outlines(300, 400, 1.5, |x, y| y as f32 > 350.0 - x as f32 * slope).unwrap();
        let mut top = rings.concat();
        top.retain(|point| point.y < 400.0);
        top.sort_by(|a, b| a.x.total_cmp(&b.x));
        // A corner beside either end may stay.
        assert!((2..=4).contains(&top.len()), "{rings:?}");
        let mut steps = top.windows(2).map(|ends| (ends[1] - ends[0]).abs());
        assert!(steps.all(|step| step.y <= step.x), "{rings:?}");
    }
}

#[test]
fn pixels_that_meet_at_a_corner_get_an_outline_each() {
    let rings = trace_outlines(2, 2, 0.0, |column, row| column == row).unwrap();
    assert_eq!(
        rings,
        [points([(0, 0), (1, 0), (1, 1), (0, 1)]), points([(1, 1), (2, 1), (2, 2), (1, 2)])]
    );
}

#[test]
fn a_hitbox_holds_every_pixel_in_few_vertices() {
    let mut rng = Rng::new(20);
    for _ in 0..300 {
        let (picture, most) = (Picture::random(&mut rng), rng.pick(&[3, 4, 5, 8, 999]));
        let solid = picture.middles().filter(|own| own.1).map(|own| own.0);
        let corners: Vec<Vec2> =
            solid.flat_map(|at| Aabb::from_center_size(at, Vec2::ONE).corners()).collect();
        let hitbox =
            trace_hitbox(picture.columns, picture.rows, most, |x, y| picture.is_solid(x, y));
        let Ok(hull) = convex_hull(&corners) else {
            assert_eq!(hitbox, Err(TraceError::Blank));
            continue;
        };
        let hitbox = hitbox.unwrap();
        let exact = Exact::new(&hitbox.clone().into(), Pose::IDENTITY);
        assert!(hitbox.vertices().len() <= most);
        assert!(corners.iter().all(|&at| exact.distance(DVec2::from(at)) < 1e-4));
        let excess = [2.3, 1.6, 1.4, 1.1][[3, 4, 5].iter().filter(|&&own| own < most).count()];
        assert!(
            hitbox.area() <= hull.area() * if most == 999 { 1.0 } else { excess },
            "{most} {hull:?}"
        );
    }
    let full = trace_hitbox(5, 3, 4, |_, _| true).unwrap();
    assert_eq!((full.area(), full.bounds()), (15.0, block((0.0, 0.0), (5.0, 3.0))));
    assert_eq!(trace_hitbox(5, 3, 3, |_, _| true).unwrap().area(), 30.0);
}

#[test]
fn bad_pictures_are_refused_before_a_pixel_is_read() {
    let unread = |_, _| -> bool { panic!("a pixel was read") };
    for (columns, rows) in [(131_073, 1), (20_000, 20_000), (u32::MAX, u32::MAX)] {
        assert_eq!(
            trace_outlines(columns, rows, 1.0, unread),
            Err(TraceError::TooLarge { columns, rows })
        );
        assert!(trace_hitbox(columns, rows, 8, unread).unwrap_err().to_string().contains("131072"));
    }
    for tolerance in [f32::NAN, -1.0] {
        assert_eq!(trace_outlines(9, 9, tolerance, unread), Err(TraceError::BadTolerance));
    }
    assert_eq!(trace_hitbox(9, 9, 2, unread), Err(TraceError::TooFewVertices));
    assert_eq!(trace_outlines(0, 9, 1.0, unread), Ok(vec![]));
    let chequers = trace_outlines(2000, 2000, 0.0, |column, row| (column + row) % 2 == 0);
    assert_eq!(chequers, Err(TraceError::TooManyPoints));
}
