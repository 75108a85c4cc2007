use math101_core::Convex;
use math101_core::raw::{AsView, CoreKind, Dynamic, View};

use crate::composite::compound::Compound;
use crate::composite::grid::TileGrid;
use crate::composite::part_set::PartSet;
use crate::composite::posed::PosedParts;

/// Anything that the queries take: every shape type, [`Shape`](crate::Shape), [`Compound`],
/// [`TileGrid`], any of them `.at(pose)`, and a [`Collider`](crate::Collider).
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

pub(crate) mod sealed {
    use super::{AsView, Convex, CoreKind, PartSet, View};

    pub trait Sealed {
        type Kind: CoreKind
        where
            Self: Sized;

        /// `None` if it has parts or is one-way. For shape types this folds away when compiling.
        #[inline]
        fn convex(&self) -> Option<View<'_>> {
            None
        }

        fn part_set(&self) -> PartSet<'_>;
    }

    impl<S: Convex> Sealed for S {
        type Kind = <S as AsView>::Kind;

        #[inline]
        fn convex(&self) -> Option<View<'_>> {
            Some(self.view())
        }

        #[inline]
        fn part_set(&self) -> PartSet<'_> {
            PartSet::of_view(self.view())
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
            fn part_set(&self) -> PartSet<'_> {
                let $value = self;
                $solid
            }
        }
    };
}

with_parts!(Compound => PartSet::of_compound, TileGrid => PartSet::of_grid);

// So that the world and the mover can pass a collider without its one-way parts.
impl Collidable for PartSet<'_> {}

impl sealed::Sealed for PartSet<'_> {
    type Kind = Dynamic;

    #[inline]
    fn convex(&self) -> Option<View<'_>> {
        self.as_convex()
    }

    #[inline]
    fn part_set(&self) -> PartSet<'_> {
        *self
    }
}
