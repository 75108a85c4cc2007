//! JSON whose values stay text until they are asked for. A tree of them would take 32 bytes for
//! each cell.

use std::borrow::Cow;
use std::marker::PhantomData;
use std::rc::Rc;

use serde_core::de::DeserializeSeed;
use serde_json::value::RawValue;

use super::Node;
use super::json_object::{JsonObject, ObjectSeed};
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
    /// The object that `file` is.
    pub(super) fn root(file: &'t str) -> Result<Node<'t>> {
        let whole = Self { raw: file, file };
        whole.parse(ObjectSeed::root(whole), "an object").map(|root| Node::Json(Rc::new(root)))
    }

    pub(super) fn part(self, value: &'t RawValue) -> Self {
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
        self.flat_object().map(|object| Node::Json(Rc::new(object)))
    }

    pub(crate) fn fields(self) -> Result<Vec<(Cow<'t, str>, Self)>> {
        self.flat_object().map(|object| object.fields)
    }

    fn flat_object(self) -> Result<JsonObject<'t>> {
        self.parse(ObjectSeed::flat(self), "an object")
    }

    pub(crate) fn array(self) -> Result<Vec<Self>> {
        let items: Vec<&RawValue> = self.parse(PhantomData, "an array")?;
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

    fn parse<S: DeserializeSeed<'t>>(self, seed: S, expected: &str) -> Result<S::Value> {
        let mut reader = serde_json::Deserializer::from_str(self.raw);
        let value = seed.deserialize(&mut reader).and_then(|value| reader.end().map(|()| value));
        value.map_err(|error| {
            if self.raw.len() < self.file.len() {
                return self.error(format!("{expected} should stand here"));
            }
            // The message has the line.
            LevelError::malformed(format!("the JSON is broken: {error}"))
        })
    }
}
