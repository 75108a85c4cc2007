//! Random tilesets, whose pictures show exactly their collision shapes.

use std::path::Path;

use fastrand::Rng;
use math101_collide::prelude::*;
use tiny_skia::{FillRule, Paint, PathBuilder, Pixmap, Transform};

use crate::shapes::{Drawn, angle};

pub(crate) struct Tileset {
    /// All that is between `<tileset` and `</tileset>`.
    pub(crate) xml: String,
    pub(crate) ids: Vec<u32>,
}

const ALIGNMENTS: [&str; 10] = [
    "unspecified",
    "topleft",
    "top",
    "topright",
    "left",
    "center",
    "right",
    "bottomleft",
    "bottom",
    "bottomright",
];

/// Shapes that lie inside a picture of `size`, each with its outline in that picture. `grid` is the
/// diamond at its bottom that they are projected on.
fn shapes(rng: &mut Rng, size: Vec2, grid: Option<Vec2>) -> Vec<(Drawn, Vec<Vec2>)> {
    let project = |at: Vec2| match grid {
        Some(grid) => {
            vec2(at.x - at.y, at.x + at.y) * grid / grid.y / 2.0
                + vec2(grid.x / 2.0, size.y - grid.y)
        }
        None => at,
    };
    let (room, mut shapes) = (grid.map_or(size, |grid| Vec2::splat(grid.y)), Vec::new());
    let count = [0, 1, 1, 1, 2, 3][rng.usize(..6)];
    while shapes.len() < count {
        let shape = if rng.u8(..12) == 0 {
            // A block, a slope or a slab, which fits a grid if the picture is the size of a cell.
            let heights = [[0.0, 0.0], [1.0, 0.0], [0.5, 0.5], [0.25, 0.5]][rng.usize(..4)];
            let corners = [vec2(0.0, heights[0]), vec2(1.0, heights[1]), Vec2::ONE, Vec2::Y];
            Drawn::polygon(Vec2::ZERO, corners.map(|corner| corner * room).to_vec(), "polygon")
        } else {
            let position = (vec2(rng.f32(), rng.f32()) * room * 2.0).round() / 2.0;
            let mut shape = Drawn::random(rng, position, room, true);
            shape.degrees = angle(rng);
            shape
        };
        let (start, turn) =
            (project(shape.position), Rot2::from_angle((shape.degrees as f32).to_radians()));
        let place = |&point: &Vec2| start + turn * (project(shape.position + point) - start);
        let outline: Vec<Vec2> = shape.outline.iter().map(place).collect();
        if outline
            .iter()
            .all(|point| point.cmpge(Vec2::splat(-0.01)).all() && point.cmple(size + 0.01).all())
        {
            shapes.push((shape, outline));
        }
    }
    shapes
}

/// Paints a tile at `corner`, and gives the inside of its element.
fn tile(
    rng: &mut Rng,
    picture: &mut Pixmap,
    corner: Vec2,
    size: Vec2,
    grid: Option<Vec2>,
) -> String {
    let mut paint = Paint::default();
    paint.set_color_rgba8(255, 0, 0, 255);
    let mut objects = String::new();
    for (id, (shape, outline)) in (1..).zip(shapes(rng, size, grid)) {
        let mut path = PathBuilder::new();
        path.move_to(outline[0].x, outline[0].y);
        outline.iter().for_each(|point| path.line_to(point.x, point.y));
        let moved = Transform::from_translate(corner.x, corner.y);
        picture.fill_path(&path.finish().unwrap(), &paint, FillRule::EvenOdd, moved, None);
        objects += &shape.xml(&format!(r#"id="{id}""#));
    }
    if objects.is_empty() { objects } else { format!("<objectgroup>{objects}</objectgroup>") }
}

/// Writes the pictures into `folder`.
pub(crate) fn random(rng: &mut Rng, folder: &Path, name: &str, cell: Vec2) -> Tileset {
    let any_size = |rng: &mut Rng| vec2(rng.u8(28..64).into(), rng.u8(28..64).into());
    let size = if rng.bool() { cell } else { any_size(rng) };
    let save = |picture: &Pixmap, file: String| {
        picture.save_png(folder.join(&file)).unwrap();
        format!(
            r#"<image source="{file}" width="{}" height="{}"/>"#,
            picture.width(),
            picture.height()
        )
    };
    let new_picture = |size: Vec2| Pixmap::new(size.x as u32, size.y as u32).unwrap();

    let alignment = ALIGNMENTS[if rng.bool() { 0 } else { rng.usize(..10) }];
    let mut xml = format!(
        r#"name="{name}" tilewidth="{}" tileheight="{}" objectalignment="{alignment}""#,
        size.x, size.y
    );
    if crate::is_new() {
        xml += [r#" tilerendersize="grid""#, "", ""][rng.usize(..3)];
        xml += [r#" fillmode="preserve-aspect-fit""#, ""][rng.usize(..2)];
    }
    // Without a gap, smoothing bleeds each tile into the next.
    xml += r#" margin="1" spacing="2">"#;
    if rng.u8(..3) == 0 {
        xml += &format!(r#"<tileoffset x="{}" y="{}"/>"#, rng.i8(-12..12), rng.i8(-12..12));
    }

    let mut ids = Vec::new();
    if rng.u8(..3) == 0 {
        // A collection of pictures, with gaps in its ids.
        for id in [0, 2, 3, 7] {
            let (size, is_part) = (any_size(rng), crate::is_new() && rng.bool());
            let corner = if is_part { vec2(9.0, 20.0) } else { Vec2::ZERO };
            let mut picture = new_picture(size + corner * 2.0);
            let inside = tile(rng, &mut picture, corner, size, None);
            let part = format!(r#" x="9" y="20" width="{}" height="{}""#, size.x, size.y);
            let (part, image) =
                (if is_part { &part } else { "" }, save(&picture, format!("{name}{id}.png")));
            xml += &format!(r#"<tile id="{id}"{part}>{image}{inside}</tile>"#);
            ids.push(id);
        }
        return Tileset { xml, ids };
    }
    let grid = (rng.u8(..3) == 0)
        .then(|| (size.x / 4.0).floor() * vec2(4.0, 2.0))
        .filter(|grid| grid.y <= size.y);
    if let Some(Vec2 { x, y }) = grid {
        xml += &format!(r#"<grid orientation="isometric" width="{x}" height="{y}"/>"#);
    }
    let (mut picture, mut tiles) = (new_picture((size + 2.0) * vec2(7.0, 1.0)), String::new());
    for id in 0..6 {
        let inside =
            tile(rng, &mut picture, vec2(id as f32 * (size.x + 2.0), 0.0) + 1.0, size, grid);
        tiles += &format!(r#"<tile id="{id}">{inside}</tile>"#);
    }
    tiles += r#"<tile id="6"><animation><frame tileid="1" duration="99"/><frame tileid="2" duration="99"/></animation></tile>"#;
    xml += &(save(&picture, format!("{name}.png")) + &tiles);
    ids.extend(0..7);
    Tileset { xml, ids }
}
