//! `World::push_apart`. Circles and boxes are judged by closed forms in `f64`.

use math101_collide::WorldError;
use math101_collide::prelude::*;

use crate::common::{Rng, block, bodies};

const WALL: u32 = 1;
const HORDE: u32 = 2;

struct Horde {
    world: World<()>,
    walls: Vec<Aabb>,
    ids: Vec<ColliderId>,
    radii: Vec<f32>,
}

impl Horde {
    fn new(walls: &[Aabb], circles: impl IntoIterator<Item = (Vec2, f32)>) -> Self {
        let mut world = World::new();
        walls.iter().for_each(|&wall| _ = world.insert(Collider::new(wall), ()).unwrap());
        let insert = |(at, radius)| {
            let collider = Collider::new(Circle::new(Vec2::ZERO, radius)).layers(HORDE, WALL);
            (world.insert(collider.at(at), ()).unwrap(), radius)
        };
        let (ids, radii) = circles.into_iter().map(insert).unzip();
        Self { world, walls: walls.to_vec(), ids, radii }
    }

    fn push(&mut self) {
        self.world.push_apart(&self.ids, Filter::SOLID).unwrap();
    }

    fn positions(&self) -> Vec<Vec2> {
        self.ids.iter().map(|&id| self.world.collider(id).unwrap().pose().position).collect()
    }

    /// For each circle, its deepest overlap with another, as a fraction of the smaller diameter.
    fn overlaps(&self) -> Vec<f64> {
        let all: Vec<_> = self.positions().into_iter().zip(&self.radii).enumerate().collect();
        let deepest = |&(a, (at, &radius)): &(usize, (Vec2, &f32))| {
            let others = all.iter().filter(|other| other.0 != a).map(|&(_, (other, &own))| {
                let depth = f64::from(radius + own) - at.as_dvec2().distance(other.as_dvec2());
                depth / f64::from(2.0 * radius.min(own))
            });
            others.fold(0.0, f64::max)
        };
        all.iter().map(deepest).collect()
    }

    fn worst_overlap(&self) -> f64 {
        self.overlaps().into_iter().fold(0.0, f64::max)
    }

    #[track_caller]
    fn assert_clear_of_walls(&self) {
        for (at, &radius) in self.positions().into_iter().zip(&self.radii) {
            for wall in &self.walls {
                let gap = at.clamp(wall.min(), wall.max()).as_dvec2().distance(at.as_dvec2());
                assert!(gap >= f64::from(radius) * 0.999, "{at} is {gap} from {wall:?}");
            }
        }
    }
}

/// Four walls without thickness.
fn room(half: f32) -> [Aabb; 4] {
    let corners = block((-half, -half), (half, half)).corners();
    [0, 1, 2, 3].map(|side| Aabb::from_corners(corners[side], corners[(side + 1) % 4]))
}

#[test]
fn two_part_in_one_call_and_the_smaller_goes_farther() {
    for (radius, share) in [(1.0, 0.5), (3.0, 0.9)] {
        let end = vec2(0.6, 0.8) * (radius + 0.5);
        let mut horde = Horde::new(&[], [(Vec2::ZERO, 1.0), (end, radius)]);
        horde.push();
        let expected = [vec2(-0.3, -0.4) * share, end + vec2(0.3, 0.4) * (1.0 - share)];
        assert!(horde.positions().iter().zip(expected).all(|(at, own)| at.abs_diff_eq(own, 0.003)));
        assert_eq!(horde.worst_overlap(), 0.0);
    }
}

#[test]
fn a_row_against_a_wall_unfolds_away_from_it() {
    let row = (0..6_u8).map(|index| (vec2(0.5 + 0.9 * f32::from(index), 0.0), 0.5));
    let mut horde = Horde::new(&[block((-1.0, -9.0), (0.0, 9.0))], row);
    horde.push();
    for (index, at) in (0_u8..).zip(horde.positions()) {
        assert!(at.abs_diff_eq(vec2(0.5 + f32::from(index), 0.0), 0.03), "{index} is at {at}");
    }
}

#[test]
fn a_crowd_with_room_comes_apart_and_then_rests_at_any_scale() {
    let mut rng = Rng::new(90);
    for scale in [1.0, 1e-3, 64.0] {
        let walls = room(12.0 * scale);
        let circle = |_| ((rng.point(4.0) + 7.0) * scale, rng.between(0.3, 0.7) * scale);
        let mut horde = Horde::new(&walls, (0..300).map(circle));
        for _ in 0..120 {
            horde.push();
            horde.assert_clear_of_walls();
        }
        let rest = horde.positions();
        horde.push();
        assert_eq!(horde.worst_overlap(), 0.0);
        assert!(horde.positions() == rest, "it shivers");
    }
}

