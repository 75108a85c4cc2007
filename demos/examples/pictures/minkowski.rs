//! The figure of `docs/ARCHITECTURE.md`.

use math101_collide::prelude::*;
use math101_demos::palette::{BLUE, FAINT, GREEN, TEXT, VIOLET, YELLOW};
use math101_draw::prelude::*;

use crate::{Figure, figure};

fn edges(polygon: &Polygon) -> Vec<(Vec2, Vec2)> {
    let points: Vec<Vec2> = polygon.vertices().collect();
    points.iter().copied().zip(points.iter().copied().cycle().skip(1)).collect()
}

fn label(world: &mut Painter<'_>, position: Vec2, text: &str, color: Color) {
    world.text(position, text, TextStyle::new(color, 14.0).anchor(Vec2::splat(0.5)));
}

pub(crate) fn walk() -> Figure {
    let mut canvas = figure(&["two cores", "b - a has the edges of both", "pick, then walk"])?;
    let a = Polygon::new(&[vec2(0.0, 0.0), vec2(-2.4, 0.4), vec2(-1.2, -2.0)])?;
    let b = Polygon::new(&[vec2(1.6, 1.9), vec2(4.0, 1.3), vec2(4.6, 3.6), vec2(1.9, 4.1)])?;
    let differences = b.vertices().flat_map(|q| a.vertices().map(move |p| q - p));
    let difference = convex_hull(&differences.collect::<Vec<_>>())?;
    let world = &mut canvas.world();

    let (at, nearest) = (vec2(4.8, 5.4), separation(&a, &b));
    for (core, name, color) in [(&a, "a", VIOLET), (&b, "b", BLUE)] {
        world.fill(&core.at(at), color.with_alpha(0.25));
        world.outline(&core.at(at), Stroke::new(color, 2.0));
        label(world, at + core.centroid(), name, color);
    }
    world.arrow(at + nearest.point_a, at + nearest.point_b, Stroke::new(GREEN, 2.0));

    let [whole, walked] = [vec2(14.2, 3.8), vec2(27.0, 3.8)];
    for origin in [whole, walked] {
        world.fill(&difference.at(origin), FAINT.with_alpha(0.15));
        world.point(origin, 7.0, TEXT);
        label(world, origin - Vec2::Y * 0.7, "origin", TEXT);
    }
    for (from, to) in edges(&difference) {
        let is_of_b = edges(&b).iter().any(|&(p, q)| (q - p).abs_diff_eq(to - from, 0.001));
        world.line(whole + from, whole + to, Stroke::new(if is_of_b { BLUE } else { VIOLET }, 2.0));
    }

    // How far the origin lies in front of an edge's line.
    let gap = |&(from, to): &(Vec2, Vec2)| (to - from).normalize().perp().dot(from);
    let widest = edges(&difference).into_iter().max_by(|a, b| gap(a).total_cmp(&gap(b)));
    let (from, to) = widest.ok_or("a polygon has edges")?;
    let along = (to - from).normalize();
    let foot = walked + from - along * from.dot(along);
    let vertex = walked + closest_point(&difference, Vec2::ZERO);
    world.outline(&difference.at(walked), Stroke::new(FAINT, 1.0));
    world.polyline(&[walked, foot, vertex], Stroke::new(YELLOW.with_alpha(0.5), 1.0));
    world.line(walked + from, walked + to, Stroke::new(YELLOW, 3.0));
    label(world, walked + from.midpoint(to) + vec2(1.4, -1.3), "1. widest gap", YELLOW);
    world.arrow(walked, vertex, Stroke::new(GREEN, 2.0));
    world.point(vertex, 9.0, GREEN);
    label(world, vertex + vec2(-3.1, 1.0), "2. nearest vertex", GREEN);
    Ok(canvas)
}
