//! Rules, and the two properties that need none.

use math101_collide::prelude::*;
use math101_levels::{ErrorKind, Level, Meaning, Rules, WarningKind};

use crate::common::*;

fn property(name: &str, value: &str) -> String {
    format!(r#"<properties><property name="{name}" value="{value}"/></properties>"#)
}

/// One letter for what is at the bottom right of each of the first `count` cells.
fn meanings(level: &Level, count: u8) -> String {
    let letter = |column: u8| {
        let point = vec2(f32::from(column) * 16.0 + 15.0, 14.0);
        let Some(piece) = piece_at(level, point.x, point.y) else { return '.' };
        let tile = piece.collider.grid().and_then(|grid| grid.get(column.into(), 0));
        let way =
            piece.collider.one_way_direction().or(tile.and_then(|tile| tile.one_way_direction()));
        match way.map(|way| way.to_array()) {
            _ if piece.collider.is_sensor() => 's',
            Some([0.0, -1.0]) => '^',
            Some([0.0, 1.0]) => 'v',
            Some([-1.0, 0.0]) => '<',
            Some(_) => '>',
            None if contains(&piece.collider, point - vec2(14.0, 12.0)) => '#',
            None => '/',
        }
    };
    (0..count).map(letter).collect()
}

/// A block, a slope of class Ramp, grass with no shape, a one-way block, and a bare tile that is solid by a property.
fn sampler(gids: &[u32]) -> String {
    let set = tileset(&[BLOCK, SLOPE, "", BLOCK, ""])
        .replace(r#"id="1""#, r#"id="1" class="Ramp""#)
        .replace(r#"id="2""#, r#"id="2" type="Gräs""#)
        .replace(r#"id="3">"#, &(r#"id="3">"#.to_owned() + &property("One_Way", "true")))
        .replace(r#"id="4">"#, &(r#"id="4">"#.to_owned() + &property("collides", "true")));
    let ground = layer("Ground", gids.len(), gids);
    map("", &format!(r#"{set}<group name="Stage" class="Front" visible="0">{ground}</group>"#))
}

#[test]
fn later_rules_win_and_properties_come_last() {
    let rules = Rules::default;
    for (rules, wanted) in [
        (rules(), "#/.^."),
        (rules().layer("GROUND", Meaning::BLOCK), "###^#"),
        (
            rules()
                .layer("stage", Meaning::BLOCK)
                .class("ramp", Meaning::SOLID)
                .class("GRÄS", Meaning::IGNORED),
            "#/.^#",
        ),
        (rules().class("ramp", Meaning::SOLID).class("front", Meaning::BLOCK), "###^#"),
        (rules().layer("ground", Meaning::SENSOR), "ss.s."),
        (rules().layer("ground", Meaning::IGNORED), "....."),
        (rules().all(Meaning::IGNORED).class("ramp", Meaning::ONE_WAY), ".^..."),
        (rules().class("gräs", Meaning::SENSOR).property("Collides", Meaning::SOLID), "#/s^#"),
        (rules().class("gräs", Meaning::SOLID.tile(Tile::slope(0.0, 1.0))), "#//^."),
        (rules().class("gräs", Meaning::SOLID.tile(Tile::SOLID.one_way(Vec2::Y))), "#/^^."),
        (rules().all(Meaning::UNCHANGED.layer_bits(2, !2)), "#/.^."),
    ] {
        let level = load(&sampler(&[1, 2, 3, 4, 5]), &rules);
        assert_eq!(meanings(&level, 5), wanted, "{rules:?}");
        assert!(
            level.warnings().iter().all(|warning| warning.kind == WarningKind::NothingSolid),
            "{:?}",
            level.warnings()
        );
    }
}

#[test]
fn a_one_way_direction_flips_with_its_tile_and_turns_with_its_object() {
    let level =
        load(&sampler(&[4, 4 | X, 4 | Y, 4 | DIAGONAL, 4 | DIAGONAL | X]), &Rules::default());
    assert_eq!(meanings(&level, 5), "^^v<>");
    let object = |x: u8, turn: u8, name: &str, value: &str| {
        format!(
            r#"<object x="{x}" width="16" height="16" rotation="{turn}">{}</object>"#,
            property(name, value)
        )
    };
    let objects = [
        object(0, 0, "oneway", "Left"),
        object(32, 90, "one_way", "1"),
        object(32, 0, "one_way", "false"),
        object(48, 0, "x", ""),
    ];
    let text = object_map(&objects.concat());
    assert_eq!(meanings(&load(&text, &Rules::default().all(Meaning::ONE_WAY)), 4), "<>#^");
    let upright = load(&text, &Rules::default().all(Meaning::ONE_WAY).y_up());
    assert_eq!(upright.pieces()[3].collider.one_way_direction(), Some(Vec2::Y));
}

#[test]
fn a_layers_property_reaches_its_shapes_and_a_tiles_own_makes_a_block() {
    let set = tileset(&[SLOPE, "", "", BLOCK])
        .replace(r#"id="2">"#, &format!(r#"id="2">{}"#, property("sensor", "true")))
        .replace(r#"id="3">"#, &format!(r#"id="3">{}"#, property("sensor", "false")));
    let ground =
        layer("ground", 4, &[1, 2, 3, 4]).replace("<data", &(property("SENSOR", "true") + "<data"));
    assert_eq!(meanings(&load(&map("", &(set + &ground)), &Rules::default()), 4), "s.s#");
}

#[test]
fn a_tiles_shapes_can_differ_in_meaning_and_layer_bits() {
    let spikes =
        r#"<object y="8" width="16" height="8"/><object type="hurt" width="16" height="8"/>"#;
    let rules = Rules::default()
        .all(Meaning::UNCHANGED.layer_bits(2, !2))
        .class("hurt", Meaning::SENSOR.layer_bits(4, 1));
    let level = load(&tile_map(&[spikes], 1, &[1]), &rules);
    let found = [12.0, 4.0].map(|y| {
        let piece = piece_at(&level, 8.0, y).unwrap();
        let collider = &piece.collider;
        (
            collider.grid().is_some(),
            collider.is_sensor(),
            collider.member_bits(),
            collider.mask_bits(),
            piece.cell(0).unwrap().tile.shape_class.clone(),
        )
    });
    assert_eq!(found, [(true, false, 2, !2, String::new()), (true, true, 4, 1, "hurt".to_owned())]);
}

#[test]
fn a_rules_tile_looks_the_same_with_y_up_or_down_and_flips_with_the_editors() {
    let ramp = Tile::slope(0.0, 0.5).with_tag(7);
    let rules = Rules::default().all(Meaning::SOLID.tile(ramp));
    for (rules, tile) in [(rules.clone().y_up(), ramp), (rules, ramp.flip_y())] {
        let level = load(&tile_map(&[""], 2, &[1, 1 | X]), &rules);
        let grid = level.pieces()[0].collider.grid().unwrap();
        assert_eq!([grid.get(0, 0), grid.get(1, 0)], [Some(tile), Some(tile.flip_x())]);
    }
}

#[test]
fn a_rule_that_does_nothing_is_reported_with_the_names_in_use() {
    let rules = Rules::default()
        .layer("floor", Meaning::BLOCK)
        .class("rump", Meaning::SOLID)
        .tag("ice", Meaning::SOLID);
    assert_eq!(
        warnings(&load(&sampler(&[1, 2, 3]), &rules)),
        [
            r#"the rule for layer "floor" matches nothing; the layers in use are: "Ground", "Stage""#,
            r#"the rule for class "rump" matches nothing; the classes in use are: "Front", "Gräs", "Ramp""#,
            r#"the rule for tag "ice" matches nothing; the tags in use are: none"#,
        ]
    );
    let said = warnings(&load(&sampler(&[3]), &Rules::default().layer("ground", Meaning::SOLID)));
    assert!(
        said[0].contains("makes no collider") && said[0].contains("Meaning::BLOCK"),
        "{said:?}"
    );
}

#[test]
fn with_nothing_solid_the_advice_names_the_likeliest_layer_and_works() {
    let layers = layer("Background", 2, &[1, 1])
        + &layer("Walls", 2, &[1, 0])
        + &layer("Collision", 2, &[0, 0]);
    let text = map("", &(tileset(&[""]) + &layers));
    let said = warnings(&load(&text, &Rules::default()));
    assert!(said.len() == 1 && said[0].contains(r#".layer("Walls", Meaning::BLOCK)"#), "{said:?}");
    assert_eq!(load(&text, &Rules::default().layer("Walls", Meaning::BLOCK)).warnings(), []);
}

#[test]
fn colliders_under_parallax_are_reported_until_a_rule_names_the_layer() {
    let text = sampler(&[1]).replace("visible=", r#"parallaxy="0.5" visible="#);
    let level = load(&text, &Rules::default());
    assert_eq!(
        (meanings(&level, 1), level.warnings()[0].kind),
        ("#".to_owned(), WarningKind::Parallax)
    );
    assert_eq!(load(&text, &Rules::default().layer("ground", Meaning::SOLID)).warnings(), []);
}

#[test]
fn bad_rules_are_refused() {
    let scales =
        [0.0, -1.0, f32::NAN, f32::INFINITY].map(|scale| (Rules::default().scale(scale), "scale"));
    let tile =
        (Rules::default().class("x", Meaning::SOLID.tile(Tile::slope(0.0, 2.0))), "slope heights");
    for (rules, cause) in scales
        .into_iter()
        .chain([tile, (Rules::default().level("cave"), r#"the names are: "map""#)])
    {
        let error = try_load(&[("map.tmx", sampler(&[1]))], &rules).unwrap_err();
        assert!(
            error.kind() == ErrorKind::BadRules && error.to_string().contains(cause),
            "{error}"
        );
    }
}

#[test]
fn separate_tiles_are_each_a_piece_with_the_tiles_class() {
    let level =
        load(&sampler(&[1, 2, 2, 1]), &Rules::default().class("ramp", Meaning::SENSOR.separate()));
    assert_eq!(meanings(&level, 4), "#ss#");
    let found = level.pieces()[1..].iter().map(|piece| {
        (&*piece.class, piece.cell(0).unwrap().column, piece.collider.bounds().min().x)
    });
    assert_eq!(found.collect::<Vec<_>>(), [("Ramp", 1, 16.0), ("Ramp", 2, 32.0)]);
}

#[test]
fn a_solid_object_does_not_hide_that_no_tile_is_solid() {
    let text = map(
        "",
        &format!(
            "{}{}<objectgroup>{BLOCK}</objectgroup>",
            tileset(&[""]),
            layer("ground", 1, &[1])
        ),
    );
    let level = load(&text, &Rules::default());
    assert!(
        matches!(level.warnings(), [one] if one.kind == WarningKind::NoSolidTiles && one.text.contains("BLOCK"))
    );
    assert_eq!(load(&text, &Rules::default().layer("ground", Meaning::IGNORED)).warnings(), []);
}

#[test]
fn a_property_that_means_nothing_or_is_never_true_is_reported() {
    let text = object_map(&format!(
        r#"<object id="1" width="4" height="4">{}</object>"#,
        property("one_way", "top")
    ));
    assert_eq!(
        warnings(&load(&text, &Rules::default().property("one_way", Meaning::SENSOR))),
        [
            r#"map.tmx, layer "things", object 1: `one_way` is "top", so it counts as false; it must be up, down, left, right, true or false"#,
            r#"the rule for property "one_way" finds it true nowhere; the properties in use are: "one_way""#,
        ]
    );
}
