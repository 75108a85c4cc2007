use alloc::sync::Arc;

use math101_core::raw::{AsView, Dynamic, View, direction_and_length};
use math101_core::{Aabb, Capsule, Circle, Polygon, Pose, Segment, Shape, Vec2};

use crate::broad::pairs::layers::Layers;
use crate::composite::compound::Compound;
use crate::composite::grid::TileGrid;
use crate::composite::part_set::PartSet;
use crate::query::collidable::Collidable;
use crate::query::collidable::sealed::Sealed;

/// What a [`Collider`] is made of. Every shape type, [`Compound`] and [`TileGrid`] convert into it.
///
/// To share one compound or grid among many colliders, pass clones of an [`Arc`].
#[doc(alias("SharedShape", "Shape2D"))]
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Geometry {
    /// One convex shape.
    Shape(Shape),
    /// A concave shape.
    Compound(Arc<Compound>),
    /// A tile map.
    Grid(Arc<TileGrid>),
}

macro_rules! geometry_from {
    ($($variant:ident: $($source:ty),*;)*) => {$($(
        impl From<$source> for Geometry {
            fn from(source: $source) -> Self {
                Self::$variant(source.into())
            }
        }
    )*)*};
}

geometry_from! {
    Shape: Circle, Aabb, Segment, Capsule, Polygon, Shape;
    Compound: Compound, Arc<Compound>;
    Grid: TileGrid, Arc<TileGrid>;
}

/// A shape with a pose and the rules for what it meets, ready for a [`World`](crate::World).
///
/// It also goes into every query by itself, where its layers play no part.
///
/// ```
/// # use math101_collide::prelude::*;
/// const PLAYER: u32 = 1;
/// const PICKUP: u32 = 2;
/// let coin = Collider::new(Circle::new(Vec2::ZERO, 0.5)).layers(PICKUP, PLAYER).sensor();
/// assert!(contains(&coin.at(vec2(3.0, 1.0)), vec2(3.0, 1.25)));
/// ```
#[doc(alias("Collider2D", "CollisionShape2D", "b2ShapeDef", "fixture"))]
#[derive(Clone, Debug, PartialEq)]
pub struct Collider {
    pub(super) geometry: Geometry,
    pub(super) pose: Pose,
    member_bits: u32,
    mask_bits: u32,
    pub(super) one_way: Option<Vec2>,
    pub(super) is_sensor: bool,
    pub(super) is_enabled: bool,
}

impl Collider {
    /// A solid collider at the origin, which is in layer 1 and meets all layers.
    #[must_use]
    pub fn new(geometry: impl Into<Geometry>) -> Self {
        Self {
            geometry: geometry.into(),
            pose: Pose::IDENTITY,
            member_bits: 1,
            mask_bits: u32::MAX,
            one_way: None,
            is_sensor: false,
            is_enabled: true,
        }
    }

    /// This collider at a [`Pose`], or at a [`Vec2`].
    #[must_use]
    pub fn at(self, pose: impl Into<Pose>) -> Self {
        Self { pose: pose.into(), ..self }
    }

    /// Sets a bit for each layer that it is in, and for each that it meets. Two colliders touch
    /// only if each one's mask meets the other's member bits.
    #[doc(alias("collision_groups", "collision_layer", "collision_mask", "b2Filter"))]
    #[must_use]
    pub fn layers(self, member_bits: u32, mask_bits: u32) -> Self {
        Self { member_bits, mask_bits, ..self }
    }

    /// Makes it a trigger: it reports touches, but [`Filter::SOLID`](crate::Filter::SOLID) leaves
    /// it out.
    #[doc(alias("trigger", "isTrigger", "Area2D"))]
    #[must_use]
    pub fn sensor(self) -> Self {
        Self { is_sensor: true, ..self }
    }

    /// Makes it a platform that faces `direction`: to casts and movers it is solid only from
    /// outside, and against that direction. The direction turns with the collider.
    #[doc(alias("one_way_collision", "jump_through", "PlatformEffector2D"))]
    #[must_use]
    pub fn one_way(self, direction: Vec2) -> Self {
        Self { one_way: Some(direction_and_length(direction, Vec2::NAN).0), ..self }
    }

