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
#[path = "../common/peers/mod.rs"]
mod peers;
mod table;

use boxdd_sys::ffi;
use inputs::{
    LARGE_PAIRS, PAIRS, any_shape, as_shapes, capsule, casts, circle, large_polygon, pairs, point,
    polygon,
};
use table::Table;

fn main() {
    let mut table = Table::new();
    polygons(&mut table);
    simple_shapes(&mut table);
    through_shape(&mut table);
    large_polygons::<100>(&mut table);
    large_polygons::<1000>(&mut table);
    table.race.draw("speed-queries.png");
    println!("\n{table}");
}

fn polygons(table: &mut Table) {
    let c = &pairs(PAIRS, polygon, polygon, 0.5);
    table.row("polygon overlap", ours::overlap(c), parry::overlap(c), box2d::overlap(c));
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

    let c = &inputs::resting_boxes();
    table.row("resting box manifold", ours::boxes(c), parry::boxes(c), box2d::boxes(c));
    table.row(
        "resting box manifold, as polygons",
        ours::boxes_as_polygons(c),
        parry::boxes(c),
        box2d::boxes(c),
    );

    let c = &pairs(PAIRS, circle, circle, 0.5);
    table.row("circle overlap", ours::circle_overlap(c), parry::circle_overlap(c), None);
    let theirs = box2d::manifold(c, ffi::b2CollideCircles);
    table.row("circle manifold", ours::manifold(c), parry::circles(c), theirs);
    table.row(
        "circle manifold, unturned",
        ours::unturned_circles(c),
        parry::unturned_circles(c),
        box2d::unturned_circles(c),
    );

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
    table.row(
        "ray against a circle, unturned",
        ours::unturned_ray(c),
        parry::unturned_ray(c),
        box2d::unturned_ray(c),
    );
}

/// Shapes whose types are known only at run time.
fn through_shape(table: &mut Table) {
    let c = &as_shapes(&pairs(PAIRS, polygon, polygon, 0.5));
    table.row("Shape: polygon manifold", ours::manifold(c), parry::shapes(c), box2d::shapes(c));

    let c = &as_shapes(&pairs(PAIRS, circle, circle, 0.5));
    table.row("Shape: circle manifold", ours::manifold(c), parry::shapes(c), box2d::shapes(c));

    let c = &pairs(PAIRS, any_shape, any_shape, 0.5);
    table.row(
        "Shape: mixed overlap",
        ours::overlap(c),
        parry::shape_overlap(c),
        box2d::shape_overlap(c),
    );
    table.row("Shape: mixed manifold", ours::manifold(c), parry::shapes(c), box2d::shapes(c));

    let c = &casts(PAIRS, point, any_shape);
    table.row("Shape: mixed ray", ours::ray(c), parry::shape_ray(c), box2d::shape_ray(c));
}

/// Box2D stops at 8 vertices.
fn large_polygons<const COUNT: u16>(table: &mut Table) {
    let c = &inputs::large_pairs(COUNT);
    table.row(&format!("{COUNT}-gon manifold"), ours::manifold(c), parry::polygons(c), None);
    table.row(&format!("{COUNT}-gon distance"), ours::distance(c), parry::distance(c), None);

    let c = &casts(LARGE_PAIRS, large_polygon::<COUNT>, large_polygon::<COUNT>);
    table.row(&format!("{COUNT}-gon sweep"), ours::cast(c), parry::cast(c), None);
}
