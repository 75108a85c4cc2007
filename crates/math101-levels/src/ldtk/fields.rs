//! The custom fields of a level or an entity.

use math101_collide::Vec2;
use math101_collide::glam::DVec2;

use crate::document::{Json, Node};
use crate::error::Result;
use crate::{Properties, Value};

/// `place` turns a point that is counted in cells into the level's units.
pub(super) fn read(owner: &Node<'_>, place: &dyn Fn(DVec2) -> Vec2) -> Result<Properties> {
    let mut fields = Vec::new();
    for field in owner.objects("fieldInstances")? {
        let field = field?;
        let (kind, Some(json)) = (field.text("__type"), field.field("__value")) else { continue };
        let value = match kind.strip_prefix("Array<").and_then(|kind| kind.strip_suffix('>')) {
            Some(kind) => {
                let items = json
                    .array()?
                    .into_iter()
                    .filter_map(|item| value(kind, item, place).transpose());
                Some(Value::List(items.collect::<Result<_>>()?))
            }
            None => value(&kind, json, place)?,
        };
        fields.extend(value.map(|value| (field.text("__identifier").into_owned(), value)));
    }
    Ok(Properties::new(fields))
}

fn value(kind: &str, json: Json<'_>, place: &dyn Fn(DVec2) -> Vec2) -> Result<Option<Value>> {
    Ok(match kind {
        _ if json.is_null() => None,
        "Point" => Some(Value::Point(place(json.object()?.pair("cx", "cy")? + 0.5))),
        "EntityRef" => Some(Value::Reference(json.object()?.text("entityIid").into())),
        _ => json.value(0)?,
    })
}
