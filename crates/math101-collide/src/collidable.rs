use math101_core::Convex;
use math101_core::raw::View;

/// Anything that the queries take: every shape type, [`Shape`](crate::Shape), and either one
/// `.at(pose)`.
///
/// Use it as a bound, to write a function that takes them all. It cannot be implemented outside
/// this crate.
///
/// ```
/// use math101_collide::{Collidable, prelude::*};
///
/// fn is_grounded(body: &impl Collidable, floor: &impl Collidable) -> bool {
///     sweep(body, vec2(0.0, -0.01), floor).is_some()
/// }
///
/// let floor = Segment::new(vec2(-5.0, 0.0), vec2(5.0, 0.0));
/// assert!(is_grounded(&Circle::new(Vec2::Y, 1.0), &floor));
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a shape",
    note = "pass a `Circle`, `Aabb`, `Segment`, `Capsule`, `Polygon` or `Shape`, or one of them `.at(pose)`"
)]
pub trait Collidable: sealed::Sealed {}

#[diagnostic::do_not_recommend]
impl<S: Convex> Collidable for S {}

mod sealed {
    pub trait Sealed {
        fn lend(&self) -> super::View<'_>;
    }

    impl<S: super::Convex> Sealed for S {
        #[inline]
        fn lend(&self) -> super::View<'_> {
            self.view()
        }
    }
}
