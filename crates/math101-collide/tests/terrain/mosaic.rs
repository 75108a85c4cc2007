//! Edits whose edges all lie on the sides and diagonals of one grid, so that they tie all the time.
//! A mosaic of triangles gives the exact area, length of surface and number of islands, and a seam
//! or a sliver would add to the last two.

use std::collections::BTreeSet;
use std::f64::consts::FRAC_1_SQRT_2;

use math101_collide::glam::{Affine2, IVec2};
use math101_collide::prelude::*;

use crate::common::{Rng, block};
use crate::{SITES, exposed_edges};

const SIDE: i32 = 14;

/// A cell, and which of its sides the triangle has.
type Triangle = (i32, i32, usize);

const WAYS: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];

fn inner_point((x, y, side): Triangle) -> Vec2 {
    vec2(x as f32, y as f32) + 0.5 + WAYS[side].as_vec2() / 3.0
}

/// With the length of the edge between them.
fn neighbors((x, y, side): Triangle) -> [(Triangle, f64); 3] {
    let across = (x + WAYS[side].x, y + WAYS[side].y, (side + 2) % 4);
    let beside = |turn: usize| ((x, y, (side + turn) % 4), FRAC_1_SQRT_2);
    [(across, 1.0), beside(1), beside(3)]
}

fn islands(mut rest: BTreeSet<Triangle>) -> Vec<Vec<Triangle>> {
    let mut islands = Vec::new();
    while let Some(first) = rest.pop_first() {
        let (mut island, mut pending) = (Vec::new(), vec![first]);
        while let Some(own) = pending.pop() {
            island.push(own);
            pending.extend(neighbors(own).iter().filter_map(|other| rest.take(&other.0)));
        }
        islands.push(island);
    }
    islands
}

/// A box, a diamond or half a square, and the triangles that it covers at `at`.
fn brush(rng: &mut Rng, at: Vec2) -> (Shape, BTreeSet<Triangle>) {
    let [a, b] = [(); 2].map(|()| f32::from(rng.0.u8(1..4)));
    let corners = match rng.0.u8(..3) {
        0 => block((0.0, 0.0), (a, b)).corners().to_vec(),
        1 => vec![Vec2::ZERO, vec2(a, a), vec2(a - b, a + b), vec2(-b, b)],
        _ => vec![Vec2::ZERO, vec2(a, 0.0), vec2(0.0, a * rng.pick(&[1.0, -1.0]))],
    };
    let cells = (-4..SIDE + 7).flat_map(|x| (-4..SIDE + 7).map(move |y| (x, y)));
    let all = cells.flat_map(|(x, y)| (0..4).map(move |side| (x, y, side)));
    let covered = all.filter(|&own| outline_contains(&corners, inner_point(own) - at)).collect();
    (Polygon::new(&corners).unwrap().into(), covered)
}

#[test]
fn edits_that_tie_leave_no_seam_and_no_sliver() {
    let (mut rng, mut fallen) = (Rng::new(7), 0);
    for round in 0..96 {
        let site = SITES[round % SITES.len()];
        let turn = if round < 4 * SITES.len() { Rot2::IDENTITY } else { rng.rotation() };
        let place = |shape: &Shape, at: Vec2| {
            let shape = shape.transformed(Affine2::from_scale(Vec2::splat(site.unit))).unwrap();
            Collider::new(shape).at(Pose::new(site.point(turn * at), turn))
        };
        let side = SIDE as f32;
        let bedrock = place(&block((-9.0, -9.0), (30.0, 0.25)).into(), Vec2::ZERO);
        let mut terrain = Compound::from_rings(&[]).unwrap();
        terrain.fill(&place(&block((0.0, 0.0), (side, side)).into(), Vec2::ZERO)).unwrap();
        let mut solid: BTreeSet<Triangle> = (0..4 * SIDE * SIDE)
            .map(|n| (n % SIDE, n / SIDE % SIDE, (n / SIDE / SIDE) as usize))
            .collect();

        for edit in 0..70 {
            let at = (rng.point(side / 2.0) + side / 2.0).round();
            let (shape, covered) = brush(&mut rng, at);
            let shape = place(&shape, at);
            if rng.0.u8(..3) == 0 {
                terrain.fill(&shape).unwrap();
                solid.extend(covered);
            } else {
                terrain.carve(&shape).unwrap();
                solid.retain(|own| !covered.contains(own));
            }
            let context = format!("round {round}, edit {edit}, {site:?}");
            if edit % 16 == 15 {
                let mut loose = islands(solid.clone());
                loose.retain(|island| {
                    island.iter().all(|&(_, y, side)| y > 0 || (y, side) == (0, 1))
                });
                let taken = terrain.take_loose(&terrain.bounds(), &bedrock).unwrap();
                assert_eq!(taken.len(), loose.len(), "{context}");
                loose.iter().flatten().for_each(|own| _ = solid.remove(own));
                fallen += taken.len();
            }

            let open = solid.iter().flat_map(|&own| neighbors(own));
            let surface: f64 =
                open.filter(|other| !solid.contains(&other.0)).map(|other| other.1).sum();
            let edges = exposed_edges(&terrain);
            let unit = f64::from(site.unit);
            let length = edges.iter().map(|[from, to]| from.distance(*to)).sum::<f64>() / unit;
            let area = f64::from(terrain.area()) / unit / unit;
            assert!((length - surface).abs() < 0.3, "{length} for {surface}: {context}");
            assert!((area - solid.len() as f64 / 4.0).abs() < 0.1, "{area}: {context}");
            assert_eq!(terrain.islands().len(), islands(solid.clone()).len(), "{context}");
        }
    }
    assert!(fallen > 200, "{fallen}");
}
