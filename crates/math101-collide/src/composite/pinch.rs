//! Casts of a point that starts where a solid touches itself, as two diagonal tiles do.
//!
//! The edges that meet there bound two open wedges. A point that leaves into one of them seems to
//! press into the edges of the other, so only the edge that is nearest in angle may decide.

use math101_core::Vec2;

use super::solid::Solid;
use super::surface::body::Body;
use super::surface::cast::Cast;
use super::surface::edge::{Edge, End};
use super::surface::hit::Hit;
use super::surface::path::Path;
use crate::math::tolerance::PARALLEL_TO_PATH;

/// The first hit, given `first` as the one that the edges found each by itself.
#[inline(always)]
pub(super) fn checked(first: Hit, body: &Body<'_>, path: &Path, solid: &dyn Solid) -> Option<Hit> {
    let may_leave = first.toi == 0.0 && first.is_on_joint() && body.is_point();
    if may_leave { recast(first, body, path, solid) } else { Some(first) }
}

#[inline(never)]
fn recast(first: Hit, body: &Body<'_>, path: &Path, solid: &dyn Solid) -> Option<Hit> {
    let mut cast = Cast::new::<false>(body, path);
    let end_at_start = |cast: &Cast<'_>, edge: &Edge| {
        let is_solid = edge.radius == 0.0 && !edge.is_thin && !edge.is_one_way();
        let is_here = |end: &End| {
            body.offset(edge.point(*end)).abs_diff_eq(Vec2::ZERO, cast.error(0.0, edge))
        };
        [End::From, End::To].into_iter().find(is_here).filter(|_| is_solid)
    };
    let (mut nearest, mut presses) = (f32::MIN, true);
    solid.each_edge(&body.bounds(), &mut |edge| {
        let cosine = end_at_start(&cast, edge).map(|end| -edge.beyond(end).dot(path.direction));
        if let Some(cosine) = cosine.filter(|&cosine| cosine > nearest) {
            (nearest, presses) = (cosine, edge.normal.dot(path.direction) < -PARALLEL_TO_PATH);
        }
    });
    if presses {
        return Some(first);
    }
    solid.each_edge_along(&body.bounds(), path.motion, path.limit, &mut |edge| {
        if end_at_start(&cast, edge).is_none() {
            cast.offer::<false>(edge);
        }
        cast.limit
    });
    cast.first
}
