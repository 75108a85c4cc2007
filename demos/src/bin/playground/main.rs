//! Drag and turn shapes of every kind, and see what each query says about them.

mod answers;
mod controls;
mod panel;
mod picture;
mod scene;

use std::process::ExitCode;

use answers::Answers;
use controls::Controls;
use math101_draw::prelude::*;
use scene::Scene;

#[derive(Default)]
struct Playground {
    scene: Scene,
    controls: Controls,
}

impl Game for Playground {
    fn update(&mut self, input: &Input, seconds: f32) {
        self.controls.apply(input, seconds, &mut self.scene);
    }

    fn draw(&self, canvas: &mut Canvas) {
        let answers = Answers::ask(&self.scene);
        picture::draw(canvas, &self.scene, &answers);
        panel::draw(canvas, &self.scene, &answers, self.controls.is_paused);
    }

    fn camera(&self, screen_size: Vec2) -> Camera {
        let stage = panel::stage(screen_size);
        let mut camera = Camera::fit(stage.size(), &self.controls.view);
        camera.screen_size = screen_size;
        camera.pan(stage.center() - screen_size / 2.0);
        camera
    }
}

fn main() -> ExitCode {
    let about = "Drag and turn shapes, and see contacts, distances, a ray and a sweep.";
    math101_demos::launch("playground", about, Playground::default())
}
