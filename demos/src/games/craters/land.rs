//! From a bitmap to a collider.

use math101_collide::prelude::*;
use math101_collide::trace_outlines;
use math101_draw::prelude::*;

use crate::games::FIELD;
use crate::rng::Rng;

const PIXELS_PER_METRE: f32 = 24.0;

/// Where the middles of the rocks on stalks are.
pub(super) const STALKS: [f32; 3] = [-2.0, 4.5, 11.0];

/// Hills with caves, and rocks on thin stalks. A game would read a picture's alpha instead.
fn bitmap(seed: u64) -> impl Fn(Vec2) -> bool {
    let mut rng = Rng::new(seed);
    let ripples = [0.9, 1.7, 3.1, 5.3].map(|rate| (rng.direction() * rate, rng.between(0.0, 6.0)));
    let (phase, heights) = (rng.between(0.0, 6.0), STALKS.map(|_| rng.between(2.0, 4.5)));
    let sine = |angle: f32| Rot2::from_angle(angle).direction().y;
    move |at| {
        let ripple = |(way, shift): &(Vec2, f32)| sine(way.dot(at) + shift) / way.length();
        let rough = 0.25 * ripples.iter().map(ripple).sum::<f32>();
        let is_hill = at.y + rough < -2.2 + 0.8 * sine(0.35 * at.x + phase);
        let is_cave = (at.y + 5.6 + rough).abs() < 0.9 * sine(0.6 * at.x + phase) - 0.1;
        let is_rock = STALKS.iter().zip(heights).any(|(&x, y)| {
            let is_stalk = at.y < y && (at.x - x + rough).abs() < 0.25 + 0.02 * at.y * at.y;
            is_stalk || ((at - vec2(x, y)) * vec2(0.55, 1.0)).length() + rough < 1.3
        });
        (is_hill || is_rock) && !is_cave
    }
}

pub(super) fn land(seed: u64) -> Compound {
    let to_metres = Affine2::from_translation(FIELD.min())
        * Affine2::from_scale(Vec2::splat(1.0 / PIXELS_PER_METRE));
    let (size, is_solid) = (FIELD.size() * PIXELS_PER_METRE, bitmap(seed));
    let pixel = |column: u32, row: u32| {
        is_solid(to_metres.transform_point2(vec2(column as f32, row as f32) + 0.5))
    };
    let rings =
        trace_outlines(size.x as u32, size.y as u32, 1.5, pixel).expect("the bitmap is small");
    let pixels = Compound::from_rings(&rings).expect("it takes all traced outlines");
    pixels.transformed(to_metres).expect("the scale is finite")
}
