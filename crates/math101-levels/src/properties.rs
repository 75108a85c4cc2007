use std::fmt;
use std::sync::Arc;

use math101_collide::Vec2;

use crate::names::compare;

/// The value of a Tiled property or an LDtk field.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// A tick box.
    Bool(bool),
    /// An integer or a float.
    Number(f64),
    /// A string, a colour, a file's path or an enum's variant, as the file has it.
    Text(String),
    /// An LDtk point: the centre of its cell, in the level's units.
    Point(Vec2),
    /// The id of another object, which [`Level::referenced`](crate::Level::referenced) finds.
    Reference(String),
    /// An array.
    List(Vec<Self>),
    /// A value with members of its own, such as one of a Tiled class.
    Members(Properties),
}

impl Value {
    /// The tick box, if it is one.
    #[must_use]
    pub const fn as_bool(&self) -> Option<bool> {
        if let Self::Bool(value) = *self { Some(value) } else { None }
    }

    /// The number, if it is one. [`Rules::scale`](crate::Rules::scale) does not change it.
    #[must_use]
    pub const fn as_f32(&self) -> Option<f32> {
        if let Self::Number(number) = *self { Some(number as f32) } else { None }
    }

    /// The number, if it is a whole one.
    #[must_use]
    pub fn as_i64(&self) -> Option<i64> {
        let Self::Number(number) = *self else { return None };
        (number as i64 as f64 == number).then_some(number as i64)
    }

    /// The text, or a reference's id.
    #[must_use]
    pub fn as_str(&self) -> Option<&str> {
        if let Self::Text(text) | Self::Reference(text) = self { Some(text) } else { None }
    }

    /// The point, if it is one.
    #[must_use]
    pub const fn as_point(&self) -> Option<Vec2> {
        if let Self::Point(point) = *self { Some(point) } else { None }
    }

    /// The array, if it is one.
    #[must_use]
    pub fn as_list(&self) -> Option<&[Self]> {
        if let Self::List(list) = self { Some(list) } else { None }
    }

    /// As a tick box. Old files have no types, so theirs are text.
    pub(crate) fn as_flag(&self) -> Option<bool> {
        let is_among =
            |text: &str, words: &[&str]| words.iter().any(|word| text.eq_ignore_ascii_case(word));
        match self {
            Self::Bool(value) => Some(*value),
            Self::Number(number) => Some(*number != 0.0),
            Self::Text(text) if is_among(text, &["true", "yes", "1"]) => Some(true),
            Self::Text(text) if is_among(text, &["false", "no", "0", ""]) => Some(false),
            _ => None,
        }
    }

    pub(crate) fn is_true(&self) -> bool {
        self.as_flag() == Some(true)
    }
}

/// The custom properties, or fields, of something in a level. Cloning them is cheap.
///
/// They include those that it inherits. The nearest wins: a shape's own, its object's, the
/// template's, the tile's, the tileset's, the layer's, and those of the groups round that.
///
/// ```
/// # use math101_levels::{Properties, Value};
/// # let properties = Properties::default();
/// let speed = properties.get("speed").and_then(Value::as_f32).unwrap_or(40.0);
/// # assert_eq!(speed, 40.0);
/// ```
#[derive(Clone, Default)]
pub struct Properties {
    /// The nearest first. Each is sorted by name, in any letter case.
    lists: Vec<Arc<[(String, Value)]>>,
}

impl Properties {
    /// The value of this name, in any letter case. A null field or an unset reference is not there.
    #[must_use]
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.lists.iter().find_map(|list| {
            let start = list.partition_point(|own| compare(&own.0, name).is_lt());
            let mut alike = list[start..].iter().take_while(|own| compare(&own.0, name).is_eq());
            alike.clone().find(|own| own.0 == name).or_else(|| alike.next()).map(|own| &own.1)
        })
    }

    /// All names and values, the nearest first.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.entries()
            .filter(|&(name, value)| self.get(name).is_some_and(|own| std::ptr::eq(own, value)))
    }

    pub(crate) fn new(mut list: Vec<(String, Value)>) -> Self {
        list.sort_by(|a, b| compare(&a.0, &b.0));
        Self { lists: if list.is_empty() { Vec::new() } else { vec![list.into()] } }
    }

    /// These, and those of `inherited` that these do not override.
    pub(crate) fn over(&self, inherited: &Self) -> Self {
        Self { lists: [&self.lists[..], &inherited.lists].concat() }
    }

    /// With the overridden ones.
    pub(crate) fn entries(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.lists.iter().flat_map(|list| list.iter()).map(|(name, value)| (name.as_str(), value))
    }
}

impl PartialEq for Properties {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl fmt::Debug for Properties {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_map().entries(self.iter()).finish()
    }
}
