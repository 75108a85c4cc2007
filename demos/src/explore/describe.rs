//! What the demo says about a level, as lines of plain text.

use math101_collide::prelude::*;
use math101_levels::{Level, Piece, Properties, Value, Warning, WarningKind};

const MAX_PROPERTIES: usize = 8;

pub(super) const BLOCK_OPTION: &str = "pass --block and the layer's name";

/// `how_to_block` tells how the reader can make blocks of a layer's tiles.
pub(crate) fn warning(warning: &Warning, how_to_block: &str) -> String {
    match warning.kind {
        WarningKind::NothingSolid | WarningKind::NoSolidTiles if warning.text.contains("BLOCK") => {
            format!("{warning}. To try it here, {how_to_block}")
        }
        _ => warning.to_string(),
    }
}

/// What is within `reach` of `point`: a collider, or else an object that has none.
pub(super) fn at(level: &Level, world: &World<usize>, point: Vec2, reach: f32) -> Vec<String> {
    let spot = Circle::new(point, reach);
    // The smallest, so that a coin can be told from the water that it is in.
    let size = |area: Aabb| area.size().element_sum();
    let pieces = world
        .overlapping(&spot, Filter::ALL)
        .filter_map(|id| Some(&level.pieces()[*world.get(id)?]));
    if let Some(piece) =
        pieces.min_by(|a, b| size(a.collider.bounds()).total_cmp(&size(b.collider.bounds())))
    {
        return of_piece(level, piece, separation(&Circle::new(point, 0.0), &piece.collider).part);
    }
    let objects = level.objects().iter().filter(|object| overlaps(&spot, &object.bounds));
    objects.min_by(|a, b| size(a.bounds).total_cmp(&size(b.bounds))).map_or(Vec::new(), |object| {
        let title = title([&object.name, &object.class], format!("object {}", object.id));
        with_properties(
            vec![title, format!("no collider, in layer {}", object.layer)],
            &object.properties,
        )
    })
}

pub(super) fn of_piece(level: &Level, piece: &Piece, part: u32) -> Vec<String> {
    let tile =
        piece.collider.grid().and_then(|grid| grid.cell(part).and_then(|(x, y)| grid.get(x, y)));
    let one_way =
        piece.collider.one_way_direction().or(tile.and_then(|tile| tile.one_way_direction()));
    let meaning = match (piece.collider.is_sensor(), one_way) {
        (true, _) => "sensor",
        (_, Some(_)) => "one-way",
        _ => "solid",
    };
    let place = format!("{meaning}, in layer {}", piece.layer);
    let Some(cell) = piece.cell(part) else {
        let id = piece.object.map_or("", |index| &level.objects()[index].id);
        let title = title([&piece.name, &piece.class], format!("object {id}"));
        return with_properties(vec![title, place], &piece.properties);
    };
    let (tile, column, row) = (cell.tile, cell.column, cell.row);
    let what = match &*tile.tileset {
        "" => format!("value {}", tile.id),
        tileset => format!("tile {} of {tileset}", tile.id),
    };
    let names = [&tile.name, &tile.shape_name, &tile.shape_class];
    let name = names.into_iter().find(|name| !name.is_empty()).map_or("", String::as_str);
    let source = format!("{what}, at column {column}, row {row}");
    with_properties(
        vec![title([name, &tile.class], "no name".into()), place, source],
        &tile.properties,
    )
}

fn title([name, class]: [&str; 2], otherwise: String) -> String {
    match (name, class) {
        ("", "") => otherwise,
        ("", one) | (one, "") => one.to_owned(),
        _ if name == class => name.to_owned(),
        _ => format!("{name} ({class})"),
    }
}

fn with_properties(mut lines: Vec<String>, properties: &Properties) -> Vec<String> {
    let line = |(name, value): (&str, &Value)| format!("{name} = {}", text(value));
    lines.extend(properties.iter().take(MAX_PROPERTIES).map(line));
    lines
}

fn text(value: &Value) -> String {
    match value {
        Value::Bool(value) => value.to_string(),
        Value::Number(number) => number.to_string(),
        Value::Point(point) => format!("({}, {})", point.x, point.y),
        Value::List(items) => {
            format!("[{}]", items.iter().map(text).collect::<Vec<_>>().join(", "))
        }
        other => other.as_str().unwrap_or("{…}").to_owned(),
    }
}
