//! A menu of live pages. Each file in `pages` is one lesson.

mod frame;
mod page;
mod pages;

use math101_collide::contains;
use math101_draw::prelude::*;
use page::{AREA, Lesson, Page, Scene};
use pages::GROUPS;

use crate::demo::{Demo, Extras, Program, STEP, axis};
use crate::lissajous::lissajous;
use crate::palette::{BACKGROUND, GREEN, YELLOW};
use crate::ui;

/// Live pages that each teach one piece of game math.
pub const LESSONS: Program = Program {
    open: None,
    name: "lessons",
    about: "Live pages that each teach one piece of game math. Drag the rings.",
    pages: || lessons().map(|lesson| lesson.name).collect(),
    start: |seed, page| Box::new(Lessons::new(seed, page)),
};

/// How fast the arrow keys move a handle.
const KEY_SPEED: f32 = 3.0;

/// The title and the formula of the lesson with this name.
pub(crate) fn notes(name: &str) -> Option<(&'static str, &'static str)> {
    lessons().find(|lesson| lesson.name == name).map(|lesson| (lesson.title, lesson.formula))
}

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
    /// In a web page there is no menu, so the arrow keys are free to move a handle.
    is_embedded: bool,
    /// The handle that the keys move, once they have been used.
    keyed: Option<usize>,
}

impl Lessons {
    fn new(seed: u64, index: usize) -> Self {
        let index = index % lessons().count();
        let lesson = lessons().nth(index).expect("the index is in range");
        let handles: Vec<Vec2> = lesson.handles.iter().map(|&(_, x, y)| vec2(x, y)).collect();
        let mut scene = (lesson.start)();
        scene.update(&handles, 0.0);
        Self {
            index,
            lesson,
            scene,
            handles,
            held: None,
            is_swaying: true,
            seconds: 0.0,
            seed,
            is_embedded: false,
            keyed: None,
        }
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

    fn place(&mut self, handle: usize, at: Vec2) {
        self.handles[handle] = at.clamp(AREA.min() + 0.2, AREA.max() - 0.5);
        self.is_swaying = false;
    }

    fn move_by_keys(&mut self, input: &Input) {
        if self.handles.is_empty() {
            return;
        }
        if input.was_pressed(Button::Space) || input.was_pressed(Button::Enter) {
            self.keyed = Some(self.keyed.map_or(0, |index| (index + 1) % self.handles.len()));
        }
        let x = axis(input, &[Button::ArrowLeft], &[Button::ArrowRight]);
        let y = axis(input, &[Button::ArrowDown], &[Button::ArrowUp]);
        if vec2(x, y) != Vec2::ZERO {
            let index = *self.keyed.get_or_insert(0);
            // By `STEP`, so that it also moves while the lesson is paused.
            self.place(index, self.handles[index] + vec2(x, y) * KEY_SPEED * STEP);
        }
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
        if self.is_embedded {
            self.move_by_keys(input);
        } else if let Some(index) = self.chosen(input) {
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
            self.place(index, input.mouse());
            self.keyed = self.keyed.and(self.held);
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

    fn draw(&self, canvas: &mut Canvas, extras: Extras<'_>) {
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
        if let Some(index) = self.keyed {
            page.world.outline(&Circle::new(self.handles[index], 0.28), Stroke::new(YELLOW, 2.0));
        }
        let readings = page.readings;
        match extras.readings {
            Some(outlet) => outlet.set(readings),
            None => frame::draw(canvas, self.lesson, &readings),
        }
    }

    fn camera(&self, screen_size: Vec2) -> Camera {
        let stage = if self.is_embedded { ui::stage } else { frame::stage };
        ui::fit(screen_size, &stage(screen_size), &AREA)
    }

    fn keys(&self) -> &'static [(&'static str, &'static str)] {
        if self.is_embedded {
            &[("drag or arrows", "move a ring"), ("Space", "next ring")]
        } else {
            &[("drag", "move a ring"), ("↑ ↓ or click", "choose a lesson")]
        }
    }

    fn page(&self) -> usize {
        self.index
    }

    fn embed(&mut self, _screen_size: Vec2) {
        self.is_embedded = true;
    }

    fn handles(&self) -> &[Vec2] {
        &self.handles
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
