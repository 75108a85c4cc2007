//! Tiled's `.world` files.

use std::fs;
use std::path::Path;

use math101_collide::prelude::*;
use math101_levels::{ErrorKind, Level, Rules, WarningKind};

use crate::common::*;

const WORLD: &str = r#"{"type": "world", "maps": [{"fileName": "maps\\a.tmx", "x": -100, "y": 50},
    {"fileName": "gone.tmx"}, {"fileName": "b.tmx", "x": 16}]}"#;

#[test]
fn maps_stand_at_their_places_and_a_missing_one_is_a_warning() {
    let one = tile_map(&[BLOCK], 1, &[1]);
    let files = [("all.world", WORLD), ("maps/a.tmx", &one), ("b.tmx", &one)];
    let level = try_load(&files, &Rules::default()).unwrap();
    assert_eq!(
        (extent(&level), level.warnings()[0].kind),
        ([-100.0, 0.0, 32.0, 66.0], WarningKind::MissingMap)
    );
    assert!(level.warnings()[0].text.contains("gone.tmx"));
    assert_eq!(
        level.pieces().iter().map(|piece| &*level.maps()[piece.map].name).collect::<Vec<_>>(),
        ["a", "b"]
    );

    let only = |rules: Rules| {
        try_load(&files, &rules).map(|level| extent(&level)).map_err(|error| error.kind())
    };
    assert_eq!(only(Rules::default().level("A")), Ok([-100.0, 50.0, -84.0, 66.0]));
    assert_eq!(only(Rules::default().level("a.tmx").at_origin()), Ok([0.0, 0.0, 16.0, 16.0]));
    assert_eq!(only(Rules::default().level("gone")), Err(ErrorKind::NotFound));
    assert_eq!(only(Rules::default().level("c")), Err(ErrorKind::BadRules));
}

#[test]
fn a_map_that_is_there_but_broken_is_an_error() {
    let lacks_tileset = map("", r#"<tileset source="set.tsx"/>"#);
    for (text, cause) in [(&*lacks_tileset, "set.tsx"), (WORLD, "not a map")] {
        let files =
            [("all.world", WORLD), ("maps/a.tmx", &tile_map(&[BLOCK], 1, &[1])), ("b.tmx", text)];
        let error = try_load(&files, &Rules::default()).unwrap_err();
        assert!(error.file() == Path::new("b.tmx") && error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_pattern_places_the_maps_in_the_worlds_folder() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("pattern");
    fs::create_dir_all(&folder).unwrap();
    let world = r#"{"patterns": [{"regexp": "m(-?\\d+)_(\\d+)\\.tmx$", "multiplierX": 16, "multiplierY": 32, "offsetY": 1}]}"#;
    fs::write(folder.join("all.world"), world).unwrap();
    for name in ["m-1_0.tmx", "m02_3.tmx", "other.tmx"] {
        fs::write(folder.join(name), tile_map(&[BLOCK], 1, &[1])).unwrap();
    }
    let level = Level::load(folder.join("all.world"), &Rules::default()).unwrap();
    assert_eq!(
        level.maps().iter().map(|map| map.bounds.min()).collect::<Vec<_>>(),
        [vec2(-16.0, 1.0), vec2(32.0, 97.0)]
    );
    let error = try_load(&[("all.world", world)], &Rules::default()).unwrap_err();
    assert!(error.to_string().contains("needs a folder"), "{error}");
}

#[test]
fn a_name_wins_over_a_class_and_a_reference_stays_in_its_map() {
    let map = object_map(
        r#"<object id="1" name="2" type="door"><properties><property name="opens" type="object" value="2"/>
        <property name="unset" type="object" value="0"/></properties></object><object id="2" name="Door" width="4" height="4"/>"#,
    );
    let level = try_load(
        &[("all.world", WORLD), ("maps/a.tmx", &map), ("b.tmx", &map)],
        &Rules::default().at_origin(),
    )
    .unwrap();
    let switch = &level.objects()[2];
    let door = level.referenced(switch, switch.properties.get("opens").unwrap()).unwrap();
    assert_eq!(
        (&*door.id, door.map, &door.pieces, switch.properties.get("unset")),
        ("2", 1, &(1..2), None)
    );
    assert_eq!(level.object("door"), Some(&level.objects()[1]));
    assert!(level.warnings().iter().any(|warning| warning.kind == WarningKind::StackedMaps));
}
