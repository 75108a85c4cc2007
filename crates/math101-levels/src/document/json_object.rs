//! Splits a JSON object into its fields.
//!
//! A value that stays text is read again when it is asked for. So the arrays that hold the layers,
//! and with them nearly all of a file, are split in the first pass.

use std::borrow::Cow;
use std::fmt;
use std::rc::Rc;

use serde_core::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};

use super::{Json, Node};

const LISTS: [&str; 4] = ["worlds", "levels", "layerInstances", "layers"];

/// Deeper lists stay text, since serde_json recurses into the ones that it splits.
const MAX_SPLIT_DEPTH: u8 = 8;

pub(crate) struct JsonObject<'t> {
    /// Its first name, to tell its line.
    pub(super) start: Json<'t>,
    pub(super) fields: Vec<(Cow<'t, str>, Json<'t>)>,
    /// The fields that are already split.
    pub(super) lists: Vec<(Cow<'t, str>, Vec<Node<'t>>)>,
}

#[derive(Clone, Copy)]
pub(super) struct ObjectSeed<'t> {
    /// The object, or a value that it is in.
    within: Json<'t>,
    depth_left: u8,
}

/// An array of objects, or null.
struct ListSeed<'t>(ObjectSeed<'t>);

impl<'t> ObjectSeed<'t> {
    pub(super) const fn root(file: Json<'t>) -> Self {
        Self { within: file, depth_left: MAX_SPLIT_DEPTH }
    }

    pub(super) const fn flat(object: Json<'t>) -> Self {
        Self { within: object, depth_left: 0 }
    }
}

impl<'t> DeserializeSeed<'t> for ObjectSeed<'t> {
    type Value = JsonObject<'t>;

    fn deserialize<D: Deserializer<'t>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        deserializer.deserialize_map(self)
    }
}

impl<'t> Visitor<'t> for ObjectSeed<'t> {
    type Value = JsonObject<'t>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<M: MapAccess<'t>>(self, mut map: M) -> Result<Self::Value, M::Error> {
        let (mut start, mut fields, mut lists) = (None, Vec::new(), Vec::new());
        while let Some(name) = map.next_key()?.map(|name| self.within.part(name)) {
            let (within, name) = (*start.get_or_insert(name), name.text());
            if self.depth_left > 0 && LISTS.contains(&&*name) {
                let seed = ListSeed(Self { within, depth_left: self.depth_left - 1 });
                lists.extend(map.next_value_seed(seed)?.map(|list| (name, list)));
            } else {
                fields.push((name, self.within.part(map.next_value()?)));
            }
        }
        Ok(JsonObject { start: start.unwrap_or(self.within), fields, lists })
    }
}

impl<'t> DeserializeSeed<'t> for ListSeed<'t> {
    type Value = Option<Vec<Node<'t>>>;

    fn deserialize<D: Deserializer<'t>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'t> Visitor<'t> for ListSeed<'t> {
    type Value = Option<Vec<Node<'t>>>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("an array of objects")
    }

    fn visit_unit<E: Error>(self) -> Result<Self::Value, E> {
        Ok(None)
    }

    fn visit_seq<S: SeqAccess<'t>>(self, mut items: S) -> Result<Self::Value, S::Error> {
        let mut list = Vec::new();
        while let Some(object) = items.next_element_seed(self.0)? {
            list.push(Node::Json(Rc::new(object)));
        }
        Ok(Some(list))
    }
}
