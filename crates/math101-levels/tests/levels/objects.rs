//! Tiled's objects, templates and properties.

use math101_collide::Geometry;
use math101_collide::glam::{DVec2, dvec2};
use math101_collide::prelude::*;
use math101_levels::{Meaning, Rules, Value, WarningKind};

use crate::common::*;

#[test]
fn each_kind_of_object_gets_the_simplest_shape_at_its_position() {
    let objects = r#"<object x="1" y="2" width="8" height="4"/><object width="8" height="4" rotation="-270"/>
        <object width="8" height="8" rotation="90"><ellipse/></object><object width="4" height="10"><capsule/></object>
        <object width="8"/><object><polyline points="0,0 3,4 3,4"/></object>
        <object x="5" y="6"/><object width="8" height="8"><point/></object><object width="9" height="7"><text>hi</text></object>"#;
    let level = load(&object_map(objects), &Rules::default().layer("things", Meaning::SOLID));
    let wanted = [
        Collider::new(Aabb::from_corners(Vec2::ZERO, vec2(8.0, 4.0))).at(vec2(1.0, 2.0)),
        Collider::new(Aabb::from_corners(Vec2::ZERO, vec2(-4.0, 8.0))),
        Collider::new(Circle::new(vec2(-4.0, 4.0), 4.0)),
        Collider::new(Capsule::new(vec2(2.0, 2.0), vec2(2.0, 8.0), 2.0)),
        Collider::new(Segment::new(Vec2::ZERO, vec2(8.0, 0.0))),
        Collider::new(Segment::new(Vec2::ZERO, vec2(3.0, 4.0))),
    ];
    assert_eq!(
        level.pieces().iter().map(|piece| piece.collider.clone()).collect::<Vec<_>>(),
        wanted
    );
    for (index, piece) in level.pieces().iter().enumerate() {
        assert_eq!(
            (piece.object, level.objects()[index].bounds),
            (Some(index), piece.collider.bounds())
        );
    }
    let sizes: Vec<Vec2> = level.objects()[6..].iter().map(|object| object.bounds.size()).collect();
    assert_eq!((sizes, warnings(&level)), (vec![Vec2::ZERO, Vec2::ZERO, vec2(9.0, 7.0)], vec![]));
}

#[test]
fn ellipses_and_squashed_capsules_are_within_a_quarter_of_a_pixel() {
    let mut rng = rng(3);
    for _ in 0..150 {
        let mut side = || f64::from(rng.u32(1..12)) * [1.0, 7.0, 300.0][rng.usize(..3)];
        let (size, degrees) = (dvec2(side(), side()), f64::from(rng.u16(..360)));
        let (is_capsule, is_isometric) = (rng.bool(), rng.bool());
        let object = format!(
            r#"<objectgroup><object width="{}" height="{}" rotation="{degrees}"><{}/></object></objectgroup>"#,
            size.x,
            size.y,
            if is_capsule { "capsule" } else { "ellipse" }
        );
        let attributes = if is_isometric {
            r#"orientation="isometric" tilewidth="32" tileheight="16""#
        } else {
            ""
        };
        let level = load(&map(attributes, &object), &Rules::default());
        let radii = if is_capsule { DVec2::splat(size.min_element()) } else { size } / 2.0;
        let way =
            |degrees: f64| dvec2(libm::cos(degrees.to_radians()), libm::sin(degrees.to_radians()));
        // A convex shape is that near to another if it is so in every direction.
        for direction in (0..360).map(|step| way(f64::from(step) + 0.37)) {
            let own = way(-degrees).rotate(direction);
            let own =
                if is_isometric { dvec2(own.x + own.y / 2.0, own.y / 2.0 - own.x) } else { own };
            let wanted =
                own.dot(size / 2.0) + own.abs().dot(size / 2.0 - radii) + (own * radii).length();
            let along = |point: Vec2| point.as_dvec2().dot(direction);
            let reach = match level.pieces()[0].collider.geometry() {
                Geometry::Shape(Shape::Polygon(polygon)) => {
                    polygon.vertices().map(along).fold(f64::MIN, f64::max)
                }
                Geometry::Shape(Shape::Circle(circle)) => {
                    along(circle.center) + f64::from(circle.radius)
                }
                Geometry::Shape(Shape::Capsule(capsule)) => {
                    along(capsule.a).max(along(capsule.b)) + f64::from(capsule.radius)
                }
                other => panic!("{other:?}"),
            };
            assert!((reach - wanted).abs() <= 0.25, "{object}: {reach} for {wanted}");
        }
    }
}