    /// What it is made of, in its own coordinates.
    #[must_use]
    pub const fn geometry(&self) -> &Geometry {
        &self.geometry
    }

    /// Its tile map, if it is one.
    #[must_use]
    pub fn grid(&self) -> Option<&TileGrid> {
        if let Geometry::Grid(grid) = &self.geometry { Some(grid) } else { None }
    }

    /// Its compound, if it is one.
    #[must_use]
    pub fn compound(&self) -> Option<&Compound> {
        if let Geometry::Compound(compound) = &self.geometry { Some(compound) } else { None }
    }

    /// Where it stands.
    #[must_use]
    pub const fn pose(&self) -> Pose {
        self.pose
    }

    /// An axis-aligned box that holds it where it stands.
    #[must_use]
    #[inline]
    pub fn bounds(&self) -> Aabb {
        self.part_set().bounds()
    }

    /// The layers that it is in.
    #[must_use]
    pub const fn member_bits(&self) -> u32 {
        self.member_bits
    }

    /// The layers that it meets.
    #[must_use]
    pub const fn mask_bits(&self) -> u32 {
        self.mask_bits
    }

    /// Whether it is a [`sensor`](Self::sensor).
    #[must_use]
    pub const fn is_sensor(&self) -> bool {
        self.is_sensor
    }

    /// False once [`World::set_enabled`](crate::World::set_enabled) has switched it off.
    #[must_use]
    pub const fn is_enabled(&self) -> bool {
        self.is_enabled
    }

    /// The unit vector that a one-way collider faces, in its own coordinates.
    #[must_use]
    pub const fn one_way_direction(&self) -> Option<Vec2> {
        self.one_way
    }

    /// Its shape as a mover takes it: turned, but at (0, 0). `None` unless it is convex.
    #[inline]
    pub(crate) fn body(&self) -> Option<View<'_>> {
        let Geometry::Shape(shape) = &self.geometry else { return None };
        let turn = Pose::new(Vec2::ZERO, self.pose.rotation);
        Some(View { pose: (turn != Pose::IDENTITY).then_some(turn), ..shape.view() })
    }

    #[inline]
    pub(super) const fn own_layers(&self) -> Layers {
        Layers { member_bits: self.member_bits, mask_bits: self.mask_bits }
    }

    /// Reads from each of its cache lines. Safe Rust has no prefetch instruction.
    #[inline]
    pub(super) fn prefetch(&self) -> u32 {
        let inner = match &self.geometry {
            Geometry::Shape(Shape::Polygon(polygon)) => {
                polygon.block().x[0] + polygon.block().normal_x[0]
            }
            Geometry::Shape(Shape::Circle(circle)) => circle.radius,
            _ => 0.0,
        };
        self.mask_bits ^ (inner + self.pose.position.x).to_bits()
    }

    /// `None` for the identity. Without a pose, a level's rounding error depends on the size of its
    /// parts, and not on their distance from its origin.
    #[inline]
    pub(super) fn placement(&self) -> Option<Pose> {
        (self.pose != Pose::IDENTITY).then_some(self.pose)
    }
}

impl Collidable for Collider {}

impl Sealed for Collider {
    type Kind = Dynamic;

    #[inline]
    fn convex(&self) -> Option<View<'_>> {
        // The same as `self.part_set().as_convex()`, which is slower in the world's inner loops.
        match (&self.geometry, self.one_way) {
            (Geometry::Shape(shape), None) => Some(View { pose: self.placement(), ..shape.view() }),
            _ => None,
        }
    }

    #[inline]
    fn part_set(&self) -> PartSet<'_> {
        let solid = match &self.geometry {
            Geometry::Shape(shape) => PartSet::of_view(shape.view()),
            Geometry::Compound(compound) => PartSet::of_compound(compound),
            Geometry::Grid(grid) => PartSet::of_grid(grid),
        };
        solid.posed(self.placement()).one_way(self.one_way)
    }
}

impl Collidable for &Collider {}

impl Sealed for &Collider {
    type Kind = Dynamic;

    #[inline]
    fn convex(&self) -> Option<View<'_>> {
        Collider::convex(self)
    }

    #[inline]
    fn part_set(&self) -> PartSet<'_> {
        Collider::part_set(self)
    }
}
