//! The `Demo` trait, and the runner that adds the keys that all demos share.

use std::cell::Cell;
use std::path::Path;

use math101_draw::prelude::*;
use math101_levels::{LevelError, Rules};

use crate::shortcut::Shortcuts;
use crate::ui::{self, Reading};

/// Steps a second.
pub const HZ: u32 = 60;

/// The length of one step.
pub const STEP: f32 = 1.0 / HZ as f32;

/// A demo's name, and how to start it.
#[derive(Clone, Copy, Debug)]
pub struct Program {
    /// The name of its binary.
    pub name: &'static str,
    pub(crate) about: &'static str,
    /// The names that it takes as an argument.
    pub pages: fn() -> Vec<&'static str>,
    /// Takes a seed, and an index into `pages`.
    pub(crate) start: fn(u64, usize) -> Box<dyn Demo>,
    /// Starts it on a level file, if it takes one.
    #[cfg_attr(not(feature = "program"), expect(dead_code))]
    pub(crate) open: Option<Opener>,
}

type Opener = fn(&Path, &Rules) -> Result<Box<dyn Demo>, LevelError>;

impl Program {
    pub(crate) const fn new(
        name: &'static str,
        about: &'static str,
        start: fn(u64, usize) -> Box<dyn Demo>,
    ) -> Self {
        Self { name, about, pages: Vec::new, start, open: None }
    }
}

/// What to show besides the demo itself.
#[derive(Clone, Copy)]
pub(crate) struct Extras<'a> {
    pub(crate) debug: bool,
    /// Off for files, which must be the same every time.
    pub(crate) timings: bool,
    /// A web page writes the readings itself, at a size that a phone can show. They go here then.
    pub(crate) readings: Option<&'a Cell<Vec<Reading>>>,
}

pub(crate) trait Demo {
    fn update(&mut self, input: &Input, seconds: f32);

    fn draw(&self, canvas: &mut Canvas, extras: Extras<'_>);

    fn camera(&self, screen_size: Vec2) -> Camera;

    /// Its own keys, and what they do.
    fn keys(&self) -> &'static [(&'static str, &'static str)];

    /// Plays one step as a player would. Returns false if the demo needs no player.
    fn autoplay(&self, _pilot: &mut Bot) -> bool {
        false
    }

    /// Starts again in place. Returns false if its program should start a new one.
    fn restart(&mut self) -> bool {
        false
    }

    /// The page to restart on.
    fn page(&self) -> usize {
        0
    }

    /// Lays it out for a web page, which has its own menus and panels.
    fn embed(&mut self, _screen_size: Vec2) {}

    /// The points that are there to be dragged, in the world.
    fn handles(&self) -> &[Vec2] {
        &[]
    }
}

/// Simulated keyboard and mouse input, for a demo that plays itself and for tests.
#[derive(Default)]
pub(crate) struct Bot {
    input: Input,
}

impl Bot {
    pub(crate) fn hold(&mut self, button: Button, is_down: bool) {
        if is_down { self.input.press(button) } else { self.input.release(button) }
    }

    /// Holds one of two buttons, by the sign of `amount`, unless that is within `dead_zone` of 0.
    pub(crate) fn steer(&mut self, [less, more]: [Button; 2], amount: f32, dead_zone: f32) {
        self.hold(less, amount < -dead_zone);
        self.hold(more, amount > dead_zone);
    }

    pub(crate) fn point_at(&mut self, world: Vec2) {
        let camera = Camera::new(Vec2::ZERO);
        self.input.move_mouse(camera.world_to_screen(world), &camera);
    }

    pub(crate) const fn input(&self) -> &Input {
        &self.input
    }

    pub(crate) fn end_step(&mut self) {
        self.input.end_step();
    }

