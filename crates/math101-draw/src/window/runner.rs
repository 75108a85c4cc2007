//! The loop that steps and draws a game.

use std::error::Error;
use std::sync::Arc;
use std::time::{Duration, Instant};

use math101_core::FixedTimestep;
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::WindowId;

use super::keyboard::Keyboard;
use super::panics::{self, let_through};
use super::presence::Presence;
use super::surface::Surface;
use super::{Window, WindowError, display, events};
use crate::{Canvas, Game, Input};

/// How long a window that has the focus waits to be told to draw.
const PATIENCE: Duration = Duration::from_secs(1);

pub(super) struct Runner<'a> {
    settings: &'a Window,
    game: &'a mut dyn Game,
    canvas: Canvas,
    input: Input,
    keyboard: Keyboard,
    clock: FixedTimestep,
    last_tick: Instant,
    surface: Option<Surface>,
    window: Option<Arc<winit::window::Window>>,
    presence: Presence,
    /// When the frame that is still to be drawn was first asked for.
    asked_at: Option<Instant>,
    /// Set when the loop is told to end. What fails after that is of no interest.
    outcome: Option<Result<(), WindowError>>,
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
            keyboard: Keyboard::default(),
            clock,
            last_tick: Instant::now(),
            surface: None,
            window: None,
            presence: Presence::default(),
            asked_at: None,
            outcome: None,
        }
    }

    pub(super) fn run(mut self, event_loop: EventLoop<()>) -> Result<(), WindowError> {
        let ended = panics::catch(|| event_loop.run_app(&mut self))
            .and_then(|ended| ended.map_err(|error| error.to_string()));
        // Judge first: closing destroys the window, which would explain any failure.
        let outcome =
            self.outcome.take().unwrap_or_else(|| ended.or_else(|failure| self.judge(&failure)));
        // A panic has skipped `exiting`, and may have left the surface fit only to panic again.
        let _ = panics::catch(|| self.close());
        outcome
    }

    fn judge(&self, failure: &str) -> Result<(), WindowError> {
        if self.presence.explains(failure) {
            return Ok(());
        }
        // On Wayland, libxkbcommon is loaded only when a keyboard turns up.
        Err(display::missing_library(failure).unwrap_or_else(|| WindowError::failed(failure)))
    }

    fn open(&mut self, event_loop: &ActiveEventLoop) -> Result<(), Box<dyn Error>> {
        let attributes = winit::window::Window::default_attributes()
            .with_title(&self.settings.title)
            .with_inner_size(LogicalSize::<u32>::from(self.settings.size));
        let window = Arc::new(event_loop.create_window(attributes)?);
        self.presence = Presence::of(&window);
        let window = self.window.insert(window);
        self.surface = Some(Surface::new(window, self.presence.size(window))?);
        self.last_tick = Instant::now();
        Ok(())
    }

    fn draw(&mut self) -> Result<(), Box<dyn Error>> {
        let (Some(window), Some(surface)) = (&self.window, &mut self.surface) else {
            return Ok(());
        };
        if self.presence.is_hidden(window) {
            return Ok(());
        }
        self.asked_at = None;
        let (size, density) = (self.presence.size(window), window.scale_factor() as f32);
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
        let_through(|| {
            *canvas.camera_mut() = self.game.camera(canvas.size());
            self.game.draw(canvas);
        });
        surface.show(window, canvas)
    }

    fn ask_to_draw(&mut self, now: Instant) -> Result<(), Box<dyn Error>> {
        let Some(window) = &self.window else { return Ok(()) };
        if self.presence.is_hidden(window) {
            return Ok(());
        }
        // wgpu does not tell when presenting fails, and Wayland then never asks for another frame.
        // Nor does it for a hidden window, but that has no focus.
        if now - *self.asked_at.get_or_insert(now) > PATIENCE && window.has_focus() {
            return self.draw();
        }
        window.request_redraw();
        Ok(())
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
            self.stop(event_loop, self.judge(&error.to_string()));
        }
    }

    fn stop(&mut self, event_loop: &ActiveEventLoop, outcome: Result<(), WindowError>) {
        self.outcome.get_or_insert(outcome);
        event_loop.exit();
    }

    fn close(&mut self) {
        self.surface = None;
        self.window = None;
    }
}

impl ApplicationHandler for Runner<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.window.is_none() {
            let result = self.open(event_loop);
            self.stop_on_error(event_loop, result);
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.stop(event_loop, Ok(())),
            WindowEvent::Occluded(is_occluded) => self.presence.is_occluded = is_occluded,
            WindowEvent::RedrawRequested => {
                let result = self.draw();
                self.stop_on_error(event_loop, result);
            }
            _ => events::record(
                &event,
                &mut self.keyboard,
                &mut self.input,
                self.canvas.camera(),
                self.canvas.density,
            ),
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let DeviceEvent::Key(event) = event {
            self.keyboard.record_raw(&event, &mut self.input);
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        self.keyboard.end_events();
        let now = Instant::now();
        let steps = self.clock.advance(now - self.last_tick);
        self.last_tick = now;
        for _ in 0..steps {
            if let_through(|| self.game.should_quit()) {
                return self.stop(event_loop, Ok(()));
            }
            let_through(|| self.step());
        }
        if steps > 0 {
            let result = self.ask_to_draw(now);
            self.stop_on_error(event_loop, result);
        }
        let rest = (1.0 - self.clock.blend()) * self.clock.step_seconds();
        event_loop.set_control_flow(ControlFlow::WaitUntil(now + Duration::from_secs_f32(rest)));
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // Drop the surface while the connection to the display is still open.
        self.close();
    }
}
