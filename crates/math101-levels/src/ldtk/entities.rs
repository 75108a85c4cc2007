use std::sync::Arc;

use math101_collide::glam::{DAffine2, DVec2};

use super::definitions::{Definitions, EntityDefinition};
use super::fields;
use crate::build::{Builder, Figure, Layer, Outline, Placed, Thing};
use crate::document::Node;
use crate::error::Result;
use crate::rules::Label;

/// `cell` is the size of the layer's cells, which the entity's points count in.
pub(super) fn add(
    node: &Node<'_>,
    layer: &Layer,
    cell: f64,
    definitions: &Definitions,
    builder: &mut Builder<'_>,
) -> Result<()> {
    let unknown = EntityDefinition::default();
    let definition =
        node.bits("defUid")?.and_then(|uid| definitions.entities.get(&uid)).unwrap_or(&unknown);
    let side = |name: &str, axis: usize| Ok(node.number(name)?.unwrap_or(definition.size[axis]));
    let size = DVec2::new(side("width", 0)?, side("height", 1)?);
    let pivot = node.point("__pivot")?.unwrap_or(definition.pivot).clamp(DVec2::ZERO, DVec2::ONE);
    let own_tags: Arc<[Arc<str>]> =
        node.items("__tags")?.into_iter().map(|tag| tag.text().into()).collect();
    let name: Arc<str> = node.text("__identifier").into();
    let label = Label {
        class: name.clone(),
        name,
        tags: if own_tags.is_empty() { definition.tags.clone() } else { own_tags },
        properties: fields::read(node, &|point| builder.point(layer.offset + point * cell))?,
        value: None,
    };

    let transform = DAffine2::from_translation(-pivot * size);
    let outline = Outline::sized(
        size,
        if definition.is_ellipse { Outline::Ellipse } else { Outline::rectangle },
    );
    let shapes =
        outline.map(|outline| (Label::default(), Figure::new(outline))).into_iter().collect();
    let frame = transform * DAffine2::from_scale(size);
    let thing = Thing { label, shapes, transform, frame, needs_rule: true, ..Thing::default() };
    // Before 0.4, there was no `px`.
    let position = node.point("px")?.map_or_else(|| node.pair("x", "y"), Ok)?;
    builder.object(
        layer,
        Placed { id: node.text("iid").into(), thing, position, degrees: 0.0, is_path: false },
    )
}
