//! One-way and moving platforms.

use math101_collide::prelude::*;

use crate::common::block;
use crate::fixture::{Fixture, for_each_fixture};

fn row_of_tiles(fixture: &mut Fixture, height: f32) -> ColliderId {
    let size = fixture.vector(Vec2::ONE);
    let tile = Tile::slope(0.25, 0.25).one_way(Vec2::Y);
    let tile = if size.y < 0.0 { tile.flip_y() } else { tile };
    let row =
        fixture.insert(Collider::new(TileGrid::from_fn(18, 1, size.abs(), |_, _| tile).unwrap()));
    fixture.move_to(row, vec2(-9.0, height + if size.y < 0.0 { 0.75 } else { -0.25 }));
    row
}

#[test]
fn it_jumps_up_through_platforms_and_drops_one_at_a_time() {
    for_each_fixture(|fixture| {
        let floor = fixture.floor();
        let thin = fixture.platform(Segment::new(vec2(-9.0, 2.0), vec2(9.0, 2.0)));
        let thick = fixture.platform(block((-9.0, 3.5), (9.0, 4.0)));
        let tiles = row_of_tiles(fixture, 6.0);
        assert!((0..52).all(|_| fixture.slide(0.03125, 0.125).hits().is_empty()));
        for (ground, height) in
            [(tiles, 6.0), (thick, 4.0), (thin, 2.0), (floor, 0.0), (floor, 0.0)]
        {
            assert_eq!(fixture.press(0.0, -0.5).ground.unwrap().collider, ground);
            fixture.walk(16, -0.125);
            fixture.walk(16, 0.125);
            fixture.assert_at(1.625, height);
            fixture.mover.drop_through();
            assert_eq!(fixture.slide(0.0, -0.001).ground.is_some(), ground == floor);
        }
    });
}

#[test]
fn it_does_not_sink_through_a_one_way_slope() {
    for_each_fixture(|fixture| {
        fixture.platform(Segment::new(vec2(-9.0, -5.0), vec2(9.0, 5.0)));
        fixture.put(0.0, 1.0);
        fixture.press(0.0, -0.125);
        for _ in 0..10 {
            fixture.walk(200, 0.031);
            fixture.walk(200, -0.031);
        }
    });
}

#[test]
fn it_rides_platforms_in_every_direction() {
    for (is_one_way, velocity) in [false, true]
        .into_iter()
        .flat_map(|is| [(0.25, 0.0), (0.0, 0.75), (-0.125, -0.75)].map(|velocity| (is, velocity)))
    {
        for_each_fixture(|fixture| {
            let (deck, velocity) = (block((-2.0, -0.125), (2.0, 0.0)), Vec2::from(velocity));
            let lift = if is_one_way {
                fixture.platform(deck)
            } else {
                fixture.insert(Collider::new(fixture.shape(deck)))
            };
            fixture.walk(1, 0.0);
            for frame in 1..=40_u8 {
                // Move in two halves: a mover must follow all the motion since its last slide.
                fixture.move_to(lift, velocity * (f32::from(frame) - 0.5));
                fixture.move_to(lift, velocity * f32::from(frame));
                let ground = fixture.slide(0.03125, -0.01).ground.unwrap();
                assert_eq!((ground.collider, fixture.metres(ground.motion)), (lift, velocity));
            }
            fixture.assert_at(40.0 * velocity.x + 1.25, 40.0 * velocity.y);
            assert_eq!(fixture.slide(0.0, 0.0).ground.unwrap().motion, Vec2::ZERO);

            fixture.move_to(lift, Vec2::ZERO);
            fixture.put(9.0, 9.0);
            fixture.slide(0.0, 0.0);
            fixture.assert_at(9.0, 9.0);
        });
    }
}

#[test]
fn it_keeps_its_place_on_a_seesaw() {
    for is_one_way in [false, true] {
        for_each_fixture(|fixture| {
            let deck = block((-6.0, -0.25), (6.0, 0.0));
            let plank = if is_one_way {
                fixture.platform(deck)
            } else {
                fixture.insert(Collider::new(fixture.shape(deck)))
            };
            fixture.put(4.0, 0.0);
            fixture.walk(1, 0.0);
            for frame in 1..=100_u8 {
                let angle = 0.5
                    * Rot2::from_angle(f32::from(frame) / 100.0 * std::f32::consts::TAU)
                        .direction()
                        .y;
                fixture.world.set_pose(plank, fixture.pose(Vec2::ZERO, angle)).unwrap();
                fixture.walk(1, 0.0);
                let expected = Rot2::from_angle(angle) * vec2(4.0, 0.0);
                assert!(fixture.feet().distance(expected) < 0.25, "{} {expected}", fixture.feet());
            }
            assert!(
                fixture.feet().distance(vec2(4.0, 0.0)) < 0.02 + fixture.tolerance,
                "{}",
                fixture.feet()
            );
        });
    }
}

#[test]
fn a_rising_platform_picks_it_up() {
    for_each_fixture(|fixture| {
        fixture.floor();
        let lift = fixture.platform(Segment::new(vec2(-2.0, 0.0), vec2(2.0, 0.0)));
        for frame in 0..20_u8 {
            fixture.move_to(lift, vec2(0.0, 0.375 * f32::from(frame) - 1.0));
            fixture.walk(1, 0.0);
        }
        fixture.assert_at(0.0, 6.125);
    });
}

#[test]
fn a_wall_scrapes_it_off_and_a_ceiling_crushes_it() {
    for_each_fixture(|fixture| {
        let lift = fixture.block((-9.0, -1.0), (9.0, 0.0));
        fixture.block((2.0, 0.25), (3.0, 9.0));
        fixture.block((-9.0, 3.0), (9.0, 3.125));
        fixture.walk(1, 0.0);
        for frame in 1..=16_u8 {
            fixture.move_to(lift, vec2(0.25 * f32::from(frame), 0.0));
            fixture.walk(1, 0.0);
        }
        fixture.assert_at(2.0 - fixture.half_width, 0.0);
        for frame in 1..=11_u8 {
            fixture.move_to(lift, vec2(4.0, 0.25 * f32::from(frame)));
            assert_eq!(fixture.slide(0.0, -0.01).crushed, frame > 8, "{frame}");
            assert!(fixture.feet().y <= 2.0 + fixture.tolerance);
        }
    });
}
