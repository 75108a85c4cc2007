//! Each mistake gets an error that says where it is.

use std::path::Path;

use math101_levels::{ErrorKind, Level, Meaning, Rules};

use crate::common::*;
use crate::ldtk::CAVE;

fn error(files: &[(&str, &str)]) -> String {
    try_load(files, &Rules::default()).unwrap_err().to_string()
}

#[test]
fn a_broken_map_names_the_file_the_place_and_the_cause() {
    let data = |data: &str| {
        map(
            r#"width="2" height="2""#,
            &format!("{}\n<layer name=\"floor\">{data}</layer>", tileset(&[BLOCK])),
        )
    };
    let cells = |text: &str| data(&format!(r#"<data encoding="csv">{text}</data>"#));
    let base64 = |compression: &str, text: &str| {
        data(&format!(r#"<data encoding="base64" compression="{compression}">{text}</data>"#))
    };
    let floor = r#"line 3, layer "floor""#;
    let json = r#"{"tilewidth": 8, "tileheight": 8, "width": 2, "height": 1, "layers": [
        {"type": "tilelayer", "name": "floor", "data": [0]}]}"#;
    for (text, place, cause) in [
        (cells("1,0,1"), floor, "2 × 2 is 4 cells, but the data has only 3"),
        (cells("1,0,1,1,1"), floor, "the data has more"),
        (cells(""), floor, "the data has only 0"),
        (data("<data><tile/></data>"), floor, "the data has only 1"),
        (cells("1,,0,1"), floor, r#"cell 2 is """#),
        (cells("1,0,1 1"), floor, r#"cell 3 is "1 1""#),
        (cells("1,0,1,4294967296"), floor, "cell 4"),
        (
            cells("1,0,0,2"),
            r#"line 3, layer "floor", column 1, row 1"#,
            r#"tile 2 is in no tileset: "set" has no tile 1"#,
        ),
        (
            map("", &layer("floor", 1, &[5])),
            r#"line 2, layer "floor", column 0, row 0"#,
            "tile 5 is in no tileset",
        ),
        (base64("", "AAA*"), floor, "the base64 data is broken"),
        (base64("zlib", &packed(&[0; 15], "zlib")), floor, "the data has only 3"),
        (base64("zlib", &packed(&[0; 16], "zlib")[..8]), floor, "the zlib data is broken"),
        (base64("gzip", &packed(&[0; 16], "zlib")), floor, "the gzip data is broken"),
        (base64("zstd", "AAAA"), floor, "the zstd data is broken"),
        (base64("lzma", ""), floor, r#"the compression is "lzma""#),
        (data(r#"<data encoding="hex"/>"#), floor, r#"the encoding is "hex""#),
        (json.to_owned(), r#"line 2, layer "floor""#, "the data has only 1"),
        (
            object_map(r#"<object id="7" gid="3"/>"#),
            r#"line 2, layer "things", object 7"#,
            "tile 3 is in no tileset",
        ),
        (
            object_map(r#"<object id="7" x="NaN"/>"#),
            r#"line 2, layer "things", object 7"#,
            r#"`x` is "NaN""#,
        ),
        (
            object_map(r#"<object id="7" width="1,5"/>"#),
            r#"line 2, layer "things", object 7"#,
            r#"`width` is "1,5""#,
        ),
        (
            object_map(r#"<object id="7"><polygon points="0,0 1e30,1"/></object>"#),
            r#"line 2, layer "things", object 7"#,
            "1e30",
        ),
        (map(r#"tilewidth="0" tileheight="8""#, ""), "line 1", "`tilewidth`"),
        (map(r#"orientation="round""#, ""), "line 1", r#""round""#),
        (map("", "<layer>"), "line 3", "the XML is broken"),
        (cells("1,0")[..250].to_owned(), "line 3", "the XML"),
        (
            CAVE.replace("1,1,1,1]", "1,1,1]"),
            r#"line 43, level "Hall", layer "Rock""#,
            "the data has only 7",
        ),
        (
            CAVE.replace("[10, -20]", "[10]"),
            r#"line 33, level "Hall", layer "Things", entity "Bat""#,
            "`px`",
        ),
    ] {
        let said = error(&[("a/map.tmx", &text)]);
        assert!(
            said.starts_with(&format!("a/map.tmx, {place}: ")) && said.contains(cause),
            "{said}"
        );
    }
}

#[test]
fn a_file_that_is_no_level_says_so() {
    for (text, cause) in [
        (&b" \n"[..], "empty"),
        (b"\x89PNG\r\n", "not UTF-8"),
        (b"<map>\n<layer name='\xe9'/></map>", "line 2: this is not UTF-8"),
        (b"1,2,3", "neither XML nor a JSON"),
        (b"{\n\"levels\": [}", "line 2"),
        (b"<svg/>", "not a Tiled map"),
        (b"<tileset/>", "this is a tileset"),
        (b"<!DOCTYPE map [<!ENTITY a 'aaaa'>]><map/>", "entities"),
    ] {
        let error = try_load(&[("x", text)], &Rules::default()).unwrap_err();
        assert!(
            error.kind() == ErrorKind::Malformed && error.to_string().contains(cause),
            "{error}"
        );
    }
    let kinds =
        ["no/such.tmx", "src"].map(|path| Level::load(path, &Rules::default()).unwrap_err().kind());
    assert_eq!(kinds, [ErrorKind::NotFound, ErrorKind::Unreadable]);
}

#[test]
fn a_missing_or_broken_file_is_named_with_the_one_that_uses_it() {
    let uses_set = map("", r#"<tileset firstgid="1" source="../sets/rock.tsx"/>"#);
    let missing = try_load(&[("maps/a.tmx", &uses_set)], &Rules::default()).unwrap_err();
    assert_eq!((missing.kind(), missing.file()), (ErrorKind::NotFound, Path::new("maps/a.tmx")));
    let path = Path::new("sets").join("rock.tsx");
    assert!(
        missing.to_string().starts_with(&format!(
            "maps/a.tmx, line 2: cannot read the tileset {}",
            path.display()
        ))
    );

    let broken = error(&[
        ("maps/a.tmx", &uses_set),
        ("sets/rock.tsx", &tileset(&[r#"<object id="2" y="?"/>"#])),
    ]);
    assert!(
        broken.contains(r#"rock.tsx, line 1, tileset "set", tile 0, object 2: `y`"#),
        "{broken}"
    );
    assert!(
        error(&[("maps/a.tmx", &uses_set), ("sets/rock.tsx", &uses_set)]).contains("is not one")
    );
}

#[test]
fn a_template_that_includes_itself_is_refused() {
    let (map, uses) = (object_map(r#"<object id="3" template="a.tx"/>"#), |path: &str| {
        format!(r#"<template><object template="{path}"/></template>"#)
    });
    let through_tileset = r#"<template><tileset source="set.tsx"/><object gid="1"/></template>"#;
    for (a, other) in [
        (uses("x/../a.tx"), ("", String::new())),
        (uses("b.tx"), ("b.tx", uses("./a.tx"))),
        (through_tileset.to_owned(), ("set.tsx", tileset(&[r#"<object template="a.tx"/>"#]))),
    ] {
        let said = error(&[("map.tmx", &map), ("a.tx", &a), (other.0, &other.1)]);
        assert!(
            said.contains("line 1") && said.ends_with("the template a.tx includes itself"),
            "{said}"
        );
    }
    assert!(error(&[("map.tmx", &map)]).starts_with(
        r#"map.tmx, line 2, layer "things", object 3: cannot read the template a.tx"#
    ));
}

/// A quick stand-in for the fuzzer, which aims at the numbers.
#[test]
fn no_number_in_a_level_causes_a_panic_or_a_collider_that_a_world_refuses() {
    let round = r#"<object x="1" y="2" width="9" height="5" rotation="3"><ellipse/></object>"#;
    let objects = format!(
        r#"<objectgroup offsetx="2">{round}{SLOPE}<object gid="3" width="7" height="7" x="1"/></objectgroup>"#
    );
    let set = tileset(&[BLOCK, SLOPE, round]).replacen(
        "<tile ",
        r#"<tileoffset x="0" y="0"/><grid orientation="isometric" width="8" height="4"/><tile "#,
        1,
    );
    let chunks = r#"<layer x="0"><data encoding="csv"><chunk x="-2" y="0" width="2" height="1">1,2</chunk><chunk x="4" y="4" width="1" height="1">3</chunk></data></layer>"#;
    let tiled = ["orthogonal", "isometric", "hexagonal", "oblique"].map(|orientation| {
        let attributes = format!(r#"orientation="{orientation}" infinite="1" height="2" hexsidelength="4" skewx="1" skewy="2""#);
        map(&attributes, &format!("{set}{chunks}{objects}"))
    });
    let numbers = [
        "0",
        "-1",
        "1",
        "0.5",
        "1e-300",
        "1e9",
        "-1e9",
        "1e8",
        "131072",
        "2147483647",
        "4294967295",
        "1e400",
        "",
    ];
    let (mut rng, mut loaded) = (rng(4), 0);
    for text in tiled.iter().map(String::as_str).chain([CAVE]).cycle().take(3000) {
        let mut text = text.to_owned();
        for _ in 0..rng.u8(1..4) {
            let from = rng.usize(..text.len());
            let Some(start) = text[from..].find(char::is_numeric).map(|start| from + start) else {
                continue;
            };
            let length = text[start..].find(|letter: char| !letter.is_numeric()).unwrap();
            text.replace_range(start..start + length, numbers[rng.usize(..numbers.len())]);
        }
        let rules =
            [Rules::default(), Rules::default().all(Meaning::BLOCK).y_up()][rng.usize(..2)].clone();
        if let Ok(level) =
            try_load(&[("map", &text)], &rules.scale([1e-6, 1.0, 1e6][rng.usize(..3)]))
        {
            assert!(
                world(&level).iter().count() == level.pieces().len()
                    && level.bounds().size().is_finite()
            );
            loaded += 1;
        }
    }
    assert!((500..2800).contains(&loaded), "{loaded}");
}
