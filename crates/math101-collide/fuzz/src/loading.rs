//! A file is refused, or gives a value that saves, loads again and can be queried.

#![no_main]

use std::fmt::Debug;

use math101_collide::prelude::*;
use math101_fuzz::probe;
use serde::Serialize;
use serde::de::DeserializeOwned;

fn load<T: Serialize + DeserializeOwned + PartialEq + Debug>(file: &[u8]) -> Option<T> {
    let value: T = serde_json::from_slice(file).ok().or_else(|| postcard::from_bytes(file).ok())?;
    let again: T = serde_json::from_str(&serde_json::to_string(&value).unwrap()).unwrap();
    assert_eq!(again, value);
    Some(value)
}

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    load::<Pose>(file);
    load::<Vec<Tile>>(file);
    let mut colliders: Vec<Collider> = load(file).unwrap_or_default();
    colliders.extend(load::<Vec<Shape>>(file).into_iter().flatten().map(Collider::new));
    colliders.extend(load::<Compound>(file).map(Collider::new));
    colliders.extend(load::<TileGrid>(file).map(Collider::new));
    for collider in colliders.iter().take(4) {
        probe(&Circle::new(Vec2::ONE, 1.0), collider, vec2(3.0, -2.0));
    }
});
