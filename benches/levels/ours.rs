//! The queries, in math101.

use math101_collide::Collidable;
use math101_collide::prelude::*;

use crate::entry::{Entry, Hit, entry};
use crate::scene::box_body;
use crate::scene::inputs::{Cast, RAY_LENGTH};

pub(crate) fn rays<'a>(level: &'a impl Collidable, casts: &'a [Cast]) -> Entry<'a> {
    entry(
        casts,
        |cast| raycast(&cast.ray(), level),
        |cast, hit| Hit::along(cast, hit.distance / RAY_LENGTH, hit.normal),
    )
}

pub(crate) fn sweeps<'a, B: Collidable>(
    level: &'a impl Collidable,
    body_at: impl Fn(Vec2) -> B + 'a,
    casts: &'a [Cast],
) -> Entry<'a> {
    entry(
        casts,
        move |cast| sweep(&body_at(cast.from), cast.motion, level),
        |cast, hit| Hit::along(cast, hit.fraction, hit.normal),
    )
}

pub(crate) fn contacts<'a>(level: &'a TileGrid, places: &'a [Vec2]) -> Entry<'a> {
    let body = box_body();
    entry(
        places,
        move |&at| contact(&body.at(at), level),
        |_, manifold| Hit { offset: manifold.push_out(), normal: -manifold.normal },
    )
}
