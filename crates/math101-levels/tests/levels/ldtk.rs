//! LDtk projects. `cave.ldtk` has one level, whose corner is at (100, -200).

use math101_collide::prelude::*;
use math101_levels::{Level, Meaning, Rules, Value, WarningKind};

use crate::common::*;

pub(crate) const CAVE: &str = include_str!("files/cave.ldtk");

fn tiles<'l>(level: &'l Level, layer: &str) -> &'l TileGrid {
    level
        .pieces()
        .iter()
        .filter(|piece| piece.layer == layer)
        .find_map(|piece| piece.collider.grid())
        .unwrap()
}

fn top_row(level: &Level) -> [Tile; 4] {
    [0, 1, 2, 3].map(|column| tiles(level, "Rock").get(column, 1).unwrap())
}

fn only(layer: &str) -> Rules {
    Rules::default().all(Meaning::IGNORED).layer(layer, Meaning::SOLID).at_origin()
}

#[test]
fn values_are_blocks_on_their_own_layers_grid_and_lead_back_to_their_names() {
    assert_eq!(extent(&load(CAVE, &only("rock"))), [0.0, 0.0, 64.0, 32.0]);
    assert_eq!(extent(&load(CAVE, &only("fine"))), [5.0, 100.0, 13.0, 108.0]);
    let level = load(CAVE, &Rules::default().y_up());
    assert_eq!(
        top_row(&level),
        [Tile::SOLID.with_tag(2), Tile::EMPTY, Tile::SOLID.with_tag(3), Tile::SOLID.with_tag(2)]
    );
    let cell = piece_at(&level, 101.0, 169.0).unwrap().cell(0).unwrap();
    assert_eq!(
        (cell.column, cell.row, cell.tile.id, &*cell.tile.name, &*cell.tile.class),
        (0, 1, 1, "dirt", "walls")
    );
    let map = &level.maps()[0];
    assert_eq!(
        (map.bounds, map.properties.get("dark")),
        (Aabb::from_corners(vec2(100.0, 200.0), vec2(156.0, 176.0)), Some(&Value::Bool(true)))
    );
    assert_eq!(level.warnings(), []);
}

#[test]
fn a_slope_faces_as_its_auto_tile_does_by_value_or_by_tag() {
    let (slope, ladder) = (Tile::slope(0.0, 1.0).with_tag(9), Tile::EMPTY.with_tag(4));
    let (ramp, rules) =
        (Meaning::SOLID.tile(slope), Rules::default().y_up().value(3, Meaning::SOLID.tile(ladder)));
    let row = |rules: Rules| top_row(&load(CAVE, &rules));
    assert_eq!(row(rules.clone().value("Slope", ramp)), [slope, Tile::EMPTY, ladder, slope]);
    assert_eq!(
        row(rules.clone().value(2, ramp.auto_flip())),
        [slope, Tile::EMPTY, ladder, slope.flip_x()]
    );
    assert_eq!(row(rules.clone().tag("ramp", ramp)), [slope, Tile::EMPTY, ladder, slope.flip_x()]);
    // The auto-tiles are the values' pictures, so a rule for the whole layer adds nothing for them.
    assert_eq!(
        extent(&load(CAVE, &only("rock").layer("rock", Meaning::BLOCK))),
        [0.0, 0.0, 64.0, 32.0]
    );
}

