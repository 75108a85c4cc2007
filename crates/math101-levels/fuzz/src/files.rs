//! A level is refused with a message, or gives colliders that a world takes and can be asked about.
//!
//! The corpus decides which reader is fuzzed. A zero byte starts another file, which serves for
//! each tileset, template, map or level that is asked for, in turn.

#![no_main]

use std::io::ErrorKind;

use math101_collide::prelude::*;
use math101_levels::{Level, Meaning, Rules};

fn rules(choice: usize) -> Rules {
    let slope = Meaning::SOLID.tile(Tile::slope(0.0, 1.0));
    let many = Rules::default().value(2, slope.auto_flip()).tag("Ice", Meaning::ONE_WAY);
    match choice % 4 {
        0 => Rules::default(),
        1 => many.class("coin", Meaning::SENSOR).property("solid", Meaning::SOLID).y_up(),
        2 => Rules::default().all(Meaning::BLOCK).scale(1e6),
        _ => Rules::default().all(slope).scale(1e-6).y_up(),
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut files = bytes.split(|&byte| byte == 0);
    let first = files.next().unwrap_or_default();
    let read = |_: &_| files.next().map(<[u8]>::to_vec).ok_or(ErrorKind::NotFound.into());
    let level = match Level::from_bytes("level", first, &rules(bytes.len()), read) {
        Ok(level) => level,
        Err(error) => return assert!(error.to_string().contains(": "), "{error}"),
    };
    let is_finite = |area: Aabb| area.min().is_finite() && area.max().is_finite();
    assert!(is_finite(level.bounds()));
    assert!(level.objects().iter().all(|object| is_finite(object.bounds)));

    let mut world = World::new();
    for piece in level.pieces() {
        world.insert(piece.collider.clone(), piece).unwrap();
    }
    let (from, size) = (level.bounds().min(), level.bounds().size());
    for hit in world.raycast_all(&Ray::new(from, size + 1.0, f32::INFINITY), Filter::ALL) {
        let piece = world.get(hit.collider).unwrap();
        assert_ne!(piece.cell(hit.part).is_some(), piece.object.is_some());
    }
});
