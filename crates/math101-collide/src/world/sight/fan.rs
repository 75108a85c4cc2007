use math101_core::Vec2;
use math101_core::raw::{edges, offset_f64};

use crate::math::tolerance::FLAT_TRIANGLE;

/// The triangles from `eye` to each edge of a counter-clockwise `outline` round it, such as
/// [`World::visible_area`](crate::World::visible_area) returns. Each starts with the eye, and runs
/// counter-clockwise.
///
/// An edge that is in line with the eye, within the rounding of its ends, gives none. So the edges of
/// shadows are left out.
///
/// ```
/// # use math101_collide::prelude::*;
/// use math101_collide::triangle_fan;
///
/// let room = [vec2(0.0, 0.0), vec2(4.0, 0.0), vec2(4.0, 3.0), vec2(0.0, 3.0)];
/// assert_eq!(triangle_fan(vec2(1.0, 1.0), &room).count(), 4);
/// assert_eq!(triangle_fan(vec2(1.0, 0.0), &room).count(), 3);
/// ```
#[doc(alias("triangulate", "light_mesh"))]
pub fn triangle_fan(eye: Vec2, outline: &[Vec2]) -> impl Iterator<Item = [Vec2; 3]> + Clone {
    let has_area = move |&(a, b): &(Vec2, Vec2)| {
        let (to_a, to_b) = (offset_f64(eye, a), offset_f64(eye, b));
        let doubt =
            a.as_dvec2().abs().dot(to_b.perp().abs()) + b.as_dvec2().abs().dot(to_a.perp().abs());
        to_a.perp_dot(to_b) > FLAT_TRIANGLE * doubt
    };
    edges(outline).filter(has_area).map(move |(a, b)| [eye, a, b])
}
