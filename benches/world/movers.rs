//! Walkers that slide through a scene and block each other.

use math101_collide::prelude::*;

use crate::common::Pass;
use crate::peers::box2d::SLOP;
use crate::scene::FRAMES;

/// How far a walker tries to go in a frame.
const STRIDE: f32 = 0.1;

/// Box2D sinks one slop into a surface, and gives up a slide when a round gains under two.
const ON_FLAT: f32 = 3.0 * SLOP;

/// At a corner or a curve, math101 leaves along the tangent, while Box2D follows the surface to
/// the free point nearest its target. Round the tightest curve, which has the walker's own radius
/// of 0.15, those two points are up to 0.54 strides apart.
const ON_CURVE: f32 = ON_FLAT + 0.54 * STRIDE;

/// A scene with a collider for each walker.
pub(crate) trait Walkers {
    /// Where a walker ends up. Its own collider is ignored, and is not moved.
    fn slide(&mut self, walker: usize, from: Vec2, motion: Vec2) -> Vec2;

    /// Moves a walker's collider.
    fn place(&mut self, walker: usize, position: Vec2);

    /// Forgets any state from earlier slides.
    fn reset(&mut self) {}
}

/// Each walker goes in its own direction for half the frames, and then back.
fn stride(direction: Vec2, frame: usize) -> Vec2 {
    direction * if frame < FRAMES / 2 { STRIDE } else { -STRIDE }
}

/// Every pass starts from `places`, so that it is the same work however many came before.
pub(crate) fn pass<'a>(mut walkers: impl Walkers + 'a, places: &'a [(Vec2, Vec2)]) -> Pass<'a> {
    let mut positions = vec![Vec2::ZERO; places.len()];
    Box::new(move || {
        walkers.reset();
        for (walker, &(start, _)) in places.iter().enumerate() {
            positions[walker] = start;
            walkers.place(walker, start);
        }
        for frame in 0..FRAMES {
            for (walker, (position, &(_, way))) in positions.iter_mut().zip(places).enumerate() {
                *position = walkers.slide(walker, *position, stride(way, frame));
                walkers.place(walker, *position);
            }
        }
    })
}

/// Plays one pass with math101. Box2D makes each slide from the same start, with all walkers in
/// the same places, and must end in the same place.
pub(crate) fn check(
    name: &str,
    ours: &mut impl Walkers,
    box2d: &mut impl Walkers,
    places: &[(Vec2, Vec2)],
) {
    let mut positions: Vec<Vec2> = places.iter().map(|place| place.0).collect();
    let (mut blocked, mut alike) = (0, 0);
    for frame in 0..FRAMES {
        for (walker, (position, &(_, way))) in positions.iter_mut().zip(places).enumerate() {
            let (from, motion) = (*position, stride(way, frame));
            *position = ours.slide(walker, from, motion);
            // From just off a surface, Box2D only closes the gap and leaves the slide to its
            // next frame. So it gets a second call for the rest of the motion.
            let partway = box2d.slide(walker, from, motion);
            let error = box2d.slide(walker, partway, from + motion - partway).distance(*position);

            let is_blocked = *position != from + motion;
            assert!(
                error <= if is_blocked { ON_CURVE } else { SLOP },
                "{name}: in frame {frame}, walker {walker} ends {error} from Box2D's"
            );
            blocked += usize::from(is_blocked);
            alike += usize::from(is_blocked && error <= ON_FLAT);
            ours.place(walker, *position);
            box2d.place(walker, *position);
        }
    }
    let note =
        format!("{name}: {alike} of {blocked} blocked slides end within {ON_FLAT:.3} of Box2D's");
    // Most contacts are with a flat side or a gentle curve.
    assert!(alike > blocked / 2, "{note}");
    println!("{note}.");
}