#[test]
fn values_match_by_group_and_within_one_layer() {
    let layers = |rules: Rules| {
        load(CAVE, &rules).pieces().iter().map(|piece| piece.layer.clone()).collect::<Vec<_>>()
    };
    let rules =
        Rules::default().layer("things", Meaning::IGNORED).value("ladder", Meaning::IGNORED);
    assert_eq!(layers(rules.clone().value("walls", Meaning::IGNORED)), ["Fine"]);
    assert_eq!(layers(rules.clone().value_in("fine", 1, Meaning::IGNORED)), ["Rock"]);
    let said = warnings(&load(CAVE, &rules.value("lava", Meaning::SENSOR)));
    assert!(
        said[0].ends_with(r#"are: "1", "2", "3", "dirt", "ladder", "slope", "walls""#),
        "{said:?}"
    );
}

#[test]
fn tagged_tiles_may_be_stacked_off_the_grid_or_larger_than_a_cell() {
    let rules = only("props").tag("brick", Meaning::SOLID).tag("hurts", Meaning::SENSOR);
    let level = load(CAVE, &rules);
    let world = world(&level);
    let at = |x, y| {
        let sensors = world
            .containing(vec2(x, y), Filter::ALL)
            .map(|id| world.collider(id).unwrap().is_sensor());
        let sensors: Vec<bool> = sensors.collect();
        (sensors.len(), sensors.contains(&true))
    };
    // Two like bricks in one cell are one, so that breaking it leaves nothing.
    assert_eq!(
        [at(8.0, 208.0), at(24.0, 224.0), at(52.0, 217.0), at(36.0, 208.0)],
        [(1, false), (2, true), (1, false), (0, false)]
    );
    assert_eq!(tiles(&level, "Props").get(0, 0), Some(Tile::SOLID));

    // The flipped one at (16, 16) hangs to the left of its cell.
    let large = CAVE.replace(r#""overrideTilesetUid": null"#, r#""overrideTilesetUid": 8"#);
    assert_eq!(extent(&load(&large, &rules)), [0.0, 200.0, 32.0, 248.0]);
}

#[test]
fn entities_have_their_fields_and_no_collider_until_asked() {
    let level = load(CAVE, &Rules::default());
    let bat = level.object("enemy").unwrap();
    assert_eq!(
        (bat.position, bat.bounds),
        (vec2(112.0, -220.0), Aabb::from_corners(vec2(106.0, -226.0), vec2(118.0, -220.0)))
    );
    let route = [vec2(106.0, -188.0), vec2(130.0, -180.0)].map(Value::Point);
    assert_eq!(
        (bat.properties.get("route").and_then(Value::as_list), bat.properties.get("loot")),
        (Some(&route[..]), None)
    );
    let home = level.referenced(bat, bat.properties.get("home").unwrap()).unwrap();
    let zone = Collider::new(Circle::new(vec2(8.0, 8.0), 8.0)).at(home.position).sensor();
    assert_eq!((&level.pieces()[0].collider, &*level.pieces()[1].layer), (&zone, "Rock"));

    for rules in [
        Rules::default().tag("Enemy", Meaning::SOLID),
        Rules::default().name("bat", Meaning::SOLID),
        Rules::default().layer("things", Meaning::SOLID),
    ] {
        assert_eq!(load(CAVE, &rules).pieces()[0].collider.bounds(), bat.bounds);
    }
}

fn level_json(name: &str, place: &str, layers: &str) -> String {
    format!(r#"{{"identifier": "{name}", {place} "pxWid": 32, "pxHei": 16, {layers}}}"#)
}

const LAYERS: &str = r#""layerInstances": [{"__type": "IntGrid", "__gridSize": 16, "__cWid": 2, "__cHei": 1, "intGridCsv": [1, 0]}]"#;

#[test]
fn every_layout_several_worlds_and_external_levels() {
    let world = |name: &str, layout: &str, place: &str| {
        let external =
            format!(r#""layerInstances": null, "externalRelPath": "game\\{name}2.ldtkl""#);
        let levels = [
            level_json(&format!("{name}1"), r#""worldX": -1, "worldY": -1,"#, LAYERS),
            level_json(&format!("{name}2"), place, &external),
        ];
        format!(
            r#"{{"identifier": "{name}", "worldLayout": "{layout}", "levels": [{}]}}"#,
            levels.join(",")
        )
    };
    let (nowhere, somewhere) =
        (r#""worldX": -1, "worldY": -1,"#, r#""worldX": 256, "worldY": 512, "worldDepth": 1,"#);
    let worlds = [
        world("H", "LinearHorizontal", nowhere),
        world("V", "LinearVertical", nowhere),
        world("G", "GridVania", somewhere),
    ];
    let project =
        format!(r#"{{"levels": [], "worldLayout": null, "worlds": [{}]}}"#, worlds.join(","));
    let [h, v, g] = [("H2", nowhere), ("V2", nowhere), ("G2", somewhere)]
        .map(|(name, place)| level_json(name, place, LAYERS));
    let files = [
        ("a/game.ldtk", project),
        ("a/game/H2.ldtkl", h),
        ("a/game/V2.ldtkl", v),
        ("a/game/G2.ldtkl", g),
    ];
    let places = |rules: Rules| {
        let level = try_load(&files, &rules).unwrap();
        let places: Vec<[f32; 2]> =
            level.pieces().iter().map(|piece| piece.collider.pose().position.to_array()).collect();
        (places, level.warnings().iter().any(|warning| warning.kind == WarningKind::StackedMaps))
    };
    assert_eq!(places(Rules::default().level("h")), (vec![[0.0, 0.0], [80.0, 0.0]], false));
    assert_eq!(
        places(Rules::default().level("v2").level("V1")),
        (vec![[0.0, 0.0], [0.0, 64.0]], false)
    );
    assert_eq!(places(Rules::default().level("g")), (vec![[-1.0, -1.0], [256.0, 512.0]], true));
    assert_eq!(places(Rules::default().level("g2").at_origin()), (vec![[0.0, 0.0]], false));
    assert_eq!((places(Rules::default()).0.len(), places(Rules::default()).1), (6, true));

    // Only the files of the chosen levels are read.
    assert!(try_load(&files[..2], &Rules::default().level("H")).is_ok());
    let error = try_load(&files[..2], &Rules::default()).unwrap_err().to_string();
    assert!(
        error.starts_with("a/game.ldtk")
            && error.contains(r#"level "V2""#)
            && error.contains("V2.ldtkl"),
        "{error}"
    );
    assert_eq!(extent(&try_load(&files[1..], &Rules::default()).unwrap()), [0.0, 0.0, 16.0, 16.0]);
}

#[test]
fn a_project_from_before_0_6_loads() {
    let layers = r#""layerInstances": [
        {"__identifier": "A", "__type": "IntGrid", "layerDefUid": 1, "__gridSize": 16, "__cWid": 2, "__cHei": 1, "pxOffsetY": 4, "intGrid": [{"coordId": 1, "v": 1}]},
        {"__identifier": "B", "__type": "Tiles", "__gridSize": 16, "__cWid": 2, "__cHei": 1, "gridTiles": [{"px": [0, 0], "f": 0, "d": [0, 31]}]},
        {"__identifier": "C", "__type": "Entities", "__gridSize": 16, "entityInstances": [{"__identifier": "Key", "defUid": 2, "px": [8, 8]}]}]"#;
    let project = format!(
        r#"{{"defs": {{"layers": [{{"uid": 1, "intGridValues": [{{"identifier": "earth"}}, {{"identifier": "ice"}}]}}],
        "entities": [{{"uid": 2, "width": 4, "height": 6, "pivotX": 0.5, "pivotY": 1}}]}}, "levels": [{}, {}]}}"#,
        level_json("One", "", LAYERS),
        level_json("Two", "", layers)
    );
    let level = load(&project, &Rules::default().level("two").layer("b", Meaning::BLOCK));
    assert_eq!(extent(&level), [80.0, 0.0, 112.0, 20.0]);
    assert_eq!(
        (
            &*level.pieces()[0].cell(1).unwrap().tile.name,
            level.pieces()[1].cell(0).unwrap().tile.id
        ),
        ("ice", 31)
    );
    assert_eq!(level.objects()[0].bounds, Aabb::from_corners(vec2(86.0, 2.0), vec2(90.0, 8.0)));
}

#[test]
fn with_one_level_chosen_a_rule_for_what_the_project_defines_is_not_reported() {
    let without_ladders = CAVE.replace("2,0,3,2", "2,0,0,2");
    let rules = Rules::default().value_in("rock", "ladder", Meaning::ONE_WAY);
    assert_eq!(warnings(&load(&without_ladders, &rules)).len(), 1);
    let said = warnings(&load(
        &without_ladders,
        &rules.level("hall").value_in("rocks", 1, Meaning::SOLID),
    ));
    assert!(
        said.len() == 1
            && said[0].ends_with(r#"layers in use are: "Fine", "Props", "Rock", "Things""#),
        "{said:?}"
    );
}
