//! An outline is refused, or broken into parts that have its area.

#![no_main]

use libfuzzer_sys::arbitrary::Unstructured;
use math101_collide::prelude::*;
use math101_fuzz::points;

fn edges(ring: &[Vec2]) -> impl Iterator<Item = [[f64; 2]; 2]> {
    let wide = |point: &Vec2| point.to_array().map(f64::from);
    ring.iter().zip(ring.iter().cycle().skip(1)).map(move |(a, b)| [wide(a), wide(b)])
}

fn area(ring: &[Vec2]) -> f64 {
    edges(ring).map(|[a, b]| (a[0] - b[0]) * (a[1] + b[1]) / 2.0).sum::<f64>().abs()
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let bytes = &mut Unstructured::new(data);
    let outer = points(bytes, 40);
    let holes: Vec<Vec<Vec2>> =
        (0..bytes.int_in_range(0..=3).unwrap_or(0)).map(|_| points(bytes, 8)).collect();
    let Ok(compound) = Compound::from_outline(&outer, &holes) else { return };

    let part_area = |part: &Shape| match part {
        Shape::Polygon(polygon) => area(&polygon.vertices().collect::<Vec<_>>()),
        _ => unreachable!("the parts of an outline are polygons"),
    };
    let found: f64 = compound.parts().map(part_area).sum();
    let wanted = area(&outer) - holes.iter().map(|hole| area(hole)).sum::<f64>();
    let largest = holes
        .iter()
        .flatten()
        .chain(&outer)
        .map(|p| f64::from(p.abs().max_element()))
        .fold(0.0, f64::max);
    assert!(
        (found - wanted).abs() <= 1e-5 * largest * largest,
        "{found} {wanted} {outer:?} {holes:?}"
    );
});
