//! Compounds and grids against brute force over their parts.

use math101_collide::Collidable;
use math101_collide::prelude::*;

use crate::common::{Rng, block};

/// Each part, with the index that results report as `.part`.
type Parts = Vec<(u32, Shape)>;

fn random_compound(rng: &mut Rng) -> (Compound, Parts) {
    let compound = match rng.0.u8(..3) {
        0 => Compound::from_outline(&rng.star(25, 1.0, 5.0), &[]),
        1 => Compound::from_polyline(&rng.star(25, 1.0, 5.0)),
        _ => Compound::new((0..12).map(|_| {
            let pose = Pose::from(rng.point(4.0));
            rng.shape(1.5).transformed(pose).unwrap()
        })),
    };
    let compound = compound.unwrap();
    (compound.clone(), (0..).zip(compound.parts().cloned()).collect())
}

fn random_grid(rng: &mut Rng) -> (TileGrid, Parts) {
    let (size, fill) = (rng.pick(&[Vec2::ONE, vec2(0.3, 0.7)]), rng.pick(&[0.05, 0.4]));
    let tile = |_, _| if rng.0.f32() < fill { rng.tile() } else { Tile::EMPTY };
    let grid = TileGrid::from_fn(19, 7, size, tile).unwrap();
    let parts =
        (0..19 * 7).filter_map(|part| Some((part, grid.shape(part % 19, part / 19)?))).collect();
    (grid, parts)
}

fn minimum(values: impl Iterator<Item = f32>) -> Option<f32> {
    values.reduce(f32::min)
}

fn assert_near(ours: Option<f32>, expected: Option<f32>, tolerance: f32) {
    let off = ours.zip(expected).map_or(0.0, |(a, b)| (a - b).abs());
    assert!(ours.is_some() == expected.is_some() && off <= tolerance, "{ours:?} {expected:?}");
}

fn compare(
    (a, parts_a, pose_a): (&impl Collidable, &Parts, Pose),
    (b, parts_b, pose_b): (&impl Collidable, &Parts, Pose),
    motion: Vec2,
) {
    let pairs = || {
        parts_a.iter().flat_map(|p| parts_b.iter().map(move |q| (p.1.at(pose_a), q.1.at(pose_b))))
    };
    let overlap = pairs().any(|(p, q)| overlaps(&p, &q));
    assert_eq!((overlaps(a, b), contact(a, b).is_some()), (overlap, overlap));
    assert_eq!(contact(a, b).map(|m| m.depth), contacts(a, b).first().map(|m| m.depth));
    for manifold in contacts(a, b) {
        assert!(manifold.normal.is_normalized() && manifold.depth >= 0.0);
        assert_eq!(manifold.depth, manifold.points()[0].depth);
    }
    let Some(gap) = minimum(pairs().map(|(p, q)| separation(&p, &q).distance)) else { return };
    if gap < -1e-3 {
        assert!(sweep(a, motion, b).unwrap().started_inside && separation(a, b).distance <= 0.0);
    } else if gap > 1e-3 {
        assert_near(Some(separation(a, b).distance), Some(gap), 1e-5);
        assert_eq!(contact_within(a, b, 0.5).is_some(), gap <= 0.5);
        let first = minimum(pairs().filter_map(|(p, q)| Some(sweep(&p, motion, &q)?.fraction)));
        assert_near(sweep(a, motion, b).map(|hit| hit.fraction), first, 1e-4);
    }
}

fn compare_with_shapes(rng: &mut Rng, composite: &impl Collidable, parts: &Parts, pose: Pose) {
    for _ in 0..40 {
        let extent = rng.pick(&[0.2, 1.0, 4.0]);
        let (shape, place) = (rng.shape(extent), rng.pick(&[6.0, 6.0, 40.0]));
        let at = Pose::new(pose.transform_point(rng.point(place)), rng.rotation());
        let motion = pose.transform_point(rng.point(6.0)) - at.position;
        let single = vec![(0, shape.clone())];
        compare((&shape.at(at), &single, at), (composite, parts, pose), motion);
        compare((composite, parts, pose), (&shape.at(at), &single, at), -motion);

        let touched = parts.iter().filter(|part| overlaps(&shape.at(at), &part.1.at(pose)));
        assert_eq!(
            overlapping_parts(&shape.at(at), composite),
            touched.map(|p| p.0).collect::<Vec<_>>()
        );

        let ray = Ray::new(at.position, motion, rng.pick(&[3.0, f32::INFINITY]));
        let hits =
            || parts.iter().filter_map(|part| Some((part.0, raycast(&ray, &part.1.at(pose))?)));
        let ours = raycast(&ray, composite);
        assert_near(ours.map(|hit| hit.distance), minimum(hits().map(|hit| hit.1.distance)), 1e-4);
        if let Some(ours) = ours {
            let (_, own) = hits().find(|hit| hit.0 == ours.part).unwrap();
            assert!((own.distance - ours.distance).abs() < 1e-4);
            assert_eq!(own.started_inside, ours.started_inside);
        }
    }
}

fn random_pose(rng: &mut Rng) -> Pose {
    Pose::new(rng.point(30.0), rng.rotation())
}

