//! The loop that steps and draws a game.

use std::error::Error;
use std::sync::Arc;
use std::time::{Duration, Instant};

use math101_core::FixedTimestep;
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::window::WindowId;

use super::surface::Surface;
use super::{Window, WindowError, events};
use crate::{Canvas, Game, Input};

pub(super) struct Runner<'a> {
    settings: &'a Window,
    game: &'a mut dyn Game,
    canvas: Canvas,
    input: Input,
    clock: FixedTimestep,
    last_tick: Instant,
    open: Option<(Arc<winit::window::Window>, Surface)>,
    pub(super) outcome: Result<(), WindowError>,
}

impl<'a> Runner<'a> {
    pub(super) fn new(settings: &'a Window, canvas: Canvas, game: &'a mut dyn Game) -> Self {
        // Cap the catch-up at a quarter of a second. A game that cannot keep up then slows down,
        // but is still drawn and still gets input.
        let clock = FixedTimestep::from_hz(settings.hz).max_steps(settings.hz / 4);
        let mut input = Input::default();
        input.move_mouse(canvas.size() / 2.0, canvas.camera());
        Self {
            settings,
            game,
            canvas,
            input,
            clock,
            last_tick: Instant::now(),
            open: None,
            outcome: Ok(()),
        }
    }

    fn open(&mut self, event_loop: &ActiveEventLoop) -> Result<(), Box<dyn Error>> {
        let attributes = winit::window::Window::default_attributes()
            .with_title(&self.settings.title)
            .with_inner_size(LogicalSize::<u32>::from(self.settings.size));
        let window = Arc::new(event_loop.create_window(attributes)?);
        let surface = Surface::new(&window)?;
        self.open = Some((window, surface));
        self.last_tick = Instant::now();
        Ok(())
    }

    fn draw(&mut self) -> Result<(), Box<dyn Error>> {
        let Some((window, surface)) = &mut self.open else { return Ok(()) };
        // Query the size each frame, because resize events lag behind the window.
        let (size, density) = (window.inner_size(), window.scale_factor() as f32);
        if size.width == 0 || size.height == 0 {
            return Ok(());
        }
        let fit = |pixels: u32, units: u32| pixels as f32 / units as f32;
        let [width, height]: [u32; 2] = self.settings.size.into();
        let fitting = fit(size.width, width).min(fit(size.height, height));
        let density = if self.settings.keeps_layout { fitting } else { density };
        let canvas = &mut self.canvas;
        if (size.width, size.height, density) != (canvas.width(), canvas.height(), canvas.density) {
            *canvas = Canvas::new(size.width, size.height)?.with_density(density);
        }
        *canvas.camera_mut() = self.game.camera(canvas.size());
        self.game.draw(canvas);
        window.pre_present_notify();
        surface.show(canvas)
    }

    fn step(&mut self) {
        // The camera can move while the mouse is still.
        let camera = self.game.camera(self.canvas.size());
        self.input.move_mouse(self.input.mouse_on_screen(), &camera);
        self.game.update(&self.input, self.clock.step_seconds());
        self.input.end_step();
    }

    fn stop_on_error(&mut self, event_loop: &ActiveEventLoop, result: Result<(), Box<dyn Error>>) {
        if let Err(error) = result {
            self.outcome = Err(WindowError::failed(error));
            event_loop.exit();
        }
    }
}

impl ApplicationHandler for Runner<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.open.is_none() {
            let result = self.open(event_loop);
            self.stop_on_error(event_loop, result);
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::RedrawRequested => {
                let result = self.draw();
                self.stop_on_error(event_loop, result);
            }
            _ => events::record(&event, &mut self.input, self.canvas.camera(), self.canvas.density),
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let now = Instant::now();
        let steps = self.clock.advance(now - self.last_tick);
        self.last_tick = now;
        for _ in 0..steps {
            if self.game.should_quit() {
                return event_loop.exit();
            }
            self.step();
        }
        if let (1.., Some((window, _))) = (steps, &self.open) {
            window.request_redraw();
        }
        let rest = (1.0 - self.clock.blend()) * self.clock.step_seconds();
        event_loop.set_control_flow(ControlFlow::WaitUntil(now + Duration::from_secs_f32(rest)));
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // Drop the surface while the connection to the display is still open.
        self.open = None;
    }
}