#[test]
fn a_pile_in_one_spot_spreads_into_a_disc() {
    let mut horde = Horde::new(&[], [(Vec2::ONE, 0.5); 1000]);
    (0..60).for_each(|_| horde.push());
    let farthest = horde.positions().iter().map(|at| at.distance(Vec2::ONE)).fold(0.0, f32::max);
    // Packed tightly, they would reach 16.6.
    assert!(horde.worst_overlap() < 0.02 && farthest < 25.0, "{farthest}");
}

#[test]
fn a_wave_that_spawns_in_a_crowd_flings_no_one() {
    let crowd = (0..400_u16).map(|index| vec2(f32::from(index % 20), f32::from(index / 20)) - 9.5);
    let mut horde = Horde::new(&[], crowd.chain([Vec2::ZERO; 100]).map(|at| (at, 0.5)));
    for _ in 0..60 {
        let (before, overlaps) = (horde.positions(), horde.overlaps());
        horde.push();
        for ((from, to), overlap) in before.iter().zip(horde.positions()).zip(overlaps) {
            assert!(f64::from(from.distance(to)) < overlap.max(0.5) + 0.01, "{from} to {to}");
        }
    }
    assert!(horde.worst_overlap() < 0.02);
}

#[test]
fn a_point_leaves_a_giant_in_one_call() {
    let mut horde = Horde::new(&[], [(Vec2::X, 0.0), (Vec2::ZERO, 9.0)]);
    horde.push();
    assert!(horde.positions()[0].abs_diff_eq(vec2(9.0, 0.0), 0.01));
}

#[test]
fn a_crowd_without_room_stays_within_its_walls() {
    let mut rng = Rng::new(91);
    let circle = |_| (rng.point(2.0), rng.pick(&[0.1, 0.5, 0.5, 1.0]));
    let mut horde = Horde::new(&room(3.0), (0..200).map(circle));
    for _ in 0..60 {
        horde.push();
        horde.assert_clear_of_walls();
        assert!(horde.positions().iter().all(|at| at.abs().max_element() < 3.0));
    }
}

#[test]
fn two_thousand_actors_flow_through_a_doorway() {
    let walls = [block((0.0, 4.0), (1.0, 99.0)), block((0.0, -99.0), (1.0, -4.0))];
    let (mut rng, mut movers) = (Rng::new(92), vec![Mover::top_down(); 2000]);
    let mut horde = Horde::new(&walls, (0..2000).map(|_| (rng.point(25.0) - vec2(26.0, 0.0), 0.5)));
    // Eight abreast, they would take 1,000 frames without a push from behind.
    for frame in 0..1000 {
        let is_through =
            |world: &World<()>, id| world.collider(id).unwrap().pose().position.x > 2.0;
        let through: Vec<_> =
            horde.ids.extract_if(.., |id| is_through(&horde.world, *id)).collect();
        through.into_iter().for_each(|id| horde.world.remove(id).unwrap());
        if horde.ids.is_empty() {
            return;
        }
        for ((&id, mover), at) in horde.ids.clone().iter().zip(&mut movers).zip(horde.positions()) {
            let way = (vec2(3.0, 0.0) - at).normalize();
            mover.slide_collider(&mut horde.world, id, way * 0.25, Filter::SOLID).unwrap();
        }
        horde.push();
        horde.assert_clear_of_walls();
        if frame % 100 == 50 {
            let mean = horde.overlaps().iter().sum::<f64>() / horde.ids.len().max(1) as f64;
            assert!(mean < 0.12, "they overlap by {mean} of their width");
        }
    }
    panic!("{} are jammed", horde.ids.len());
}

#[test]
fn any_convex_shapes_come_apart_in_a_tile_map() {
    let mut rng = Rng::new(93);
    let is_wall =
        |x: u32, y: u32| x.is_multiple_of(15) || y.is_multiple_of(15) || (x % 5, y % 5) == (2, 2);
    let tile = |x, y| if is_wall(x, y) { Tile::SOLID } else { Tile::EMPTY };
    let grid = TileGrid::from_fn(16, 16, Vec2::ONE, tile).unwrap();
    let mut world = World::new();
    world.insert(Collider::new(grid.clone()), ()).unwrap();
    let mut insert = |index: usize| {
        let shape = if index < 40 { bodies(0.6)[index % 3].clone() } else { rng.shape(0.4) };
        let pose = Pose::new(
            rng.point(0.2) + 4.5,
            if index < 20 { Rot2::IDENTITY } else { rng.rotation() },
        );
        world.insert(Collider::new(shape).at(pose), ()).unwrap()
    };
    let ids: Vec<ColliderId> = (0..100).map(&mut insert).collect();
    for _ in 0..100 {
        world.push_apart(&ids, Filter::SOLID).unwrap();
        for own in ids.iter().map(|&id| world.collider(id).unwrap()) {
            assert!(contact(own, &grid).is_none_or(|own| own.depth < 1e-4), "{own:?}");
            assert!(contains(&block((1.0, 1.0), (15.0, 15.0)), own.bounds().center()));
        }
    }
    world.update();
    assert_eq!(world.touching().filter(|touch| touch.manifold.depth > 1e-3).count(), 0);
}

