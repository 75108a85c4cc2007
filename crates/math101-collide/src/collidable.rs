use math101_core::Convex;
use math101_core::raw::{AsView, CoreKind, Dynamic, View};

use crate::solid::Solid;
use crate::{Collider, Compound, PosedParts, TileGrid};

/// Anything that the queries take: every shape type, [`Shape`](crate::Shape), [`Compound`],
/// [`TileGrid`], any of them `.at(pose)`, and a [`Collider`].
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
    note = "pass a `Circle`, `Aabb`, `Segment`, `Capsule`, `Polygon`, `Shape`, `Compound` or `TileGrid`, or one of them `.at(pose)`"
)]
pub trait Collidable: sealed::Sealed {}

#[diagnostic::do_not_recommend]
impl<S: Convex> Collidable for S {}

mod sealed {
    use super::{AsView, Convex, CoreKind, Solid, View};

    pub trait Sealed {
        type Kind: CoreKind
        where
            Self: Sized;

        /// Known when compiling, so that convex shapes pay nothing for the other case.
        #[inline]
        fn convex(&self) -> Option<View<'_>> {
            None
        }

        fn solid(&self) -> Solid<'_>;
    }

    impl<S: Convex> Sealed for S {
        type Kind = <S as AsView>::Kind;

        #[inline]
        fn convex(&self) -> Option<View<'_>> {
            Some(self.view())
        }

        #[inline]
        fn solid(&self) -> Solid<'_> {
            Solid::of_view(self.view())
        }
    }
}

macro_rules! with_parts {
    ($($shape:ty => $solid:path),*) => {$(
        with_parts!($shape, |shape| $solid(shape));
        with_parts!(&$shape, |shape| $solid(shape));
        with_parts!(PosedParts<'_, $shape>, |at| $solid(at.shape()).posed(Some(at.pose())));
        with_parts!(&PosedParts<'_, $shape>, |at| $solid(at.shape()).posed(Some(at.pose())));
    )*};
    ($type:ty, |$value:ident| $solid:expr) => {
        impl Collidable for $type {}

        impl sealed::Sealed for $type {
            type Kind = Dynamic;

            #[inline]
            fn solid(&self) -> Solid<'_> {
                let $value = self;
                $solid
            }
        }
    };
}

with_parts!(Compound => Solid::of_compound, TileGrid => Solid::of_grid);

macro_rules! collider {
    ($($type:ty),*) => {$(
        impl Collidable for $type {}

        impl sealed::Sealed for $type {
            type Kind = Dynamic;

            #[inline]
            fn convex(&self) -> Option<View<'_>> {
                self.as_view()
            }

            #[inline]
            fn solid(&self) -> Solid<'_> {
                self.as_solid()
            }
        }
    )*};
}

collider!(Collider, &Collider);
