//! Cut shapes with the mouse.

use math101_collide::prelude::*;
use math101_draw::prelude::*;

use super::chunk::Chunk;
use super::{FIELD, whole_field};
use crate::demo::{Bot, Demo, Extras, Program};
use crate::palette::{BACKGROUND, BLUE, GREEN, RED, TEXT, VIOLET, YELLOW};
use crate::rng::Rng;
use crate::shapes::radial_outline;
use crate::ui;

/// Cut shapes with the mouse.
pub const SLICER: Program = Program::new(
    "slicer",
    "Drag across convex and concave shapes, and the pieces fall apart.",
    |seed, _| Box::new(Slicer::new(seed)),
);

const COLORS: [Color; 4] = [BLUE, YELLOW, GREEN, VIOLET];
const GRAVITY: Vec2 = vec2(0.0, -7.0);
/// The largest piece of a cut does not fall, unless it is smaller than this.
const MIN_AREA: f32 = 4.0;

struct Piece {
    chunk: Chunk,
    /// Which of the shapes it came from.
    kind: usize,
    is_falling: bool,
}

struct Slicer {
    pieces: Vec<Piece>,
    stroke: Option<Segment>,
    cuts: u32,
    frame: u32,
    rng: Rng,
}

fn whole(kind: usize) -> Compound {
    let comb = [
        (-5, -4),
        (5, -4),
        (5, 5),
        (3, 5),
        (3, -2),
        (1, -2),
        (1, 5),
        (-1, 5),
        (-1, -2),
        (-3, -2),
        (-3, 5),
        (-5, 5),
    ];
    let outcome = match kind {
        0 => Compound::from_outline(&radial_outline(7, |_| 3.0), &[]),
        1 => Compound::from_outline(
            &radial_outline(10, |index| if index % 2 == 0 { 3.4 } else { 1.5 }),
            &[],
        ),
        2 => Compound::from_outline(&comb.map(|(x, y)| vec2(x as f32, y as f32) / 2.0), &[]),
        _ => Compound::from_outline(&radial_outline(24, |_| 3.0), &[radial_outline(5, |_| 1.6)]),
    };
    outcome.expect("these outlines do not cross themselves")
}

impl Slicer {
    fn new(seed: u64) -> Self {
        let mut game =
            Self { pieces: Vec::new(), stroke: None, cuts: 0, frame: 0, rng: Rng::new(seed) };
        game.respawn();
        game
    }

    /// Brings back each shape of which nothing is left.
    fn respawn(&mut self) {
        for kind in 0..COLORS.len() {
            if self.pieces.iter().all(|piece| piece.kind != kind) {
                let place = vec2(7.2 * kind as f32 - 10.8, 1.0);
                let mut chunk = Chunk::new(
                    &whole(kind),
                    Pose::new(place, Rot2::from_angle(self.rng.between(-0.3, 0.3))),
                );
                chunk.angular_velocity = self.rng.between(-0.15, 0.15);
                self.pieces.push(Piece { chunk, kind, is_falling: false });
            }
        }
    }

    fn cut(&mut self, stroke: &Segment) {
        for piece in std::mem::take(&mut self.pieces) {
            let mut chunks = if is_crossed(&piece.chunk, stroke) {
                piece.chunk.cut(stroke.a, stroke.b - stroke.a, 1.2)
            } else {
                Vec::new()
            };
            if chunks.len() < 2 {
                self.pieces.push(piece);
                continue;
            }
            self.cuts += 1;
            chunks.sort_by(|a, b| b.shape.area().total_cmp(&a.shape.area()));
            for (rank, mut chunk) in chunks.into_iter().enumerate() {
                let is_falling = piece.is_falling || rank > 0 || chunk.shape.area() < MIN_AREA;
                if !is_falling {
                    (chunk.velocity, chunk.angular_velocity) =
                        (Vec2::ZERO, piece.chunk.angular_velocity);
                }
                self.pieces.push(Piece { chunk, kind: piece.kind, is_falling });
            }
        }
    }
}

