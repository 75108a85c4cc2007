//! Random maps: groups with offsets, layers of flipped tiles, and every kind of object.

use std::fs;
use std::path::Path;

use fastrand::Rng;
use math101_collide::prelude::*;
use tiny_skia::{Color, Pixmap};

use crate::shapes::{Drawn, angle};
use crate::tilesets;

struct Writer<'w> {
    rng: &'w mut Rng,
    folder: &'w Path,
    gids: Vec<u32>,
    /// In cells.
    size: [u32; 2],
    is_infinite: bool,
    /// Tiled draws them out of their own box on an isometric map, unless its cells are 2 to 1.
    has_ellipses: bool,
    has_templates: bool,
    next_id: u32,
}

/// Writes `map.tmx` with its files, and gives the name of the file to judge: it, or a world.
pub(crate) fn write(folder: &Path, orientation: &str, rng: &mut Rng) -> &'static str {
    // Odd sizes are drawn a pixel apart by different versions of Tiled, so they are even here.
    let height = rng.u32(12..20) * 2;
    let width = if orientation == "isometric" && rng.u8(..4) > 0 {
        2 * height
    } else {
        rng.u32(12..24) * 2
    };
    let (cell, size) = (vec2(width as f32, height as f32), [rng.u32(4..9), rng.u32(4..9)]);
    let is_infinite = rng.u8(..3) == 0;
    let mut xml = format!(
        r#"<map version="1.8" orientation="{orientation}" width="{}" height="{}" tilewidth="{width}" tileheight="{height}"
        infinite="{}" staggeraxis="{}" staggerindex="{}" hexsidelength="{}" skewx="{}" skewy="{}">"#,
        size[0],
        size[1],
        u8::from(is_infinite),
        ["x", "y"][rng.usize(..2)],
        ["odd", "even"][rng.usize(..2)],
        rng.u8(..10) * 2,
        rng.i8(-14..14),
        rng.i8(-14..14),
    );

    let mut gids = Vec::new();
    for (first, name) in [(1, "inner"), (20, "outer")] {
        let is_inner = first == 1;
        let tileset =
            tilesets::random(rng, &folder.join(if is_inner { "." } else { "sets" }), name, cell);
        if is_inner {
            xml += &format!(r#"<tileset firstgid="1" {}</tileset>"#, tileset.xml);
        } else {
            fs::write(folder.join("sets/outer.tsx"), format!("<tileset {}</tileset>", tileset.xml))
                .unwrap();
            xml += r#"<tileset firstgid="20" source="sets/outer.tsx"/>"#;
        }
        gids.extend(tileset.ids.iter().map(|id| first + id));
    }
    let has_ellipses = orientation != "isometric" || width == 2 * height;
    let file = if is_infinite || rng.u8(..4) > 0 { "map.tmx" } else { "all.world" };
    let has_templates = has_templates(file);
    let mut writer =
        Writer { rng, folder, gids, size, is_infinite, has_ellipses, has_templates, next_id: 0 };
    xml += &writer.layers(0);

    // The picture grows to hold every offset, so these give it a margin.
    xml +=
        r#"<objectgroup offsetx="-150" offsety="-150"/><objectgroup offsetx="150" offsety="150"/>"#;
    let mut marker = Pixmap::new(1, 1).unwrap();
    marker.fill(Color::from_rgba8(0, 0, 255, 255));
    marker.save_png(folder.join("marker.png")).unwrap();
    let marker = r#"<imagelayer><image source="marker.png" width="1" height="1"/></imagelayer>"#;
    fs::write(folder.join("map.tmx"), format!("{xml}{marker}</map>")).unwrap();
    if file == "map.tmx" {
        return file;
    }

    // A world's picture has no margin, so an empty map gives it one, and holds the marker.
    fs::write(folder.join("bare.tmx"), format!("{xml}</map>")).unwrap();
    let empty =
        r#"<map orientation="orthogonal" width="25" height="20" tilewidth="32" tileheight="32">"#;
    fs::write(
        folder.join("frame.tmx"),
        format!(
            "{empty}{}</map>",
            marker.replace("<imagelayer", r#"<imagelayer offsetx="99" offsety="99""#)
        ),
    )
    .unwrap();
    fs::copy(folder.join("bare.tmx"), folder.join("at-1-2.tmx")).unwrap();
    let world = r#"{"maps": [{"fileName": "bare.tmx", "x": -40, "y": -30}, {"fileName": "frame.tmx", "x": -99, "y": -99}],
        "patterns": [{"regexp": "at-(\\d)-(\\d)\\.tmx", "multiplierX": 300, "multiplierY": 90, "offsetX": 11, "offsetY": -7}]}"#;
    fs::write(folder.join("all.world"), world).unwrap();
    file
}

