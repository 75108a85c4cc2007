//! Lists with too many or too few values, as decimal commas make them.

use std::collections::BTreeMap;

use math101_collide::prelude::*;
use serde_json::{Value, json};

use crate::Saved;

/// In JSON text, as a JSON value, and in TOML, whose parser does not check the length of a list.
fn load<T: Saved>(value: &Value) -> [Result<T, String>; 3] {
    let text = value.to_string();
    let toml = toml::from_str::<BTreeMap<String, T>>(&format!("it = {}", text.replace(':', "=")));
    [
        serde_json::from_str(&text).map_err(|error| error.to_string()),
        serde_json::from_value(value.clone()).map_err(|error| error.to_string()),
        toml.map(|mut file| file.remove("it").unwrap()).map_err(|error| error.to_string()),
    ]
}

/// `file` puts a pair of numbers in its place.
#[track_caller]
fn assert_takes_two<T: Saved>(cause: &str, file: impl Fn(Value) -> Value) {
    for loaded in load::<T>(&file(json!([1, 0.5]))) {
        loaded.unwrap();
    }
    for list in [json!([]), json!([1]), json!([1, 0, 5]), json!([1, 0, 0, 5]), json!([1, 0, "x"])] {
        for loaded in load::<T>(&file(list)) {
            let error = loaded.unwrap_err();
            assert!(error.contains(cause), "{error}");
        }
    }
}

#[test]
fn decimal_commas_in_toml_are_an_error() {
    let error = toml::from_str::<Pose>("position = [1,5, 2,5]").unwrap_err().to_string();
    assert!(error.contains("a point has two numbers") && error.contains("1.5"), "{error}");
    assert_eq!(toml::from_str::<Pose>("position = [1.5, 2.5]"), Ok(vec2(1.5, 2.5).into()));
}

#[test]
fn every_point_has_two_numbers() {
    let (cause, ball) = ("two numbers", json!({"circle": {"center": [0, 0], "radius": 1}}));
    assert_takes_two::<Circle>(cause, |it| json!({"center": it, "radius": 1}));
    assert_takes_two::<Aabb>(cause, |it| json!({"min": [0, 0], "max": it}));
    assert_takes_two::<Segment>(cause, |it| json!({"a": it, "b": [0, 0]}));
    assert_takes_two::<Capsule>(cause, |it| json!({"a": [0, 0], "b": it, "radius": 1}));
    assert_takes_two::<Polygon>(cause, |it| json!({"points": [[0, 0], it, [0, 1]]}));
    assert_takes_two::<Rot2>(cause, |it| json!({"direction": it}));
    assert_takes_two::<Pose>(cause, |it| json!({"position": it}));
    assert_takes_two::<Compound>(cause, |it| json!({"polyline": [[0, 0], it]}));
    assert_takes_two::<Compound>(cause, |it| json!({"outline": {"outer": [[0, 0], it, [0, 1]]}}));
    assert_takes_two::<Tile>(cause, |it| json!({"shape": {"convex": [[0, 0], it, [0, 1]]}}));
    assert_takes_two::<Tile>(cause, |it| json!({"shape": "solid", "one_way": it}));
    assert_takes_two::<Collider>(cause, |it| json!({"geometry": {"shape": ball}, "one_way": it}));
    assert_takes_two::<TileGrid>(
        cause,
        |it| json!({"columns": 0, "rows": 0, "tile_size": it, "tiles": [], "cells": []}),
    );
}

#[test]
fn a_slope_has_two_heights() {
    // Each format words this error itself.
    assert_takes_two::<Tile>("", |it| json!({"shape": {"slope": it}}));
}

#[test]
fn fields_that_are_written_as_a_list_take_no_extra_value() {
    fn assert_refused<T: Saved>(value: Value) {
        let [text, _, toml] = load::<T>(&value);
        for error in [text.unwrap_err(), toml.unwrap_err()] {
            assert!(error.contains("values, but has more"), "{error}");
        }
    }
    assert_refused::<Shape>(json!({"circle": [[0, 0], 1, 5]}));
    assert_refused::<Aabb>(json!([[0, 0], [1, 1], [2, 2]]));
    assert_refused::<Pose>(json!([[0, 0], {"radians": 1}, 5]));
    assert_refused::<Tile>(json!(["solid", [0, 1], 1, 5]));
    assert_refused::<Compound>(json!({"outline": [[[0, 0], [1, 0], [0, 1]], [], []]}));
    for loaded in load::<Circle>(&json!([[0, 0], 1.5])) {
        assert_eq!(loaded, Ok(Circle::new(Vec2::ZERO, 1.5)));
    }
    for loaded in load::<Pose>(&json!([[1, 2]])) {
        assert_eq!(loaded, Ok(vec2(1.0, 2.0).into()));
    }
}