/// A stroke cuts only what it goes right through.
fn is_crossed(chunk: &Chunk, stroke: &Segment) -> bool {
    let shape = chunk.at(chunk.pose.position);
    overlaps(stroke, &shape) && !contains(&shape, stroke.a) && !contains(&shape, stroke.b)
}

impl Demo for Slicer {
    fn update(&mut self, input: &Input, seconds: f32) {
        let start = self.stroke.map(|stroke| stroke.a);
        let start = start.or(input.is_down(Button::MouseLeft).then(|| input.mouse()));
        self.stroke = start.map(|start| Segment::new(start, input.mouse()));
        if let Some(stroke) = self.stroke.take_if(|_| !input.is_down(Button::MouseLeft)) {
            self.cut(&stroke);
        }
        for piece in &mut self.pieces {
            piece.chunk.drift(GRAVITY * f32::from(piece.is_falling), seconds);
        }
        self.pieces.retain(|Piece { chunk, .. }| {
            chunk.pose.position.y + chunk.bounding_radius() > FIELD.min().y
        });
        self.respawn();
        self.frame += 1;
    }

    fn autoplay(&self, bot: &mut Bot) -> bool {
        let (mut rng, frame) = (Rng::new((self.frame / 70).into()), self.frame % 70);
        let [from, to] = [-14.5, 14.5].map(|x| vec2(x, rng.between(-2.5, 4.5)));
        bot.point_at(from.lerp(to, Ease::Smoothstep.at(frame as f32 / 30.0)));
        bot.hold(Button::MouseLeft, frame < 35);
        true
    }

    fn draw(&self, canvas: &mut Canvas, extras: Extras<'_>) {
        canvas.clear(BACKGROUND);
        let world = &mut canvas.world();
        for Piece { chunk, kind, .. } in &self.pieces {
            let will_be_cut = self.stroke.is_some_and(|stroke| is_crossed(chunk, &stroke));
            chunk.draw(
                world,
                chunk.pose.position,
                if will_be_cut { TEXT } else { COLORS[*kind] },
                extras.debug,
            );
        }
        if let Some(Segment { a, b }) = self.stroke {
            world.line(a, b, Stroke::new(RED, 2.0));
            [a, b].into_iter().for_each(|end| world.point(end, 8.0, RED));
        }
        ui::frame(canvas, &FIELD);
        ui::scores(
            canvas,
            extras,
            &[
                ("cuts", self.cuts.to_string(), TEXT),
                ("pieces", self.pieces.len().to_string(), TEXT),
            ],
        );
    }

    fn camera(&self, screen_size: Vec2) -> Camera {
        whole_field(screen_size)
    }

    fn keys(&self) -> &'static [(&'static str, &'static str)] {
        &[("drag", "right across a shape to cut it")]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const COMB: usize = 2;

    fn after_stroke(from: Vec2, to: Vec2) -> Slicer {
        let (mut game, mut bot) = (Slicer::new(0), Bot::default());
        game.pieces[COMB].chunk = Chunk::new(&whole(COMB), vec2(3.6, 1.0).into());
        for (point, is_down) in [(from, true), (to, true), (to, false)] {
            bot.point_at(point);
            bot.hold(Button::MouseLeft, is_down);
            bot.step(&mut game);
        }
        game
    }

    #[test]
    fn the_teeth_of_a_comb_come_off_and_fall_away() {
        let mut game = after_stroke(vec2(0.5, 2.0), vec2(6.8, 2.0));
        let of_comb = |game: &Slicer| -> Vec<f32> {
            let own = game.pieces.iter().filter(|piece| piece.kind == COMB);
            own.map(|piece| (piece.chunk.shape.area() * 100.0).round() / 100.0).collect()
        };
        assert_eq!((of_comb(&game), game.cuts), (vec![11.0, 1.5, 1.5, 1.5], 1));
        (0..200).for_each(|_| Bot::default().step(&mut game));
        assert_eq!(of_comb(&game), [11.0]);
    }

    #[test]
    fn a_stroke_that_ends_inside_cuts_nothing() {
        assert_eq!(after_stroke(vec2(0.5, 2.0), vec2(3.6, 2.0)).pieces.len(), 4);
    }
}
