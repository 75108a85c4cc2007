//! One map in every encoding, in JSON, and as people's tools save it.

use math101_levels::{Level, Rules};

use crate::common::*;

const GIDS: [u32; 6] = [0, 1, 2 | X, 2 | X | Y | DIAGONAL, 1 | 1 << 28, X];

fn reference() -> Level {
    load(&tile_map(&[BLOCK, SLOPE], 3, &GIDS), &Rules::default())
}

fn json_map(tileset: &str, data: &str) -> String {
    format!(
        r#"{{"width": 3, "height": 2, "tilewidth": 16, "tileheight": 16, "tilesets": [{{"firstgid": 1, {tileset}}}],
        "layers": [{{"type": "tilelayer", "name": "ground", "width": 3, "height": 2, {data}}}]}}"#
    )
}

const JSON_TILESET: &str = r#""name": "set", "tilewidth": 16, "tileheight": 16, "tiles": [
    {"id": 0, "objectgroup": {"objects": [{"width": 16, "height": 16}]}},
    {"id": 1, "objectgroup": {"objects": [{"polygon": [{"x": 0, "y": 16}, {"x": 16, "y": 0}, {"x": 16, "y": 16}]}]}}]"#;

#[test]
fn every_encoding_gives_the_same_level() {
    let bytes: Vec<u8> = GIDS.iter().flat_map(|gid| gid.to_le_bytes()).collect();
    let elements: String = GIDS.iter().map(|gid| format!(r#"<tile gid="{gid}"/>"#)).collect();
    let signed = GIDS.map(|gid| format!(" {}.0 ", gid.cast_signed())).join(",\n");
    let mut xml = vec![
        format!("<data>{}</data>", elements.replace(r#" gid="0""#, "")),
        format!(
            "<data encoding=\"csv\">\r\n<!-- a note -->{},\r\n</data>",
            csv(&GIDS).replacen(',', ",<!-- more -->", 1)
        ),
        format!(r#"<data encoding="csv"><![CDATA[{signed}]]></data>"#),
    ];
    let quoted = GIDS.map(|gid| format!(r#""{gid}""#)).join(",");
    let mut json = vec![
        format!(r#""data": [{}]"#, csv(&GIDS)),
        format!(r#""encoding": "csv", "data": [{signed}]"#),
    ];
    json.push(format!(r#""data": [{quoted}]"#));
    for compression in ["", "zlib", "gzip", "zstd"] {
        let text = packed(&bytes, compression);
        xml.push(format!(
            "<data encoding=\"base64\" compression=\"{compression}\">\n {}\n {}\n</data>",
            &text[..9],
            &text[9..]
        ));
        json.push(format!(
            r#""encoding": "base64", "compression": "{compression}", "data": "{}""#,
            text.replace('/', "\\/")
        ));
    }
    let xml_map = |data: &String| {
        map(
            r#"width="3" height="2""#,
            &format!(r#"{}<layer name="ground">{data}</layer>"#, tileset(&[BLOCK, SLOPE])),
        )
    };
    for text in xml.iter().map(xml_map).chain(json.iter().map(|data| json_map(JSON_TILESET, data)))
    {
        assert_eq!(load(&text, &Rules::default()), reference(), "{text}");
    }
    assert_eq!(extent(&reference()), [0.0, 0.0, 48.0, 32.0]);
}

#[test]
fn files_as_people_have_them_load_alike() {
    let saves: [fn(&str) -> Vec<u8>; 5] = [
        |text| text.into(),
        |text| format!("\u{feff}{}\r\n", text.replace('\n', "\r\n")).into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
        |text| {
            let text = text.replacen("<layer", r#"<future x="?"/><layer mood="é""#, 1);
            text.replacen("\"name\"", r#""future": [{"x": null}], "class": null, "name""#, 1).into()
        },
    ];
    let prolog = r#"<?xml version="1.0" encoding="UTF-8"?><!DOCTYPE map SYSTEM "map.dtd">"#;
    let tilesets = [
        ("Sets/a b.TSX", tileset(&[BLOCK, SLOPE])),
        ("Sets/a b.json", format!("{{{JSON_TILESET}}}")),
    ];
    for ((path, tileset), save) in
        tilesets.iter().flat_map(|tileset| saves.map(|save| (tileset, save)))
    {
        let source = format!(".\\..\\{}", path.replace('/', "\\"));
        let xml = map(
            r#"width="3" height="2""#,
            &format!(r#"<tileset firstgid="1" source="{source}"/>{}"#, layer("ground", 3, &GIDS)),
        );
        let json =
            json_map(&format!(r#""source": {source:?}"#), &format!(r#""data": [{}]"#, csv(&GIDS)));
        for (name, text) in [("maps/map.XML", prolog.to_owned() + &xml), ("maps/map.Json", json)] {
            let level =
                try_load(&[(name, save(&text)), (path, save(tileset))], &Rules::default()).unwrap();
            assert_eq!((level.pieces(), level.maps()), (reference().pieces(), reference().maps()));
        }
    }
}

#[test]
fn json_from_before_tiled_1_2_loads() {
    let old = r#""name": "set", "tilewidth": 16, "tileheight": 16, "image": "a.png", "imagewidth": 32, "imageheight": 16,
        "tiles": {"0": {"objectgroup": {"objects": [{"width": 16, "height": 16, "properties": {}}]}}},
        "tileproperties": {"0": {"sensor": "true"}, "1": {"one_way": true}}"#;
    let level = load(
        &json_map(old, r#""data": [1, 2, 0, 0, 0, 0], "properties": {"depth": 3}"#),
        &Rules::default(),
    );
    let [sensor, platform] = [8.0, 24.0].map(|x| piece_at(&level, x, 8.0).unwrap());
    assert!(
        sensor.collider.is_sensor()
            && platform.properties.get("depth").unwrap().as_i64() == Some(3)
    );
    assert!(platform.collider.grid().unwrap().get(1, 0).unwrap().one_way_direction().is_some());
}

#[test]
fn a_json_template_serves_an_xml_map_and_a_tiles_shape() {
    let files = [
        ("map.tmx", map("", &format!(r#"{}{}<objectgroup><object template="t/ball.tj" x="40"/></objectgroup>"#,
            tileset(&[r#"<object template="t/ball.tj" x="8" y="4"/>"#]), layer("ground", 1, &[1])))),
        ("t/ball.tj", r#"{"type": "template", "object": {"ellipse": true, "width": 8, "height": 8, "rotation": 90}}"#.to_owned()),
    ];
    let level = try_load(&files, &Rules::default()).unwrap();
    assert_eq!((extent(&level), level.files().len()), ([0.0, 0.0, 40.0, 12.0], 2));
}
