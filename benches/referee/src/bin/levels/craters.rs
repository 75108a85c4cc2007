//! Levels that are carved out of rock and filled again, edit by edit.

use std::f32::consts::TAU;

use math101_collide::prelude::*;
use math101_referee::cases::Rng;
use math101_referee::exact::{Solid, V, along, cross, length, sub};

use crate::level::{Level, Site};
use crate::terrain::{Terrain, edges};

/// Convex, and counter-clockwise.
type Piece = Vec<V>;

/// The judge makes the same edits on convex pieces of its own, in `f64` and without any welding.
pub(crate) fn random(site: Site, rng: &mut Rng) -> Level {
    let Site { unit, area, .. } = site;
    let rock = Aabb::from_center_size(area.center(), area.size() * 2.0);
    let mut compound = Compound::new([rock]).unwrap();
    let mut pieces: Vec<Piece> = vec![site.exact(&rock.corners()).points];
    let is_whole = rng.below(3) == 0;
    for edit in 0..24 {
        let at = Vec2::from(rng.point(5.0));
        let adds = edit > 8 && rng.below(3) == 0;
        let size = if adds { rng.range(0.4, 1.3) } else { rng.range(1.0, 2.6) };
        let corners = if is_whole { whole_corners(at, size, rng) } else { corners(at, size, rng) };
        let corners: Vec<Vec2> = corners.iter().map(|&own| area.center() + own * unit).collect();
        let shape = Polygon::new(&corners).unwrap();
        let exact = site.exact(&corners).points;
        pieces = pieces.into_iter().flat_map(|piece| without(piece, &exact)).collect();
        if adds {
            compound.fill(&shape).unwrap();
            pieces.push(exact);
        } else {
            compound.carve(&shape).unwrap();
        }
    }
    // Edges that tie leave the judge slivers, as wide as the rounding of their corners.
    let least = f64::from(8.0 * f32::EPSILON * rock.size().x);
    pieces.retain(|piece| thickness(piece) > least);
    let solids = pieces.into_iter().map(|points| Solid { points, radius: 0.0 });
    let forms = vec![("a carved compound", vec![site.collider(compound)])];
    Level { site, forms, terrain: Terrain::new(solids, false, unit), platforms: vec![], up: None }
}

/// A crater, a turned square or a spike.
fn corners(at: Vec2, radius: f32, rng: &mut Rng) -> Vec<Vec2> {
    let (count, start) = (rng.pick(&[3_u8, 4, 12, 32]), rng.range(0.0, TAU));
    let way = |step: u8| Vec2::from_angle(start + TAU * f32::from(step) / f32::from(count));
    (0..count).map(|step| at + way(step) * radius).collect()
}

/// A square or a diamond on whole tiles.
fn whole_corners(at: Vec2, size: f32, rng: &mut Rng) -> Vec<Vec2> {
    let arm = rng.pick(&[Vec2::X, Vec2::ONE]) * size.round().max(1.0);
    [arm, arm.perp(), -arm, -arm.perp()].map(|arm| at.round() + arm).to_vec()
}

/// Its area over half its perimeter.
fn thickness(piece: &[V]) -> f64 {
    let twice_area: f64 = edges(piece).map(|(a, b)| cross(sub(a, piece[0]), sub(b, a))).sum();
    twice_area / edges(piece).map(|(a, b)| length(sub(b, a))).sum::<f64>()
}

/// What is on the left of the line from `from` to `to`.
fn left_of(piece: &[V], (from, to): (V, V)) -> Piece {
    let height = |point: V| cross(sub(to, from), sub(point, from));
    let mut left = Vec::new();
    for (a, b) in edges(piece) {
        left.extend((height(a) >= 0.0).then_some(a));
        if height(a) * height(b) < 0.0 {
            left.push(along(a, sub(b, a), height(a) / (height(a) - height(b))));
        }
    }
    left.dedup_by(|a, b| length(sub(*a, *b)) < 1e-9);
    left
}

/// Peels off what is outside each edge of `hole` in turn.
fn without(whole: Piece, hole: &[V]) -> Vec<Piece> {
    let (mut rest, mut outside) = (whole.clone(), Vec::new());
    for (from, to) in edges(hole) {
        outside.push(left_of(&rest, (to, from)));
        rest = left_of(&rest, (from, to));
        if rest.len() < 3 {
            return vec![whole];
        }
    }
    outside.retain(|piece| piece.len() >= 3);
    outside
}
