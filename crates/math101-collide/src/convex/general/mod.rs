//! The general path, which is right for any input, ties included.
//!
//! All there is to know about two cores can be read off one polygon, their Minkowski difference
//! `b - a`. They overlap where it holds the origin, their distance or penetration depth is that of
//! the origin from its boundary, and a sweep is a ray against it. It is never built. Every query
//! takes the same steps:
//!
//! 1. [`frame`] and [`cores`] move both cores next to the origin, into a [`Pair`].
//! 2. [`sat`] (for large polygons, [`sat_large`]) scores all edges of the difference, as in the
//!    separating axis test, and picks the best.
//! 3. [`minkowski`] walks from there to the edge or vertex that holds the answer. The pick alone
//!    is not enough: near a vertex, or among nearly parallel edges, it can be a neighbour.
//! 4. [`nearest`] or [`cast`] reads the answer off that feature, and [`manifold`] adds the points.
//!
//! Nothing iterates to a tolerance, as GJK and EPA do. `docs/ARCHITECTURE.md` says why.

pub(super) mod cast;
pub(super) mod cores;
pub(super) mod feature_id;
pub(super) mod frame;
pub(super) mod large_polygon;
mod manifold;
pub(super) mod minkowski;
pub(super) mod nearest;
pub(super) mod pair;
mod queries;
pub(super) mod sat;
mod sat_large;

use cast::{CastKind, CastPath};
use cores::{PointCore, SimdPolygon, is_point};
use frame::{Frame, PlacedCore};
use large_polygon::{LargePolygon, is_large};
use math101_core::raw::View;
use math101_core::{Ray, Vec2};
use pair::Pair;

use super::hit::CastHit;
use super::manifold::Manifold;
use super::separation::Separation;

/// Defines `fn $name(a: &View, b: &View, arguments)`, which evaluates `$query` on the views'
/// [`Pair`], or gives `$otherwise` where they are not finite.
///
/// Each pairing of layouts gets a function that is not generic, so that it is compiled once, in
/// this crate. Only the frame and the choice among them are inlined, and most of that folds away
/// for concrete shape types.
macro_rules! pair_query {
    (fn $name:ident($pair:ident $(, $argument:ident: $type:ty)*) -> $output:ty
        $query:block else $otherwise:block) => {
        #[cfg_attr(not(debug_assertions), inline(always))]
        pub(crate) fn $name(a: &View<'_>, b: &View<'_> $(, $argument: $type)*) -> $output {
            let frame = &Frame::new(a, b);
            if !frame.is_finite {
                return $otherwise;
            }
            let (a, b) = (&frame.placed(a), &frame.placed(b));

            #[inline(never)]
            fn large(
                frame: &Frame, a: &PlacedCore<'_>, b: &PlacedCore<'_> $(, $argument: $type)*
            ) -> $output {
                let (mut buffer_a, mut buffer_b) = (None, None);
                let a = &LargePolygon::new(a, &mut buffer_a);
                let $pair = &Pair { a, b: &LargePolygon::new(b, &mut buffer_b), frame };
                $query
            }
            macro_rules! small {
                ($function:ident, $a:ident, $b:ident, $inline:meta) => {{
                    #[$inline]
                    fn $function(
                        frame: &Frame, a: &PlacedCore<'_>, b: &PlacedCore<'_> $(, $argument: $type)*
                    ) -> $output {
                        let $pair = &Pair { a: &$a::new(a), b: &$b::new(b), frame };
                        $query
                    }
                    $function(frame, a, b $(, $argument)*)
                }};
            }
            match (is_point(&a.core), is_point(&b.core)) {
                _ if is_large(&a.core) || is_large(&b.core) => large(frame, a, b $(, $argument)*),
                // Inlined, since it is less work than a call.
                (true, true) => small!(points, PointCore, PointCore, inline(always)),
                (true, false) => small!(point_polygon, PointCore, SimdPolygon, inline(never)),
                (false, true) => small!(polygon_point, SimdPolygon, PointCore, inline(never)),
                (false, false) => small!(polygons, SimdPolygon, SimdPolygon, inline(never)),
            }
        }
    };
}

pair_query! {
    fn overlaps(pair) -> bool { pair.overlaps() } else { false }
}

pair_query! {
    fn contact(pair, margin: f32) -> Option<Manifold> { pair.contact(margin) } else { None }
}

pair_query! {
    fn separation(pair) -> Separation { pair.separation() } else { Separation::UNKNOWN }
}

pair_query! {
    fn cast_ray(pair, ray: &Ray) -> Option<CastHit> {
        pair.cast(&CastPath::of_ray(ray), CastKind::Ray)
    } else {
        None
    }
}

pair_query! {
    fn cast_shape(pair, motion: Vec2) -> Option<CastHit> {
        pair.cast(&CastPath::of_sweep(motion), CastKind::Sweep)
    } else {
        None
    }
}
