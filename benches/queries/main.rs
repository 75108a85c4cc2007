//! Times each query beside parry2d and Box2D, and prints the table of ratios.
//!
//! The method is in `docs/performance.md`.

mod box2d;
#[path = "../common/mod.rs"]
mod common;
mod entry;
mod inputs;
mod ours;
mod parry;
#[path = "../common/peers.rs"]
mod peers;
mod table;

use boxdd_sys::ffi;
use inputs::{PAIRS, capsule, casts, circle, pairs, point, polygon};
use table::Table;

fn main() {
    let mut table = Table::new();
    polygons(&mut table);
    simple_shapes(&mut table);
    large_polygons(&mut table);
    table.race.draw("speed-queries.png");
    println!("\n{table}");
}

fn polygons(table: &mut Table) {
    let c = &pairs(PAIRS, polygon, polygon, 0.5);
    table.row("polygon overlap", ours::overlap(c), parry::distance(c), box2d::distance(c));
    let theirs = box2d::manifold(c, ffi::b2CollidePolygons);
    table.row("polygon manifold", ours::manifold(c), parry::polygons(c), theirs);
    table.row("polygon distance", ours::distance(c), parry::distance(c), box2d::distance(c));

    let c = &pairs(PAIRS, polygon, polygon, 0.0);
    table.row(
        "polygon distance, all apart",
        ours::distance(c),
        parry::distance(c),
        box2d::distance(c),
    );

    let c = &pairs(PAIRS, polygon, circle, 0.5);
    let theirs = box2d::manifold(c, ffi::b2CollidePolygonAndCircle);
    table.row("polygon-circle manifold", ours::manifold(c), parry::polygon_circle(c), theirs);

    let c = &pairs(PAIRS, polygon, capsule, 0.5);
    let theirs = box2d::manifold(c, ffi::b2CollidePolygonAndCapsule);
    table.row("polygon-capsule manifold", ours::manifold(c), parry::polygon_capsule(c), theirs);

    let c = &pairs(PAIRS, point, polygon, 0.5);
    table.row("point in polygon", ours::point(c), parry::point(c), box2d::point(c));

    let c = &casts(PAIRS, point, polygon);
    table.row(
        "ray against a polygon",
        ours::ray(c),
        parry::ray(c),
        box2d::ray(c, ffi::b2RayCastPolygon),
    );

    let c = &casts(PAIRS, polygon, polygon);
    table.row("polygon sweep", ours::cast(c), parry::cast(c), box2d::cast(c));
}

fn simple_shapes(table: &mut Table) {
    let c = &inputs::boxes();
    table.row("box overlap", ours::box_overlap(c), parry::box_overlap(c), None);

    let c = &pairs(PAIRS, circle, circle, 0.5);
    table.row("circle overlap", ours::circle_overlap(c), parry::circle_overlap(c), None);
    let theirs = box2d::manifold(c, ffi::b2CollideCircles);
    table.row("circle manifold", ours::manifold(c), parry::circles(c), theirs);

    let c = &pairs(PAIRS, capsule, capsule, 0.5);
    let theirs = box2d::manifold(c, ffi::b2CollideCapsules);
    table.row("capsule manifold", ours::manifold(c), parry::capsules(c), theirs);

    let c = &casts(PAIRS, point, circle);
    table.row(
        "ray against a circle",
        ours::ray(c),
        parry::ray(c),
        box2d::ray(c, ffi::b2RayCastCircle),
    );
}

/// Box2D stops at 8 vertices.
fn large_polygons(table: &mut Table) {
    for count in [100, 1000] {
        let c = &inputs::large_pairs(count);
        table.row(&format!("{count}-gon manifold"), ours::manifold(c), parry::polygons(c), None);
        table.row(&format!("{count}-gon distance"), ours::distance(c), parry::distance(c), None);
        table.row(&format!("{count}-gon sweep"), ours::cast(c), parry::cast(c), None);
    }
}
