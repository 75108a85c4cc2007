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

/// The same slide, with the contacts of each tile alone and with those of the grid.
pub(crate) fn ghost_collision() -> Figure {
    let mut canvas =
        figure(&["part by part: it catches on a seam", "on exposed edges: it slides on"])?;
    let grid = TileGrid::from_fn(4, 1, Vec2::splat(4.0), |_, _| Tile::SOLID)?;
    let body = Aabb::from_min_size(vec2(0.4, 4.0), vec2(2.4, 3.2));
    let motion = vec2(0.25, -0.5);
    let mut world = canvas.world();
    for (at, is_one_solid) in [(vec2(1.0, 2.5), false), (vec2(19.0, 2.5), true)] {
        draw_tiles(&mut world, &grid, at, is_one_solid);
        let (mut position, mut sunk, mut manifolds) = (Vec2::ZERO, Vec2::ZERO, Vec::new());
        for _ in 0..44 {
            sunk = position + motion;
            manifolds = if is_one_solid {
                contacts(&body.at(sunk), &grid)
            } else {
                shapes(&grid).filter_map(|shape| contact(&body.at(sunk), &shape)).collect()
            };
            // The longest push on each axis, since two tiles may give the same one.
            let pushes = || manifolds.iter().map(Manifold::push_out);
            position =
                sunk + pushes().fold(Vec2::ZERO, Vec2::min) + pushes().fold(Vec2::ZERO, Vec2::max);
        }
        world.outline(&body.at(at), Stroke::new(VIOLET.with_alpha(0.4), 1.0));
        world.outline(&body.at(at + sunk), Stroke::new(VIOLET, 2.0));
        let above = at + vec2(body.center().x, 8.0);
        world.arrow(above, above + position, Stroke::new(VIOLET, 2.0));
        for manifold in manifolds {
            let points = manifold.points();
            let from = at + points[0].position.midpoint(points[points.len() - 1].position);
            let color = if manifold.normal == Vec2::NEG_Y { GREEN } else { RED };
            world.arrow(from, from - manifold.normal * 1.8, Stroke::new(color, 2.5));
        }
    }
    Ok(canvas)
}

/// The normals that contacts give round each corner, of each tile alone and of the grid.
pub(crate) fn normal_cones() -> Figure {
    const REACH: f32 = 1.2;
    let mut canvas =
        figure(&["part by part: a fan at every corner", "on exposed edges: only at convex ones"])?;
    let grid = TileGrid::from_fn(4, 2, Vec2::splat(3.4), |column, row| match (column, row) {
        (_, 0) | (3, 1) => Tile::SOLID,
        (2, 1) => Tile::slope(0.0, 1.0),
        _ => Tile::EMPTY,
    })?;
    let corners = [(0, 1), (1, 1), (2, 1), (3, 2), (4, 2)]
        .map(|(column, row): (u8, u8)| vec2(column.into(), row.into()) * grid.tile_size());
    // Between the edges' own normals, so that only a corner can give one of these.
    let directions =
        (0..24_u8).map(|step| Rot2::from_angle((15.0 * f32::from(step) + 7.5).to_radians()));
    let mut world = canvas.world();
    for (at, is_one_solid) in [(vec2(2.2, 2.5), false), (vec2(20.2, 2.5), true)] {
        draw_tiles(&mut world, &grid, at, is_one_solid);
        for corner in corners {
            for normal in directions.clone().map(Rot2::direction) {
                let probe = Circle::new(corner + normal * REACH, 0.99 * REACH);
                let is_from_corner = |manifold: Manifold| manifold.normal.dot(normal) < -0.999;
                let margin = 0.02 * REACH;
                let is_real =
                    contacts_within(&probe, &grid, margin).into_iter().any(is_from_corner);
                let is_of_a_part = shapes(&grid)
                    .filter_map(|shape| contact_within(&probe, &shape, margin))
                    .any(is_from_corner);
                if is_real || (is_of_a_part && !is_one_solid) {
                    let stroke = Stroke::new(if is_real { GREEN } else { RED }, 1.5);
                    world.line(at + corner, at + corner + normal * REACH, stroke);
                }
            }
            world.point(at + corner, 6.0, TEXT);
        }
    }
    Ok(canvas)
}

fn shapes(grid: &TileGrid) -> impl Iterator<Item = Shape> {
    grid.cells_in(&grid.bounds()).filter_map(|(column, row, _)| grid.shape(column, row))
}

/// Draws the tiles with their exposed edges, or each with all of its own.
fn draw_tiles(world: &mut Painter<'_>, grid: &TileGrid, at: Vec2, is_one_solid: bool) {
    let seam = if is_one_solid { BLUE.with_alpha(0.15) } else { BLUE };
    for shape in shapes(grid) {
        world.fill(&shape.at(at), BLUE.with_alpha(0.25));
        world.outline(&shape.at(at), Stroke::new(seam, 2.0));
    }
    for line in grid.outlines() {
        world.polyline(&line.iter().map(|&p| p + at).collect::<Vec<_>>(), Stroke::new(BLUE, 2.0));
    }
}

pub(crate) fn depths() -> Figure {
    let mut canvas = figure(&["in the surface", "a little below it", "deep inside"])?;
    let grid = TileGrid::from_fn(7, 6, Vec2::splat(1.4), |_, _| Tile::SOLID)?;
    let mut world = canvas.world();
    for (left, height) in [(1.1, 8.3), (13.1, 6.9), (25.1, 3.5)] {
        let at = vec2(left, 2.0);
        for cell in (0..42).filter_map(|part| grid.cell_bounds(part % 7, part / 7)) {
            world.fill(&cell.at(at), BLUE.with_alpha(0.25));
            world.outline(&cell.at(at), Stroke::new(BLUE.with_alpha(0.3), 1.0));
        }
        world.outline(&grid.bounds().at(at), Stroke::new(BLUE, 2.0));
        let body = Aabb::from_center_size(vec2(4.7, height), Vec2::splat(0.7));
        let push = contact(&body, &grid).ok_or("the box is in the tiles")?.push_out();
        world.outline(&body.at(at), Stroke::new(VIOLET, 2.0));
        world.outline(&body.at(at + push), Stroke::new(VIOLET.with_alpha(0.5), 1.0));
        world.arrow(at + body.center(), at + body.center() + push, Stroke::new(RED, 2.0));
    }
    Ok(canvas)
}
