//! The custom properties of anything in a Tiled file.

use crate::document::{Json, Node};
use crate::error::Result;
use crate::limits::deeper;
use crate::rules::Label;
use crate::{Properties, Value};

pub(super) fn label(node: &Node<'_>) -> Result<Label> {
    // Tiled 1.9 alone wrote `class`.
    let class = Some(node.text("class")).filter(|class| !class.is_empty());
    Ok(Label {
        name: node.text("name").into(),
        class: class.unwrap_or_else(|| node.text("type")).into(),
        properties: read(node)?,
        ..Label::default()
    })
}

/// Spelt one way, since `7` and `7.0` are the same number in JSON.
pub(super) fn object_id(text: &str) -> String {
    text.parse().map_or_else(|_| text.to_owned(), |number: f64| (number as u32).to_string())
}

pub(super) fn read(owner: &Node<'_>) -> Result<Properties> {
    nested(owner, 0)
}

fn nested(owner: &Node<'_>, depth: usize) -> Result<Properties> {
    // Before Tiled 1.2, JSON had an object of plain values here.
    if let Some(plain) = owner.field("properties").filter(|json| json.inside_array().is_none()) {
        return plain.members(depth);
    }
    let list = owner.element("properties").unwrap_or_else(|| owner.clone());
    let property = |node: Result<Node<'_>>| {
        let node = node?;
        Ok((node.text("name").into_owned(), value(&node, depth)?))
    };
    let properties = list.children(&["property"], "properties")?.map(property);
    let is_unset =
        |value: &Value| matches!(value, Value::Reference(id) if matches!(&**id, "0" | ""));
    let set =
        properties.filter(|property| !property.as_ref().is_ok_and(|(_, value)| is_unset(value)));
    set.collect::<Result<_>>().map(Properties::new)
}

/// A value that does not suit its type stays text, since only the game reads it.
fn value(node: &Node<'_>, depth: usize) -> Result<Value> {
    let json = node.field("value");
    let deeper = || deeper(depth, "properties").map_err(|error| node.locate(error));
    // XML has text of several lines inside the element.
    let text = || {
        Some(node.text("value")).filter(|text| !text.is_empty()).unwrap_or_else(|| node.content())
    };
    let plain = || Value::Text(text().into_owned());
    Ok(match (&*node.text("type"), json) {
        ("bool", _) => Value::Bool(plain().is_true()),
        ("int" | "float", _) => text().trim().parse().map_or_else(|_| plain(), Value::Number),
        ("object", _) => Value::Reference(object_id(&text())),
        ("list", _) => {
            let depth = deeper()?;
            let items = node.children(&["item"], "value")?.map(|item| value(&item?, depth));
            Value::List(items.collect::<Result<_>>()?)
        }
        ("class", None) => Value::Members(nested(node, deeper()?)?),
        (_, Some(json)) => Json::value(json, depth)?.unwrap_or_else(plain),
        (_, None) => plain(),
    })
}
