//! Drag and turn shapes of every kind, and see what each query says about them.

mod answers;
mod controls;
mod panel;
mod picture;
mod scene;

use answers::Answers;
use controls::{Controls, VIEW};
use math101_draw::prelude::*;
use scene::Scene;

use crate::demo::{Demo, Extras, Program};
use crate::palette::GREEN;
use crate::ui;

/// Shapes to drag, and what each query says about them.
pub const PLAYGROUND: Program = Program::new(
    "playground",
    "Drag and turn shapes, and see contacts, distances, a ray and a sweep.",
    |seed, _| {
        let mut playground = Playground::default();
        playground.scene.drift((seed % 59) as f32);
        Box::new(playground)
    },
);

#[derive(Default)]
struct Playground {
    scene: Scene,
    controls: Controls,
}

impl Demo for Playground {
    fn update(&mut self, input: &Input, seconds: f32) {
        self.controls.apply(input, seconds, &mut self.scene);
    }

    fn draw(&self, canvas: &mut Canvas, extras: Extras<'_>) {
        let answers = Answers::ask(&self.scene);
        picture::draw(canvas, &self.scene, &answers);
        for body in self.scene.bodies.iter().filter(|_| extras.debug) {
            canvas.world().outline(&body.posed().bounds(), Stroke::new(GREEN, 1.0));
        }
        let calls = panel::calls(&self.scene, &answers);
        match extras.readings {
            Some(readings) => readings.set(calls.into_iter().flatten().collect()),
            None => panel::draw(canvas, &calls),
        }
    }

    fn camera(&self, screen_size: Vec2) -> Camera {
        let mut camera = self.controls.camera;
        camera.screen_size = screen_size;
        camera
    }

    fn keys(&self) -> &'static [(&'static str, &'static str)] {
        &[("drag", "move"), ("right-drag Q E", "turn"), ("wheel", "zoom"), ("Tab", "select")]
    }

    fn embed(&mut self, screen_size: Vec2) {
        self.controls.camera = ui::fit(screen_size, &ui::stage(screen_size), &VIEW);
    }
}