/// Only where the installed editor can save the map again without losing anything.
pub(crate) fn has_templates(file: &str) -> bool {
    file == "map.tmx" && !crate::is_new()
}

impl Writer<'_> {
    fn layers(&mut self, depth: u32) -> String {
        let mut xml = String::new();
        for kind in [0, 1, 2].into_iter().filter(|&kind| kind < 2 || depth == 0) {
            let mut attributes = format!(r#"name="{kind}" visible="{}""#, self.rng.u8(..2));
            if self.rng.bool() {
                let [x, y] = [0; 2].map(|_| f32::from(self.rng.i8(-60..60)) / 2.0);
                attributes += &format!(r#" offsetx="{x}" offsety="{y}""#);
            }
            let [columns, rows] = self.size;
            xml += &match kind {
                0 => format!(
                    r#"<layer {attributes} width="{columns}" height="{rows}"><data encoding="csv">{}</data></layer>"#,
                    self.data()
                ),
                1 => {
                    let objects: String = (0..4).map(|_| self.object()).collect();
                    format!("<objectgroup {attributes}>{objects}</objectgroup>")
                }
                _ => format!("<group {attributes}>{}</group>", self.layers(depth + 1)),
            };
        }
        xml
    }

    fn gid(&mut self) -> u32 {
        self.gids[self.rng.usize(..self.gids.len())] | self.rng.u32(..16) << 28
    }

    fn cells(&mut self, count: u32) -> String {
        let cell = |_| if self.rng.u8(..4) == 0 { self.gid() } else { 0 }.to_string();
        (0..count).map(cell).collect::<Vec<_>>().join(",")
    }

    fn data(&mut self) -> String {
        if !self.is_infinite {
            return self.cells(self.size[0] * self.size[1]);
        }
        let chunk = |(x, y, width, height): (i32, i32, u32, u32)| {
            let cells = self.cells(width * height);
            format!(r#"<chunk x="{x}" y="{y}" width="{width}" height="{height}">{cells}</chunk>"#)
        };
        [(-5, -3, 5, 3), (0, 0, 4, 4), (-3, 1, 2, 3)].map(chunk).concat()
    }

    fn object(&mut self) -> String {
        self.next_id += 1;
        let (id, rng) = (format!(r#"id="{}""#, self.next_id), &mut *self.rng);
        let position = vec2(rng.u16(..400).into(), rng.u16(..400).into()) / 2.0;
        let place = format!(r#"{id} x="{}" y="{}""#, position.x, position.y);
        let size = format!(r#"width="{}" height="{}""#, rng.u8(24..56), rng.u8(24..56));
        let (size, turn) =
            (if rng.bool() { &size } else { "" }, format!(r#"rotation="{}""#, angle(rng)));
        let mut shape = match rng.u8(..8) {
            0 => {
                let mut point = |step: u8| vec2(f32::from(step) * 20.0, rng.i8(-30..30).into());
                Drawn::polygon(position, [0, 1, 2].map(&mut point).to_vec(), "polyline")
            }
            1..4 => return format!(r#"<object {place} {size} {turn} gid="{}"/>"#, self.gid()),
            4 if self.has_templates => {
                // The template numbers the tileset from 5, and the instance overrides some of it.
                let (file, gid) = (format!("sets/{}.tx", self.next_id), 5 | rng.u32(..4) << 30);
                let tileset = r#"<tileset firstgid="5" source="outer.tsx"/>"#;
                let object =
                    format!(r#"<object gid="{gid}" width="40" height="50" rotation="30"/>"#);
                fs::write(
                    self.folder.join(&file),
                    format!("<template>{tileset}{object}</template>"),
                )
                .unwrap();
                let turn = if rng.bool() { &turn } else { "" };
                let gid =
                    if rng.bool() { format!(r#"gid="{}""#, self.gid()) } else { String::new() };
                return format!(r#"<object {place} {size} {turn} {gid} template="{file}"/>"#);
            }
            _ => Drawn::random(rng, position, Vec2::splat(36.0), self.has_ellipses),
        };
        shape.degrees = angle(rng);
        shape.xml(&id)
    }
}
