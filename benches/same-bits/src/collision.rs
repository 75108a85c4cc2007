//! The queries, level geometry, the world and the mover.

use math101_collide::prelude::*;

use crate::Script;

/// A star-shaped ring around the origin, with radii from `inner` to 1.
fn ring(script: &mut Script, count: u16, inner: f32) -> Vec<Vec2> {
    let corner = |index: u16| {
        let rotation =
            Rot2::from_angle(f32::from(index) * std::f32::consts::TAU / f32::from(count));
        rotation.direction() * (1.0 - (1.0 - inner) * script.number().abs())
    };
    (0..count).map(corner).collect()
}

fn polygon(script: &mut Script, count: u16) -> Polygon {
    convex_hull(&ring(script, count, 0.8)).expect("a ring has an area")
}

pub(crate) fn shape(script: &mut Script) -> Shape {
    let (a, b, radius) = (script.point(1.0), script.point(1.0), script.number().abs() / 2.0);
    match script.below(7) {
        0 => Circle::new(a, radius).into(),
        1 => Aabb::from_corners(a, b).into(),
        2 => Segment::new(a, b).into(),
        3 => Capsule::new(a, b, radius).into(),
        4 => polygon(script, 3).rounded(radius).into(),
        5 => polygon(script, 40).into(),
        _ => polygon(script, 7).into(),
    }
}

pub(crate) fn queries(script: &mut Script) {
    for _ in 0..3000 {
        let (a, b, motion) = (shape(script), shape(script), script.point(4.0));
        script.record((
            contact(&a, &b),
            sweep(&a, motion, &b),
            a.area(),
            a.centroid(),
            a.inertia(),
        ));
        let (a, b) = (&a.at(script.pose(2.0)), &b.at(script.pose(1.0)));
        script.record((overlaps(a, b), contact_within(a, b, 0.25), separation(a, b), a.bounds()));
        script.record((sweep(a, motion, b), raycast(&Ray::between(-motion, motion), b)));
        script.record(time_of_impact(a, motion, motion.x, b, Vec2::ZERO, -1.0));
    }
    // Queries on concrete types are inlined into the caller, so they run different code than
    // `Shape`.
    for _ in 0..1000 {
        let (a, b, at) = (polygon(script, 5), polygon(script, 8), script.pose(2.0));
        let (ball, pill) = (Circle::new(at.position, 0.5), Capsule::new(Vec2::NEG_X, Vec2::X, 0.3));
        let (ray, moved) = (Ray::new(2.0 * at.position, script.point(1.0), 9.0), &a.at(at));
        script.record((contact(moved, &b), contact(&ball, &b), contact(&pill.at(at), &b)));
        script.record((overlaps(moved, &b), raycast(&ray, moved), raycast(&ray, &ball)));
        let cut = Halfspace::new(at.position, script.point(0.5));
        script.record((clip(&a, &b), split(&b, &cut), grow(&a, at.position.x / 4.0)));
    }
}

pub(crate) fn levels(script: &mut Script) {
    let kinds =
        [Tile::SOLID, Tile::slope(0.0, 1.0), Tile::slope(0.5, 0.0), Tile::SOLID.one_way(Vec2::Y)];
    let tile = |_, row: u32| {
        let kind = if row == 0 { 0 } else { script.below(20) };
        kinds.get(usize::from(kind)).copied().unwrap_or_default()
    };
    let grid = TileGrid::from_fn(32, 16, Vec2::ONE, tile).expect("a small grid");
    let coast: Vec<Vec2> = ring(script, 200, 0.5).iter().map(|point| point * 3.0).collect();
    let rock = Compound::from_outline(&coast, &[ring(script, 5, 0.5)]).expect("a star with a hole");
    script.record((&rock, rock.outlines(), grid.outlines(), simplify_outline(&coast, 0.5)));

    let mut world = World::new();
    world.insert(Collider::new(grid).at(vec2(-16.0, -8.0)), ()).expect("it is finite");
    let wheel = world.insert(Collider::new(rock), ()).expect("it is finite");
    let mut walkers: Vec<_> = (0..8)
        .map(|index| {
            let mover = if index < 6 {
                Mover::platformer(Vec2::Y).step_height(0.4)
            } else {
                Mover::top_down()
            };
            (mover, shape(script), script.point(7.0))
        })
        .collect();
    for frame in 0..150_u8 {
        let turn = Rot2::from_angle(f32::from(frame) / 100.0);
        world.set_pose(wheel, Pose::new(turn.direction(), turn)).expect("it is finite");
        for (mover, body, position) in &mut walkers {
            let motion = script.point(0.3) - Vec2::Y / 8.0;
            let step = mover.slide(&world, body, *position, motion, Filter::SOLID);
            *position = step.position;
            script.record((step, world.nearest(&body.at(*position), 3.0, Filter::ALL)));
        }
    }
}

/// Large enough for the `parallel` feature to use its threads.
pub(crate) fn crowd(script: &mut Script) {
    let mut world = World::new();
    let insert = |_| {
        world.insert(Collider::new(shape(script)).at(script.pose(14.0)), ()).expect("it is finite")
    };
    let mut ids: Vec<ColliderId> = (0..1000).map(insert).collect();
    for moving in [1000, 20, 500, 1000] {
        for &id in ids.iter().take(moving) {
            let pose = world.collider(id).expect("it is there").pose() * script.pose(0.2);
            world.set_pose(id, pose).expect("it is finite");
        }
        world.remove(ids.swap_remove(script.below(900).into()));
        script.record(world.update());
        assert!(world.touching().count() > 2048);
        world.touching().for_each(|touch| script.record(touch));
    }
    let rays: Vec<Ray> =
        (0..2000).map(|_| Ray::new(script.point(20.0), script.point(1.0), 9.0)).collect();
    script.record(world.raycast_many(&rays, Filter::ALL));
    let boxes: Vec<Aabb> = world.iter().map(|(_, collider, ())| collider.bounds()).collect();
    script.record(PairFinder::new().find(&boxes));
    rays[..50].iter().for_each(|ray| script.record(raycast_among(ray, &boxes)));
}