#[test]
fn a_bad_polygon_is_a_warning_and_the_rest_loads() {
    let objects = r#"<object id="4" name="knot" x="100" y="50"><polygon points="0,0 8,8 8,0 0,8"/></object>
        <object id="5"><polygon points="0,0 4,4 8,8"/></object><object id="6"><polygon points=""/></object>
        <object id="7"><polyline points="1,1"/></object><object id="8" width="4" height="4"/>"#;
    let knot = r#"<object><polygon points="0,0 8,8 8,0 0,8"/></object>"#;
    let inside = tileset(&[knot])
        + &layer("ground", 2, &[1, 1 | X])
        + &format!(r#"<objectgroup name="things">{objects}</objectgroup>"#);
    let level = load(&map("", &inside), &Rules::default().layer("ground", Meaning::SOLID));
    let wanted = [
        r#"tileset "set", tile 0: a polygon crosses itself"#,
        r#"layer "things", object 4 "knot": a polygon crosses itself at pixel (104, 54)"#,
        r#"layer "things", object 5: a polygon has no area"#,
        r#"layer "things", object 6: a polygon has no area"#,
        r#"layer "things", object 7: a polyline has no length"#,
    ];
    assert_eq!(
        warnings(&level),
        wanted.map(|text| format!("map.tmx, {text}, so it has no collider"))
    );
    assert!(level.warnings().iter().all(|warning| warning.kind == WarningKind::BadShape));
    assert_eq!((level.pieces().len(), level.objects().len()), (1, 5));
}

#[test]
fn a_path_has_its_points_in_the_levels_units() {
    let inside = r#"<group offsetx="100"><objectgroup offsety="10">
        <object id="9" name="Patrol" x="4" y="2" rotation="90"><polyline points="0,0 8,0 8,6"/></object></objectgroup></group>"#;
    let level = load(
        &map("", inside),
        &Rules::default().name("patrol", Meaning::IGNORED).scale(0.5).y_up(),
    );
    let path = level.object("PATROL").unwrap();
    assert_eq!(path.points, [vec2(52.0, -6.0), vec2(52.0, -10.0), vec2(49.0, -10.0)]);
    assert_eq!(
        (path.angle, level.object(""), level.pieces()),
        (-std::f32::consts::FRAC_PI_2, None, &[][..])
    );
}

#[test]
fn properties_come_from_the_object_then_its_template_tile_and_layers() {
    let set = |names: &str, value: &str| {
        let one = |name| format!(r#"<property name="{name}" value="{value}"/>"#);
        format!("<properties>{}</properties>", names.chars().map(one).collect::<String>())
    };
    let tileset = format!(
        r#"<tileset name="set" tilewidth="16" tileheight="16">{}<tile id="1" type="crate">{}<objectgroup>{BLOCK}</objectgroup></tile></tileset>"#,
        set("abcd", "tileset"),
        set("abc", "tile")
    );
    let template = format!(
        r#"<template><tileset firstgid="7" source="../set.tsx"/><object name="box" gid="8" width="32" height="8">{}</object></template>"#,
        set("ab", "template")
    );
    let inside = format!(
        r#"<group>{}<objectgroup name="things">{}<object template="parts/box.tx" y="40" width="64" height="8">{}</object></objectgroup></group>"#,
        set("abcdef", "group"),
        set("abcde", "layer"),
        set("A", "object")
    );
    let files = [
        ("maps/map.tmx", map("", &inside)),
        ("maps/parts/box.tx", template),
        ("maps/set.tsx", tileset),
    ];
    let level = try_load(&files, &Rules::default()).unwrap();
    let (piece, object) = (&level.pieces()[0], &level.objects()[0]);
    let values = ["a", "b", "c", "d", "e", "f"]
        .map(|name| piece.properties.get(name).unwrap().as_str().unwrap());
    assert_eq!(values, ["object", "template", "tile", "tileset", "layer", "group"]);
    assert_eq!((&*piece.name, &*piece.class, &*piece.layer), ("box", "crate", "things"));
    assert_eq!((&piece.properties, object.tile.as_ref().unwrap().id), (&object.properties, 1));
    assert_eq!(
        (extent(&level), level.files().len(), object.properties.iter().count()),
        ([0.0, 32.0, 64.0, 40.0], 3, 6)
    );
}

#[test]
fn every_type_of_property_reads_alike_in_xml_and_json() {
    let xml = object_map(
        r##"<object><properties><property name="on" type="bool" value="true"/><property name="n" type="int" value="-3"/>
        <property name="f" type="float" value="0.5"/><property name="note">two
lines &amp; é</property><property name="tint" type="color" value="#ff00ff00"/><property name="to" type="object" value="12"/>
        <property name="stats" type="class"><properties><property name="hp" type="int" value="9"/></properties></property>
        <property name="list" type="list"><item type="int" value="1"/><item value="2"/></property></properties></object>"##,
    );
    let json = r##"{"tilewidth": 16, "tileheight": 16, "layers": [{"type": "objectgroup", "name": "things", "objects": [{"properties": [
        {"name": "on", "type": "bool", "value": true}, {"name": "n", "type": "int", "value": -3}, {"name": "f", "type": "float", "value": 0.5},
        {"name": "note", "type": "string", "value": "two\nlines & \u00e9"}, {"name": "tint", "type": "color", "value": "#ff00ff00"},
        {"name": "to", "type": "object", "value": 12.0}, {"name": "stats", "type": "class", "value": {"hp": 9}},
        {"name": "list", "type": "list", "value": [{"type": "int", "value": 1}, {"type": "string", "value": "2"}]}]}]}]}"##;
    let [xml, json] = [&xml[..], json].map(|text| load(text, &Rules::default()));
    assert_eq!(xml.objects(), json.objects());
    let get = |name| xml.objects()[0].properties.get(name).unwrap();
    assert_eq!(
        (get("ON").as_bool(), get("n").as_i64(), get("f").as_i64(), get("f").as_f32()),
        (Some(true), Some(-3), None, Some(0.5))
    );
    assert_eq!(
        (get("note").as_str(), get("to")),
        (Some("two\nlines & é"), &Value::Reference("12".into()))
    );
    assert_eq!(get("list").as_list().unwrap(), [Value::Number(1.0), Value::Text("2".into())]);
    assert!(
        matches!(get("stats"), Value::Members(stats) if stats.get("hp") == Some(&Value::Number(9.0)))
    );
}
