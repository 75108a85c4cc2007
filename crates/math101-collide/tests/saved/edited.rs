//! Files that people have written or changed.

use math101_collide::prelude::*;

use crate::Saved;
use crate::common::{block, points};

fn load<T: Saved>(json: &str) -> T {
    serde_json::from_str(json).unwrap()
}

#[track_caller]
fn assert_refused<T: Saved>(json: &str, cause: &str) {
    let error = serde_json::from_str::<T>(json).unwrap_err().to_string();
    assert!(error.contains(cause), "{error}");
}

#[test]
fn any_arguments_that_a_constructor_takes_load() {
    let ramp = Polygon::new(&points([(0, 0), (4, 0), (4, 3)])).unwrap();
    assert_eq!(load::<Polygon>(r#"{"points": [[0, 0], [4, 3], [4, 0], [2, 0], [0, 0]]}"#), ramp);
    assert_eq!(load::<Aabb>(r#"{"max": [0, 5], "min": [2, 1]}"#), block((0.0, 1.0), (2.0, 5.0)));
    assert_eq!(load::<Pose>(r#"{"position": [1, 2]}"#), vec2(1.0, 2.0).into());
    assert_eq!(load::<Rot2>(r#"{"radians": 2}"#), Rot2::from_angle(2.0));
    assert_eq!(load::<Rot2>(r#"{"direction": [3, 4]}"#).direction(), vec2(0.6, 0.8));
    assert_eq!(load::<Compound>(r#"{"polyline": [[0, 0], [1, 0], [1, 1]]}"#).parts().len(), 2);
    let frame = r#"{"outline": {"outer": [[0, 0], [0, 3], [3, 3], [3, 0]], "holes": [[[1, 1], [2, 1], [2, 2]]]}}"#;
    assert_eq!(load::<Compound>(frame).area(), 8.5);
    let ledge = r#"{"shape": {"convex": [[0, 1], [1, 1], [1, 0], [0, 0]]}, "one_way": [0, 5]}"#;
    assert_eq!(load::<Tile>(ledge), Tile::SOLID.one_way(Vec2::Y));
    let ball = r#"{"geometry": {"shape": {"circle": {"center": [0, 0], "radius": 2}}}}"#;
    assert_eq!(load::<Collider>(ball), Collider::new(Circle::new(Vec2::ZERO, 2.0)));
}

#[test]
fn an_error_names_its_cause() {
    assert_refused::<Polygon>(
        r#"{"points": [[0, 0], [4, 0], [1, 1], [0, 4]]}"#,
        "concave at point 2",
    );
    assert_refused::<Polygon>(r#"{"points": []}"#, "flat");
    assert_refused::<Polygon>(r#"{"points": [[0, 0], [4, 0], [0, 4]], "raduis": 1}"#, "raduis");
    assert_refused::<Circle>(r#"{"center": [0, 1e39], "radius": 1}"#, "too large");
    assert_refused::<Circle>(r#"{"center": [0, 0], "radius": -1}"#, "negative");
    assert_refused::<Circle>(r#"{"center": [0, 0]}"#, "radius");
    assert_refused::<Shape>(r#"{"ellipse": {}}"#, "ellipse");
    assert_refused::<Rot2>(r#"{"radians": 1e99}"#, "not finite");
    assert_refused::<Compound>(r#"{"parts": []}"#, "at least one shape");
    assert_refused::<Compound>(
        r#"{"outline": {"outer": [[0, 0], [2, 2], [2, 0], [0, 2]]}}"#,
        "(1, 1)",
    );
    assert_refused::<Tile>(r#"{"shape": {"slope": [0, 16]}}"#, "from 0 to 1");
    assert_refused::<Tile>(
        r#"{"shape": {"convex": [[0, 0], [1, 0], [0.2, 0.2], [0, 1]]}}"#,
        "convex",
    );
    assert_refused::<Tile>(r#"{"shape": "solid", "one_way": [0, 0]}"#, "one-way");
    let far = r#"{"geometry": {"shape": {"circle": {"center": [3e38, 0], "radius": 2}}}}"#;
    assert_refused::<Collider>(far, "not finite");
}

#[test]
fn a_grid_is_no_larger_than_its_file() {
    let refused = |columns: u32, rows: u32, size: i8, cells: &str, cause: &str| {
        let sizes = format!(r#""columns": {columns}, "rows": {rows}, "tile_size": [{size}, 1]"#);
        let json = format!(r#"{{{sizes}, "tiles": [{{"shape": "solid"}}], "cells": [{cells}]}}"#);
        assert_refused::<TileGrid>(&json, cause);
    };
    refused(16_384, 16_384, 1, "0", "needs 268435456 cells, but has 1");
    refused(65_536, 65_536, 1, "", "needs 4294967296 cells");
    refused(u32::MAX, 0, 1, "", "too large");
    refused(1, 2, 1, "0, 1", "column 0, row 1 names tile 1");
    refused(1, 1, -1, "0", "must be positive");

    // A list that claims to have 2⁶² points, and has none.
    let endless = [0x80, 0x80, 0x80, 0x80, 0x80, 0x80, 0x80, 0x80, 0x40];
    assert!(postcard::from_bytes::<Polygon>(&endless).is_err());
}
