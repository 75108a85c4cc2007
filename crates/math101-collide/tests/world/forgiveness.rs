//! Corner correction, the reach for walls, and ceilings that stop a jump.

use math101_collide::prelude::*;

use crate::scene::{Scene, for_each_scene, standing, upright};

fn nudging(scene: &Scene, mover: Mover) -> Mover {
    mover.corner_nudge(scene.place.length(4.0))
}

#[test]
fn a_head_slips_past_a_corner_within_the_nudge() {
    for_each_scene(16.0, |mut level| {
        level.floor();
        for (body, caught) in
            standing(12.0, 24.0).iter().flat_map(|own| [0.1, 2.0, 4.0].map(|it| (own, it)))
        {
            let mut scene = level.clone();
            scene.block((6.0 - caught, 30.0), (50.0, 99.0));
            let hero = scene.add(nudging(&scene, scene.walker()), body, 0.0, 0.0);
            let step = scene.slide(hero, vec2(0.0, 40.0));
            assert!(
                step.ceiling.is_none() && (scene.at(hero).y - 40.0).abs() < 0.5,
                "{body:?} {caught}: {step:?}"
            );
            assert!(
                (scene.at(hero).x + caught).abs() < scene.tolerance,
                "{body:?} {caught}: {step:?}"
            );
        }
        // Too much of the head, no nudge, a wall in the way, and a jump towards the block.
        for (caught, nudge, wall, run) in [
            (4.5, true, -99.0, 0.0),
            (1.0, false, -99.0, 0.0),
            (3.0, true, -8.0, 0.0),
            (-4.0, true, -99.0, 40.0),
        ] {
            let mut scene = level.clone();
            scene.block((6.0 - caught, 30.0), (99.0, 99.0));
            scene.block((-120.0, 0.0), (wall, 99.0));
            let mover = if nudge { nudging(&scene, scene.walker()) } else { scene.walker() };
            let hero = scene.add(mover, &upright(12.0, 24.0), 0.0, 0.0);
            assert!(scene.slide(hero, vec2(run, 40.0)).ceiling.is_some());
            scene.assert_at(hero, run, 6.0);
        }
    });
}

#[test]
fn a_dash_clears_a_lip_but_climbs_no_steep_slope() {
    for_each_scene(16.0, |level| {
        for body in &standing(12.0, 24.0) {
            let mut scene = level.clone();
            scene.block((20.0, -50.0), (99.0, 3.0));
            let hero = scene.add(nudging(&scene, scene.walker()), body, 0.0, 0.0);
            (0..8).for_each(|_| _ = scene.slide(hero, vec2(5.0, 0.0)));
            scene.assert_at(hero, 40.0, 3.0);

            let mut scene = level.clone();
            scene.floor();
            scene.solid(
                Polygon::new(&[vec2(20.0, 0.0), vec2(60.0, 0.0), vec2(60.0, 50.0)]).unwrap(),
            );
            let hero = scene.add(nudging(&scene, scene.walker()), body, 0.0, 0.0);
            scene.players[hero].velocity.x = 100.0;
            scene.run(40);
            assert!(scene.at(hero).y < scene.tolerance, "{body:?}: {}", scene.at(hero));
        }
    });
}

#[test]
fn a_fall_enters_a_shaft_but_stays_on_a_ledge() {
    for_each_scene(16.0, |mut level| {
        level.block((-99.0, -99.0), (0.0, 0.0));
        for (width, falls) in [(12.0, true), (16.0, true), (60.0, false)] {
            let mut scene = level.clone();
            scene.block((width, -99.0), (150.0, 0.0));
            let hero = scene.add(nudging(&scene, scene.walker()), &upright(12.0, 24.0), 3.0, 10.0);
            scene.run(25);
            assert_eq!(scene.at(hero).y < -20.0, falls, "{width}: {}", scene.at(hero));
        }
    });
}

