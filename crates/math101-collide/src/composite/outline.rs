//! Joins the exposed edges of a solid into lines.

use alloc::vec;
use alloc::vec::Vec;
use core::f32::consts::TAU;
use core::ops::ControlFlow::{Break, Continue};

use math101_core::raw::{AsView, distance_to_edge, hull_polygon};
use math101_core::{Aabb, Rot2, Shape, Vec2, shortest_turn};

use super::compound::Compound;
use super::grid::TileGrid;
use super::part_set::PartSet;
use super::surface::edge::Edge;
use super::surface::hiding::{EdgeFrame, each_remainder};
use crate::broad::bvh::Bvh;
use crate::broad::obb_tree::{Obb, ObbTree};
use crate::math::aabb::Bounds;
use crate::math::tolerance::{NEARLY_PARALLEL_COS, ROUNDING_ERROR};

impl Compound {
    /// The surface as lines to draw, without the internal edges between parts.
    ///
    /// A closed line ends with its first point, and has the solid on its left. A circle is drawn
    /// with 64 chords.
    #[must_use]
    pub fn outlines(&self) -> Vec<Vec<Vec2>> {
        match flattened(self) {
            Some(flat) => trace(&PartSet::of_compound(&flat)),
            None => trace(&PartSet::of_compound(self)),
        }
    }
}

impl TileGrid {
    /// The surface as lines to draw, without the internal edges between tiles.
    ///
    /// A closed line ends with its first point, and has the solid on its left. One-way tiles get
    /// lines of their own.
    #[must_use]
    pub fn outlines(&self) -> Vec<Vec<Vec2>> {
        trace(&PartSet::of_grid(self))
    }
}

const CHORDS: f32 = 64.0;

/// The points of an edge's surface: its two ends, or those of the chords round an arc.
fn points(edge: Edge) -> impl Iterator<Item = Vec2> + Clone {
    let is_arc = edge.from == edge.to && edge.radius > 0.0;
    let first = if is_arc { edge.before } else { edge.normal };
    let [start, end] = [first, edge.normal].map(|normal| Rot2::from_direction(normal).angle());
    let turn = shortest_turn(start, end).abs();
    let chords = ((turn / TAU * CHORDS + 0.99) as u16).max(1);
    (0..=chords).map(move |step| match step {
        _ if step == chords => edge.to + edge.normal * edge.radius,
        _ => {
            let normal = Rot2::from_angle(turn * f32::from(step) / f32::from(chords)) * first;
            edge.from + normal * edge.radius
        }
    })
}

/// Visits the surface near `area` as lines in world space, and whether they are one-way.
pub(crate) fn each_line(solid: &PartSet<'_>, area: &Aabb, visit: &mut dyn FnMut(Vec2, Vec2, bool)) {
    let place = |point: Vec2| solid.pose.map_or(point, |pose| pose.transform_point(point));
    solid.edges_in(&area.to_local(solid.pose), &mut |edge| {
        let points = points(*edge);
        for (from, to) in points.clone().zip(points.skip(1)).filter(|(from, to)| from != to) {
            visit(place(from), place(to), edge.is_one_way());
        }
    });
}

/// `compound` with its arcs made of chords, if it has any.
fn flattened(compound: &Compound) -> Option<Compound> {
    let flatten = |part: &Shape| {
        let mut corners = Vec::new();
        Edge::each_of(&part.view(), 0, |edge| corners.extend(points(edge)));
        hull_polygon(&corners).map_or_else(|_| part.clone(), Shape::from)
    };
    let has_arcs = compound.parts().any(|part| part.view().radius > 0.0);
    has_arcs.then(|| Compound::new(compound.parts().map(flatten)).ok())?
}

struct Piece {
    span: Edge,
    rounding: f32,
    /// Only pieces of one kind join: those of thin walls, of solids, or of like platforms.
    kind: (bool, Vec2),
}

