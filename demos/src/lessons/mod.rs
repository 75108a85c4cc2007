//! A menu of live pages. Each file in `pages` is one lesson.

mod frame;
mod page;
mod pages;

use math101_collide::contains;
use math101_draw::prelude::*;
use page::{AREA, Lesson, Page, Scene};
use pages::GROUPS;

use crate::demo::{Demo, Extras, Program};
use crate::lissajous::lissajous;
use crate::palette::{BACKGROUND, GREEN};
use crate::ui;

/// Live pages that each teach one piece of game math.
pub const LESSONS: Program = Program {
    open: None,
    name: "lessons",
    about: "Live pages that each teach one piece of game math. Drag the rings.",
    pages: || lessons().map(|lesson| lesson.name).collect(),
    start: |seed, page| Box::new(Lessons::new(seed, page)),
};

fn lessons() -> impl Iterator<Item = &'static Lesson> {
    GROUPS.iter().copied().flatten()
}

struct Lessons {
    index: usize,
    lesson: &'static Lesson,
    scene: Box<dyn Scene>,
    handles: Vec<Vec2>,
    held: Option<usize>,
    /// The handles sway until one is dragged.
    is_swaying: bool,
    seconds: f32,
    seed: u64,
}

impl Lessons {
    fn new(seed: u64, index: usize) -> Self {
        let index = index % lessons().count();
        let lesson = lessons().nth(index).expect("the index is in range");
        let handles: Vec<Vec2> = lesson.handles.iter().map(|&(_, x, y)| vec2(x, y)).collect();
        let mut scene = (lesson.start)();
        scene.update(&handles, 0.0);
        Self { index, lesson, scene, handles, held: None, is_swaying: true, seconds: 0.0, seed }
    }

    fn chosen(&self, input: &Input) -> Option<usize> {
        let is_clicked = |place: Aabb| {
            input.was_pressed(Button::MouseLeft) && contains(&place, input.mouse_on_screen())
        };
        let turns = [(Button::ArrowDown, 1), (Button::ArrowUp, lessons().count() - 1)];
        let turned =
            turns.iter().find(|turn| input.was_pressed(turn.0)).map(|turn| self.index + turn.1);
        turned.or_else(|| frame::entries().position(|(_, place)| is_clicked(place)))
    }

    fn page<'a>(&'a self, canvas: &'a mut Canvas) -> Page<'a> {
        let mut page = Page {
            world: canvas.world(),
            handles: &self.handles,
            seconds: self.seconds,
            readings: Vec::new(),
        };
        self.scene.draw(&mut page);
        page
    }
}

impl Demo for Lessons {
    fn update(&mut self, input: &Input, seconds: f32) {
        if let Some(index) = self.chosen(input) {
            *self = Self::new(self.seed, index);
            return;
        }
        if input.was_pressed(Button::MouseLeft) {
            let distance = |index: &usize| self.handles[*index].distance(input.mouse());
            let nearest =
                (0..self.handles.len()).min_by(|a, b| distance(a).total_cmp(&distance(b)));
            self.held = nearest.filter(|_| contains(&AREA, input.mouse()));
        }
        if let Some(index) = self.held {
            (self.handles[index], self.is_swaying) =
                (input.mouse().clamp(AREA.min() + 0.2, AREA.max() - 0.5), false);
        }
        self.held = self.held.filter(|_| input.is_down(Button::MouseLeft));

        self.seconds += seconds;
        for (index, &(_, x, y)) in
            self.lesson.handles.iter().enumerate().filter(|_| self.is_swaying)
        {
            self.handles[index] =
                vec2(x, y) + lissajous(index + (self.seed % 15) as usize, self.seconds) * 0.4;
        }
        self.scene.update(&self.handles, seconds);
    }

    fn draw(&self, canvas: &mut Canvas, extras: Extras) {
        canvas.clear(BACKGROUND);
        ui::grid(canvas);
        let mut page = self.page(canvas);
        for (&at, (label, ..)) in self.handles.iter().zip(self.lesson.handles) {
            page.handle(at, label);
            if extras.debug {
                page.guide(vec2(at.x, 0.0), at);
                page.guide(vec2(0.0, at.y), at);
                page.label(at - vec2(0.0, 0.4), &format!("{:.2}, {:.2}", at.x, at.y), GREEN);
            }
        }
        if extras.debug {
            [Vec2::X, Vec2::Y].into_iter().for_each(|axis| page.arrow(Vec2::ZERO, axis, GREEN));
        }
        let readings = page.readings;
        frame::draw(canvas, self.lesson, &readings);
    }

    fn camera(&self, screen_size: Vec2) -> Camera {
        ui::fit(screen_size, &frame::stage(screen_size), &AREA)
    }

    fn keys(&self) -> &'static [(&'static str, &'static str)] {
        &[("drag", "move a ring"), ("↑ ↓ or click", "choose a lesson")]
    }

    fn page(&self) -> usize {
        self.index
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::demo::Bot;
    use crate::rng::Rng;

    /// This includes all handles on one spot, where directions and areas are zero.
    #[test]
    fn wherever_the_handles_are_dragged_the_numbers_are_finite_and_fit() {
        let (mut canvas, mut rng) = (Canvas::new(8, 8).unwrap(), Rng::new(1));
        for index in 0..lessons().count() {
            let (mut demo, mut bot) =
                (Lessons { is_swaying: false, ..Lessons::new(0, index) }, Bot::default());
            for round in 0..60 {
                demo.handles.fill_with(|| rng.point_in(&AREA).round() * f32::from(round % 5 != 0));
                (0..10).for_each(|_| bot.step(&mut demo));
                let (lesson, readings) = (demo.lesson, demo.page(&mut canvas).readings);
                let is_finite =
                    readings.iter().all(|own| !own.1.contains("NaN") && !own.1.contains("inf"));
                assert!(
                    is_finite && !readings.is_empty() && frame::fits(lesson, &readings),
                    "{}: {readings:?}",
                    lesson.name
                );
            }
        }
        assert!(frame::entries().all(|(_, place)| contains(&ui::stage(ui::LAYOUT), place.max())));
    }

    #[test]
    fn a_handle_follows_the_mouse_and_the_arrows_turn_the_page() {
        let (mut demo, mut bot) = (Lessons::new(0, 0), Bot::default());
        for point in [demo.handles[1], vec2(-2.0, 3.0)] {
            bot.point_at(point);
            bot.hold(Button::MouseLeft, true);
            bot.step(&mut demo);
        }
        assert_eq!(demo.handles[1], vec2(-2.0, 3.0));
        bot.hold(Button::ArrowUp, true);
        bot.step(&mut demo);
        assert_eq!(demo.index, lessons().count() - 1);
    }
}
