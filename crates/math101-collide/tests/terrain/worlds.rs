//! Terrain that changes under touches, movers and clones.

use math101_collide::Projectile;
use math101_collide::prelude::*;

use crate::carving::hills;
use crate::common::{Rng, block, bodies};

fn ground(pose: Pose) -> (World<()>, ColliderId) {
    let mut world = World::new();
    let ground = Collider::new(block((-20.0, -10.0), (20.0, 0.0))).at(pose);
    let id = world.insert(ground, ()).unwrap();
    (world, id)
}

#[test]
fn touches_end_and_begin_with_the_ground() {
    let mut rng = Rng::new(16);
    for _ in 0..20 {
        let pose = Pose::new(rng.point(5000.0), rng.rotation());
        let (mut world, id) = ground(pose);
        let at =
            |x: f32, y: f32, radius: f32| Circle::new(pose.transform_point(vec2(x, y)), radius);
        let [mine, bird] = [at(3.0, -2.0, 0.5), at(50.0, 40.0, 0.5)]
            .map(|ball| world.insert(Collider::new(ball), ()).unwrap());
        let news = |world: &mut World<()>| -> Vec<_> {
            world.update().iter().map(|event| (event.kind, event.b)).collect()
        };
        assert_eq!(news(&mut world), [(EventKind::Began, mine)]);
        world.carve(id, &at(3.0, -2.0, 1.0)).unwrap();
        assert_eq!(world.containing(at(3.8, -2.0, 0.0).center, Filter::ALL).count(), 0);
        assert_eq!(news(&mut world), [(EventKind::Ended, mine)]);
        world.fill(id, &at(50.0, 39.0, 1.0)).unwrap();
        assert_eq!(news(&mut world), [(EventKind::Began, bird)]);

        let loose = world.take_loose(id, &at(50.0, 39.0, 1.0), &at(0.0, -9.0, 0.0)).unwrap();
        assert!(loose[0].centroid().distance(vec2(50.0, 39.0)) < 0.01);
        assert_eq!(news(&mut world), [(EventKind::Ended, bird)]);
    }
}

#[test]
fn movers_and_actors_fall_into_a_crater_and_climb_out_of_a_heap() {
    for (body, is_actor) in bodies(1.0).iter().flat_map(|body| [(body, false), (body, true)]) {
        let (mut world, id) = ground(Pose::IDENTITY);
        let (mut mover, mut at) = (Mover::platformer(Vec2::Y), vec2(0.0, 0.6));
        let actor = is_actor.then(|| world.insert(Collider::new(body.clone()).at(at), ()).unwrap());
        let mut settle = |world: &mut World<()>| {
            let steps = (0..60).map(|_| {
                let fall = vec2(0.0, -0.1);
                let step = match actor {
                    Some(actor) => mover.slide_collider(world, actor, fall, Filter::SOLID).unwrap(),
                    None => mover.slide(world, body, at, fall, Filter::SOLID),
                };
                at = step.position;
                world.update();
                step
            });
            let last = steps.last().unwrap();
            assert!(last.ground.is_some() && !last.crushed, "{last:?}");
            last.position.y - 0.5
        };
        assert!(settle(&mut world).abs() < 0.01);
        world.carve(id, &Circle::new(Vec2::ZERO, 3.0)).unwrap();
        assert!((settle(&mut world) + 3.0).abs() < 0.03);
        world.fill(id, &block((-3.0, -4.0), (3.0, -2.75))).unwrap();
        assert!((settle(&mut world) + 2.75).abs() < 0.01);
    }
}

#[test]
fn a_grenade_at_rest_falls_when_its_ground_goes() {
    let (mut world, id) = ground(Pose::IDENTITY);
    let (ball, mut grenade) = (Circle::new(Vec2::ZERO, 0.25), Projectile::new(vec2(0.0, -30.0)));
    let (mut at, mut velocity) = (vec2(0.0, 1.0), Vec2::ZERO);
    let mut settle = |world: &World<()>| {
        for _ in 0..300 {
            let flight =
                grenade.fly(world, &ball, at, velocity, 1.0 / 60.0, Filter::SOLID).unwrap();
            (at, velocity) = (flight.position, flight.velocity);
        }
        at.y - 0.25
    };
    assert!(settle(&world).abs() < 0.01);
    world.carve(id, &Circle::new(Vec2::ZERO, 3.0)).unwrap();
    assert!((settle(&world) + 3.0).abs() < 0.01);
}

#[test]
fn sight_follows_the_craters_until_nothing_is_left() {
    let mut rng = Rng::new(21);
    let (mut world, id) = ground(Pose::IDENTITY);
    let eye = vec2(0.0, -5.0);
    assert_eq!(world.visible_area(eye, 9.0, Filter::SOLID), []);
    world.carve(id, &Circle::new(eye, 1.0)).unwrap();
    for _ in 0..60 {
        world.carve(id, &Circle::new(eye + rng.point(5.0), rng.between(0.3, 1.5))).unwrap();
        let seen = world.visible_area(eye, 9.0, Filter::SOLID);
        for way in [(); 20].map(|()| rng.rotation().direction()) {
            let hit = world.raycast(&Ray::new(eye, way, 8.9), Filter::SOLID);
            let free = hit.map_or(8.9, |hit| hit.distance);
            assert!(outline_contains(&seen, eye + way * (free - 0.001)));
            assert!(hit.is_none() || !outline_contains(&seen, eye + way * (free + 0.001)));
        }
    }
    world.carve(id, &Circle::new(eye, 99.0)).unwrap();
    let open = World::<()>::new().visible_area(Vec2::ZERO, 9.0, Filter::SOLID);
    assert_eq!(world.visible_area(Vec2::ZERO, 9.0, Filter::SOLID), open);
}

#[test]
fn a_clone_keeps_its_own_terrain_and_replays_to_the_same_bits() {
    let mut rng = Rng::new(17);
    let terrain = Compound::from_outline(&hills(1000, &mut rng), &[]).unwrap();
    let mut world = World::new();
    let id = world.insert(Collider::new(terrain.clone()), ()).unwrap();
    let mut saved = world.clone();
    let craters = [(); 100].map(|()| Circle::new(vec2(50.0, 15.0) + rng.point(12.0), 1.5));
    craters.iter().for_each(|crater| world.carve(id, crater).unwrap());
    assert_eq!(saved.collider(id), Some(&Collider::new(terrain)));

    for crater in &craters {
        saved = saved.clone();
        saved.carve(id, crater).unwrap();
    }
    assert_eq!(saved.collider(id), world.collider(id));
}
