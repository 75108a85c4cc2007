//! Joins the exposed edges of a solid into lines.

use alloc::vec;
use alloc::vec::Vec;
use core::f32::consts::TAU;
use core::ops::ControlFlow::Continue;

use math101_core::raw::{AsView, Vertex, View, distance_to_edge, hull_polygon};
use math101_core::{Aabb, Rot2, Shape, Vec2, shortest_turn};

use super::compound::Compound;
use super::exposed_edges::EdgeSpan;
use super::grid::TileGrid;
use super::part_set::PartSet;
use crate::broad::bvh::Bvh;
use crate::math::aabb::Bounds;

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

/// The ends of the chords round the corner where an edge ends. None if the corner is sharp.
fn arc(
    view: &View<'_>,
    (from, to): (Vertex, Vertex),
) -> impl Iterator<Item = Vec2> + Clone + use<> {
    let [start, end] = [from, to].map(|vertex| Rot2::from_direction(vertex.normal).angle());
    let turn = if view.core.count() == 1 { TAU } else { shortest_turn(start, end).abs() };
    let (chords, radius) = (((turn / TAU * CHORDS + 0.99) as u16).max(1), view.radius);
    let normal = move |step: u16| match step {
        _ if step == chords => to.normal,
        _ => Rot2::from_angle(turn * f32::from(step) / f32::from(chords)) * from.normal,
    };
    (0..=chords).filter(move |_| radius > 0.0).map(move |step| to.point + normal(step) * radius)
}

/// Visits the exposed edges and all arcs near `area`, in world space, and whether they are one-way.
pub(crate) fn each_line(solid: &PartSet<'_>, area: &Aabb, visit: &mut dyn FnMut(Vec2, Vec2, bool)) {
    let place = |point: Vec2| solid.pose.map_or(point, |pose| pose.transform_point(point));
    let area = area.to_local(solid.pose);
    let _ = solid.parts_in(&area, &mut |part| {
        let mut line = |from: Vec2, to: Vec2| visit(place(from), place(to), part.one_way.is_some());
        for points in part.view.core.edges().map(|edge| arc(&part.view, edge)) {
            points.clone().zip(points.skip(1)).for_each(|(from, to)| line(from, to));
        }
        solid.exposed_edges(part, &area, |_| true, &mut |edge| {
            line(edge.from, edge.to);
            Continue(())
        })
    });
}

/// `compound` with its arcs made of chords, if it has any.
fn flattened(compound: &Compound) -> Option<Compound> {
    let flatten = |part: &Shape| {
        let view = part.view();
        let points: Vec<Vec2> = view.core.edges().flat_map(|edge| arc(&view, edge)).collect();
        hull_polygon(&points).map_or_else(|_| part.clone(), Shape::from)
    };
    let has_arcs = compound.parts().any(|part| part.view().radius > 0.0);
    has_arcs.then(|| Compound::new(compound.parts().map(flatten)).ok())?
}

struct Piece {
    span: EdgeSpan,
    rounding: f32,
    /// Only pieces of one kind join: those of thin walls, of solids, or of like platforms.
    kind: (bool, Option<Vec2>),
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

fn exposed_pieces(solid: &PartSet<'_>) -> Vec<Piece> {
    let mut pieces = Vec::new();
    let _ = solid.parts_in(&solid.bounds(), &mut |part| {
        if solid.is_enclosed(part) {
            return Continue(());
        }
        // A thin wall is drawn once, not once for each side.
        let is_thin = part.edges().count() == 2;
        let mut edges = part.edges().take(if is_thin { 1 } else { usize::MAX });
        edges.try_for_each(|edge| {
            solid.exposed_pieces(part, EdgeSpan::of(part, edge), true, &mut |span| {
                let (rounding, kind) = (part.rounding(), (is_thin, part.one_way));
                pieces.push((part.index, Piece { span, rounding, kind }));
                Continue(())
            })
        })
    });
    pieces.sort_by_key(|(part, _)| *part);
    pieces.into_iter().map(|(_, piece)| piece).collect()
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
