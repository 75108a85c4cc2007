//! Each batch gives what a loop over the plain query gives.

use math101_collide::prelude::*;

use crate::common::Rng;

/// Shapes and rays, either at integer coordinates, where many just touch, or scattered. Some are
/// not finite.
fn scene(rng: &mut Rng) -> (Vec<Shape>, Vec<Ray>) {
    let (scale, far) = rng.pick(&[(1.0, 0.0), (1.0, 0.0), (1.0, 3e4), (1e-20, 0.0), (1e25, 0.0)]);
    let (is_integer, count) = (rng.0.bool(), rng.0.usize(..60));
    let point = |rng: &mut Rng, extent: f32| {
        let point = if rng.0.u8(..) == 0 { Vec2::NAN } else { rng.point(extent) };
        scale * if is_integer { point.round() } else { point }
    };
    let shapes = (0..count).map(|_| {
        let (at, size) = (point(rng, 8.0) + far, point(rng, 3.0));
        match rng.0.u8(..4) {
            0 => Circle::new(at, size.x).into(),
            1 => Aabb::from_min_size(at, size).into(),
            2 => Segment::new(at, at + size).into(),
            _ => Polygon::new(&[at, at + size, at + size.perp()])
                .map_or(Circle::new(at, 0.0).into(), Shape::from),
        }
    });
    let shapes = shapes.collect();
    let rays = (0..count).map(|_| {
        let length = scale * rng.pick(&[0.0, 2.0, 5.0, f32::INFINITY]);
        Ray::new(point(rng, 8.0) + far, point(rng, 1.5), length)
    });
    (shapes, rays.collect())
}

#[test]
fn batches_equal_loops() {
    let (mut rng, mut hits) = (Rng::new(1), 0);
    for _ in 0..600 {
        let (shapes, rays) = scene(&mut rng);
        for (shape, ray) in shapes.iter().zip(&rays) {
            let touched = (0..shapes.len()).filter(|&index| overlaps(shape, &shapes[index]));
            assert!(overlapping_among(shape, &shapes).eq(touched), "{shape:?} {shapes:?}");

            let each: Vec<_> = rays.iter().map(|ray| raycast(ray, shape)).collect();
            assert_eq!(raycast_many(&rays, shape), each, "{shape:?} {rays:?}");

            let all =
                (0..).zip(&shapes).filter_map(|(index, shape)| Some((index, raycast(ray, shape)?)));
            let first =
                all.min_by_key(|(_, hit)| (hit.distance.abs().to_bits(), !hit.started_inside));
            assert_eq!(raycast_among(ray, &shapes), first, "{ray:?} {shapes:?}");
            hits += usize::from(first.is_some());
        }
    }
    assert!(hits > 5000, "{hits}");
}

#[test]
fn a_tile_map_goes_into_a_batch() {
    let floor = TileGrid::from_fn(4, 1, Vec2::ONE, |_, _| Tile::SOLID).unwrap();
    let columns = || (-3..9_i8).map(|x| f32::from(x) + 0.5);
    let balls: Vec<Circle> = columns().map(|x| Circle::new(vec2(x, 1.25), 0.25)).collect();
    assert!(overlapping_among(&floor, &balls).eq(3..7));
    let rain: Vec<Ray> = columns().map(|x| Ray::new(vec2(x, 5.0), Vec2::NEG_Y, 4.0)).collect();
    assert!(raycast_many(&rain, &floor).iter().flatten().map(|hit| hit.part).eq(0..4));
}
