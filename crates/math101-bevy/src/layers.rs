//! Which colliders meet.

use std::ops::{BitAnd, BitOr, Not};

use bevy_ecs::prelude::*;

/// A set of up to 32 layers, one for each bit. A `u32` converts into it, and so does an array of
/// them.
///
/// To name layers with an enum, implement `From<YourEnum>` for this.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LayerMask(pub u32);

impl LayerMask {
    /// Every layer.
    pub const ALL: Self = Self(u32::MAX);

    /// No layer.
    pub const NONE: Self = Self(0);

    /// The first layer, which a collider is in by default.
    pub const DEFAULT: Self = Self(1);

    /// The last layer, which a level's tiles are in unless its rules give them another.
    #[cfg(feature = "levels")]
    pub const TILES: Self = Self(math101_levels::Piece::TILE_BIT);

    /// Adds these layers.
    pub fn add(&mut self, layers: impl Into<Self>) {
        *self = *self | layers;
    }

    /// Takes these layers out.
    pub fn remove(&mut self, layers: impl Into<Self>) {
        *self = *self & !layers.into();
    }

    /// Whether it holds every one of these layers.
    #[must_use]
    pub fn has_all(self, layers: impl Into<Self>) -> bool {
        !self & layers == Self::NONE
    }
}

impl From<u32> for LayerMask {
    fn from(bits: u32) -> Self {
        Self(bits)
    }
}

impl<L: Into<Self>, const N: usize> From<[L; N]> for LayerMask {
    fn from(layers: [L; N]) -> Self {
        layers.into_iter().fold(Self::NONE, Self::bitor)
    }
}

impl<L: Into<Self>> BitOr<L> for LayerMask {
    type Output = Self;

    fn bitor(self, other: L) -> Self {
        Self(self.0 | other.into().0)
    }
}

impl BitOr<LayerMask> for u32 {
    type Output = LayerMask;

    fn bitor(self, other: LayerMask) -> LayerMask {
        other | self
    }
}

impl<L: Into<Self>> BitAnd<L> for LayerMask {
    type Output = Self;

    fn bitand(self, other: L) -> Self {
        Self(self.0 & other.into().0)
    }
}

impl Not for LayerMask {
    type Output = Self;

    fn not(self) -> Self {
        Self(!self.0)
    }
}

/// The layers that a collider is in, and those that it meets. Two colliders touch or block each
/// other only if each one's filters hold a layer of the other.
///
/// Without it, a collider is in the first layer and meets all. Children do not inherit it.
///
/// ```
/// # use math101_bevy::prelude::*;
/// const PLAYER: u32 = 1 << 1;
/// const COIN: u32 = 1 << 2;
/// let coin = CollisionLayers::new(COIN, PLAYER);
/// assert!(coin.interacts_with(CollisionLayers::new(PLAYER, LayerMask::ALL)));
/// assert!(!coin.interacts_with(coin));
/// ```
#[doc(alias("CollisionGroups", "collision_layer", "collision_mask"))]
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[component(summary_tick)]
pub struct CollisionLayers {
    /// The layers that it is in.
    pub memberships: LayerMask,
    /// The layers that it meets.
    pub filters: LayerMask,
}

impl CollisionLayers {
    /// In the first layer, and meets all.
    pub const DEFAULT: Self = Self::from_bits(1, u32::MAX);

    /// In every layer, and meets all.
    pub const ALL: Self = Self::from_bits(u32::MAX, u32::MAX);

    /// In no layer, and meets nothing. A query without a mask still finds it.
    pub const NONE: Self = Self::from_bits(0, 0);

    /// In the layers `memberships`, and meets the layers `filters`.
    #[must_use]
    pub fn new(memberships: impl Into<LayerMask>, filters: impl Into<LayerMask>) -> Self {
        Self { memberships: memberships.into(), filters: filters.into() }
    }

    /// The same as [`new`](Self::new), for a constant.
    #[must_use]
    pub const fn from_bits(memberships: u32, filters: u32) -> Self {
        Self { memberships: LayerMask(memberships), filters: LayerMask(filters) }
    }

    /// Whether colliders with these layers meet.
    #[must_use]
    pub const fn interacts_with(self, other: Self) -> bool {
        self.memberships.0 & other.filters.0 != 0 && other.memberships.0 & self.filters.0 != 0
    }
}

impl Default for CollisionLayers {
    fn default() -> Self {
        Self::DEFAULT
    }
}
