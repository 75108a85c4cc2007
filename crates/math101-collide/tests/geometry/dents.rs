//! A body that barely dents a level is barely deep in it. The depths pass through the contact
//! tolerance, which differs from one edge and one normal to the next.

use math101_collide::prelude::*;

use crate::common::Rng;

/// The colliders of a level within 50 of (0, 0), and a joint of it to aim at.
type Level = (Vec<Collider>, Vec2);

fn judge(seed: u64, level: fn(&mut Rng) -> Level) {
    let (mut rng, mut dents) = (Rng::new(seed), 0);
    for _ in 0..500 {
        let ((colliders, joint), mut world) = (level(&mut rng), World::new());
        let pose = Pose::new(rng.point(1.0) * rng.pick(&[0.0, 400.0]), rng.rotation());
        for collider in colliders {
            world.insert(collider.at(pose), ()).unwrap();
        }
        let (body, start) = (rng.shape(15.0), pose.position + rng.rotation().direction() * 100.0);
        let motion = pose.transform_point(joint) - start;
        let Some(hit) = world.sweep(&body.at(start), motion, Filter::SOLID) else { continue };
        for step in 0..40_u8 {
            let sunk =
                start + motion * hit.fraction - hit.normal * f32::from(step * step.min(6)) * 4e-6;
            let body = body.at(sunk);
            let nearest = world.nearest(&body, 0.0, Filter::SOLID).map(|own| -own.distance);
            let contacts = world.contacts(&body, Filter::SOLID);
            let depths: Vec<f32> =
                contacts.into_iter().map(|own| own.manifold.depth).chain(nearest).collect();
            assert!(depths.iter().all(|&depth| depth < 0.01), "{body:?} after {hit:?}: {depths:?}");
            dents += u32::from(!depths.is_empty());
        }
    }
    assert!(dents > 10_000, "{dents}");
}

#[test]
fn in_a_polyline() {
    judge(141, |rng| {
        let star = rng.star(9, 10.0, 50.0);
        (vec![Collider::new(Compound::from_polyline(&star[..6]).unwrap())], star[2])
    });
}

#[test]
fn in_loose_segments() {
    judge(142, |rng| {
        let star = rng.star(9, 10.0, 50.0);
        let wall = |ends: &[Vec2]| Collider::new(Segment::new(ends[0], ends[1]));
        (star[..6].windows(2).map(wall).collect(), star[2])
    });
}

#[test]
fn in_an_outline() {
    judge(143, |rng| {
        let star = rng.star(9, 2.0, 50.0);
        (vec![Collider::new(Compound::from_outline(&star, &[]).unwrap())], star[2])
    });
}

#[test]
fn in_a_heap_of_shapes() {
    judge(144, |rng| {
        let parts: Vec<Shape> = (0..4).map(|_| rng.shape(35.0)).collect();
        (vec![Collider::new(Compound::new(parts).unwrap())], Vec2::ZERO)
    });
}

#[test]
fn in_tiles() {
    judge(145, |rng| {
        let tile = |_, _| if rng.0.bool() { rng.tile() } else { Tile::EMPTY };
        let grid = TileGrid::from_fn(3, 3, Vec2::splat(12.0), tile).unwrap();
        (vec![Collider::new(grid)], Vec2::splat(12.0))
    });
}