#[test]
fn walls_are_what_the_filter_and_the_layers_allow() {
    let end = |wall: Collider, filter: Filter<'_, ()>| {
        let mut horde = Horde::new(&[], [(vec2(1.0, 0.0), 1.0), (vec2(2.0, 0.0), 1.0)]);
        horde.world.insert(wall, ()).unwrap();
        horde.world.push_apart(&horde.ids, filter).unwrap();
        (horde.positions()[0].x * 10.0).round() / 10.0
    };
    let wall = Collider::new(block((-9.0, -9.0), (0.0, 9.0)));
    assert_eq!(end(wall.clone(), Filter::SOLID), 1.0);
    assert_eq!(end(wall.clone().sensor(), Filter::SOLID), 0.5);
    assert_eq!(end(wall.clone().layers(4, u32::MAX), Filter::SOLID), 0.5);
    assert_eq!(end(wall.clone(), Filter::SOLID.mask(4)), 0.5);
    assert_eq!(end(wall, Filter::SOLID.only(&|_, ()| false)), 0.5);
}

#[test]
fn one_that_starts_in_a_wall_comes_out() {
    let mut horde = Horde::new(&[block((-9.0, -9.0), (0.0, 9.0))], [(vec2(0.25, 0.0), 1.0)]);
    horde.push();
    assert!(horde.positions()[0].abs_diff_eq(Vec2::X, 0.01));
}

#[test]
fn the_order_of_the_ids_and_the_past_and_size_of_the_world_change_nothing() {
    let mut rng = Rng::new(94);
    let circles: Vec<(Vec2, f32)> = (0..200).map(|_| (rng.point(4.0), 0.5)).collect();
    let [mut first, mut second] = [(); 2].map(|()| Horde::new(&room(5.0), circles.clone()));
    for (&id, &(at, _)) in second.ids.iter().zip(&circles).rev() {
        [at * 9.0, at].into_iter().for_each(|at| second.world.set_pose(id, at).unwrap());
    }
    let far = Collider::new(block((90.0, 0.0), (91.0, 1.0)));
    (0..2000).for_each(|_| _ = second.world.insert(far.clone(), ()).unwrap());
    let mut ids = second.ids.repeat(2);
    rng.0.shuffle(&mut ids);
    first.push();
    second.world.push_apart(&ids, Filter::SOLID).unwrap();
    assert_eq!(first.positions(), second.positions());
}

#[test]
fn a_bad_id_moves_no_one_and_nor_does_one_that_is_switched_off() {
    let mut horde = Horde::new(&[], [(Vec2::ZERO, 1.0), (Vec2::X, 1.0), (Vec2::Y, 1.0)]);
    let (stale, line) = (horde.ids.pop().unwrap(), Compound::from_polyline(&[Vec2::X, Vec2::Y]));
    horde.world.remove(stale);
    let parts = horde.world.insert(Collider::new(line.unwrap()).sensor(), ()).unwrap();
    for (bad, error) in [(stale, WorldError::StaleId(stale)), (parts, WorldError::NotConvex(parts))]
    {
        let ids = [horde.ids[0], horde.ids[1], bad];
        assert_eq!(horde.world.push_apart(&ids, Filter::SOLID), Err(error));
    }
    assert_eq!(horde.world.push_apart(&[], Filter::SOLID), Ok(()));
    horde.world.set_enabled(horde.ids[0], false).unwrap();
    horde.push();
    assert_eq!(horde.positions(), [Vec2::ZERO, Vec2::X]);
}

#[test]
fn points_and_giants_stay_finite() {
    let mut rng = Rng::new(95);
    for _ in 0..200 {
        let lengths = [0.0, 1e-40, 1e-20, 1.0, 1.0, 1e20, 1e35];
        let circle = |_| (rng.point(1.0) * rng.pick(&lengths), rng.pick(&lengths));
        let mut horde = Horde::new(&room(9.0), (0..8).map(circle));
        (0..3).for_each(|_| horde.push());
        assert!(horde.positions().iter().all(|at| at.is_finite()));
    }
}
