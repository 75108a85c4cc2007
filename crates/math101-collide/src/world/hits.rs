use math101_core::Vec2;

use super::ColliderId;
use crate::convex::hit::{RayHit, SweepHit};
use crate::convex::separation::Separation;

/// Defines a result of the world: that of a query, and the collider that gave it.
macro_rules! with_collider {
    ($(#[$about:meta])* $name:ident from $plain:ident { $($field:ident: $type:ty),* }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[non_exhaustive]
        pub struct $name {
            /// Which collider.
            pub collider: ColliderId,
            $(
                #[doc = concat!("See [`", stringify!($plain), "::", stringify!($field), "`].")]
                pub $field: $type,
            )*
        }

        impl $name {
            #[inline]
            pub(crate) const fn new(collider: ColliderId, plain: $plain) -> Self {
                Self { collider, $($field: plain.$field),* }
            }
        }
    };
}

with_collider! {
    /// Where a ray meets a collider: the result of [`World::raycast`](crate::World::raycast).
    WorldRayHit from RayHit {
        distance: f32, point: Vec2, normal: Vec2, started_inside: bool, part: u32
    }
}

with_collider! {
    /// Where a moving shape meets a collider: the result of [`World::sweep`](crate::World::sweep).
    WorldSweepHit from SweepHit {
        fraction: f32, point: Vec2, normal: Vec2, started_inside: bool, depth: f32, part: u32
    }
}

with_collider! {
    /// How far a shape is from a collider: the result of [`World::nearest`](crate::World::nearest).
    WorldSeparation from Separation {
        distance: f32, normal: Vec2, point_a: Vec2, point_b: Vec2, part: u32
    }
}

impl WorldRayHit {
    /// As the sweep of the ray's origin by its unit direction, from outside.
    pub(super) const fn as_sweep(self) -> (ColliderId, SweepHit) {
        let Self { collider, distance: fraction, point, normal, started_inside, part } = self;
        (collider, SweepHit { fraction, point, normal, started_inside, depth: 0.0, part })
    }
}

impl WorldSweepHit {
    pub(super) const fn as_sweep(self) -> (ColliderId, SweepHit) {
        let Self { collider, fraction, point, normal, started_inside, depth, part } = self;
        (collider, SweepHit { fraction, point, normal, started_inside, depth, part })
    }
}
