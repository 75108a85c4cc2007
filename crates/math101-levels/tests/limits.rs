//! A level past a limit is refused before it takes much memory. This counts what is allocated.

mod common;
#[path = "common/memory.rs"]
mod memory;

use common::*;
use math101_levels::{ErrorKind, Level, Meaning, Rules};

const MB: usize = 1 << 20;

fn assert_refused(text: &str, kind: ErrorKind, cause: &str, most_bytes: usize) {
    let (outcome, peak) = memory::peak_of(|| try_load(&[("map.tmx", text)], &Rules::default()));
    let error = outcome.map(|_| ()).unwrap_err();
    assert!(error.kind() == kind && error.to_string().contains(cause), "{error}");
    assert!(peak < most_bytes, "{error}: {peak} bytes");
}

fn packed_layer(side: u32, compression: &str, text: &str) -> String {
    format!(
        r#"<layer width="{side}" height="{side}"><data encoding="base64" compression="{compression}">{text}</data></layer>"#
    )
}

#[test]
fn too_many_cells_are_refused_before_any_is_unpacked() {
    let chunk = r#"<chunk width="8000" height="8000"/>"#;
    let ldtk = |side: u32| {
        format!(
            r#"{{"layerInstances": [{{"__type": "Tiles", "__gridSize": 8, "__cWid": {side}, "__cHei": {side}}}]}}"#
        )
    };
    for (text, cause) in [
        (map("", &packed_layer(100_000, "", "")), "67108864 cells"),
        (map("", &packed_layer(2_000_000_000, "", "")), "131072 cells on a side"),
        (map("", &packed_layer(4096, "zlib", "").repeat(5)), "67108864 cells"),
        (
            map(r#"infinite="1""#, &format!("<layer><data>{chunk}{chunk}</data></layer>")),
            "67108864 cells",
        ),
        (ldtk(100_000), "67108864 cells"),
    ] {
        assert_refused(&text, ErrorKind::TooLarge, cause, MB);
    }
}

#[test]
fn a_size_is_not_believed_until_the_data_is_there() {
    let csv = r#"<layer width="8000" height="8000"><data encoding="csv">1</data></layer>"#;
    for layer in [csv.to_owned(), packed_layer(8000, "zlib", &packed(&[0; 4], "zlib"))] {
        assert_refused(&map("", &layer), ErrorKind::Malformed, "only 1", MB);
    }
}

#[test]
fn data_is_unpacked_no_further_than_its_layer() {
    for compression in ["zlib", "gzip", "zstd"] {
        let bomb = packed_layer(10, compression, &packed(&vec![0; 16 * MB], compression));
        assert_refused(&map("", &bomb), ErrorKind::Malformed, "the data has more", 2 * MB);
    }
}

#[test]
fn deep_nesting_is_refused_and_does_not_overflow_the_stack() {
    let nest = |depth: usize, open: &str, close: &str| open.repeat(depth) + &close.repeat(depth);
    let class = r#"<properties><property name="a" type="class">"#;
    let json =
        |inside: String| format!(r#"{{"tilewidth": 8, "tileheight": 8, "layers": [{inside}]}}"#);
    for (text, cause) in [
        (map("", &nest(50_000, "<group>", "</group>")), "groups"),
        (map("", &nest(20_000, class, "</property></properties>")), "properties"),
        (json(nest(20_000, r#"{"type": "group", "layers": ["#, "]}")), "groups"),
        (
            json(format!(
                r#"{{"type": "group", "properties": {{"a": {}}}}}"#,
                nest(50_000, "[", "]")
            )),
            "properties",
        ),
    ] {
        assert_refused(
            &text,
            ErrorKind::TooLarge,
            &format!("the {cause} are nested too deeply"),
            16 * MB,
        );
    }
    assert!(
        try_load(&[("map.tmx", map("", &nest(32, "<group>", "</group>")))], &Rules::default())
            .is_ok()
    );

    // Each template names one in a deeper folder, without end.
    let map = object_map(r#"<object template="a/t.tx"/>"#);
    let template = |_: &_| Ok(br#"<template><object template="a/t.tx"/></template>"#.to_vec());
    let error =
        Level::from_bytes("map.tmx", map.as_bytes(), &Rules::default(), template).unwrap_err();
    assert!(error.to_string().contains("the files are nested too deeply"), "{error}");
}

#[test]
fn a_small_file_cannot_ask_for_endless_shapes() {
    let full = |side: u32| {
        packed_layer(
            side,
            "zlib",
            &packed(&1_u32.to_le_bytes().repeat((side * side) as usize), "zlib"),
        )
    };
    let many: String =
        (0..500).map(|x| format!(r#"<object x="{}" width="1" height="1"/>"#, 2 * x)).collect();
    let wide = r#"<object width="100000" height="100000"/>"#;
    for shapes in [&many, wide] {
        assert_refused(
            &map("", &(tileset(&[shapes]) + &full(100))),
            ErrorKind::TooLarge,
            "4194304 objects and shapes",
            MB,
        );
    }
    let huge = r#"<object width="1e9" height="9e8"><ellipse/></object>"#;
    let stretched = r#"<objectgroup><object gid="1" width="1e9" height="1e9"/></objectgroup>"#;
    assert_refused(
        &map("", &(tileset(&[huge]) + stretched)),
        ErrorKind::TooLarge,
        "4194304 objects and shapes",
        MB,
    );
}

#[test]
fn a_scribble_is_refused_but_a_long_line_is_not() {
    let line = |point: &mut dyn FnMut(u32) -> (u32, u32)| {
        let points: String = (0..10_000).map(point).map(|(x, y)| format!("{x},{y} ")).collect();
        object_map(&format!(r#"<object><polyline points="{points}"/></object>"#))
    };
    let mut rng = rng(5);
    assert_refused(
        &line(&mut |_| (rng.u32(..999), rng.u32(..999))),
        ErrorKind::TooLarge,
        "4194304",
        8 * MB,
    );
    assert_eq!(load(&line(&mut |x| (x, rng.u32(..999))), &Rules::default()).pieces().len(), 1);
}

#[test]
fn a_huge_file_is_refused_unread() {
    let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("huge.tmx");
    std::fs::File::create(&path).unwrap().set_len(257 * MB as u64).unwrap();
    let (outcome, peak) = memory::peak_of(|| Level::load(&path, &Rules::default()));
    std::fs::remove_file(path).unwrap();
    assert!(outcome.unwrap_err().to_string().contains("268435456 bytes") && peak < MB);
    assert_refused(&map("", &"<a/>".repeat(1 << 23)), ErrorKind::TooLarge, "8388608 XML tags", MB);
}

#[test]
fn a_million_cells_take_a_few_bytes_each() {
    let gids: Vec<u32> = (0..1_000_000).map(|index| [0, 1, 2, 2 | X, 0, 3, 1][index % 7]).collect();
    let xml = tile_map(&[BLOCK, SLOPE, ""], 1000, &gids);
    let json = format!(
        r#"{{"tilewidth": 8, "tileheight": 8, "width": 1000, "height": 1000, "tilesets": [{{}}], "layers": [{{"type": "tilelayer", "data": [{}]}}]}}"#,
        csv(&gids)
    );
    for (text, rules) in [(xml, Rules::default()), (json, Rules::default().all(Meaning::BLOCK))] {
        let (level, peak) = memory::peak_of(|| load(&text, &rules));
        assert!(
            level.pieces()[0].collider.grid().unwrap().rows() == 1000 && peak < 7 * MB,
            "{peak}"
        );
    }
}