#[test]
fn compounds_agree_with_their_parts() {
    let mut rng = Rng::new(15);
    for _ in 0..300 {
        let ((compound, parts), pose) = (random_compound(&mut rng), random_pose(&mut rng));
        compare_with_shapes(&mut rng, &compound, &parts, Pose::IDENTITY);
        compare_with_shapes(&mut rng, &compound.at(pose), &parts, pose);
    }
}

#[test]
fn grids_agree_with_their_tiles() {
    let mut rng = Rng::new(16);
    for _ in 0..300 {
        let ((grid, parts), pose) = (random_grid(&mut rng), random_pose(&mut rng));
        compare_with_shapes(&mut rng, &grid, &parts, Pose::IDENTITY);
        compare_with_shapes(&mut rng, &grid.at(pose), &parts, pose);
    }
}

#[test]
fn pairs_of_composites_agree_with_their_parts() {
    let mut rng = Rng::new(17);
    for _ in 0..500 {
        let (rock, other, map) =
            (random_compound(&mut rng), random_compound(&mut rng), random_grid(&mut rng));
        let [p, q] = [0, 1].map(|_| Pose::new(rng.point(9.0), rng.rotation()));
        let motion = q.position - p.position + rng.point(4.0);
        compare((&rock.0.at(p), &rock.1, p), (&other.0.at(q), &other.1, q), motion);
        compare((&rock.0.at(p), &rock.1, p), (&map.0.at(q), &map.1, q), motion);
        compare((&map.0.at(p), &map.1, p), (&rock.0.at(q), &rock.1, q), motion);
        compare((&map.0.at(p), &map.1, p), (&map.0.at(q), &map.1, q), motion);
    }
}

/// A convex shape gives the same answers whole as in pieces, so there are no ghost collisions on
/// internal edges.
#[test]
fn a_shattered_polygon_acts_as_the_whole_one() {
    let mut rng = Rng::new(18);
    for _ in 0..400 {
        let whole = rng.polygon(12, 10.0);
        let mut shards = vec![whole.clone()];
        for _ in 0..6 {
            let (vertex, anywhere) = (whole.vertices().next().unwrap(), rng.point(6.0));
            let line = Halfspace::new(rng.point(1.0), rng.pick(&[vertex, anywhere, anywhere]));
            let halves = shards.iter().map(|shard| split(shard, &line));
            shards = halves.flat_map(|cut| cut.front.into_iter().chain(cut.back)).collect();
        }
        let shards = Compound::new(shards).unwrap();
        for _ in 0..100 {
            let body = rng.shape(1.5);
            let start = Pose::new(rng.rotation().direction() * 20.0, rng.rotation());
            let motion = rng.point(3.0) - start.position;
            let Some(expected) = sweep(&body.at(start), motion, &whole) else { continue };
            let hit = sweep(&body.at(start), motion, &shards).unwrap();
            assert!(hit.normal.distance(expected.normal) < 0.01, "{hit:?} {expected:?}");

            let sunk = body.at(Pose::from(motion * hit.fraction - hit.normal * 0.01) * start);
            let expected = contact(&sunk, &whole).unwrap();
            let ours = contact(&sunk, &shards).unwrap();
            let left =
                separation(&body.at(Pose::from(ours.push_out()) * sunk.pose()), &whole).distance;
            assert!(left > -1e-3 && ours.depth < 3.0 * expected.depth, "{ours:?} {expected:?}");
        }
    }
}

#[test]
fn deep_inside_a_grid_the_contact_is_that_of_the_single_tile() {
    let grid = TileGrid::from_fn(5, 5, Vec2::ONE, |_, _| Tile::SOLID).unwrap();
    let ball = Circle::new(vec2(2.25, 2.5), 0.125);
    let (ours, own) =
        (contact(&ball, &grid).unwrap(), contact(&ball, &grid.shape(2, 2).unwrap()).unwrap());
    assert_eq!((ours.normal, ours.depth, ours.part), (own.normal, own.depth, 12));
    for direction in [Vec2::X, Vec2::NEG_Y, Vec2::ONE, Vec2::ZERO] {
        for origin in [vec2(2.0, 2.0), vec2(2.0, 2.5), vec2(2.0, 4.75)] {
            let hit = raycast(&Ray::new(origin, direction, 9.0), &grid).unwrap();
            assert!(hit.started_inside && hit.distance == 0.0 && hit.normal.is_normalized());
        }
    }
}

#[test]
fn the_part_is_of_the_second_shape_or_of_the_only_one_with_parts() {
    let row =
        |y: f32| Compound::new([0.0, 3.0, 6.0].map(|x| block((x, y), (x + 1.0, y + 1.0)))).unwrap();
    let (ball, low, high) = (Circle::new(vec2(6.5, 1.0), 0.5), row(0.0), row(0.5));
    assert_eq!([contact(&ball, &low), contact(&low, &ball)].map(|m| m.unwrap().part), [2, 2]);
    assert_eq!(contact(&low, &high.at(vec2(-6.0, 0.0))).unwrap().part, 2);
    assert_eq!(sweep(&low.at(vec2(3.0, -5.0)), vec2(0.0, 9.0), &ball).unwrap().part, 1);
}
