//! What the editor says about one entity of a level.

use std::fmt;
use std::sync::Arc;

use bevy_ecs::prelude::*;
use bevy_math::{Rect, Vec2};
use math101_levels::{Cell, Level, Object, Piece, Properties, Value};

use crate::convert::{all_to_bevy, to_bevy, to_rect};

/// A level, and the entity of each of its objects.
pub(super) struct Spawned {
    pub(super) level: Arc<Level>,
    pub(super) objects: Vec<Entity>,
}

/// An object, a piece of tiles, or an object with one of its pieces.
#[derive(Clone)]
pub(super) struct Source {
    pub(super) spawned: Arc<Spawned>,
    pub(super) object: Option<usize>,
    pub(super) piece: Option<usize>,
}

impl Source {
    fn object(&self) -> Option<&Object> {
        self.spawned.level.objects().get(self.object?)
    }

    pub(super) fn piece(&self) -> Option<&Piece> {
        self.spawned.level.pieces().get(self.piece?)
    }

    /// Its name, class and layer.
    fn labels(&self) -> [&str; 3] {
        let of_object = self.object().map(|own| [&*own.name, &own.class, &own.layer]);
        let of_piece = || self.piece().map(|own| [&*own.name, &own.class, &own.layer]);
        of_object.or_else(of_piece).unwrap_or_default()
    }

    /// The first of its labels that it has.
    pub(super) fn name(&self) -> &str {
        self.labels().into_iter().find(|label| !label.is_empty()).unwrap_or_default()
    }

    fn properties(&self) -> Option<&Properties> {
        let of_piece = self.piece().map(|piece| &piece.properties);
        of_piece.or_else(|| self.object().map(|object| &object.properties))
    }
}

impl fmt::Debug for Source {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        (self.labels(), self.properties()).fmt(formatter)
    }
}

/// Marks an entity that a [`LevelRoot`](crate::LevelRoot) has spawned: an object, or tiles.
///
/// An object's `Transform` is at the point that the editor places it by. Its `Name` is its name, or
/// else its class. Its positions here are in the root's coordinates, as the file has them.
///
/// An object whose shapes differ in meaning, such as a solid and a sensor, has the first collider
/// itself. Each other is on a child, with an item of the same name.
///
/// ```
/// # use bevy::prelude::*;
/// # use math101_bevy::prelude::*;
/// fn populate(items: Query<(Entity, &LevelItem), Added<LevelItem>>, mut commands: Commands) {
///     for (entity, _) in items.iter().filter(|(_, item)| item.is("hero")) {
///         let body = Collider::capsule(5.0, 6.0).translated(Vec2::Y * 8.0);
///         commands.entity(entity).insert((body, Character::platformer()));
///     }
/// }
/// ```
#[derive(Component, Clone, Debug)]
#[component(immutable)]
pub struct LevelItem(pub(super) Source);

impl LevelItem {
    /// Whether this is its name, its class or one of its tags, in any letter case. Tiles have their
    /// layer's name and class, unless a rule makes them [separate](math101_levels::Meaning::separate).
    #[must_use]
    pub fn is(&self, name: &str) -> bool {
        let of_piece = || self.0.piece().is_some_and(|piece| piece.is(name));
        self.0.object().map_or_else(of_piece, |object| object.is(name))
    }

    /// Its class, which may be empty. For an LDtk entity, its identifier.
    #[must_use]
    pub fn class(&self) -> &str {
        self.0.labels()[1]
    }

    /// The name of its layer.
    #[must_use]
    pub fn layer(&self) -> &str {
        self.0.labels()[2]
    }

    /// The upright box round it. A point's has no size.
    #[must_use]
    pub fn bounds(&self) -> Rect {
        let of_piece = || self.0.piece().map(|piece| piece.collider.bounds());
        self.0.object().map(|object| object.bounds).or_else(of_piece).map_or(Rect::EMPTY, to_rect)
    }

    /// A polyline's or a polygon's points, in order. Empty for all else.
    #[doc(alias = "path")]
    #[must_use]
    pub fn points(&self) -> Vec<Vec2> {
        self.0.object().map(|object| all_to_bevy(&object.points)).unwrap_or_default()
    }

    /// The editor's cell and tile that the `part` of a hit or a ground came from, with that tile's
    /// class and properties. `None` for an object.
    #[must_use]
    pub fn cell(&self, part: u32) -> Option<Cell<'_>> {
        self.0.piece()?.cell(part)
    }

    /// All else that is known of an object, such as its id, its tile and its angle.
    #[must_use]
    pub fn object(&self) -> Option<&Object> {
        self.0.object()
    }
}

/// The Tiled properties or LDtk fields of a [`LevelItem`], with those that it inherits.
///
/// Names are in any letter case. Each method finds nothing if the value is of another type.
#[derive(Component, Clone, Debug)]
#[component(immutable)]
pub struct LevelProperties(pub(super) Source);

impl LevelProperties {
    /// A value of any type.
    #[must_use]
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.0.properties()?.get(name)
    }

    /// All names with their values.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.0.properties().into_iter().flat_map(Properties::iter)
    }

    /// A tick box.
    #[must_use]
    pub fn flag(&self, name: &str) -> Option<bool> {
        self.get(name)?.as_bool()
    }

    /// An integer or a float.
    #[must_use]
    pub fn number(&self, name: &str) -> Option<f32> {
        self.get(name)?.as_f32()
    }

    /// A string, a colour, a path or an enum's variant.
    #[must_use]
    pub fn text(&self, name: &str) -> Option<&str> {
        self.get(name)?.as_str()
    }

    /// An LDtk point or an array of them, in the root's coordinates.
    pub fn points(&self, name: &str) -> impl Iterator<Item = Vec2> {
        self.values(name).filter_map(Value::as_point).map(to_bevy)
    }

    /// The entity of the object that a reference names, or those of an array of references.
    ///
    /// Each is a search of all objects, so keep what it finds.
    #[doc(alias("EntityRef", "referenced"))]
    pub fn entities(&self, name: &str) -> impl Iterator<Item = Entity> {
        let Spawned { level, objects } = &*self.0.spawned;
        self.values(name).filter_map(move |value| {
            let object = level.referenced(self.0.object()?, value)?;
            objects.get(level.objects().element_offset(object)?).copied()
        })
    }

    /// One value, or those of an array.
    fn values(&self, name: &str) -> impl Iterator<Item = &Value> {
        let value = self.get(name);
        value.into_iter().flat_map(|value| value.as_list().unwrap_or(std::slice::from_ref(value)))
    }
}
