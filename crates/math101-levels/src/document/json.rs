//! JSON that is parsed one level at a time. A tree of values would take 32 bytes for each cell.

use std::borrow::Cow;
use std::fmt;

use serde_core::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::Node;
use crate::error::{LevelError, Result};
use crate::limits::deeper;
use crate::{Properties, Value};

/// A value that is still text.
#[derive(Clone, Copy)]
pub(crate) struct Json<'t> {
    /// A part of `file`.
    pub(crate) raw: &'t str,
    file: &'t str,
}

impl<'t> Json<'t> {
    pub(super) const fn whole(file: &'t str) -> Self {
        Self { raw: file, file }
    }

    fn part(self, value: &'t RawValue) -> Self {
        Self { raw: value.get(), ..self }
    }

    pub(super) fn line(self) -> usize {
        let start = self.raw.as_ptr().addr() - self.file.as_ptr().addr();
        self.file[..start].split('\n').count()
    }

    pub(crate) fn error(self, cause: impl Into<String>) -> LevelError {
        LevelError::malformed(cause).on_line(self.line())
    }

    pub(crate) fn is_null(self) -> bool {
        self.raw == "null"
    }

    /// What a string holds. Any other value gives its own text.
    pub(crate) fn text(self) -> Cow<'t, str> {
        match self.raw.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
            Some(inside) if inside.contains('\\') => {
                serde_json::from_str(self.raw).map_or(inside.into(), Cow::Owned)
            }
            inside => inside.unwrap_or(self.raw).into(),
        }
    }

    pub(crate) fn object(self) -> Result<Node<'t>> {
        Ok(Node::Json(self, self.fields()?))
    }

    pub(crate) fn fields(self) -> Result<Vec<(Cow<'t, str>, Self)>> {
        let Fields(fields) = self.parse("an object")?;
        let field = |(name, value)| (self.part(name).text(), self.part(value));
        Ok(fields.into_iter().map(field).collect())
    }

    pub(crate) fn array(self) -> Result<Vec<Self>> {
        let items: Vec<&RawValue> = self.parse("an array")?;
        Ok(items.into_iter().map(|item| self.part(item)).collect())
    }

    /// The text between an array's brackets.
    pub(crate) fn inside_array(self) -> Option<&'t str> {
        self.raw.strip_prefix('[')?.strip_suffix(']')
    }

    /// As a property's value, by its JSON type alone. `None` for null.
    pub(crate) fn value(self, depth: usize) -> Result<Option<Value>> {
        let deeper = || deeper(depth, "properties").map_err(|error| error.on_line(self.line()));
        Ok(match self.raw.bytes().next() {
            Some(b'"') => Some(Value::Text(self.text().into_owned())),
            Some(first @ (b't' | b'f')) => Some(Value::Bool(first == b't')),
            Some(b'{') => Some(Value::Members(self.members(deeper()?)?)),
            Some(b'[') => {
                let depth = deeper()?;
                let items =
                    self.array()?.into_iter().filter_map(|item| item.value(depth).transpose());
                Some(Value::List(items.collect::<Result<_>>()?))
            }
            _ => self.raw.parse().ok().map(Value::Number),
        })
    }

    /// An object's fields as properties.
    pub(crate) fn members(self, depth: usize) -> Result<Properties> {
        let mut members = Vec::new();
        for (name, json) in self.fields()? {
            members.extend(json.value(depth)?.map(|value| (name.into_owned(), value)));
        }
        Ok(Properties::new(members))
    }

    fn parse<T: Deserialize<'t>>(self, expected: &str) -> Result<T> {
        serde_json::from_str(self.raw).map_err(|error| {
            if error.is_data() {
                return self.error(format!("{expected} should stand here"));
            }
            // Only the whole file can fail so, and the message has the line.
            LevelError::malformed(format!("the JSON is broken: {error}"))
        })
    }
}

struct Fields<'t>(Vec<(&'t RawValue, &'t RawValue)>);

impl<'t> Deserialize<'t> for Fields<'t> {
    fn deserialize<D: Deserializer<'t>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'t> Visitor<'t> for Fields<'t> {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<M: MapAccess<'t>>(mut self, mut map: M) -> std::result::Result<Self, M::Error> {
        while let Some(field) = map.next_entry()? {
            self.0.push(field);
        }
        Ok(self)
    }
}
