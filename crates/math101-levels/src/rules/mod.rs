mod matcher;
mod meaning;

use std::fmt::Display;

pub(crate) use matcher::{Label, Matcher, Scope};
pub(crate) use meaning::Kind;
pub use meaning::Meaning;

/// What the things in a level mean, and the units to load it in.
///
/// | by default | is |
/// |---|---|
/// | a Tiled tile or tile object | solid in the shapes that its tileset gives it |
/// | any other Tiled object with an area or a line, but not text | solid |
/// | an IntGrid value other than 0 | a solid block |
/// | an LDtk tile or entity | nothing |
///
/// Rules apply in order and a later one wins, so put general ones first. Names match in any letter
/// case, and a rule that matches nothing is in [`Level::warnings`](crate::Level::warnings).
///
/// A tile that has no shapes gets its whole cell from a rule for its class, tag or property. A rule
/// for its layer needs [`Meaning::BLOCK`] for that. An entity gets its box or ellipse from any rule.
///
/// The properties `sensor` and `one_way` come after all rules, unless those ignore the thing.
///
/// ```
/// # use math101_levels::{Meaning, Rules};
/// let rules = Rules::default()
///     .layer("ground", Meaning::BLOCK)
///     .layer("paths", Meaning::IGNORED)
///     .class("coin", Meaning::SENSOR)
///     .scale(1.0 / 16.0)
///     .y_up();
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Rules {
    pub(crate) list: Vec<Rule>,
    pub(crate) levels: Vec<String>,
    pub(crate) scale: f32,
    pub(crate) is_y_up: bool,
    pub(crate) is_at_origin: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Selector {
    All,
    Layer,
    Class,
    Name,
    Value,
    Tag,
    Property,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Rule {
    selector: Selector,
    name: String,
    only_in_layer: Option<String>,
    pub(crate) meaning: Meaning,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            list: Vec::new(),
            levels: Vec::new(),
            scale: 1.0,
            is_y_up: false,
            is_at_origin: false,
        }
    }
}

impl Rules {
    /// For everything, as if each layer had this rule. After `all(Meaning::IGNORED)`, only what
    /// later rules name has colliders.
    pub fn all(self, meaning: Meaning) -> Self {
        self.with(Selector::All, "", None, meaning)
    }

    /// For everything in the layers, or groups of layers, that have this name.
    pub fn layer(self, name: &str, meaning: Meaning) -> Self {
        self.with(Selector::Layer, name, None, meaning)
    }

    /// For the objects, tiles, tiles' shapes and layers of this class, which older versions of
    /// Tiled call the type. An entity's class is its identifier.
    #[doc(alias = "type")]
    pub fn class(self, class: &str, meaning: Meaning) -> Self {
        self.with(Selector::Class, class, None, meaning)
    }

    /// For the objects and tiles' shapes that have this name. An entity's name is its identifier.
    pub fn name(self, name: &str, meaning: Meaning) -> Self {
        self.with(Selector::Name, name, None, meaning)
    }

    /// For an IntGrid value in every layer, by its number, its identifier or its group.
    #[doc(alias = "int_grid")]
    pub fn value(self, value: impl Display, meaning: Meaning) -> Self {
        self.with(Selector::Value, &value.to_string(), None, meaning)
    }

    /// For an IntGrid value in one layer, since each layer numbers its own from 1.
    pub fn value_in(self, layer: &str, value: impl Display, meaning: Meaning) -> Self {
        self.with(Selector::Value, &value.to_string(), Some(layer), meaning)
    }

    /// For the LDtk tiles and entities that have this tag. Each line of a tile's custom data is a
    /// tag too. In an IntGrid layer, a tile that gets a collider replaces the value in its cell.
    pub fn tag(self, tag: &str, meaning: Meaning) -> Self {
        self.with(Selector::Tag, tag, None, meaning)
    }

    /// For everything that has this property set to true, or to a number other than 0, such as
    /// `solid` or `collides`.
    pub fn property(self, name: &str, meaning: Meaning) -> Self {
        self.with(Selector::Property, name, None, meaning)
    }

    fn with(
        mut self,
        selector: Selector,
        name: &str,
        layer: Option<&str>,
        meaning: Meaning,
    ) -> Self {
        let (name, only_in_layer) = (name.to_owned(), layer.map(str::to_owned));
        self.list.push(Rule { selector, name, only_in_layer, meaning });
        self
    }

    /// Multiplies every length: `1.0 / 16.0` makes a tile of 16 pixels one unit. It must be from
    /// 10⁻⁶ to 10⁶.
    #[doc(alias("pixels_per_meter", "pixels_per_unit"))]
    pub fn scale(self, units_per_pixel: f32) -> Self {
        Self { scale: units_per_pixel, ..self }
    }

    /// Negates y, so that it points up. The origin stays at the map's top left corner, and the map
    /// lies below it.
    #[doc(alias = "flip_y")]
    pub fn y_up(self) -> Self {
        Self { is_y_up: true, ..self }
    }

    /// Loads only this LDtk level, this LDtk world, or the map of a Tiled world that has this file
    /// name. Each call adds one. An LDtk iid serves too.
    pub fn level(mut self, name: &str) -> Self {
        self.levels.push(name.to_owned());
        self
    }

    /// Puts each map's top left corner at (0, 0), and not at its place in the world. It is for a
    /// game that loads one [`level`](Self::level) at a time.
    pub fn at_origin(self) -> Self {
        Self { is_at_origin: true, ..self }
    }
}