/// `solid` has no pose and no arcs.
fn trace(solid: &PartSet<'_>) -> Vec<Vec<Vec2>> {
    let pieces = exposed_pieces(solid);
    let starts = Bvh::new(pieces.iter().map(|piece| around(piece.span.from, piece.rounding)));
    let mut is_follower = vec![false; pieces.len()];
    let mut followers: Vec<Option<usize>> = Vec::with_capacity(pieces.len());
    for (index, piece) in pieces.iter().enumerate() {
        let near = starts.overlapping(around(piece.span.to, piece.rounding)).map(|i| i as usize);
        let free = near.filter(|&i| i != index && !is_follower[i] && pieces[i].kind == piece.kind);
        // The sharpest left turn keeps solids that meet at a corner apart.
        let heading = Rot2::from_direction(piece.span.normal).inverse();
        let turn =
            |other: &usize| Rot2::from_direction(heading * pieces[*other].span.normal).angle();
        let follower = free.max_by(|a, b| turn(a).total_cmp(&turn(b)));
        follower.into_iter().for_each(|follower| is_follower[follower] = true);
        followers.push(follower);
    }

    // Where two edges cross at a shallow angle, their cut ends may lie farther apart than rounding.
    // The outline of a solid is closed all the same, so each loose end takes the nearest loose start.
    let is_solid = |index: &usize| pieces[*index].kind == (false, Vec2::ZERO);
    let loose = (0..pieces.len()).filter(|&index| !is_follower[index]).filter(is_solid);
    let loose =
        Bvh::of_items(loose.map(|index| (index as u32, around(pieces[index].span.from, 0.0))));
    for index in (0..pieces.len()).filter(is_solid) {
        let (end, mut gap) = (around(pieces[index].span.to, 0.0), f32::INFINITY);
        if followers[index].is_none() {
            loose.around(&end, gap, &mut |other| {
                let distance = end.distance(&around(pieces[other as usize].span.from, 0.0));
                if !is_follower[other as usize] && distance < gap {
                    (followers[index], gap) = (Some(other as usize), distance);
                }
                gap
            });
            followers[index].into_iter().for_each(|follower| is_follower[follower] = true);
        }
    }

    let mut is_drawn = vec![false; pieces.len()];
    let open_ends = (0..pieces.len()).filter(|&index| !is_follower[index]);
    let lines = open_ends.chain(0..pieces.len()).filter_map(|first| {
        let chain = core::iter::successors(Some(first), |&index| followers[index]);
        let fresh = chain.take_while(|&index| !core::mem::replace(&mut is_drawn[index], true));
        line(&fresh.map(|index| &pieces[index]).collect::<Vec<_>>(), is_follower[first])
    });
    lines.collect()
}

fn around(point: Vec2, rounding: f32) -> Aabb {
    Aabb::from_corners(point, point).grown(rounding)
}

/// The exposed edges, without what an earlier one already draws. So a thin wall is drawn once, not
/// once for each side.
fn exposed_pieces(solid: &PartSet<'_>) -> Vec<Piece> {
    let mut all = Vec::new();
    solid.edges_in(&solid.bounds(), &mut |&span| {
        if span.from != span.to {
            let ends = Aabb::from_corners(span.from, span.to);
            let rounding = ROUNDING_ERROR * (ends.magnitude() + solid.part_size(span.part));
            all.push(Piece { span, rounding, kind: (span.is_thin, span.one_way) });
        }
    });
    all.sort_by_key(|piece| (piece.span.is_thin, piece.span.part, piece.span.side));
    let probe = |edge: &Edge| Obb::of_segment(edge.from, edge.to, edge.normal.perp());
    let tree = ObbTree::new(all.iter().map(|piece| probe(&piece.span).grown(piece.rounding)));

    let mut pieces = Vec::with_capacity(all.len());
    for (index, piece) in all.iter().enumerate() {
        let mut cut = |edge: &mut Edge| {
            let (frame, mut remains) = (EdgeFrame::new(edge, Vec2::splat(piece.rounding)), None);
            let _ = tree.each(&probe(edge), &mut |other| {
                let Edge { from, to, normal, one_way, .. } = all[other as usize].span;
                let cosine = normal.dot(edge.normal);
                if (other as usize) < index
                    && one_way == edge.one_way
                    && if edge.is_thin { cosine.abs() } else { cosine } > NEARLY_PARALLEL_COS
                {
                    let [a, b] = if cosine > 0.0 { [from, to] } else { [to, from] };
                    let stretch = frame.flush(frame.place(a), frame.place(b));
                    remains = stretch.map(|stretch| frame.without(stretch));
                }
                if remains.is_some() { Break(()) } else { Continue(()) }
            });
            remains
        };
        each_remainder(piece.span, &mut cut, &mut |&span| pieces.push(Piece { span, ..*piece }));
    }
    pieces
}

/// The points of a chain of pieces, without those in the middle of a straight run.
fn line(chain: &[&Piece], is_closed: bool) -> Option<Vec<Vec2>> {
    let (first, last) = (chain.first()?, chain.last()?);
    let is_straight = |before: &Piece, after: &Piece| {
        let (a, b, c) = (before.span.from, after.span.from, after.span.to);
        distance_to_edge(b, a, c) == 0.0 || before.span.normal == after.span.normal
    };
    let is_corner = !(is_closed && is_straight(last, first));
    let bends = chain.windows(2).filter(|pair| !is_straight(pair[0], pair[1]));
    let mut points: Vec<Vec2> = is_corner.then_some(first.span.from).into_iter().collect();
    points.extend(bends.map(|pair| pair[1].span.from));
    points.push(if is_closed { *points.first()? } else { last.span.to });
    Some(points)
}