    pub(crate) fn step(&mut self, demo: &mut (impl Demo + ?Sized)) {
        demo.update(&self.input, STEP);
        self.end_step();
    }
}

/// -1, 0 or 1, by which of two groups of buttons is held.
pub(crate) fn axis(input: &Input, less: &[Button], more: &[Button]) -> f32 {
    let is_down = |buttons: &[Button]| buttons.iter().any(|&button| input.is_down(button));
    f32::from(is_down(more)) - f32::from(is_down(less))
}

/// A running demo, with the shared keys. A game plays itself until the player touches it.
pub struct Run {
    program: Program,
    seed: u64,
    pub(crate) demo: Box<dyn Demo>,
    /// The size of the screen, if it is in a web page.
    embedded_size: Option<Vec2>,
    /// `None` once the player has taken over.
    bot: Option<Bot>,
    needs_player: bool,
    pub(crate) is_debugging: bool,
    /// Whether it runs in a window, as opposed to writing a file.
    pub(crate) is_live: bool,
    pub(crate) is_paused: bool,
    /// A shortcut does not take the game over from the bot, however long it is held.
    is_shortcut_held: bool,
    pub(crate) frames_left: Option<u32>,
}

impl Run {
    /// `page` is an index into the program's `pages`, or 0.
    #[must_use]
    pub fn new(program: &Program, seed: u64, page: usize) -> Self {
        Self::of(program, seed, (program.start)(seed, page))
    }

    pub(crate) fn of(program: &Program, seed: u64, demo: Box<dyn Demo>) -> Self {
        Self {
            program: *program,
            seed,
            needs_player: demo.autoplay(&mut Bot::default()),
            demo,
            embedded_size: None,
            bot: Some(Bot::default()),
            is_debugging: false,
            is_live: false,
            is_paused: false,
            is_shortcut_held: false,
            frames_left: None,
        }
    }

    /// Runs `frames` steps with no player input.
    pub fn play(&mut self, frames: u32) {
        let no_input = Input::default();
        (0..frames).for_each(|_| self.update(&no_input, STEP));
    }

    /// Draws it through its own camera, as a window would.
    pub fn paint(&self, canvas: &mut Canvas) {
        *canvas.camera_mut() = self.camera(canvas.size());
        self.draw(canvas);
    }

    pub(crate) fn embed(&mut self, screen_size: Vec2) {
        self.embedded_size = Some(screen_size);
        self.demo.embed(screen_size);
    }

    pub(crate) const fn is_playing_itself(&self) -> bool {
        self.needs_player && self.bot.is_some()
    }
}

impl Game for Run {
    fn update(&mut self, input: &Input, seconds: f32) {
        self.frames_left = self.frames_left.map(|frames| frames.saturating_sub(1));
        if input.was_pressed(Button::Escape) {
            self.frames_left = Some(0);
        }
        let shortcuts = Shortcuts::of(input, self.is_paused);
        if shortcuts.restarts && !self.demo.restart() {
            self.demo = (self.program.start)(self.seed, self.demo.page());
            if let Some(size) = self.embedded_size {
                self.demo.embed(size);
            }
        }
        self.is_paused = (self.is_paused ^ shortcuts.pauses) || shortcuts.steps;
        self.is_debugging ^= shortcuts.debugs;
        self.is_shortcut_held =
            input.is_any_down() && (self.is_shortcut_held || shortcuts != Shortcuts::default());
        if input.is_any_down() && !self.is_shortcut_held {
            self.bot = None;
        }

        let is_running = !self.is_paused || shortcuts.steps;
        match &mut self.bot {
            // A demo that needs no player still takes input while paused, with a time step of 0.
            _ if !self.needs_player => self.demo.update(input, seconds * f32::from(is_running)),
            _ if !is_running => {}
            Some(bot) => {
                self.demo.autoplay(bot);
                bot.step(&mut *self.demo);
            }
            None => self.demo.update(input, seconds),
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        let extras = Extras { debug: self.is_debugging, timings: self.is_live, readings: None };
        self.demo.draw(canvas, extras);
        let pause = ("P", if self.is_paused { "resume" } else { "pause" });
        let shared = [pause, ("N", "step"), ("V", "debug"), ("R", "restart"), ("Esc", "quit")];
        ui::key_bar(canvas, self.demo.keys(), &shared);
        if self.is_playing_itself() && self.is_live {
            ui::notice(canvas, "playing itself: press a key to take over");
        }
    }

    fn camera(&self, screen_size: Vec2) -> Camera {
        self.demo.camera(screen_size)
    }

    fn should_quit(&self) -> bool {
        self.frames_left == Some(0)
    }
}

impl std::fmt::Debug for Run {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Run").field("program", &self.program.name).finish_non_exhaustive()
    }
}
