//! One-way and moving platforms.

use math101_collide::prelude::*;

use crate::common::block;
use crate::stage::{Stage, on_every_stage};

fn row_of_tiles(stage: &mut Stage, height: f32) -> ColliderId {
    let size = stage.vector(Vec2::ONE);
    let tile = Tile::slope(0.25, 0.25).one_way(Vec2::Y);
    let tile = if size.y < 0.0 { tile.flip_y() } else { tile };
    let row =
        stage.insert(Collider::new(TileGrid::from_fn(18, 1, size.abs(), |_, _| tile).unwrap()));
    stage.move_to(row, vec2(-9.0, height + if size.y < 0.0 { 0.75 } else { -0.25 }));
    row
}

#[test]
fn it_jumps_up_through_platforms_and_drops_one_at_a_time() {
    on_every_stage(|stage| {
        let floor = stage.floor();
        let thin = stage.platform(Segment::new(vec2(-9.0, 2.0), vec2(9.0, 2.0)));
        let thick = stage.platform(block((-9.0, 3.5), (9.0, 4.0)));
        let tiles = row_of_tiles(stage, 6.0);
        assert!((0..52).all(|_| stage.slide(0.03125, 0.125).hits().is_empty()));
        for (ground, height) in
            [(tiles, 6.0), (thick, 4.0), (thin, 2.0), (floor, 0.0), (floor, 0.0)]
        {
            assert_eq!(stage.press(0.0, -0.5).ground.unwrap().collider, ground);
            stage.walk(16, -0.125);
            stage.walk(16, 0.125);
            stage.assert_at(1.625, height);
            stage.mover.drop_through();
            assert_eq!(stage.slide(0.0, -0.001).ground.is_some(), ground == floor);
        }
    });
}

#[test]
fn it_does_not_sink_through_a_one_way_slope() {
    on_every_stage(|stage| {
        stage.platform(Segment::new(vec2(-9.0, -5.0), vec2(9.0, 5.0)));
        stage.put(0.0, 1.0);
        stage.press(0.0, -0.125);
        for _ in 0..10 {
            stage.walk(200, 0.031);
            stage.walk(200, -0.031);
        }
    });
}

#[test]
fn it_rides_platforms_every_way() {
    for (is_one_way, way) in [false, true]
        .into_iter()
        .flat_map(|is| [(0.25, 0.0), (0.0, 0.75), (-0.125, -0.75)].map(|way| (is, way)))
    {
        on_every_stage(|stage| {
            let (deck, way) = (block((-2.0, -0.125), (2.0, 0.0)), Vec2::from(way));
            let lift = if is_one_way {
                stage.platform(deck)
            } else {
                stage.insert(Collider::new(stage.shape(deck)))
            };
            stage.walk(1, 0.0);
            for frame in 1..=40_u8 {
                // In two halves: a mover must see all that happened since its last slide.
                stage.move_to(lift, way * (f32::from(frame) - 0.5));
                stage.move_to(lift, way * f32::from(frame));
                let ground = stage.slide(0.03125, -0.01).ground.unwrap();
                assert_eq!((ground.collider, stage.metres(ground.motion)), (lift, way));
            }
            stage.assert_at(40.0 * way.x + 1.25, 40.0 * way.y);
            assert_eq!(stage.slide(0.0, 0.0).ground.unwrap().motion, Vec2::ZERO);

            stage.move_to(lift, Vec2::ZERO);
            stage.put(9.0, 9.0);
            stage.slide(0.0, 0.0);
            stage.assert_at(9.0, 9.0);
        });
    }
}

#[test]
fn it_keeps_its_place_on_a_seesaw() {
    for is_one_way in [false, true] {
        on_every_stage(|stage| {
            let deck = block((-6.0, -0.25), (6.0, 0.0));
            let plank = if is_one_way {
                stage.platform(deck)
            } else {
                stage.insert(Collider::new(stage.shape(deck)))
            };
            stage.put(4.0, 0.0);
            stage.walk(1, 0.0);
            for frame in 1..=100_u8 {
                let angle = 0.5
                    * Rot2::from_angle(f32::from(frame) / 100.0 * std::f32::consts::TAU)
                        .direction()
                        .y;
                stage.world.set_pose(plank, stage.pose(Vec2::ZERO, angle)).unwrap();
                stage.walk(1, 0.0);
                let expected = Rot2::from_angle(angle) * vec2(4.0, 0.0);
                assert!(stage.feet().distance(expected) < 0.25, "{} {expected}", stage.feet());
            }
            assert!(
                stage.feet().distance(vec2(4.0, 0.0)) < 0.02 + stage.tolerance,
                "{}",
                stage.feet()
            );
        });
    }
}

#[test]
fn a_rising_platform_picks_it_up() {
    on_every_stage(|stage| {
        stage.floor();
        let lift = stage.platform(Segment::new(vec2(-2.0, 0.0), vec2(2.0, 0.0)));
        for frame in 0..20_u8 {
            stage.move_to(lift, vec2(0.0, 0.375 * f32::from(frame) - 1.0));
            stage.walk(1, 0.0);
        }
        stage.assert_at(0.0, 6.125);
    });
}

#[test]
fn a_wall_scrapes_it_off_and_a_ceiling_crushes_it() {
    on_every_stage(|stage| {
        let lift = stage.block((-9.0, -1.0), (9.0, 0.0));
        stage.block((2.0, 0.25), (3.0, 9.0));
        stage.block((-9.0, 3.0), (9.0, 3.125));
        stage.walk(1, 0.0);
        for frame in 1..=16_u8 {
            stage.move_to(lift, vec2(0.25 * f32::from(frame), 0.0));
            stage.walk(1, 0.0);
        }
        stage.assert_at(2.0 - stage.half_width, 0.0);
        for frame in 1..=11_u8 {
            stage.move_to(lift, vec2(4.0, 0.25 * f32::from(frame)));
            assert_eq!(stage.slide(0.0, -0.01).crushed, frame > 8, "{frame}");
            assert!(stage.feet().y <= 2.0 + stage.tolerance);
        }
    });
}
