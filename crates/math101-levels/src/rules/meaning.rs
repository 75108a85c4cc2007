use math101_collide::Tile;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    Solid,
    OneWay,
    Sensor,
    Ignored,
}

/// What a rule makes of the things that it matches.
///
/// ```
/// # use math101_collide::prelude::*;
/// # use math101_levels::{Meaning, Rules};
/// const HERO: u32 = 1;
/// const COINS: u32 = 2;
/// let rules = Rules::default()
///     .class("coin", Meaning::SENSOR.layer_bits(COINS, HERO))
///     .value("ramp", Meaning::SOLID.tile(Tile::slope(0.0, 1.0)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Meaning {
    pub(crate) kind: Option<Kind>,
    pub(crate) tile: Option<Tile>,
    pub(crate) layers: Option<(u32, u32)>,
    pub(crate) has_auto_flip: bool,
    pub(crate) is_separate: bool,
}

impl Meaning {
    /// Changes nothing by itself. Start from it to set only the [`layer_bits`](Self::layer_bits).
    pub const UNCHANGED: Self =
        Self { kind: None, tile: None, layers: None, has_auto_flip: false, is_separate: false };

    /// Solid, in its own shapes.
    pub const SOLID: Self = Self::of(Kind::Solid);

    /// Solid in its whole cell, or an object's whole box, whatever shapes it has. On isometric,
    /// staggered and hexagonal maps a cell is a diamond or a hexagon.
    pub const BLOCK: Self = Self::SOLID.tile(Tile::SOLID);

    /// A platform that faces up in the editor. That direction turns and flips with the tile or
    /// object.
    pub const ONE_WAY: Self = Self::of(Kind::OneWay);

    /// A trigger: it reports touches, and stops no mover.
    pub const SENSOR: Self = Self::of(Kind::Sensor);

    /// No collider. An object is still in [`Level::objects`](crate::Level::objects).
    pub const IGNORED: Self = Self::of(Kind::Ignored);

    const fn of(kind: Kind) -> Self {
        Self { kind: Some(kind), ..Self::UNCHANGED }
    }

    /// With `tile` in place of its own shapes, stretched over the cell or the object's box.
    ///
    /// Describe the tile as it looks in the editor, with y up, whichever way your y points:
    /// `Tile::slope(0.0, 1.0)` is a floor that rises to the right. It flips with the editor's
    /// tile. In a grid it keeps its tag, so `Tile::EMPTY.with_tag(..)` marks a ladder or water.
    #[must_use]
    pub const fn tile(self, tile: Tile) -> Self {
        Self { tile: Some(tile), ..self }
    }

    /// With these bits, as in [`Collider::layers`](math101_collide::Collider::layers).
    #[doc(alias = "layers")]
    #[must_use]
    pub const fn layer_bits(self, member_bits: u32, mask_bits: u32) -> Self {
        Self { layers: Some((member_bits, mask_bits)), ..self }
    }

    /// For tiles: each gets a piece of its own, with the tile's class and properties, so that the
    /// game can remove one coin or one brick whatever its shape.
    #[must_use]
    pub const fn separate(self) -> Self {
        Self { is_separate: true, ..self }
    }

    /// For an IntGrid value: flipped as the top auto-layer tile in its cell is, in the same layer.
    /// One value then serves for slopes that face either way.
    #[must_use]
    pub const fn auto_flip(self) -> Self {
        Self { has_auto_flip: true, ..self }
    }

    /// What this and a `later` rule mean together.
    pub(super) fn then(self, later: Self) -> Self {
        let shaped = if later.kind.is_some() { later } else { self };
        Self {
            kind: shaped.kind,
            tile: later.tile.or(shaped.tile),
            layers: later.layers.or(self.layers),
            has_auto_flip: later.has_auto_flip || shaped.has_auto_flip,
            is_separate: later.is_separate || shaped.is_separate,
        }
    }
}
