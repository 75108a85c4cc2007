//! Tiled's tile layers. `tests/rasterizer` holds their places against Tiled itself.

use math101_collide::Geometry;
use math101_collide::prelude::*;
use math101_levels::{Level, Meaning, Piece, Rules};

use crate::common::*;

const STAIRS: &str = r#"<object><polygon points="0,8 8,8 8,0 16,0 16,16 0,16"/></object>"#;

fn grid(level: &Level) -> &TileGrid {
    level.pieces()[0].collider.grid().unwrap()
}

#[test]
fn all_eight_flips_of_a_tile_go_into_the_grid() {
    let wedge = r#"<object><polygon points="0,16 16,8 16,16"/></object>"#;
    let gids: Vec<u32> = (0..8).map(|flags| 1 | flags << 29).collect();
    let [down, up] = [Rules::default(), Rules::default().y_up()]
        .map(|rules| load(&tile_map(&[wedge], 8, &gids), &rules));
    for (column, gid) in (0..).zip(gids) {
        let mut tile = Tile::slope(0.0, 0.5).flip_y();
        for (flag, flip) in [
            (DIAGONAL, Tile::flip_diagonal as fn(Tile) -> Tile),
            (X, Tile::flip_x),
            (Y, Tile::flip_y),
        ] {
            tile = if gid & flag == 0 { tile } else { flip(tile) };
        }
        assert_eq!(
            (grid(&down).get(column, 0), grid(&up).get(column, 0)),
            (Some(tile), Some(tile.flip_y()))
        );
    }
    assert_eq!((down.pieces().len(), extent(&up)), (1, [0.0, -16.0, 120.0, 0.0]));
}

#[test]
fn a_corner_within_half_a_pixel_of_the_border_is_on_it() {
    let shapes = [
        r#"<object x="-0.4" y="0.5" width="16.1" height="15.9"/>"#,
        r#"<object x="0.3" y="15.8"><polygon points="0,0 15.9,-15.6 15.3,0.4"/></object>"#,
        r#"<object x="0.6" width="15.4" height="16"/>"#,
        // Snapping would flatten this one.
        r#"<object width="16" height="0.25"/>"#,
    ];
    let level = load(&tile_map(&shapes, 4, &[1, 2, 3, 4]), &Rules::default().y_up());
    let grid = grid(&level);
    assert_eq!([grid.get(0, 0), grid.get(1, 0)], [Some(Tile::SOLID), Some(Tile::slope(0.0, 1.0))]);
    assert_eq!(grid.shape(2, 0).unwrap().bounds().min().x, 32.6);
    assert_eq!((grid.shape(3, 0).unwrap().area(), level.pieces().len()), (4.0, 1));
}

#[test]
fn tiles_that_do_not_fit_become_a_compound_whose_parts_know_their_cells() {
    let round = r#"<object width="16" height="16"><ellipse/></object>"#;
    let tall = r#"<object y="-8" width="16" height="24"/>"#;
    let two = r#"<object name="left" width="4" height="4"/><object type="right" x="12" width="4" height="4"/>"#;
    let text = tile_map(&[BLOCK, STAIRS, round, tall, two], 5, &[0, 0, 0, 0, 0, 1, 2 | X, 3, 4, 5]);
    for (rules, scale) in
        [(Rules::default(), Vec2::ONE), (Rules::default().scale(0.25).y_up(), vec2(0.25, -0.25))]
    {
        let level = load(&text, &rules);
        assert!(matches!(level.pieces()[1].collider.geometry(), Geometry::Compound(_)));
        let world = world(&level);
        let drop = |x: f32| {
            let hit = world
                .raycast(&Ray::new(vec2(x, 0.0) * scale, Vec2::Y * scale, 99.0), Filter::ALL)
                .unwrap();
            let cell = world.get(hit.collider).unwrap().cell(hit.part).unwrap();
            (
                hit.point.y / scale.y,
                cell.column,
                cell.row,
                cell.tile.id,
                cell.tile.shape_name.clone() + &cell.tile.shape_class,
            )
        };
        let found = [8.0, 18.0, 30.0, 40.0, 56.0, 66.0, 78.0].map(drop);
        let wanted = [
            (16.0, 0, ""),
            (16.0, 1, ""),
            (24.0, 1, ""),
            (16.0, 2, ""),
            (8.0, 3, ""),
            (16.0, 4, "left"),
            (16.0, 4, "right"),
        ];
        assert_eq!(found, wanted.map(|(y, id, name)| (y, id, 1, id as u32, name.to_owned())));
        assert_eq!([level.pieces()[0].cell(99), level.pieces()[1].cell(99)], [None; 2]);
    }
}

