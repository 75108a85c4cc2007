//! Writes small levels, and loads them from memory.

#![allow(dead_code, reason = "each test binary uses only some of these")]

use std::io::{ErrorKind, Write};
use std::path::Path;

use base64::prelude::*;
use math101_collide::prelude::*;
use math101_levels::{Level, LevelError, Piece, Rules};

pub(crate) const X: u32 = 1 << 31;
pub(crate) const Y: u32 = 1 << 30;
pub(crate) const DIAGONAL: u32 = 1 << 29;

pub(crate) const BLOCK: &str = r#"<object width="16" height="16"/>"#;
/// It rises to the right.
pub(crate) const SLOPE: &str = r#"<object><polygon points="0,16 16,0 16,16"/></object>"#;

/// A test's own `seed`, mixed with `MATH101_SEED`.
pub(crate) fn rng(seed: u64) -> fastrand::Rng {
    let other: u64 = std::env::var("MATH101_SEED").map_or(0, |text| text.parse().unwrap());
    fastrand::Rng::with_seed(seed + (other << 16))
}

/// The first of `files` is the level.
pub(crate) fn try_load(
    files: &[(&str, impl AsRef<[u8]>)],
    rules: &Rules,
) -> Result<Level, LevelError> {
    Level::from_bytes(files[0].0, files[0].1.as_ref(), rules, |path| {
        let file = files.iter().find(|file| Path::new(file.0) == path);
        Ok(file.ok_or(ErrorKind::NotFound)?.1.as_ref().to_vec())
    })
}

pub(crate) fn load(text: &str, rules: &Rules) -> Level {
    try_load(&[("map.tmx", text)], rules).unwrap()
}

/// A map with cells of 16 pixels, unless `attributes` has others.
pub(crate) fn map(attributes: &str, inside: &str) -> String {
    let size =
        if attributes.contains("tilewidth") { "" } else { r#"tilewidth="16" tileheight="16""# };
    format!("<map {size} {attributes}>\n{inside}\n</map>")
}

/// Its tile `n`, which is gid `n + 1`, has the objects `shapes[n]`.
pub(crate) fn tileset(shapes: &[&str]) -> String {
    let tile =
        |(id, objects)| format!(r#"<tile id="{id}"><objectgroup>{objects}</objectgroup></tile>"#);
    let (count, tiles) = (shapes.len(), shapes.iter().enumerate().map(tile).collect::<String>());
    format!(
        r#"<tileset firstgid="1" name="set" tilewidth="16" tileheight="16" tilecount="{count}">{tiles}</tileset>"#
    )
}

pub(crate) fn csv(gids: &[u32]) -> String {
    gids.iter().map(u32::to_string).collect::<Vec<_>>().join(",")
}

pub(crate) fn layer(name: &str, columns: usize, gids: &[u32]) -> String {
    let (rows, gids) = (gids.len() / columns, csv(gids));
    format!(
        r#"<layer name="{name}" width="{columns}" height="{rows}"><data encoding="csv">{gids}</data></layer>"#
    )
}

/// A map of one layer, which is called "ground".
pub(crate) fn tile_map(shapes: &[&str], columns: usize, gids: &[u32]) -> String {
    let size = format!(r#"width="{columns}" height="{}""#, gids.len() / columns);
    map(&size, &(tileset(shapes) + &layer("ground", columns, gids)))
}

pub(crate) fn object_map(objects: &str) -> String {
    map("", &format!(r#"<objectgroup name="things">{objects}</objectgroup>"#))
}

/// Compressed, and in base64.
pub(crate) fn packed(bytes: &[u8], compression: &str) -> String {
    let (mut out, level) = (Vec::new(), flate2::Compression::fast());
    match compression {
        "zlib" => flate2::write::ZlibEncoder::new(&mut out, level).write_all(bytes).unwrap(),
        "gzip" => flate2::write::GzEncoder::new(&mut out, level).write_all(bytes).unwrap(),
        "zstd" => {
            ruzstd::encoding::compress(bytes, &mut out, ruzstd::encoding::CompressionLevel::Fastest)
        }
        _ => out.extend(bytes),
    }
    BASE64_STANDARD.encode(out)
}

pub(crate) fn world(level: &Level) -> World<&Piece> {
    let mut world = World::new();
    for piece in level.pieces() {
        world.insert(piece.collider.clone(), piece).unwrap();
    }
    world
}

pub(crate) fn piece_at(level: &Level, x: f32, y: f32) -> Option<&Piece> {
    level.pieces().iter().find(|piece| contains(&piece.collider, vec2(x, y)))
}

/// The ends of the lines on the surfaces of all pieces.
pub(crate) fn corners(level: &Level) -> Vec<Vec2> {
    let everywhere = Aabb::from_center_size(Vec2::ZERO, Vec2::splat(1e6));
    world(level).debug_lines(&everywhere).iter().flat_map(|line| [line.from, line.to]).collect()
}

/// The box round them, which leaves out a grid's empty cells.
pub(crate) fn extent(level: &Level) -> [f32; 4] {
    let points = corners(level).into_iter();
    let (min, max) = (points.clone().reduce(Vec2::min).unwrap(), points.reduce(Vec2::max).unwrap());
    [min.x, min.y, max.x, max.y]
}

pub(crate) fn warnings(level: &Level) -> Vec<String> {
    level.warnings().iter().map(ToString::to_string).collect()
}
