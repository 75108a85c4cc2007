//! Each batch gives what a loop over the plain query gives.

use math101_collide::prelude::*;

use crate::common::Dice;

/// Shapes and rays on whole numbers, where many just touch, or scattered; some are not finite.
fn scene(dice: &mut Dice) -> (Vec<Shape>, Vec<Ray>) {
    let (scale, far) = dice.pick(&[(1.0, 0.0), (1.0, 0.0), (1.0, 3e4), (1e-20, 0.0), (1e25, 0.0)]);
    let (is_whole, count) = (dice.0.bool(), dice.0.usize(..60));
    let point = |dice: &mut Dice, reach: f32| {
        let point = if dice.0.u8(..) == 0 { Vec2::NAN } else { dice.point(reach) };
        scale * if is_whole { point.round() } else { point }
    };
    let shapes = (0..count).map(|_| {
        let (at, size) = (point(dice, 8.0) + far, point(dice, 3.0));
        match dice.0.u8(..4) {
            0 => Circle::new(at, size.x).into(),
            1 => Aabb::from_min_size(at, size).into(),
            2 => Segment::new(at, at + size).into(),
            _ => Polygon::new(&[at, at + size, at + size.perp()])
                .map_or(Circle::new(at, 0.0).into(), Shape::from),
        }
    });
    let shapes = shapes.collect();
    let rays = (0..count).map(|_| {
        let length = scale * dice.pick(&[0.0, 2.0, 5.0, f32::INFINITY]);
        Ray::new(point(dice, 8.0) + far, point(dice, 1.5), length)
    });
    (shapes, rays.collect())
}

#[test]
fn batches_equal_loops() {
    let (mut dice, mut hits) = (Dice::new(1), 0);
    for _ in 0..600 {
        let (shapes, rays) = scene(&mut dice);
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