#[test]
fn nothing_catches_on_or_slips_between_the_grid_and_the_compound() {
    let halves = r#"<object width="7" height="16"/><object x="7" width="9" height="16.3"/>"#;
    let notched = r#"<object><polygon points="0,0 16,0 16,16 8,9 0,16"/></object>"#;
    let mut rng = rng(1);
    for _ in 0..40 {
        let gids: Vec<u32> = (0..60).map(|_| rng.u32(1..4) | rng.u32(..2) << 31).collect();
        let offset = vec2(rng.i16(..).into(), rng.i16(..).into()) / 10.0;
        let layer = layer("ground", 60, &gids)
            .replace("name=", &format!(r#"offsetx="{}" offsety="{}" name="#, offset.x, offset.y));
        let (scale, is_y_up) = ([1.0, 0.0625, 0.01, 1.0 / 3.0][rng.usize(..4)], rng.bool());
        let rules = Rules::default().scale(scale);
        let level = load(
            &map("", &(tileset(&[BLOCK, halves, notched]) + &layer)),
            &if is_y_up { rules.y_up() } else { rules },
        );
        let (world, units) = (world(&level), vec2(scale, if is_y_up { -scale } else { scale }));
        let up = Vec2::NEG_Y * units.signum();

        for seam in 1..60_u8 {
            let ray = Ray::new((offset + vec2(f32::from(seam) * 16.0, -9.0)) * units, -up, 99.0);
            assert_eq!(world.raycast(&ray, Filter::SOLID).map(|hit| hit.normal), Some(up));
        }
        let (body, mut mover) =
            (Aabb::from_center_size(Vec2::ZERO, Vec2::splat(10.0 * scale)), Mover::platformer(up));
        let mut position = (offset + vec2(8.0, -5.0)) * units;
        for _ in 0..300 {
            let step = mover.slide(&world, &body, position, vec2(3.0, 1.0) * units, Filter::SOLID);
            assert!(step.ground.is_some() && step.wall.is_none());
            position = step.position;
        }
        assert!((position / units - offset).abs_diff_eq(vec2(908.0, -5.0), 0.1));
    }
}

#[test]
fn an_infinite_map_is_one_grid_unless_its_chunks_lie_far_apart() {
    let chunk = |x: i32, y: i32| {
        format!(r#"<chunk x="{x}" y="{y}" width="3" height="2">0,0,0,0,0,1</chunk>"#)
    };
    for (far, grids) in [(200, 1), (9000, 2), (200_000, 2)] {
        let chunks = chunk(-3, -2) + &chunk(far, far / 5) + &chunk(0, -2);
        let data = format!(
            r#"<layer><data encoding="csv">{chunks}</data></layer><layer><data encoding="csv"/></layer>"#
        );
        let level = load(
            &map(r#"infinite="1" width="1" height="1""#, &(tileset(&[BLOCK]) + &data)),
            &Rules::default().y_up(),
        );
        assert!((grids..2 * grids).contains(&level.pieces().len()));
        assert_eq!(level.bounds().min().x, -48.0);
        for (column, row) in [(-1, -1), (2, -1), (far + 2, far / 5 + 1)] {
            let center = (vec2(column as f32, row as f32) + 0.5) * vec2(16.0, -16.0);
            let piece = piece_at(&level, center.x, center.y).unwrap();
            let cell =
                piece.cell(separation(&Circle::new(center, 0.0), &piece.collider).part).unwrap();
            assert_eq!((cell.column, cell.row), (column, row));
            assert!(piece_at(&level, center.x - 16.0, center.y).is_none());
        }
    }
}

#[test]
fn blocks_fill_the_plane_in_every_orientation_whatever_their_flips() {
    let mut rng = rng(2);
    let stagger = ["x", "y"].map(|axis| {
        ["odd", "even"].map(|index| format!(r#"staggeraxis="{axis}" staggerindex="{index}""#))
    });
    let staggered = stagger.as_flattened().iter().flat_map(|stagger| {
        [
            (format!(r#"staggered" {stagger}"#), 384.0),
            (
                format!(r#"hexagonal" hexsidelength="8" {stagger}"#),
                if stagger.contains(r#""x""#) { 480.0 } else { 512.0 },
            ),
        ]
    });
    let others = [
        (r#"isometric""#.to_owned(), 384.0),
        (r#"oblique" skewx="8" skewy="-6""#.to_owned(), 816.0),
    ];
    for (orientation, area) in staggered.chain(others) {
        let gids: Vec<u32> = (0..81).map(|_| 1 | rng.u32(..16) << 28).collect();
        let attributes = format!(
            r#"tilewidth="32" tileheight="24" width="9" height="9" orientation="{orientation}"#
        );
        let level = load(
            &map(&attributes, &(tileset(&[""]) + &layer("ground", 9, &gids))),
            &Rules::default().all(Meaning::BLOCK),
        );
        let Geometry::Compound(compound) = level.pieces()[0].collider.geometry() else { panic!() };
        // One outline with no hole or crack, round parts that do not overlap.
        let [outline] = &compound.outlines()[..] else { panic!("{orientation}") };
        let enclosed: f32 = outline.windows(2).map(|ends| ends[0].perp_dot(ends[1]) / 2.0).sum();
        assert_eq!([enclosed, compound.area()], [81.0 * area; 2], "{orientation}");
        let [a, b, c, d] = extent(&level);
        assert_eq!(level.bounds(), Aabb::from_corners(vec2(a, b), vec2(c, d)), "{orientation}");
    }
}

/// Tiled 1.8 cannot draw these, so they are worked out here.
#[test]
fn oblique_maps_render_sizes_and_parts_of_pictures() {
    let level = |attributes: &str, set: &str, gids: &[u32]| {
        let tile = r#"<tile id="0" x="5" y="5" width="32" height="64"><image width="99" height="99"/>
            <objectgroup><object x="8" y="16" width="8" height="32"/></objectgroup></tile>"#;
        let tileset =
            format!(r#"<tileset firstgid="1" {set}><tileoffset x="4" y="-8"/>{tile}</tileset>"#);
        extent(&load(&map(attributes, &(tileset + &layer("ground", 2, gids))), &Rules::default()))
    };
    assert_eq!(level("", "", &[1, 0]), [12.0, -40.0, 20.0, -8.0]);
    assert_eq!(level("", r#"tilerendersize="grid""#, &[1, 0]), [6.0, 2.0, 10.0, 10.0]);
    assert_eq!(
        level("", r#"tilerendersize="grid" fillmode="preserve-aspect-fit""#, &[1, 0]),
        [7.0, 2.0, 9.0, 10.0]
    );
    // The bottom left of cell (1, 1) is (16, 32), and the skew adds (2 × 5, 1 × 3).
    assert_eq!(
        level(r#"orientation="oblique" skewx="5" skewy="3""#, "", &[0, 0, 0, 1]),
        [38.0, -21.0, 46.0, 11.0]
    );
}

#[test]
fn an_animated_tile_has_its_first_frames_shapes_or_else_its_own() {
    let frames = |first: u32| {
        format!(
            r#"</objectgroup><animation><frame tileid="{first}"/><frame tileid="0"/></animation><objectgroup>"#
        )
    };
    let shapes = [SLOPE, "", &(BLOCK.to_owned() + &frames(0)), &(BLOCK.to_owned() + &frames(1))];
    let level = load(&tile_map(&shapes, 2, &[3, 4]), &Rules::default().y_up());
    assert_eq!(
        [0, 1].map(|x| grid(&level).get(x, 0).unwrap()),
        [Tile::slope(0.0, 1.0), Tile::SOLID]
    );
}

#[test]
fn layers_of_tiles_meet_other_colliders_but_not_each_other() {
    let layers = layer("a", 1, &[1]) + &layer("b", 1, &[2]);
    let level = load(&map("", &(tileset(&[BLOCK, STAIRS]) + &layers)), &Rules::default());
    assert!(level.pieces().iter().all(|piece| piece.collider.member_bits() == Piece::TILE_BIT));
    let mut world = world(&level);
    assert_eq!(world.update().len(), 0);
    world.insert(Collider::new(Circle::new(vec2(12.0, 12.0), 1.0)), &level.pieces()[0]).unwrap();
    assert_eq!(world.update().len(), 2);
}

#[test]
fn stacked_one_way_tiles_are_each_a_platform_outside_a_grid_too() {
    let platform = r#"<object x="-1" width="18" height="16"><properties><property name="one_way" value="true"/></properties></object>"#;
    let level = load(&tile_map(&[platform], 1, &[1, 1]), &Rules::default());
    let hit = world(&level).raycast(&Ray::new(vec2(8.0, 8.0), Vec2::Y, 99.0), Filter::SOLID);
    assert_eq!(hit.map(|hit| hit.point.y), Some(16.0));
}