#[test]
fn a_top_down_body_enters_a_door_that_it_nearly_meets() {
    let door = |x, _| if x == 3 { Tile::EMPTY } else { Tile::SOLID };
    let walls = TileGrid::from_fn(7, 4, Vec2::splat(16.0), door).unwrap();
    for_each_scene(16.0, |level| {
        for form in level.place.tiles(&walls) {
            for (width, x, enters) in
                [(16.0, 53.0, true), (16.0, 59.9, true), (12.0, 51.0, true), (16.0, 51.0, false)]
            {
                let mut scene = level.clone();
                scene.world = form.world.clone();
                let hero =
                    scene.add(nudging(&scene, Mover::top_down()), &upright(width, width), x, -20.0);
                (0..30).for_each(|_| _ = scene.slide(hero, vec2(0.0, 1.5)));
                assert_eq!(
                    scene.at(hero).y > 24.0,
                    enters,
                    "{}: {width} from {x}: {}",
                    form.name,
                    scene.at(hero)
                );
            }
        }
    });
}

#[test]
fn a_door_of_its_own_width_takes_it_in_on_a_slanting_course() {
    for_each_scene(16.0, |mut level| {
        level.block((-99.0, 0.0), (48.0, 64.0));
        level.block((64.0, 0.0), (199.0, 64.0));
        for (x, slant) in [(53.0, 0.05), (50.0, 0.2), (20.0, 1.0), (90.0, -1.0), (58.0, 0.02)] {
            for body in &standing(16.0, 20.0) {
                let mut scene = level.clone();
                let hero = scene.add(nudging(&scene, Mover::top_down()), body, x, -30.0);
                (0..50).for_each(|_| _ = scene.slide(hero, vec2(slant, 1.0) * 1.5));
                let at = scene.at(hero);
                assert!(at.y > 10.0 && (at.x - 56.0).abs() < 0.1, "{body:?}, {slant}: {at}");
            }
        }
    });
}

#[test]
fn a_wall_is_reported_within_its_reach() {
    for_each_scene(1.0, |mut level| {
        level.block((-9.0, -1.0), (0.1, 0.0));
        let wall = level.block((1.0, -9.0), (2.0, 9.0));
        for (body, y) in standing(0.8, 1.6).iter().flat_map(|own| [(own, 0.0), (own, 4.0)]) {
            for (mover, reach) in [level.walker(), Mover::top_down()]
                .into_iter()
                .flat_map(|own| [0.0, 0.55, 0.65].map(|it| (own, it)))
            {
                let mut scene = level.clone();
                let hero = scene.add(mover.wall_reach(scene.place.length(reach)), body, 0.0, y);
                let found = scene.slide(hero, Vec2::ZERO).wall.map(|own| own.collider);
                // From above, the floor is a wall too.
                if y > 0.0 || mover != Mover::top_down() {
                    assert_eq!(found, (reach > 0.6).then_some(wall), "{body:?} at {y}, {mover:?}");
                }
                scene.assert_at(hero, 0.0, y);
            }
        }
    });
}

#[test]
fn a_jump_stops_at_a_sloped_ceiling_if_asked_to() {
    for_each_scene(1.0, |mut level| {
        level.floor();
        level.solid(Polygon::new(&[vec2(-4.0, 0.5), vec2(4.0, 4.5), vec2(-4.0, 4.5)]).unwrap());
        for (body, slides) in standing(0.8, 1.6).iter().flat_map(|own| [(own, true), (own, false)])
        {
            let mut scene = level.clone();
            let hero = scene.add(scene.walker().slides_on_ceiling(slides), body, 0.0, 0.0);
            let step = scene.slide(hero, vec2(0.0, 3.0));
            assert!(step.ceiling.is_some());
            assert_eq!(scene.at(hero).x > scene.tolerance, slides, "{body:?}");
            let speed = step.clip_velocity(scene.place.direction(Vec2::Y)).length();
            assert_eq!(speed > 0.001, slides);
        }
    });
}
