//! The figures of `docs/geometry.md`.

use math101_collide::prelude::*;
use math101_demos::palette::{BLUE, GREEN, RED, TEXT, VIOLET, YELLOW};
use math101_draw::prelude::*;

use crate::{Figure, figure};

pub(crate) fn outline() -> Figure {
    let mut canvas = figure(&["an outline with a hole", "Compound::from_outline", "split"])?;
    let ring =
        |points: &[(u8, u8)]| points.iter().map(|&(x, y)| vec2(x.into(), y.into())).collect();
    let outer: Vec<Vec2> =
        ring(&[(2, 2), (9, 2), (11, 6), (10, 10), (8, 10), (7, 7), (5, 7), (3, 10), (1, 7)]);
    let rock = Compound::from_outline(&outer, &[ring(&[(4, 3), (8, 4), (7, 5), (4, 5)])])?;
    let mut world = canvas.world();
    let mut draw = |compound: &Compound, at: Vec2, color: Color, shows_parts: bool| {
        for part in compound.parts().filter(|_| shows_parts) {
            world.fill(&part.at(at), color.with_alpha(0.25));
            world.outline(&part.at(at), Stroke::new(color.with_alpha(0.5), 1.0));
        }
        for line in compound.outlines() {
            world.polyline(
                &line.iter().map(|&p| p + at).collect::<Vec<_>>(),
                Stroke::new(color, 2.0),
            );
        }
    };
    draw(&rock, Vec2::ZERO, TEXT, false);
    draw(&rock, vec2(12.0, 0.0), BLUE, true);
    let pieces = rock.split(&Halfspace::new(vec2(-0.05, 1.0), vec2(6.0, 7.8)));
    for (piece, color) in pieces.front.iter().zip([GREEN, YELLOW]) {
        draw(piece, vec2(24.0, 0.8), color, true);
    }
    draw(&pieces.back[0], vec2(24.0, 0.0), BLUE, true);
    Ok(canvas)
}

pub(crate) fn tiles() -> Figure {
    let mut canvas = figure(&["tile by tile: a seam pushes sideways", "TileGrid: one solid"])?;
    let rows = ["########", ".....//#", "......./", "==......"];
    let tile = |x: u32, y: u32| match (rows[y as usize].as_bytes()[x as usize], x) {
        (b'#', _) | (b'/', 6) => Tile::SOLID,
        (b'/', 5) => Tile::slope(0.0, 1.0),
        (b'/', _) => Tile::slope(0.0, 0.5),
        (b'=', _) => Tile::slope(0.25, 0.25).one_way(Vec2::Y),
        _ => Tile::EMPTY,
    };
    let grid = TileGrid::from_fn(8, 4, vec2(2.0, 2.0), tile)?;
    let shapes: Vec<Shape> = (0..32).filter_map(|part| grid.shape(part % 8, part / 8)).collect();
    let body = Aabb::from_corners(vec2(4.4, 1.55), vec2(6.2, 4.4));
    let by_tile = shapes.iter().filter_map(|shape| contact(&body, shape)).collect();

    let mut world = canvas.world();
    for (at, manifolds) in [(vec2(1.0, 2.5), by_tile), (vec2(19.0, 2.5), contacts(&body, &grid))] {
        for shape in &shapes {
            world.fill(&shape.at(at), BLUE.with_alpha(0.25));
            if at.x < 18.0 {
                world.outline(&shape.at(at), Stroke::new(BLUE, 2.0));
            }
        }
        for line in grid.outlines().iter().filter(|_| at.x > 18.0) {
            world.polyline(
                &line.iter().map(|&p| p + at).collect::<Vec<_>>(),
                Stroke::new(BLUE, 2.0),
            );
        }
        world.outline(&body.at(at), Stroke::new(VIOLET, 2.0));
        for manifold in manifolds {
            let from = at + manifold.points()[0].position.midpoint(manifold.points()[1].position);
            world.arrow(from, from - manifold.normal * 1.6, Stroke::new(RED, 2.5));
        }
    }
    Ok(canvas)
}

pub(crate) fn depths() -> Figure {
    let mut canvas = figure(&["in the surface", "below it, in a top tile", "in an inner tile"])?;
    let grid = TileGrid::from_fn(5, 4, vec2(2.0, 2.0), |_, _| Tile::SOLID)?;
    let mut world = canvas.world();
    for (left, height) in [(1.0, 7.9), (13.0, 6.8), (25.0, 4.8)] {
        let at = vec2(left, 2.2);
        for cell in (0..20).filter_map(|part| grid.cell_bounds(part % 5, part / 5)) {
            world.fill(&cell.at(at), BLUE.with_alpha(0.25));
            world.outline(&cell.at(at), Stroke::new(BLUE.with_alpha(0.3), 1.0));
        }
        world.outline(&grid.bounds().at(at), Stroke::new(BLUE, 2.0));
        let body = Aabb::from_center_size(vec2(4.55, height), Vec2::splat(0.8));
        let push = contact(&body, &grid).ok_or("the box is in the tiles")?.push_out();
        world.outline(&body.at(at), Stroke::new(VIOLET, 2.0));
        world.outline(&body.at(at + push), Stroke::new(VIOLET.with_alpha(0.5), 1.0));
        world.arrow(at + body.center(), at + body.center() + push, Stroke::new(RED, 2.0));
    }
    Ok(canvas)
}
